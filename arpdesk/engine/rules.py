"""What a game says about its fights."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from types import MappingProxyType
from typing import Any, ClassVar, Generic, Literal, NamedTuple

from arpdesk.core.errors import Refusal, about
from arpdesk.core.model import Recovery
from arpdesk.core.sheet import Pool
from arpdesk.core.system import System
from arpdesk.core.text import look_up, percent, whole_number
from arpdesk.engine.fight import F, Fight
from arpdesk.engine.table import Table

Aim = Literal["self", "enemy", "enemies", "ally", "allies"]
Asks = Mapping[str, Sequence[str] | range]


class Overrulable(Refusal):
    """A move against the rules, which the GM may allow."""


class Move(NamedTuple):
    """Something that a combatant can do, as its button shows it."""

    id: str
    name: str
    cost: str
    note: str = ""
    aim: Aim = "self"
    text: str = ""
    max_boost: int | None = None  # how much extra it can afford to put in, if it takes any
    barred: str = ""  # why it cannot be done now
    usually_self: bool = False
    is_routine: bool = True
    asks: Asks = MappingProxyType({})  # its circumstances, each with its choices


class Plan(NamedTuple, Generic[F]):
    """A move as it is about to be made."""

    actor: F
    move: str
    targets: Sequence[F] = ()
    boost: int = 0
    how: Mapping[str, str] = {}  # the answers to what it asks
    overruled: bool = False


class CombatantSummary(NamedTuple):
    """A combatant's row in the order of turns."""

    summary: str
    life: Pool
    guard: Pool | None
    points: Pool | None
    initiative: str
    state: str  # empty while it is up
    conditions: Sequence[str]
    secrets: Sequence[str] = ()  # those of its conditions that the players do not see on a foe


class StandingAnswer(NamedTuple):
    """A question that can have a standing answer. The first answer is to be asked."""

    label: str
    answers: Mapping[str, str]


class Toggle(NamedTuple):
    """A condition or a flag that the GM can set or end."""

    id: str
    name: str
    text: str
    on: bool


@dataclass(frozen=True)
class Odds:
    hit: Fraction
    loss: Mapping[int, Fraction]

    @classmethod
    def of(cls, hits: Iterable[tuple[int, Fraction]]) -> "Odds":
        """From the loss and the chance of each way to hit."""
        loss: dict[int, Fraction] = defaultdict(Fraction)
        for lost, chance in hits:
            loss[lost] += chance
        hit = sum(loss.values(), Fraction(0))
        loss[0] += 1 - hit
        return cls(hit, {lost: loss[lost] for lost in sorted(loss) if loss[lost]})

    @property
    def summary(self) -> dict[str, str]:
        average = sum(lost * chance for lost, chance in self.loss.items())
        return {"Chance to hit": percent(self.hit), "Average loss": f"{float(average):.1f}"}


DICE = StandingAnswer("Dice", {"ask": "Real dice", "program": "The program rolls"})


class CombatRules(ABC, Generic[F]):
    combatant: type[F]
    recovery: ClassVar[type[Recovery]] = Recovery
    habits: ClassVar[Mapping[str, StandingAnswer]] = {"dice": DICE}
    openings: ClassVar[Mapping[str, str]] = {}  # other ways to start, such as by surprise
    improvised: ClassVar[Mapping[str, int]]  # the attributes that make a foe on the spot
    lives: ClassVar[Sequence[str]] = ()  # the states that the GM can put a combatant in
    floor: ClassVar[int] = 0  # the least that the GM can set a pool to
    typed_hint: ClassVar[str]
    boost_label: ClassVar[str] = ""

    # Combatants

    @abstractmethod
    def make_combatant(self, character: Any) -> F:
        """A combatant as its sheet stands, with its kit."""

    @abstractmethod
    def stats(self, combatant: F, fresh: F) -> Any:
        """The kit of a combatant read from a file, given the same one newly enlisted."""

    def check(self, combatant: F) -> None:
        """Raise a ValueError if a combatant read from a file does not fit its kit."""

    @abstractmethod
    def glance(self, combatant: F) -> CombatantSummary: ...

    @abstractmethod
    def is_up(self, combatant: F) -> bool: ...

    def standing(self, fight: Fight[F], but: str = "") -> list[F]:
        """Those who are up and have not fled, of any side but one."""
        return [f for f in fight.combatants if f.side != but and not f.fled and self.is_up(f)]

    def is_dead(self, combatant: F) -> bool:
        return False

    def left(self, combatant: F) -> tuple[int, int]:
        """Of its life, and of its armor."""
        glance = self.glance(combatant)
        return glance.life.current, glance.guard.current if glance.guard else 0

    @abstractmethod
    def write_back(self, combatant: F, character: Any) -> None: ...

    def revive(self, character: Any) -> None:
        """Away from any fight."""
        combatant = self.make_combatant(character.checked_copy())
        self.set_life(
            Fight(options=character.options, combatants=[combatant]), combatant, self.lives[0]
        )
        self.write_back(combatant, character)

    # Turns

    @abstractmethod
    def initiative(self, combatant: F) -> tuple[int, ...]:
        """Sorts those who act first to the front."""

    @abstractmethod
    def takes_turns(self, combatant: F) -> bool: ...

    def joins(self, fight: Fight[F], table: Table, combatant: F) -> None:
        """A latecomer is about to take its place."""

    def open(self, fight: Fight[F], opening: str) -> bool:
        """Get ready to start, and say whether there is a surprise round."""
        return False

    @abstractmethod
    def start_round(self, fight: Fight[F], table: Table) -> None: ...

    @abstractmethod
    def start_turn(self, fight: Fight[F], table: Table, combatant: F) -> None: ...

    @abstractmethod
    def end_turn(self, fight: Fight[F], table: Table, combatant: F) -> None: ...

    # Actions

    @abstractmethod
    def moves(self, fight: Fight[F], combatant: F) -> list[Move]: ...

    def instants(self, fight: Fight[F], combatant: F) -> list[Move]:
        """What it could do now, out of turn. Such a move asks for its own targets."""
        return []

    @abstractmethod
    def use(self, fight: Fight[F], table: Table, plan: Plan[F]) -> None:
        """Make a move. Unless it is overruled, one that cannot be paid for is refused."""

    def objection(self, fight: Fight[F], plan: Plan[F], move: Move) -> str:
        """Why a move that can be made cannot be made on these targets, or in this way."""
        return ""

    def prospects(self, fight: Fight[F], plan: Plan[F]) -> dict[str, str]:
        """What a plan would do: a column of the table under the slider, or else a line of text."""
        return {}

    @abstractmethod
    def odds(self, attacker: Any, target: Any, choices: Mapping[str, str], options: Any) -> Odds:
        """Of one attack between two characters."""

    # The GM's hand

    @abstractmethod
    def typed(self, fight: Fight[F], table: Table, target: F, text: str) -> None:
        """Damage or healing, as it is typed."""

    @abstractmethod
    def pools(self, combatant: F) -> dict[str, Pool]: ...

    @abstractmethod
    def set_pool(self, fight: Fight[F], combatant: F, pool: str, value: int) -> None: ...

    @abstractmethod
    def set_life(self, fight: Fight[F], combatant: F, life: str) -> None: ...

    @abstractmethod
    def toggles(self, fight: Fight[F], combatant: F) -> list[Toggle]: ...

    @abstractmethod
    def toggle(self, fight: Fight[F], combatant: F, id: str, on: bool) -> None:
        """An id that the game does not know is a condition that is only a name."""


def aimed(actor: F, aim: Aim, targets: Sequence[F]) -> Sequence[F]:
    if aim == "self":
        return [actor]
    if not targets or (len(targets) > 1 and aim in ("enemy", "ally")):
        raise Refusal("Choose one target." if aim in ("enemy", "ally") else "Choose the targets.")
    return targets


def check(table: Table, objection: str, overruled: bool) -> None:
    if objection and not overruled:
        raise Overrulable(objection)
    if objection:
        table.note(lambda: f"The GM overrules: {objection}", private=True)


def choices_of(given: Mapping[str, str], *names: str) -> dict[str, str]:
    """The choices of `arpdesk odds`, under the names that a game knows them by."""
    known = {name: name for name in ("attack", *names)}
    return {look_up(name, known, "choice"): value for name, value in given.items()}


def whole_choice(chosen: Mapping[str, str], name: str, allowed: range) -> int:
    with about(name):
        if (value := whole_number(chosen.get(name) or str(max(0, allowed[0])))) not in allowed:
            raise Refusal(f"it must be from {allowed[0]} to {allowed[-1]}.")
    return value


def rules_of(game: System[Any]) -> CombatRules[Any]:
    rules: CombatRules[Any] = game.part("play", "RULES")
    return rules

"""The interface through which the engine runs a game's play."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, NamedTuple, TypeAlias, TypeVar

from arpdesk.core.character import Character, Options
from arpdesk.core.errors import Refusal
from arpdesk.core.sheet import ConditionLine, Pool
from arpdesk.core.system import System
from arpdesk.core.text import fold, look_up
from arpdesk.engine.actions import Action, Aim, Circumstance, Plan
from arpdesk.engine.fight import AnyCombatant, C, Fight, Opts
from arpdesk.engine.odds import Odds
from arpdesk.engine.prompts import Roll
from arpdesk.engine.table import Table

if TYPE_CHECKING:
    from arpdesk.engine.commands import Command
    from arpdesk.engine.sheet_commands import Gain
    from arpdesk.engine.solo import Recovery

Char = TypeVar("Char", bound=Character)
PostStyle = Literal["discord", "bbcode"]


class CombatantSummary(NamedTuple):
    """What a combatant's row shows in the order of turns."""

    description: str
    life: Pool
    armor: Pool | None
    points: Pool | None
    initiative: str
    state: str  # why it is down; empty while it is up
    conditions: Sequence[str]
    secrets: Sequence[str] = ()  # further tags, which the players do not see on a foe
    secret_conditions: Sequence[str] = ()  # the players see these on nobody
    layers: tuple[Pool, Pool] | None = None  # if its life is two pools, which are shown apart

    @property
    def bars(self) -> tuple[Pool, Pool | None]:
        """The two pools that are drawn as bars."""
        return self.layers or (self.life, self.armor)


class StandingAnswer(NamedTuple):
    """A prompt that can be answered once and for all. The first answer means "ask me"."""

    label: str
    answers: Mapping[str, str]  # labels by id


class Toggle(NamedTuple):
    """A condition or a flag that the GM can set or end."""

    id: str
    name: str
    text: str
    on: bool


DICE = StandingAnswer("Dice", {"ask": "Real dice", "program": "The program rolls"})
ASK_NEVER_ALWAYS = {"ask": "Ask", "never": "Never", "always": "Always"}


class CombatRules(ABC, Generic[C, Opts, Char]):
    """The rules of play of one game, typed by its combatant, its options and its character.

    Commands, tactics and the window call these methods. Each game has one instance, `RULES` in its
    `play/combat.py`, which holds no state.
    """

    combatant: type[C]
    recovery: ClassVar[type["Recovery"]]  # the form of rest and repair after a fight
    standing_answers: ClassVar[Mapping[str, StandingAnswer]] = {"dice": DICE}  # by prompt id
    openings: ClassVar[Mapping[str, str]] = {}  # other ways to start, such as by surprise
    # Whether a rule settles the whole order of turns. A forecast draws whatever is left open.
    settles_the_order: ClassVar[bool] = False
    duel_modes: ClassVar[Mapping[str, str]] = {}  # the openings of a duel; the first is the usual
    post_style: ClassVar[PostStyle] = "discord"  # where the game is mostly played by post
    quick_foe_fields: ClassVar[Mapping[str, int]]  # the attributes that make a foe on the spot
    life_states: ClassVar[Sequence[str]]  # the states that the GM can set, with "up" first
    min_pool_value: ClassVar[int] = 0
    typed_hint: ClassVar[str]  # examples of typed damage and healing
    line_hint: ClassVar[str] = "-5, +5, turn, use …, gain …, roll d20"  # for the command box
    # Whether a condition can have a giver and a duration, and be made on the spot with modifiers.
    has_full_conditions: ClassVar[bool] = False
    has_secret_conditions: ClassVar[bool] = False
    has_numbered_conditions: ClassVar[bool] = False  # whether, short of that, it can have turns
    logs_its_points: ClassVar[bool] = False  # or else a sheet notes how an action changed them
    usual_die: ClassVar[int] = 20  # the sides of the die that the command box suggests
    boost_label: ClassVar[str] = ""
    hit_locations: ClassVar[Sequence[str]] = ()  # pools that typed damage names as its place
    pool_nicknames: ClassVar[Mapping[str, str]] = {}  # such as "hp", each with its pool's id
    # Words that may follow the name in a typed `use`, each with the circumstance that it sets.
    use_words: ClassVar[Mapping[str, tuple[str, str]]] = {}
    # Circumstances that may follow it too, each with its value, as in "cover light".
    typed_circumstances: ClassVar[Mapping[str, Circumstance]] = {}
    reroll_advice: ClassVar[str] = ""  # it says what a reroll needs, when none is on offer
    position_parts: ClassVar[Mapping[str, Circumstance]] = {}  # such as cover; see `positions.py`

    # Combatants

    @abstractmethod
    def make_combatant(self, character: Char) -> C:
        """Make a combatant as its sheet stands. This reads all state that lasts in a character."""

    @abstractmethod
    def write_back(self, fight: Fight[C, Opts], combatant: C, character: Char, /) -> None:
        """Store the state that lasts, such as wounds, in a draft of the character."""

    @abstractmethod
    def restore_stats(self, combatant: C, fresh: C) -> None:
        """Set the `stats` of a combatant from a file, given a fresh one from the same source.

        Raise a ValueError if the saved state does not fit them.
        """

    def character_of(self, combatant: C, source: Char, /) -> Char:
        """Return the character that a combatant is, given its source. A summon's is its caller."""
        return source

    def old_ids(self, characters: Iterable[Char]) -> Mapping[str, str]:
        """Return today's id for each English text that version 1 of a fight saved as an id."""
        return {}

    def from_old_answer(self, answer: list[Any], /) -> list[list[Any]]:
        """Return an answer of version 1, and then one for each question that now follows it."""
        return [answer]

    def position_in_words(self, position: Mapping[str, str], /) -> str:
        return ", ".join(f"{id} {value}" for id, value in position.items())

    @abstractmethod
    def summarize(self, combatant: C) -> CombatantSummary: ...

    def status_line(self, combatant: C, /) -> str:
        """Return how a combatant stands, with its name, as one line of plain text for a post."""
        summary = self.summarize(combatant)
        shown = {pool.label: pool for pool in (*summary.bars, summary.points) if pool and pool.max}
        pools = (f"{label} {pool.text}" for label, pool in shown.items())
        counters = (f"{name} {count}" for name, count in combatant.counters.items())
        parts = [*pools, summary.state, *summary.conditions, *summary.secrets, *counters]
        return f"{combatant.name}: {' · '.join(filter(None, parts))}"

    @abstractmethod
    def is_up(self, combatant: C) -> bool: ...

    def is_dead(self, combatant: C) -> bool:
        return False

    def is_dying(self, combatant: C) -> bool:
        """Return whether further turns would decide if it lives."""
        return not self.is_up(combatant) and self.takes_turns(combatant)

    def standing(self, fight: Fight[C, Opts], but: str = "") -> list[C]:
        """Return those who are up and have not fled, leaving out the side `but`."""
        return [c for c in fight.combatants if c.side != but and not c.fled and self.is_up(c)]

    def remaining(self, combatant: C) -> tuple[int, int]:
        """Return the life points and armor points that remain."""
        summary = self.summarize(combatant)
        return summary.life.current, summary.armor.current if summary.armor else 0

    # Turns

    @abstractmethod
    def initiative(self, combatant: C) -> tuple[int, ...]:
        """Return a key that sorts those who act first to the front."""

    @abstractmethod
    def takes_turns(self, combatant: C) -> bool: ...

    def start_fight(self, fight: Fight[C, Opts]) -> bool:
        """Apply `fight.opening`, and return whether there is a surprise round."""
        return False

    def join_late(self, fight: Fight[C, Opts], table: Table, combatant: C) -> None:
        """Prepare a combatant that joins a running fight, before it is placed in the order."""

    def bring_summons(self, fight: Fight[C, Opts], combatant: C, /) -> None:
        """Add to a lone sheet's fight the summons that `write_back` has stored on the sheet."""

    def end_fight(self, table: Table, combatant: C, /) -> None:
        """End what lasts only for a fight."""

    def react_to_edit(self, table: Table, combatant: C, /) -> None:
        """Do what follows from pools that were set by hand, such as beginning a phase."""

    def renew_limits(self, combatant: C, /) -> None:
        """Make usable again whatever is limited to once a turn, a round or a fight."""

    def new_fight(self, table: Table, combatant: C, /) -> None:
        """Get a lone sheet ready for its next fight."""
        self.renew_limits(combatant)

    def renew_turn(self, combatant: C, /) -> None:
        """Forget what a lone sheet has used while it had no turn, as its next one starts."""

    def tend_dying(self, fight: Fight[C, Opts], table: Table, combatant: C, /) -> None:
        """Let others help someone whose fate is being played out, before each of its turns."""

    def start_round(self, fight: Fight[C, Opts], table: Table) -> None: ...

    def start_turn(self, fight: Fight[C, Opts], table: Table, combatant: C) -> None: ...

    def end_turn(self, fight: Fight[C, Opts], table: Table, combatant: C) -> None: ...

    # Actions

    @abstractmethod
    def actions(self, fight: Fight[C, Opts], actor: C) -> list[Action[C]]:
        """Return everything that the combatant can do, including what is barred just now."""

    def repertoire(self, fight: Fight[C, Opts], who: C, /) -> list[str]:
        """Name its own attacks, abilities and items, so that a forecast can list the unused."""
        return [action.name for action in self.actions(fight, who)]

    def instants(self, fight: Fight[C, Opts], actor: C) -> list[Action[C]]:
        """Return those of its actions that it could take now, out of turn."""
        return []

    def target_objection(
        self, fight: Fight[C, Opts], actor: C, action: str, aim: Aim, target: C
    ) -> str:
        """Return why this game forbids a target. Only `targeting.objection` calls this."""
        return ""

    def must_attack(self, actor: C, /) -> Sequence[str]:
        """Return the ids of those whom it has to attack if it can. Only a tactic is held to it."""
        return ()

    def boost_objection(self, plan: Plan[C], affordable: int) -> str:
        """Return the words for a boost that the actor cannot pay for."""
        return f"That is more than {plan.actor.name} has left."

    def perform(self, table: Table, plan: Plan[C], action: Action[C]) -> None:
        """Take an action whose plan has been checked."""
        action.perform(table, plan)

    def preview(self, fight: Fight[C, Opts], plan: Plan[C]) -> dict[str, str]:
        """Return labelled figures for what a plan would do, such as its chance to hit."""
        return {}

    @abstractmethod
    def odds(self, attacker: Char, target: Char, choices: Mapping[str, str], options: Opts) -> Odds:
        """Return the odds of one attack between two characters, for `arpdesk odds`."""

    # Play from a sheet

    def command_for_line(self, combatant: C, line: str, /) -> "Command | None":
        """Return the command for a typed line that only this game has."""
        return None

    def own_lines(self, combatant: C, /) -> Iterable[str]:
        """Return the starts of such lines, for the command box to complete."""
        return ()

    @abstractmethod
    def attributes(self, combatant: C, /) -> Mapping[str, tuple[str, int]]:
        """Return the label and present value of each attribute that a roll can add, by id."""

    def own_dice(self, table: Table, roll: Roll[C], /) -> Sequence[int]:
        """Roll a combatant's own dice. A game in which they can be rerolled offers that here."""
        return table.dice(roll)

    def gain(self, fight: Fight[C, Opts], table: Table, combatant: C, gain: "Gain", /) -> None:
        """Give the condition that a typed line describes."""
        if gain.effect:
            raise Refusal("This game has no conditions that are made on the spot.")
        if gain.is_secret:
            raise Refusal("This game has no secret conditions.")
        if gain.effect is None:
            toggle = self.toggle_named(fight, combatant, gain.name)
        else:  # `toggle` reads the name as it was typed
            toggle = Toggle(gain.name, gain.name, "", False)
        self.toggle(fight, combatant, f"{toggle.id} {gain.number or ''}".strip(), True)
        table.heading(
            f"{combatant.name} gains {toggle.name} {gain.number or ''}".strip(), combatant
        )

    def conditions(self, fight: Fight[C, Opts], combatant: C, /) -> list[ConditionLine]:
        """Return the conditions that a combatant has, each with the id that ends it."""
        held = (toggle for toggle in self.toggles(fight, combatant) if toggle.on)
        return [ConditionLine(toggle.id, toggle.name, text=toggle.text) for toggle in held]

    def toggle_named(self, fight: Fight[C, Opts], combatant: C, name: str) -> Toggle:
        toggles = sorted(self.toggles(fight, combatant), key=lambda toggle: toggle.on)
        for toggle in (toggle for toggle in toggles if toggle.id == name):
            return toggle
        ids = {t.id: t for t in toggles if fold(t.id) == fold(name)}  # which are not suggested
        return look_up(name, {t.name: t for t in toggles} | ids, "condition")

    # Changes by hand

    @abstractmethod
    def apply_typed(self, fight: Fight[C, Opts], table: Table, target: C, text: str) -> None:
        """Apply damage or healing as it was typed, such as "-35 blade"."""

    @abstractmethod
    def rest(self, table: Table, combatant: C, minutes: int | None, /) -> None:
        """Rest for so many minutes or, with None, for as long as it takes."""

    @abstractmethod
    def pools(self, combatant: C, /) -> dict[str, Pool]: ...

    @abstractmethod
    def set_pool(self, fight: Fight[C, Opts], combatant: C, pool: str, value: int, /) -> None:
        """Set one of the `pools`, to no more than its maximum."""

    @abstractmethod
    def set_life(self, fight: Fight[C, Opts], combatant: C, life: str, /) -> None:
        """Put the combatant into one of the `life_states`."""

    @abstractmethod
    def toggles(self, fight: Fight[C, Opts], combatant: C, /) -> list[Toggle]: ...

    @abstractmethod
    def toggle(self, fight: Fight[C, Opts], combatant: C, id: str, on: bool, /) -> None:
        """Set or end one of the `toggles`. An unknown id is a condition that is only a name."""


AnyRules: TypeAlias = CombatRules[AnyCombatant, Options, Character]


def rules_of(game: System[Any]) -> AnyRules:
    rules: AnyRules = game.part("play.combat", "RULES")
    return rules

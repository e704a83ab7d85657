"""How a side plays when nobody is at the table."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple

from arpdesk.engine.fight import Combatant, F, Fight, Side
from arpdesk.engine.rules import CombatRules
from arpdesk.engine.table import Offer, Question, Table

MAX_TARGETS = 3  # with no positions, this is how many an area is taken to hold
MAX_MOVES = 20  # in a turn, in case some cost nothing


class Tactic(ABC, Generic[F]):
    """It keeps no memory that changes its choices, so a fight depends on its dice alone."""

    title: ClassVar[str]
    text: ClassVar[str]

    def __init__(self, rules: CombatRules[F]) -> None:
        self.rules = rules

    @abstractmethod
    def take_turn(self, fight: Fight[F], table: "Autopilot", actor: F) -> None: ...

    def answer(
        self, fight: Fight[F], who: F, what: str, ask: Callable[[], Question], at: Any
    ) -> Any:
        """As the standing answer "always" would, or else the first that there is."""
        question = ask()
        first = next(filter(None, [*question.choices, question.declines]))
        return question.standing.get("always", first.value)

    def take(self, fight: Fight[F], who: F, what: str, at: Any) -> str | None:
        """The value of an offer to take, if any."""
        return None

    def enemies(self, fight: Fight[F], actor: F) -> list[F]:
        return self.rules.standing(fight, but=actor.side)


class Tactics(NamedTuple):
    """A game's `tactics` module defines these as TACTICS."""

    kinds: Mapping[str, type[Tactic[Any]]]  # the first is the default
    ignores: str  # what the forecast leaves out, besides positions and the GM's abilities


class Autopilot(Table):
    """A table that rolls every die, leaves every question to a tactic, and keeps no log."""

    is_watched = False

    def __init__(
        self, fight: Fight[Any], sides: Mapping[Side, Tactic[Any]], chance: Random
    ) -> None:
        self._fight, self._sides, self._random = fight, sides, chance.random

    def dice(self, who: Combatant, what: str, count: int, sides: int, ask: object) -> Sequence[int]:
        if count == 1:
            return (int(self._random() * sides) + 1,)
        return [int(self._random() * sides) + 1 for _ in range(count)]

    def choose(self, who: Combatant, what: str, ask: Callable[[], Question], at: Any = None) -> Any:
        return self._sides[who.side].answer(self._fight, who, what, ask, at)

    def offer(
        self,
        what: str,
        offers: Callable[[], Sequence[Offer]],
        who: Combatant | None = None,
        at: Any = None,
    ) -> str | None:
        return who and self._sides[who.side].take(self._fight, who, what, at)  # type: ignore[return-value]

    def any_of(self, combatants: Sequence[F]) -> F:
        return combatants[int(self._random() * len(combatants))]

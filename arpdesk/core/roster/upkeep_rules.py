"""What a game says about a GM's upkeep: advancement, open choices, rest, repair and awards."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from arpdesk.core.character import Character
from arpdesk.core.content import Entry, Library
from arpdesk.core.errors import Refusal
from arpdesk.core.system import System

C = TypeVar("C", bound=Character)
T = TypeVar("T")


class AdvancementUnit(NamedTuple):
    """How a game counts advancement."""

    name: str  # such as "Level" or "XP"
    usual: tuple[int, int]  # the span of an ordinary foe
    step: int = 1  # a raise worth giving


class UpkeepRules(ABC, Generic[C]):
    """Each method changes a draft. A refusal is a few words on why this one is left out."""

    unit: ClassVar[AdvancementUnit]
    # The field, and its kind of entry, that says what sort of being an NPC is.
    creature_field: ClassVar[tuple[str, type[Entry]]]
    currencies: ClassVar[tuple[str, ...]] = ()
    rests_by_the_minute: ClassVar[bool] = False

    @abstractmethod
    def advancement(self, character: C) -> float: ...

    @abstractmethod
    def limits(self, character: C) -> tuple[int, int] | None:
        """The least and most advancement that is legal, or None for one that has none."""

    @abstractmethod
    def advance(self, character: C, to: float) -> None: ...

    @abstractmethod
    def fill(self, character: C, library: Library, chance: Random) -> None:
        """Make every open choice, legally. What is already chosen stays."""

    @abstractmethod
    def rest(self, character: C, minutes: int | None) -> None:
        """With no minutes, for as long as it takes."""

    @abstractmethod
    def renew(self, character: C) -> None:
        """Remove every trace of play, death included."""

    def repair(self, character: C) -> None:
        raise Refusal("nothing wears out in their game")

    def pay(self, character: C, currency: str, amount: int) -> None:
        """Add to one of the `currencies`, or take from it."""
        raise Refusal("their game has no money")

    def describe_npc(self, character: C, summary: str) -> str:
        """What tells it from others of its template, beyond the sheet's summary."""
        chosen = (character.content[id] for id, _ in character.references())
        return ", ".join(dict.fromkeys(e.name for e in chosen if e.name not in summary))

    def creatures(self, library: Library) -> list[Entry]:
        """The entries from which alone an NPC can be made."""
        return library.of(self.creature_field[1])

    @abstractmethod
    def gifts(self, library: Library) -> list[tuple[Entry, str]]:
        """What can be given, each with what it does."""

    @abstractmethod
    def give(self, character: C, gift: Any, count: int) -> None: ...


def upkeep_of(game: System[Any]) -> UpkeepRules[Any]:
    upkeep: UpkeepRules[Any] = game.part("upkeep", "UPKEEP")
    return upkeep


def one_of(chance: Random, choices: Iterable[T]) -> T | None:
    """A library may have nothing to offer, and the choice then stays open."""
    listed = list(choices)
    return chance.choice(listed) if listed else None


def after_payment(purse: int, amount: int) -> int:
    if purse + amount < 0:
        raise Refusal("too little to pay with")
    return purse + amount

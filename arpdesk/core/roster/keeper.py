"""What a game says about a GM's upkeep: advancement, open choices, rest, repair and awards."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from arpdesk.core.character import Character
from arpdesk.core.content import Entry, Library
from arpdesk.core.errors import Refusal
from arpdesk.core.member import Member, Owned, Thing
from arpdesk.core.system import System

C = TypeVar("C", bound=Character)
M = TypeVar("M", bound=Member)
T = TypeVar("T")


class Measure(NamedTuple):
    """How a game counts advancement."""

    name: str  # such as "Level" or "XP"
    usual: tuple[int, int]  # the span of an ordinary foe
    step: int = 1  # a raise worth giving


class Keeper(ABC, Generic[C]):
    """Each method changes a draft. A refusal is a few words on why this one is left out."""

    measure: ClassVar[Measure]
    # The field, and its kind of entry, that says what sort of being an NPC is.
    stock: ClassVar[tuple[str, type[Entry]]]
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

    def sketch(self, character: C, summary: str) -> str:
        """What tells it from others of its template, beyond the sheet's summary."""
        chosen = (character.content[id] for id, _ in character.references())
        return ", ".join(dict.fromkeys(e.name for e in chosen if e.name not in summary))

    def creatures(self, library: Library) -> list[Entry]:
        """The entries from which alone an NPC can be made."""
        return library.of(self.stock[1])

    @abstractmethod
    def gifts(self, library: Library) -> list[tuple[Entry, str]]:
        """What can be given, each with what it does."""

    @abstractmethod
    def give(self, character: C, gift: Any, count: int) -> None: ...


class MemberKeeper(Keeper[M]):
    """For a game that has no rule for rest, and keeps its things in places."""

    spare_place: ClassVar[str] = ""  # where a gift goes, so that it breaks no rule of slots

    def rest(self, character: M, minutes: int | None) -> None:
        character.refill()

    def renew(self, character: M) -> None:
        character.refill()

    def gifts(self, library: Library) -> list[tuple[Entry, str]]:
        return [(thing, thing.words) for thing in library.of(Thing)]

    def give(self, character: M, gift: Thing, count: int) -> None:
        character.hold(gift)
        place = self.spare_place
        if not gift.piles_up:
            character.gear += [Owned(entry=gift.id, place=place) for _ in range(count)]
        elif piles := [o for o in character.gear if (o.entry, o.place) == (gift.id, place)]:
            piles[0].count += count
        else:
            character.gear.append(Owned(entry=gift.id, place=place, count=count))


def keeper_of(game: System[Any]) -> Keeper[Any]:
    keeper: Keeper[Any] = game.part("keeper")
    return keeper


def one_of(chance: Random, choices: Iterable[T]) -> T | None:
    """A library may have nothing to offer, and the choice then stays open."""
    listed = list(choices)
    return chance.choice(listed) if listed else None


def after_payment(purse: int, amount: int) -> int:
    if purse + amount < 0:
        raise Refusal("too little to pay with")
    return purse + amount

"""The interface through which a GM's tools advance, rest, repair and reward characters."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, cast

from arpdesk.core.character import OwnedPile
from arpdesk.core.content import Entry, Library, Thing
from arpdesk.core.errors import Refusal
from arpdesk.core.ledger import MONEY
from arpdesk.core.system import C, System
from arpdesk.core.text import signed

T = TypeVar("T")

RESALE_SHARE = Fraction(1, 2)  # of its price, for a thing that is undamaged


class AdvancementUnit(NamedTuple):
    """The unit in which a game counts advancement, such as levels or XP."""

    name: str  # such as "Level" or "XP"
    usual: tuple[int, int]  # the range of an ordinary foe
    step: int = 1  # the smallest raise that is worth giving


class Reward(NamedTuple):
    """Something of which a GM can give each of the party an amount after a fight."""

    label: str
    give: Callable[[Any, Any], object]  # it changes a draft, or refuses with a few words on why
    amount: float = 0  # what the game's rules suggest for this fight
    why: str = ""  # how they come to that amount
    in_halves: bool = False  # or else every amount is an int


class UpkeepRules(ABC, Generic[C]):
    """A game's rules for advancement, open choices, rest, repair and awards.

    Each game defines one as `UPKEEP` in its upkeep.py, and the NPC generator and the bulk edits
    call it. Its methods change a draft, or refuse with a few words on why it is left out.
    """

    unit: ClassVar[AdvancementUnit]
    # The field that says what sort of creature an NPC is, such as its race, and its kind of entry.
    creature_field: ClassVar[tuple[str, type[Entry]]]
    # What a GM can award, as labels by the ids that the ledger uses.
    currencies: ClassVar[Mapping[str, str]] = {MONEY: "Money"}
    rests_by_the_minute: ClassVar[bool] = False
    # An example of each typed line that `run_line` takes, by its first word.
    line_examples: ClassVar[Mapping[str, str]] = {}

    @abstractmethod
    def advancement(self, character: C) -> float:
        """Return how far the character has advanced, in the game's `unit`."""

    @abstractmethod
    def limits(self, character: C) -> tuple[int, int] | None:
        """Return the lowest and highest legal advancement, or None if it does not advance."""

    @abstractmethod
    def advance(self, character: C, to: float) -> None:
        """Set the character's advancement, and leave any new choices open."""

    @abstractmethod
    def fill(self, character: C, library: Library, chance: Random) -> None:
        """Make every open choice, legally. What is already chosen stays."""

    @abstractmethod
    def renew(self, character: C) -> None:
        """Remove every trace of play, death included."""

    def repair(self, character: C) -> None:
        """Mend the character's damaged equipment."""
        raise Refusal("nothing wears out in their game")

    def rewards(self, party: Sequence[C], beaten: Sequence[C]) -> list[Reward]:
        """Return the game's own rewards for a party that has beaten these foes.

        Advancement and the `currencies` are always offered. A reward with the label of one of them
        takes its place.
        """
        return []

    def change_money(self, character: C, change: int, reason: str = "") -> str:
        """Add to the purse or take from it, and return what happened in words for the log.

        A payment that the purse cannot cover is refused, with how much is lacking.
        """
        character.transact(character.currency, change, reason)
        label, why = self.currencies[character.currency], f" ({reason})" if reason else ""
        if not change:
            return f"{label} stays at {character.money:,}"
        return f"{label} {signed(change)}{why}, now {character.money:,}"

    def describe_npc(self, character: C, summary: str) -> str:
        """Return what sets an NPC apart from others of its template, beyond its summary."""
        chosen = (character.content[id] for id, _ in character.references())
        return ", ".join(dict.fromkeys(e.name for e in chosen if e.name not in summary))

    def creatures(self, library: Library) -> list[Entry]:
        """Return the entries that are each enough to make an NPC."""
        return library.of(self.creature_field[1])

    @abstractmethod
    def gifts(self, library: Library) -> list[tuple[Thing, str]]:
        """Return the entries that can be given, each with what it does in words."""

    @abstractmethod
    def give(self, character: C, gift: Any, count: int) -> None:
        """Give the character `count` of one of the `gifts`."""

    def acquire(self, character: C, thing: Any, count: int) -> None:
        """Add things that the character has picked for itself. A game may ready them at once."""
        self.give(character, thing, count)

    def receive(self, character: C, thing: Any, pile: Any) -> None:
        """Add a pile that was another character's. A game may keep its damage."""
        self.give(character, thing, pile.count)

    @abstractmethod
    def is_in_use(self, pile: Any) -> bool:
        """Return whether a pile is worn or held, and so is the last of its kind to be sold."""

    def run_line(self, game: System[C], character: C, word: str, text: str, /) -> list[str]:
        """Change a draft as one of the game's own lines says, and return the lines for its log."""
        raise NotImplementedError

    def names_after(self, game: System[C], character: C, word: str, /) -> Iterable[str]:
        """Return the names that can follow the first word of such a line."""
        return ()

    def resale_share(self, character: C, pile: OwnedPile) -> Fraction:
        """Return the share of its price that a shop pays for a thing."""
        return RESALE_SHARE


def upkeep_of(game: System[C]) -> UpkeepRules[C]:
    """Return a game's upkeep rules, which are loaded at their first use."""
    return cast("UpkeepRules[C]", game.part("upkeep", "UPKEEP"))


def pick_any(chance: Random, choices: Iterable[T]) -> T | None:
    """Return a random choice, or None if the library has nothing to offer."""
    listed = list(choices)
    return chance.choice(listed) if listed else None

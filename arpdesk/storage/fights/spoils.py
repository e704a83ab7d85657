"""What there is to share out after a fight: the treasure's things and the gear of the fallen."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from arpdesk.core.character import Character, OwnedPile
from arpdesk.core.content import Thing
from arpdesk.core.roster import inventory
from arpdesk.core.roster.treasure import TreasurePile
from arpdesk.core.roster.upkeep_rules import RESALE_SHARE, upkeep_of
from arpdesk.core.system import System

SOLD = " sold"  # it stands in the place of a taker's id, and no id starts with a space
TREASURE = "Treasure"


class Owner(NamedTuple):
    """One of the fallen, or the holder of a part of the treasure."""

    label: str
    character: Character
    has_sheet: bool = False  # so it loses what is taken


class Part(NamedTuple):
    """Some things of one owner."""

    owner: Owner
    pile: OwnedPile


@dataclass
class Lot:
    """Things that are alike, such as the daggers of four goblins."""

    name: str
    source: str
    parts: list[Part] = field(default_factory=list)

    @property
    def count(self) -> int:
        return sum(part.pile.count for part in self.parts)

    def value(self, game: System[Any]) -> int:
        """Return what a shop pays for all of it."""
        return sum(value_of(game, part) for part in self.parts)

    def dealt(self, claims: Mapping[str, int]) -> Iterator[tuple[str, Part]]:
        """Yield who gets which part, given how many each has claimed, for as long as any last."""
        left = dict(claims)
        for owner, pile in self.parts:
            there = pile.count
            for taker, wanted in left.items():
                if count := min(wanted, there):
                    left[taker], there = wanted - count, there - count
                    yield taker, Part(owner, inventory.portion(pile, count))


def value_of(game: System[Any], part: Part) -> int:
    return inventory.resale_value(game, part.owner.character, [part.pile])


def holder_of(game: System[Any], pile: TreasurePile) -> Owner:
    """Return someone who owns just this pile, so that it is handed over as any gear is."""

    def find(finder: Character) -> None:
        finder.piles().clear()
        inventory.add(game, finder, pile.thing(game, finder), pile.count)

    return Owner(TREASURE, game.edited(game.new(TREASURE), find))


def lots_of(game: System[Any], owners: Iterable[Owner]) -> dict[str, Lot]:
    """Return all that these own as lots, by id. Damaged things form lots of their own."""
    lots: dict[str, Lot] = {}
    for owner in owners:
        for pile in (who := owner.character).piles():
            if not inventory.as_offered(game, thing := who.entry(pile.entry, Thing)).is_loot:
                continue
            name, share = thing.name, upkeep_of(game).resale_share(who, pile)
            id = "\n".join([who.id if owner.has_sheet else owner.label, name, str(share)])
            wear = "" if share >= RESALE_SHARE else ", damaged" if share else ", broken"
            lots.setdefault(id, Lot(name, owner.label + wear)).parts.append(Part(owner, pile))
    return lots


def split(amount: int, ids: Iterable[str]) -> dict[str, int]:
    """Split an amount evenly. What is left over goes to the first, one each."""
    ids = list(ids)
    each, over = divmod(amount, len(ids) or 1)
    return {id: each + (place < over) for place, id in enumerate(ids)}

"""Rest and gifts for games whose characters keep a ledger."""

from typing import ClassVar, TypeVar

from arpdesk.core.content import Library, Thing
from arpdesk.core.field_types import pile_sizes
from arpdesk.core.roster.upkeep_rules import UpkeepRules
from arpdesk.toolkit.ledger import LedgerCharacter, Owned, Possession

M = TypeVar("M", bound=LedgerCharacter)


class LedgerUpkeep(UpkeepRules[M]):
    """Upkeep for a `LedgerCharacter`: any rest refills its pools, and gifts go to one place."""

    spare_place: ClassVar[str] = ""  # where a gift goes, so that it breaks no rule of slots

    def renew(self, character: M) -> None:
        character.refill()

    def gifts(self, library: Library) -> list[tuple[Thing, str]]:
        return [(thing, thing.words) for thing in library.of(Possession)]

    def give(self, character: M, gift: Possession, count: int) -> None:
        piles = [o for o in character.gear if (o.entry, o.place) == (gift.id, self.spare_place)]
        if gift.piles_up and piles:
            piles[0].count += count
        else:
            for size in pile_sizes(count, gift.piles_up):
                character.acquire(gift, self.spare_place, size)

    def is_in_use(self, pile: Owned) -> bool:
        return pile.place != self.spare_place

"""Rest and gifts for games whose characters keep a ledger."""

from typing import ClassVar, TypeVar

from arpdesk.core.content import Entry, Library
from arpdesk.core.roster.upkeep_rules import UpkeepRules
from arpdesk.toolkit.ledger import LedgerCharacter, Owned, Possession

M = TypeVar("M", bound=LedgerCharacter)


class LedgerUpkeep(UpkeepRules[M]):
    """For a game that has no rule for rest, and keeps its things in places."""

    spare_place: ClassVar[str] = ""  # where a gift goes, so that it breaks no rule of slots

    def rest(self, character: M, minutes: int | None) -> None:
        character.refill()

    def renew(self, character: M) -> None:
        character.refill()

    def gifts(self, library: Library) -> list[tuple[Entry, str]]:
        return [(thing, thing.words) for thing in library.of(Possession)]

    def give(self, character: M, gift: Possession, count: int) -> None:
        character.keep_copy(gift)
        place = self.spare_place
        if not gift.piles_up:
            character.gear += [Owned(entry=gift.id, place=place) for _ in range(count)]
        elif piles := [o for o in character.gear if (o.entry, o.place) == (gift.id, place)]:
            piles[0].count += count
        else:
            character.gear.append(Owned(entry=gift.id, place=place, count=count))

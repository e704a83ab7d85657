"""A Storyteller's upkeep in Illevar. Nothing wears out."""

from random import Random

from arpdesk.core.content import Library
from arpdesk.core.roster.upkeep_rules import AdvancementUnit, pick_any
from arpdesk.systems.illevar.build.character import Adventurer
from arpdesk.systems.illevar.content import CARRIED, EQUIPPED, Class, Equipment
from arpdesk.toolkit.upkeep import LedgerUpkeep


class IllevarUpkeep(LedgerUpkeep[Adventurer]):
    """Levels and rewards Illevar's characters."""

    unit = AdvancementUnit("Level", (2, 4))
    creature_field = ("class", Class)
    spare_place = CARRIED

    def advancement(self, who: Adventurer) -> int:
        return who.level

    def limits(self, who: Adventurer) -> tuple[int, int]:
        return 1, 99

    def advance(self, who: Adventurer, to: float) -> None:
        who.level = int(to)

    def fill(self, who: Adventurer, library: Library, chance: Random) -> None:
        if not who.class_:
            worn = who.things(Equipment, EQUIPPED)
            fitting = (class_ for class_ in library.of(Class) if all(map(class_.allows, worn)))
            who.choose("class_", pick_any(chance, fitting))


UPKEEP = IllevarUpkeep()

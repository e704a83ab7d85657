"""Illevar. docs/illevar.md says what is published and what we ruled."""

from arpdesk.core.content import kinds_of
from arpdesk.core.field_types import gear, one_of, plain
from arpdesk.core.system import System
from arpdesk.core.text import whole_number
from arpdesk.systems.illevar.build.character import Adventurer, IllevarOptions
from arpdesk.systems.illevar.build.derive import derive
from arpdesk.systems.illevar.content import (
    CARRIED,
    EQUIPPED,
    Accessory,
    AnyEntry,
    Armor,
    Class,
    Item,
    Weapon,
)

SYSTEM = System(
    id="illevar",
    name="Illevar",
    character=Adventurer,
    options=IllevarOptions,
    entry_kinds=kinds_of(AnyEntry),
    fields={
        "class": one_of("class_", Class),
        "level": plain("level", whole_number),
        "weapons": gear(Weapon, EQUIPPED),
        "armor": gear(Armor, EQUIPPED),
        "accessories": gear(Accessory, EQUIPPED),
        "items": gear(Item, CARRIED),
        "money": plain("money", whole_number),
    },
    sheet=derive,
    printed=lambda who: derive(who).printed(),
)

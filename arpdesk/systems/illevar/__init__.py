"""Illevar. docs/illevar.md says what is published and what we ruled."""

from arpdesk.core.field_types import money, one_of, plain
from arpdesk.core.system import System
from arpdesk.core.text import whole_number
from arpdesk.systems.illevar.build.character import Adventurer
from arpdesk.systems.illevar.build.derive import derive
from arpdesk.systems.illevar.content import CARRIED, EQUIPPED, Accessory, Armor, Class, Item, Weapon
from arpdesk.toolkit.ledger import gear_field

SYSTEM = System(
    id="illevar",
    name="Illevar",
    character=Adventurer,
    fields={
        "class": one_of("class_", Class),
        "level": plain("level", whole_number),
        "weapons": gear_field(Weapon, EQUIPPED),
        "armor": gear_field(Armor, EQUIPPED),
        "accessories": gear_field(Accessory, EQUIPPED),
        "items": gear_field(Item, CARRIED),
        "money": money(),
    },
    sheet=derive,
)

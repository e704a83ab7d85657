"""Illevar. docs/illevar.md says what is published and what we ruled."""

from arpdesk.core.content import kinds_of
from arpdesk.core.fields import entry_setter, gear_setter, setter
from arpdesk.core.system import System
from arpdesk.core.text import whole_number
from arpdesk.systems.illevar.character import Adventurer, IllevarOptions
from arpdesk.systems.illevar.content import Accessory, AnyEntry, Armor, Class, Item, Weapon
from arpdesk.systems.illevar.derive import derive

SYSTEM = System(
    id="illevar",
    name="Illevar",
    character=Adventurer,
    options=IllevarOptions,
    entry_kinds=kinds_of(AnyEntry),
    fields={
        "class": entry_setter("class_", Class),
        "level": setter("level", whole_number),
        "weapons": gear_setter(Weapon),
        "armor": gear_setter(Armor),
        "accessories": gear_setter(Accessory),
        "items": gear_setter(Item),
        "money": setter("money", whole_number),
    },
    sheet=derive,
    printed=lambda who: derive(who).printed(),
)

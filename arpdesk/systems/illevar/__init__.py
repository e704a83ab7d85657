"""Illevar. docs/illevar.md says what is published and what we ruled."""

from arpdesk.core.content import Entry, Library, distinct
from arpdesk.core.field_types import Field, entries, money, one_of, plain
from arpdesk.core.system import System
from arpdesk.core.text import whole_number
from arpdesk.systems.illevar.build.block_rules import BLOCKS
from arpdesk.systems.illevar.build.character import Adventurer
from arpdesk.systems.illevar.build.derive import derive
from arpdesk.systems.illevar.build.printed import printed
from arpdesk.systems.illevar.content import (
    CARRIED,
    EQUIPPED,
    Ability,
    Accessory,
    Armor,
    Class,
    Item,
    Weapon,
)
from arpdesk.toolkit.ledger import gear_field


def _granted(who: Adventurer) -> list[Entry]:
    return [who.entry(id, Ability) for id in who.granted]


def _set_granted(who: Adventurer, text: str, library: Library) -> None:
    who.granted = [ability.id for ability in distinct(entries(text, Ability, library))]


SYSTEM = System(
    id="illevar",
    name="Illevar",
    character=Adventurer,
    fields={
        "class": one_of("class_", Class),
        "level": plain("level", whole_number),
        "abilities": Field(_granted, _set_granted, clears=True),
        "weapons": gear_field(Weapon, EQUIPPED),
        "armor": gear_field(Armor, EQUIPPED),
        "accessories": gear_field(Accessory, EQUIPPED),
        "items": gear_field(Item, CARRIED),
        "money": money(),
        **BLOCKS.fields(),
    },
    sheet=derive,
    printer=printed,
    blocks=BLOCKS,
)

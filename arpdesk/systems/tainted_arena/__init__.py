"""Tainted Arena. docs/tainted-arena.md says what is published and what we ruled."""

from arpdesk.core.system import System
from arpdesk.systems.tainted_arena.build.character import Gladiator
from arpdesk.systems.tainted_arena.build.derive import derive, printed
from arpdesk.systems.tainted_arena.build.fields import FIELDS
from arpdesk.systems.tainted_arena.build.stat_block import BLOCKS

SYSTEM = System(
    id="tainted-arena",
    name="Tainted Arena",
    character=Gladiator,
    fields=FIELDS,
    sheet=derive,
    printer=printed,
    blocks=BLOCKS,
)

"""Arpijia. docs/arpijia.md says what is published and what we ruled."""

from functools import partial

from arpdesk.core.system import System
from arpdesk.systems.arpijia.build.block_rules import BLOCKS
from arpdesk.systems.arpijia.build.character import Hero
from arpdesk.systems.arpijia.build.derive import attributes_of, derive
from arpdesk.systems.arpijia.build.fields import FIELDS
from arpdesk.systems.arpijia.build.printed import printed

SYSTEM = System(
    id="arpijia",
    name="Arpijia",
    character=Hero,
    fields=FIELDS,
    sheet=derive,
    printer=printed,
    blocks=BLOCKS,
    brief_sheet=partial(derive, brief=True),
    attributes=attributes_of,
)

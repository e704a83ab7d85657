"""Arpijia. docs/arpijia.md says what is published and what we ruled."""

from arpdesk.core.system import System
from arpdesk.systems.arpijia.character import ArpijiaOptions, Hero
from arpdesk.systems.arpijia.content import KINDS
from arpdesk.systems.arpijia.derive import derive
from arpdesk.systems.arpijia.fields import FIELDS
from arpdesk.systems.arpijia.printed import printed

SYSTEM = System(
    id="arpijia",
    name="Arpijia",
    character=Hero,
    options=ArpijiaOptions,
    entry_kinds=KINDS,
    fields=FIELDS,
    sheet=derive,
    printed=printed,
)

"""Arpijia. docs/arpijia.md says what is published and what we ruled."""

from arpdesk.core.system import System
from arpdesk.systems.arpijia.build.character import ArpijiaOptions, Hero
from arpdesk.systems.arpijia.build.derive import derive
from arpdesk.systems.arpijia.build.fields import FIELDS
from arpdesk.systems.arpijia.build.printed import printed
from arpdesk.systems.arpijia.content.entries import KINDS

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

"""Rest and repair between fights."""

from typing import Annotated

from pydantic import Field

from arpdesk.core.model import Recovery
from arpdesk.systems.arpijia.build import gear
from arpdesk.systems.arpijia.build.character import Hero
from arpdesk.systems.arpijia.play import on_sheet
from arpdesk.systems.arpijia.rules import SLOTS


class Rest(Recovery):
    minutes: Annotated[int, Field(ge=0, le=99_999, title="Minutes of rest")] = 0
    willpower: bool = Field(default=False, title="Willpower returns")
    repair: bool = Field(default=False, title="Repair armor")

    def apply(self, character: Hero) -> None:
        if self.minutes and character.life in ("up", "out"):
            on_sheet.rest(character, self.minutes)
        if self.willpower:
            character.willpower_spent = 0
        if self.repair:
            gear.repair(character, *SLOTS)

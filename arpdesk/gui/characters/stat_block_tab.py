"""The tab that shows a stat block, in place of the tabs for building a character."""

from collections.abc import Iterator

from arpdesk.core.character import Character
from arpdesk.core.sheet import Sheet
from arpdesk.gui.characters.controller import Panel
from arpdesk.gui.widgets.rows import Row, RowList


def stat_block_rows(sheet: Sheet) -> Iterator[Row]:
    """Yield a row for each line of a stat block apart from its attributes."""
    section = ""
    for place, fact in enumerate(fact for fact in sheet.facts() if fact.section != "Attributes"):
        detail = fact.text
        if fact.section == "Phases":
            applied = f"Applied for you: {fact.sources}" if fact.sources else "It is only announced"
            detail += f"\n{applied}."
        aside, section = "" if fact.section == section else fact.section, fact.section
        yield Row(str(place), fact.label, "", aside, detail)


class StatBlockTab(Panel[Character, Sheet]):
    """Lists a stat block's attacks, phases, abilities and loot. Opening a line opens the form."""

    FORM = "characters/stat_block_tab"
    lines: RowList

    def wire(self) -> None:
        self.lines.chosen.connect(self._edit)

    def refresh(self) -> None:
        self.lines.set_rows(stat_block_rows(self.sheet))

    def _edit(self) -> None:
        from arpdesk.gui.characters.stat_block_dialog import edit_stat_block

        edit_stat_block(self.controller, self)

"""A searchable list from which to add an entry."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QLineEdit, QWidget

from arpdesk.core.content import Entry, Thing
from arpdesk.gui.base.events import connect_search
from arpdesk.gui.base.forms import Dialog
from arpdesk.gui.widgets.row_search import matching
from arpdesk.gui.widgets.rows import Row, RowList


def origin_tag(origin: str) -> str:
    """Return the tag for a row whose entry has this origin. Published entries have none."""
    return "" if origin == "published" else origin


def source_of(entry: Entry) -> str:
    """Return a sentence that says where an entry's numbers come from."""
    if entry.origin == "published" and isinstance(entry, Thing) and entry.price:
        return "From the game's own rules, apart from the price, which is arpdesk's."
    if entry.origin != "starter":
        return {"published": "From the game's own rules.", "homebrew": "Homebrew."}[entry.origin]
    published = f" Published: {entry.published}" if entry.published else ""
    return f"Starter content: arpdesk's numbers, not the publisher's.{published}"


class Catalogue(Dialog):
    """Lets the user search some rows and pick one, whose id it passes to `add`."""

    FORM = "catalogue"
    search: QLineEdit
    entries: RowList

    def __init__(
        self,
        parent: QWidget,
        title: str,
        rows: Sequence[Row],
        add: Callable[[str], object],
        verb: str = "Add",
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.ok.setText(verb)
        self._rows = rows
        connect_search(self.search, self.entries, self._filter)
        self.entries.chosen.connect(self.accept)
        self.accepted.connect(lambda: add(self.entries.current_id))
        self._filter("")

    def _filter(self, query: str) -> None:
        rows = matching(self._rows, query)
        self.entries.set_rows(rows)
        self.entries.setCurrentRow(0)
        self.ok.setEnabled(bool(rows))

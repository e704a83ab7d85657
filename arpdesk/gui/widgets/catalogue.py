"""A searchable list from which to add an entry."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QLineEdit, QWidget

from arpdesk.core.content import Entry
from arpdesk.gui.base.events import arrows_move
from arpdesk.gui.base.forms import Dialog
from arpdesk.gui.widgets.row_search import matching
from arpdesk.gui.widgets.rows import Row, RowList


def tag_of(origin: str) -> str:
    return "" if origin == "published" else origin


def provenance(entry: Entry) -> str:
    """Whose numbers these are."""
    if entry.origin != "starter":
        return {"published": "From the game's own rules.", "homebrew": "Homebrew."}[entry.origin]
    published = f" Published: {entry.published}" if entry.published else ""
    return f"Starter content: arpdesk's numbers, not the publisher's.{published}"


class Catalogue(Dialog):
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
        arrows_move(self.search, self.entries)
        self.search.textChanged.connect(self._filter)
        self.entries.chosen.connect(self.accept)
        self.accepted.connect(lambda: add(self.entries.current_id))
        self._filter("")

    def _filter(self, query: str) -> None:
        rows = matching(self._rows, query)
        self.entries.set_rows(rows)
        self.entries.setCurrentRow(0)
        self.ok.setEnabled(bool(rows))

"""Two tabs of a spreadsheet's preview: the cells to mend or skip, and the names to match."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QPushButton, QWidget

from arpdesk.core.text import nearest, sentence, titled
from arpdesk.gui.base.events import ENTER
from arpdesk.gui.base.forms import Form
from arpdesk.gui.roster.spreadsheet_preview import MAX_SHOWN, Preview
from arpdesk.gui.widgets.entry_box import Choice, EntryBox
from arpdesk.gui.widgets.rows import Row, RowList, and_more
from arpdesk.storage.spreadsheets.cells import CellFault, cell_at
from arpdesk.storage.spreadsheets.grid import rows_in_words
from arpdesk.storage.spreadsheets.row_import import RowOutcome
from arpdesk.storage.spreadsheets.spreadsheet_import import SpreadsheetImport
from arpdesk.storage.spreadsheets.unknown_names import Unknown


class _Cell(NamedTuple):
    """A cell that the user should look at."""

    outcome: RowOutcome
    fault: CellFault
    tag: str  # what becomes of it as it stands


def _cells_to_check(plan: SpreadsheetImport) -> Iterator[_Cell]:
    """Yield the errors, then the rows that read like remarks, and last the cells set aside."""
    for outcome in plan.outcomes:
        yield from (_Cell(outcome, fault, "error") for fault in outcome.faults)
    for outcome in filter(plan.is_like_a_remark, plan.outcomes):
        place = next(place for place, cell in enumerate(outcome.row.cells) if cell)
        text = "it reads like a remark. Untick it if it is no character."
        yield _Cell(outcome, CellFault(place, plan.columns.title(place), text), "remark")
    for outcome in plan.outcomes:
        yield from (_Cell(outcome, fault, "to the notes") for fault in outcome.set_aside)


class CellsPanel(Form):
    """Lists the cells to check. The current one can be changed, and any one's row unticked."""

    FORM = "roster/spreadsheet_cells"
    cell_list: RowList
    cell: QLineEdit
    mend: QPushButton
    skip_bad: QCheckBox

    mended = Signal(int, int, str)  # the row's number, the column's place and the new text
    toggled = Signal(int)  # the number of a row that is to be skipped, or no longer

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._cells: dict[str, _Cell] = {}
        self.cell_list.currentRowChanged.connect(self._show_current)
        self.cell_list.chosen.connect(self._toggle)
        self.mend.clicked.connect(self._mend)

    def show_cells(self, plan: SpreadsheetImport, preview: Preview) -> int:
        """List the plan's cells to check, and return how many there are."""
        cells, names = list(_cells_to_check(plan)), plan.columns.places_of("name")
        self._cells = {f"{c.outcome.row.number} {c.fault}": c for c in cells[:MAX_SHOWN]}
        rows = []
        for id, (outcome, (_, column, text), tag) in self._cells.items():
            title = ", ".join(filter(None, [f"Row {outcome.row.number}", column]))
            name = " ".join(cell_at(outcome.row, place)[:80] for place in names)
            is_in = not preview.is_skipped(outcome)
            tag = tag if is_in else "skip"
            rows.append(Row(id, title, name, "", sentence(text), tag, is_in, dim=not is_in))
        self.cell_list.set_rows(rows + and_more(len(cells) - MAX_SHOWN))
        self.cell_list.setCurrentRow(max(0, self.cell_list.currentRow()))
        self.skip_bad.setVisible(any(cell.tag == "error" for cell in cells))
        self._show_current()
        return len(cells)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Take Enter in the box for Change, and not for the dialog's Import."""
        if event.key() in ENTER and self.focusWidget() is self.cell:
            self._mend()
        else:
            super().keyPressEvent(event)

    def _show_current(self) -> None:
        current = self._cells.get(self.cell_list.current_id)
        self.cell.setText(cell_at(current.outcome.row, current.fault.place) if current else "")
        self.cell.selectAll()
        for widget in (self.cell, self.mend):
            widget.setEnabled(bool(current and current.fault.place is not None))

    def _toggle(self, id: str) -> None:
        self.toggled.emit(self._cells[id].outcome.row.number)

    def _mend(self) -> None:
        if current := self._cells.get(self.cell_list.current_id):
            self.mended.emit(current.outcome.row.number, current.fault.place, self.cell.text())


class NamesPanel(Form):
    """Lists the names that no pack has. The current one can be matched to an entry."""

    FORM = "roster/spreadsheet_names"
    name_list: RowList
    match: EntryBox

    matched = Signal(object, str)  # an `Unknown`, and the name of its entry or else ""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._names: dict[
            str, tuple[Unknown, str, str]
        ] = {}  # with its match, and its fate if none
        self.name_list.currentRowChanged.connect(self._show_current)
        self.match.chosen.connect(self._match)

    def show_names(self, plan: SpreadsheetImport) -> int:
        """List the plan's unknown names, and return how many there are."""
        found, keeps = plan.unknown, plan.choices.keeps_unknown
        self._names, rows = {}, []
        for unknown in list(found)[:MAX_SHOWN]:
            match = plan.choices.matches.get(unknown.key, "")
            fate = ("one-off" if unknown.can_be_kept else "to the notes") if keeps else "unknown"
            self._names[id := str(unknown.key)] = unknown, match, fate
            where = f"{titled(unknown.what)}, in {rows_in_words(found[unknown])}"
            likely = not match and unknown.likely
            aside = f"→ {match}" if match else f"Did you mean {likely}?" if likely else ""
            rows.append(Row(id, unknown.name[:100], where, aside, tag="" if match else fate))
        self.name_list.set_rows(rows + and_more(len(found) - MAX_SHOWN))
        self.name_list.setCurrentRow(max(0, self.name_list.currentRow()))
        self._show_current()
        return len(found)

    def _show_current(self) -> None:
        self.match.setEnabled(bool(current := self._names.get(self.name_list.current_id)))
        if current:
            unknown, match, fate = current
            likeliest = nearest(unknown.name, unknown.choices)
            names = sorted(unknown.choices, key=lambda name: (name != likeliest, name.casefold()))
            unmatched = {"one-off": "A one-off that is only a name", "unknown": "Nothing"}
            first = Choice("", unmatched.get(fate, "A line of the notes"))
            self.match.show_choices([first, *(Choice(name, name) for name in names)], match)

    def _match(self, entry: str) -> None:
        self.matched.emit(self._names[self.name_list.current_id][0], entry)

"""The preview of a spreadsheet: match its headers, see what each row makes, and import them all."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from time import monotonic

from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QLabel,
    QProgressBar,
    QPushButton,
    QWidget,
)

from arpdesk.core.errors import Refusal
from arpdesk.core.text import counted, nearest
from arpdesk.gui.base.events import ignore_wheel
from arpdesk.gui.base.forms import Dialog, keep_tab_order, shortened
from arpdesk.gui.base.session import Session
from arpdesk.gui.base.theme import set_role
from arpdesk.gui.roster.spreadsheet_preview import Preview
from arpdesk.gui.widgets.entry_box import list_choices, list_games
from arpdesk.gui.widgets.labels import plain_label, show_text
from arpdesk.gui.widgets.rows import RowList
from arpdesk.storage.spreadsheets import grid
from arpdesk.storage.spreadsheets.columns import field_label
from arpdesk.storage.spreadsheets.decoding import ENCODINGS
from arpdesk.storage.spreadsheets.spreadsheet_import import SpreadsheetImport, fields_of

MAX_REMARKS, MAX_REMARK_LENGTH = 6, 260
Then = Callable[[list[str]], object]
Reader = Callable[[list[str], str, str], grid.Grid]  # takes the fields, a sheet and an encoding


def import_file(session: Session, parent: QWidget, path: Path, then: Then) -> None:
    is_text = path.suffix.lower() in grid.TEXT
    SpreadsheetDialog(session, parent, partial(grid.read, path), then, is_text).open()


def import_clipboard(session: Session, parent: QWidget, then: Then) -> None:
    def read(fields: list[str], sheet: str, _encoding: str) -> grid.Grid:
        return grid.from_text("The clipboard", QGuiApplication.clipboard().text(), fields, sheet)

    SpreadsheetDialog(session, parent, read, then, has_encoding=False).open()


class SpreadsheetDialog(Dialog):
    """Shows what an import would do, and works it out again whenever a setting changes."""

    FORM = "roster/spreadsheet"
    source: QLabel
    reading: QFormLayout
    sheet: QComboBox
    encoding: QComboBox
    game: QComboBox
    kind: QComboBox
    choose: QCheckBox
    headers: QFormLayout
    headline: QLabel
    guesses: QLabel
    remarks: QLabel
    trust_ids: QCheckBox
    bar: QProgressBar
    rows: RowList
    add_declined: QCheckBox
    again: QPushButton

    def __init__(
        self, session: Session, parent: QWidget, read: Reader, then: Then, has_encoding: bool
    ) -> None:
        game = session.campaign.main_game
        first: grid.Grid | grid.SheetRefusal
        try:
            first = read(fields_of(game), "", "")  # any other refusal keeps the dialog shut
        except grid.SheetRefusal as refusal:
            first = refusal
        super().__init__(parent)
        self._session, self._read, self._then = session, read, then
        self._grid: grid.Grid | None = None  # while the file cannot be read, there is none
        self._chosen_sheet = ""
        self._matched: dict[int, str] = {}
        self._declined: set[str] = set()  # the ids of the characters to leave as they are
        self.boxes: list[QComboBox] = []
        self._titles: list[str] = []  # the headers and fields that the boxes were made for
        self._fields: Sequence[str] = []
        self._timer = QTimer(self, interval=0)
        list_games(self.game, game.id)
        list_choices(self.encoding, {"": "Automatic", **ENCODINGS})
        self.reading.setRowVisible(self.encoding, has_encoding)
        self._connect()
        self._take(first)

    def _connect(self) -> None:
        self._timer.timeout.connect(self._check_some)
        for changed in (self.game.activated, self.kind.activated):
            changed.connect(self._start)
        for box in (self.choose, self.trust_ids):
            box.toggled.connect(self._start)
        self.sheet.activated.connect(self._choose_sheet)
        self.encoding.activated.connect(self._read_again)
        self.again.clicked.connect(self._read_again)
        self.rows.chosen.connect(self._toggle)
        self.add_declined.toggled.connect(self._show_preview)
        self.finished.connect(self._timer.stop)
        self.accepted.connect(self._session.reported(self._import))

    def _choose_sheet(self) -> None:
        self._chosen_sheet = self.sheet.currentData()
        self._read_again()

    def _read_again(self) -> None:
        fields = fields_of(self._session.campaign.game(self.game.currentData()))
        try:
            found = self._read(fields, self._chosen_sheet, self.encoding.currentData())
        except Refusal as refusal:
            self._take(refusal)
        else:
            self._take(found)

    def _take(self, found: grid.Grid | Refusal) -> None:
        """Show what reading the file gave."""
        sheets = found.sheets if isinstance(found, grid.Grid | grid.SheetRefusal) else {}
        shown = found.sheet if isinstance(found, grid.Grid) else self._chosen_sheet
        list_choices(self.sheet, sheets, shown)
        self.reading.setRowVisible(self.sheet, len(sheets) > 1)
        self._chosen_sheet = self._chosen_sheet if self._chosen_sheet in sheets else ""
        if isinstance(found, Refusal):
            self._show_refusal(found)
            return
        if found.header != self._titles:
            self._matched = {}
        self._grid = found
        self.source.setText(f"{found.name}: {counted(len(found.rows), 'row')}")
        self._start()

    def _show_refusal(self, refusal: Refusal) -> None:
        self._grid = None
        self._timer.stop()
        self.source.setText("Nothing could be read")
        self._say(str(refusal), is_bad=True)
        self.rows.set_rows([])
        self.ok.setEnabled(False)
        self._clear_headers()
        for widget in (self.guesses, self.remarks, self.trust_ids, self.bar, self.add_declined):
            widget.hide()

    def _start(self) -> None:
        if not self._grid:
            return
        campaign = self._session.campaign
        self._plan = SpreadsheetImport(
            campaign,
            self._grid,
            campaign.game(self.game.currentData()),
            ("npc", "pc")[self.kind.currentIndex()],
            dict(self._matched),
            guesses_spelling=True,
            makes_choices=self.choose.isChecked(),
            trusts_ids=self.trust_ids.isChecked(),
        )
        self._preview = Preview(self._plan, self._declined)
        self._progress: Iterator[int] | None = self._preview.prepare()
        self.trust_ids.setVisible(self._plan.has_row_numbers)
        self.bar.setRange(0, len(self._grid.rows))
        self.ok.setEnabled(False)
        self._check_some()

    def _check_some(self) -> None:
        """Check a slice of the rows at a time, so that the window stays alive."""
        until = monotonic() + 0.05
        for done in self._progress or ():
            if monotonic() > until:
                self.bar.setValue(done)
                self.bar.show()
                self._say(f"Checked {done:,} of {self.bar.maximum():,} rows…")
                self._timer.start()
                break
        else:
            self._progress = None
            self._timer.stop()
            self.bar.hide()
            self._show_preview()
        self._show_columns()

    def _show_columns(self) -> None:
        columns = self._plan.columns
        remarks = [remark.text for remark in self._plan.remarks]
        if len(remarks) > MAX_REMARKS:
            remarks[MAX_REMARKS - 1 :] = [f"There are {len(remarks) - MAX_REMARKS + 1} more."]
        if len(remarks) > 1:
            remarks = [f"• {remark}" for remark in remarks]
        for label, lines in ((self.guesses, [columns.guesses]), (self.remarks, remarks)):
            show_text(label, "\n".join(shortened(line, MAX_REMARK_LENGTH) for line in lines))
        if not self.boxes or (columns.header, columns.fields) != (self._titles, self._fields):
            self._lay_out_headers()
        for place, box in enumerate(self.boxes):
            box.setCurrentIndex(box.findData(columns.read.get(place, "")))

    def _clear_headers(self) -> None:
        self.boxes = []
        while self.headers.rowCount():
            self.headers.removeRow(0)

    def _lay_out_headers(self) -> None:
        """Make a box for each column. The unknown ones come first, and then the guesses."""
        columns, rows = self._plan.columns, self._plan.grid.rows
        titles = self._titles = self._plan.grid.header
        self._fields = columns.fields
        self._clear_headers()
        self.boxes = [QComboBox(self) for _ in titles]
        places = range(len(titles))
        for place in sorted(places, key=lambda p: (p in columns.read, p not in columns.guessed)):
            self._add_header(place, titles[place] or f"Column {place + 1}")
            used = titles[place] or any(any(row.cells[place : place + 1]) for row in rows)
            self.headers.setRowVisible(self.boxes[place], bool(used))
        keep_tab_order(self.choose, self.boxes[0].parentWidget() or self)

    def _add_header(self, place: int, title: str) -> None:
        def match() -> None:
            self._matched[place] = box.currentData()
            self._start()

        box, fields = self.boxes[place], self._fields
        guess = nearest(title, fields)
        likeliest = sorted(fields, key=lambda name: name != guess)
        list_choices(box, {"": "Ignore", **{name: field_label(name) for name in likeliest}})
        box.setAccessibleName(f"The field for {title}")
        box.activated.connect(match)
        ignore_wheel(box)
        self.headers.addRow(plain_label(text=shortened(title, 18)), box)

    def _toggle(self, id: str) -> None:
        self._declined ^= {id}
        self._show_preview()

    def _show_preview(self) -> None:
        if self._progress:
            return
        preview = self._preview
        preview.adds_declined = self.add_declined.isChecked()
        self._say(preview.headline(), is_bad=bool(self._plan.faults))
        self.rows.set_rows(preview.rows())
        self.add_declined.setVisible(preview.has_replacements)
        self.ok.setEnabled(not self._plan.faults and bool(preview.accepted()))

    def _say(self, text: str, is_bad: bool = False) -> None:
        self.headline.setText(text)
        set_role(self.headline, "danger" if is_bad else "heading")

    def _import(self) -> None:
        campaign, outcomes = self._session.campaign, self._preview.accepted()
        for before, after in ((outcome.before, outcome.after) for outcome in outcomes):
            if after and campaign.get(after.id) != before:
                name = (before or after).name
                raise Refusal(f"Another program changed {name} meanwhile. Import again.")
        characters = [outcome.after for outcome in outcomes if outcome.after]
        campaign.add(f"import {counted(len(characters), 'row')}", characters)
        self._then([character.id for character in characters])

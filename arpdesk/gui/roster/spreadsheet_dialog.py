"""The preview of a spreadsheet: match its headers, see what each row makes, and import them all."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from time import monotonic
from typing import Any

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QLabel,
    QProgressBar,
    QPushButton,
    QTabWidget,
    QWidget,
)

from arpdesk.core.errors import Refusal
from arpdesk.core.system import System
from arpdesk.core.text import counted, nearest
from arpdesk.gui.base.events import ignore_wheel
from arpdesk.gui.base.forms import Dialog, keep_tab_order, shortened
from arpdesk.gui.base.screen_readers import set_name
from arpdesk.gui.base.session import Session
from arpdesk.gui.base.theme import set_role
from arpdesk.gui.roster.spreadsheet_panels import CellsPanel, NamesPanel
from arpdesk.gui.roster.spreadsheet_preview import Preview
from arpdesk.gui.sharing.list_source import ListSource
from arpdesk.gui.widgets.entry_box import list_choices, list_games
from arpdesk.gui.widgets.labels import plain_label, show_text, tell_if_new
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.storage.spreadsheets import grid
from arpdesk.storage.spreadsheets.cells import cell_at
from arpdesk.storage.spreadsheets.columns import field_label
from arpdesk.storage.spreadsheets.decoding import ENCODINGS
from arpdesk.storage.spreadsheets.remembered import recall, remember
from arpdesk.storage.spreadsheets.row_import import RowChoices
from arpdesk.storage.spreadsheets.spreadsheet_import import SpreadsheetImport, fields_of
from arpdesk.storage.spreadsheets.unknown_names import Unknown

MAX_REMARKS, MAX_REMARK_LENGTH = 4, 260  # above the tabs. The last tab has them all in full
KINDS = {"npc": "NPC", "pc": "Player character", "block": "NPC, as a stat block"}
Then = Callable[[list[str]], object]


class SpreadsheetDialog(Dialog):
    """Shows what an import would do, and works it out again whenever a setting changes."""

    FORM = "roster/spreadsheet"
    source: QLabel
    reading: QFormLayout
    sheet: QComboBox
    encoding: QComboBox
    has_header: QCheckBox
    game: QComboBox
    kind: QComboBox
    choose: QCheckBox
    templates: QCheckBox
    keep_unknown: QCheckBox
    headers: QFormLayout
    headline: QLabel
    guesses: QLabel
    remarks: QLabel
    trust_ids: QCheckBox
    average: QCheckBox
    bar: QProgressBar
    tabs: QTabWidget
    rows: RowList
    cells: CellsPanel
    names: NamesPanel
    remarks_page: QWidget
    all_remarks: RowList
    add_declined: QCheckBox
    again: QPushButton

    def __init__(
        self,
        session: Session,
        parent: QWidget,
        source: ListSource,
        first: grid.Grid | grid.SheetRefusal,
        then: Then,
    ) -> None:
        """`first` is what came of reading the source with every setting guessed."""
        game = session.campaign.main_game
        super().__init__(parent)
        self._session, self._read, self._then = session, source.read, then
        self._grid: grid.Grid | None = None  # while the file cannot be read, there is none
        self._chosen_sheet = ""
        self._chosen_header: bool | None = None
        self._matched: dict[int, str] = {}
        self._recalled: dict[int, str] = {}  # from the last file with these headers
        self._matches: dict[tuple[str, str], str] = {}
        self._skipped: set[int] = set()  # the numbers of rows
        self._declined: set[str] = set()  # the ids of the characters to leave as they are
        self.boxes: list[QComboBox] = []
        self._header: list[str] = []  # of the file that was last read
        self._titles: Sequence[str] = []  # the headers and fields that the boxes were made for
        self._fields: Sequence[str] = []
        self._timer = QTimer(self, interval=0)
        list_games(self.game, game.id)
        list_choices(self.encoding, {"": "Automatic", **ENCODINGS})
        self.reading.setRowVisible(self.encoding, source.has_encoding)
        self._connect()
        self._take(first)

    def _connect(self) -> None:
        self._timer.timeout.connect(self._check_some)
        self.game.activated.connect(self._choose_game)
        self.kind.activated.connect(self._start)
        for box in (self.choose, self.templates, self.keep_unknown, self.trust_ids, self.average):
            box.toggled.connect(self._start)
        self.has_header.toggled.connect(self._choose_header)
        self.cells.mended.connect(self._mend)
        self.cells.toggled.connect(self._toggle_row)
        self.cells.skip_bad.toggled.connect(self._show_preview)
        self.names.matched.connect(self._match_name)
        self.sheet.activated.connect(self._choose_sheet)
        self.encoding.activated.connect(self._read_again)
        self.again.clicked.connect(self._read_again)
        self.rows.chosen.connect(self._toggle)
        self.add_declined.toggled.connect(self._show_preview)
        self.finished.connect(self._timer.stop)
        self.accepted.connect(self._session.reported(self._import))

    def _choose_sheet(self) -> None:
        self._chosen_sheet, self._chosen_header = self.sheet.currentData(), None
        self._read_again()

    def _choose_header(self, has_header: bool) -> None:
        self._chosen_header = has_header
        self._read_again()

    @property
    def _game(self) -> System[Any]:
        return self._session.campaign.game(self.game.currentData())

    def _choose_game(self) -> None:
        """Offer the game's kinds of character, and take up what was last chosen for it."""
        kinds = {id: label for id, label in KINDS.items() if id != "block" or self._game.blocks}
        kind = self.kind.currentData()
        list_choices(self.kind, kinds, kind if kind in kinds else "npc")
        fields = fields_of(self._game)
        self._matched = {p: name for p, name in self._matched.items() if name in (*fields, "")}
        self._recalled = recall(self._game.id, self._grid, fields) if self._grid else {}
        self._start()

    def _read_again(self) -> None:
        fields, encoding = fields_of(self._game), self.encoding.currentData()
        try:
            found = self._read(fields, self._chosen_sheet, encoding, self._chosen_header)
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
        if found.header != self._header:
            self._matched = {}
        self._grid, self._header = found, found.header
        self._skipped.clear()
        self._titles = []  # so that the boxes are made anew
        with QSignalBlocker(self.has_header):
            self.has_header.setChecked(found.has_header)
        self.source.setText(f"{found.name}: {counted(len(found.rows), 'row')}")
        self._choose_game()

    def _show_refusal(self, refusal: Refusal) -> None:
        self._grid = None
        self._timer.stop()
        self.source.setText("Nothing could be read")
        self._say(str(refusal), is_bad=True)
        self.rows.set_rows([])
        for page in range(1, self.tabs.count()):
            self.tabs.setTabVisible(page, False)
        self.ok.setEnabled(False)
        self._clear_headers()
        for widget in (self.guesses, self.remarks, self.trust_ids, self.average, self.bar):
            widget.hide()
        self.add_declined.hide()

    def _start(self) -> None:
        if not self._grid:
            return
        kind = self.kind.currentData()
        choices = RowChoices(
            "pc" if kind == "pc" else "npc",
            makes_choices=self.choose.isChecked(),
            makes_stat_blocks=kind == "block",
            makes_templates=self.templates.isChecked(),
            keeps_unknown=self.keep_unknown.isChecked(),
            averages_life=self.average.isChecked(),
            matches=dict(self._matches),
        )
        self._plan = SpreadsheetImport(
            self._session.campaign,
            self._grid,
            self._game,
            choices,
            self._recalled | self._matched,
            is_previewed=True,
            trusts_ids=self.trust_ids.isChecked(),
        )
        self.trust_ids.setVisible(self._plan.has_row_numbers)
        self.average.setVisible(self._plan.has_rolled_life)
        self.bar.setRange(0, len(self._grid.rows))
        self._prepare(self._plan.check())

    def _prepare(self, checking: Iterable[int] = ()) -> None:
        """Make a new preview, once any checking is done."""
        self._preview = Preview(self._plan, self._declined, self._skipped)
        self._progress: Iterator[int] | None = chain(checking, self._preview.prepare())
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
            self._show_remarks()
            self._show_preview()
        self._show_columns()

    def _show_remarks(self) -> None:
        columns, remarks = self._plan.columns, [remark.text for remark in self._plan.remarks]
        recalled = {p: name for p, name in self._recalled.items() if p not in self._matched}
        as_before = columns.as_last_time(recalled)
        show_text(self.guesses, shortened(f"{as_before} {columns.guesses}".strip(), 600))
        self.all_remarks.set_rows(Row("", detail=remark) for remark in remarks)
        lines = [shortened(remark, MAX_REMARK_LENGTH) for remark in remarks[:MAX_REMARKS]]
        self._title_tab(self.remarks_page, "Remarks", len(remarks) if lines != remarks else 0)
        if remarks[MAX_REMARKS:]:
            lines[-1] = f"There are {len(remarks) - MAX_REMARKS + 1} more under Remarks."
        show_text(self.remarks, "\n".join(f"• {line}" if lines[1:] else line for line in lines))

    def _title_tab(self, part: QWidget, title: str, count: int) -> None:
        """Show this tab with its count, or hide it if that is 0."""
        page = self.tabs.indexOf(part)
        self.tabs.setTabText(page, f"{title} ({count:,})")
        if not count and self.tabs.currentIndex() == page:
            self.tabs.setCurrentIndex(0)
        self.tabs.setTabVisible(page, bool(count))

    def _show_columns(self) -> None:
        columns = self._plan.columns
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
        titles = self._titles = columns.header
        self._fields = columns.fields
        self._clear_headers()
        self.boxes = [QComboBox(self) for _ in titles]
        places = range(len(titles))
        own = columns.read.keys() - columns.kept.keys()
        ordered = sorted(places, key=lambda p: (p in own, p not in columns.guessed))
        for place in ordered if self._plan.grid.has_header else places:
            first = next(filter(None, (cell_at(row, place) for row in rows)), "")
            is_headed = self._plan.grid.has_header and titles[place]
            self._add_header(place, titles[place] if is_headed else f"{place + 1}: {first[:40]}")
            self.headers.setRowVisible(self.boxes[place], bool(titles[place] or first))
        keep_tab_order(self.keep_unknown, self.boxes[0].parentWidget() or self)

    def _add_header(self, place: int, title: str) -> None:
        def match() -> None:
            self._matched[place] = box.currentData()
            self._start()

        box, fields = self.boxes[place], self._fields
        guess = nearest(title, fields)
        likeliest = sorted(fields, key=lambda name: name != guess)
        list_choices(box, {"": "Ignore", **{name: field_label(name) for name in likeliest}})
        set_name(box, f"The field for {title}")
        box.activated.connect(match)
        ignore_wheel(box)
        self.headers.addRow(plain_label(text=shortened(title, 18)), box)

    def _toggle(self, id: str) -> None:
        self._declined ^= {id}
        self._show_preview()

    def _toggle_row(self, number: int) -> None:
        self._skipped ^= {number}
        self._show_preview()

    def _mend(self, number: int, place: int, text: str) -> None:
        assert self._grid
        self._grid = self._grid.with_cell(number, place, text)
        if self._progress:
            self._start()
        else:
            self._plan.check_again(self._grid)
            self._prepare()

    def _match_name(self, unknown: Unknown, entry: str) -> None:
        self._matches[unknown.key] = entry
        self._start()

    def _show_preview(self) -> None:
        if self._progress or not self._grid:
            return
        preview = self._preview
        preview.adds_declined = self.add_declined.isChecked()
        preview.skips_bad_rows = self.cells.skip_bad.isChecked()
        self._say(preview.headline(), is_bad=bool(preview.errors))
        self._title_tab(self.cells, "Cells to check", self.cells.show_cells(self._plan, preview))
        self._title_tab(self.names, "Unknown names", self.names.show_names(self._plan))
        if preview.errors and self.tabs.currentIndex() == 0 and self._plan.outcomes:
            self.tabs.setCurrentWidget(self.cells)
        self.rows.set_rows(preview.rows())
        self.add_declined.setVisible(preview.has_replacements)
        self.ok.setEnabled(not preview.errors and bool(preview.accepted()))

    def _say(self, text: str, is_bad: bool = False) -> None:
        tell_if_new(self.headline, text)
        set_role(self.headline, "danger" if is_bad else "heading")

    def _import(self) -> None:
        campaign, outcomes = self._session.campaign, self._preview.accepted()
        for before, after in ((outcome.before, outcome.after) for outcome in outcomes):
            if after and campaign.get(after.id) != before:
                name = (before or after).name
                raise Refusal(f"Another program changed {name} meanwhile. Import again.")
        characters = [outcome.after for outcome in outcomes if outcome.after]
        campaign.add(f"import {counted(len(characters), 'row')}", characters)
        remember(self._game.id, self._plan.grid, self._plan.matched)
        self._then([character.id for character in characters])

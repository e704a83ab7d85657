"""The preview of a list of content: match its headers, mend its cells, and import it."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QFrame,
    QLabel,
    QLineEdit,
    QPushButton,
    QWidget,
)

from arpdesk.core.errors import Refusal
from arpdesk.core.system import System
from arpdesk.core.text import counted, sentence, titled
from arpdesk.gui.base import theme
from arpdesk.gui.base.events import ignore_wheel
from arpdesk.gui.base.forms import Dialog, keep_tab_order, shortened
from arpdesk.gui.base.screen_readers import set_name
from arpdesk.gui.base.session import Session
from arpdesk.gui.content.cell_table import CellTable, Heading, Shown, Texts
from arpdesk.gui.content.pack_box import PackBox
from arpdesk.gui.content.update_dialog import offer_updates
from arpdesk.gui.sharing.list_source import ListSource
from arpdesk.gui.widgets.entry_box import list_choices, list_games
from arpdesk.gui.widgets.labels import plain_label, show_text, tell_if_new
from arpdesk.storage.content.pack_editor import PackEditor
from arpdesk.storage.content_tables import matching
from arpdesk.storage.content_tables.entry_table import EntryTable
from arpdesk.storage.content_tables.level_table import LevelTable
from arpdesk.storage.content_tables.matching import GAINS, TOTALS
from arpdesk.storage.content_tables.names import Names
from arpdesk.storage.content_tables.table_import import KEPT, TableImport
from arpdesk.storage.spreadsheets import grid
from arpdesk.storage.spreadsheets.decoding import ENCODINGS
from arpdesk.storage.spreadsheets.remembered import recall, remember

MAX_REMARKS, MAX_FAULTS, MAX_LINE = 5, 3, 220
_EFFECTS = {"new": "to add", "update": "to update", "same": "unchanged"}
Then = Callable[[System[Any], str], object]  # takes the game, and the id of an entry that came in


class TableDialog(Dialog):
    """Shows what an import of content would do, and works it out again after every change."""

    FORM = "content/import"
    side: QFrame
    settings: QFormLayout
    game: QComboBox
    kind: QComboBox
    numbers: QComboBox
    class_name: QLineEdit
    sheet: QComboBox
    encoding: QComboBox
    pack: PackBox
    keep: QCheckBox
    headers: QFormLayout
    source: QLabel
    headline: QLabel
    remarks: QLabel
    cells: CellTable
    faults: QLabel
    as_characters: QPushButton
    skip: QCheckBox

    def __init__(
        self,
        session: Session,
        parent: QWidget,
        source: ListSource,
        game: System[Any],
        kind: str,
        then: Then,
        as_characters: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(parent)
        self._session, self._source, self._then = session, source, then
        self._grid: grid.Grid | None = None  # while the file cannot be read, there is none
        self._chosen: dict[int, str] = {}
        self._guesses_numbers = True
        self.boxes: list[QComboBox] = []
        self.side.setFixedWidth(theme.panel(310))
        list_games(self.game, game.id)
        list_choices(self.numbers, {GAINS: "Gains at each level", TOTALS: "Totals at each level"})
        list_choices(self.encoding, {"": "Automatic", **ENCODINGS})
        self.settings.setRowVisible(self.encoding, source.has_encoding)
        self.class_name.setText(titled(source.stem))
        self.as_characters.setVisible(bool(as_characters))
        if as_characters:
            self.as_characters.clicked.connect(self.reject)
            self.as_characters.clicked.connect(session.reported(as_characters))
        self._connect()
        self._take_game(kind)
        self._read()
        if self._grid and (stated := matching.game_of(session.campaign, self._grid, game)) != game:
            list_games(self.game, stated.id)
            self._take_game(kind)
        (self.ok if self.ok.isEnabled() else self.cells).setFocus()

    def _connect(self) -> None:
        self.game.activated.connect(lambda: self._take_game(self.kind.currentData()))
        self.kind.activated.connect(self._start_afresh)
        self.numbers.activated.connect(self._choose_numbers)
        self.class_name.editingFinished.connect(self._check)
        self.keep.toggled.connect(self._check)
        self.skip.toggled.connect(self._show)
        for box in (self.sheet, self.encoding):
            box.activated.connect(self._read)
        self.cells.typed.connect(self._mend)
        self.cells.refused.connect(partial(show_text, self.faults))

    def _take_game(self, kind: str) -> None:
        game = self._session.campaign.game(self.game.currentData())
        self._pack_editor = PackEditor(self._session.campaign, game)
        kinds = {each: titled(matching.plural(each)) for each in sorted(game.entry_kinds)}
        list_choices(self.kind, kinds, kind if kind in kinds else next(iter(kinds)))
        self.pack.list_packs(self._session, self._pack_editor)
        self._start_afresh()

    def _read(self) -> None:
        headers, sheet = matching.usual_headers(Names(self._pack_editor)), self.sheet.currentData()
        try:
            self._grid = self._source.read(headers, sheet or "", self.encoding.currentData(), None)
            sheets, sheet = self._grid.sheets, self._grid.sheet
        except Refusal as refusal:
            self._grid = None
            sheets = refusal.sheets if isinstance(refusal, grid.SheetRefusal) else {}
            self._show_refusal(refusal)
        list_choices(self.sheet, sheets, sheet)
        self.settings.setRowVisible(self.sheet, len(sheets) > 1)
        self._start_afresh()

    def _show_refusal(self, refusal: Refusal) -> None:
        self.source.setText("Nothing could be read")
        tell_if_new(self.headline, str(refusal), "danger")
        self.cells.show_cells([], 0, lambda _row: [])
        self.ok.setEnabled(False)
        for widget in (self.remarks, self.faults, self.skip):
            widget.hide()

    def _start_afresh(self) -> None:
        self._chosen, self.boxes = {}, []
        while self.headers.rowCount():
            self.headers.removeRow(0)
        if self._grid:
            self._chosen = recall(self._use, self._grid, [KEPT, *self._keys()])
        self._check()

    @property
    def _use(self) -> str:
        """The game and the kind, for which the matching of columns is remembered."""
        return f"{self.game.currentData()} {self.kind.currentData()}"

    def _keys(self) -> list[str]:
        """Return every column that a list of this kind can fill, whether of entries or levels."""
        names, kind = Names(self._pack_editor), self.kind.currentData()
        levels = LevelTable(names).columns if matching.has_levels(names.game, kind) else {}
        return [*EntryTable(names, kind).columns, *levels, matching.LEVEL.key, matching.ID.key]

    def _choose_numbers(self) -> None:
        self._guesses_numbers = False
        self._check()

    def _mend(self, typed: Texts) -> None:
        assert self._grid
        for (row, column), text in typed.items():
            if row < len(self._grid.rows):
                self._grid = self._grid.with_cell(self._grid.rows[row].number, column - 1, text)
        self._check()

    def _check(self) -> None:
        if not self._grid:
            return
        plan = partial(
            TableImport,
            self._pack_editor,
            self._grid,
            self.kind.currentData(),
            chosen=dict(self._chosen),
            keeps_unknown=self.keep.isChecked(),
            class_name=self.class_name.text().strip(),
        )
        self._plan = plan(totals=self.numbers.currentData() == TOTALS)
        if self._guesses_numbers and not self._plan.totals and self._plan.looks_like_totals:
            self._plan = plan(totals=True)
        self._show_settings()
        self._show()

    def _show_settings(self) -> None:
        plan = self._plan
        self.numbers.setCurrentIndex(self.numbers.findData(TOTALS if plan.totals else GAINS))
        self.numbers.setEnabled(not plan.states_numbers)
        self.settings.setRowVisible(self.numbers, plan.is_levels)
        is_unnamed = not {"name", "id"} & set(plan.read.values())
        self.settings.setRowVisible(self.class_name, plan.is_levels and is_unnamed)
        self.keep.setVisible(not plan.is_levels)
        if not self.boxes:
            self.boxes = [self._add_header(*each) for each in enumerate(plan.grid.header)]
            keep_tab_order(self.keep, *self.boxes)
        keeps = self.keep.isChecked() and not plan.is_levels
        fields = {"": "Ignore", **({KEPT: "A line of the flavour"} if keeps else {})}
        fields |= {key: titled(column.title) for key, column in plan.columns.items()}
        for place, box in enumerate(self.boxes):
            unread = KEPT if keeps and place in plan.unknown else ""
            list_choices(box, fields, plan.read.get(place, unread))

    def _add_header(self, place: int, title: str) -> QComboBox:
        def match() -> None:
            self._chosen[place] = box.currentData()
            self._check()

        box, title = QComboBox(), title or f"Column {place + 1}"
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        set_name(box, f"The field for {title}")
        box.activated.connect(match)
        ignore_wheel(box)
        self.headers.addRow(plain_label(text=shortened(title, 14)), box)
        return box

    def _show(self) -> None:
        plan, faults = self._plan, self._plan.faults
        rows = counted(len(plan.grid.rows), "row")
        what = matching.Content(plan.kind, plan.is_levels).words
        self.source.setText(f"{shortened(plan.grid.name, 60)}: {rows}, as {what}")
        counts = Counter(outcome.effect for outcome in plan.outcomes)
        told = ", ".join(f"{counts[e]:,} {words}" for e, words in _EFFECTS.items() if counts[e])
        if is_stuck := bool(faults) and not (self.skip.isChecked() and plan.outcomes):
            told = f"{counted(len(faults), 'error')} to fix. Type in a cell to mend it."
        tell_if_new(self.headline, told, "danger" if is_stuck else "heading")
        show_text(self.remarks, _first([each.text for each in plan.remarks], MAX_REMARKS))
        tell_if_new(self.faults, _first([sentence(each) for each in faults], MAX_FAULTS))
        self.skip.setVisible(bool(plan.cell_faults))
        self.ok.setEnabled(not is_stuck and bool(plan.changed))
        self._show_rows()

    def _show_rows(self) -> None:
        plan, header, rows = self._plan, self._plan.grid.header, self._plan.grid.rows
        width = max(len(header), *(len(row.cells) for row in rows))
        effects = {row.number: each for each in plan.outcomes for row in each.rows}
        faults = {(fault.row, fault.place): fault.text for fault in plan.cell_faults}
        bad_rows = {fault.row: fault.text for fault in plan.cell_faults}

        def row_at(place: int) -> list[Shown]:
            number, texts = rows[place]
            outcome, fault = effects.get(number), bad_rows.get(number, "")
            effect = f"{number}  {outcome.effect if outcome else 'error' if fault else ''}"
            shown = [Shown(effect, "bad" if fault else "pale", fault)]
            for column, text in enumerate([*texts, *[""] * (width - len(texts))]):
                why = faults.get((number, column), "")
                shown.append(
                    Shown(text, "bad" if why else "" if column in plan.read else "pale", why)
                )
            return [*shown, Shown(plan.changes(outcome) if outcome else "", "pale")]

        titles = [*header, *[""] * (width - len(header))]
        headings = [Heading("Row", is_fixed=True), *(Heading(shortened(t, 30)) for t in titles)]
        if not plan.is_levels and any(each.effect == "update" for each in plan.outcomes):
            headings.append(Heading("What changes", is_fixed=True))
        self.cells.show_cells(headings, len(rows), row_at)

    def accept(self) -> None:
        self.cells.finish_editing()
        self._check()
        try:
            self._session.campaign.refresh()
            saved = self._plan.save(self.pack.destination(), self.skip.isChecked())
        except Refusal as refusal:
            tell_if_new(self.faults, _first(str(refusal).splitlines(), MAX_FAULTS))
            return
        super().accept()
        remember(self._use, self._plan.grid, self._chosen)
        self._session.said.emit(f"{self._plan.grid.name}: {self._plan.summary()}")
        if saved and (window := self.parentWidget()):
            self._then(self._pack_editor.game, saved[0].id)
            ids = [entry.id for entry in saved]
            offer_updates(window, self._session, self._pack_editor, ids, quietly=True)


def _first(lines: list[str], count: int) -> str:
    more = [f"There are {len(lines) - count:,} more."] if lines[count:] else []
    return "\n".join([*(shortened(line, MAX_LINE) for line in lines[:count]), *more])

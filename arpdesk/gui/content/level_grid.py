"""The grid in which a class's levels are typed or pasted."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLabel, QLineEdit, QMenu, QPushButton

from arpdesk.core.content import Entry
from arpdesk.core.errors import Refusal
from arpdesk.core.history import History, Step
from arpdesk.core.text import counted
from arpdesk.gui.base.events import intercept
from arpdesk.gui.base.forms import Form, caption, shortened
from arpdesk.gui.base.menus import add_checkable, set_menu_filler
from arpdesk.gui.content import cell_table
from arpdesk.gui.content.cell_table import CellTable, Heading, Shown
from arpdesk.gui.content.curve import Curve
from arpdesk.gui.widgets.entry_box import Choice, EntryBox
from arpdesk.gui.widgets.labels import tell_if_new
from arpdesk.storage.content.pack_editor import EntryDraft, PackEditor
from arpdesk.storage.content_tables import level_table
from arpdesk.storage.content_tables.entry_table import fields_of
from arpdesk.storage.content_tables.level_table import LevelTable, Texts
from arpdesk.storage.content_tables.matching import GAINS, TOTALS
from arpdesk.storage.content_tables.names import Names
from arpdesk.storage.content_tables.pasting import PastedLevels, pasted_levels

USUAL_ROWS = 20
MAX_NOTE = 400
ADVICE = "Type in the cells, or paste a table. An ability that does not exist yet becomes a stub."


class _State(NamedTuple):
    """What Undo restores: the levels, and each unreadable text with its fault."""

    levels: Mapping[str, Any]
    bad: Mapping[tuple[int, str], tuple[str, str]] = {}  # by level and column


class LevelGrid(Form):
    """Edits the levels of the class in an `EntryDialog`, with an undo history of its own.

    The dialog reads it, and passes it the whole class to `follow` after every change.
    """

    FORM = "content/levels"
    numbers: EntryBox
    columns: QPushButton
    paste: QPushButton
    fill: QPushButton
    delete_level: QPushButton
    undo: QPushButton
    cells: CellTable
    note: QLabel
    reread: QPushButton
    changed = Signal()
    named = Signal(str)  # a pasted table has named its class

    def __init__(self, pack_editor: PackEditor, draft: EntryDraft, curve: Curve) -> None:
        super().__init__()
        self._curve, self._history = curve, History[_State]()
        self._offered, self.table = pack_editor.library, LevelTable(Names(pack_editor))
        for stub in draft.stubs:
            self.table.names.add_stub(stub)
        self._entry = self.table.new_class(_levels_in(draft.fields))
        self._state = _State(_levels_in(fields_of(self._entry)))
        self._wanted = {f"+{id}" for id in self.table.attributes}
        self._stat = next(iter(self.table.attributes))  # the one that the curve shows
        self._starters: dict[str, list[Counter[str]]] = {}
        self._pasted: PastedLevels | None = None
        self._remark = ""
        self.numbers.show_choices([Choice(GAINS, "Gains"), Choice(TOTALS, "Totals")], GAINS)
        self._connect()
        self._show()
        self.cells.go_to(self.table.levels.index(1), 1)
        QTimer.singleShot(0, self, self._add_a_starter)

    def _connect(self) -> None:
        cells = self.cells
        cells.take_table, cells.fill_down = self._take_table, self._fill_down
        cells.typed.connect(self._take_cells)
        cells.moved.connect(self._show_curve)
        cells.refused.connect(lambda text: tell_if_new(self.note, text, "danger"))
        cells.add_command("&Delete level", "Ctrl+Del", self._delete_levels)
        cells.add_command("&Undo", "Ctrl+Z", partial(self._go_back, True))
        cells.add_command("&Redo", "Ctrl+Shift+Z", partial(self._go_back, False))
        self.numbers.chosen.connect(self._show)
        set_menu_filler(self.columns, self._list_columns)
        self.paste.clicked.connect(cells.paste)
        self.fill.clicked.connect(self._fill_down)
        self.delete_level.clicked.connect(self._delete_levels)
        self.undo.clicked.connect(lambda: self._go_back(True))
        self.reread.clicked.connect(self._read_the_other_way)

    # For the dialog

    @property
    def level(self) -> int:
        """The level of the current row."""
        return self.table.levels[max(0, self.cells.currentIndex().row())]

    @property
    def stubs(self) -> list[Entry]:
        return self.table.names.stubs_for([self._entry])

    def read(self, field: str) -> Any:
        """Return the value of one of the fields that hold a class's levels."""
        return self._state.levels.get(field, {})

    def take_tables_from(self, box: QLineEdit) -> None:
        """Let a table that is pasted into this text box go into the grid."""

        def take(event: QKeyEvent) -> bool:
            is_paste = event.matches(QKeySequence.StandardKey.Paste)
            if is_table := is_paste and len(QGuiApplication.clipboard().text().splitlines()) > 1:
                self.cells.paste()
            return is_table

        intercept(box, [QEvent.Type.KeyPress], take)

    def check(self) -> None:
        """Refuse while any cell holds a text that could not be read."""
        self.cells.finish_editing()
        for (level, key), (_, fault) in self._state.bad.items():
            raise Refusal(f"Level {level}, {self.table.columns[key].title}: {fault}")

    def follow(self, entry: Entry) -> None:
        """Show the class as the dialog now has it, whose own modifiers count in the cells."""
        self.renew_names()
        if (levels := _levels_in(fields_of(entry))) != self._state.levels:
            state = self._state._replace(levels=levels)
            self._history.record(Step("", self._state, state), run=self.level)
            self._state = state
        self._entry = entry
        self._show()

    def renew_names(self) -> None:
        """Let the cells name any entries that were saved since the dialog opened."""
        pack_editor, stubs = self.table.names.pack_editor, self.table.names.stubs
        if pack_editor.library is not self._offered:
            self._offered, self.table = pack_editor.library, LevelTable(Names(pack_editor))
            for stub in (stub for stub in stubs if stub.id not in self._offered):
                self.table.names.add_stub(stub)

    # Editing

    @property
    def _are_totals(self) -> bool:
        return bool(self.numbers.currentData() == TOTALS)

    def _take_cells(self, typed: cell_table.Texts) -> None:
        texts: dict[int, dict[str, str]] = {}
        levels = self.table.levels
        for (row, column), text in typed.items():
            if row >= len(levels):
                tell_if_new(self.note, f"The last level is {levels[-1]}.", "danger")
                return
            texts.setdefault(levels[row], {})[self._columns[column - 1].key] = text
        self._apply(texts, self._are_totals)

    def _take_table(self, text: str) -> bool:
        if not (pasted := pasted_levels(self.table, text, self.level, self._are_totals)):
            return False
        self._paste(pasted)
        if pasted.name:
            self.named.emit(pasted.name)
        return True

    def _paste(self, pasted: PastedLevels) -> None:
        used, other = (TOTALS, GAINS) if pasted.are_totals else (GAINS, TOTALS)
        self.numbers.setCurrentIndex(self.numbers.findData(used))
        self._wanted |= {key for row in pasted.texts.values() for key in row}
        self.reread.setText(f"Read as {other}")
        said = f"Pasted {counted(len(pasted.texts), 'level')} as {used}."
        self._apply(pasted.texts, pasted.are_totals, " ".join([said, *pasted.remarks]), pasted)
        self.cells.fit_columns()

    def _read_the_other_way(self) -> None:
        if pasted := self._pasted:
            self._go_back(True)
            self._paste(pasted._replace(are_totals=not pasted.are_totals))

    def _fill_down(self) -> None:
        """Repeat the top row's gains, to the end of the selection or else to the last level."""
        self.cells.finish_editing()
        levels, selected = self.table.levels, self.cells.selected
        first, last = levels[selected[0][0]], levels[selected[-1][0]]
        last = last if last > first else max(USUAL_ROWS, self.table.last_level(self._entry))
        columns = [self._columns[n - 1] for row, n in selected if row == selected[0][0] and n]
        columns = [each for each in columns if each.stat]  # an ability gained twice counts once
        [top] = self.table.rows(self._entry, [first], columns, totals=False)
        row = {column.key: str(gain or 0) for column, gain in zip(columns, top, strict=True)}
        self._apply(dict.fromkeys(range(first + 1, last + 1), row), are_totals=False)

    def _delete_levels(self) -> None:
        self.cells.finish_editing()
        gone = sorted({self.table.levels[row] for row, _ in self.cells.selected})
        bad = {place: each for place, each in self._state.bad.items() if place[0] not in gone}
        which = f"levels {gone[0]} to {gone[-1]} give" if gone[1:] else f"level {gone[0]} gives"
        self._record(self.table.without(self._entry, gone), bad, f"Deleted what {which}.")

    def _apply(
        self, texts: Texts, are_totals: bool, remark: str = "", pasted: PastedLevels | None = None
    ) -> None:
        entry, faults = self.table.edited(self._entry, texts, are_totals)
        old = self._state.bad
        bad = {(at, key): old[at, key] for at, key in old if key not in texts.get(at, ())}
        bad |= {(at, key): (texts[at][key], fault) for (at, key), fault in faults.items()}
        self._record(entry, bad, remark, pasted)

    def _record(
        self, entry: Entry, bad: Mapping[Any, Any], remark: str, pasted: PastedLevels | None = None
    ) -> None:
        state = _State(_levels_in(fields_of(entry)), bad)
        if state != self._state or pasted:
            self._history.record(Step("", self._state, state))
        self._set(state, remark, pasted)

    def _go_back(self, is_undo: bool) -> None:
        if self._history.done if is_undo else self._history.undone:
            self._set(self._history.undo().before if is_undo else self._history.redo().after)

    def _set(self, state: _State, remark: str = "", pasted: PastedLevels | None = None) -> None:
        self._state, self._remark, self._pasted = state, remark, pasted
        others = {n: v for n, v in fields_of(self._entry).items() if n not in level_table.FIELDS}
        self._entry = self.table.new_class(others | dict(state.levels))
        self._show()
        self.changed.emit()

    # Showing

    def _list_columns(self, menu: QMenu) -> None:
        def toggle(key: str) -> None:
            self._wanted ^= {key}
            self._show()

        in_use = self.table.columns_for([self._entry])
        for column in (each for each in self.table.columns.values() if each.stat):
            is_on, run = column in self._columns, partial(toggle, column.key)
            add_checkable(menu, caption(column.title), is_on, run).setEnabled(column not in in_use)

    def _show(self) -> None:
        table, entry, bad, are_totals = self.table, self._entry, self._state.bad, self._are_totals
        columns = self._columns = table.columns_for([entry], [*self._wanted, *(k for _, k in bad)])
        last = max(USUAL_ROWS, table.last_level(entry) + 1, *(level for level, _ in bad))
        levels = [level for level in table.levels if level <= last]
        stored, hidden = table.stored_gains(entry, levels), table.hidden_parts(entry)

        def row_at(row: int) -> list[Shown]:
            [values] = table.rows(entry, [level := levels[row]], columns, are_totals)
            shown = [
                Shown(bad[level, column.key][0], "bad", bad[level, column.key][1])
                if (level, column.key) in bad
                else Shown(value, "pale" if column.stat and not stored[row][column.stat] else "")
                for column, value in zip(columns, values, strict=True)
            ]
            more = [Shown(hidden.get(level, ""), "pale")] if hidden else []
            return [Shown(level, "pale"), *shown, *more]

        headings = [
            Heading("Level", is_number=True, is_fixed=True),
            *(
                Heading(c.title, c.is_number, c.tip, False, partial(table.suggestions, c))
                for c in columns
            ),
            *(
                [Heading("Also has", tip="See the level's own tab.", is_fixed=True)]
                if hidden
                else []
            ),
        ]
        self.cells.show_cells(headings, len(levels), row_at)
        self.undo.setEnabled(bool(self._history.done))
        self.reread.setVisible(bool(self._pasted))
        self._show_note()
        self._show_curve()

    def _show_note(self) -> None:
        faults = [
            f"Level {level}, {self.table.columns[key].title}: {fault}"
            for (level, key), (_, fault) in self._state.bad.items()
        ]
        lines = [*faults[:2], self._remark, self.table.names.stubs_in_words(self.stubs)]
        text = shortened(" ".join(filter(None, lines)), MAX_NOTE) or ADVICE
        tell_if_new(self.note, text, "danger" if faults else "muted")

    def _add_a_starter(self) -> None:
        """Work out one more starter class's totals, so that the dialog opens without waiting."""
        starters = self.table.starter_classes()
        if entry := next((each for each in starters if each.name not in self._starters), None):
            self._starters[entry.name] = self.table.totals(entry, range(1, USUAL_ROWS + 1))
            self._show_curve()
            QTimer.singleShot(0, self, self._add_a_starter)

    def _show_curve(self) -> None:
        if 0 < (place := self.cells.currentIndex().column()) <= len(self._columns):
            self._stat = self._columns[place - 1].stat or self._stat

        def line(totals: Iterable[Counter[str]]) -> list[int]:
            return [each[self._stat] for each in totals]

        last = max(USUAL_ROWS, self.table.last_level(self._entry))
        ours = line(self.table.totals(self._entry, range(1, last + 1)))
        others = {name: line(totals) for name, totals in self._starters.items()}
        self._curve.show_lines(self.table.columns[f"+{self._stat}"].title, ours, others)


def _levels_in(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: fields[name] for name in level_table.FIELDS if fields.get(name)}

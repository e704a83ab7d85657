"""A table that is worked like a spreadsheet: type, copy, paste, clear and fill down."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, Literal, NamedTuple

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QKeyCombination,
    QModelIndex,
    QRect,
    Qt,
    Signal,
)
from PySide6.QtGui import QAction, QGuiApplication, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QMenu, QTableView, QWidget

from arpdesk.core.errors import Refusal, about
from arpdesk.core.field_io import Cell
from arpdesk.gui.base.events import ENTER, intercept
from arpdesk.gui.base.forms import tooltip
from arpdesk.gui.base.keys import set_shortcut
from arpdesk.gui.base.menus import set_context_menu
from arpdesk.gui.base.theme import px
from arpdesk.gui.content.cell_delegate import LOOK, SUGGESTIONS, CellDelegate
from arpdesk.gui.sharing.list_source import copied_cells
from arpdesk.gui.widgets import painting as paint
from arpdesk.gui.widgets.painting import Index
from arpdesk.storage.spreadsheets import export, grid

Role = Qt.ItemDataRole
Texts = dict[tuple[int, int], str]  # by row and column
ROWS_MEASURED = 60
MAX_PASTED = 100_000  # cells


class Heading(NamedTuple):
    """Describes one column of a `CellTable`."""

    title: str
    is_number: bool = False
    tip: str = ""
    is_fixed: bool = False  # it cannot be edited
    suggestions: Callable[[], Sequence[str]] = tuple


class Shown(NamedTuple):
    """Says what one cell shows. A pale one matters less, and a bad one's `tip` says why."""

    value: Cell
    look: Literal["", "pale", "bad", "prompt"] = ""  # a prompt stands in an empty cell
    tip: str = ""


class _Model(QAbstractTableModel):
    """Gives Qt the cells of a `CellTable`. A row is worked out only when it is first needed."""

    typed = Signal(object)
    headings: Sequence[Heading] = ()
    height = 0
    row_at: Callable[[int], Sequence[Shown]]

    def rowCount(self, _parent: Index = QModelIndex()) -> int:  # noqa: B008
        return self.height

    def columnCount(self, _parent: Index = QModelIndex()) -> int:  # noqa: B008
        return len(self.headings)

    def flags(self, index: Index) -> Qt.ItemFlag:
        is_fixed = not index.isValid() or self.headings[index.column()].is_fixed
        return super().flags(index) | (Qt.ItemFlag(0) if is_fixed else Qt.ItemFlag.ItemIsEditable)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        heading, cell = self.headings[index.column()], self.row_at(index.row())[index.column()]
        if role == Role.EditRole:
            return "" if cell.look == "prompt" else str(cell.value)
        if role == Role.ToolTipRole:
            return tooltip(cell.tip or ("" if heading.is_number else str(cell.value)[:1000]))
        if role == SUGGESTIONS:
            return list(heading.suggestions())
        return {
            Role.DisplayRole: str(cell.value),
            Role.AccessibleDescriptionRole: cell.tip,
            Role.TextAlignmentRole: paint.RIGHT if heading.is_number else paint.LEFT,
            LOOK: cell.look,
        }.get(role)

    def setData(self, index: Index, value: Any, _role: int = Role.EditRole) -> bool:
        self.typed.emit({(index.row(), index.column()): value})
        return True

    def headerData(self, place: int, way: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if way != Qt.Orientation.Horizontal or place >= len(self.headings):
            return None
        heading = self.headings[place]
        if role == Role.TextAlignmentRole:
            return paint.RIGHT if heading.is_number else paint.LEFT
        return {Role.DisplayRole: heading.title, Role.ToolTipRole: tooltip(heading.tip)}.get(
            Role(role)
        )

    def replace(
        self, headings: Sequence[Heading], height: int, row_at: Callable[[int], Sequence[Shown]]
    ) -> None:
        """Show other cells. A reset would lose the selection, so rows and columns come and go."""
        top, old = QModelIndex(), self.headings
        if height < self.height:
            self.beginRemoveRows(top, height, self.height - 1)
            self.height = height
            self.endRemoveRows()
        if len(headings) < len(old):
            self.beginRemoveColumns(top, len(headings), len(old) - 1)
            self.headings = old[: len(headings)]
            self.endRemoveColumns()
        if is_wider := len(headings) > len(old):
            self.beginInsertColumns(top, len(old), len(headings) - 1)
        self.headings, self.row_at = headings, cache(row_at)
        if is_wider:
            self.endInsertColumns()
        if height > self.height:
            self.beginInsertRows(top, self.height, height - 1)
            self.height = height
            self.endInsertRows()
        if headings:
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(headings) - 1)


class CellTable(QTableView):
    """Shows cells, and reports what is typed or pasted for its owner to apply.

    The first column stays in view while the others scroll.
    """

    typed = Signal(object)  # `Texts`, whose rows may lie below the last
    moved = Signal()
    refused = Signal(str)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._model, self._pinned = _Model(self), QTableView(self)
        self._widths: list[int] = []
        # The owner may take over these two. The first returns whether it has used the text.
        self.take_table: Callable[[str], bool] = lambda _text: False
        self.fill_down: Callable[[], object] = self._repeat_the_top_row
        for view in (self, self._pinned):
            view.setModel(self._model)
            view.setItemDelegate(CellDelegate(self))
            view.setProperty("role", "cells")
            view.setShowGrid(False)
            view.verticalHeader().hide()
            view.verticalHeader().setMinimumSectionSize(1)
            view.verticalHeader().setDefaultSectionSize(px(24))
            view.horizontalHeader().setHighlightSections(False)
            view.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setSelectionMode(self.SelectionMode.ContiguousSelection)
        self.setTabKeyNavigation(False)  # Tab leaves the table, unless a cell is being edited
        self._pin_the_first_column()
        self._model.typed.connect(self.typed)
        self.selectionModel().currentChanged.connect(lambda: self.moved.emit())
        self.menu = QMenu(self)
        set_context_menu(self, self.menu)
        self.add_command("&Copy", "Ctrl+C", self.copy)
        self.add_command("&Paste", "Ctrl+V", self.paste)
        self.add_command("C&lear", "Del", lambda: self._type(dict.fromkeys(self.selected, "")))
        self.add_command("&Fill down", "Ctrl+D", lambda: self.fill_down())
        intercept(self, [QEvent.Type.ShortcutOverride], self._keep_own_keys)

    def add_command(self, text: str, keys: str, run: Callable[[], object]) -> None:
        """Add a command to the table's menu. Its keys work while the table has the focus."""
        action = self.menu.addAction(text, run)
        set_shortcut(action, keys)
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)

    def show_cells(
        self, headings: Sequence[Heading], height: int, row_at: Callable[[int], Sequence[Shown]]
    ) -> None:
        titles = [each.title.rstrip("↑↓ ") for each in self._model.headings]
        self._model.replace(headings, height, row_at)
        if titles != [each.title.rstrip("↑↓ ") for each in headings]:
            self.fit_columns()
        if not self.currentIndex().isValid():
            self.go_to(0, 0)
        for view in (self, self._pinned):
            view.viewport().update()

    def fit_columns(self) -> None:
        """Give each column the width that its first rows need."""
        rows = [self._model.row_at(n) for n in range(min(self._model.height, ROWS_MEASURED))]
        self._widths = []
        for place, heading in enumerate(self._model.headings):
            texts = (paint.width_of(str(row[place].value)[:60], 12, 500) for row in rows)
            cells = min(px(200), max([px(30 if heading.is_number else 60), *texts]))
            self._widths.append(max(cells, paint.width_of(heading.title, 11, 600)) + px(14))
        self._share_width()

    def go_to(self, row: int, column: int) -> None:
        self.setCurrentIndex(self._model.index(min(row, self._model.height - 1), column))

    @property
    def selected(self) -> list[tuple[int, int]]:
        """The row and the column of each selected cell, in reading order."""
        chosen = self.selectedIndexes() or [self.currentIndex()]
        return sorted((each.row(), each.column()) for each in chosen if each.isValid())

    def text(self, row: int, column: int) -> str:
        return str(self._model.index(row, column).data(Role.EditRole))

    def finish_editing(self) -> None:
        """Apply what is being typed, since on macOS a click on a button leaves the focus there."""
        if editor := self.indexWidget(self.currentIndex()):
            self.commitData(editor)
            self.closeEditor(editor, CellDelegate.EndEditHint.NoHint)

    def copy(self) -> None:
        """Copy the selection. A whole table goes with its headers, so it can be pasted anywhere."""
        rows: dict[int, list[Cell]] = {}
        if len(selected := self.selected) == self._model.height * len(self._model.headings):
            rows[-1] = [each.title.rstrip("↑↓ ") for each in self._model.headings]
        for row, column in selected:
            cell = self._model.row_at(row)[column]
            rows.setdefault(row, []).append("" if cell.look == "prompt" else cell.value)
        text = export.as_file(list(rows.values()), ".tsv", "").decode("utf-8-sig")
        QGuiApplication.clipboard().setText(text)

    def paste(self) -> None:
        """Paste a block at the top left of the selection. One value fills all of the selection."""
        self.finish_editing()
        self.setFocus()
        try:
            if not (text := copied_cells()):
                raise Refusal("The clipboard holds no text. Copy some cells first.")
            if self.take_table(text) or not (selected := self.selected):
                return
            with about(grid.CLIPBOARD):
                block = grid.block_in(text, MAX_PASTED)
        except Refusal as refusal:
            self.refused.emit(str(refusal))
            return
        top, left = selected[0]
        texts = {(top + r, left + c): t for r, row in enumerate(block) for c, t in enumerate(row)}
        if any(text and column >= len(self._model.headings) for (_, column), text in texts.items()):
            self.refused.emit("The copied cells reach past the last column. Start further left.")
        else:
            self._type(dict.fromkeys(selected, texts[top, left]) if len(texts) == 1 else texts)
            self.fit_columns()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if command := self._command_for(event):
            command.trigger()
        elif event.key() in ENTER:
            self.edit(self.currentIndex(), QAbstractItemView.EditTrigger.AllEditTriggers, event)
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def scrollTo(
        self, index: Index, hint: Any = QAbstractItemView.ScrollHint.EnsureVisible
    ) -> None:
        super().scrollTo(index, hint)
        if (
            index.column() > 0
            and (hidden := self.columnWidth(0) - self.visualRect(index).left()) > 0
        ):
            bar = self.horizontalScrollBar()  # the cell is behind the first column
            bar.setValue(bar.value() - hidden)

    def _command_for(self, event: QKeyEvent) -> QAction | None:
        held = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier  # as a Mac's arrows have
        pressed = QKeySequence(QKeyCombination(held, Qt.Key(event.key())))
        pressed = QKeySequence("Del") if pressed == QKeySequence("Backspace") else pressed
        is_free = self.state() != self.State.EditingState
        return next((a for a in self.menu.actions() if is_free and pressed in a.shortcuts()), None)

    def _keep_own_keys(self, event: QKeyEvent) -> bool:
        """Keep the table's keys from the window, which has other uses for some of them."""
        if is_own := bool(self._command_for(event)):
            event.accept()
        return is_own

    def _type(self, texts: Texts) -> None:
        editable = {n for n, heading in enumerate(self._model.headings) if not heading.is_fixed}
        if texts := {place: text for place, text in texts.items() if place[1] in editable}:
            self.typed.emit(texts)

    def _repeat_the_top_row(self) -> None:
        if not (selected := self.selected) or (top := selected[0][0]) == selected[-1][0]:
            self.refused.emit("Select a cell and those below it, and then fill down.")
        else:
            self._type({(r, c): self.text(top, c) for r, c in selected if r > top})

    def _share_width(self) -> None:
        """Share any spare width among the columns of text."""
        wide = [n for n, each in enumerate(self._model.headings) if not each.is_number]
        spare = max(0, self.viewport().width() - sum(self._widths))
        for place, width in enumerate(self._widths):
            self.setColumnWidth(place, width + (spare // len(wide) if place in wide else 0))
        self._place_the_pinned_column()

    def _pin_the_first_column(self) -> None:
        pinned, bar = self._pinned, self.verticalScrollBar()
        pinned.setSelectionModel(self.selectionModel())
        pinned.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        pinned.setEditTriggers(self.EditTrigger.NoEditTriggers)
        pinned.setAutoScroll(False)
        pinned.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        pinned.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        pinned.verticalScrollBar().valueChanged.connect(bar.setValue)
        bar.valueChanged.connect(pinned.verticalScrollBar().setValue)
        pinned.pressed.connect(self.scrollTo)
        self.horizontalScrollBar().valueChanged.connect(self._place_the_pinned_column)
        self.horizontalHeader().sectionResized.connect(self._place_the_pinned_column)

    def _place_the_pinned_column(self) -> None:
        width, bottom = self.columnWidth(0), self.viewport().geometry().bottom()
        self._pinned.setColumnWidth(0, width)
        self._pinned.setGeometry(QRect(0, 0, width + 1, bottom + 1))
        self._pinned.setVisible(self.horizontalScrollBar().value() > 0)
        self._pinned.verticalScrollBar().setValue(self.verticalScrollBar().value())

"""The roster's table. A click or Space ticks a row, and ticks outlast sorting and searching."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QRect, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QTableView, QWidget

from arpdesk.gui.base import theme
from arpdesk.gui.base.events import ENTER
from arpdesk.gui.base.forms import tooltip
from arpdesk.gui.base.screen_readers import announce
from arpdesk.gui.base.theme import px
from arpdesk.gui.roster.columns import LIFE, NAME, TAGS, Column
from arpdesk.gui.widgets import painting as paint
from arpdesk.gui.widgets.painting import Index
from arpdesk.storage.listing import Listing

Role = Qt.ItemDataRole
TICK_WIDTH = 42


class _Model(QAbstractTableModel):
    """Gives Qt the cells and headings of a `RosterTable`."""

    rows: Sequence[Listing] = ()
    columns: Sequence[Column] = ()
    marks: tuple[str, str] = ("", "")  # the sorted column, and its arrow
    ticked: frozenset[str] = frozenset()

    def rowCount(self, _parent: Index = QModelIndex()) -> int:  # noqa: B008
        return len(self.rows)

    def columnCount(self, _parent: Index = QModelIndex()) -> int:  # noqa: B008
        return len(self.columns)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        row, column = self.rows[index.row()], self.columns[index.column()]
        if role == Role.CheckStateRole and not index.column():  # for screen readers
            return Qt.CheckState.Checked if row.id in self.ticked else Qt.CheckState.Unchecked
        if role == Role.ToolTipRole:
            return tooltip(column.text(row))
        return column.text(row) if role == Role.DisplayRole else None

    def headerData(self, place: int, way: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if way != Qt.Orientation.Horizontal:
            return None
        column = self.columns[place]
        if role == Role.DisplayRole:
            return column.heading + (self.marks[1] if column.title == self.marks[0] else "")
        if role == Role.TextAlignmentRole:
            return paint.RIGHT if column.number else paint.LEFT
        return None


class RosterTable(QTableView):
    """Paints the roster, and keeps track of which characters are ticked."""

    ticks_changed = Signal()
    opened = Signal(str)
    sort_wanted = Signal(str)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._model, self._anchor = _Model(self), 0
        self.setModel(self._model)
        self.setItemDelegate(paint.Delegate(self, self._paint_cell, lambda _: px(30)))
        self.verticalHeader().setDefaultSectionSize(px(30))
        self.horizontalHeader().sectionClicked.connect(self._sort_by)

    @property
    def rows(self) -> Sequence[Listing]:
        return self._model.rows

    @property
    def ticked(self) -> frozenset[str]:
        return self._model.ticked

    @property
    def current_id(self) -> str:
        return self.rows[self.currentIndex().row()].id if self.currentIndex().isValid() else ""

    def show_rows(
        self, rows: Sequence[Listing], columns: Sequence[Column], sort: str, descending: bool
    ) -> None:
        model, current, scrolled = self._model, self.current_id, self.verticalScrollBar().value()
        resized = [c.heading for c in columns] != [c.heading for c in model.columns]
        model.beginResetModel()
        model.rows, model.columns, model.marks = rows, columns, (sort, " ↓" if descending else " ↑")
        model.endResetModel()
        place = next((n for n, row in enumerate(rows) if row.id == current), 0)
        self.setCurrentIndex(model.index(place, 0))
        self.verticalScrollBar().setValue(scrolled)
        if resized:
            self._share_width()

    def tick(self, ids: frozenset[str]) -> None:
        if ids != self.ticked:
            self._model.ticked = ids
            self.viewport().update()
            self.ticks_changed.emit()

    def selectAll(self) -> None:
        self.tick(self.ticked | {row.id for row in self.rows})

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if (place := self.indexAt(event.position().toPoint()).row()) < 0:
            return
        if event.button() == Qt.MouseButton.LeftButton:
            self._toggle(place, bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        elif self.rows[place].id not in self.ticked:
            self.tick(frozenset([self.rows[place].id]))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if (place := self.indexAt(event.position().toPoint()).row()) >= 0:
            self._toggle(place, False)  # back to how it was
            if event.position().x() > px(TICK_WIDTH):
                self.opened.emit(self.rows[place].id)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex().row()
        if event.matches(QKeySequence.StandardKey.SelectAll):
            self.selectAll()
        elif event.key() == Qt.Key.Key_Escape:
            self.tick(frozenset())
        elif event.key() == Qt.Key.Key_Space and self.current_id:
            self._toggle(before, False)
            announce(self, "selected" if self.current_id in self.ticked else "not selected")
        elif event.key() in ENTER and self.current_id:
            self.opened.emit(self.current_id)
        else:
            super().keyPressEvent(event)
            if event.modifiers() & Qt.KeyboardModifier.ShiftModifier and not event.text():
                self._anchor = before
                if before != self.currentIndex().row():
                    self._toggle(self.currentIndex().row(), True)
        self.viewport().update()

    def _toggle(self, place: int, from_anchor: bool) -> None:
        """Tick or untick a row. With `from_anchor`, tick all from the last toggled row to it."""
        if from_anchor:
            first, last = sorted((self._anchor, place))
            self.tick(self.ticked | {row.id for row in self.rows[first : last + 1]})
        else:
            self.tick(self.ticked ^ {self.rows[place].id})
        self._anchor = place

    def _sort_by(self, place: int) -> None:
        self.sort_wanted.emit(self._model.columns[place].title)

    def _share_width(self) -> None:
        """Give numbers the width that they need, and share the rest among the wide columns."""
        columns = self._model.columns
        widths = [
            max(px(c.width), paint.width_of(f"{c.heading} ↓", 11, 600) + px(18)) for c in columns
        ]
        wide = [n for n, column in enumerate(columns) if column.width > 100 and not column.number]
        spare = self.viewport().width() - sum(widths) - px(TICK_WIDTH)
        for place, width in enumerate(widths):
            share = max(-px(40), spare // len(wide)) if place in wide else 0
            self.setColumnWidth(place, width + share + (0 if place else px(TICK_WIDTH)))

    def _paint_cell(self, painter: QPainter, rect: QRect, index: Index) -> None:
        colors = theme.colors
        row, column = self._model.rows[index.row()], self._model.columns[index.column()]
        if row.id in self._model.ticked:
            painter.fillRect(rect, QColor(colors.selection))
        is_current = index.row() == self.currentIndex().row() and self.hasFocus()
        for y in (rect.bottom(), rect.top()) if is_current else (rect.bottom(),):
            line = QColor(colors.accent if is_current else colors.divider)
            painter.fillRect(rect.left(), y, rect.width(), 1, line)
        inner, text = rect.adjusted(px(8), 0, -px(8), 0), column.text(row)
        if column.title == NAME:
            self._paint_name(painter, inner, row)
        elif column.title == TAGS:
            self._paint_tags(painter, inner, row.tags, colors.card if row.id in self.ticked else "")
        elif column.number:
            paint.draw_text(painter, inner, text, colors.text, 12, align=paint.RIGHT)
        else:
            paint.draw_text(painter, inner, text, colors.muted, 12)
        if column.title == LIFE and row.life_max:
            bar = QRect(inner.left(), inner.center().y() - 1, px(40), px(4))
            if row.inner_max:  # the two numbers need more room
                bar = QRect(bar.left(), bar.top() + px(3), px(24), px(4))
                paint.draw_bar(painter, bar, row.inner_left / row.inner_max, colors.health)
                bar.translate(0, -px(6))
            fill = colors.armor if row.inner_max else colors.health
            paint.draw_bar(painter, bar, row.life_left / row.life_max, fill)

    def _paint_name(self, painter: QPainter, line: QRect, row: Listing) -> None:
        colors = theme.colors
        box = QRect(line.left() + px(8), line.center().y() - px(7), px(16), px(16))
        paint.draw_tick(painter, box, row.id in self._model.ticked)
        line.setLeft(line.left() + px(TICK_WIDTH - 8))
        if row.status != "alive":
            paint.draw_tag(painter, line, row.status, colors.danger)
            line.setRight(line.right() - paint.tag_width(row.status) - px(4))
        line.setRight(line.right() - (px(18) if row.problems else 0))
        ink = colors.text if row.status == "alive" else colors.muted
        width = paint.draw_text(painter, line, row.name, ink, 13, 600 if row.kind == "pc" else 500)
        if row.problems:
            paint.draw_problem_mark(painter, line.left() + width + px(4), box.top() + 1)

    def _paint_tags(self, painter: QPainter, line: QRect, tags: Sequence[str], fill: str) -> None:
        for place, tag in enumerate(tags):
            more = f"+{len(tags) - place}"
            room = line.width() - (paint.tag_width(more) if place + 1 < len(tags) else 0)
            if (width := paint.tag_width(tag)) > room:
                paint.draw_text(painter, line, more if place else tag, theme.colors.muted, 11)
                return
            box = QRect(line.left(), line.top(), width, line.height())
            paint.draw_tag(painter, box, tag, fill=fill)
            line.setLeft(line.left() + width + px(4))

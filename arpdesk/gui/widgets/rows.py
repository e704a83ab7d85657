"""The list in which entries, levels, problems and differences are shown and chosen."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRect, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QGuiApplication,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QScrollArea,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from arpdesk.gui.base import theme
from arpdesk.gui.base.forms import tooltip
from arpdesk.gui.base.theme import px
from arpdesk.gui.widgets import painting as paint
from arpdesk.gui.widgets.painting import Index


class Row(NamedTuple):
    id: str
    title: str = ""
    note: str = ""  # muted, beside the title
    aside: str = ""  # at the right, or under the title if it is too long
    detail: str = ""  # wrapped, under the title
    tag: str = ""
    checked: bool | None = None
    dim: bool = False
    tip: str = ""


class _Places(NamedTuple):
    line: QRect
    under: QRect
    aside: str
    detail: str
    height: int


@lru_cache(maxsize=1024)
def place_row(row: Row, list_width: int, is_bare: bool) -> _Places:
    margin, pad = (px(2), px(2)) if is_bare else (px(12), px(7))
    left = margin + (0 if row.checked is None else px(26))
    width = list_width - left - margin
    line = QRect(left, pad, width, px(20) if row.title else 0)
    aside, detail = row.aside, row.detail
    if paint.width_of(aside, 12) > width * 0.42:
        aside, detail = "", f"{aside} {detail}".strip()
    under = QRect(left, pad + line.height(), width, paint.height_of(detail, width))
    return _Places(line, under, aside, detail, under.top() + under.height() + pad)


def reveal(widget: QWidget, y: int = 0, margin: int = 60) -> None:
    """Scroll the page that holds a widget until that height of it is in view."""
    area = widget.parentWidget()
    while area and not isinstance(area, QScrollArea):
        area = area.parentWidget()
    if isinstance(area, QScrollArea) and (page := area.widget()):
        area.ensureVisible(0, widget.mapTo(page, widget.rect().topLeft()).y() + y, 0, margin)


class RowList(QListWidget):
    chosen = Signal(str)  # by a click or Space on a row with a tick box, or else by opening it
    pointed = Signal(str)  # by the mouse or the arrow keys; "" on leaving

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.rows: Sequence[Row] = []
        self.pointed_id = self.hint = ""
        self.title_width = 0
        self.one_of = False  # round tick boxes
        self.only_the_box_ticks = False  # elsewhere, a click just selects
        self._fits = False
        self._laid_out: list[int] = []
        self.setItemDelegate(_RowPainter(self))
        self.setMouseTracking(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.entered.connect(lambda index: self._point(self.rows[index.row()].id))
        self.currentRowChanged.connect(self._on_move)

    @property
    def current_id(self) -> str:
        return self.rows[self.currentRow()].id if 0 <= self.currentRow() < len(self.rows) else ""

    @property
    def is_bare(self) -> bool:
        return bool(self.property("role") == "bare")

    def fit_contents(self) -> None:
        """Grow with the rows, and leave the scrolling to the page."""
        self._fits = True
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def offer(self, describe: Callable[[str], str]) -> None:
        """While a row is pointed at, show in it what choosing it would change."""

        def show(id: str) -> None:
            self.hint = describe(id)

        self.pointed.connect(show)

    def set_rows(self, rows: Sequence[Row]) -> None:
        if rows == self.rows:
            return
        old, current = self.rows, self.current_id
        self.rows = rows
        if self.hint:
            self.hint = ""
            self.viewport().update()
        self.title_width = max(
            (paint.width_of(r.title, 13, 600) for r in rows if r.note), default=0
        )
        while self.count() > len(rows):
            self.takeItem(self.count() - 1)
        self.addItems([""] * (len(rows) - self.count()))  # at once: each addition lays all out
        for place, row in enumerate(rows):
            if place >= len(old) or row != old[place]:
                with QSignalBlocker(self.model()):  # or every row would be painted again
                    self._describe(self.item(place), row)
                self.update(self.model().index(place, 0))
        if current != self.current_id:
            self.select(current)
        if (heights := self._heights()) != self._laid_out:
            self._laid_out = heights
            self.scheduleDelayedItemsLayout()
            self._fit()

    def select(self, id: str) -> None:
        ids = [row.id for row in self.rows]
        self.setCurrentRow(ids.index(id) if id in ids else min(self.currentRow(), len(ids) - 1))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if self.current_id and (
            event.key() == Qt.Key.Key_Space or (enter and not self.window().isModal())
        ):
            self.chosen.emit(self.current_id)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if event.button() == Qt.MouseButton.LeftButton:
            self._choose_at(event.position().toPoint(), double=False)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._choose_at(event.position().toPoint(), double=True)

    def leaveEvent(self, _event: QEvent) -> None:
        self._point("")

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._point("")

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _describe(self, item: QListWidgetItem, row: Row) -> None:
        """For screen readers, and for finding a row by typing."""
        state = {None: "", True: "chosen", False: "not chosen"}[row.checked]
        item.setText(", ".join(filter(None, [row.title, row.note, row.aside, row.detail, state])))
        item.setToolTip(tooltip(row.tip))

    def _heights(self) -> list[int]:
        shape = self.viewport().width(), self.is_bare
        return [place_row(row, *shape).height for row in self.rows]

    def _fit(self) -> None:
        if self._fits:
            self.setFixedHeight(max(sum(self._heights()), px(20)) + 2 * self.frameWidth())

    def _choose_at(self, point: QPoint, double: bool) -> None:
        if (index := self.indexAt(point)).isValid() and (row := self.rows[index.row()]).id:
            ticks = row.checked is not None and (point.x() < px(36) or not self.only_the_box_ticks)
            if (ticks or self.is_bare) != double:
                self.chosen.emit(row.id)

    def _on_move(self, _row: int) -> None:
        if self.hasFocus() and self.current_id:
            self._point(self.current_id)
            if not QGuiApplication.mouseButtons():  # the page stays still under a click
                reveal(self, self.visualRect(self.currentIndex()).center().y())

    def _point(self, id: str) -> None:
        if id != self.pointed_id:
            self.pointed_id, self.hint = id, ""
            self.pointed.emit(id)
            self.viewport().update()


class _RowPainter(QStyledItemDelegate):
    def __init__(self, view: RowList) -> None:
        super().__init__(view)
        self._view = view

    def _place(self, index: Index) -> _Places:
        view = self._view
        return place_row(view.rows[index.row()], view.viewport().width(), view.is_bare)

    def sizeHint(self, _option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, self._place(index).height if index.row() < len(self._view.rows) else 1)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, colors, rect = self._view, theme.colors, option.rect
        row = view.rows[index.row()]
        places = self._place(index)
        selects = row.checked is None or view.only_the_box_ticks
        stays = selects and not view.is_bare
        if index.row() == view.currentRow() and (view.hasFocus() or stays):
            edge = colors.accent if view.hasFocus() else ""
            paint.draw_box(painter, rect.adjusted(0, 1, 0, 0), colors.selection, edge, 6)
        elif row.id and row.id == view.pointed_id:
            paint.draw_box(painter, rect.adjusted(0, 1, 0, 0), colors.window, radius=6)
        if index.row() and not view.is_bare:
            painter.fillRect(rect.left(), rect.top(), rect.width(), 1, QColor(colors.divider))
        painter.translate(0, rect.top())
        if row.checked is not None:
            self._paint_tick(painter, places.line, row.checked)
        self._paint_line(painter, row, places)
        color = colors.text if not row.title else colors.muted
        paint.draw_wrapped(painter, places.under, places.detail, color)
        painter.translate(0, -rect.top())

    def _paint_tick(self, painter: QPainter, line: QRect, checked: bool) -> None:
        box = QRect(line.left() - px(26), line.top() + px(2), px(16), px(16))
        paint.draw_tick(painter, box, checked, self._view.one_of)

    def _paint_line(self, painter: QPainter, row: Row, places: _Places) -> None:
        view, colors, line = self._view, theme.colors, QRect(places.line)
        ink = colors.muted if row.dim else colors.text
        if row.tag:
            paint.draw_tag(painter, line, row.tag)
            line.setRight(line.right() - paint.tag_width(row.tag) - px(10))
        hint = view.hint if row.id == view.pointed_id else ""
        if places.aside and not hint:
            width = paint.draw_text(painter, line, places.aside, ink, 12, align=paint.RIGHT)
            line.setRight(line.right() - width - px(10))
        width = paint.draw_text(painter, line, row.title, ink, 13, 400 if row.dim else 600)
        line.setLeft(
            line.left() + max(width, min(view.title_width, places.line.width() // 3)) + px(14)
        )
        if line.width() > px(20):
            color, weight = (colors.accent, 600) if hint else (colors.muted, 400)
            paint.draw_text(painter, line, hint or row.note, color, 12, weight)

"""The list in which entries, levels, problems and differences are shown and chosen."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import (
    QEvent,
    QPoint,
    QSignalBlocker,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QFocusEvent,
    QGuiApplication,
    QKeyEvent,
    QMouseEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QScrollArea,
    QWidget,
)

from arpdesk.gui.base.forms import tooltip
from arpdesk.gui.base.theme import px
from arpdesk.gui.widgets import painting as paint
from arpdesk.gui.widgets.row_painter import Row, RowPainter, place_row

__all__ = ["Row", "RowList", "reveal"]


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
        self.setItemDelegate(RowPainter(self))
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

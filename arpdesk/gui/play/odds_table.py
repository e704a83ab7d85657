"""What each amount of boost would do, side by side."""

from collections.abc import Mapping

from PySide6.QtCore import QRect, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent

from arpdesk.gui.base import theme
from arpdesk.gui.base.theme import px
from arpdesk.gui.widgets import painting as paint
from arpdesk.gui.widgets.picture import Picture

COLUMNS = 6


class OddsTable(Picture):
    """Paints a column of figures for each amount of boost. A click chooses one."""

    chosen = Signal(int)
    label_width = 0  # or else there is room for long labels
    columns: Mapping[int, Mapping[str, str]] = {}
    _current = _affordable = 0

    def show_columns(
        self, columns: Mapping[int, Mapping[str, str]], current: int, affordable: int
    ) -> None:
        if (self.columns, self._current, self._affordable) == (columns, current, affordable):
            return
        self.columns, self._current, self._affordable = columns, current, affordable
        self.setFixedHeight(px(21) * len(columns[current]) + px(4))
        self.setAccessibleDescription(", ".join(f"{k} {v}" for k, v in columns[current].items()))
        self.update()

    def place_of(self, boost: int) -> QRect:
        """Return the rectangle of the column for this boost."""
        spare = max(self.width() // 3, self.width() - len(self.columns) * px(38))
        left = min(self.label_width or px(140), spare)
        width = (self.width() - left) // len(self.columns)
        return QRect(left + (boost - min(self.columns)) * width, 0, width, self.height())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for boost in self.columns:
            if self.place_of(boost).contains(event.position().toPoint()):
                self.chosen.emit(boost)
                return

    def paintEvent(self, _event: QPaintEvent) -> None:
        if not self.columns:
            return
        colors, label_width = theme.colors, self.place_of(min(self.columns)).left()
        with QPainter(self) as painter:
            paint.draw_box(painter, self.place_of(self._current), colors.selection, radius=6)
            labels = (*self.columns[self._current],)
            paint.draw_cached(
                painter, QRect(0, 0, label_width, self.height()), _draw_labels, labels
            )
            for boost, column in self.columns.items():
                ink = colors.text if boost <= self._affordable else colors.disabled
                look = tuple(column[label] for label in labels), ink, boost == self._current
                paint.draw_cached(painter, self.place_of(boost), _draw_column, *look)


def _line(rect: QRect, row: int) -> QRect:
    return QRect(rect.left(), px(2) + row * px(21), rect.width(), px(21))


def _draw_labels(painter: QPainter, rect: QRect, labels: tuple[str, ...]) -> None:
    for row, label in enumerate(labels):
        paint.draw_text(painter, _line(rect, row), label, theme.colors.muted, 12)


def _draw_column(
    painter: QPainter, rect: QRect, cells: tuple[str, ...], ink: str, is_current: bool
) -> None:
    for row, cell in enumerate(cells):
        weight = 600 if is_current or not row else 400
        paint.draw_text(painter, _line(rect, row), cell, ink, 12, weight, paint.CENTER)

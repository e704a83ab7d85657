"""A small table to read: a head, and rows that each start with a name."""

from collections.abc import Sequence

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter, QPaintEvent

from arpdesk.gui.base import theme
from arpdesk.gui.base.theme import px
from arpdesk.gui.widgets import painting as paint
from arpdesk.gui.widgets.picture import Picture


class Grid(Picture):
    """Paints a small read-only table. The first row is its head, and each starts with a name."""

    cells: Sequence[Sequence[str]] = ()

    def show_cells(self, cells: Sequence[Sequence[str]]) -> None:
        self.cells = cells
        self.setFixedHeight(len(cells) * px(26))
        self.setAccessibleDescription("; ".join(", ".join(row) for row in cells))
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        colors = theme.colors
        columns = list(zip(*self.cells, strict=True))[1:]
        widths = [max(paint.width_of(cell, 12) for cell in column) + px(14) for column in columns]
        with QPainter(self) as painter:
            for place, (name, *cells) in enumerate(self.cells):
                color, weight = (colors.text, 600) if place else (colors.muted, 400)
                rect = QRect(0, place * px(26), max(px(60), self.width() - sum(widths)), px(26))
                painter.fillRect(0, rect.bottom(), self.width(), 1, QColor(colors.divider))
                paint.draw_text(painter, rect, name, color, 12, weight)
                for cell, width in zip(cells, widths, strict=True):
                    rect = QRect(rect.right() + 1, rect.top(), width, rect.height())
                    paint.draw_text(painter, rect, cell, color, 12, align=paint.RIGHT)

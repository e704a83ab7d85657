"""The chart of one stat of a class by level, beside the starter classes."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QPointF, QRect, QSize
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen

from arpdesk.core.text import number
from arpdesk.gui.base import theme
from arpdesk.gui.base.theme import px
from arpdesk.gui.widgets import painting as paint
from arpdesk.gui.widgets.picture import Picture

OURS = "This class"


class Curve(Picture):
    """Paints a line for each class from level 1 up, with its name at the line's end."""

    is_chart = True
    title = ""
    ours: Sequence[int] = ()
    others: Mapping[str, Sequence[int]] = {}

    def show_lines(
        self, stat: str, ours: Sequence[int], others: Mapping[str, Sequence[int]]
    ) -> None:
        self.title, self.ours, self.others = f"{stat} by level", ours, others
        ends = (f"{name} {line[0]} to {line[-1]}" for name, line in self._lines())
        self.setAccessibleDescription(f"{self.title}: {'; '.join(ends)}")
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(px(200), px(210))

    def minimumSizeHint(self) -> QSize:
        return QSize(px(200), px(150))

    def _lines(self) -> list[tuple[str, Sequence[int]]]:
        return [*self.others.items(), (OURS, self.ours)]

    def paintEvent(self, _event: QPaintEvent) -> None:
        if len(self.ours) < 2:
            return
        colors, line, lines = theme.colors, px(14), self._lines()
        low, high = min(0, *(min(n) for _, n in lines)), max(1, *(max(n) for _, n in lines))
        left = max(paint.width_of(number(n), 11) for n in (low, high)) + px(6)
        plot = self.rect().adjusted(left, px(30), -px(84), -line - 2)

        def point(place: int, value: int) -> QPointF:
            x = plot.left() + plot.width() * place / (len(self.ours) - 1)
            return QPointF(x, plot.bottom() - plot.height() * (value - low) / (high - low))

        with QPainter(self) as painter:
            paint.draw_text(
                painter, QRect(0, 0, self.width(), px(18)), self.title, colors.text, 13, 600
            )
            for value in (low, high):
                y = round(point(0, value).y())
                painter.fillRect(plot.left(), y, plot.width(), 1, QColor(colors.divider))
                label = QRect(0, y - line // 2, left - px(5), line)
                paint.draw_text(painter, label, number(value), colors.muted, 11, align=paint.RIGHT)
            axis = QRect(plot.left(), plot.bottom() + 2, plot.width(), line)
            for text, align in (("Level 1", paint.LEFT), (str(len(self.ours)), paint.RIGHT)):
                paint.draw_text(painter, axis, text, colors.muted, 11, align=align)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for _, values in lines:
                is_ours = values is self.ours
                painter.setPen(
                    QPen(QColor(colors.accent if is_ours else colors.armor), 2.5 if is_ours else 1)
                )
                painter.drawPolyline([point(*each) for each in enumerate(values)])
            self._name_the_lines(
                painter, plot, [(point(0, n[-1]).y(), name, n is self.ours) for name, n in lines]
            )

    def _name_the_lines(
        self, painter: QPainter, plot: QRect, ends: list[tuple[float, str, bool]]
    ) -> None:
        """Write each name as near to its line's end as the others leave room for."""
        line, free = px(13), 0
        for place, (y, name, is_ours) in enumerate(sorted(ends)):
            top = min(max(round(y) - line // 2, free), self.height() - (len(ends) - place) * line)
            rect, free = QRect(plot.right() + px(6), top, px(78), line), top + line
            ink, weight = (theme.colors.accent, 600) if is_ours else (theme.colors.muted, 400)
            paint.draw_text(painter, rect, name, ink, 11, weight)

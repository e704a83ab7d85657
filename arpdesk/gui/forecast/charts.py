"""The forecast's pictures."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QVBoxLayout, QWidget

from arpdesk.core.text import percent
from arpdesk.forecast.result import Fate
from arpdesk.forecast.why import Part
from arpdesk.gui.base import theme
from arpdesk.gui.base.forms import without_margins
from arpdesk.gui.base.theme import px
from arpdesk.gui.widgets import painting as paint
from arpdesk.gui.widgets.picture import Picture


class Column(NamedTuple):
    """Describes one column of a chart, with its height as a share from 0 to 1."""

    label: str
    share: float
    stands_out: bool = False


class Columns(Picture):
    """Paints a chart of columns, each with its percentage."""

    is_chart = True
    columns: Sequence[Column] = ()

    def show_columns(self, columns: Sequence[Column], aim: float | None = None) -> None:
        """Show the columns. An `aim` is drawn as a line, and makes the scale run to 100 %."""
        self.columns, self._aim = columns, aim
        self.setAccessibleDescription("; ".join(f"{c.label}: {percent(c.share)}" for c in columns))
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(px(120), px(92))

    def paintEvent(self, _event: QPaintEvent) -> None:
        if not self.columns:
            return
        colors, line = theme.colors, px(16)
        floor, pitch = self.height() - line, min(px(72), self.width() // len(self.columns))
        scale = (floor - line) / (1 if self._aim else max(c.share for c in self.columns) or 1)
        margin = (self.width() - pitch * len(self.columns)) // 2
        with QPainter(self) as painter:
            painter.fillRect(0, floor, self.width(), 1, QColor(colors.border))
            if self._aim:
                ruled = floor - round(self._aim * scale)
                painter.fillRect(0, ruled, self.width(), 1, QColor(colors.accent))
            for place, (label, share, stands_out) in enumerate(self.columns):
                left, top = margin + place * pitch, floor - round(share * scale)
                bar = QRect(left + 3, top, pitch - 6, floor - top)
                paint.draw_box(painter, bar, colors.accent if stands_out else colors.armor, "", 2)
                ink, weight = (colors.text, 600) if stands_out else (colors.muted, 400)
                for y, text in ((top - line, percent(share)), (floor + 1, label)):
                    rect = QRect(left - 4, y, pitch + 8, line)
                    paint.draw_text(painter, rect, text, ink, 11, weight, paint.CENTER)


class DropChances(Picture):
    """Paints a bar for each PC's chance to drop, above what the fight costs them on average."""

    is_chart = True
    rows: Sequence[tuple[str, float, str]] = ()

    def show_fates(self, fates: Sequence[tuple[str, str, Fate]]) -> None:
        """Show each PC's results, given with its name and the name of its life pool."""
        self.rows = [(name, fate.drops, fate.cost(life)) for name, life, fate in fates]
        self.setFixedHeight(len(fates) * px(35))
        words = (f"{name} drops {percent(drops)}, {cost}" for name, drops, cost in self.rows)
        self.setAccessibleDescription("; ".join(words))
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        colors, width, start = theme.colors, self.width(), self.width() * 2 // 5
        with QPainter(self) as painter:
            for place, (name, drops, cost) in enumerate(self.rows):
                line = QRect(0, place * px(35), width, px(18))
                bar = QRect(start, line.top() + px(6), width - start - px(42), px(7))
                before_bar = line.adjusted(0, 0, start - width - 4, 0)
                paint.draw_text(painter, before_bar, name, colors.text)
                paint.draw_bar(painter, bar, drops, colors.armor)
                paint.draw_text(painter, line, percent(drops), colors.text, 12, 600, paint.RIGHT)
                paint.draw_text(painter, line.translated(0, px(15)), cost, colors.muted, 11)


class Parts(QWidget):
    """Shows what each of a side deals and takes, above what it uses and what it never does."""

    def show_parts(self, parts: Sequence[Part], most: float) -> None:
        """Fill it, once. `most` is the damage of a full bar."""
        layout = without_margins(QVBoxLayout(self), px(2))
        for part in parts:
            layout.addWidget(_DamageBars(part, most))
            for line in part.lines:
                label = QLabel(line, textFormat=Qt.TextFormat.PlainText, wordWrap=True)
                label.setProperty("role", "small")
                label.setMinimumWidth(1)
                layout.addWidget(label)
            layout.addSpacing(px(10))
        layout.addStretch()


class _DamageBars(Picture):
    """Paints a name, and a bar each for the damage dealt and taken."""

    is_chart = True

    def __init__(self, part: Part, most: float) -> None:
        super().__init__()
        self._part, self._most = part, most or 1
        self.setFixedHeight(px(52))
        self.setAccessibleName(part.name)
        self.setAccessibleDescription(f"Deals {part.dealt:,.0f} and takes {part.taken:,.0f}")

    def paintEvent(self, _event: QPaintEvent) -> None:
        colors, width, part = theme.colors, self.width(), self._part
        bars = ("Deals", part.dealt, colors.accent), ("Takes", part.taken, colors.armor)
        with QPainter(self) as painter:
            paint.draw_text(painter, QRect(0, 0, width, px(18)), part.name, colors.text, 13, 600)
            for place, (label, amount, color) in enumerate(bars):
                line = QRect(0, px(19) + place * px(16), width, px(16))
                bar = QRect(px(44), line.top() + px(5), width - px(100), px(7))
                paint.draw_text(painter, line, label, colors.muted, 11)
                paint.draw_bar(painter, bar, amount / self._most, color)
                paint.draw_text(painter, line, f"{amount:,.0f}", colors.text, 12, 600, paint.RIGHT)

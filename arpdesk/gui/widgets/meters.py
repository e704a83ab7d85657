"""Pools at a glance: a bar, and a row of points to click."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QRect, QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractSlider, QProgressBar, QSizePolicy, QWidget

from arpdesk.core.sheet import Pool
from arpdesk.gui.base import theme
from arpdesk.gui.base.theme import px
from arpdesk.gui.widgets import painting as paint

MAX_PIPS = 30
LIMIT = 10**9  # Qt's numbers have 32 bits


class Bar(QProgressBar):
    """Shows how full a pool is, as a bar that turns red when the pool is low.

    It paints itself, and is a progress bar so that a screen reader gets its range and value.
    """

    is_life = True  # or else it has the colour of armor, however low it is
    marks: Sequence[float] = ()  # the shares at which it has a notch

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._pool = Pool("", 0, 0)
        self.setFixedHeight(px(8))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)

    def show_pool(self, pool: Pool) -> None:
        if pool != self._pool:
            label_before, self._pool = self._pool.label, replace(pool)
            self.setAccessibleDescription(pool.text)
            if self.accessibleName() in ("", label_before):  # or else it has a name of its own
                self.setAccessibleName(pool.label)
            most, left = (max(-LIMIT, min(n, LIMIT)) for n in (pool.max, pool.current))
            self.setUpdatesEnabled(False)  # or Qt would paint at once, in the middle of a refresh
            self.setRange(min(0, left), max(1, most, left))
            self.setValue(left)
            self.setUpdatesEnabled(True)

    def sizeHint(self) -> QSize:
        return QSize()

    def minimumSizeHint(self) -> QSize:
        return QSize()

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            color = life_color(self._pool) if self.is_life else theme.colors.armor
            paint.draw_bar(painter, self.rect(), self._pool.share, color)
            for share in self.marks:
                notch = QRectF(self.width() * share - 1, 0, 2, self.height())
                paint.draw_box(painter, notch, theme.colors.card, radius=0)


def life_color(pool: Pool) -> str:
    return theme.colors.health if pool.share > 0.25 else theme.colors.danger


def pip_boxes(rect: QRect, count: int) -> list[QRectF]:
    """Return a box for each of `count` points, in groups of five, or none if they are too many."""
    if not 0 < count <= MAX_PIPS:
        return []
    gap = rect.height() / 4
    pitch = min(rect.height() + gap, (rect.width() - gap * (count // 5)) / count)
    return [
        QRectF(rect.left() + n * pitch + n // 5 * gap, rect.top(), pitch * 0.8, rect.height())
        for n in range(count)
    ]


def draw_pips(painter: QPainter, rect: QRect, pool: Pool, spent: int = 0) -> None:
    """Draw a pool as points, or as a bar if it has too many. Those about to be spent are hollow."""
    colors = theme.colors
    for place, box in enumerate(boxes := pip_boxes(rect, pool.max)):
        empty = ("", colors.border) if rect.height() > px(8) else (colors.divider, "")
        fill, line = (colors.accent, "") if place < pool.current else empty
        if pool.current - spent <= place < pool.current:
            fill, line = "", colors.accent
        paint.draw_box(painter, box, fill, line, rect.height() / 4)
    if pool.max and not boxes:
        paint.draw_bar(painter, rect, pool.share, colors.accent)


class Pips(QAbstractSlider):
    """Shows a pool as points. A click fills it up to a point, or empties the last full one."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setOrientation(Qt.Orientation.Horizontal)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_pool(self, pool: Pool) -> None:
        if (self.value(), self.maximum()) == (pool.current, pool.max):
            return
        with QSignalBlocker(self):
            self.setRange(0, pool.max)
            self.setValue(pool.current)
        self.update()

    def boxes(self) -> list[QRectF]:
        return pip_boxes(self._track(), self.maximum())

    def sizeHint(self) -> QSize:
        return QSize(px(120), px(22))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for points, box in enumerate(self.boxes(), 1):
            if box.left() - 1 <= event.position().x() <= box.right() + 2:
                self.setValue(points - 1 if points == self.value() else points)
                return

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def paintEvent(self, _event: QPaintEvent) -> None:
        pool = Pool("", self.value(), self.maximum())
        with QPainter(self) as painter:
            if self.hasFocus():
                paint.draw_box(painter, self.rect(), line=theme.colors.accent)
            draw_pips(painter, self._track(), pool)
            text, size = self.rect().adjusted(0, 0, -3, 0), 15 if self.height() > px(24) else 12
            paint.draw_text(painter, text, pool.text, theme.colors.text, size, 500, paint.RIGHT)

    def _track(self) -> QRect:
        side = self.height() * 3 // 5
        return QRect(4, (self.height() - side) // 2, self.width() - px(52), side)


class PointsBar(Bar):
    """Shows a pool as a row of points that cannot be clicked."""

    spent = 0  # how many of them are about to be spent

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setFixedSize(px(150), px(11))

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_pips(painter, self.rect(), self._pool, self.spent)

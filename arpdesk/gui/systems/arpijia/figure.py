"""Armor as a figure: four regions and a shield, each filled by what is left of it."""

from functools import cache

from PySide6.QtCore import QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QPolygonF,
    QTransform,
)
from PySide6.QtWidgets import QWidget

from arpdesk.gui.base import theme
from arpdesk.gui.base.theme import px
from arpdesk.gui.widgets import painting as paint
from arpdesk.gui.widgets.picture import Picture
from arpdesk.systems.arpijia.build.sheet import HeroSheet
from arpdesk.systems.arpijia.rules import SLOTS, Slot

WIDTH, HEIGHT = 146, 176  # of the drawing, in its own units


def _polygon(*points: tuple[float, float]) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(x, y) for x, y in points]))
    path.closeSubpath()
    return path


def _pair(left: QPainterPath) -> list[QPainterPath]:
    """Return a left limb and its mirror image."""
    return [left, QTransform(-1, 0, 0, 1, 100, 0).map(left)]


@cache
def _shapes() -> dict[Slot, list[QPainterPath]]:
    head, shield = QPainterPath(), QPainterPath(QPointF(124, 62))
    head.addRoundedRect(35, 2, 30, 32, 13, 13)
    shield.lineTo(143, 69)
    shield.cubicTo(145, 98, 137, 109, 124, 117)
    shield.cubicTo(111, 109, 103, 98, 105, 69)
    shield.closeSubpath()
    return {
        "head": [head],
        "arms": _pair(_polygon((21, 41), (22, 64), (15, 105), (3, 103), (6, 56), (12, 44))),
        "torso": [_polygon((26, 39), (74, 39), (73, 68), (68, 100), (32, 100), (27, 68))],
        "legs": _pair(_polygon((31, 105), (48, 105), (46, 173), (31, 173))),
        "shield": [shield],
    }


class ArmorFigure(Picture):
    """Paints each piece of armor on a figure and as a bar, and says which one is clicked."""

    clicked = Signal(str)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._sheet: HeroSheet | None = None
        self.setFixedHeight(px(150))
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_sheet(self, sheet: HeroSheet) -> None:
        shown, self._sheet = self.accessibleDescription(), sheet
        states = (f"{slot} {self._state(sheet, slot)} {sheet.pools[slot].text}" for slot in SLOTS)
        self.setAccessibleDescription(", ".join(states))
        if self.accessibleDescription() != shown:
            self.update()

    def line_of(self, slot: Slot) -> QRect:
        """Return the rectangle beside the figure that holds this slot's name and bar."""
        left, pitch = round(WIDTH * self._scale()) + px(16), self.height() // len(SLOTS)
        return QRect(left, SLOTS.index(slot) * pitch, self.width() - left, pitch)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        for slot, shapes in _shapes().items():
            on_shape = any(shape.contains(point / self._scale()) for shape in shapes)
            if on_shape or self.line_of(slot).contains(point.toPoint()):
                self.clicked.emit(slot)
                return

    def paintEvent(self, _event: QPaintEvent) -> None:
        if not self._sheet:
            return
        with QPainter(self) as painter:
            for slot in SLOTS:
                self._paint_line(painter, self._sheet, slot)
            painter.scale(self._scale(), self._scale())
            for slot, shapes in _shapes().items():
                for shape in shapes:
                    self._paint_shape(painter, self._sheet, slot, shape)

    def _scale(self) -> float:
        return self.height() / HEIGHT

    def _state(self, sheet: HeroSheet, slot: Slot) -> str:
        if slot not in sheet.armor:
            return "none"
        return "broken" if sheet.is_broken(slot) else sheet.armor[slot].weight or ""

    def _paint_line(self, painter: QPainter, sheet: HeroSheet, slot: Slot) -> None:
        colors, pool, line = theme.colors, sheet.pools[slot], self.line_of(slot)
        broken = sheet.is_broken(slot)
        text = QRect(line.left(), line.top(), line.width(), px(19))
        if slot in sheet.armor:
            ink = colors.danger if broken else colors.text
            taken = paint.draw_text(painter, text, pool.text, ink, 12, 500, paint.RIGHT)
            text.setRight(text.right() - taken - px(2))
        taken = paint.draw_text(painter, text, pool.label, colors.text, 12, 500)
        text.setLeft(text.left() + taken + px(6))
        ink, weight = (colors.danger, 600) if broken else (colors.muted, 400)
        if paint.width_of(state := self._state(sheet, slot), 11, weight) <= text.width():
            paint.draw_text(painter, text, state, ink, 11, weight)
        bar = QRect(line.left(), line.top() + px(20), line.width(), px(3))
        paint.draw_bar(painter, bar, pool.share, colors.armor)

    def _paint_shape(
        self, painter: QPainter, sheet: HeroSheet, slot: Slot, shape: QPainterPath
    ) -> None:
        colors, box = theme.colors, shape.boundingRect()
        is_whole = slot in sheet.armor and not sheet.is_broken(slot)
        edge = colors.armor if is_whole else colors.danger if slot in sheet.armor else colors.border
        pen = QPen(QColor(edge), 1.4, Qt.PenStyle.SolidLine if is_whole else Qt.PenStyle.DashLine)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        if is_whole:
            left = QPainterPath()
            left.addRect(box.adjusted(-1, box.height() * (1 - sheet.pools[slot].share), 1, 1))
            painter.fillPath(shape, QColor(colors.divider))
            painter.fillPath(shape.intersected(left), QColor(colors.armor))
        painter.strokePath(shape, pen)
        if sheet.is_broken(slot):
            cross = QRectF(0, 0, 10, 10)
            cross.moveCenter(box.center())
            painter.setPen(QPen(QColor(edge), 2, c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(cross.topLeft(), cross.bottomRight())
            painter.drawLine(cross.topRight(), cross.bottomLeft())

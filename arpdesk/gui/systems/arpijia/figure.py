"""Armor as a figure: four regions and a shield, each filled by what is left of it."""

from functools import cache
from typing import NamedTuple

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

from arpdesk.core.sheet import Pool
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


class _Piece(NamedTuple):
    """All that the figure shows of one slot."""

    slot: Slot
    state: str  # "none", "broken" or the armor's weight
    pool: Pool

    @classmethod
    def of(cls, sheet: HeroSheet, slot: Slot) -> "_Piece":
        if slot not in sheet.armor:
            return cls(slot, "none", sheet.pools[slot])
        state = "broken" if sheet.is_broken(slot) else sheet.armor[slot].weight or ""
        return cls(slot, state, sheet.pools[slot])


class ArmorFigure(Picture):
    """Paints each piece of armor on a figure and as a bar, and says which one is clicked."""

    clicked = Signal(str)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._pieces: list[_Piece] = []
        self.setFixedHeight(px(150))
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_sheet(self, sheet: HeroSheet) -> None:
        if (pieces := [_Piece.of(sheet, slot) for slot in SLOTS]) != self._pieces:
            self._pieces = pieces
            states = (f"{slot} {state} {pool.text}" for slot, state, pool in pieces)
            self.setAccessibleDescription(", ".join(states))
            self.update()

    def line_of(self, slot: Slot) -> QRect:
        return _line_of(self.rect(), slot)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        for slot, shapes in _shapes().items():
            on_shape = any(shape.contains(point / _scale(self.rect())) for shape in shapes)
            if on_shape or self.line_of(slot).contains(point.toPoint()):
                self.clicked.emit(slot)
                return

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:  # most edits repaint it, and few change it
            paint.draw_cached(painter, self.rect(), _draw, *self._pieces)


def _scale(rect: QRect) -> float:
    return rect.height() / HEIGHT


def _line_of(rect: QRect, slot: Slot) -> QRect:
    """Return the rectangle beside the figure that holds this slot's name and bar."""
    left, pitch = round(WIDTH * _scale(rect)) + px(16), rect.height() // len(SLOTS)
    return QRect(left, SLOTS.index(slot) * pitch, rect.width() - left, pitch)


def _draw(painter: QPainter, rect: QRect, *pieces: _Piece) -> None:
    for piece in pieces:
        _draw_line(painter, _line_of(rect, piece.slot), piece)
    painter.scale(_scale(rect), _scale(rect))
    for piece in pieces:
        for shape in _shapes()[piece.slot]:
            _draw_shape(painter, shape, piece)


def _draw_line(painter: QPainter, line: QRect, piece: _Piece) -> None:
    colors, pool, broken = theme.colors, piece.pool, piece.state == "broken"
    text = QRect(line.left(), line.top(), line.width(), px(19))
    if piece.state != "none":
        ink = colors.danger if broken else colors.text
        taken = paint.draw_text(painter, text, pool.text, ink, 12, 500, paint.RIGHT)
        text.setRight(text.right() - taken - px(2))
    taken = paint.draw_text(painter, text, pool.label, colors.text, 12, 500)
    text.setLeft(text.left() + taken + px(6))
    ink, weight = (colors.danger, 600) if broken else (colors.muted, 400)
    if paint.width_of(piece.state, 11, weight) <= text.width():
        paint.draw_text(painter, text, piece.state, ink, 11, weight)
    bar = QRect(line.left(), line.top() + px(20), line.width(), px(3))
    paint.draw_bar(painter, bar, pool.share, colors.armor)


def _draw_shape(painter: QPainter, shape: QPainterPath, piece: _Piece) -> None:
    colors, box = theme.colors, shape.boundingRect()
    is_whole = piece.state not in ("none", "broken")
    edge = {"none": colors.border, "broken": colors.danger}.get(piece.state, colors.armor)
    pen = QPen(QColor(edge), 1.4, Qt.PenStyle.SolidLine if is_whole else Qt.PenStyle.DashLine)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    if is_whole:
        left = QPainterPath()
        left.addRect(box.adjusted(-1, box.height() * (1 - piece.pool.share), 1, 1))
        painter.fillPath(shape, QColor(colors.divider))
        painter.fillPath(shape.intersected(left), QColor(colors.armor))
    painter.strokePath(shape, pen)
    if piece.state == "broken":
        cross = QRectF(0, 0, 10, 10)
        cross.moveCenter(box.center())
        painter.setPen(QPen(QColor(edge), 2, c=Qt.PenCapStyle.RoundCap))
        painter.drawLine(cross.topLeft(), cross.bottomRight())
        painter.drawLine(cross.topRight(), cross.bottomLeft())

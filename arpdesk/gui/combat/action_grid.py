"""The active combatant's moves, as numbered cards."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPoint, QRect, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QToolTip, QWidget

from arpdesk.engine.rules import Move
from arpdesk.gui.base import theme
from arpdesk.gui.base.forms import tooltip
from arpdesk.gui.base.theme import px
from arpdesk.gui.widgets import painting as paint
from arpdesk.gui.widgets.rows import reveal

KEYS = "1234567890"


class ActionGrid(QWidget):
    chosen = Signal(str)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.moves: Sequence[Move] = []
        self.current = ""

    def show_moves(self, moves: Sequence[Move], current: str) -> None:
        if (moves, current) == (self.moves, self.current):
            return
        self.moves, self.current = moves, current
        self._fit()
        self.setAccessibleDescription(
            "; ".join(
                f"{move.name}, {move.cost}{', chosen' * (move.id == current)}" for move in moves
            )
        )
        for place in (place for place, move in enumerate(moves) if move.id == current):
            reveal(self, self.card(place).center().y(), px(24))
        self.update()

    def card(self, place: int) -> QRect:
        columns, gap = max(1, self.width() // px(185)), px(6)
        width = (self.width() - gap * (columns - 1)) // columns
        row, column = divmod(place, columns)
        return QRect(column * (width + gap), row * (px(44) + gap), width, px(44))

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._fit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if move := self._at(event.position().toPoint()):
            self.chosen.emit(move.id)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (move := self._at(event.pos())):
            QToolTip.showText(event.globalPos(), tooltip(f"{move.name}. {move.barred} {move.text}"))
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for place, move in enumerate(self.moves):
                if self.card(place).intersects(event.rect()):
                    self._paint_card(painter, self.card(place), move, KEYS[place : place + 1])

    def _paint_card(self, painter: QPainter, card: QRect, move: Move, key: str) -> None:
        colors, is_current = theme.colors, move.id == self.current
        fill, edge = (
            (colors.selection, colors.accent) if is_current else (colors.panel, colors.divider)
        )
        paint.draw_box(painter, card, fill, edge, 7)
        ink = colors.disabled if move.barred or not self.isEnabled() else colors.text
        top = QRect(card.left() + px(10), card.top() + px(4), card.width() - px(18), px(19))
        bottom = top.translated(0, px(18))
        top.setRight(
            top.right()
            - paint.draw_text(painter, top, move.cost, ink, 12, 600, paint.RIGHT)
            - px(4)
        )
        paint.draw_text(painter, top, move.name, ink, 13, 600)
        if key:
            paint.draw_tag(painter, bottom, key, fill=colors.divider)
        paint.draw_text(painter, bottom.adjusted(0, 0, -px(20), 0), move.note, colors.muted, 11)

    def _at(self, point: QPoint) -> Move | None:
        return next(
            (m for place, m in enumerate(self.moves) if self.card(place).contains(point)), None
        )

    def _fit(self) -> None:
        self.setMinimumHeight(self.card(len(self.moves) - 1).bottom() + 1 if self.moves else 0)

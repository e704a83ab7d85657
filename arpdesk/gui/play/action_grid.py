"""The active combatant's actions, as numbered cards."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPoint, QRect, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QToolTip, QWidget

from arpdesk.engine.actions import AnyAction
from arpdesk.gui.base import theme
from arpdesk.gui.base.forms import tooltip
from arpdesk.gui.base.theme import px
from arpdesk.gui.widgets import painting as paint
from arpdesk.gui.widgets.rows import scroll_into_view

KEYS = "1234567890"


class ActionGrid(QWidget):
    """Paints a card for each action, and says which one is clicked."""

    card_width, card_height = 185, 44
    scrolls_to_chosen = True
    chosen = Signal(str)
    actions_shown: Sequence[AnyAction] = ()
    current = ""  # the id of the chosen action

    def show_actions(self, actions: Sequence[AnyAction], current: str) -> None:
        if (actions, current) == (self.actions_shown, self.current):
            return
        is_newly_chosen = current != self.current
        self.actions_shown, self.current = actions, current
        self._fit()
        words = (f"{a.name}, {a.cost}{', chosen' if a.id == current else ''}" for a in actions)
        self.setAccessibleDescription("; ".join(words))
        for place in (place for place, action in enumerate(actions) if action.id == current):
            if is_newly_chosen and self.scrolls_to_chosen:
                scroll_into_view(self, self.card(place).center().y(), px(24))
        self.update()

    def card(self, place: int) -> QRect:
        """Return the rectangle of the card at this place."""
        columns, gap = max(1, self.width() // px(self.card_width)), px(6)
        width = (self.width() - gap * (columns - 1)) // columns
        row, column = divmod(place, columns)
        height = px(self.card_height)
        return QRect(column * (width + gap), row * (height + gap), width, height)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._fit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if action := self._at(event.position().toPoint()):
            self.chosen.emit(action.id)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (action := self._at(event.pos())):
            tip = tooltip(f"{action.name}. {action.barred} {action.text}")
            QToolTip.showText(event.globalPos(), tip)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for place, action in enumerate(self.actions_shown):
                if self.card(place).intersects(event.rect()):
                    self.paint_card(painter, self.card(place), action, place)

    def paint_card(self, painter: QPainter, card: QRect, action: AnyAction, place: int) -> None:
        colors, is_current = theme.colors, action.id == self.current
        fill = colors.selection if is_current else colors.panel
        edge = colors.accent if is_current else colors.divider
        paint.draw_box(painter, card, fill, edge, 7)
        ink = colors.disabled if action.barred or not self.isEnabled() else colors.text
        top = QRect(card.left() + px(10), card.top() + px(4), card.width() - px(18), px(19))
        bottom = top.translated(0, px(18))
        taken = paint.draw_text(painter, top, action.cost, ink, 12, 600, paint.RIGHT)
        top.setRight(top.right() - taken - px(4))
        paint.draw_text(painter, top, action.name, ink, 13, 600)
        if key := KEYS[place : place + 1]:
            paint.draw_tag(painter, bottom, key, fill=colors.divider)
        paint.draw_text(painter, bottom.adjusted(0, 0, -px(20), 0), action.note, colors.muted, 11)

    def _at(self, point: QPoint) -> AnyAction | None:
        actions = enumerate(self.actions_shown)
        return next((action for place, action in actions if self.card(place).contains(point)), None)

    def _fit(self) -> None:
        count = len(self.actions_shown)
        self.setMinimumHeight(self.card(count - 1).bottom() + 1 if count else 0)

"""The active combatant's actions, as numbered cards."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby, islice

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QToolTip, QWidget

from arpdesk.engine.actions import AnyAction
from arpdesk.gui.base import theme
from arpdesk.gui.base.forms import shortened, tooltip
from arpdesk.gui.base.screen_readers import announce
from arpdesk.gui.base.theme import px
from arpdesk.gui.widgets import painting as paint
from arpdesk.gui.widgets.rows import scroll_into_view

KEYS = "1234567890"
MAX_LETTERS = 200  # of a name or a note on a card


class CardButton(QAbstractButton):
    """Lies unseen over a painted card, for a screen reader to read and press."""

    def __init__(self, grid: QWidget) -> None:
        super().__init__(grid)
        self.setUpdatesEnabled(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def paintEvent(self, _event: QPaintEvent) -> None:
        """Leave the painting to the grid."""


class ActionGrid(QWidget):
    """Paints a card for each action, and says which one is clicked."""

    card_width, card_height = 185, 44
    scrolls_to_chosen = True
    chosen = Signal(str)
    actions_shown: Sequence[AnyAction] = ()
    current = ""  # the id of the chosen action
    shows_groups = True
    _cards: Sequence[QRect] = ()
    _headings: Sequence[tuple[QRect, str]] = ()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._buttons: list[CardButton] = []

    def show_actions(self, actions: Sequence[AnyAction], current: str) -> None:
        if (actions, current) == (self.actions_shown, self.current):
            return
        is_newly_chosen = current != self.current
        is_same_hand = [a.id for a in actions] == [a.id for a in self.actions_shown]
        self.actions_shown, self.current = actions, current
        self._fit()
        for place in (place for place, action in enumerate(actions) if action.id == current):
            if is_newly_chosen and self.scrolls_to_chosen:
                scroll_into_view(self, self.card(place).center().y(), px(24))
            if is_newly_chosen and is_same_hand:
                announce(self, self.in_words(actions[place]))
        self.update()

    def in_words(self, action: AnyAction) -> str:
        """Return what a card shows, for a screen reader."""
        return ", ".join(filter(None, [action.name, action.cost, action.note, action.barred]))

    def card(self, place: int) -> QRect:
        """Return the rectangle of the card at this place."""
        return self._cards[place]

    def height_of(self, action: AnyAction, width: int) -> int:
        """Return the height of a card whose name and note are written out."""
        _, name, note = _text_heights(action, width)
        return max(px(self.card_height), name + note + px(11))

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
            for line, heading in self._headings:
                paint.draw_text(painter, line, heading, theme.colors.muted, 11, 600)
            for place, action in enumerate(self.actions_shown):
                if self.card(place).intersects(event.rect()):
                    self.paint_card(painter, self.card(place), action, place)

    def paint_card(self, painter: QPainter, card: QRect, action: AnyAction, place: int) -> None:
        colors, is_current = theme.colors, action.id == self.current
        fill = colors.selection if is_current else colors.panel
        edge = colors.accent if is_current else colors.divider
        paint.draw_box(painter, card, fill, edge, 7)
        ink = colors.disabled if action.barred or not self.isEnabled() else colors.text
        room, name, note = _text_heights(action, card.width())
        top = QRect(card.left() + px(10), card.top() + px(4), card.width() - px(18), px(19))
        paint.draw_text(painter, top, action.cost, ink, 12, 600, paint.RIGHT)
        title = QRect(top.left(), top.top() + px(1), room, name)
        paint.draw_wrapped(painter, title, shortened(action.name, MAX_LETTERS), ink, 13, 600)
        if key := KEYS[place : place + 1]:
            paint.draw_tag(
                painter, top.translated(0, card.height() - px(26)), key, fill=colors.divider
            )
        under = QRect(top.left(), title.bottom() + px(4), card.width() - px(38), note)
        paint.draw_wrapped(painter, under, shortened(action.note, MAX_LETTERS), colors.muted, 11)

    def _at(self, point: QPoint) -> AnyAction | None:
        actions = enumerate(self.actions_shown)
        return next((action for place, action in actions if self.card(place).contains(point)), None)

    def _fit(self) -> None:
        """Lay the cards out in rows, each as tall as its tallest card."""
        columns, gap = max(1, self.width() // px(self.card_width)), px(6)
        width, top = (self.width() - gap * (columns - 1)) // columns, 0
        self._cards = cards = list[QRect]()
        self._headings = headings = list[tuple[QRect, str]]()
        for heading, group in groupby(self.actions_shown, lambda a: a.group * self.shows_groups):
            if heading:
                headings.append((QRect(px(2), top - px(2), self.width(), px(16)), heading))
                top += px(16)
            while row := list(islice(group, columns)):
                height = max(self.height_of(action, width) for action in row)
                cards += (QRect(n * (width + gap), top, width, height) for n in range(len(row)))
                top += height + gap
        self.setMinimumHeight(max(0, top - gap))
        self._place_buttons()

    def _place_buttons(self) -> None:
        for place in range(len(self._buttons), len(self._cards)):
            self._buttons.append(button := CardButton(self))
            button.clicked.connect(partial(self._choose_place, place))
        for place, button in enumerate(self._buttons):
            button.setVisible(place < len(self._cards))
        for button, card, action in zip(
            self._buttons, self._cards, self.actions_shown, strict=False
        ):
            button.setGeometry(card)
            chosen = ", chosen" if action.id == self.current else ""
            button.setAccessibleName(self.in_words(action) + chosen)
            button.setAccessibleDescription(action.text)

    def _choose_place(self, place: int, _checked: bool = False) -> None:
        self.chosen.emit(self.actions_shown[place].id)


def _text_heights(action: AnyAction, width: int) -> tuple[int, int, int]:
    """Return the room for a name beside its cost, and the heights of the name and the note."""
    room = width - px(22) - paint.width_of(action.cost, 12, 600)
    name = paint.height_of(shortened(action.name, MAX_LETTERS), room, 13, 600)
    return room, name, paint.height_of(shortened(action.note, MAX_LETTERS), width - px(38), 11)

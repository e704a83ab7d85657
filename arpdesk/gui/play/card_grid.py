"""A sheet's actions, as cards that the keyboard can reach."""

from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter
from PySide6.QtWidgets import QWidget

from arpdesk.engine.actions import AnyAction
from arpdesk.gui.base import theme
from arpdesk.gui.base.events import ENTER
from arpdesk.gui.base.screen_readers import announce
from arpdesk.gui.base.theme import px
from arpdesk.gui.play.action_grid import ActionGrid
from arpdesk.gui.widgets import painting as paint
from arpdesk.gui.widgets.rows import scroll_into_view

Key = Qt.Key


class CardGrid(ActionGrid):
    """Paints each action with its present cost and values. Arrows browse, and Enter chooses."""

    card_width, card_height = 196, 50
    shows_groups = False  # a Play tab has a grid for each
    scrolls_to_chosen = False  # or opening a sheet would push its Health out of sight

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._place = 0  # of the card that has the keyboard

    def height_of(self, action: AnyAction, width: int) -> int:
        return px(self.card_height)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        across, last = max(1, self.width() // px(self.card_width)), len(self.actions_shown) - 1
        steps = {Key.Key_Left: -1, Key.Key_Right: 1, Key.Key_Up: -across, Key.Key_Down: across}
        if last >= 0 and event.key() in (*ENTER, Key.Key_Space):
            self.chosen.emit(self.actions_shown[min(self._place, last)].id)
        elif last >= 0 and (step := steps.get(Key(event.key()))):
            self._place = max(0, min(self._place + step, last))
            scroll_into_view(self, self.card(self._place).center().y(), px(30))
            self._announce_place()
            self.update()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._announce_place()

    def _announce_place(self) -> None:
        for place, action in enumerate(self.actions_shown):
            if self.has_keys(place):
                announce(self, f"{self.in_words(action)}, {place + 1} of {len(self.actions_shown)}")

    def has_keys(self, place: int) -> bool:
        """Return whether Enter would choose the card at this place."""
        return self.hasFocus() and place == min(self._place, len(self.actions_shown) - 1)

    def paint_card(self, painter: QPainter, card: QRect, action: AnyAction, place: int) -> None:
        face = _Face(action.name, action.cost, action.note, action.barred)
        is_current = action.id == self.current
        paint.draw_cached(painter, card, _draw_card, face, is_current, self.has_keys(place))


class _Face(NamedTuple):
    """The words on an action's card."""

    name: str
    cost: str
    note: str
    barred: str


def _draw_card(
    painter: QPainter, card: QRect, face: _Face, is_current: bool, has_keys: bool
) -> None:
    colors = theme.colors
    fill = colors.selection if is_current else colors.window if face.barred else colors.card
    edge = colors.text if has_keys else colors.accent if is_current else colors.border
    paint.draw_box(painter, card, fill, edge, 8)
    ink = colors.muted if face.barred else colors.text
    top = QRect(card.left() + px(11), card.top() + px(5), card.width() - px(19), px(20))
    bottom = top.translated(0, px(20))
    cost = (colors.muted, colors.divider) if face.barred else (colors.accent, colors.selection)
    paint.draw_tag(painter, top, face.cost, *cost)
    top.setRight(top.right() - paint.tag_width(face.cost) - px(4))
    paint.draw_text(painter, top, face.name, ink, 13, 600)
    if card.height() < px(60):
        paint.draw_text(painter, bottom, face.note, ink, 12)
        return
    first, rest = _split_to_fit(face.note, bottom.width())
    paint.draw_text(painter, bottom, first, ink, 12)
    last = (face.barred, colors.warning) if face.barred else (rest, ink)
    paint.draw_text(painter, bottom.translated(0, px(17)), *last, 12)


def _split_to_fit(text: str, width: int) -> tuple[str, str]:
    """Return the words that fit on one line of this width, and the rest."""
    words = text[:200].split(" ")
    count = next(
        (n for n in range(len(words)) if paint.width_of(" ".join(words[: n + 1]), 12) > width),
        len(words),
    )
    return " ".join(words[: count or 1]), " ".join(words[count or 1 :])

"""Small cards for the checks and for the wound table."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from arpdesk.engine.actions import Action, AnyAction
from arpdesk.gui.base import theme
from arpdesk.gui.base.theme import px
from arpdesk.gui.play.card_grid import CardGrid
from arpdesk.gui.widgets import painting as paint


def tile(id: str, name: str, figure: str, note: str, tip: str) -> AnyAction:
    """Return what a tile shows. Its part decides what a click on it does."""
    return Action(id, name, figure, note, text=tip, perform=lambda _table, _plan: None)


class CheckTiles(CardGrid):
    """Paints each check as its name, the number to roll under, and its chance."""

    card_width, card_height = 112, 48

    def paint_card(self, painter: QPainter, card: QRect, action: AnyAction, place: int) -> None:
        colors = theme.colors
        edge = colors.text if self.has_keys(place) else colors.border
        paint.draw_box(painter, card, colors.card, edge, 8)
        top = QRect(card.left() + px(10), card.top() + px(3), card.width() - px(18), px(19))
        paint.draw_text(painter, top, action.name, colors.muted, 12)
        bottom = top.adjusted(0, px(18), 0, px(22))
        taken = paint.draw_text(painter, bottom, action.cost, colors.text, 18, 600) + px(6)
        paint.draw_text(painter, bottom.adjusted(taken, px(3), 0, 0), action.note, colors.text, 12)


class WoundTiles(CardGrid):
    """Paints each row of the wound table. One that the character has is filled, and counted."""

    card_width, card_height = 152, 58
    counts: dict[str, int] = {}  # noqa: RUF012  (it is replaced, and never changed)

    def in_words(self, action: AnyAction) -> str:
        count = self.counts.get(action.id)
        return super().in_words(action) + (f", taken ×{count}" if count else "")

    def paint_card(self, painter: QPainter, card: QRect, action: AnyAction, place: int) -> None:
        colors, count = theme.colors, self.counts.get(action.id, 0)
        edge = colors.text if self.has_keys(place) else colors.warning if count else colors.divider
        paint.draw_box(painter, card, colors.caution if count else colors.panel, edge, 8)
        top = QRect(card.left() + px(9), card.top() + px(3), card.width() - px(15), px(19))
        ink, held = colors.warning if count else colors.text, f"×{count}" if count else ""
        paint.draw_text(painter, top, held, ink, 12, 600, paint.RIGHT)
        paint.draw_text(painter, top, f"{action.cost}  {action.name}", ink, 12, 600)
        paint.draw_wrapped(
            painter, top.adjusted(0, px(19), 0, px(34)), action.note, colors.muted, 11
        )

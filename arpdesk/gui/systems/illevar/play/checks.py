"""The three checks, each of which is one click."""

from functools import partial

from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QLineEdit

from arpdesk.core.text import signed
from arpdesk.gui.base import theme
from arpdesk.gui.base.theme import px
from arpdesk.gui.systems.illevar.card_painting import draw_picture
from arpdesk.gui.systems.illevar.play.part import TablePart, prepare_die_box
from arpdesk.gui.systems.illevar.tiles import Tile, TileRow
from arpdesk.gui.widgets import painting as paint
from arpdesk.gui.widgets.labels import ElidedLabel
from arpdesk.systems.illevar.rules import CHECKED


class Checks(TablePart):
    """Rolls a d10 with a stat, or takes a real die."""

    FORM = "illevar/checks"
    die: QLineEdit
    stats: TileRow
    reminder: ElidedLabel

    def wire(self) -> None:
        prepare_die_box(self.die)

    def refresh(self) -> None:
        self.stats.show_tiles([*map(self._tile, CHECKED)])

    def _tile(self, id: str) -> Tile:
        stat = self.creature.stats.sheet.attributes[id]
        name, look = f"{stat.label} check, {signed(stat.value)}", (stat.label, stat.value)
        tip = f"{stat.explanation}. A 1 on the die always fails."
        return Tile(_draw_check, look, name, (100, 999), partial(self._roll, id), tip=tip)

    def _roll(self, id: str) -> None:
        if self.play.run_line(f"check {id}", self.die.text()):
            self.die.clear()


def _draw_check(painter: QPainter, rect: QRect, stat: tuple[str, int], is_pointed_at: bool) -> None:
    colors, (label, bonus) = theme.colors, stat
    edge = colors.accent if is_pointed_at else colors.border
    paint.draw_box(painter, rect, colors.card, edge, px(7))
    centre = QPointF(rect.left() + px(18), QRectF(rect).center().y())
    draw_picture(painter, "d10", colors.accent, centre, px(20))
    line = rect.adjusted(px(36), 0, -px(12), 0)
    paint.draw_text(painter, line, signed(bonus), colors.text, 16, 600, paint.RIGHT)
    line.setLeft(line.left() + paint.draw_text(painter, line, "d10 + ", colors.muted))
    paint.draw_text(painter, line, label, colors.text, weight=600)

"""The order of turns, with each combatant's pools and conditions at a glance."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QRect, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QPainter
from PySide6.QtWidgets import QListWidget, QWidget

from arpdesk.core.sheet import Pool
from arpdesk.engine.fight import AnyCombatant, AnyFight
from arpdesk.engine.log import health_in_words
from arpdesk.engine.naming import with_present_names
from arpdesk.engine.rules import AnyRules
from arpdesk.gui.base import icons, theme
from arpdesk.gui.base.theme import px
from arpdesk.gui.widgets import painting as paint
from arpdesk.gui.widgets.meters import draw_pips, life_color
from arpdesk.gui.widgets.painting import Index
from arpdesk.gui.widgets.rows import update_items

_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Home, Qt.Key.Key_End, Qt.Key.Key_Space)


class OrderRow(NamedTuple):
    """What the order of turns shows of one combatant."""

    id: str
    name: str
    is_foe: bool
    is_active: bool
    is_down: bool
    tags: Sequence[str]
    initiative: str = ""
    words: str = ""  # in place of the pools
    pools: Sequence[Pool | None] = ()  # life, armor, points

    @property
    def text(self) -> str:
        pools = (f"{pool.label} {pool.text}" for pool in self.pools if pool)
        return ", ".join(filter(None, [self.name, self.words, *pools, *self.tags]))


def order_rows(rules: AnyRules, fight: AnyFight, *, public: bool = False) -> list[OrderRow]:
    """Return the rows. The players' rows leave out the hidden, and give no foe's numbers."""
    renamed = [combatant for combatant in fight.combatants if combatant.former_names]

    def entry(combatant: AnyCombatant) -> OrderRow:
        summary = rules.summarize(combatant)
        secrets = () if public and combatant.side == "foes" else summary.secrets
        flags = ["Fled" if combatant.fled else "", "Hidden" if combatant.hidden else ""]
        tags = [summary.state, *flags, *summary.conditions, *secrets]
        tags += [] if public else [f"{name} (secret)" for name in summary.secret_conditions]
        if public:
            tags = [with_present_names(tag, renamed) for tag in tags]
        is_foe, is_down = combatant.side == "foes", bool(summary.state) or combatant.fled
        is_active, tags = combatant.id == fight.active_id, [tag for tag in tags if tag]
        shown = OrderRow(combatant.id, combatant.name, is_foe, is_active, is_down, tags)
        if public and is_foe:
            return shown._replace(words="" if summary.state else health_in_words(summary.life))
        pools = summary.life, summary.armor, summary.points
        return shown._replace(initiative="" if public else summary.initiative, pools=pools)

    return [entry(combatant) for combatant in fight.combatants if not (public and combatant.hidden)]


class OrderList(QListWidget):
    """Lists the combatants in the order of turns. Its selection is an action's targets."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.rows: Sequence[OrderRow] = []
        paint.paint_rows_with(self, self._paint_row, lambda _: px(49))
        self.setUniformItemSizes(True)
        self.set_toggling(False)
        self.is_a_guess = False  # the program made the selection, so a click replaces it

    @property
    def selected(self) -> list[str]:
        places = sorted(index.row() for index in self.selectedIndexes())
        return [self.rows[place].id for place in places]

    def set_toggling(self, on: bool) -> None:
        """While several targets are wanted, a plain click adds one or takes it away."""
        modes = QListWidget.SelectionMode
        self.setSelectionMode(modes.MultiSelection if on else modes.ExtendedSelection)

    def select(self, ids: Iterable[str]) -> None:
        wanted, selection = set(ids), QItemSelection()
        for row, entry in enumerate(self.rows):
            if entry.id in wanted:
                selection.select(index := self.model().index(row, 0), index)
        flags = QItemSelectionModel.SelectionFlag
        self.setAutoScroll(False)  # the active combatant stays in view
        for first in selection.indexes()[:1]:
            self.selectionModel().setCurrentIndex(first, flags.NoUpdate)
        self.selectionModel().select(selection, flags.ClearAndSelect)
        self.setAutoScroll(True)

    def show_rows(self, rows: Sequence[OrderRow]) -> None:
        old, selected = self.rows, self.selected
        with QSignalBlocker(self):
            self.rows = rows
            for place in update_items(self, old, rows, lambda row: (row.text, row.text)):
                if rows[place].is_active and not (place < len(old) and old[place].is_active):
                    self.scrollToItem(self.item(place))
            if self.selected != selected:
                self.select(selected)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        is_plain_click = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        if self.is_a_guess and is_plain_click:
            self.clearSelection()
        self.is_a_guess = False
        super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _LIST_KEYS or event.matches(QKeySequence.StandardKey.SelectAll):
            super().keyPressEvent(event)
        else:
            event.ignore()  # the page's

    def _paint_row(self, painter: QPainter, rect: QRect, index: Index) -> None:
        colors, entry, box = theme.colors, self.rows[index.row()], rect.adjusted(0, 1, 0, 0)
        is_cursor = self.hasFocus() and index == self.currentIndex()
        is_selected = self.selectionModel().isSelected(index)
        edge = colors.text if is_selected else colors.border if is_cursor else ""
        paint.draw_box(painter, box, colors.selection if entry.is_active else "", edge, 6)
        inner = box.adjusted(px(8), px(3), -px(8), 0)
        self._paint_name(painter, QRect(inner.left(), inner.top(), inner.width(), px(19)), entry)
        line = QRect(inner.left(), inner.top() + px(19), inner.width(), px(17))
        paint.draw_text(painter, line, entry.words, colors.muted, 12)
        line.setWidth(inner.width() // 3 - px(8))
        for place, pool in enumerate(entry.pools):
            if pool:
                cell = line.translated(place * (line.width() + px(12)), 0)
                self._paint_pool(painter, cell, place, pool)

    def _paint_name(self, painter: QPainter, line: QRect, entry: OrderRow) -> None:
        colors = theme.colors
        taken = paint.draw_text(painter, line, entry.initiative, colors.muted, 12, 500, paint.RIGHT)
        line.setRight(line.right() - taken - px(6))
        name = ("▶ " if entry.is_active else "") + entry.name
        room = line.width() - min(paint.width_of(name, 13, 600), line.width() // 2) - px(6)
        tags = ", ".join(entry.tags)
        if entry.tags and paint.tag_width(tags) > room:
            tags = entry.tags[0] + (f" +{len(entry.tags) - 1}" if len(entry.tags) > 1 else "")
        if tags:
            tags = paint.metrics(11).elidedText(tags, Qt.TextElideMode.ElideMiddle, room - px(8))
            ink = colors.muted if entry.is_down else colors.warning
            fill = colors.divider if entry.is_down else colors.caution
            paint.draw_tag(painter, line, tags, ink, fill)
            line.setRight(line.right() - paint.tag_width(tags) - px(4))
        ink = colors.muted if entry.is_down else colors.text
        line.setLeft(line.left() + paint.draw_text(painter, line, name, ink, 13, 600) + px(5))
        if not entry.is_foe and line.width() > px(30):
            paint.draw_text(painter, line, "party", colors.muted, 11)

    def _paint_pool(self, painter: QPainter, cell: QRect, place: int, pool: Pool) -> None:
        colors, meter = theme.colors, QRect(cell.left(), cell.bottom() + 1, cell.width(), px(4))
        if place == 2:
            points = f"{pool.current} {pool.label}" if len(pool.label) < 8 else pool.text
            paint.draw_text(painter, cell, points, colors.text, 11, 500)
            draw_pips(painter, meter, pool)
            return
        mark = QRect(cell.left(), cell.top() + px(4), px(10), px(10))
        icons.icon(("heart", "shield")[place], colors.muted).paint(painter, mark)
        beside_mark = cell.adjusted(px(12), 0, px(10), 0)
        paint.draw_text(painter, beside_mark, pool.text, colors.text, 11, 500)
        paint.draw_bar(painter, meter, pool.share, colors.armor if place else life_color(pool))

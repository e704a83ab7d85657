"""The order of turns, with each combatant's pools and conditions at a glance."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QRect, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QPainter
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from arpdesk.core.sheet import Pool
from arpdesk.engine.fight import Combatant, Fight
from arpdesk.engine.log import health_in_words
from arpdesk.engine.naming import with_present_names
from arpdesk.engine.rules import CombatRules
from arpdesk.gui.base import icons, theme
from arpdesk.gui.base.forms import tooltip
from arpdesk.gui.base.theme import px
from arpdesk.gui.widgets import painting as paint
from arpdesk.gui.widgets.meters import draw_pips
from arpdesk.gui.widgets.painting import Index

_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Home, Qt.Key.Key_End, Qt.Key.Key_Space)


class Entry(NamedTuple):
    id: str
    name: str
    is_foe: bool
    is_active: bool
    is_down: bool
    tags: Sequence[str]
    initiative: str = ""
    words: str = ""  # in place of the pools
    pools: Sequence[Pool | None] = ()  # life, guard, points

    @property
    def text(self) -> str:
        pools = (f"{pool.label} {pool.text}" for pool in self.pools if pool)
        return ", ".join(filter(None, [self.name, self.words, *pools, *self.tags]))


def entries(rules: CombatRules[Any], fight: Fight[Any], *, public: bool = False) -> list[Entry]:
    """For the players, the hidden are left out, and a foe's numbers are only words."""
    renamed = [combatant for combatant in fight.combatants if combatant.former_names]

    def entry(combatant: Combatant) -> Entry:
        glance = rules.glance(combatant)
        tags = [
            glance.state,
            "Fled" * combatant.fled,
            "Hidden" * combatant.hidden,
            *glance.conditions,
        ]
        if public:
            secrets = glance.secrets if combatant.side == "foes" else ()
            tags = [with_present_names(tag, renamed) for tag in tags if tag not in secrets]
        is_foe, is_down = combatant.side == "foes", bool(glance.state) or combatant.fled
        shown = Entry(
            combatant.id,
            combatant.name,
            is_foe,
            combatant.id == fight.active_id,
            is_down,
            [*filter(None, tags)],
        )
        if public and is_foe:
            return shown._replace(words="" if glance.state else health_in_words(glance.life))
        pools = glance.life, glance.guard, glance.points
        return shown._replace(initiative="" if public else glance.initiative, pools=pools)

    return [entry(combatant) for combatant in fight.combatants if not (public and combatant.hidden)]


class OrderList(QListWidget):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.entries: Sequence[Entry] = []
        self.setItemDelegate(_EntryPainter(self))
        self.setUniformItemSizes(True)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.set_toggling(False)
        self.is_a_guess = False  # the program made the selection, so a click replaces it

    @property
    def selected(self) -> list[str]:
        return [
            self.entries[row].id for row in sorted(index.row() for index in self.selectedIndexes())
        ]

    def set_toggling(self, on: bool) -> None:
        """While several targets are wanted, a plain click adds one or takes it away."""
        modes = QListWidget.SelectionMode
        self.setSelectionMode(modes.MultiSelection if on else modes.ExtendedSelection)

    def select(self, ids: Iterable[str]) -> None:
        wanted, selection = set(ids), QItemSelection()
        for row, entry in enumerate(self.entries):
            if entry.id in wanted:
                selection.select(index := self.model().index(row, 0), index)
        flags = QItemSelectionModel.SelectionFlag
        self.setAutoScroll(False)  # the active combatant stays in view
        for first in selection.indexes()[:1]:
            self.selectionModel().setCurrentIndex(first, flags.NoUpdate)
        self.selectionModel().select(selection, flags.ClearAndSelect)
        self.setAutoScroll(True)

    def show_entries(self, entries: Sequence[Entry]) -> None:
        old, selected = self.entries, self.selected
        with QSignalBlocker(self):
            while self.count() > len(entries):
                self.takeItem(self.count() - 1)
            self.entries = entries
            for row, entry in enumerate(entries):
                if row == self.count():
                    self.addItem(QListWidgetItem())
                if row >= len(old) or entry != old[row]:
                    self._describe(row, entry, was_active=row < len(old) and old[row].is_active)
            if self.selected != selected:
                self.select(selected)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (
            self.is_a_guess
            and event.button() == Qt.MouseButton.LeftButton
            and not event.modifiers()
        ):
            self.clearSelection()
        self.is_a_guess = False
        super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _LIST_KEYS or event.matches(QKeySequence.StandardKey.SelectAll):
            super().keyPressEvent(event)
        else:
            event.ignore()  # the page's

    def _describe(self, row: int, entry: Entry, was_active: bool) -> None:
        with QSignalBlocker(self.model()):  # or every row would be painted again
            self.item(row).setText(entry.text)
            self.item(row).setToolTip(tooltip(entry.text))
        self.update(self.model().index(row, 0))
        if entry.is_active and not was_active:
            self.scrollToItem(self.item(row))


class _EntryPainter(QStyledItemDelegate):
    def __init__(self, view: OrderList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, _option: QStyleOptionViewItem, _index: Index) -> QSize:
        return QSize(1, px(49))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, colors = self._view, theme.colors
        entry, box = view.entries[index.row()], option.rect.adjusted(0, 1, 0, 0)
        is_cursor = view.hasFocus() and index == view.currentIndex()
        is_selected = view.selectionModel().isSelected(index)
        edge = colors.text if is_selected else colors.border if is_cursor else ""
        paint.draw_box(painter, box, colors.selection if entry.is_active else "", edge, 6)
        inner = box.adjusted(px(8), px(3), -px(8), 0)
        self._paint_name(painter, QRect(inner.left(), inner.top(), inner.width(), px(19)), entry)
        line = QRect(inner.left(), inner.top() + px(19), inner.width(), px(17))
        paint.draw_text(painter, line, entry.words, colors.muted, 12)
        line.setWidth(inner.width() // 3 - px(8))
        for place, pool in enumerate(entry.pools):
            if pool:
                self._paint_pool(
                    painter, line.translated(place * (line.width() + px(12)), 0), place, pool
                )

    def _paint_name(self, painter: QPainter, line: QRect, entry: Entry) -> None:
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
            ink, fill = (
                (colors.muted, colors.divider)
                if entry.is_down
                else (colors.warning, colors.caution)
            )
            paint.draw_tag(painter, line, tags, ink, fill)
            line.setRight(line.right() - paint.tag_width(tags) - px(4))
        width = paint.draw_text(
            painter, line, name, colors.muted if entry.is_down else colors.text, 13, 600
        )
        line.setLeft(line.left() + width + px(5))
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
        paint.draw_text(
            painter, cell.adjusted(px(12), 0, px(10), 0), pool.text, colors.text, 11, 500
        )
        life = colors.health if pool.share > 0.25 else colors.danger
        paint.draw_bar(painter, meter, pool.share, (life, colors.armor)[place])

"""The order of turns, with each combatant's pools and conditions at a glance."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QPoint, QRect, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QListWidget, QWidget

from arpdesk.gui.base import theme
from arpdesk.gui.base.theme import px
from arpdesk.gui.combat import order_painting as drawing
from arpdesk.gui.combat.order_rows import Group, OrderRow
from arpdesk.gui.widgets import painting as paint
from arpdesk.gui.widgets.painting import Index
from arpdesk.gui.widgets.rows import update_items

_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Home, Qt.Key.Key_End, Qt.Key.Key_Space)
MOST_UNFOLDED = 8  # a larger group starts folded


class OrderList(QListWidget):
    """Lists the combatants in the order of turns. Its selection is an action's targets.

    There is an item for each combatant. A group's first item also holds the group's heading, and
    folding the group hides the others.
    """

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.rows: Sequence[OrderRow] = []
        self.is_a_guess = False  # the program made the selection, so a click replaces it
        self._folded: dict[str, bool] = {}  # as the GM has left them, by a member's id
        self._heights: list[int] = []  # 0 for an item that is folded away
        self._is_on_a_heading = False  # the mouse went down there
        paint.paint_rows_with(self, self._paint_item, self._height_of)
        self.set_toggling(False)
        self.itemSelectionChanged.connect(self._repaint_folded)

    @property
    def selected(self) -> list[str]:
        places = sorted(index.row() for index in self.selectionModel().selectedIndexes())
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
            shown = self.model().index(self._shown_at(first.row()), 0)
            self.selectionModel().setCurrentIndex(shown, flags.NoUpdate)
        self.selectionModel().select(selection, flags.ClearAndSelect)
        self.setAutoScroll(True)

    def show_rows(self, rows: Sequence[OrderRow]) -> None:
        old, selected = self.rows, self.selected
        with QSignalBlocker(self):
            self.rows = rows
            changed = update_items(self, old, rows, _describe)
            if changed or len(old) != len(rows):
                self._lay_out()
            for place in changed:
                if group := rows[place].group:  # its heading sums up the members
                    self.update(self.model().index(place - group.ids.index(rows[place].id), 0))
                if rows[place].is_active and not (place < len(old) and old[place].is_active):
                    self.scrollToItem(self.item(self._shown_at(place)))
            if self.selected != selected:
                self.select(selected)

    # Groups

    def is_folded(self, group: Group) -> bool:
        return self._folded.get(group.ids[0], len(group.ids) > MOST_UNFOLDED)

    def fold_selected(self) -> None:
        """Fold the groups of the selected combatants, or unfold them."""
        for group in self._selected_groups():
            self._fold(group)

    def select_groups(self) -> None:
        """Widen the selection to the whole of each group that it touches."""
        more = [id for group in self._selected_groups() for id in self._standing_in(group)]
        self.select([*self.selected, *more])
        self.is_a_guess = False

    def _selected_groups(self) -> set[Group]:
        selected = set(self.selected)
        return {row.group for row in self.rows if row.group and row.id in selected}

    def _members(self, group: Group) -> list[OrderRow]:
        return [row for row in self.rows if row.group is group]

    def _standing_in(self, group: Group) -> list[str]:
        """Return the members that are up or, if none is, all of them."""
        return [row.id for row in self._members(group) if not row.is_down] or [*group.ids]

    def _fold(self, group: Group) -> None:
        self._folded |= dict.fromkeys(group.ids, not self.is_folded(group))
        self._lay_out()
        self.viewport().update()

    def _shown_at(self, place: int) -> int:
        """Return the place of the item that shows this combatant."""
        row = self.rows[place]
        is_folded = row.group and self.is_folded(row.group)
        return place - row.group.ids.index(row.id) if row.group and is_folded else place

    def _heading_at(self, point: QPoint) -> Group | None:
        if not (index := self.indexAt(point)).isValid():
            return None
        row = self.rows[index.row()]
        if not (group := row.group) or group.ids[0] != row.id:
            return None
        is_above = point.y() < self.visualRect(index).top() + px(drawing.HEADING)
        return group if is_above or self.is_folded(group) else None

    # The mouse and the keys

    def mousePressEvent(self, event: QMouseEvent) -> None:
        is_left, point = event.button() == Qt.MouseButton.LeftButton, event.position().toPoint()
        group = self._heading_at(point)
        self._is_on_a_heading = bool(group)
        if group and is_left and point.x() < px(drawing.MARGIN + drawing.CHEVRON):
            self._fold(group)
            return
        if self.is_a_guess and is_left and not event.modifiers():
            self.clearSelection()
        self.is_a_guess = False
        if not group:
            super().mousePressEvent(event)
            return
        is_toggling = self.selectionMode() == QListWidget.SelectionMode.MultiSelection
        members, selected = set(self._standing_in(group)), set(self.selected)
        if is_left and (is_toggling or event.modifiers()):
            self.select(selected - members if members <= selected else selected | members)
        elif is_left or not members <= selected:  # a right click keeps a wider selection
            self.select(members)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if group := self._heading_at(event.position().toPoint()):
            self._fold(group)
        else:
            super().mouseDoubleClickEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._is_on_a_heading:
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self._is_on_a_heading:
            super().mouseReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.SelectAll):
            self.select(row.id for row in self.rows)
        elif event.key() in _LIST_KEYS:
            before = self.selected
            super().keyPressEvent(event)
            self._widen_to_folded(before)
        else:
            event.ignore()  # the page's

    def _widen_to_folded(self, before: list[str]) -> None:
        """A key that selects a folded group's item, or lets it go, means the whole group."""
        group = self.rows[self.currentRow()].group if self.currentRow() >= 0 else None
        if group and self.is_folded(group) and (now := self.selected) != before:
            others = [id for id in now if id not in group.ids]
            self.select([*others, *(self._standing_in(group) if group.ids[0] in now else ())])

    # Drawing

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._lay_out()

    def _lay_out(self) -> None:
        width, heights = self.viewport().width(), []
        for row in self.rows:
            is_first = bool(row.group and row.group.ids[0] == row.id)
            if row.group and self.is_folded(row.group):
                heights.append(px(drawing.FULL) * is_first)
            else:
                heights.append(drawing.height_of(row, width) + px(drawing.HEADING) * is_first)
        if heights != self._heights:
            self._heights = heights
            for place, height in enumerate(heights):
                self.setRowHidden(place, not height)
            self.scheduleDelayedItemsLayout()

    def _height_of(self, place: int) -> int:
        return self._heights[place] if place < len(self._heights) else 1

    def _repaint_folded(self) -> None:
        if 0 in self._heights:  # Qt does not know that another item shows a hidden one
            self.viewport().update()

    def _paint_item(self, painter: QPainter, rect: QRect, index: Index) -> None:
        row, box = self.rows[index.row()], rect.adjusted(0, 1, 0, 0)
        is_cursor = self.hasFocus() and index == self.currentIndex()
        if group := row.group:
            self._paint_backing(painter, rect, group, row.id)
            if row.id == group.ids[0]:
                members, is_folded = self._members(group), self.is_folded(group)
                heading = QRect(box.left(), box.top(), box.width(), px(drawing.HEADING))
                if is_folded:
                    self._paint_folded(painter, box, members, is_cursor)
                drawing.draw_heading(painter, heading, group.title, members, is_folded)
                if is_folded:
                    return
                box.setTop(heading.bottom())
        is_selected = self.selectionModel().isSelected(index)
        _draw_frame(painter, box, row.is_active, is_selected, is_cursor)
        paint.draw_cached(painter, box, drawing.draw_row, row)  # Qt repaints all as focus moves

    def _paint_backing(self, painter: QPainter, rect: QRect, group: Group, id: str) -> None:
        """Paint this item's slice of the one rounded card that lies behind its group."""
        is_last = id == group.ids[-1] or self.is_folded(group)
        card = rect.adjusted(0, 1 if id == group.ids[0] else -12, 0, 0 if is_last else 12)
        painter.save()
        painter.setClipRect(rect)
        paint.draw_box(painter, card, theme.colors.card, theme.colors.divider, 6)
        painter.restore()

    def _paint_folded(
        self, painter: QPainter, box: QRect, members: Sequence[OrderRow], is_cursor: bool
    ) -> None:
        ids = set(self.selected)
        selected = [member for member in members if member.id in ids]
        active = next((member for member in members if member.is_active), None)
        _draw_frame(painter, box, bool(active), bool(selected), is_cursor)
        named = selected[0].name if len(selected) == 1 else f"{len(selected)} selected"
        named = f"▶ {active.name}" if active else named if selected else ""
        drawing.draw_folded(painter, box.adjusted(0, px(drawing.HEADING), 0, 0), members, named)


def _draw_frame(
    painter: QPainter, box: QRect, is_active: bool, is_selected: bool, is_cursor: bool
) -> None:
    colors = theme.colors
    edge = colors.text if is_selected else colors.border if is_cursor else ""
    paint.draw_box(painter, box, colors.selection if is_active else "", edge, 6)


def _describe(row: OrderRow) -> tuple[str, str]:
    return row.text + (", acting now" if row.is_active else ""), row.text

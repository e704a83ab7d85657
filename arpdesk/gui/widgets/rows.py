"""The list in which entries, levels, problems and differences are shown and chosen."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QEvent, QPoint, QRect, QSignalBlocker, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QGuiApplication,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QResizeEvent,
)
from PySide6.QtWidgets import QListWidget, QScrollArea, QWidget

from arpdesk.gui.base import theme
from arpdesk.gui.base.events import ENTER
from arpdesk.gui.base.forms import tooltip
from arpdesk.gui.base.screen_readers import announce
from arpdesk.gui.base.theme import px
from arpdesk.gui.widgets import painting as paint
from arpdesk.gui.widgets.painting import Index

T = TypeVar("T")


class Row(NamedTuple):
    """Says what one row of a `RowList` shows. `checked` is None if it has no tick box."""

    id: str
    title: str = ""
    note: str = ""  # muted, beside the title
    aside: str = ""  # at the right, or under the title if it is too long
    detail: str = ""  # wrapped, under the title
    tag: str = ""
    checked: bool | None = None
    dim: bool = False
    tip: str = ""


def and_more(count: int) -> list[Row]:
    """Return a last row that counts what a list leaves out, if it leaves out anything."""
    return [Row("", f"and {count:,} more", dim=True)] if count > 0 else []


class _Places(NamedTuple):
    """Says where a row's title line and wrapped detail go, and which texts they get."""

    line: QRect
    under: QRect
    aside: str
    detail: str
    height: int


@lru_cache(maxsize=1024)
def place_row(row: Row, list_width: int, is_bare: bool) -> _Places:
    """Work out the layout of a row in a list of this width."""
    margin, pad = (px(2), px(2)) if is_bare else (px(12), px(7))
    left = margin + (0 if row.checked is None else px(26))
    width = list_width - left - margin
    line = QRect(left, pad, width, px(20) if row.title else 0)
    aside, detail = row.aside, row.detail
    if paint.width_of(aside, 12) > width * 0.42:
        aside, detail = "", f"{aside}\n{detail}".strip()
    under = QRect(left, pad + line.height(), width, paint.height_of(detail, width))
    return _Places(line, under, aside, detail, under.top() + under.height() + pad)


def scroll_into_view(widget: QWidget, y: int = 0, margin: int = 60) -> None:
    """Scroll the page that holds a widget until that height of it is in view."""
    area = widget.parentWidget()
    while area and not isinstance(area, QScrollArea):
        area = area.parentWidget()
    if isinstance(area, QScrollArea) and (page := area.widget()):
        area.ensureVisible(0, widget.mapTo(page, widget.rect().topLeft()).y() + y, 0, margin)


def update_items(
    view: QListWidget, old: Sequence[T], new: Sequence[T], describe: Callable[[T], tuple[str, str]]
) -> list[int]:
    """Make a painted list's items match its new rows, and return the places that changed.

    `describe` gives a row's text, for screen readers and for finding it by typing, and its tooltip.
    """
    while view.count() > len(new):
        view.takeItem(view.count() - 1)
    view.addItems([""] * (len(new) - view.count()))  # at once, as each addition lays all out
    changed = [n for n, row in enumerate(new) if n >= len(old) or row != old[n]]
    for place in changed:
        text, tip = describe(new[place])
        with QSignalBlocker(view.model()):  # or every row would be painted again
            view.item(place).setText(text)
            view.item(place).setToolTip(tooltip(tip))
        view.update(view.model().index(place, 0))
    return changed


class RowList(QListWidget):
    """Shows `Row`s, and says which one the user points at or chooses.

    Its form configures it. With the vertical scroll bar off, it grows with its rows and leaves the
    scrolling to the page. The property `one_of` makes the tick boxes round. With
    `only_the_box_ticks`, a click elsewhere in a row just selects it. The role "bare" is for a
    compact list whose rows act as links.
    """

    chosen = Signal(str)  # by a click or Space on a row with a tick box, or else by opening it
    pointed = Signal(str)  # by the mouse or the arrow keys; "" on leaving

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.rows: Sequence[Row] = []
        self.pointed_id = self.hint = ""
        self.title_width = 0
        self._laid_out: list[int] = []
        paint.paint_rows_with(self, self._paint_row, self._height_of)
        self.setMouseTracking(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.entered.connect(lambda index: self._point(self.rows[index.row()].id))
        self.currentRowChanged.connect(self._on_move)

    @property
    def current_id(self) -> str:
        return self.rows[self.currentRow()].id if 0 <= self.currentRow() < len(self.rows) else ""

    @property
    def is_bare(self) -> bool:
        return bool(self.property("role") == "bare")

    def show_hints(self, describe: Callable[[str], str]) -> None:
        """While a row is pointed at, show in it what choosing it would change."""
        self.pointed.connect(lambda id: setattr(self, "hint", describe(id)))

    def set_rows(self, rows: Iterable[Row], if_none: str = "") -> None:
        """Show these rows, or else the words `if_none`. Only rows that changed are repainted."""
        rows = list(rows) or ([Row("", if_none, dim=True)] if if_none else [])
        if rows == self.rows:
            return
        old, current = self.rows, self.current_id
        self.rows = rows
        if self.hint:
            self.hint = ""
            self.viewport().update()
        widths = (paint.width_of(row.title, 13, 600) for row in rows if row.note)
        self.title_width = max(widths, default=0)
        update_items(self, old, rows, self._describe)
        if current != self.current_id:
            self.select(current)
        self._lay_out()

    def select(self, id: str) -> None:
        """Make the row with this id current. If it is gone, keep the same place in the list."""
        ids = [row.id for row in self.rows]
        self.setCurrentRow(ids.index(id) if id in ids else min(self.currentRow(), len(ids) - 1))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in ENTER and not self.window().isModal()
        if self.current_id and (is_enter or event.key() == Qt.Key.Key_Space):
            self.chosen.emit(self.current_id)
            if self.current_id and (row := self.rows[self.currentRow()]).checked is not None:
                announce(self, self._describe(row)[0])
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if event.button() == Qt.MouseButton.LeftButton:
            self._choose_at(event.position().toPoint(), double=False)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._choose_at(event.position().toPoint(), double=True)

    def leaveEvent(self, _event: QEvent) -> None:
        self._point("")

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._point("")

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._lay_out()  # Qt does not when a scroll bar appears, though the text wraps anew
        self._fit()

    def _describe(self, row: Row) -> tuple[str, str]:
        state = {None: "", True: "chosen", False: "not chosen"}[row.checked]
        return ", ".join(filter(None, [row.title, row.note, row.aside, row.detail, state])), row.tip

    def _heights(self) -> list[int]:
        shape = self.viewport().width(), self.is_bare
        return [place_row(row, *shape).height for row in self.rows]

    def _lay_out(self) -> None:
        if (heights := self._heights()) != self._laid_out:
            self._laid_out = heights
            self.scheduleDelayedItemsLayout()
            self._fit()

    def _fit(self) -> None:
        if self.verticalScrollBarPolicy() == Qt.ScrollBarPolicy.ScrollBarAlwaysOff:
            self.setFixedHeight(max(sum(self._heights()), px(20)) + 2 * self.frameWidth())

    def _choose_at(self, point: QPoint, double: bool) -> None:
        if (index := self.indexAt(point)).isValid() and (row := self.rows[index.row()]).id:
            is_on_box = point.x() < px(36) or not self.property("only_the_box_ticks")
            ticks = row.checked is not None and is_on_box
            if (ticks or self.is_bare) != double:
                self.chosen.emit(row.id)

    def _on_move(self, _row: int) -> None:
        if self.hasFocus() and self.current_id:
            self._point(self.current_id)
            if not QGuiApplication.mouseButtons():  # the page stays still under a click
                scroll_into_view(self, self.visualRect(self.currentIndex()).center().y())

    def _point(self, id: str) -> None:
        if id != self.pointed_id:
            self.pointed_id, self.hint = id, ""
            self.pointed.emit(id)
            self.viewport().update()

    def _height_of(self, place: int) -> int:
        if place >= len(self.rows):
            return 1
        return place_row(self.rows[place], self.viewport().width(), self.is_bare).height

    def _paint_row(self, painter: QPainter, rect: QRect, index: Index) -> None:
        colors, row = theme.colors, self.rows[index.row()]
        places = place_row(row, self.viewport().width(), self.is_bare)
        selects = row.checked is None or self.property("only_the_box_ticks")
        stays = selects and not self.is_bare
        if index.row() == self.currentRow() and (self.hasFocus() or stays):
            edge = colors.accent if self.hasFocus() else ""
            paint.draw_box(painter, rect.adjusted(0, 1, 0, 0), colors.selection, edge, 6)
        elif row.id and row.id == self.pointed_id:
            paint.draw_box(painter, rect.adjusted(0, 1, 0, 0), colors.window, radius=6)
        if index.row() and not self.is_bare:
            painter.fillRect(rect.left(), rect.top(), rect.width(), 1, QColor(colors.divider))
        painter.translate(0, rect.top())
        if row.checked is not None:
            box = QRect(places.line.left() - px(26), places.line.top() + px(2), px(16), px(16))
            paint.draw_tick(painter, box, row.checked, bool(self.property("one_of")))
        self._paint_line(painter, row, places)
        color = colors.text if not row.title else colors.muted
        paint.draw_wrapped(painter, places.under, places.detail, color)
        painter.translate(0, -rect.top())

    def _paint_line(self, painter: QPainter, row: Row, places: _Places) -> None:
        colors, line = theme.colors, QRect(places.line)
        ink = colors.muted if row.dim else colors.text
        if row.tag:
            paint.draw_tag(painter, line, row.tag)
            line.setRight(line.right() - paint.tag_width(row.tag) - px(10))
        hint = self.hint if row.id == self.pointed_id else ""
        if places.aside and not hint:
            width = paint.draw_text(painter, line, places.aside, ink, 12, align=paint.RIGHT)
            line.setRight(line.right() - width - px(10))
        width = paint.draw_text(painter, line, row.title, ink, 13, 400 if row.dim else 600)
        width = max(width, min(self.title_width, places.line.width() // 3))  # the notes line up
        line.setLeft(line.left() + width + px(14))
        if line.width() > px(20):
            color, weight = (colors.accent, 600) if hint else (colors.muted, 400)
            paint.draw_text(painter, line, hint or row.note, color, 12, weight)

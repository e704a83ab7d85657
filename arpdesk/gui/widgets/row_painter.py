"""How a row of a RowList is laid out and drawn."""

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import (
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QSize,
)
from PySide6.QtGui import (
    QColor,
    QPainter,
)
from PySide6.QtWidgets import (
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from arpdesk.gui.base import theme
from arpdesk.gui.base.theme import px
from arpdesk.gui.widgets import painting as paint

if TYPE_CHECKING:
    from arpdesk.gui.widgets.rows import RowList

Index = QModelIndex | QPersistentModelIndex


class Row(NamedTuple):
    id: str
    title: str = ""
    note: str = ""  # muted, beside the title
    aside: str = ""  # at the right, or under the title if it is too long
    detail: str = ""  # wrapped, under the title
    tag: str = ""
    checked: bool | None = None
    dim: bool = False
    tip: str = ""


class _Places(NamedTuple):
    line: QRect
    under: QRect
    aside: str
    detail: str
    height: int


@lru_cache(maxsize=1024)
def place_row(row: Row, list_width: int, is_bare: bool) -> _Places:
    margin, pad = (px(2), px(2)) if is_bare else (px(12), px(7))
    left = margin + (0 if row.checked is None else px(26))
    width = list_width - left - margin
    line = QRect(left, pad, width, px(20) if row.title else 0)
    aside, detail = row.aside, row.detail
    if paint.width_of(aside, 12) > width * 0.42:
        aside, detail = "", f"{aside} {detail}".strip()
    under = QRect(left, pad + line.height(), width, paint.height_of(detail, width))
    return _Places(line, under, aside, detail, under.top() + under.height() + pad)


class RowPainter(QStyledItemDelegate):
    def __init__(self, view: "RowList") -> None:
        super().__init__(view)
        self._view = view

    def _place(self, index: Index) -> _Places:
        view = self._view
        return place_row(view.rows[index.row()], view.viewport().width(), view.is_bare)

    def sizeHint(self, _option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, self._place(index).height if index.row() < len(self._view.rows) else 1)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, colors, rect = self._view, theme.colors, option.rect
        row = view.rows[index.row()]
        places = self._place(index)
        selects = row.checked is None or view.only_the_box_ticks
        stays = selects and not view.is_bare
        if index.row() == view.currentRow() and (view.hasFocus() or stays):
            edge = colors.accent if view.hasFocus() else ""
            paint.draw_box(painter, rect.adjusted(0, 1, 0, 0), colors.selection, edge, 6)
        elif row.id and row.id == view.pointed_id:
            paint.draw_box(painter, rect.adjusted(0, 1, 0, 0), colors.window, radius=6)
        if index.row() and not view.is_bare:
            painter.fillRect(rect.left(), rect.top(), rect.width(), 1, QColor(colors.divider))
        painter.translate(0, rect.top())
        if row.checked is not None:
            self._paint_tick(painter, places.line, row.checked)
        self._paint_line(painter, row, places)
        color = colors.text if not row.title else colors.muted
        paint.draw_wrapped(painter, places.under, places.detail, color)
        painter.translate(0, -rect.top())

    def _paint_tick(self, painter: QPainter, line: QRect, checked: bool) -> None:
        box = QRect(line.left() - px(26), line.top() + px(2), px(16), px(16))
        paint.draw_tick(painter, box, checked, self._view.one_of)

    def _paint_line(self, painter: QPainter, row: Row, places: _Places) -> None:
        view, colors, line = self._view, theme.colors, QRect(places.line)
        ink = colors.muted if row.dim else colors.text
        if row.tag:
            paint.draw_tag(painter, line, row.tag)
            line.setRight(line.right() - paint.tag_width(row.tag) - px(10))
        hint = view.hint if row.id == view.pointed_id else ""
        if places.aside and not hint:
            width = paint.draw_text(painter, line, places.aside, ink, 12, align=paint.RIGHT)
            line.setRight(line.right() - width - px(10))
        width = paint.draw_text(painter, line, row.title, ink, 13, 400 if row.dim else 600)
        line.setLeft(
            line.left() + max(width, min(view.title_width, places.line.width() // 3)) + px(14)
        )
        if line.width() > px(20):
            color, weight = (colors.accent, 600) if hint else (colors.muted, 400)
            paint.draw_text(painter, line, hint or row.note, color, 12, weight)

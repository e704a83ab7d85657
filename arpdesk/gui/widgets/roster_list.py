"""The party and the NPCs, as a list under two headings."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QRect, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListView, QWidget

from arpdesk.gui.base import theme
from arpdesk.gui.base.forms import tooltip
from arpdesk.gui.base.theme import px
from arpdesk.gui.widgets import painting as paint
from arpdesk.gui.widgets.painting import Index
from arpdesk.storage.listing import Listing

KINDS = {"pc": "Player characters", "npc": "NPCs"}
MAX_MEASURED = 200  # lines. In a longer list all are as high as a character's, which is quicker


class _Heading(NamedTuple):
    """The line above the characters of one kind, with their number."""

    title: str
    size: int


class _Model(QAbstractListModel):
    """Gives Qt the lines of a `RosterList`."""

    lines: Sequence[Listing | _Heading] = ()

    def rowCount(self, _parent: Index = QModelIndex()) -> int:  # noqa: B008
        return len(self.lines)

    def flags(self, index: Index) -> Qt.ItemFlag:
        is_heading = index.isValid() and isinstance(self.lines[index.row()], _Heading)
        return Qt.ItemFlag.NoItemFlags if is_heading else super().flags(index)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        line = self.lines[index.row()]
        text = line.title if isinstance(line, _Heading) else f"{line.name}, {line.summary}"
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(text)
        return text if role == Qt.ItemDataRole.DisplayRole else None


class RosterList(QListView):
    """Lists the characters on the Characters page, and says which one the user opens."""

    opened = Signal(str)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._model = _Model(self)
        self._places: dict[str, int] = {}
        self.setModel(self._model)
        paint.paint_rows_with(self, self._paint_line, self._height_of)
        self.selectionModel().selectionChanged.connect(self._on_select)

    @property
    def listings(self) -> list[Listing]:
        return [line for line in self._model.lines if isinstance(line, Listing)]

    def index_of(self, id: str) -> QModelIndex:
        return self._model.index(self._places.get(id, -1))

    def show_listings(self, listings: Sequence[Listing], current: str) -> None:
        lines: list[Listing | _Heading] = []
        for kind, group in groupby(listings, lambda listing: listing.kind):
            members = list(group)
            lines += [_Heading(KINDS[kind], len(members)), *members]
        self.setUniformItemSizes(len(lines) > MAX_MEASURED)
        places = {line.id: n for n, line in enumerate(lines) if isinstance(line, Listing)}
        if places != self._places:
            self._model.beginResetModel()
            self._model.lines, self._places = lines, places
            self._model.endResetModel()
        else:
            old, self._model.lines = self._model.lines, lines
            for place in (n for n, line in enumerate(lines) if line != old[n]):
                self.update(self._model.index(place))
        if self.index_of(current) not in self.selectedIndexes():
            self.setCurrentIndex(self.index_of(current))

    def _on_select(self) -> None:
        for index in self.selectedIndexes():
            if isinstance(line := self._model.lines[index.row()], Listing):
                self.opened.emit(line.id)

    def _height_of(self, place: int) -> int:
        is_heading = isinstance(self._model.lines[place], _Heading)
        return px(26 if is_heading and not self.uniformItemSizes() else 45)

    def _paint_line(self, painter: QPainter, rect: QRect, index: Index) -> None:
        colors, line = theme.colors, self._model.lines[index.row()]
        inner = rect.adjusted(px(8), px(4), -px(8), -px(4))
        if isinstance(line, _Heading):
            paint.draw_text(painter, inner, line.title, colors.muted, 11, 600)
            paint.draw_text(painter, inner, str(line.size), colors.muted, 11, align=paint.RIGHT)
            return
        if index in self.selectedIndexes():
            edge = colors.accent if self.hasFocus() else ""
            paint.draw_box(painter, rect, colors.selection, edge, 6)
        top = QRect(inner.left(), inner.top(), inner.width(), px(20))
        paint.draw_text(painter, top.translated(0, px(18)), line.summary, colors.muted, 11)
        taken = paint.draw_text(painter, top, line.life, colors.muted, 11, align=paint.RIGHT)
        top.setRight(top.right() - taken - px(24 if line.problems else 6))
        width = paint.draw_text(painter, top, line.name, colors.text, 13, 600)
        if line.problems:
            paint.draw_problem_mark(painter, top.left() + width + px(5), top.top() + px(3))

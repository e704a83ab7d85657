"""A row of painted buttons, such as cards, which shrink and then wrap to fit."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QMenu, QSizePolicy, QWidget

from arpdesk.gui.base import theme
from arpdesk.gui.base.events import ENTER
from arpdesk.gui.base.forms import set_tip, shortened
from arpdesk.gui.base.theme import px
from arpdesk.gui.widgets import painting as paint

Draw = Callable[[QPainter, QRect, Any, bool], None]  # the flag says that it is pointed at
Press = Callable[[], object]
FillMenu = Callable[[QMenu], object]


def unscaled_width(text: str, size: int, weight: int = 400) -> int:
    """Return a text's width as it is with the usual system font, for a tile's `widths`."""
    return paint.width_of(text, size, weight) * 100 // px(100) + 1


class Tile(NamedTuple):
    """Describes one button of a `TileRow`. Without `press`, a click opens its menu."""

    draw: Draw
    look: Hashable  # what `draw` is given. The button is repainted only when this changes.
    name: str  # for a screen reader
    widths: tuple[int, int]  # the least and the most that it takes
    press: Press | None = None
    fill_menu: FillMenu | None = None
    tip: str = ""


class TileButton(QAbstractButton):
    """Shows one tile."""

    def __init__(self, parent: QWidget, tile: Tile) -> None:
        super().__init__(parent)
        self.tile = tile._replace(name="", look=None)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys in the command box
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda: (self.tile.press or self.open_menu)())

    def show_tile(self, tile: Tile) -> None:
        before, self.tile = self.tile, tile
        if (before.look, before.name, before.tip) != (tile.look, tile.name, tile.tip):
            self.setAccessibleName(tile.name)
            set_tip(self, shortened(f"{tile.name}. {tile.tip}".strip(), 1500))
            self.update()

    def open_menu(self) -> None:
        if self.tile.fill_menu:
            menu = QMenu(self, toolTipsVisible=True)
            menu.aboutToHide.connect(menu.deleteLater)
            self.tile.fill_menu(menu)
            menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def contextMenuEvent(self, _event: QContextMenuEvent) -> None:
        self.open_menu()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.click() if event.key() in ENTER else super().keyPressEvent(event)

    def paintEvent(self, _event: QPaintEvent) -> None:
        tile, is_pointed_at = self.tile, self.hasFocus() or self.underMouse()
        with QPainter(self) as painter:
            paint.draw_cached(painter, self.rect(), tile.draw, tile.look, is_pointed_at)


class TileRow(QWidget):
    """Sets tiles side by side, as wide and as high as there is room for."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.empty_text = ""
        self.aspect = 99.0  # no tile grows wider than so many times its height
        self._widgets: list[TileButton] = []
        self._widths: list[tuple[int, int]] = []
        self._heights, self._gap, self._is_column = (30, 30), 8, False
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    @property
    def buttons(self) -> list[TileButton]:
        return self._widgets[: len(self._widths)]

    def set_shape(self, heights: tuple[int, int], gap: int = 8, is_column: bool = False) -> None:
        """Set the least and the most height of a tile, and the gap between two."""
        self._heights, self._gap, self._is_column = heights, gap, is_column
        self._arrange()

    def show_tiles(self, tiles: Sequence[Tile]) -> None:
        for tile in tiles[len(self._widgets) :]:
            self._widgets.append(widget := TileButton(self, tile))
            QWidget.setTabOrder(self._widgets[-2] if self._widgets[1:] else self, widget)
        for widget, tile in zip(self._widgets, tiles, strict=False):
            widget.show_tile(tile)
        if (widths := [tile.widths for tile in tiles]) != self._widths:
            self._widths = widths
            self._arrange()
            for place, widget in enumerate(self._widgets):
                widget.setVisible(place < len(tiles))
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(1, self.minimumHeight())

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, _event: QPaintEvent) -> None:
        if not self._widths:
            with QPainter(self) as painter:
                color = theme.ON_FELT
                paint.draw_text(painter, self.rect(), self.empty_text, color, align=paint.CENTER)

    def _rows(self) -> list[list[int]]:
        """Return the places of the tiles in each row, with as many as fit at their narrowest."""
        rows: list[list[int]] = []
        room = 0
        for place, (least, _) in enumerate(self._widths):
            if self._is_column or px(least) > room:
                rows.append([])
                room = self.width()
            rows[-1].append(place)
            room -= px(least) + px(self._gap)
        return rows

    def _growth(self, row: list[int]) -> float:
        """Return how far a row's tiles can go from their least width to their most, up to 1."""
        least, most = (sum(px(self._widths[place][end]) for place in row) for end in (0, 1))
        spare = self.width() - px(self._gap) * (len(row) - 1) - least
        return max(0, min(1, spare / max(1, most - least)))

    def _arrange(self) -> None:
        rows, gap = self._rows(), px(self._gap)
        count = len(rows) or 1
        lowest, highest = (count * (px(height) + gap) - gap for height in self._heights)
        if (lowest, highest) != (self.minimumHeight(), self.maximumHeight()):
            self.setMinimumHeight(lowest)
            self.setMaximumHeight(highest)
            self.updateGeometry()
        height = (self.height() + gap) // count - gap
        growth = min(map(self._growth, rows), default=0)
        for number, row in enumerate(rows):
            left = 0
            for place in row:
                least, most = map(px, self._widths[place])
                grown = min(least + growth * (most - least), max(least, height * self.aspect))
                width = min(self.width(), int(grown))
                self._widgets[place].setGeometry(left, number * (height + gap), width, height)
                left += width + gap

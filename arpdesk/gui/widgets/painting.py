"""Drawing functions that the painted widgets share."""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QAbstractItemView, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from arpdesk.gui.base import icons, theme
from arpdesk.gui.base.theme import px

Index = QModelIndex | QPersistentModelIndex
PaintItem = Callable[[QPainter, QRect, Index], None]
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTER = Qt.AlignmentFlag.AlignCenter
_WRAP = Qt.TextFlag.TextWordWrap


@cache
def metrics(size: int = theme.BODY, weight: int = 400) -> QFontMetrics:
    return QFontMetrics(theme.font(size, weight))


@lru_cache(maxsize=4096)
def width_of(text: str, size: int = theme.BODY, weight: int = 400) -> int:
    return metrics(size, weight).horizontalAdvance(text) + 1


@lru_cache(maxsize=4096)
def height_of(text: str, width: int, size: int = 12, weight: int = 400) -> int:
    """Return the height of the text when it is wrapped to this width."""
    box = metrics(size, weight).boundingRect(0, 0, max(1, width), 0, _WRAP, text)
    return box.height() if text else 0


@cache
def _one_line(align: Qt.AlignmentFlag) -> int:
    return int(align | Qt.TextFlag.TextSingleLine)


def draw_text(
    painter: QPainter,
    rect: QRect,
    text: str,
    color: str,
    size: int = theme.BODY,
    weight: int = 400,
    align: Qt.AlignmentFlag = LEFT,
) -> int:
    """Draw one line, shortened to fit, and return its width."""
    if not text:
        return 0
    if (width := width_of(text, size, weight)) > rect.width():
        text = metrics(size, weight).elidedText(text, Qt.TextElideMode.ElideRight, rect.width())
    painter.setFont(theme.font(size, weight))
    painter.setPen(QColor(color))
    painter.drawText(rect, _one_line(align), text)
    return min(width, rect.width())


def draw_wrapped(
    painter: QPainter, rect: QRect, text: str, color: str, size: int = 12, weight: int = 400
) -> None:
    painter.setFont(theme.font(size, weight))
    painter.setPen(QColor(color))
    painter.drawText(rect, _WRAP, text)


def draw_cached(painter: QPainter, rect: QRect, draw: Callable[..., None], *look: Hashable) -> None:
    """Call `draw(painter, rect, *look)`, or copy what that drew before. It may read nothing else.

    This suits what is slow to draw and comes back in every turn of play.
    """
    size = rect.width(), rect.height(), painter.device().devicePixelRatioF()
    painter.drawPixmap(rect.topLeft(), _picture(draw, look, size, theme.colors))


@lru_cache(maxsize=128)
def _picture(
    draw: Callable[..., None],
    look: tuple[Hashable, ...],
    size: tuple[int, int, float],
    _: theme.Colors,
) -> QPixmap:
    width, height, ratio = size
    picture = QPixmap(max(1, round(width * ratio)), max(1, round(height * ratio)))
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        draw(painter, QRect(0, 0, width, height), *look)
    return picture


def draw_box(
    painter: QPainter, rect: QRect | QRectF, fill: str = "", line: str = "", radius: float = 4
) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(QColor(line)) if line else Qt.PenStyle.NoPen)
    inset = 0.5 if line else 0
    painter.drawRoundedRect(QRectF(rect).adjusted(inset, inset, -inset, -inset), radius, radius)


def draw_bar(painter: QPainter, rect: QRect, share: float, color: str) -> None:
    draw_box(painter, rect, theme.colors.divider, radius=rect.height() / 2)
    if share > 0:
        filled = QRectF(rect)
        filled.setWidth(max(rect.height(), rect.width() * min(1, share)))
        draw_box(painter, filled, color, radius=rect.height() / 2)


def tag_width(text: str) -> int:
    return width_of(text, 11) + px(10) if text else 0


def draw_tag(painter: QPainter, line: QRect, text: str, color: str = "", fill: str = "") -> None:
    """Draw a small label at the right end of a line."""
    box = QRect(line.right() - tag_width(text) + 1, 0, tag_width(text), px(17))
    box.moveTop(line.center().y() - box.height() // 2 + 1)
    draw_box(painter, box, fill or theme.colors.window)
    draw_text(painter, box, text, color or theme.colors.muted, 11, align=CENTER)


def draw_tick(painter: QPainter, box: QRect, checked: bool, is_round: bool = False) -> None:
    colors = theme.colors
    fill, edge = (colors.accent, "") if checked else (colors.card, colors.border)
    draw_box(painter, box, fill, edge, px(8) if is_round else 4)
    if checked:
        icons.icon("check-light", colors.on_accent).paint(painter, box.adjusted(2, 2, -2, -2))


def draw_problem_mark(painter: QPainter, left: int, top: int) -> None:
    icons.icon("alert-outline", theme.colors.warning).paint(painter, left, top, px(14), px(14))


class Delegate(QStyledItemDelegate):
    """Lets a list or a table paint its own items, and say how high each row is."""

    def __init__(self, view: QWidget, paint: PaintItem, height: Callable[[int], int]) -> None:
        super().__init__(view)
        self._paint, self._height = paint, height

    def sizeHint(self, _option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, self._height(index.row()))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        self._paint(painter, option.rect, index)


def paint_rows_with(
    view: QAbstractItemView, paint: PaintItem, height: Callable[[int], int]
) -> None:
    """Make a list paint its own rows, which fill its width and scroll smoothly."""
    view.setItemDelegate(Delegate(view, paint, height))
    view.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
    view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

"""Draws Illevar's cards. Each kind gives its picture whatever height its words leave."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPen

from arpdesk.gui.base import icons, theme
from arpdesk.gui.base.theme import px
from arpdesk.gui.systems.illevar import colors as hues
from arpdesk.gui.widgets import painting as paint
from arpdesk.systems.illevar.build.faces import Effect, Face

WHITE = "#FFFFFF"


class Card(NamedTuple):
    """A card as it lies on the table just now."""

    face: Face
    barred: str = ""  # why it cannot be played, in a few words
    is_chosen: bool = False
    corner: str = ""


def draw_picture(painter: QPainter, name: str, color: str, centre: QPointF, side: float) -> None:
    box = QRectF(centre.x() - side / 2, centre.y() - side / 2, side, side)
    icons.icon(f"illevar/{name}", color).paint(painter, box.toRect())


def draw_diamond(painter: QPainter, box: QRectF, fill: str, line: str = "") -> None:
    x, y = box.center().x(), box.center().y()
    corners = (x, box.top()), (box.right(), y), (x, box.bottom()), (box.left(), y)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(QColor(fill))
    painter.setPen(QPen(QColor(line), 1.2) if line else Qt.PenStyle.NoPen)
    painter.drawPolygon([QPointF(*corner) for corner in corners])


def draw_disc(painter: QPainter, centre: QPointF, radius: float, fill: str, line: str = "") -> None:
    box = QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius)
    paint.draw_box(painter, box, fill, line, radius)


def draw_dashes(painter: QPainter, rect: QRect, radius: float, is_pointed_at: bool) -> None:
    colors = theme.colors
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(QColor(colors.panel))
    line = QColor(colors.accent if is_pointed_at else colors.border)
    painter.setPen(QPen(line, 1, Qt.PenStyle.DashLine))
    painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)


def draw_ability(painter: QPainter, rect: QRect, card: Card, is_pointed_at: bool) -> None:
    """Draw a card of the hand. The chosen one is raised, and a "+" form is gold."""
    colors, face, rise = theme.colors, card.face, px(7)
    box = rect.adjusted(px(5), px(4) + rise, -px(5), -px(8))
    box.translate(0, -rise if card.is_chosen else 0)
    if card.is_chosen or is_pointed_at:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(WHITE if is_pointed_at else theme.DARK.accent), 2))
        painter.drawRoundedRect(QRectF(box).adjusted(-3, -3, 3, 3), px(12), px(12))
    fill = hues.mixed(colors.card, hues.GOLD, 0.16 if face.is_plus else 0.02)
    hue = hues.of_picture(face.picture)
    if card.barred:
        fill, hue = hues.mixed(fill, theme.FELT, 0.3), hues.mixed(hue, "#707070", 0.9)
    paint.draw_box(painter, box.translated(0, 2), "#50000000", radius=px(10))
    paint.draw_box(painter, box, hues.GOLD if face.is_plus else fill, radius=px(10))
    paint.draw_box(painter, box.adjusted(2, 2, -2, -2), fill, radius=px(8))

    is_low = box.height() < px(180)
    head, foot, line = map(px, (28, 21, 14) if is_low else (35, 27, 17))
    inner = box.adjusted(px(6), 0, -px(6), 0)
    art = QRect(inner.left(), box.top() + head, inner.width(), 0)
    art.setHeight(box.height() - head - foot - 3 * line - px(12 if is_low else 16))
    _draw_title(painter, QRect(inner.left(), box.top() + 1, inner.width(), head), card)
    _draw_art(painter, art, face, hue)
    _draw_type(painter, art, face.type, hues.ink(hue), fill, hues.mixed(fill, hue, 0.5))
    words = QRect(inner.left(), art.bottom() + px(10), inner.width(), 0)
    words.setBottom(box.bottom() - foot)
    _draw_effects(painter, words, face, 12 if is_low else 13, line)
    _draw_foot(painter, QRect(inner.left(), box.bottom() - foot, inner.width(), foot), card)


def _draw_title(painter: QPainter, line: QRect, card: Card) -> None:
    side = line.height() - px(7)
    gem = QRect(line.left(), line.top() + px(3), side, side)
    draw_diamond(painter, QRectF(gem), hues.SLATE if card.barred else hues.BLUE)
    paint.draw_text(painter, gem, str(card.face.cost), WHITE, 13, 700, paint.CENTER)
    name = line.adjusted(side + px(5), 0, 0, -px(1))
    size = next(
        (n for n in (14, 13, 12) if paint.width_of(card.face.name, n, 600) <= name.width()), 11
    )
    paint.draw_text(painter, name, card.face.name, theme.colors.text, size, 600)


def _draw_art(painter: QPainter, art: QRect, face: Face, hue: str) -> None:
    shade = QLinearGradient(art.topLeft(), art.bottomLeft())
    shade.setColorAt(0, QColor(hues.mixed(hue, "#000000", 0.16)))
    shade.setColorAt(1, QColor(hues.mixed(hue, WHITE, 0.14)))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(shade)
    painter.drawRoundedRect(art, px(6), px(6))
    centre = QRectF(art).center() - QPointF(0, px(3))
    painter.setClipRect(art)
    for share in (0.62, 0.42):
        draw_disc(painter, centre, min(art.height(), art.width() * 0.7) * share, "#1AFFFFFF")
    painter.setClipping(False)
    draw_picture(painter, face.picture, WHITE, centre, min(px(64), art.height() * 0.54))
    for x, y, side in ((0.16, 0.24, 13), (0.82, 0.2, 8), (0.87, 0.64, 10)) if face.is_plus else ():
        at = QPointF(art.left() + x * art.width(), art.top() + y * art.height())
        draw_picture(painter, "sparkle", "#FBE3A0", at, px(side))


def _draw_type(painter: QPainter, art: QRect, text: str, color: str, fill: str, line: str) -> None:
    """Draw the label that hangs from the lower edge of a picture."""
    label = QRect(0, 0, min(art.width(), paint.width_of(text, 11, 600) + px(12)), px(16))
    label.moveCenter(art.center())
    label.moveTop(art.bottom() - px(8))
    paint.draw_box(painter, label, fill, line, px(5))
    paint.draw_text(painter, label, text, color, 11, 600, paint.CENTER)


def _draw_effects(painter: QPainter, room: QRect, face: Face, size: int, line: int) -> None:
    """Centre as many lines as fit. The card's tooltip has them all."""
    effects = _fitted(face, room.width(), size)
    if len(effects) > (count := max(1, room.height() // line)):
        effects[count - 1 :] = [effects[count - 1]._replace(after=f"{effects[count - 1].after} …")]
    top = room.top() + (room.height() - len(effects) * line) // 2
    for place, effect in enumerate(effects):
        _draw_effect(
            painter, QRect(room.left(), top + place * line, room.width(), line), effect, size
        )


def _fitted(face: Face, width: int, size: int) -> list[Effect]:
    """Return a card's effects as lines. A list of statuses, or a card's own words, may wrap."""
    lines: list[Effect] = []
    for effect in face.effects:
        if ", " in effect.bold:
            first, *rest = _wrapped(str(effect), width, size)
            lines += [Effect(effect.before, first.removeprefix(effect.before))]
            lines += (Effect("", each) for each in rest)
        else:
            lines.append(effect)
    return lines or [Effect(each, "") for each in _wrapped(face.text[:200], width, size)]


def _wrapped(text: str, width: int, size: int) -> Sequence[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and paint.width_of(f"{lines[-1]} {word}", size, 600) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _draw_effect(painter: QPainter, line: QRect, effect: Effect, size: int) -> None:
    parts = list(zip(effect, (400, 600, 400), strict=True))

    def width(size: int) -> int:
        return sum(paint.width_of(text, size, weight) for text, weight in parts if text)

    size = next((n for n in range(size, 10, -1) if width(n) <= line.width()), 10)
    line = line.adjusted(max(0, line.width() - width(size)) // 2, 0, 0, 0)
    soft = hues.mixed(theme.colors.text, theme.colors.muted, 0.6)
    for text, weight in parts:
        color = theme.colors.text if weight > 400 else soft
        line.setLeft(line.left() + paint.draw_text(painter, line, text, color, size, weight))


def _draw_foot(painter: QPainter, foot: QRect, card: Card) -> None:
    colors = theme.colors
    if card.barred:
        band = foot.adjusted(0, 0, 0, -px(4))
        paint.draw_box(painter, band, "#3A3D3C", radius=px(5))
        if paint.width_of(card.barred, 11, 500) + px(20) < band.width():
            draw_picture(
                painter, "lock", WHITE, QPointF(band.left() + px(11), band.center().y() + 1), px(12)
            )
            band.setLeft(band.left() + px(16))
        paint.draw_text(painter, band, card.barred, WHITE, 11, 500, paint.CENTER)
        return
    line = foot.adjusted(px(3), 0, -px(3), -px(2))
    painter.fillRect(line.left(), line.top(), line.width(), 1, QColor(colors.divider))
    corner = card.corner or ("“+” form" if card.face.is_plus else "")
    if paint.width_of(card.face.aim + corner, 11, 500) + px(2) > line.width():
        corner = "+" if card.face.is_plus else ""
    paint.draw_text(painter, line, corner, colors.warning, 11, 600, paint.RIGHT)
    align = paint.LEFT if corner else paint.CENTER
    paint.draw_text(painter, line, card.face.aim, colors.muted, 11, align=align)


def draw_equipment(painter: QPainter, rect: QRect, card: Card, is_pointed_at: bool) -> None:
    """Draw a card in its slot. If it is low, its picture and its type stand side by side."""
    colors, face = theme.colors, card.face
    hue = hues.SLATE if card.barred else hues.EQUIPMENT[face.kind]
    edge = colors.accent if is_pointed_at else hues.mixed(colors.card, hues.ink(hue), 0.5)
    paint.draw_box(painter, rect, colors.window if card.barred else colors.card, edge, px(9))
    is_low = rect.height() < px(128)
    line, under = map(px, (14, 54) if is_low else (17, 78))
    art = rect.adjusted(px(4), px(4), -px(4), -under)
    paint.draw_box(painter, art, hues.wash(hue), radius=px(6))
    if is_low:
        side, width = min(px(26), art.height() - px(8)), paint.width_of(face.type, 11, 600)
        left = art.left() + max(0, art.width() - side - width - px(3)) // 2
        centre = QPointF(left + side / 2, QRectF(art).center().y())
        label = art.adjusted(left - art.left() + side + px(3), 0, 0, 0)
        paint.draw_text(painter, label, face.type, hues.ink(hue), 11, 600)
    else:
        centre, side = QRectF(art).center() - QPointF(0, px(2)), art.height() // 2
        draw_disc(painter, centre, side * 0.72, hues.mixed(colors.card, hue, 0.03))
        _draw_type(painter, art, face.type, WHITE, hue, "")
    draw_picture(painter, face.picture, hues.ink(hue), centre, side)
    name = QRect(art.left(), art.bottom() + px(3 if is_low else 14), art.width(), px(18))
    size = 13 if paint.width_of(face.name, 13, 600) <= name.width() else 11
    ink = colors.muted if card.barred else colors.text
    paint.draw_text(painter, name, face.name, ink, size, 600, paint.CENTER)
    words = QRect(art.left(), name.bottom() + px(1 if is_low else 4), art.width(), 2 * line)
    _draw_effects(painter, words, face._replace(effects=_in_two_lines(face.effects)), 11, line)


def _in_two_lines(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
    """Fit a slot's two lines: join "d10 + 1, Weak 1", and split "Regen 1 while worn"."""
    if len(effects) == 3 and effects[2].before == "Gives ":
        return effects[0], Effect("", effects[1].bold, f", {effects[2].bold}")
    if len(effects) == 1 and effects[0].after == " while worn":
        return Effect("", effects[0].bold), Effect("while worn", "")
    return effects


def draw_item(painter: QPainter, rect: QRect, card: Card, is_pointed_at: bool) -> None:
    colors, face = theme.colors, card.face
    hue = hues.SLATE if card.barred else hues.of_picture(face.picture)
    fill = colors.window if card.barred else colors.card
    paint.draw_box(painter, rect, fill, colors.accent if is_pointed_at else colors.border, px(8))
    art = rect.adjusted(px(4), px(4), 0, -px(4))
    words = max(paint.width_of(face.name, 12, 600), paint.width_of(card.corner, 11))
    art.setWidth(max(px(15), min(px(28), rect.width() - words - px(14))))
    paint.draw_box(painter, art, hues.wash(hue), radius=px(5))
    draw_picture(painter, face.picture, hues.ink(hue), QRectF(art).center(), art.width() * 0.75)
    line = QRect(art.right() + px(6), rect.center().y() - px(16), 0, px(17))
    line.setRight(rect.right() - px(2))
    paint.draw_text(painter, line, face.name, colors.muted if card.barred else colors.text, 12, 600)
    paint.draw_text(painter, line.translated(0, px(17)), card.corner, colors.muted, 11)


def draw_empty_slot(painter: QPainter, rect: QRect, advice: str, is_pointed_at: bool) -> None:
    colors, centre = theme.colors, QRectF(rect).center()
    draw_dashes(painter, rect, px(9), is_pointed_at)
    if advice:
        centre -= QPointF(0, px(19))
        draw_disc(painter, centre, px(15), line=colors.border, fill="")
        line = QRect(rect.left() + px(2), int(centre.y()) + px(21), rect.width() - px(4), px(17))
        paint.draw_text(painter, line, "Empty slot", colors.muted, 12, 600, paint.CENTER)
        size = 11 if paint.width_of(advice, 11) <= line.width() else 10
        paint.draw_text(
            painter, line.translated(0, px(17)), advice, colors.muted, size, align=paint.CENTER
        )
    mark = QRect(0, 0, px(16), px(16))
    mark.moveCenter(centre.toPoint() - QPointF(1, 1).toPoint())
    icons.icon("plus", colors.muted).paint(painter, mark)

"""How the rows and the groups of the order of turns are drawn."""

from collections.abc import Sequence

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from arpdesk.core.sheet import Pool
from arpdesk.engine.naming import stem
from arpdesk.gui.base import icons, theme
from arpdesk.gui.base.theme import px
from arpdesk.gui.combat.order_rows import OrderRow
from arpdesk.gui.widgets import painting as paint
from arpdesk.gui.widgets.meters import draw_pips, life_color

HEADING, MEMBER, FULL, TAGS = 24, 28, 49, 18  # heights
MARGIN, CHEVRON = 8, 18  # widths


def height_of(row: OrderRow, width: int) -> int:
    if _short_name(row, width):
        return px(MEMBER)
    return px(FULL + TAGS * _has_a_line_of_tags(row, width))


def draw_row(painter: QPainter, box: QRect, row: OrderRow) -> None:
    """Draw a combatant. A member of a group takes one line, if that holds all that it has."""
    inner = box.adjusted(px(MARGIN), px(3), -px(MARGIN), 0)
    line = QRect(inner.left(), inner.top(), inner.width(), px(19))
    if name := _short_name(row, box.width()):
        _draw_member(painter, line, row, name)
        return
    has_own_line = _has_a_line_of_tags(row, box.width())
    _draw_name(painter, QRect(line), row, with_tags=not has_own_line)
    if has_own_line:
        line.translate(0, px(TAGS))
        tags = _fitting(row.tags, line.width())
        left = QRect(line.left(), line.top(), paint.tag_width(tags), line.height())
        _draw_tags(painter, left, tags, row.is_down)
    line = QRect(line.left(), line.top() + px(19), line.width(), px(17))
    paint.draw_text(painter, line, row.words, theme.colors.muted, 12)
    line.setWidth(inner.width() // 3 - px(8))
    for place, pool in enumerate(row.pools):
        if pool:
            cell = line.translated(place * (line.width() + px(12)), 0)
            _draw_pool(painter, cell, place, pool, row.names_its_bars)


def draw_heading(
    painter: QPainter, box: QRect, title: str, members: Sequence[OrderRow], is_folded: bool
) -> None:
    colors, line = theme.colors, box.adjusted(px(4), px(3), -px(MARGIN), 0)
    mark = QRect(line.left(), line.top() + px(2), px(16), px(16))
    icons.icon("chevron-right" if is_folded else "chevron-down", colors.muted).paint(painter, mark)
    line.setLeft(line.left() + px(CHEVRON))
    taken = paint.draw_text(
        painter, line, members[0].initiative, colors.muted, 12, 500, paint.RIGHT
    )
    line.setRight(line.right() - taken - px(6))
    standing = sum(not member.is_down for member in members)
    ink = colors.text if standing else colors.muted
    line.setLeft(line.left() + paint.draw_text(painter, line, title, ink, 13, 600) + px(6))
    if paint.width_of(words := f"{standing} standing", 11) <= line.width():
        paint.draw_text(painter, line, words, colors.muted, 11)


def draw_folded(painter: QPainter, box: QRect, members: Sequence[OrderRow], named: str) -> None:
    """Draw a bar of life for each member of a folded group, after the words in `named`."""
    line = box.adjusted(px(MARGIN), 0, -px(MARGIN), -px(3))
    if taken := paint.draw_text(painter, line, named, theme.colors.text, 12, 500):
        line.setLeft(line.left() + taken + px(8))
    step = min(px(40), line.width() / len(members))
    for place, member in enumerate(members):
        width = max(1, int(step) - (px(3) if step > px(8) else 1))
        bar = QRect(line.left() + int(place * step), line.center().y() - px(1), width, px(4))
        if life := member.pools[0]:
            paint.draw_bar(painter, bar, 0 if member.is_down else life.share, life_color(life))


def _marked(row: OrderRow, name: str) -> str:
    return f"▶ {name}" if row.is_active else name


def _short_name(row: OrderRow, width: int) -> str:
    """Return the name under which a member fits on one line, or "" if it needs a full row."""
    if not row.group or (row.tags and not row.is_down):
        return ""
    kind, room = stem(row.name), _name_width(width - 2 * px(MARGIN))
    if row.tags and paint.tag_width(_fitting(row.tags, width // 2)) > width // 2:
        return ""
    if paint.width_of(f"▶ {row.name}", 12, 600) <= room:
        return row.name
    is_named_above = row.group.title.startswith(f"{kind} ×") and kind != row.name
    return f"No.{row.name.removeprefix(kind)}" if is_named_above else ""


def _name_width(line: int) -> int:
    return line * 34 // 100


def _has_a_line_of_tags(row: OrderRow, width: int) -> bool:
    if not row.tags:
        return False
    taken = paint.width_of(_marked(row, row.name), 13, 600) + paint.width_of(row.initiative, 12)
    return taken + paint.tag_width(", ".join(row.tags)) + px(2 * MARGIN + 14) > width


def _fitting(tags: Sequence[str], room: int) -> str:
    """Join as many tags as fit, and count the rest."""
    for count in range(len(tags), 0, -1):
        text = ", ".join(tags[:count]) + (f" +{len(tags) - count}" if count < len(tags) else "")
        if paint.tag_width(text) <= room or count == 1:
            return text
    return ""


def _draw_tags(painter: QPainter, line: QRect, tags: str, is_down: bool) -> None:
    colors = theme.colors
    ink, fill = (colors.muted, colors.divider) if is_down else (colors.warning, colors.caution)
    paint.draw_tag(painter, line, tags, ink, fill)


def _draw_name(painter: QPainter, line: QRect, row: OrderRow, with_tags: bool) -> None:
    colors = theme.colors
    taken = paint.draw_text(painter, line, row.initiative, colors.muted, 12, 500, paint.RIGHT)
    line.setRight(line.right() - taken - px(6))
    if with_tags and (tags := ", ".join(row.tags)):
        _draw_tags(painter, line, tags, row.is_down)
        line.setRight(line.right() - paint.tag_width(tags) - px(4))
    ink, name = colors.muted if row.is_down else colors.text, _marked(row, row.name)
    line.setLeft(line.left() + paint.draw_text(painter, line, name, ink, 13, 600) + px(5))
    if not row.is_foe and line.width() > px(30):
        paint.draw_text(painter, line, "party", colors.muted, 11)


def _draw_member(painter: QPainter, line: QRect, row: OrderRow, name: str) -> None:
    colors = theme.colors
    ink = colors.muted if row.is_down else colors.text
    paint.draw_text(painter, line, _marked(row, name), ink, 12, 600)
    line.setLeft(line.left() + _name_width(line.width()))
    if row.is_down:
        _draw_tags(painter, line, _fitting(row.tags, line.width() * 3 // 4), True)
        return
    life, armor, points = row.pools
    cell = QRect(line.left(), line.top() - px(2), line.width() // 3 - px(5), px(17))
    for place, pool in enumerate((life, armor)):
        if pool:
            _draw_gauge(painter, cell, place, pool, str(pool.current), px(3), row.names_its_bars)
        cell.translate(cell.width() + px(6), 0)
    if points:
        text = f"{points.current} {points.label}"
        text = text if paint.width_of(text, 11, 500) <= cell.width() + px(3) else points.text
        paint.draw_text(painter, line, text, colors.text, 11, 500, paint.RIGHT)


def _draw_pool(painter: QPainter, cell: QRect, place: int, pool: Pool, is_named: bool) -> None:
    if place < 2:
        _draw_gauge(painter, cell, place, pool, pool.text, px(4), is_named)
        return
    points = f"{pool.current} {pool.label}" if len(pool.label) < 8 else pool.text
    paint.draw_text(painter, cell, points, theme.colors.text, 11, 500)
    draw_pips(painter, QRect(cell.left(), cell.bottom() + 1, cell.width(), px(4)), pool)


def _draw_gauge(
    painter: QPainter,
    cell: QRect,
    place: int,
    pool: Pool,
    text: str,
    thickness: int,
    is_named: bool,
) -> None:
    """Draw life or armor: its mark, its number and its bar."""
    colors, mark = theme.colors, QRect(cell.left(), cell.top() + px(4), px(10), px(10))
    if is_named:
        taken = paint.draw_text(painter, cell, pool.label, colors.muted, 11) + px(3)
    else:
        icons.icon(("heart", "shield")[place], colors.muted).paint(painter, mark)
        taken = px(12)
    paint.draw_text(painter, cell.adjusted(taken, 0, px(10), 0), text, colors.text, 11, 500)
    meter = QRect(cell.left(), cell.bottom() + 1, cell.width(), thickness)
    is_life = bool(place) == is_named  # of two layers, the first shields the second
    paint.draw_bar(painter, meter, pool.share, life_color(pool) if is_life else colors.armor)

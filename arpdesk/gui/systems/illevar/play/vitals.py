"""The top of the Play tab: HP, ability points, and the statuses that count down."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSignalBlocker, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QMenu, QSpinBox, QWidget

from arpdesk.core.sheet import MAX_IN_A_POOL, Pool
from arpdesk.engine.commands import Edit
from arpdesk.engine.sheet_commands import Gain, Lose
from arpdesk.gui.base import icons, theme
from arpdesk.gui.base.events import intercept, leave_undo_to_the_window
from arpdesk.gui.base.forms import set_tip
from arpdesk.gui.base.theme import px
from arpdesk.gui.play import state_chips
from arpdesk.gui.systems.illevar import card_painting as cards
from arpdesk.gui.systems.illevar import colors as hues
from arpdesk.gui.systems.illevar.play.part import TablePart
from arpdesk.gui.systems.illevar.tiles import FillMenu, Press, Tile, TileRow, unscaled_width
from arpdesk.gui.widgets import painting as paint
from arpdesk.gui.widgets.labels import ElidedLabel
from arpdesk.gui.widgets.meters import Bar, Pips
from arpdesk.systems.illevar import rules
from arpdesk.systems.illevar.build.statuses import HeldStatus

LISTED_N = range(1, 7)  # the numbers that the menu offers for a status


class Diamonds(Pips):
    """Shows the ability points as diamonds. The hollow ones are what the chosen card costs."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.cost = 0
        self.setFixedHeight(px(16))

    def show_cost(self, cost: int) -> None:
        if cost != self.cost:
            self.cost = cost
            self.update()

    def boxes(self) -> list[QRectF]:
        """Return a box for each point, in groups of five, or none if they would be too small."""
        count, gap = self.maximum(), px(4)
        pitch = min(px(14), (self.width() - gap * ((count - 1) // 5)) / max(1, count))
        lefts = (n * pitch + n // 5 * gap for n in range(count if pitch >= px(6) else 0))
        return [QRectF(left, 0.5, pitch - 1, self.height() - 1) for left in lefts]

    def paintEvent(self, _event: QPaintEvent) -> None:
        blue, left = hues.ink(hues.BLUE), self.value()
        kept = left - self.cost if self.cost <= left else left
        hollow = hues.wash(blue), blue
        with QPainter(self) as painter:
            for place, box in enumerate(boxes := self.boxes()):
                fill = blue if place < kept else theme.colors.divider
                inks = hollow if kept <= place < left else (fill, "")
                paint.draw_cached(painter, box.toAlignedRect(), _draw_point, box.width(), *inks)
            if self.maximum() and not boxes:
                paint.draw_bar(painter, self.rect(), left / self.maximum(), blue)
            if self.hasFocus():
                paint.draw_box(painter, self.rect(), line=theme.colors.accent)


def _draw_point(painter: QPainter, rect: QRect, width: float, fill: str, line: str) -> None:
    cards.draw_diamond(painter, QRectF(0, 0.5, width, rect.height() - 1), fill, line)


class Vitals(TablePart):
    """Shows both pools and every status, and lets each be changed by hand."""

    FORM = "illevar/vitals"
    hp_mark: QLabel
    hp_label: ElidedLabel
    hp: QSpinBox
    hp_max: QLabel
    hp_bar: Bar
    points_mark: QLabel
    points: QSpinBox
    points_max: QLabel
    diamonds: Diamonds
    statuses: TileRow

    def wire(self) -> None:
        self._meters: dict[str, tuple[QSpinBox, QLabel, Bar | Diamonds]] = {
            "hp": (self.hp, self.hp_max, self.hp_bar),
            "ability_points": (self.points, self.points_max, self.diamonds),
        }
        self._shown: dict[str, Pool] = {}
        for pool, (box, _, _) in self._meters.items():
            box.setRange(0, MAX_IN_A_POOL)
            box.valueChanged.connect(partial(self._set, pool))
            leave_undo_to_the_window(box)
            select = partial(QTimer.singleShot, 0, box, box.selectAll)  # after the click
            intercept(box, [QEvent.Type.FocusIn], partial(lambda select, _: select(), select))
        self.diamonds.valueChanged.connect(partial(self._set, "ability_points"))
        self.hp_bar.setFixedHeight(px(16))
        self.statuses.set_shape((30, 30), gap=6)
        # These two colours suit both themes.
        self.hp_mark.setPixmap(icons.icon("heart", "#48946C").pixmap(px(20)))
        self.points_mark.setPixmap(icons.icon("illevar/diamond", "#5877C2").pixmap(px(18)))
        self.hp_mark.setAccessibleName("Heart")
        self.points_mark.setAccessibleName("Diamond")

    def refresh(self) -> None:
        pools, attributes = self.rules.pools(self.who), self.creature.stats.sheet.attributes
        for id, (box, maximum, meter) in self._meters.items():
            set_tip(maximum, attributes[id].explanation)
            if (pool := pools[id]) != self._shown.get(id):  # most steps change neither
                self._shown[id] = pool
                with QSignalBlocker(box):
                    box.setValue(pool.current)
                box.setFixedWidth(px(10 + 17 * max(2, len(str(pool.max)))))
                maximum.setText(f"/ {pool.max}")
                meter.show_pool(pool)
        self.statuses.show_tiles([*map(self._status_tile, self.creature.held), *self._buttons()])

    def suggest_an_attack(self) -> None:
        """Start the line that takes an attack, with its numbers ready to be typed over."""
        self.play.suggested.emit("8 for 7", "8 for 7")

    def _set(self, pool: str, value: int) -> None:
        label = rules.LABELS[pool]
        self.play.do(f"set {label} to {value}", Edit(self.play.me, {pool: value}))
        self._shown.clear()
        self.refresh()  # which puts it back if that was refused

    def _status_tile(self, status: HeldStatus) -> Tile:
        least = unscaled_width(status.name[:24], 13, 600) + (62 if status.n else 42)
        widths = least, least + unscaled_width(_note(status), 12) + 6
        end = partial(self.play.do, f"end {status.name}", Lose(self.play.me, status.name))
        tip = f"{status.line.text} Click to end it." if status.is_gained else status.line.text
        return Tile(_draw_status, status, status.line.title, widths, end, tip=tip)

    def _buttons(self) -> Iterator[Tile]:
        yield _pill("+ Status", None, self._fill_status_menu, "Add a status or a counter")
        tip = "Type the total to hit, “for”, the damage, and any statuses (F4)"
        yield _pill("I am attacked", self.suggest_an_attack, None, tip)
        for chip in list(state_chips.counter_chips(self.play))[:-1]:  # the last adds a counter
            yield _pill(chip.text, chip.press, chip.fill_menu, chip.tip)

    def _fill_status_menu(self, menu: QMenu) -> None:
        def gain(name: str, n: int = 0) -> None:
            self.play.do(f"gain {name}", Gain(self.play.me, name, n))

        for name, text in rules.STATUSES.items():
            if name == "Freeze":
                menu.addAction(name, partial(gain, name)).setToolTip(text)
                continue
            (numbers := menu.addMenu(name)).setToolTip(text)
            for n in LISTED_N:
                numbers.addAction(f"{name} {n}", partial(gain, name, n))
        menu.addSeparator()
        for text, line, typed_over in (
            ("With a fixed amount…", "gain Poison 3 for 5", "Poison 3 for 5"),
            ("One of your own…", "gain Blessed:", "Blessed"),
            ("A counter…", "counter arrows 20", "arrows 20"),
        ):
            menu.addAction(text, partial(self.play.suggested.emit, line, typed_over))


def _note(status: HeldStatus) -> str:
    return status.effect if status.is_gained else f"{status.effect}, while worn"


def _pill(text: str, press: Press | None, fill_menu: FillMenu | None, tip: str) -> Tile:
    width = unscaled_width(text, 12, 500) + 24
    return Tile(_draw_pill, text, text, (width, width), press, fill_menu, tip)


def _draw_pill(painter: QPainter, rect: QRect, text: str, is_pointed_at: bool) -> None:
    cards.draw_dashes(painter, rect, rect.height() / 2, is_pointed_at)
    paint.draw_text(painter, rect, text, theme.colors.muted, 12, 500, paint.CENTER)


def _draw_status(painter: QPainter, rect: QRect, status: HeldStatus, is_pointed_at: bool) -> None:
    picture = rules.STATUS_PICTURES.get(status.name, "sparkle")
    hue, middle = hues.of_picture(picture), QRectF(rect).center().y()
    ink = hues.ink(hue)
    paint.draw_box(painter, rect, hues.wash(hue), ink if is_pointed_at else "", rect.height() / 2)
    cards.draw_picture(painter, picture, ink, QPointF(rect.left() + px(17), middle), px(16))
    line = rect.adjusted(px(30), 0, -px(8), 0)
    line.setLeft(line.left() + paint.draw_text(painter, line, status.name, ink, 13, 600) + px(5))
    if status.n:
        badge = QRect(line.left(), rect.center().y() - px(9), px(20), px(20))
        paint.draw_box(painter, badge, hue, radius=px(10))
        paint.draw_text(painter, badge, str(status.n), cards.WHITE, 13, 700, paint.CENTER)
        line.setLeft(badge.right() + px(7))
    if line.width() > px(40):
        paint.draw_text(painter, line, _note(status), ink, 12)

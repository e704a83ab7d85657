"""A character's pools, side by side, each of which can be set by hand."""

from functools import partial

from PySide6.QtCore import QEvent, QSignalBlocker, QTimer
from PySide6.QtWidgets import QHBoxLayout, QLabel, QSpinBox

from arpdesk.core.sheet import MAX_IN_A_POOL, Pool
from arpdesk.engine.commands import Edit
from arpdesk.gui.base.events import intercept, leave_undo_to_the_window
from arpdesk.gui.base.forms import Form, keep_tab_order
from arpdesk.gui.base.theme import px
from arpdesk.gui.characters.playing.part import PlayPart
from arpdesk.gui.widgets.labels import ElidedLabel
from arpdesk.gui.widgets.meters import Bar


class PoolMeter(Form):
    """Shows one pool as a number that can be typed over, and as a bar."""

    FORM = "play/pool"
    label: ElidedLabel
    points: QSpinBox
    maximum: QLabel
    bar: Bar

    def show_pool(self, pool: Pool, minimum: int) -> None:
        self.label.setText(pool.label)
        self.maximum.setText(f"/ {pool.max}")
        self.bar.show_pool(pool)
        for control in (self.points, self.bar):
            control.setAccessibleName(pool.label)
        with QSignalBlocker(self.points):
            wanted = min(minimum, pool.current), MAX_IN_A_POOL
            if (self.points.minimum(), self.points.maximum()) != wanted:  # it lays the tab out anew
                self.points.setRange(*wanted)
            if self.points.value() != pool.current:
                self.points.setValue(pool.current)


class Pools(PlayPart):
    """Shows a meter for each pool that the character has any of."""

    FORM = "play/pools"
    row: QHBoxLayout

    def wire(self) -> None:
        self.meters: dict[str, PoolMeter] = {}
        self.omitted: tuple[str, ...] = ()  # the pools that the game shows in its own way
        for id in self.controller.sheet.pools:
            self._add_meter(id)

    def refresh(self) -> None:
        pools = self.rules.pools(self.who)
        for id in [id for id in pools if id not in self.meters]:
            self._add_meter(id)
        for id, meter in self.meters.items():
            meter.setVisible(id in pools and bool(pools[id].max) and id not in self.omitted)
            if id in pools:
                meter.show_pool(pools[id], self.rules.min_pool_value)

    def _add_meter(self, id: str) -> None:
        self.row.addWidget(meter := PoolMeter(self), 1)
        keep_tab_order(self, *self.meters.values(), meter)
        self.meters[id], box = meter, meter.points
        box.setFixedWidth(px(96))
        box.valueChanged.connect(partial(self._set, id))
        meter.bar.setFixedHeight(px(12))
        leave_undo_to_the_window(box)
        select = partial(QTimer.singleShot, 0, box, box.selectAll)  # after the click
        intercept(box, [QEvent.Type.FocusIn], lambda _: select())

    def _set(self, id: str, value: int) -> None:
        label = self.rules.pools(self.who)[id].label
        self.play.do(f"set {label} to {value}", Edit(self.play.me, {id: value}))
        self.refresh()  # which puts it back if that was refused

"""The particulars that an action asks for, such as cover or the type of a spell."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QComboBox, QGridLayout, QSizePolicy, QSpinBox, QWidget

from arpdesk.engine.actions import Circumstance
from arpdesk.gui.base.events import ignore_wheel
from arpdesk.gui.base.forms import discard, without_margins
from arpdesk.gui.base.screen_readers import set_name
from arpdesk.gui.base.sum_box import SumBox
from arpdesk.gui.base.theme import px
from arpdesk.gui.widgets.entry_box import list_choices
from arpdesk.gui.widgets.labels import plain_label

MIN_COLUMNS = 3


class Circumstances(QWidget):
    """Shows a drop-down or a number box for each circumstance of an action."""

    changed = Signal()
    columns = 3  # at most, since a narrow window has room for fewer
    remembers = False  # whether a value stays for another action that asks the same

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._grid = without_margins(QGridLayout(self))
        self._grid.setVerticalSpacing(2)
        self._asks: Mapping[str, Circumstance] = {}
        self.controls: dict[str, QComboBox | QSpinBox] = {}
        self._earlier: dict[str, str] = {}  # by label
        self._cells: list[tuple[QWidget, QWidget]] = []  # each heading with its control
        self._across = 0
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    @property
    def answers(self) -> dict[str, str]:
        return {
            name: box.currentData() if isinstance(box, QComboBox) else str(box.value())
            for name, box in self.controls.items()
        }

    def ask(self, asks: Mapping[str, Circumstance], afresh: bool = False) -> None:
        """Show a control for each circumstance. They keep their values unless `afresh`."""
        self.setVisible(bool(asks))
        if asks == self._asks and not afresh:
            return
        if self.remembers:
            self._earlier |= {self._asks[name].label: v for name, v in self.answers.items()}
        while (item := self._grid.takeAt(0)) and (old := item.widget()):
            discard(old)
        self._asks, self.controls = asks, {name: self._control(asks[name]) for name in asks}
        self._cells, self._across = [], 0
        for name, control in self.controls.items():
            set_name(control, label := asks[name].label)
            ignore_wheel(control)
            heading = plain_label("small", text=label[:1].upper() + label[1:])
            heading.setWordWrap(True)
            self._cells.append((heading, control))
        self._arrange()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        across = min(self.columns, max(MIN_COLUMNS, self.width() // px(100)))
        if across != self._across:
            self._across = across
            for place, cell in enumerate(self._cells):
                row, column = divmod(place, across)
                for line, widget in enumerate(cell, 2 * row):
                    self._grid.addWidget(widget, line, column)

    def _control(self, asked: Circumstance) -> QComboBox | QSpinBox:
        earlier = self._earlier.get(asked.label, "")
        if isinstance(choices := asked.choices, range):
            value = int(earlier or asked.usual)
            spin = SumBox(self, minimum=choices[0], maximum=choices[-1], value=value)
            spin.setMaximumWidth(px(180))
            spin.valueChanged.connect(self.changed)
            return spin
        list_choices(box := QComboBox(self), choices, earlier if earlier in choices else None)
        box.currentIndexChanged.connect(self.changed)
        return box

"""The particulars that a move asks for, such as cover or the type of a spell."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QSpinBox, QWidget

from arpdesk.engine.rules import Asks
from arpdesk.gui.base.events import leave_the_wheel
from arpdesk.gui.widgets.labels import plain_label

IN_A_ROW = 3


class Circumstances(QWidget):
    changed = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(2)
        self._asks: Asks = {}
        self.controls: dict[str, QComboBox | QSpinBox] = {}

    @property
    def answers(self) -> dict[str, str]:
        return {
            name: box.currentText() if isinstance(box, QComboBox) else str(box.value())
            for name, box in self.controls.items()
        }

    def ask(self, asks: Asks, afresh: bool = False) -> None:
        self.setVisible(bool(asks))
        if asks == self._asks and not afresh:
            return
        while (item := self._grid.takeAt(0)) and (old := item.widget()):
            old.hide()
            old.deleteLater()
        self._asks, self.controls = asks, {name: self._control(asks[name]) for name in asks}
        for place, (name, control) in enumerate(self.controls.items()):
            row, column = divmod(place, IN_A_ROW)
            control.setAccessibleName(name)
            leave_the_wheel(control)
            self._grid.addWidget(plain_label("small", text=name.capitalize()), 2 * row, column)
            self._grid.addWidget(control, 2 * row + 1, column)

    def _control(self, choices: Sequence[str] | range) -> QComboBox | QSpinBox:
        if isinstance(choices, range):
            spin = QSpinBox(self, minimum=choices[0], maximum=choices[-1], value=max(0, choices[0]))
            spin.valueChanged.connect(self.changed)
            return spin
        box = QComboBox(self)
        box.addItems(list(choices))
        box.currentIndexChanged.connect(self.changed)
        return box

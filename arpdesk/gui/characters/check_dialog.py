"""A check outside a fight: its chance, and a roll for it."""

from collections.abc import Callable, Mapping
from fractions import Fraction

from PySide6.QtWidgets import QComboBox, QLabel, QSpinBox, QWidget

from arpdesk.core.text import percent
from arpdesk.gui.base.forms import Dialog


class CheckDialog(Dialog):
    FORM = "characters/check"
    check: QComboBox
    number_label: QLabel
    number: QSpinBox
    chance: QLabel
    outcome: QLabel

    def __init__(
        self,
        parent: QWidget,
        checks: Mapping[str, int],
        number: tuple[str, int],
        chance: Callable[[int, int], Fraction],
        roll: Callable[[int, int], str],
    ) -> None:
        """`number` is what the GM sets, with its usual value. Both functions get it second."""
        super().__init__(parent)
        self._chance, self._roll = chance, roll
        for label, value in checks.items():
            self.check.addItem(label, value)
        self.number_label.setText(number[0])
        self.number.setAccessibleName(number[0])
        self.number.setValue(number[1])
        self.check.currentIndexChanged.connect(self._refresh)
        self.number.valueChanged.connect(self._refresh)
        self._refresh()

    def accept(self) -> None:
        """Roll, and stay open for the next."""
        self.outcome.setText(self._roll(self.check.currentData(), self.number.value()))

    def _refresh(self) -> None:
        chance = self._chance(self.check.currentData(), self.number.value())
        self.chance.setText(f"Chance: {percent(chance)} ({chance})")
        self.outcome.clear()

"""The number box, which takes a number, a sum such as 150-35, or a change such as -35."""

import re
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QValidator
from PySide6.QtWidgets import QDoubleSpinBox, QSpinBox, QWidget

from arpdesk.core.errors import Refusal
from arpdesk.core.text import sum_or_change

State = QValidator.State
_SUM_SO_FAR = re.compile(r"[-+−\d\s,]{0,100}")
_ERASERS = (Qt.Key.Key_Backspace, Qt.Key.Key_Delete)

if TYPE_CHECKING:
    _SpinBox = QSpinBox
else:
    _SpinBox = object  # Qt allows only one of its classes among the bases


class _TakesSums(_SpinBox):
    """Works out a sum or a change on Enter, or when the box is left, and keeps it within range.

    A box that goes below 0 holds a modifier, in which "-2" is the number itself. Set `is_pool` if
    it should be a change there too.
    """

    is_pool = False
    _typed_over: int | None = None  # the value before the typing began, while it goes on

    def __init__(self, parent: QWidget | None = None, **properties: float) -> None:
        super().__init__(parent, **properties)  # type: ignore[arg-type]
        self.editingFinished.connect(self._end_typing)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Digits count as they are typed or erased, so the value has moved by the time of Enter.
        is_typing = (event.text() and event.text().isprintable()) or event.key() in _ERASERS
        is_replaced = self.lineEdit().selectedText() == self.cleanText() != ""
        if is_typing and (self._typed_over is None or is_replaced):
            self._typed_over = self.value()
        super().keyPressEvent(event)

    def stepBy(self, steps: int) -> None:
        super().stepBy(steps)
        self._end_typing()

    def validate(self, text: str, position: int) -> tuple[State, str, int]:
        state = super().validate(text, position)[0]
        typed = self._bare(text)
        signs = "+" if self._typed_over is None else ("+", "-")  # or a pool's −5 would double
        if state == State.Acceptable and not (self._takes_changes and typed.startswith(signs)):
            return state, text, position
        is_unfinished = state != State.Invalid or _SUM_SO_FAR.fullmatch(typed)
        return State.Intermediate if is_unfinished else State.Invalid, text, position

    def fixup(self, text: str) -> str:
        present = self.value() if self._typed_over is None else self._typed_over
        self._end_typing()
        try:
            value = sum_or_change(self._bare(text), present if self._takes_changes else 0)
        except Refusal:
            value = present
        within = max(self.minimum(), min(value, self.maximum()))
        return self.prefix() + self.textFromValue(within) + self.suffix()

    @property
    def _takes_changes(self) -> bool:
        return self.is_pool or self.minimum() >= 0

    def _bare(self, text: str) -> str:
        return text.removeprefix(self.prefix()).removesuffix(self.suffix()).strip()

    def _end_typing(self) -> None:
        self._typed_over = None


class SumBox(_TakesSums, QSpinBox):
    """A box for a whole number. Every spin box of a form is made as one of these."""


class HalvesSumBox(_TakesSums, QDoubleSpinBox):  # type: ignore[misc]
    """A box that also takes a number such as 2.5, although its sums are of whole numbers."""

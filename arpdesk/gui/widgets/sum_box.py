"""A number that can be typed over with a new one, a sum or a change."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from arpdesk.gui.base.events import leave_undo_to_the_window, on_enter


class SumBox(QLineEdit):
    """Shows a number. Enter passes on whatever was typed over it, and leaving drops that."""

    entered = Signal(str)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._number = ""
        on_enter(self, self._enter)
        leave_undo_to_the_window(self)

    def show_number(self, number: int) -> None:
        self._number = str(number)
        self.setText(self._number)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        QTimer.singleShot(0, self, self.selectAll)  # after the click, which would deselect it

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.setText(self._number)
        super().focusOutEvent(event)

    def _enter(self) -> None:
        if (typed := self.text().strip()) != self._number:
            self.entered.emit(typed)
        self.selectAll()

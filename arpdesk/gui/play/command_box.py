"""The box that takes the lines of `arpdesk play`, with completion and history."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from arpdesk.gui.base.events import ENTER, intercept, leave_undo_to_the_window

Key = Qt.Key


class CommandBox(QLineEdit):
    """Completes a line in place as it is typed. Up and Down go through the earlier lines."""

    escaped = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.run: Callable[[str], bool] = bool  # it returns whether the line was accepted
        self.completions: Callable[[str], Iterable[str]] = lambda _typed: ()
        self._history: list[str] = []
        self._place = 0
        leave_undo_to_the_window(self)
        intercept(self, [QEvent.Type.KeyPress], self._accept_completion)

    def suggest(self, line: str, selected: str = "") -> None:
        """Put a line in the box for the user to finish."""
        self.setFocus()
        self.setText(line)
        if selected:
            self.setSelection(line.index(selected), len(selected))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self._enter()
        elif event.key() in (Key.Key_Up, Key.Key_Down):
            self._recall(-1 if event.key() == Key.Key_Up else 1)
        elif event.key() == Key.Key_Escape:
            self.clear() if self.text() else self.escaped.emit()
        else:
            super().keyPressEvent(event)
            if event.text().isprintable() and event.text():
                self._complete()

    def _accept_completion(self, event: QKeyEvent) -> bool:
        is_offered = self.hasSelectedText() and self.selectionStart() > 0
        if accepts := is_offered and event.key() == Key.Key_Tab:
            self.end(False)
        return accepts

    def _complete(self) -> None:
        """Add the rest of the shortest line that starts so, selected, so that typing goes on."""
        typed = self.text()
        is_whole = typed[-1:].isdecimal()  # Enter on "roll d20" must not add an attribute
        if self.cursorPosition() == len(typed) and typed[:1].isalpha() and not is_whole:
            lines = self.completions(typed)
            found = (each for each in lines if each.lower().startswith(typed.lower()))
            if rest := min(found, key=len, default="")[len(typed) :]:
                self.setText(typed + rest)
                self.setSelection(len(typed), len(rest))

    def _enter(self) -> None:
        if self.run(line := self.text().strip()):
            if len(line) > 2 or line[:1] in ("-", "+"):
                self._history = [*(each for each in self._history[-99:] if each != line), line]
            self._place = len(self._history)
            self.clear()

    def _recall(self, by: int) -> None:
        self._place = max(0, min(self._place + by, len(self._history)))
        self.setText("".join(self._history[self._place : self._place + 1]))

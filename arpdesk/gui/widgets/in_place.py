"""Text boxes that show a value, and apply what is typed over it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QTextEdit, QWidget

from arpdesk.gui.base.events import ENTER, intercept
from arpdesk.gui.base.theme import px

Apply = Callable[[str], bool]  # it returns whether the text was accepted
_NEW_LINE = Qt.KeyboardModifier.ShiftModifier


class GrowingText(QTextEdit):
    """A box of plain text that is always as tall as its lines."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent, acceptRichText=False, tabChangesFocus=True)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)

    def text(self) -> str:
        return self.toPlainText()

    def setText(self, text: str) -> None:
        self.setPlainText(text)

    def _fit(self) -> None:
        self.setFixedHeight(max(px(28), int(self.document().size().height()) + px(3)))


class InPlace:
    """Makes a box apply its text on Enter or when it is left. Esc puts the value back.

    Typed text stays while the value changes beneath it, and after it has been refused.
    """

    def __init__(self, box: QLineEdit | GrowingText, done: Callable[[], object]) -> None:
        self._box, self._done = box, done
        self._subject: object = None
        self._apply: Apply = bool
        self._value = self._shown = self._refused = ""
        intercept(box, [QEvent.Type.KeyPress], self._take_key)
        intercept(box, [QEvent.Type.FocusOut], self._leave)
        intercept(box, [QEvent.Type.ShortcutOverride], self._is_the_windows_undo)

    @property
    def _is_typed(self) -> bool:
        return self._box.text() != self._shown

    def show(self, subject: object, value: str, apply: Apply) -> None:
        """Show a value. What was being typed for another subject is applied to that one."""
        if self._is_typed and subject != self._subject and self._box.text() != self._refused:
            QTimer.singleShot(0, self._box, partial(self._apply, self._box.text()))
        self._value = value
        if not self._is_typed or subject != self._subject:
            self._put_back()
        self._subject, self._apply = subject, apply

    def _put_back(self) -> None:
        if self._box.text() != self._value:
            self._box.setText(self._value)
        self._shown, self._refused = self._box.text(), ""

    def _commit(self) -> bool:
        if self._is_typed:
            typed, shown = self._box.text(), self._shown
            self._shown = typed
            if not self._apply(typed):
                self._shown, self._refused = shown, typed
                return False
        self._put_back()
        return True

    def _take_key(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Escape:
            self._put_back()
        elif event.key() not in ENTER:
            return False
        elif event.modifiers() & _NEW_LINE and isinstance(self._box, GrowingText):
            self._box.insertPlainText("\n")
            return True
        elif not self._commit():
            return True
        self._done()
        return True

    def _leave(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._commit()

    def _is_the_windows_undo(self, event: QKeyEvent) -> bool:
        keys = QKeySequence.StandardKey
        return not self._is_typed and (event.matches(keys.Undo) or event.matches(keys.Redo))

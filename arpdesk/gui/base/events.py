"""Small changes to how Qt's widgets take the mouse and keys."""

from collections.abc import Callable, Collection
from typing import Any

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QComboBox, QLineEdit, QSpinBox, QWidget

Type = QEvent.Type
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class _Filter(QObject):
    """Passes a widget's events of certain types to a function."""

    def __init__(
        self, widget: QWidget, types: Collection[Type], take: Callable[[Any], object]
    ) -> None:
        super().__init__(widget)
        self._types, self._take = types, take

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        return event.type() in self._types and self._take(event) is True


def intercept(widget: QWidget, types: Collection[Type], take: Callable[[Any], object]) -> None:
    """Let `take` see these events first. If it returns True, the widget does not get one."""
    widget.installEventFilter(_Filter(widget, types, take))


def ignore_wheel(widget: QWidget) -> None:
    """Make the mouse wheel scroll the page, instead of changing this widget's value."""

    def pass_on(event: QEvent) -> bool:
        event.ignore()
        return True

    if widget.focusPolicy() == Qt.FocusPolicy.WheelFocus:
        widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    intercept(widget, [Type.Wheel], pass_on)


def browse_without_choosing(box: QComboBox) -> None:
    """Make arrows and letters open a drop-down's list. Qt would choose each item that they pass."""
    key = Qt.Key
    moves = (key.Key_Up, key.Key_Down, key.Key_Left, key.Key_Right, key.Key_Home, key.Key_End)

    def browse(event: QKeyEvent) -> bool:
        is_letter = bool(event.text().strip()) and event.text().isprintable()
        is_move = event.key() in (*moves, key.Key_PageUp, key.Key_PageDown)
        if not (is_letter or is_move) or event.modifiers() & Qt.KeyboardModifier.AltModifier:
            return False
        box.showPopup()
        QCoreApplication.sendEvent(box.view(), event)
        return True

    intercept(box, [Type.KeyPress], browse)


def leave_undo_to_the_window(box: QWidget) -> None:
    """Make Ctrl+Z in a text box run the window's Undo, instead of the box's own."""
    keys = QKeySequence.StandardKey
    intercept(box, [Type.ShortcutOverride], lambda e: e.matches(keys.Undo) or e.matches(keys.Redo))


def on_pointing(widget: QWidget, react: Callable[[bool], object]) -> None:
    """React when the mouse or the keyboard comes to a widget, and when it leaves."""
    coming = Type.Enter, Type.FocusIn
    intercept(widget, [*coming, Type.Leave, Type.FocusOut], lambda e: react(e.type() in coming))


def on_enter(box: QWidget, take: Callable[[], object]) -> None:
    """Call `take` on Enter. Unlike with returnPressed, the box's parents do not get the key."""

    def enter(event: QKeyEvent) -> bool:
        if event.key() in ENTER:
            take()
        return event.key() in ENTER

    intercept(box, [Type.KeyPress], enter)


def focus_and_select(box: QLineEdit | QSpinBox) -> None:
    """Put the cursor in a box, so that typing replaces what it holds."""
    box.setFocus()
    box.selectAll()


def connect_search(box: QLineEdit, rows: QWidget, search: Callable[..., object]) -> None:
    """Call `search` whenever the box's text changes, and let Up and Down move through the rows."""

    def arrow(event: QKeyEvent) -> bool:
        is_arrow = event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down)
        return is_arrow and QCoreApplication.sendEvent(rows, event)

    intercept(box, [Type.KeyPress], arrow)
    box.textChanged.connect(search)

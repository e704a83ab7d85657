"""Small changes to how Qt's widgets take the mouse and keys."""

from collections.abc import Callable, Collection
from typing import Any

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

Type = QEvent.Type
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class _Filter(QObject):
    def __init__(
        self, widget: QWidget, types: Collection[Type], take: Callable[[Any], object]
    ) -> None:
        super().__init__(widget)
        self._types, self._take = types, take

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        return event.type() in self._types and self._take(event) is True


def intercept(widget: QWidget, types: Collection[Type], take: Callable[[Any], object]) -> None:
    """See these events first. Returning True keeps one from the widget."""
    widget.installEventFilter(_Filter(widget, types, take))


def leave_the_wheel(widget: QWidget) -> None:
    """The wheel scrolls the page, and does not change what is under it."""

    def pass_on(event: QEvent) -> bool:
        event.ignore()
        return True

    if widget.focusPolicy() == Qt.FocusPolicy.WheelFocus:
        widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    intercept(widget, [Type.Wheel], pass_on)


def leave_undo_to_the_window(box: QWidget) -> None:
    """A text box would keep Ctrl+Z for its own letters."""
    keys = QKeySequence.StandardKey
    intercept(box, [Type.ShortcutOverride], lambda e: e.matches(keys.Undo) or e.matches(keys.Redo))


def on_pointing(widget: QWidget, react: Callable[[bool], object]) -> None:
    """React when the mouse or the keyboard comes to a widget, and when it leaves."""
    coming = Type.Enter, Type.FocusIn
    intercept(widget, [*coming, Type.Leave, Type.FocusOut], lambda e: react(e.type() in coming))


def on_enter(box: QWidget, take: Callable[[], object]) -> None:
    """Unlike returnPressed, this does not let the key go on to the box's parents."""

    def enter(event: QKeyEvent) -> bool:
        if event.key() in ENTER:
            take()
        return event.key() in ENTER

    intercept(box, [Type.KeyPress], enter)


def arrows_move(box: QWidget, rows: QWidget) -> None:
    """Up and Down in a search box move through what it has found."""

    def arrow(event: QKeyEvent) -> bool:
        is_arrow = event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down)
        return is_arrow and QCoreApplication.sendEvent(rows, event)

    intercept(box, [Type.KeyPress], arrow)

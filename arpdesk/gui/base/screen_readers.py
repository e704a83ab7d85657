"""What a screen reader needs beyond the names that forms give their controls."""

from PySide6 import QtGui  # naming a class here would load it at the start
from PySide6.QtWidgets import QComboBox, QWidget

MAX_LETTERS = 900


def announce(source: QWidget, text: str) -> None:
    """Have a screen reader say the text, wherever the focus is."""
    if text:
        event = QtGui.QAccessibleAnnouncementEvent(source.window(), text[:MAX_LETTERS])
        QtGui.QAccessible.updateAccessibility(event)


def set_name(control: QWidget, name: str) -> None:
    """Name a control that may be a drop-down. Call this before describing it."""
    control.setAccessibleName(name)
    if isinstance(control, QComboBox):
        describe(control, "")


def describe(control: QWidget, text: str) -> None:
    """Set what a screen reader says after a control's name and value."""
    if isinstance(control, QComboBox):  # on Linux and macOS, Qt gives its value as its name
        text = ". ".join(filter(None, [control.accessibleName(), text]))
    control.setAccessibleDescription(text)

"""What differs on a Mac's keyboard. Qt itself takes Command for Ctrl, and Option for Alt."""

import re
import sys

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

ON_A_MAC = sys.platform == "darwin"
_SYMBOLS = {"Ctrl+": "⌘", "Alt+": "⌥", "Shift+": "⇧", "Del": "⌫"}
_NAMES = r"\b(?:Ctrl\+|Alt\+|Shift\+|Del\b)"


def set_shortcut(action: QAction, keys: str) -> None:
    """Give an action its keys. Most Macs have no Del, so Backspace does its work there too."""
    backspace = [keys.replace("Del", "Backspace")] if ON_A_MAC and "Del" in keys else []
    action.setShortcuts([QKeySequence(each) for each in (*backspace, keys) if each])


def as_labelled(text: str) -> str:
    """Return our own text with each key named as this computer's keyboard labels it."""
    return re.sub(_NAMES, lambda name: _SYMBOLS[name[0]], text) if ON_A_MAC else text


def adapt_form(root: QWidget) -> None:
    """On a Mac, adapt the shortcuts and the hints of a form that has just been loaded."""
    if not ON_A_MAC:
        return
    for action in root.findChildren(QAction):
        if "Del" in (keys := action.shortcut().toString()):
            set_shortcut(action, keys)
    for widget in root.findChildren(QWidget):
        for name in ("text", "toolTip", "placeholderText"):
            if isinstance(text := widget.property(name), str) and as_labelled(text) != text:
                widget.setProperty(name, as_labelled(text))

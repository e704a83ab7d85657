"""Small widgets and layouts for forms that are made at run time."""

from collections.abc import Callable

from PySide6.QtWidgets import QHBoxLayout, QPushButton, QToolButton, QVBoxLayout, QWidget

from arpdesk.gui.base import icons
from arpdesk.gui.base.forms import tooltip


def button(text: str, glyph: str, press: Callable[[], object]) -> QPushButton:
    made = QPushButton(text, autoDefault=False)
    made.setProperty("glyph", glyph)
    icons.draw_glyph(made)
    made.clicked.connect(lambda: press())
    return made


def tool(glyph: str, name: str, press: Callable[[], object]) -> QToolButton:
    button = QToolButton()
    button.setAccessibleName(name)
    button.setToolTip(tooltip(name))
    button.setProperty("glyph", glyph)
    button.setProperty("role", "flat")
    icons.draw_glyph(button)
    button.clicked.connect(lambda: press())
    return button


def beside(*widgets: QWidget) -> QWidget:
    layout = QHBoxLayout(row := QWidget())
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(4)
    for widget in widgets:
        layout.addWidget(widget)
    layout.addStretch()
    return row


def column(label: QWidget, widget: QWidget) -> QWidget:
    layout = QVBoxLayout(both := QWidget())
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(2)
    layout.addWidget(label)
    layout.addWidget(widget)
    return both


def discard(widget: QWidget) -> None:
    widget.hide()
    widget.deleteLater()

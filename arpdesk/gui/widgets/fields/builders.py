"""Small widgets and layouts for forms that are made at run time."""

from collections.abc import Callable

from PySide6.QtWidgets import QHBoxLayout, QPushButton, QToolButton, QVBoxLayout, QWidget

from arpdesk.gui.base import icons
from arpdesk.gui.base.forms import set_tip, without_margins


def button(text: str, glyph: str, press: Callable[[], object]) -> QPushButton:
    """Return a push button with the icon that `glyph` names."""
    made = QPushButton(text, autoDefault=False)
    made.setProperty("glyph", glyph)
    icons.draw_glyph(made)
    made.clicked.connect(lambda: press())
    return made


def tool(glyph: str, name: str, press: Callable[[], object]) -> QToolButton:
    """Return a flat button that shows only an icon. `name` is its tooltip."""
    button = QToolButton()
    button.setAccessibleName(name)
    set_tip(button, name)
    button.setProperty("glyph", glyph)
    button.setProperty("role", "flat")
    icons.draw_glyph(button)
    button.clicked.connect(lambda: press())
    return button


def beside(*widgets: QWidget) -> QWidget:
    """Return a widget that holds these in a row."""
    layout = without_margins(QHBoxLayout(row := QWidget()), 4)
    for widget in widgets:
        layout.addWidget(widget)
    layout.addStretch()
    return row


def column(label: QWidget, widget: QWidget) -> QWidget:
    """Return a widget that holds the label above the widget."""
    layout = without_margins(QVBoxLayout(both := QWidget()), 2)
    layout.addWidget(label)
    layout.addWidget(widget)
    return both

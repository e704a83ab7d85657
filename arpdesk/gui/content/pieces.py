"""Small widgets and layouts for forms that are made at run time."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QLayout, QPushButton, QToolButton, QVBoxLayout, QWidget

from arpdesk.gui.kit import icons
from arpdesk.gui.kit.forms import tooltip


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


def in_reading_order(widget: QWidget) -> Iterator[QWidget]:
    """What takes the focus, as it is laid out."""

    def within(layout: QLayout) -> Iterator[QWidget]:
        for item in map(layout.itemAt, range(layout.count())):
            if item and (child := item.widget()):
                yield from in_reading_order(child)

    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield widget
    elif (layout := widget.layout()) is not None:
        yield from within(layout)


def discard(widget: QWidget) -> None:
    widget.hide()
    widget.deleteLater()

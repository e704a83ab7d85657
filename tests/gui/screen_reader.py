"""What a screen reader would find on a screen, asked through Qt's accessibility interface."""

import re

from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QComboBox,
    QHeaderView,
    QLabel,
    QScrollBar,
    QTabBar,
    QWidget,
)

from arpdesk.gui.play.action_grid import ActionGrid
from arpdesk.gui.systems.illevar.tiles import TileRow

Role, Text = QAccessible.Role, QAccessible.Text
CONTROLS = {
    *(Role.Button, Role.ButtonMenu, Role.ButtonDropDown, Role.CheckBox, Role.RadioButton),
    *(
        Role.EditableText,
        Role.ComboBox,
        Role.SpinBox,
        Role.Slider,
        Role.List,
        Role.Table,
        Role.Tree,
    ),
}
WITH_A_VALUE = {Role.ProgressBar, Role.Slider, Role.Graphic, Role.Chart}
PARTS = QScrollBar, QHeaderView, QTabBar  # of a control that has a name


def reading(widget):
    return QAccessible.queryAccessibleInterface(widget)


def is_painted(widget):
    return any("paintEvent" in vars(k) for k in type(widget).__mro__ if "arpdesk" in k.__module__)


def has_value(face):
    return face.text(Text.Value) or face.valueInterface()


def is_blank(widget):
    painted = widget.grab().toImage()
    (blank := painted.copy()).fill(painted.pixelColor(0, 0))
    return painted == blank


def faults_of(widget: QWidget):
    """Yield what a screen reader would miss in one widget."""
    if isinstance(widget, PARTS) or isinstance(widget.parent(), QAbstractSpinBox | QComboBox):
        return
    face = reading(widget)
    role, name, description = face.role(), face.text(Text.Name), face.text(Text.Description)
    if isinstance(widget, QComboBox):  # Linux gives its value as its name, so read the label too
        name = widget.accessibleName() if widget.accessibleName() in description else ""
    takes_keys = widget.focusPolicy() & widget.focusPolicy().TabFocus and not widget.focusProxy()
    if (takes_keys or role in CONTROLS | WITH_A_VALUE) and not re.search(r"\w", name):
        yield "has no name"
    is_an_icon = isinstance(widget, QLabel)
    if role in WITH_A_VALUE and not (has_value(face) or is_an_icon or is_blank(widget)):
        yield "has no value"
    if "<qt>" in name + description:
        yield "is read as markup"
    if isinstance(widget, ActionGrid):
        cards = [face.child(place) for place in range(face.childCount())]
        said = [card.text(Text.Name) for card in cards if not card.state().invisible]
        if len(said) != len(widget.actions_shown) or not all(
            action.name in words and action.cost in words
            for action, words in zip(widget.actions_shown, said, strict=True)
        ):
            yield "does not give its cards"
    elif is_painted(widget) and role == Role.Client and not isinstance(widget, TileRow):
        yield "is painted, and has no role"

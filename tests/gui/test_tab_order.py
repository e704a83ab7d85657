from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QSpinBox, QVBoxLayout, QWidget

from arpdesk.gui.base.forms import keep_tab_order
from tests.support import Key, press


def test_added_widgets_follow_their_layout_and_not_the_order_of_their_making(qtbot):
    qtbot.addWidget(window := QWidget())
    first, last, added = QLineEdit(window), QLineEdit(window), QWidget(window)
    below, right, left = QLineEdit(added), QSpinBox(added), QLineEdit(added)
    column = QVBoxLayout(added)
    column.addLayout(row := QHBoxLayout())
    column.addWidget(below)
    row.addWidget(left)
    row.addWidget(right)
    keep_tab_order(first, added)
    window.show()
    window.activateWindow()
    qtbot.waitUntil(first.hasFocus)
    for expected in (left, right, below, last):
        press(window, Key.Key_Tab)
        assert window.focusWidget() is expected

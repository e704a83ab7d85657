"""Shortcuts for building menus."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractItemView, QMenu, QPushButton, QToolButton


def add_checkable(menu: QMenu, text: str, on: bool, run: Callable[[], object]) -> QAction:
    """Add an item that has a tick if `on`, and that calls `run` when it is chosen."""
    action = menu.addAction(text, run)
    action.setCheckable(True)
    action.setChecked(on)
    return action


def set_context_menu(view: QAbstractItemView, menu: QMenu) -> None:
    """Open the menu when the user right-clicks in a list or a table."""
    view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    view.customContextMenuRequested.connect(lambda at: menu.popup(view.viewport().mapToGlobal(at)))


def set_menu_filler(button: QPushButton | QToolButton, fill: Callable[[QMenu], object]) -> None:
    """Give a button a menu, which is emptied and passed to `fill` each time that it opens."""
    button.setMenu(menu := QMenu(button))
    menu.aboutToShow.connect(menu.clear)
    menu.aboutToShow.connect(lambda: fill(menu))

"""Buttons that come and go, in rows of three or four, with the rest in menus."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QMenu, QPushButton, QSizePolicy, QWidget

from arpdesk.gui.base.forms import caption, tooltip


class Button(NamedTuple):
    text: str
    press: Callable[[], object]
    tip: str = ""
    section: str = ""  # puts it in the menu, under this heading


class ButtonRow(QWidget):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(6)
        self._shown: Sequence[Button] = ()
        self._tucked: Sequence[Button] = ()
        self._widgets: list[QPushButton] = []
        self.columns = 4
        self.menu = QMenu(self)
        self.menu.setToolTipsVisible(True)
        self.menu.aboutToShow.connect(self._fill_menu)

    @property
    def buttons(self) -> list[QPushButton]:
        return [widget for widget in self._widgets if not widget.isHidden()]

    def show_buttons(self, buttons: Sequence[Button], menu_text: str = "More…") -> None:
        self._shown = [button for button in buttons if not button.section][: 2 * self.columns - 1]
        self._tucked = [button for button in buttons if button not in self._shown]
        faces = [*self._shown, *([Button(menu_text, self.open_menu)] if self._tucked else [])]
        while len(self._widgets) < len(faces):
            self._add_widget()
        for place, widget in enumerate(self._widgets):
            widget.setVisible(place < len(faces))
            if place < len(faces):
                widget.setText(caption(faces[place].text, 120 // self.columns - 4))
                widget.setToolTip(tooltip(f"{faces[place].text}. {faces[place].tip}"))

    def open_menu(self) -> None:
        if self._tucked:
            last = self.buttons[-1]
            self.menu.popup(last.mapToGlobal(last.rect().bottomLeft()))

    def _add_widget(self) -> None:
        place, widget = len(self._widgets), QPushButton(self)
        widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        widget.clicked.connect(partial(self._press, place))
        self._grid.addWidget(widget, *divmod(place, self.columns))
        for column in range(self.columns):
            self._grid.setColumnStretch(column, 1)
        self._widgets.append(widget)

    def _press(self, place: int, _checked: bool = False) -> None:
        (self._shown[place].press if place < len(self._shown) else self.open_menu)()

    def _fill_menu(self) -> None:
        self.menu.clear()
        section = ""
        for button in sorted(self._tucked, key=lambda button: button.section):
            if button.section != section:
                self.menu.addAction(section := button.section).setEnabled(False)
            action = self.menu.addAction(caption(button.text))
            action.setToolTip(tooltip(button.tip))
            action.triggered.connect(lambda _=False, press=button.press: press())

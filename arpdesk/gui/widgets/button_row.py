"""Buttons that come and go, in rows of three or four, with the rest in menus."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QMenu, QWidget

from arpdesk.gui.base.forms import caption, set_tip, tooltip, without_margins
from arpdesk.gui.widgets.elided_button import ElidedButton


class Button(NamedTuple):
    """Describes one button of a `ButtonRow`."""

    text: str
    press: Callable[[], object]
    tip: str = ""
    section: str = ""  # puts it in the menu, under this heading


class ButtonRow(QWidget):
    """Shows a changing set of buttons in up to two rows. The rest go in the last one's menu."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._grid = without_margins(QGridLayout(self), 6)
        self._shown: Sequence[Button] = ()
        self._in_menu: Sequence[Button] = ()
        self._widgets: list[ElidedButton] = []
        self.columns = 4
        self.menu = QMenu(self)
        self.menu.setToolTipsVisible(True)
        self.menu.aboutToShow.connect(self._fill_menu)

    @property
    def buttons(self) -> list[ElidedButton]:
        return [widget for widget in self._widgets if not widget.isHidden()]

    def show_buttons(self, buttons: Sequence[Button], menu_text: str = "More…") -> None:
        self._shown = [button for button in buttons if not button.section][: 2 * self.columns - 1]
        self._in_menu = [button for button in buttons if button not in self._shown]
        faces = [*self._shown, *([Button(menu_text, self.open_menu)] if self._in_menu else [])]
        while len(self._widgets) < len(faces):
            self._add_widget()
        for place, widget in enumerate(self._widgets):
            widget.setVisible(place < len(faces))
            if place < len(faces):
                widget.show_text(faces[place].text)
                set_tip(widget, f"{faces[place].text}. {faces[place].tip}")

    def open_menu(self) -> None:
        if self._in_menu:
            last = self.buttons[-1]
            self.menu.popup(last.mapToGlobal(last.rect().bottomLeft()))

    def _add_widget(self) -> None:
        place, widget = len(self._widgets), ElidedButton(self)
        widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        widget.clicked.connect(partial(self._press, place))
        self._grid.addWidget(widget, *divmod(place, self.columns))
        self._grid.setColumnStretch(self.columns, 1)  # an empty column takes the spare room
        self._widgets.append(widget)

    def _press(self, place: int, _checked: bool = False) -> None:
        (self._shown[place].press if place < len(self._shown) else self.open_menu)()

    def _fill_menu(self) -> None:
        self.menu.clear()
        section = ""
        for button in sorted(self._in_menu, key=lambda button: button.section):
            if button.section != section:
                self.menu.addAction(section := button.section).setEnabled(False)
            self.menu.addAction(caption(button.text), button.press).setToolTip(tooltip(button.tip))

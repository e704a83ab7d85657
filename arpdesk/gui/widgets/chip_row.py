"""Small buttons that come and go, and wrap like words."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget

from arpdesk.gui.base.forms import set_tip, shortened
from arpdesk.gui.base.theme import set_role
from arpdesk.gui.widgets.elided_button import ElidedButton
from arpdesk.gui.widgets.flow import Flow

MAX_LETTERS = 44


class Chip(NamedTuple):
    """Describes one button of a `ChipRow`. Without `press`, a click opens its menu."""

    text: str
    press: Callable[[], object] | None = None
    tip: str = ""
    role: str = "chip"
    fill_menu: Callable[[QMenu], object] | None = None


class ChipRow(QWidget):
    """Shows a changing set of buttons, each as wide as its text."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._flow = Flow(self)
        self._chips: Sequence[Chip] = ()
        self._widgets: list[ElidedButton] = []

    @property
    def buttons(self) -> list[ElidedButton]:
        return self._widgets[: len(self._chips)]

    def show_chips(self, chips: Sequence[Chip]) -> None:
        before, self._chips = self._chips, chips
        while len(self._widgets) < len(chips):
            self._add_widget()
        for place, (widget, chip) in enumerate(zip(self._widgets, chips, strict=False)):
            old = before[place] if place < len(before) else None
            if not old or (old.text, old.tip, old.role) != (chip.text, chip.tip, chip.role):
                set_tip(widget, chip.tip)
                set_role(widget, chip.role)
                widget.show_text(shortened(chip.text, MAX_LETTERS - 1))
                widget.show()
        for widget in self._widgets[len(chips) : len(before)]:
            widget.hide()

    def _add_widget(self) -> None:
        place, widget = len(self._widgets), ElidedButton(self)
        widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        widget.clicked.connect(partial(self._press, place))
        widget.customContextMenuRequested.connect(partial(self._open_menu, place))
        self._flow.addWidget(widget)
        if self._widgets:
            QWidget.setTabOrder(self._widgets[-1], widget)
        self._widgets.append(widget)

    def _press(self, place: int, _checked: bool = False) -> None:
        (self._chips[place].press or partial(self._open_menu, place))()

    def _open_menu(self, place: int, _at: QPoint | None = None) -> None:
        if fill := self._chips[place].fill_menu:
            menu, widget = QMenu(self, toolTipsVisible=True), self._widgets[place]
            menu.aboutToHide.connect(menu.deleteLater)
            fill(menu)
            menu.popup(widget.mapToGlobal(widget.rect().bottomLeft()))

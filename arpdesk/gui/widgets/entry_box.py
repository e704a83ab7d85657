"""A drop-down of entries that says which one is being pointed at."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QStyledItemDelegate, QWidget

from arpdesk import systems
from arpdesk.gui.base.forms import tooltip


def list_choices(box: QComboBox, choices: Mapping[str, str], current: str | None = None) -> None:
    """Fill a drop-down with labels by id, unless it has them already, and select `current`."""
    if list(choices) != [box.itemData(index) for index in range(box.count())]:
        box.clear()
        for id, label in choices.items():
            box.addItem(label, id)
    if current is not None:
        box.setCurrentIndex(box.findData(current))


def list_games(box: QComboBox, current: str) -> None:
    list_choices(box, {id: about.name for id, about in systems.installed().items()}, current)


def list_main_games(box: QComboBox, current: str) -> None:
    """Fill a drop-down with the games that a campaign can name as its main one, or none."""
    games = {id: about.name for id, about in systems.installed().items()}
    list_choices(box, {"": "None: follow the open character", **games}, current)


class Choice(NamedTuple):
    """One item of an `EntryBox`."""

    id: str
    text: str
    tip: str = ""


class EntryBox(QComboBox):
    """A drop-down that also says which item is pointed at, so that a sheet can preview it."""

    chosen = Signal(str)
    pointed = Signal(str)
    closed = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._choices: Sequence[Choice] = []
        self.setItemDelegate(QStyledItemDelegate(self))  # which the style sheet can pad
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(8)
        self.setMaxVisibleItems(16)
        self.activated.connect(lambda index: self.chosen.emit(self.itemData(index)))
        self.highlighted.connect(self._point)

    def show_choices(self, choices: Sequence[Choice], current: str) -> None:
        if choices != self._choices:
            self._choices = choices
            self.clear()
            for index, choice in enumerate(choices):
                self.addItem(choice.text, choice.id)
                self.setItemData(index, tooltip(choice.tip), Qt.ItemDataRole.ToolTipRole)
        self.setCurrentIndex(self.findData(current))

    def _point(self, index: int) -> None:
        if self.view().isVisible():  # Qt also highlights as the list is filled
            self.pointed.emit(self.itemData(index))

    def showPopup(self) -> None:
        view = self.view()
        view.setMinimumWidth(min(view.sizeHintForColumn(0) + 16, self.window().width()))
        super().showPopup()

    def hidePopup(self) -> None:
        was_open = self.view().isVisible()  # Qt also calls this whenever the box is hidden
        super().hidePopup()
        if was_open:
            self.closed.emit()

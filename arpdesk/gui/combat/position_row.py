"""The boxes for a position, such as cover and distance, in a game that keeps one."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtWidgets import QComboBox, QGridLayout, QWidget

from arpdesk.engine import circumstances
from arpdesk.engine.actions import Circumstance
from arpdesk.gui.base.events import browse_without_choosing, ignore_wheel
from arpdesk.gui.base.forms import discard, without_margins
from arpdesk.gui.base.screen_readers import set_name
from arpdesk.gui.base.theme import px, set_role
from arpdesk.gui.combat.inspector.parts import NumberBox
from arpdesk.gui.combat.inspector.selection import in_common
from arpdesk.gui.widgets.entry_box import list_choices
from arpdesk.gui.widgets.in_place import InPlace
from arpdesk.gui.widgets.labels import plain_label

SetPart = Callable[[str, str], bool]  # it takes an id and a value, and says if that was accepted


class PositionRow(QWidget):
    """Shows what some positions have in common, and sets a part of them all."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.columns = 2
        self.done: Callable[[], object] = bool  # it hands the keyboard back to the page
        self.boxes: dict[str, QComboBox | NumberBox] = {}
        self._grid = without_margins(QGridLayout(self), px(4))
        self._grid.setVerticalSpacing(px(1))
        self._parts: Mapping[str, Circumstance] = {}
        self._typing: dict[str, InPlace] = {}
        self._set: SetPart = lambda _id, _value: False

    def show_positions(
        self,
        subject: object,
        parts: Mapping[str, Circumstance],
        positions: Sequence[Mapping[str, str]],
        set_part: SetPart,
    ) -> None:
        self.setVisible(bool(parts and positions))
        self._set = set_part
        if parts != self._parts:
            self._make_boxes(parts)
        for id, box in self.boxes.items():
            value = in_common(each.get(id, circumstances.usual(parts[id])) for each in positions)
            if isinstance(box, QComboBox):
                box.setCurrentIndex(box.findData(value))
            else:
                self._typing[id].show(subject, value or "", partial(set_part, id))

    def _make_boxes(self, parts: Mapping[str, Circumstance]) -> None:
        while (item := self._grid.takeAt(0)) and (old := item.widget()):
            discard(old)
        self._parts, self.boxes = parts, {id: self._box(id, part) for id, part in parts.items()}
        for place, (id, box) in enumerate(self.boxes.items()):
            row, column = divmod(place, self.columns)
            set_name(box, parts[id].label)
            box.setPlaceholderText("mixed")
            self._grid.addWidget(plain_label("small", text=parts[id].label), 2 * row, column)
            self._grid.addWidget(box, 2 * row + 1, column)
            self._grid.setColumnStretch(column, 1)

    def _box(self, id: str, part: Circumstance) -> QComboBox | NumberBox:
        if isinstance(part.choices, range):
            self._typing[id] = InPlace(number := NumberBox(), lambda: self.done())
            return number
        list_choices(box := QComboBox(), part.choices)
        set_role(box, "cell")
        ignore_wheel(box)
        browse_without_choosing(box)
        box.activated.connect(lambda place: self._set(id, box.itemData(place)))
        return box

"""The form for a thing that is in no pack, such as a prize from the Forum Master."""

from typing import cast, get_args

from PySide6.QtWidgets import QComboBox, QLabel, QLineEdit, QSpinBox, QWidget

from arpdesk.core.content import CUSTOM_PREFIX, Modifier
from arpdesk.core.errors import Refusal, about
from arpdesk.core.model import new_id
from arpdesk.gui.characters.controller import AnyController
from arpdesk.gui.characters.thing_dialog import ThingDialog
from arpdesk.gui.widgets.entry_box import list_choices
from arpdesk.systems.tainted_arena.content import Gear
from arpdesk.systems.tainted_arena.rules import LABELS, Edge, Element

KINDS = {kind: kind.title() for kind in ("weapon", "shield", "armor", "accessory", "item")}


class CustomDialog(ThingDialog):
    """Makes or changes a one-off thing. A box that is no field of its kind becomes a modifier."""

    FORM = "tainted-arena/custom"
    name: QLineEdit
    kind: QComboBox
    edge: QComboBox
    element: QComboBox
    slot: QLineEdit
    text: QLineEdit
    refusal: QLabel

    def __init__(self, controller: AnyController, parent: QWidget, thing: Gear | None) -> None:
        super().__init__(controller, parent, thing)
        self.numbers = {box.objectName(): box for box in self.findChildren(QSpinBox)}
        self._texts = {"name": self.name, "slot": self.slot, "text": self.text}
        self._choices = {
            "edge": (self.edge, get_args(Edge)),
            "element": (self.element, get_args(Element)),
        }
        list_choices(self.kind, KINDS, thing.kind if thing else "weapon")
        self.kind.setEnabled(not thing)
        self.kind.currentIndexChanged.connect(self._show_boxes)
        if thing:
            self._fill(dict(thing) | {each.stat: each.amount for each in thing.modifiers})
        self._show_boxes()
        self.refusal.hide()

    @property
    def _model(self) -> type[Gear]:
        return cast(type[Gear], self._controller.game.entry_kinds[self.kind.currentData()])

    def _fill(self, values: dict[str, object]) -> None:
        for name, box in self.numbers.items():
            box.setValue(cast(int, values.get(name, 0)))
        for name, line in self._texts.items():
            line.setText(str(values.get(name, "")))
        for name, (combo, choices) in self._choices.items():
            combo.setCurrentIndex(choices.index(values.get(name, choices[0])))

    def _applies(self, name: str) -> bool:
        is_modifier = name in LABELS and self.kind.currentData() != "item"
        return is_modifier or name in self._model.model_fields

    def _show_boxes(self) -> None:
        for name in (*self.numbers, *self._texts, *self._choices):
            cast(QWidget, self.findChild(QWidget, f"{name}_box")).setVisible(self._applies(name))

    def made(self) -> Gear:
        if not self.name.text().strip():
            raise Refusal("Give it a name.")
        typed: dict[str, object] = {name: line.text().strip() for name, line in self._texts.items()}
        typed["slot"] = self.slot.text().strip().lower()
        typed |= {name: box.value() for name, box in self.numbers.items()}
        typed |= {name: values[box.currentIndex()] for name, (box, values) in self._choices.items()}
        own = self._model.model_fields
        stats = (name for name in LABELS if name not in own and self._applies(name) and typed[name])
        modifiers = [Modifier(stat=name, amount=self.numbers[name].value()) for name in stats]
        new = {
            "kind": self.kind.currentData(),
            "id": CUSTOM_PREFIX + new_id(),
            "origin": "homebrew",
        }
        fields = dict(self._thing or new) | {name: typed[name] for name in typed if name in own}
        with about("The thing"):
            return self._model.model_validate(fields | {"modifiers": modifiers})

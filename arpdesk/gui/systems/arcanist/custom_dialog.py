"""The form for a thing that is in no pack, such as an heirloom or a gadget from the GM."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QComboBox, QLabel, QPushButton, QVBoxLayout, QWidget

from arpdesk.core.authoring import validation
from arpdesk.core.authoring.guide import IdChoices
from arpdesk.core.content import CUSTOM_PREFIX, Library
from arpdesk.core.errors import Refusal
from arpdesk.core.model import new_id
from arpdesk.gui.base.forms import keep_tab_order
from arpdesk.gui.characters.controller import AnyController
from arpdesk.gui.characters.thing_dialog import ThingDialog
from arpdesk.gui.widgets.entry_box import list_choices
from arpdesk.gui.widgets.fields.controls import TakeId
from arpdesk.gui.widgets.fields.groups import RecordEditor
from arpdesk.systems.arcanist.content import Gear

KINDS = {"weapon": "Weapon", "armor": "Armor", "energy_shield": "Energy shield", "item": "Item"}
LEFT_OUT = (
    "origin",
    "published",
    "secret",
)  # a player may open this form


class CustomDialog(ThingDialog):
    """Makes or changes a one-off thing, with the content editor's controls for its kind."""

    FORM = "arcanist/custom"
    kind: QComboBox
    holder: QVBoxLayout
    refusal: QLabel
    cancel: QPushButton

    def __init__(self, controller: AnyController, parent: QWidget, thing: Gear | None) -> None:
        super().__init__(controller, parent, thing)
        list_choices(self.kind, KINDS, thing.kind if thing else "weapon")
        self.kind.setEnabled(not thing)
        self.kind.currentIndexChanged.connect(self._change_kind)
        self._show_fields(thing.model_dump() if thing else {})
        self.fields.controls["name"].widget.setFocus()

    # What the controls ask of it

    @property
    def library(self) -> Library:
        return self._controller.game.library

    def edited(self) -> None:
        self.refusal.hide()

    def rearranged(self) -> None:
        keep_tab_order(self.kind, self.fields, self.cancel, self.ok)
        self.edited()

    def make_entry(self, kind: str, then: TakeId) -> None:
        """Do nothing, since gear refers to no other entry."""

    def pick_entry(self, refers: IdChoices, but: list[str], then: TakeId) -> None:
        """Do nothing, since gear refers to no other entry."""

    def _change_kind(self) -> None:
        old = self.fields
        old.hide()
        old.deleteLater()
        self._show_fields(old.read())

    def _show_fields(self, values: dict[str, Any]) -> None:
        shape = validation.shape_of(self._controller.game, self.kind.currentData())
        parts = {name: part for name, part in shape.parts.items() if name not in LEFT_OUT}
        self.fields = RecordEditor(replace(shape, parts=parts), values, self, roomy=True)
        self.holder.insertWidget(0, self.fields)
        self.rearranged()

    def made(self) -> Gear:
        old, game, kind = self._thing, self._controller.game, self.kind.currentData()
        kept = old.model_dump(include={*LEFT_OUT}) if old else {"origin": "homebrew"}
        id, fields = old.id if old else CUSTOM_PREFIX + new_id(), kept | self.fields.read()
        thing, errors = validation.read_entry(game, kind, id, fields)
        if not isinstance(thing, Gear):
            raise Refusal(f"{errors[0].label} {errors[0].message}")
        return thing

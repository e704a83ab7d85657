"""What a character holds, wears and carries, with the shop."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QComboBox, QWidget

from arpdesk.core.content import Thing
from arpdesk.gui.base.events import browse_without_choosing
from arpdesk.gui.characters.controller import CharacterController, Panel
from arpdesk.gui.characters.pack import Pack
from arpdesk.gui.characters.parts import card_row, secret_of
from arpdesk.gui.characters.purse import Purse
from arpdesk.gui.widgets.entry_box import list_choices
from arpdesk.gui.widgets.rows import Row
from arpdesk.systems.tainted_arena.build.character import Gladiator
from arpdesk.systems.tainted_arena.build.derive import ArenaSheet
from arpdesk.systems.tainted_arena.content import BODY, IN_USE, LEFT, NECK, PACK, RIGHT, Gear, Item


class ArenaPack(Pack):
    """Lists everything that a character owns, with the place of what is in use."""

    controller: CharacterController[Gladiator, ArenaSheet]

    def rows(self, is_searching: bool) -> Iterator[Row]:
        who = self.controller.character
        for pile, thing in who.owned(Gear):
            yield card_row(thing)._replace(
                id=pile.id,
                title=thing.name + (f" ×{pile.count}" if pile.count > 1 else ""),
                note=IN_USE.get(pile.place, ""),
                detail=secret_of(thing),
                checked=None if who.block or isinstance(thing, Item) else pile.place != PACK,
            )

    def toggle(self, id: str) -> Callable[[Gladiator], object]:
        return lambda who: who.move(id, PACK) if who.owned_pile(id).place != PACK else who.ready(id)

    def can_use(self, thing: Thing) -> bool:
        return isinstance(thing, Item) and thing.is_usable

    def use_one(self, id: str) -> None:
        from arpdesk.engine.sheet_commands import UseFromSheet  # the start needs no engine

        who = self.controller.character
        use = UseFromSheet(self.controller.player.me, f"use {id}")
        self.controller.play_and_say(f"use {who.content[who.pile(id).entry].name}", use)

    def open_custom(self, thing: Thing | None) -> None:
        from arpdesk.gui.systems.tainted_arena.custom_dialog import CustomDialog

        CustomDialog(self.controller, self, thing if isinstance(thing, Gear) else None).open()


class GearTab(Panel[Gladiator, ArenaSheet]):
    """Shows the purse, a choice for each slot that holds one thing, and the pack."""

    FORM = "tainted-arena/gear"
    purse: Purse
    slots: QWidget
    right_arm: QComboBox
    left_arm: QComboBox
    body: QComboBox
    neck: QComboBox
    pack: ArenaPack

    def wire(self) -> None:
        self._boxes = {RIGHT: self.right_arm, LEFT: self.left_arm, BODY: self.body, NECK: self.neck}
        for place, box in self._boxes.items():
            browse_without_choosing(box)
            box.activated.connect(partial(self._fill, place))

    def refresh(self) -> None:
        who = self.character
        self.slots.setVisible(not who.block)
        for place, box in self._boxes.items():
            fitting = {pile.id: gear.name for pile, gear in who.owned(Gear) if place in gear.places}
            held = next((pile.id for pile in who.gear if pile.place == place), "")
            list_choices(box, {"": "Clothing" if place == BODY else "Nothing"} | fitting, held)

    def _fill(self, place: str, _index: int) -> None:
        id = self._boxes[place].currentData()
        self.controller.edit("change what is held or worn", lambda who: who.fill(place, id))

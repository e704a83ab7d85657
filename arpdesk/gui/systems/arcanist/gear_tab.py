"""What a character has ready and has stowed, with the shop."""

from collections.abc import Callable, Iterator

from PySide6.QtWidgets import QLabel

from arpdesk.core.content import Thing
from arpdesk.gui.characters.controller import CharacterController, Panel
from arpdesk.gui.characters.pack import Pack
from arpdesk.gui.characters.parts import card_row, secret_of
from arpdesk.gui.characters.purse import Purse
from arpdesk.gui.widgets.labels import show_text
from arpdesk.gui.widgets.rows import Row
from arpdesk.systems.arcanist.build.character import Arcanist
from arpdesk.systems.arcanist.build.derive import ArcanistSheet
from arpdesk.systems.arcanist.content import READY, STOWED, Gear


class ArcanistPack(Pack):
    """Lists everything that a character owns. What is ticked is ready."""

    HINT = "Ticked things are worn or carried for combat. The rest have no effect and no weight."
    controller: CharacterController[Arcanist, ArcanistSheet]

    def wire(self) -> None:
        super().wire()
        self.use.hide()  # no rule uses a thing up

    def rows(self, is_searching: bool) -> Iterator[Row]:
        for pile, thing in self.controller.character.owned(Gear):
            title = thing.name + (f" ×{pile.count}" if pile.count > 1 else "")
            row = card_row(thing, pile.place == READY)
            yield row._replace(id=pile.id, title=title, detail=secret_of(thing))

    def toggle(self, id: str) -> Callable[[Arcanist], object]:
        is_ready = self._is_ticked(id)
        return lambda who: who.put(id, STOWED if is_ready else READY)

    def can_use(self, thing: Thing) -> bool:
        return False

    def open_custom(self, thing: Thing | None) -> None:
        from arpdesk.gui.systems.arcanist.custom_dialog import CustomDialog

        CustomDialog(self.controller, self, thing if isinstance(thing, Gear) else None).open()


class GearTab(Panel[Arcanist, ArcanistSheet]):
    """Shows the purse, the load beside what can be carried, and the pack."""

    FORM = "arcanist/gear"
    purse: Purse
    load: QLabel
    pack: ArcanistPack

    def refresh(self) -> None:
        load, limit = self.sheet.load, self.sheet.attributes["encumbrance_limit"].value
        text, role = f"Carries {load} of {limit}", "heading"
        if self.character.block:
            text, role = "A stat block's numbers are final, so gear does not change them.", "muted"
        elif load > limit:
            text, role = f"{text}: −2 to physical checks, and −{load - limit} Speed", "warning"
        show_text(self.load, text, role)

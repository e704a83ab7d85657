"""What the forms for a one-off thing have in common."""

from PySide6.QtWidgets import QLabel, QWidget

from arpdesk.core.character import Character
from arpdesk.core.content import Thing
from arpdesk.core.errors import Refusal
from arpdesk.core.roster import inventory
from arpdesk.core.text import sentence
from arpdesk.gui.base.forms import Dialog
from arpdesk.gui.characters.controller import AnyController
from arpdesk.gui.widgets.labels import tell


class ThingDialog(Dialog):
    """Gives the open character a new thing, or changes one. A game subclasses it with a `FORM`."""

    refusal: QLabel

    def __init__(self, controller: AnyController, parent: QWidget, thing: Thing | None) -> None:
        super().__init__(parent)
        self._controller, self._thing = controller, thing

    def made(self) -> Thing:
        """Return the thing that the form describes, or refuse."""
        raise NotImplementedError

    def accept(self) -> None:
        try:
            thing = self.made()
            self._controller.try_edit(f"make {thing.name}", lambda who: self._store(who, thing))
        except Refusal as refusal:
            tell(self.refusal, sentence(str(refusal)))
        else:
            super().accept()

    def _store(self, who: Character, thing: Thing) -> None:
        if self._thing:
            who.keep_copy(thing)
        else:
            inventory.add(self._controller.game, who, thing)

"""What the parts of Arcanist's Play tab have in common."""

from typing import cast

from PySide6.QtWidgets import QLineEdit

from arpdesk.engine.commands import Command
from arpdesk.gui.base.events import leave_undo_to_the_window
from arpdesk.gui.base.theme import px
from arpdesk.gui.characters.playing.part import PlayPart
from arpdesk.systems.arcanist.play.fighter import ArcanistFight, Fighter


class RollingPart(PlayPart):
    """A piece of the Play tab that has a box for real dice."""

    die: QLineEdit

    def wire(self) -> None:
        self.die.setFixedWidth(px(64))
        leave_undo_to_the_window(self.die)

    @property
    def fighter(self) -> Fighter:
        return cast(Fighter, self.who)

    @property
    def equal_succeeds(self) -> bool:
        return cast(ArcanistFight, self.fight).options.equal_succeeds

    def do(self, label: str, command: Command) -> bool:
        """Run a command with the dice in the box, and return whether it was accepted."""
        if is_done := self.play.do(label, command, dice=self.die.text()):
            self.die.clear()
        return is_done

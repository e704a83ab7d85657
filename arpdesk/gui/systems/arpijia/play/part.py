"""What the parts of Arpijia's Play tab have in common."""

from typing import cast

from PySide6.QtWidgets import QLineEdit

from arpdesk.gui.base.events import leave_undo_to_the_window
from arpdesk.gui.base.forms import Form
from arpdesk.gui.base.theme import px
from arpdesk.gui.play.play_controller import PlayController
from arpdesk.systems.arpijia.play.creature import ArpijiaFight, Creature


class PlayPart(Form):
    """A piece of the Play tab that shows the creature in play, and has a box for a real die."""

    die: QLineEdit

    def attach(self, play: PlayController) -> None:
        self.play = play
        self.die.setFixedWidth(px(52))
        leave_undo_to_the_window(self.die)

    @property
    def who(self) -> Creature:
        return cast(Creature, self.play.sheet.who)

    @property
    def fight(self) -> ArpijiaFight:
        return cast(ArpijiaFight, self.play.sheet.encounter.fight)

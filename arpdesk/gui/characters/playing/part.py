"""What the parts of a Play tab have in common."""

from arpdesk.engine.fight import AnyCombatant, AnyFight
from arpdesk.engine.rules import AnyRules
from arpdesk.gui.characters.controller import Part
from arpdesk.gui.play.play_controller import PlayController


class PlayPart(Part):
    """A piece of a Play tab. It shows the character as a combatant, and is refreshed each step."""

    @property
    def play(self) -> PlayController:
        return self.controller.player

    @property
    def who(self) -> AnyCombatant:
        return self.play.sheet.who

    @property
    def fight(self) -> AnyFight:
        return self.play.sheet.encounter.fight

    @property
    def rules(self) -> AnyRules:
        return self.play.sheet.encounter.rules

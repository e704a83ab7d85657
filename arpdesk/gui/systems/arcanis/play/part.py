"""What the parts of Arcanis's Play tab have in common."""

from typing import cast

from arpdesk.engine import targeting
from arpdesk.engine.actions import AnyAction
from arpdesk.gui.characters.playing.part import PlayPart
from arpdesk.systems.arcanis.play.hitting import Fighter


class FighterPart(PlayPart):
    """A part of the Play tab that knows its combatant as one of this game."""

    @property
    def fighter(self) -> Fighter:
        return cast(Fighter, self.who)

    def others_for(self, action: AnyAction) -> dict[str, str]:
        """Return the names of the others in view that an action can be aimed at, by id."""
        who = self.who
        legal = targeting.legal_targets(self.rules, self.fight, who, action.id, action.aim)
        seen = (each for each in legal if each is not who and not each.hidden)
        return {each.id: each.name for each in sorted(seen, key=lambda c: not self.rules.is_up(c))}

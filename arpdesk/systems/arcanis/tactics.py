"""How Arcanis is played in a forecast."""

from arpdesk.engine.actions import Action
from arpdesk.forecast.tactic import Tactics
from arpdesk.systems.arcanis.build.character import ArcanisOptions
from arpdesk.systems.arcanis.play.actions import HEAL
from arpdesk.systems.arcanis.play.hitting import Fighter
from arpdesk.toolkit.simple_tactic import SimpleTactic


class ArcanisTactic(SimpleTactic[Fighter, ArcanisOptions]):
    """Heals or attacks with one action at a time. Every attack is as good as another."""

    text = "Heals a friend in danger, or else attacks any foe with each action."

    def harm(self, actor: Fighter, action: Action[Fighter], target: Fighter) -> float:
        return 1

    def heals(self, actor: Fighter, action: Action[Fighter]) -> bool:
        return action.id == HEAL


TACTICS = Tactics(
    {"simple": ArcanisTactic}, "shields, blocks, damage types and a ship's manoeuvres"
)

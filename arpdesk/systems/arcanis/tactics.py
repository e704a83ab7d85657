"""How Arcanis is played in a forecast."""

from arpdesk.engine.actions import Action
from arpdesk.forecast.tactic import Tactics
from arpdesk.systems.arcanis.build.character import ArcanisOptions
from arpdesk.systems.arcanis.play import attacks
from arpdesk.systems.arcanis.play.actions import HEAL
from arpdesk.systems.arcanis.play.hitting import Fighter
from arpdesk.toolkit.simple_tactic import SimpleTactic


class ArcanisTactic(SimpleTactic[Fighter, ArcanisOptions]):
    """Heals or attacks, and joins no actions. It prefers the most damage for an action."""

    text = "Heals a friend in danger, or else attacks any foe with each action."

    def harm(self, actor: Fighter, action: Action[Fighter], target: Fighter) -> float:
        [attack] = (each for each in attacks.attacks_of(actor) if each.id == action.id)
        return sum(part.amount for part in attack.line.damage) / max(1, attack.line.cost)

    def heals(self, actor: Fighter, action: Action[Fighter]) -> bool:
        return action.id == HEAL


TACTICS = Tactics(
    {"simple": ArcanisTactic},
    "shields, blocks, damage types, a stat block's abilities and a ship's manoeuvres",
)

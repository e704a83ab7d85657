"""How Arcanis is played in a forecast."""

from arpdesk.core.combat.rules import Move
from arpdesk.core.forecast.simple import Simple
from arpdesk.core.forecast.tactic import Tactics
from arpdesk.systems.arcanis.combat.hitting import Combatant


class Plain(Simple[Combatant]):
    text = "Heals a friend in danger, or else attacks any foe with each action."

    def harm(self, actor: Combatant, move: Move, target: Combatant) -> float:
        return move.id.startswith("attack")

    def mends(self, actor: Combatant, move: Move) -> bool:
        return move.id == "Heal"


TACTICS = Tactics({"simple": Plain}, "shields, blocks, damage types and a ship's manoeuvres")

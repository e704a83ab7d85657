"""How Arcanis is played in a forecast."""

from arpdesk.engine.rules import Move
from arpdesk.forecast.tactic import Tactics
from arpdesk.systems.arcanis.play.hitting import Unit
from arpdesk.toolkit.simple_tactic import SimpleTactic


class Plain(SimpleTactic[Unit]):
    text = "Heals a friend in danger, or else attacks any foe with each action."

    def harm(self, actor: Unit, move: Move, target: Unit) -> float:
        return move.id.startswith("attack")

    def mends(self, actor: Unit, move: Move) -> bool:
        return move.id == "Heal"


TACTICS = Tactics({"simple": Plain}, "shields, blocks, damage types and a ship's manoeuvres")

"""How Arcanist is played in a forecast."""

from arpdesk.engine.rules import Move
from arpdesk.forecast.tactic import Tactics
from arpdesk.systems.arcanist import rules
from arpdesk.systems.arcanist.build.derive import weapons_of
from arpdesk.systems.arcanist.play import numbers
from arpdesk.systems.arcanist.play.numbers import Agent
from arpdesk.toolkit.simple_tactic import SimpleTactic


class Plain(SimpleTactic[Agent]):
    text = "Attacks any foe with its best weapon, and defends as best it can."

    def harm(self, actor: Agent, move: Move, target: Agent) -> float:
        weapon = next(each for each in weapons_of(actor.stats.character) if each.id == move.id)
        damage = numbers.raw_damage(actor, weapon, weapon.dice * (weapon.sides + 1) // 2)
        through = max(0.5, damage - target.stat("dr"))  # a high roll may still get through
        return max(0.01, float(rules.chance(actor.stat(weapon.skill), True))) * through


TACTICS = Tactics({"simple": Plain}, "cover, range, opportunity attacks and protagonist points")

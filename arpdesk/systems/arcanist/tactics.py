"""How Arcanist is played in a forecast."""

from arpdesk.engine.actions import Action
from arpdesk.forecast.tactic import Tactics
from arpdesk.systems.arcanist import rules
from arpdesk.systems.arcanist.build.character import ArcanistOptions
from arpdesk.systems.arcanist.build.derive import weapons_of
from arpdesk.systems.arcanist.play import numbers
from arpdesk.systems.arcanist.play.numbers import Fighter
from arpdesk.toolkit.simple_tactic import SimpleTactic


class ArcanistTactic(SimpleTactic[Fighter, ArcanistOptions]):
    """Attacks with the weapon that does the most damage on average."""

    text = "Attacks any foe with its best weapon, and defends as best it can."

    def harm(self, actor: Fighter, action: Action[Fighter], target: Fighter) -> float:
        weapon = next(each for each in weapons_of(actor.stats.character) if each.id == action.id)
        damage = numbers.raw_damage(actor, weapon, weapon.dice * (weapon.sides + 1) // 2)
        through = max(0.5, damage - target.stat("dr"))  # a high roll may still get through
        return max(0.01, float(rules.chance(actor.stat(weapon.skill), True))) * through


IGNORES = "cover, range, opportunity attacks and protagonist points"
TACTICS = Tactics({"simple": ArcanistTactic}, IGNORES)

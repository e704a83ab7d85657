"""How Arcanist is played in a forecast."""

from collections.abc import Iterable

from arpdesk.engine import targeting
from arpdesk.engine.actions import Action, Plan
from arpdesk.forecast.tactic import Tactics, TacticTable
from arpdesk.systems.arcanist.build.attacks import Attack
from arpdesk.systems.arcanist.build.character import ArcanistOptions
from arpdesk.systems.arcanist.play import actions, numbers
from arpdesk.systems.arcanist.play.fighter import ArcanistFight, Fighter
from arpdesk.systems.arcanist.play.numbers import Shot
from arpdesk.toolkit.simple_tactic import SimpleTactic


class ArcanistTactic(SimpleTactic[Fighter, ArcanistOptions]):
    """Attacks with the weapon that does the most damage on average, and moves only if it must."""

    text = "Closes in if it must, attacks any foe with its best weapon, and defends as best it can."

    def take_turn(self, fight: ArcanistFight, table: TacticTable, actor: Fighter) -> None:
        if any(each.position or each.cover == "full" for each in fight.combatants):
            self._get_into_position(fight, table, actor)
        super().take_turn(fight, table, actor)

    def considered(self, fight: ArcanistFight, actor: Fighter) -> Iterable[Action[Fighter]]:
        can_attack = "action" not in actor.done or any(each.is_free for each in actor.attacks)
        return actions.list_attacks(fight, actor) if actor.is_up and can_attack else ()

    def harm(self, actor: Fighter, action: Action[Fighter], target: Fighter) -> float:
        attack = actions.attack_for(actor, action.id)
        if not attack or not attack.dice or _is_too_far(actor, attack, target):
            return 0
        attempt = numbers.to_hit(actor, attack, Shot.between(actor, target))
        average = attack.dice * (attack.sides + 1) // 2 + attack.bonus
        damage = numbers.resisted(target, max(0, average), attack.skill)
        through = max(0.5, damage - target.stat("dr"))  # a high roll may still get through
        return max(0.01, float(attempt.chance(True))) * through if attempt else 0

    def _get_into_position(self, fight: ArcanistFight, table: TacticTable, actor: Fighter) -> None:
        """Lean out of full cover or, if no attack can reach anyone, head for the nearest enemy."""
        enemies = table.within_reach(actor, self.enemies(fight, actor))
        listed = {action.id: action for action in self.rules.actions(fight, actor)}
        if actor.fled or not enemies or (move := listed["move"]).barred:
            return
        if any(self._can_harm(fight, actor, a, each) for a in listed.values() for each in enemies):
            if actor.cover != "full":
                return
            metres, how = 0, {"cover": "heavy"} if actor.position.get("cover") == "full" else {}
        else:
            nearest = min(enemies, key=actor.metres_to)
            metres = min(move.max_boost or 0, max(1, actor.metres_to(nearest) - 1))
            how = {"heading": f"at {nearest.id}"}
        self.rules.perform(table, Plan(actor, move.id, [actor], metres, how), move)

    def _can_harm(
        self, fight: ArcanistFight, actor: Fighter, action: Action[Fighter], target: Fighter
    ) -> bool:
        return self.harm(actor, action, target) > 0 and not targeting.objection(
            self.rules, fight, actor, action.id, action.aim, target
        )


def _is_too_far(actor: Fighter, attack: Attack, target: Fighter) -> bool:
    """Return whether the range alone takes half or more off a ranged attack's number."""
    beyond = actor.metres_to(target) - actor.stat("range")
    return attack.skill == "ranged" and beyond > 0 and 2 * beyond >= attack.number.value


IGNORES = "opportunity attacks, grappling, medics and protagonist points"
TACTICS = Tactics({"simple": ArcanistTactic}, IGNORES, keeps_positions=True)

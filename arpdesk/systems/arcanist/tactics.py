"""How Arcanist is played in a forecast."""

from collections.abc import Iterable, Sequence

from arpdesk.engine import targeting
from arpdesk.engine.actions import Action, Plan
from arpdesk.engine.prompts import AnyPrompt
from arpdesk.forecast.tactic import Tactics, TacticTable
from arpdesk.systems.arcanist import rules
from arpdesk.systems.arcanist.build.attacks import Attack
from arpdesk.systems.arcanist.build.character import ArcanistOptions
from arpdesk.systems.arcanist.play import actions, numbers, stat_block
from arpdesk.systems.arcanist.play.attack import Defend
from arpdesk.systems.arcanist.play.fighter import ArcanistFight, Fighter
from arpdesk.systems.arcanist.play.numbers import Shot
from arpdesk.toolkit.simple_tactic import SimpleTactic


class ArcanistTactic(SimpleTactic[Fighter, ArcanistOptions]):
    """Attacks with the weapon that does the most damage on average, and moves only if it must."""

    text = "Closes in if it must, attacks any foe with its best weapon, and defends if that pays."

    def take_turn(self, fight: ArcanistFight, table: TacticTable, actor: Fighter) -> None:
        if any(each.position or each.cover == "full" for each in fight.combatants):
            self._get_into_position(fight, table, actor)
        super().take_turn(fight, table, actor)

    def considered(self, fight: ArcanistFight, actor: Fighter) -> Iterable[Action[Fighter]]:
        if any(map(stat_block.healing_of, stat_block.powers_of(actor))):
            return self.rules.actions(fight, actor)
        can_attack = "action" not in actor.done or any(each.is_free for each in actor.attacks)
        return actions.list_attacks(fight, actor) if actor.is_up and can_attack else ()

    def harm(self, actor: Fighter, action: Action[Fighter], target: Fighter) -> float:
        attack = actions.attack_for(actor, action.id)
        if not attack or not attack.dice or _is_too_far(actor, attack, target):
            return 0
        attempt = numbers.to_hit(actor, attack, Shot.between(actor, target))
        return max(0.01, float(attempt.chance(True))) * _through(attack, target) if attempt else 0

    def heals(self, actor: Fighter, action: Action[Fighter]) -> bool:
        healing = filter(stat_block.healing_of, stat_block.powers_of(actor))
        return action.id in map(stat_block.id_of, healing)

    def answer(self, fight: ArcanistFight, prompt: AnyPrompt) -> int | str:
        """Declare the defence that saves the most beyond what its penalty costs, if any does."""
        if not isinstance(prompt, Defend):
            return super().answer(fight, prompt)
        who, attack, equal = prompt.who, prompt.attack, prompt.equal_succeeds
        hit, enemies = float(rules.chance(attack.number.value, equal)), self.enemies(fight, who)

        def gain(defence: str) -> float:
            if not defence or (defence == "dodge" and "area" in attack.marks):
                return 0  # a step may not leave the area
            left = _through(attack, who, blocked=True) if defence == "block" else 0
            works = float(numbers.to_defend(who, defence).chance(equal))
            saved = hit * works * (_through(attack, who) - left)
            return saved - _price(who, defence, enemies, equal)

        return max(["", *numbers.defences(who, attack)], key=gain)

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


def _through(attack: Attack, target: Fighter, blocked: bool = False) -> float:
    """Estimate what a hit takes from Health and an energy shield together."""
    average = attack.dice * (attack.sides + 1) // 2 + attack.bonus
    damage = numbers.resisted(target, max(0, average), attack.skill)
    stopped = numbers.stopped(target, damage, attack.skill, blocked)
    return max(0.5, damage - stopped["block"] - stopped["armor"])  # a high roll may get through


def _price(who: Fighter, defence: str, enemies: Sequence[Fighter], equal: bool) -> float:
    """Estimate the damage that a defence's penalty takes from the defender's next attack."""
    if not enemies:
        return 0
    attacks = [
        (numbers.in_the_open(who, a), _through(a, enemies[0])) for a in who.attacks if a.dice
    ]
    before, after = (
        max((float(roll.plus(by).chance(equal)) * damage for roll, damage in attacks), default=0)
        for by in (0, numbers.penalty_of(who, defence))
    )
    # A parry costs nothing against the one who was parried.
    return (before - after) * (1 - 1 / len(enemies) if defence == "parry" else 1)


def _is_too_far(actor: Fighter, attack: Attack, target: Fighter) -> bool:
    """Return whether the range alone takes half or more off a ranged attack's number."""
    beyond = actor.metres_to(target) - actor.stat("range")
    return attack.skill == "ranged" and beyond > 0 and 2 * beyond >= attack.number.value


IGNORES = "opportunity attacks, grappling, medics and protagonist points"
TACTICS = Tactics({"simple": ArcanistTactic}, IGNORES, keeps_positions=True)

"""What things are worth to a tactic, in points of damage. These are rules of thumb, not rules."""

from collections.abc import Iterable, Sequence

from arpdesk.forecast.tactic import MAX_TARGETS
from arpdesk.systems.arpijia import rules
from arpdesk.systems.arpijia.content.effects import (
    Aid,
    Apply,
    Cure,
    Damage,
    Duel,
    Effect,
    Grant,
    Trigger,
)
from arpdesk.systems.arpijia.content.entries import Condition
from arpdesk.systems.arpijia.play import hitting
from arpdesk.systems.arpijia.play.creature import Creature
from arpdesk.systems.arpijia.play.hitting import Cause

AP_IN_A_TURN = 5  # what a whole turn is worth, in spare AP
AP_IN_A_DIE = 2.5
HIT_CHANCE = 0.7
# A point of each stat for a turn, and the share of all damage that is of each kind.
STATS = {"hit": 0.035, "critical": 0.05, "evasion": 0.035, "evade": 0.01, "exposed": -0.035}
STATS |= {"ap_dice": 0.4, "damage": 0.15, "spirit": 0.03, "attack_damage": 0.01}
SHARES = {"all": 0.8, "physical": 0.6, "magical": 0.2}


def of_harm(target: Creature, physical: float, magical: float) -> float:
    """Magic skips armor, and so counts for more. Nothing counts past dropping the target."""
    body = target.body
    whole = body.health + body.shielding + sum(body.armor.values())
    return min(whole, physical + magical * whole / max(1, body.health + body.shielding))


def amount_of(aid: Aid, giver: Creature) -> int:
    return rules.multiplied(aid.sm, giver.stat("spirit")) + aid.flat


class Appraiser:
    """Values effects for one creature at one moment. `ap` is what a spare AP is worth to it."""

    def __init__(
        self, actor: Creature, ap: float, own_wounds_weight: float, foes: Sequence[Creature]
    ) -> None:
        self._actor, self._ap, self._own_wounds_weight, self._foes = (
            actor,
            ap,
            own_wounds_weight,
            foes,
        )

    def effects(self, effects: Iterable[Effect], target: Creature, nested: bool = False) -> float:
        total, actor = 0.0, self._actor
        for effect in effects:
            if actor.meets(effect.when, target):
                who = actor if effect.to == "self" else target
                if isinstance(effect, Duel):
                    lead = actor.attribute(effect.attribute) - who.attribute(effect.against)
                    wins = max(0, min(1, 0.475 + lead / 20))
                    total += wins * self.effects(effect.win, who, nested)
                else:
                    total += self._good(effect, who, nested) * (1 if who.side == actor.side else -1)
        return total

    def _good(self, effect: Effect, who: Creature, nested: bool) -> float:
        """Return what an effect is worth to the one whom it befalls."""
        body = who.body
        if isinstance(effect, Aid):
            amount = amount_of(effect, self._actor)
            if effect.do == "heal":
                return self._healing(who, amount)
            return max(0, amount - body.shielding) * 0.5 * self._own_wounds_weight * who.is_up
        if not who.is_up:
            return 0
        if isinstance(effect, Damage):
            [harm] = hitting.after_multipliers(who, [Cause.of("", self._actor).harm(effect)])
            return -of_harm(who, harm.amount * (not harm.magical), harm.amount * harm.magical)
        if isinstance(effect, Grant):
            held, limit = (
                (who.ap, who.ap_limit)
                if effect.pool == "ap"
                else (who.willpower, who.stat("willpower"))
            )
            return (
                max(-held, min(effect.amount, limit - held)) * self._ap
            )  # a reroll is worth an AP
        if isinstance(effect, Cure):
            harmful = (active.condition for active in who.conditions if active.condition.harmful)
            return -sum(self.condition(condition, who) for condition in harmful if not nested)
        assert isinstance(effect, Apply)
        if any(active.condition.id == effect.condition for active in who.conditions):
            return 0
        condition = self._actor.stats.hero.content.get(effect.condition)
        if not isinstance(condition, Condition) or (nested and condition.triggers):
            return 0
        worth = self.condition(condition, who)
        if condition.escape:  # it may tell only until its bearer pays to be rid of it
            return max(worth, worth / 3 - condition.escape_ap * self._ap)
        return worth

    def _healing(self, who: Creature, amount: int) -> float:
        body = who.body
        healed = min(amount, body.max_health - body.health)
        if not who.is_up:
            return healed + AP_IN_A_TURN * self._ap if healed and body.life != "dead" else 0
        return healed * self._own_wounds_weight * (1 if body.health * 2 <= body.max_health else 0.5)

    def condition(self, condition: Condition, bearer: Creature) -> float:
        """Return what a condition is worth to its bearer, over the turns that it lasts."""
        share = -1.2 * condition.incapacitates
        for modifier in condition.modifiers:
            share += STATS.get(modifier.stat, 0) * modifier.amount
        for takes in condition.takes:
            share += SHARES.get(takes.type, 0.1) * (100 - takes.percent) / 100
        worth = share * AP_IN_A_TURN * self._ap
        if condition.giver_ap_dice and not self._has_given(condition):
            worth -= AP_IN_A_DIE * condition.giver_ap_dice * self._ap
        for trigger in condition.triggers:
            worth += self._trigger(trigger, bearer)
        turns_to_live = 1 + 1.5 * bearer.body.health / max(1, bearer.body.max_health)
        return worth * min(condition.turns if condition.ends else 1.5, turns_to_live)

    def _has_given(self, condition: Condition) -> bool:
        """Its giver's dice count once, however many bear it."""
        borne = (active for foe in self._foes for active in foe.conditions)
        return any(h.giver == self._actor.id and h.condition.id == condition.id for h in borne)

    def _trigger(self, trigger: Trigger, bearer: Creature) -> float:
        """Return what a trigger is worth to its bearer in one turn."""
        if trigger.on == "turn_start":
            return sum(self._good(e, bearer, True) for e in trigger.effects if e.do != "duel")
        if bearer is not self._actor or trigger.on not in ("hit", "was_hit"):
            return self._ap
        attacks = (each for each in bearer.stats.techniques.values() if each.is_attack)
        sweeps = trigger.on == "hit" and any(a.ability.target == "enemies" for a in attacks)
        foes = self._foes[: MAX_TARGETS if sweeps else 1]
        return HIT_CHANCE * sum(self.effects(trigger.effects, foe, True) for foe in foes)

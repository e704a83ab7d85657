"""A tactic that weighs everything against what a spare AP is worth.

It makes the move that gains most over its price, again and again, and banks what is left. It evades
when the damage that it may save is worth more than the AP.
"""

from collections.abc import Iterator, Sequence
from typing import ClassVar, NamedTuple

from arpdesk.engine import targeting
from arpdesk.engine.acting import reveal_attacker, take_action
from arpdesk.engine.actions import AT_ENEMIES, AT_SEVERAL, Plan
from arpdesk.engine.prompts import AnyPrompt, Opportunity
from arpdesk.forecast.tactic import MAX_ACTIONS, MAX_TARGETS, Tactic, TacticTable
from arpdesk.systems.arpijia import rules
from arpdesk.systems.arpijia.build.character import ArpijiaOptions
from arpdesk.systems.arpijia.content.effects import Aid, Apply, Takes
from arpdesk.systems.arpijia.content.entries import Condition
from arpdesk.systems.arpijia.play import abilities, hitting
from arpdesk.systems.arpijia.play.actions import use_technique
from arpdesk.systems.arpijia.play.attack import AttackRoll
from arpdesk.systems.arpijia.play.creature import ArpijiaFight, Creature
from arpdesk.systems.arpijia.play.defence import Block, Evade
from arpdesk.systems.arpijia.play.rolls import Reroll
from arpdesk.systems.arpijia.play.stats import Technique
from arpdesk.systems.arpijia.play.strike import Blow, Strike
from arpdesk.systems.arpijia.play.turns import DyingRoll
from arpdesk.systems.arpijia.tactics.worth import AP_IN_A_DIE, Appraiser, amount_of, of_harm

POOR_ROLL = 4  # an attack roll this low is worth 1 Willpower


class Option(NamedTuple):
    """An action that the tactic could take, with what it would gain."""

    gain: float  # over its price
    ap: int
    action: str
    targets: Sequence[Creature]
    stack: int = 0


class WeighingTactic(Tactic[Creature, ArpijiaOptions]):
    """The base of Arpijia's tactics, which differ in two weights and in whom they go for."""

    ap_weight: ClassVar[float]  # how much it values a spare AP
    own_wounds_weight: ClassVar[float]  # how much its own side's wounds count, against the enemy's

    def order_targets(self, table: TacticTable, enemies: list[Creature]) -> list[Creature]:
        """Return the enemies in the order in which it goes for them."""
        first = enemies.index(table.any_of(enemies))
        return enemies[first:] + enemies[:first]

    def take_turn(self, fight: ArpijiaFight, table: TacticTable, actor: Creature) -> None:
        enemies = table.within_reach(actor, self.enemies(fight, actor))
        enemies = enemies and self.order_targets(table, enemies)
        for _ in range(MAX_ACTIONS):
            enemies = table.within_reach(actor, [enemy for enemy in enemies if enemy.is_up])
            if not (enemies and actor.can_act and (best := self._best(fight, actor, enemies))):
                return
            plan = Plan(actor, best.action, best.targets, best.stack)
            if best.action in actor.stats.techniques:  # it is checked already, and this is quicker
                use_technique(fight, table, plan)
                reveal_attacker(fight, table, plan)
            else:
                take_action(self.rules, fight, table, plan)

    def answer(self, fight: ArpijiaFight, prompt: AnyPrompt) -> int | str:
        match prompt:
            case Evade(who, strike):
                return self._ap_against(strike, self._stake(strike), who.stat("evade"))
            case Block(who, strike):
                stake = (
                    min(strike.blow().physical, who.body.armor["shield"]) * self.own_wounds_weight
                )
                if prompt.is_rolled:
                    return self._ap_against(strike, stake, who.stat("evade") + who.stat("block"))
                return int(stake > self._ap_worth(who))
        return super().answer(fight, prompt)

    def react(self, fight: ArpijiaFight, opportunity: Opportunity) -> str | None:
        match opportunity:
            case abilities.Instants(hit=Strike() as strike):
                return self._instant(fight, strike.target, strike)
            case Reroll(DyingRoll() as roll, [face]) if face < roll.needs:
                return opportunity.offers()[0].value
            case Reroll(AttackRoll(), [face]) if face <= POOR_ROLL:
                return opportunity.offers()[0].value
        return None

    # On its turn

    def _ap_worth(self, actor: Creature) -> float:
        """Estimate what one more stacked AP adds. It is worth less if the next roll may spill."""
        worth = max(8, actor.stats.damage_per_ap * 0.3) * self.ap_weight
        may_spill = actor.ap + AP_IN_A_DIE * actor.stats.totals["ap_dice"] > actor.stats.ap_limit
        return worth / 3 if may_spill else worth

    def _best(self, fight: ArpijiaFight, actor: Creature, enemies: list[Creature]) -> Option | None:
        price = self._ap_worth(actor)
        appraiser = Appraiser(actor, price, self.own_wounds_weight, enemies)
        attacks: list[Option] = []
        others = list(self._other_options(fight, actor, appraiser, price))
        for technique in actor.stats.techniques.values():
            ability = technique.ability
            if abilities.price(actor, technique) > actor.ap or ability.id in actor.used:
                continue
            if ability.willpower > actor.willpower or ability.gear not in actor.stats.gear_states:
                continue
            if technique.is_attack:
                attacks += self._stacks(actor, technique, enemies, appraiser, price)
            else:  # an Instant too, since a guard that is up in time also helps the Evasion Roll
                others.append(self._ability(fight, actor, technique, enemies, appraiser, price))
        attack = max(attacks, key=_gain, default=None)
        # What else is worth doing comes first, unless the attack would lose more by it.
        others = [each for each in others if each.gain > 0]
        if attack:
            others = [
                o for o in others if o.gain + _best_gain(attacks, actor.ap - o.ap) > attack.gain
            ]
        return max(others, key=_gain, default=attack)

    def _stacks(
        self,
        actor: Creature,
        attack: Technique,
        enemies: list[Creature],
        by: Appraiser,
        price: float,
    ) -> Iterator[Option]:
        """Yield the attack with each stack that gains more than the smaller ones."""
        targets = enemies[: MAX_TARGETS if attack.ability.target == "enemies" else 1]
        other_effects = [
            by.effects(attack.other_effects, t) if attack.other_effects else 0 for t in targets
        ]
        blows = [Blow(actor, attack, target, 0) for target in targets]
        cost, best = abilities.price(actor, attack), 0.0
        for stack in range(actor.ap - cost + 1):
            gain, chance = -price * (cost + stack), 0.0
            for target, blow, rider in zip(targets, blows, other_effects, strict=True):
                chance, harm = _stacked(blow, target, stack)
                gain += chance * (harm + rider)
            if not cost + stack or not actor.attacks:  # a turn's first attack is never worth saving
                gain += price * min(cost, 1) * bool(chance)
            if gain > best:
                best = gain
                yield Option(gain, cost + stack, attack.id, targets, stack)
            elif stack and chance > 0.5:  # each further AP adds less
                break

    def _ability(
        self,
        fight: ArpijiaFight,
        actor: Creature,
        technique: Technique,
        enemies: list[Creature],
        by: Appraiser,
        price: float,
    ) -> Option:
        aim, effects = technique.ability.target, technique.ability.effects
        limit = MAX_TARGETS if aim in AT_SEVERAL else 1
        if aim in AT_ENEMIES:
            among = enemies[:limit]
        else:
            among = [actor] if aim == "self" else abilities.legal_targets(fight, actor, technique)
        worths = sorted(((by.effects(effects, each), each) for each in among), key=_loss)[:limit]
        gain = sum(worth for worth, _ in worths) - price * technique.ap
        return Option(gain, technique.ap, technique.id, [each for _, each in worths])

    def _other_options(
        self, fight: ArpijiaFight, actor: Creature, by: Appraiser, price: float
    ) -> Iterator[Option]:
        """Yield the ways to get free, and a potion for whoever is in real danger."""
        for condition in (active.condition for active in actor.conditions):
            if condition.escape and condition.escape_ap <= actor.ap:
                gain = abs(by.condition(condition, actor)) * condition.harmful
                yield Option(
                    gain - price * condition.escape_ap,
                    condition.escape_ap,
                    f"escape {condition.id}",
                    [actor],
                )
        for id, (item, count) in actor.stats.items.items():
            if count > actor.consumed.get(id, 0):
                for friend in targeting.legal_targets(
                    self.rules, fight, actor, f"use {id}", "ally"
                ):
                    if (
                        friend.body.health < friend.body.max_health * self.own_wounds_weight / 3
                        or not friend.is_up
                    ):
                        yield Option(by.effects(item.effects, friend), 0, f"use {id}", [friend])

    # When it is hit

    def _stake(self, strike: Strike) -> float:
        """Return what a hit would cost its target. One that would drop it counts double."""
        blow, body = strike.blow(), strike.target.body
        harm = of_harm(strike.target, blow.physical, blow.magical)
        return (
            harm
            * self.own_wounds_weight
            * (2 if harm >= body.health + sum(body.armor.values()) else 1)
        )

    def _ap_against(self, strike: Strike, stake: float, bonus: int) -> int:
        defender = strike.target
        bonus, price, best = bonus + defender.stat("evasion"), self._ap_worth(defender), (0.0, 0)
        for ap in range(1, defender.ap + 1):
            faces = hitting.faces_to_reach(strike.total, bonus + rules.stack_bonus(ap - 1))
            best = max(best, (stake * faces / 20 - price * ap, -ap))
            if faces == 20:
                break
        return -best[1]

    def _instant(self, fight: ArpijiaFight, victim: Creature, strike: Strike) -> str | None:
        """Return the best Instant of the victim's own, or of a friend's that helps it."""
        best: tuple[float, str | None] = 0, None
        for friend in fight.combatants:
            for instant in friend.stats.instants if friend.side == victim.side else ():
                aims = ("self", "ally") if friend is victim else ("ally",)
                if instant.ability.target in aims and not abilities.barred(fight, friend, instant):
                    price = self._ap_worth(friend)
                    appraiser = Appraiser(friend, price, self.own_wounds_weight, [strike.attacker])
                    gain = appraiser.effects(instant.ability.effects, victim)
                    gain += self._saves(friend, instant, strike) if gain else 0
                    if (gain := gain - price * instant.ap) > best[0]:
                        best = gain, f"{friend.id} {instant.id}"
        return best[1]

    def _saves(self, actor: Creature, instant: Technique, strike: Strike) -> float:
        """Estimate how much of this hit an Instant saves, by Evasion, resistance or shielding."""
        blow, evasion, shielding, takes = strike.blow(), 0, 0, list[Takes]()
        for effect in instant.ability.effects:
            if isinstance(effect, Apply):
                condition = actor.stats.hero.entry(effect.condition, Condition)
                evasion += sum(m.amount for m in condition.modifiers if m.stat == "evasion")
                takes += condition.takes
            elif isinstance(effect, Aid) and effect.do == "shield":
                shielding = amount_of(effect, actor) - strike.target.body.shielding
        if blow.evasion + evasion >= strike.total:
            return self._stake(strike)
        harms = blow.harms[hitting.ORDINARY]
        whole, left = sum(h.amount for h in harms), sum(h.after(takes).amount for h in harms)
        # The appraiser has already counted half of the shielding.
        saved = whole - left + min(left, max(0, shielding)) / 2
        return self._stake(strike) * saved / max(1, whole)


def _stacked(blow: Blow, target: Creature, stack: int) -> tuple[float, float]:
    """Estimate the chance to hit and the harm from the bare blow. Exact sums cost too much."""
    if not stack:
        return hitting.faces_to_reach(blow.evasion + 1, blow.bonus) / 20, of_harm(
            target, blow.physical, blow.magical
        )
    dealt = sum([harm.amount for harm in blow.harms[hitting.ORDINARY]])
    growth = rules.stack_damage(dealt, stack) / max(1, dealt)
    faces = hitting.faces_to_reach(blow.evasion + 1, blow.bonus + rules.stack_bonus(stack))
    return faces / 20, of_harm(target, blow.physical * growth, blow.magical * growth)


def _best_gain(attacks: list[Option], ap: int) -> float:
    return max((attack.gain for attack in attacks if attack.ap <= ap), default=0)


def _gain(option: Option) -> float:
    return option.gain


def _loss(appraised: tuple[float, Creature]) -> float:
    return -appraised[0]

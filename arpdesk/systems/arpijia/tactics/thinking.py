"""A tactic that weighs everything against what a spare AP is worth.

It makes the move that gains most over its price, again and again, and banks what is left. It evades
when the damage that it may save is worth more than the AP.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, ClassVar, NamedTuple

from arpdesk.engine.rules import Plan
from arpdesk.engine.table import Question
from arpdesk.forecast.tactic import MAX_MOVES, MAX_TARGETS, Autopilot, Tactic
from arpdesk.systems.arpijia import rules
from arpdesk.systems.arpijia.content.effects import Aid, Apply
from arpdesk.systems.arpijia.play import abilities, hitting
from arpdesk.systems.arpijia.play.attack import Strike
from arpdesk.systems.arpijia.play.blow import Blow, blow_of
from arpdesk.systems.arpijia.play.creature import Battle, Creature
from arpdesk.systems.arpijia.play.stats import Technique
from arpdesk.systems.arpijia.play.turns import STABILISES_ON
from arpdesk.systems.arpijia.tactics.worth import AP_IN_A_DIE, Appraiser, amount_of, of_harm

POOR_ROLL = 4  # worth Willpower


class Option(NamedTuple):
    gain: float  # over its price
    ap: int
    move: str
    targets: Sequence[Creature]
    stack: int = 0


class Thinking(Tactic[Creature]):
    thrift: ClassVar[float]  # how dear it holds an AP
    care: ClassVar[float]  # how much its own side's wounds count, against the enemy's

    def line_up(self, table: Autopilot, enemies: list[Creature]) -> list[Creature]:
        """Whom it goes for, in order."""
        first = enemies.index(table.any_of(enemies))
        return enemies[first:] + enemies[:first]

    def take_turn(self, fight: Battle, table: Autopilot, actor: Creature) -> None:
        enemies = self.enemies(fight, actor)
        enemies = enemies and self.line_up(table, enemies)
        for _ in range(MAX_MOVES):
            enemies = [enemy for enemy in enemies if enemy.is_up]
            if not (enemies and actor.can_act and (best := self._best(fight, actor, enemies))):
                return
            self.rules.use(fight, table, Plan(actor, best.move, best.targets, best.stack))

    def answer(
        self, fight: Battle, who: Creature, what: str, ask: Callable[[], Question], at: Any
    ) -> Any:
        if what == "evade":
            return self._ap_against(at, self._stake(at), who.stat("evade"))
        if what == "block":
            stake = min(at.blow().physical, who.body.armor["shield"]) * self.care
            if fight.options.block_roll:
                return self._ap_against(at, stake, who.stat("evade") + who.stat("block"))
            return int(stake > self._ap_worth(who))
        return at[0].id if what == "target" else super().answer(fight, who, what, ask, at)

    def take(self, fight: Battle, who: Creature, what: str, at: Any) -> str | None:
        if what == "instant":
            return self._instant(fight, who, at)
        roll, (face, *_) = at
        fails = roll == "Dying roll" and face + who.stat("dying") < STABILISES_ON
        return roll if fails or (roll == "attack roll" and face <= POOR_ROLL) else None

    # On its turn

    def _ap_worth(self, actor: Creature) -> float:
        """About what stacking one more AP would add. It is cheaper when the next roll may spill."""
        worth: float = max(8, actor.stats.damage_per_ap * 0.3) * self.thrift
        may_spill = actor.ap + AP_IN_A_DIE * actor.stats.totals["ap_dice"] > actor.stats.ap_limit
        return worth / 3 if may_spill else worth

    def _best(self, fight: Battle, actor: Creature, enemies: list[Creature]) -> Option | None:
        price = self._ap_worth(actor)
        appraiser = Appraiser(actor, price, self.care, enemies)
        attacks: list[Option] = []
        others = list(self._deeds(fight, actor, appraiser, price))
        for technique in actor.stats.techniques.values():
            ability = technique.ability
            if abilities.price(actor, technique) > actor.ap or ability.id in actor.used:
                continue
            if ability.willpower > actor.willpower:
                continue
            if technique.is_attack:
                attacks += self._stacks(actor, technique, enemies, appraiser, price)
            else:  # an Instant too, since a guard that is up in time also helps the Evasion Roll
                others.append(self._ability(fight, actor, technique, enemies, appraiser, price))
        attack = max(attacks, key=_gain, default=None)
        # What else is worth doing comes first, unless the attack would lose more by it.
        others = [each for each in others if each.gain > 0]
        if attack:
            others = [o for o in others if o.gain + _most(attacks, actor.ap - o.ap) > attack.gain]
        return max(others, key=_gain, default=attack)

    def _stacks(
        self,
        actor: Creature,
        attack: Technique,
        enemies: list[Creature],
        by: Appraiser,
        price: float,
    ) -> Iterator[Option]:
        """The attack with each stack that gains more than the smaller ones."""
        targets = enemies[: MAX_TARGETS if attack.ability.target == "enemies" else 1]
        riders = [by.effects(attack.riders, t) if attack.riders else 0 for t in targets]
        blows = [blow_of(actor, attack, target, 0) for target in targets]
        cost, best = abilities.price(actor, attack), 0.0
        for stack in range(actor.ap - cost + 1):
            gain, chance = -price * (cost + stack), 0.0
            for target, blow, rider in zip(targets, blows, riders, strict=True):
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
        fight: Battle,
        actor: Creature,
        technique: Technique,
        enemies: list[Creature],
        by: Appraiser,
        price: float,
    ) -> Option:
        aim, effects = technique.ability.target, technique.ability.effects
        most = MAX_TARGETS if aim in ("enemies", "allies") else 1
        if aim == "self":
            among = [actor]
        else:
            among = enemies[:most] if "enem" in aim else _friends(fight, actor)
        worths = sorted(((by.effects(effects, each), each) for each in among), key=_loss)[:most]
        gain = sum(worth for worth, _ in worths) - price * technique.ap
        return Option(gain, technique.ap, technique.id, [each for _, each in worths])

    def _deeds(
        self, fight: Battle, actor: Creature, by: Appraiser, price: float
    ) -> Iterator[Option]:
        """Getting free, and a potion for whoever is in real danger."""
        for condition in (held.condition for held in actor.conditions):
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
                for friend in _friends(fight, actor):
                    if (
                        friend.body.health < friend.body.max_health * self.care / 3
                        or not friend.is_up
                    ):
                        yield Option(by.effects(item.effects, friend), 0, f"use {id}", [friend])

    # When it is hit

    def _stake(self, strike: Strike) -> float:
        """A hit that would drop it counts double."""
        blow, body = strike.blow(), strike.target.body
        harm = of_harm(strike.target, blow.physical, blow.magical)
        return harm * self.care * (2 if harm >= body.health + sum(body.armor.values()) else 1)

    def _ap_against(self, strike: Strike, stake: float, bonus: int) -> int:
        defender = strike.target
        bonus, price, best = bonus + defender.stat("evasion"), self._ap_worth(defender), (0.0, 0)
        for ap in range(1, defender.ap + 1):
            faces = hitting.faces_to_reach(strike.total, bonus + rules.stack_bonus(ap - 1))
            best = max(best, (stake * faces / 20 - price * ap, -ap))
            if faces == 20:
                break
        return -best[1]

    def _instant(self, fight: Battle, victim: Creature, strike: Strike) -> str | None:
        """The victim's own, or a friend's that helps it."""
        best: tuple[float, str | None] = 0, None
        for friend in fight.combatants:
            for instant in friend.stats.instants if friend.side == victim.side else ():
                aims = ("self", "ally") if friend is victim else ("ally",)
                if instant.ability.target in aims and not abilities.barred(fight, friend, instant):
                    price = self._ap_worth(friend)
                    appraiser = Appraiser(friend, price, self.care, [strike.attacker])
                    gain = appraiser.effects(instant.ability.effects, victim)
                    gain += self._saves(friend, instant, strike) if gain else 0
                    if (gain := gain - price * instant.ap) > best[0]:
                        best = gain, f"{friend.id} {instant.id}"
        return best[1]

    def _saves(self, actor: Creature, instant: Technique, strike: Strike) -> float:
        """Of this very hit, by turning it into a miss, softening it or shielding from it."""
        blow, evasion, shielding, takes = strike.blow(), 0, 0, []
        for effect in instant.ability.effects:
            if isinstance(effect, Apply):
                condition = actor.stats.hero.content[effect.condition]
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


def _friends(fight: Battle, actor: Creature) -> list[Creature]:
    return [each for each in fight.combatants if each.side == actor.side and not each.fled]


def _stacked(blow: Blow, target: Creature, stack: int) -> tuple[float, float]:
    """The chance to hit and the harm, scaled up from the bare blow: exact sums cost too much."""
    if not stack:
        return blow.chance, of_harm(target, blow.physical, blow.magical)
    dealt = sum([harm.amount for harm in blow.harms[hitting.ORDINARY]])
    growth = rules.stack_damage(dealt, stack) / max(1, dealt)
    faces = hitting.faces_to_reach(blow.evasion + 1, blow.bonus + rules.stack_bonus(stack))
    return faces / 20, of_harm(target, blow.physical * growth, blow.magical * growth)


def _most(attacks: list[Option], ap: int) -> float:
    return max((attack.gain for attack in attacks if attack.ap <= ap), default=0)


def _gain(option: Option) -> float:
    return option.gain


def _loss(appraised: tuple[float, Creature]) -> float:
    return -appraised[0]

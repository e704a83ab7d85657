"""A tactic that weighs everything against what a spare AP is worth.

It makes the move that gains most over its price, again and again, and banks what is left. It evades
when the damage that it may save is worth more than the AP.
"""

from collections.abc import Sequence
from typing import ClassVar

from arpdesk.engine import targeting
from arpdesk.engine.acting import reveal_attacker
from arpdesk.engine.actions import Plan
from arpdesk.engine.prompts import AnyPrompt, Opportunity
from arpdesk.forecast.tactic import MAX_ACTIONS, Tactic, TacticTable
from arpdesk.systems.arpijia import rules
from arpdesk.systems.arpijia.build.character import ArpijiaOptions
from arpdesk.systems.arpijia.play import abilities, hitting
from arpdesk.systems.arpijia.play.actions import other_actions, use_technique
from arpdesk.systems.arpijia.play.attack import AttackRoll
from arpdesk.systems.arpijia.play.creature import ArpijiaFight, Creature
from arpdesk.systems.arpijia.play.defence import Block, Evade
from arpdesk.systems.arpijia.play.rolls import Reroll
from arpdesk.systems.arpijia.play.strike import Blow, Strike
from arpdesk.systems.arpijia.play.turns import DyingRoll
from arpdesk.systems.arpijia.tactics import options
from arpdesk.systems.arpijia.tactics.options import Option, gain_of
from arpdesk.systems.arpijia.tactics.repertoire import Guard, Move, Repertoire, repertoire_of
from arpdesk.systems.arpijia.tactics.situation import Situation, ap_worth, durability, harm_to
from arpdesk.systems.arpijia.tactics.worth import SHIELDING_USED

POOR_ROLL = 4  # an attack roll this low is worth 1 Willpower


class WeighingTactic(Tactic[Creature, ArpijiaOptions]):
    """The base of Arpijia's tactics, which differ in two weights and in whom they go for."""

    ap_weight: ClassVar[float]  # how much it values a spare AP
    own_wounds_weight: ClassVar[float]  # how much its own side's wounds count, against the enemy's

    def order_targets(self, table: TacticTable, enemies: list[Creature]) -> list[Creature]:
        """Return the enemies in the order in which it goes for them."""
        first = [*map(id, enemies)].index(id(table.any_of(enemies)))
        return enemies[first:] + enemies[:first]

    def take_turn(self, fight: ArpijiaFight, table: TacticTable, actor: Creature) -> None:
        if not (enemies := table.within_reach(actor, self.enemies(fight, actor))):
            return
        now = self._situation(fight, actor, self.order_targets(table, enemies))
        allies: list[Creature] = []
        target, stats, kept_ap = None, None, 0
        for _ in range(MAX_ACTIONS):
            now.foes = table.within_reach(actor, [foe for foe in now.foes if foe.body.life == "up"])
            if not (now.foes and actor.can_act):
                return
            if now.foes[0] is not target or actor.stats is not stats:
                # What was not worth doing is weighed again only for a new target or phase.
                target, stats = now.foes[0], actor.stats
                known = repertoire_of(stats)
                in_mind = [*known.abilities, *(() if kept_ap else known.guards)]
            if known.looks_after_allies and not allies:
                allies = self._allies(fight, actor)
            now.ap = actor.ap - kept_ap if actor.ap > kept_ap else 0
            now.price = self._price(actor)
            if not (best := _best(now, known, in_mind, allies)):
                return
            _, ap, action, targets, stack = best
            if targets:
                _perform(fight, table, Plan(actor, action, targets, stack))
            else:
                kept_ap, in_mind = ap, [move for move in in_mind if type(move) is not Guard]

    def answer(self, fight: ArpijiaFight, prompt: AnyPrompt) -> int | str:
        if type(prompt) is Evade:
            stake = self._stake(prompt.who, prompt.strike.blow())
            return self._ap_against(prompt.strike, stake, prompt.who.stat("evade"))
        if type(prompt) is Block:
            who, strike = prompt.who, prompt.strike
            stake = min(strike.blow().physical, who.body.armor["shield"]) * self.own_wounds_weight
            if prompt.is_rolled:
                return self._ap_against(strike, stake, who.stat("evade") + who.stat("block"))
            return int(stake > self._price(who))
        return super().answer(fight, prompt)

    def react(self, fight: ArpijiaFight, opportunity: Opportunity) -> str | None:
        if type(opportunity) is Reroll:
            roll, face = opportunity.roll, opportunity.faces[0]
            is_poor = type(roll) is AttackRoll and face <= POOR_ROLL
            if is_poor or (type(roll) is DyingRoll and face < roll.needs):
                return opportunity.offers()[0].value
        elif type(opportunity) is abilities.Instants and opportunity.hit:
            return self._guard(fight, opportunity.hit)
        return None

    def _price(self, actor: Creature) -> float:
        return ap_worth(actor) * self.ap_weight

    def _situation(self, fight: ArpijiaFight, actor: Creature, foes: list[Creature]) -> Situation:
        friends = self.rules.standing(fight, but=foes[0].side)
        return Situation(actor, friends, foes, self._price(actor), self.own_wounds_weight)

    def _allies(self, fight: ArpijiaFight, actor: Creature) -> list[Creature]:
        """Return whom the actor may help, the fallen among them."""
        return [
            each
            for each in fight.combatants
            if each.side == actor.side
            and not targeting.objection(self.rules, fight, actor, "", "ally", each)
        ]

    # When a friend is hit

    def _stake(self, target: Creature, blow: Blow) -> float:
        """Return what a hit would cost its target. One that would drop it counts double."""
        harm = harm_to(target, blow.physical, blow.magical)
        return harm * self.own_wounds_weight * (2 if harm >= durability(target) else 1)

    def _ap_against(self, strike: Strike, stake: float, bonus: int) -> int:
        """Return how many AP a roll against this attack is worth."""
        defender = strike.target
        bonus, price = bonus + defender.stat("evasion"), self._price(defender)
        best_gain, best_ap = 0.0, 0
        for ap in range(1, defender.ap + 1):
            if price * ap >= stake - best_gain:  # not even a certain success would pay
                break
            faces = hitting.faces_to_reach(strike.total, bonus + rules.stack_bonus(ap - 1))
            if (gain := stake * faces / 20 - price * ap) > best_gain:
                best_gain, best_ap = gain, ap
        return best_ap

    def _guard(self, fight: ArpijiaFight, strike: Strike) -> str | None:
        """Return the best Instant of the victim's own, or of a friend's that helps it."""
        victim, best_gain, best = strike.target, 0.0, None
        for friend in fight.combatants:
            if friend.side != victim.side or not friend.stats.instants:
                continue
            for guard in repertoire_of(friend.stats).guards:
                instant = guard.technique
                can_reach = friend is victim or guard.aim != "self"
                if can_reach and not abilities.barred(fight, friend, instant):
                    gain = self._gain_by(fight, friend, guard, strike)
                    if gain > best_gain:
                        best_gain, best = gain, f"{friend.id} {instant.id}"
        return best

    def _gain_by(self, fight: ArpijiaFight, actor: Creature, guard: Guard, strike: Strike) -> float:
        """Return what an Instant gains over its price: on this hit, and for as long as it lasts."""
        victim = strike.target
        others = [foe for foe in self.enemies(fight, actor) if foe is not strike.attacker]
        if strike.attacker.side == actor.side:  # the GM has turned it on its own side
            return 0
        now = self._situation(fight, actor, [strike.attacker, *others])
        if not (later := guard.worth(now, actor, victim)):
            return 0
        if guard.reach > 1:
            later *= min(guard.reach, len(now.friends))
        cost = now.price * (guard.technique.ap + guard.technique.ability.willpower)
        blow = strike.blow()
        return later + self._stake(victim, blow) * _share_saved(guard, strike, blow) - cost


def _share_saved(guard: Guard, strike: Strike, blow: Blow) -> float:
    """Estimate how much of this hit an Instant saves, by Evasion, resistance or shielding."""
    if strike.target.stat("evasion") + guard.evasion >= strike.total:
        return 1
    whole = left = 0
    for harm in blow.harms[hitting.ORDINARY]:
        whole += harm.amount
        left += harm.after(guard.takes).amount
    shielded = min(left, max(0, guard.shielding - strike.target.body.shielding))
    # The appraisal has already counted a part of the shielding.
    return (whole - left + shielded * (1 - SHIELDING_USED)) / max(1, whole)


def _best(
    now: Situation, known: Repertoire, in_mind: list[Move], allies: Sequence[Creature]
) -> Option | None:
    """Return what to do next. An ability that gains nothing is taken off `in_mind`."""
    actor, others = now.actor, []
    for move in in_mind.copy():
        if move.technique.ap > now.ap:
            continue
        if options.can_use(actor, move):
            option = options.option_of(now, move, allies)
            if option[0] > 0:
                others.append(option)
                continue
        in_mind.remove(move)
    if actor.current.can_escape:
        others += options.escapes(now)
    if known.items:
        others += options.item_options(now, known, allies)
    others.sort(key=gain_of, reverse=True)
    for option in others:
        if not option[1]:  # it is free
            return option
    if not (now.ap or known.has_a_free_attack):
        return None
    attacks = options.attack_options(now, known)
    if not attacks:
        return others[0] if others else None
    # What else is worth doing comes first, unless the attack would lose more by it.
    attacks.sort(key=gain_of, reverse=True)
    for option in others:
        left = now.ap - option[1]
        after = next((attack[0] for attack in attacks if attack[1] <= left), 0)
        if option[0] + after > attacks[0][0]:
            return option
    return attacks[0]


def _perform(fight: ArpijiaFight, table: TacticTable, plan: Plan[Creature]) -> None:
    """Take an action that is checked already. Listing every action's card would be slow."""
    if plan.action in plan.actor.stats.techniques:
        use_technique(fight, table, plan)
        reveal_attacker(fight, table, plan)
    else:
        actions = other_actions(fight, plan.actor)
        next(each for each in actions if each.id == plan.action).perform(table, plan)

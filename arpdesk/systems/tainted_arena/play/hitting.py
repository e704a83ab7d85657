"""The rules for an attack, from the hit roll to Critical Condition and healing."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from arpdesk.core.dice import MAX_SIDES
from arpdesk.core.sheet import Source, Value
from arpdesk.engine.odds import Odds
from arpdesk.engine.prompts import Choice, Offer, Opportunity, PlainPrompt, PlainRoll, Question
from arpdesk.engine.table import Table
from arpdesk.systems.tainted_arena import rules
from arpdesk.systems.tainted_arena.build.derive import STRIKING
from arpdesk.systems.tainted_arena.content import BARE_HANDS, Ability, Arm, Summon
from arpdesk.systems.tainted_arena.play.combatant import FREE, STUNNED, WOUNDED, ArenaFight, Duelist
from arpdesk.systems.tainted_arena.rules import Edge, Element


class Attack(NamedTuple):
    """The figures of one attack: d100 plus `hit` to hit, and one `die` plus `bonus` for damage."""

    hit: Value
    die: int
    bonus: int
    element: Element
    edge: Edge

    @classmethod
    def of(cls, attacker: Duelist, arm: Arm, ability: Ability | None = None) -> "Attack":
        """A spell, or a ranged technique, is made with no weapon, and so is Blunt."""
        if ability and (ability.spell or ability.ranged):
            arm = BARE_HANDS
        atk, acc, hit = (attacker.value(stat, arm) for stat in STRIKING)
        attack = cls(hit, max(1, min(atk.value, MAX_SIDES)), acc.value, arm.element, arm.edge)
        if not ability:
            return attack
        hit.add(ability.name, ability.hit)
        element = arm.element if ability.element == "none" else ability.element
        return attack._replace(bonus=attack.bonus + (ability.damage or 0), element=element)


def damage_to(target: Duelist, rolled: int, element: Element) -> tuple[int, str]:
    """Return the damage that gets through, and why. A greater summon ignores the multipliers."""
    who = target.stats.character
    own = "none" if target.summon and who.entry(target.summon, Summon).greater else who.element
    return rules.damage_dealt(rolled, element, target.value("dr").value, own)


def percent_to_hit(attack: Attack, target: Duelist) -> int:
    return max(0, min(100, 100 + attack.hit.value - target.value("eva").value))


def odds(attack: Attack, target: Duelist) -> Odds:
    each_face = Fraction(percent_to_hit(attack, target), 100 * attack.die)
    life, faces = target.left["ep"] + target.left["lp"], range(1, attack.die + 1)
    damages = (damage_to(target, face + attack.bonus, attack.element)[0] for face in faces)
    return Odds.of((min(life, damage), each_face) for damage in damages)


def make_attack(
    fight: ArenaFight, table: Table, attacker: Duelist, attack: Attack, targets: Sequence[Duelist]
) -> None:
    """Roll once to hit and once for damage, however many targets there are."""
    interposers = _interposers(fight, table, attacker, targets)
    struck = list(interposers.values())
    if aimed := [target for target in targets if target.id not in interposers]:
        struck += _roll_to_hit(table, attacker, attack, aimed)
    if struck:
        title = f"{attacker.name} rolls damage"
        face = table.roll(PlainRoll(attacker, "damage", "damage", attack.die, title=title))
        table.note(f"Damage: 1d{attack.die} ({face}) {attack.bonus:+} = {face + attack.bonus}")
        for target in table.each(struck):
            table.hit(attacker, target)
            deal_damage(fight, table, target, face + attack.bonus, attack.element, attack.edge)
            _react(fight, table, target, attacker)


def _roll_to_hit(
    table: Table, attacker: Duelist, attack: Attack, targets: list[Duelist]
) -> list[Duelist]:
    """Return the targets whose Eva the roll is above."""
    evas = [(target, target.value("eva").value) for target in targets]
    listed = ", ".join(f"{target.name} {eva}" for target, eva in evas)
    title, detail = f"{attacker.name} rolls to hit", f"Above Eva: {listed}."
    face = table.roll(PlainRoll(attacker, "hit_roll", "hit roll", 100, title=title, detail=detail))
    roll = Value("", [Source("on the d100", face), *attack.hit.sources])
    hit = [target for target, eva in evas if roll.value > eva]
    outcome = f"hits {', '.join(target.name for target in hit)}" if hit else "misses"
    text = f"{roll.explanation} = {roll.text}"
    table.note(f"{text} against Eva ({listed}): {outcome}", *targets, public=f"{text}: {outcome}")
    table.remark(f"= {roll.text}")
    for target, eva in evas:
        table.remark("Hit" if roll.value > eva else "Miss", f"Eva {eva}", of=target)
    return hit


@dataclass
class _Interposing(Opportunity):
    """Anyone who can act, and has no part in the attack yet, may take a target's place."""

    id = "interpose"
    fight: ArenaFight
    attacker: Duelist
    targets: Sequence[Duelist]
    taken: dict[str, Duelist]  # the interposers so far, by their targets' ids

    def offers(self) -> list[Offer]:
        everyone, involved = self.fight.combatants, (*self.targets, *self.taken.values())
        replaced = (each.summoner for each in everyone if each.bound)
        busy = {self.attacker.id, *replaced, *(each.id for each in involved)}
        able = [each for each in everyone if each.id not in busy and each.can_act and not each.fled]
        return [
            Offer(f"{c.id} {target.id}", f"{c.name} interposes for {target.name}", "In response")
            for target in self.targets
            if target.id not in self.taken
            for c in able
        ]


def _interposers(
    fight: ArenaFight, table: Table, attacker: Duelist, targets: Sequence[Duelist]
) -> dict[str, Duelist]:
    """Offer to interpose until nobody does, and return the interposers by their targets' ids."""
    taken: dict[str, Duelist] = {}
    while ids := table.offer(_Interposing(fight, attacker, targets, taken)):
        interposer, target = map(fight.combatant, ids.split())
        taken[target.id] = interposer
        table.note(f"{interposer.name} interposes for {target.name}, and is hit", interposer)
    return taken


def _react(fight: ArenaFight, table: Table, target: Duelist, attacker: Duelist) -> None:
    """Fire the target's Reactions. Their damage is no attack, so it fires none in turn."""
    for ability in target.stats.character.abilities:
        can_pay = target.can_act and target.left["sp"] >= ability.sp
        if ability.use == "reaction" and not ability.counters and can_pay:
            table.note(f"{target.name} reacts: {ability.name}", target)
            target.change(table, "sp", -ability.sp)
            heal(table, target, ability.heals)
            if ability.damage:
                deal_damage(fight, table, attacker, ability.damage, ability.element, "blunt")


def deal_damage(
    fight: ArenaFight, table: Table, target: Duelist, rolled: int, element: Element, edge: Edge
) -> None:
    """Apply rolled damage, and then roll for its element's status."""
    damage, why = damage_to(target, rolled, element)
    is_physical, text = element == "none", f"{target.name} takes {rolled}"
    working = ("" if is_physical else f" {element.title()}") + (f"{why} = {damage}" if why else "")
    table.note(text + working, target, public=text if is_physical else "")  # a foe's DR is secret
    table.remark(str(damage), column="Damage", of=target)
    if target.bound and (summoner := fight.get(target.summoner)):
        summoner.change(table, "sp", -damage)
    else:
        _wound(table, target, damage, edge)
    check_summons(fight, table)
    if element in rules.ELEMENTS and not target.is_dead:
        _roll_for_status(table, target, rules.ELEMENTS[element], damage)


def _wound(table: Table, target: Duelist, damage: int, edge: Edge) -> None:
    """Take EP and then LP. A hit that leaves no EP brings Critical Condition."""
    beyond_ep = damage - target.change(table, "ep", -damage)
    target.change(table, "lp", -beyond_ep)
    condition = WOUNDED if edge == "sharp" else STUNNED
    if target.is_dead:
        die(table, target)
    elif not target.left["ep"] and condition not in target.statuses:
        target.statuses[condition] = 0
        target.charging = target.charging if target.can_act else ""
        table.note(f"{target.name} is in Critical Condition: {condition}", target)


def die(table: Table, who: Duelist) -> None:
    who.statuses, who.charging = {}, ""
    table.note(f"{who.name} is dead", who)


def heal(table: Table, target: Duelist, amount: int) -> None:
    """Fill LP and then EP. Critical Condition ends with healing that leaves LP full."""
    if amount and not target.is_dead:
        target.change(table, "ep", amount - target.change(table, "lp", amount))
        if target.left["lp"] == target.maximum("lp"):
            for condition in (WOUNDED, STUNNED):
                target.statuses.pop(condition, None)


def _roll_for_status(table: Table, target: Duelist, affinity: rules.Affinity, damage: int) -> None:
    """Give the target an element's status if a d100 is under the damage dealt."""
    status, sides = affinity.status, affinity.die
    title, detail = f"Is {target.name} {status}?", f"On {damage - 1} or less."
    face = table.roll(PlainRoll(target, "status", "status", 100, title=title, detail=detail))
    table.note(f"d100 ({face}) against {damage}: {'' if face < damage else 'not '}{status}", target)
    if face < damage:
        roll = PlainRoll(target, "effect", "effect", sides, title=f"The effect of {status}")
        target.statuses[status] = effect = table.roll(roll) if sides else 0
        table.note(f"Its effect: 1d{sides} ({effect})" if sides else "", target)


def check_summons(fight: ArenaFight, table: Table) -> None:
    """Release each greater summon whose summoner is dead or has no SP left."""
    for summon in [each for each in fight.combatants if each.bound]:
        summoner = fight.get(summon.summoner)
        if summoner and (summoner.is_dead or not summoner.left["sp"]):
            _break_free(table, summon, summoner)


def _break_free(table: Table, summon: Duelist, summoner: Duelist) -> None:
    """Ask the GM whether the summon changes sides or its summoner loses."""
    choices = [Choice(1, "It breaks free"), Choice(0, "The summoner loses")]
    title = f"{summoner.name} can hold {summon.name} no longer"
    question = Question(title, "With no GM or arena, the summoner loses.", choices)
    summon.bound = False
    if table.ask(PlainPrompt(summoner, "summon", "summon", question)):
        summon.statuses[FREE] = 0
        summon.side = "foes" if summoner.side == "party" else "party"
        table.note(f"{summon.name} breaks free", summon)
    else:
        summon.fled = summoner.fled = True
        table.note(f"{summoner.name} loses", summoner)

"""A Tainted Arena combatant, and an attack on it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from arpdesk.core.dice import MAX_SIDES
from arpdesk.core.sheet import Source, Value
from arpdesk.engine.fight import Fight
from arpdesk.engine.rules import Odds
from arpdesk.engine.table import Choice, Offer, Question, Table
from arpdesk.systems.tainted_arena import rules
from arpdesk.systems.tainted_arena.build.derive import STRIKING, attacks_of, from_arms
from arpdesk.systems.tainted_arena.content import BARE_HANDS, Ability, Arm, Status, Trait
from arpdesk.toolkit.pool_combat import PoolCombatant

WOUNDED, STUNNED, FREE = "Wounded", "Critical Stunned", "Broken free"


@dataclass(slots=True, kw_only=True)
class Duelist(PoolCombatant):
    summon: str = ""  # the entry, if it is one
    summoner: str = ""
    bound: bool = False  # a greater summon that stands in its summoner's place
    summoned: tuple[str, ...] = ()
    charging: str = ""
    charging_at: tuple[str, ...] = ()

    @property
    def is_dead(self) -> bool:
        return self.left["lp"] <= 0

    @property
    def can_act(self) -> bool:
        return not self.is_dead and STUNNED not in self.statuses

    @property
    def kept_up(self) -> Iterator[Ability]:
        """Its running boosts that cost upkeep. One that is stopped meanwhile is passed over."""
        return (a for a in self.stats.character.abilities if a.upkeep and a.name in self.statuses)

    def value(self, stat: str, swung: Arm | None = None) -> Value:
        """With running boosts and statuses, and with another weapon than the sheet's."""
        who, value = (
            self.stats.character,
            Value("", list(self.stats.sheet.attributes[stat].sources)),
        )
        if swung and stat in STRIKING:
            for source in from_arms(who, attacks_of(who)[0], stat):
                value.sources.remove(source)
            value.sources += from_arms(who, swung, stat)
        passing: list[Trait] = [
            *(a for a in who.abilities if a.use == "boosting"),
            *who.entries(Status),
        ]
        for trait in {t.name: t for t in passing if t.name in self.statuses}.values():
            value.add(trait.name, sum(m.amount for m in trait.modifiers if m.stat == stat))
        return value


Battle: TypeAlias = Fight[Duelist]


class Blow(NamedTuple):
    hit: Value
    die: int
    bonus: int
    element: str
    edge: str

    @classmethod
    def of(cls, attacker: Duelist, arm: Arm, ability: Ability | None = None) -> "Blow":
        """A spell, or a ranged technique, is made with no weapon, and so is Blunt."""
        if ability and (ability.spell or ability.ranged):
            arm = BARE_HANDS
        atk, acc, hit = (attacker.value(stat, arm) for stat in STRIKING)
        blow = cls(hit, max(1, min(atk.value, MAX_SIDES)), acc.value, arm.element, arm.edge)
        if not ability:
            return blow
        hit.add(ability.name, ability.hit)
        return blow._replace(
            bonus=blow.bonus + (ability.damage or 0),
            element=arm.element if ability.element == "none" else ability.element,
        )


def dealt(target: Duelist, rolled: int, element: str) -> tuple[int, str]:
    """A greater summon ignores the multipliers."""
    who = target.stats.character
    is_greater = bool(target.summon and who.content[target.summon].greater)
    return rules.damage_dealt(
        rolled, element, target.value("dr").value, "none" if is_greater else who.element
    )


def percent_to_hit(blow: Blow, target: Duelist) -> int:
    return max(0, min(100, 100 + blow.hit.value - target.value("eva").value))


def odds(blow: Blow, target: Duelist) -> Odds:
    hit = Fraction(percent_to_hit(blow, target), 100)
    life = target.left["ep"] + target.left["lp"]
    losses = (
        min(life, dealt(target, face + blow.bonus, blow.element)[0])
        for face in range(1, blow.die + 1)
    )
    return Odds.of((loss, hit / blow.die) for loss in losses)


def attack(
    fight: Battle, table: Table, attacker: Duelist, blow: Blow, targets: Sequence[Duelist]
) -> None:
    """It rolls once, however many its targets."""
    stand_ins = _interposers(fight, table, attacker, targets)
    struck = list(stand_ins.values())
    if aimed := [target for target in targets if target.id not in stand_ins]:
        evas = ", ".join(f"{target.name} {target.value('eva').value}" for target in aimed)
        face = table.die(
            attacker,
            "hit roll",
            100,
            lambda: Question(f"{attacker.name} rolls to hit", f"Above Eva: {evas}."),
        )
        roll = Value("", [Source("on the d100", face), *blow.hit.sources])
        hit = [target for target in aimed if roll.value > target.value("eva").value]
        outcome = f"hits {', '.join(target.name for target in hit)}" if hit else "misses"
        table.note(
            lambda: f"{roll.explanation} = {roll.text} against Eva ({evas}): {outcome}",
            *aimed,
            public=lambda: f"{roll.explanation} = {roll.text}: {outcome}",
        )
        struck += hit
    if struck:
        face = table.die(
            attacker, "damage", blow.die, lambda: Question(f"{attacker.name} rolls damage")
        )
        table.note(lambda: f"Damage: 1d{blow.die} ({face}) {blow.bonus:+} = {face + blow.bonus}")
        for target in struck:
            table.hit(attacker, target)
            land(fight, table, target, face + blow.bonus, blow.element, blow.edge)
            _react(fight, table, target, attacker)


def _interposers(
    fight: Battle, table: Table, attacker: Duelist, targets: Sequence[Duelist]
) -> dict[str, Duelist]:
    stand_ins: dict[str, Duelist] = {}

    def offers() -> list[Offer]:
        replaced = (each.summoner for each in fight.combatants if each.bound)
        busy = {attacker.id, *replaced, *(each.id for each in (*targets, *stand_ins.values()))}
        return [
            Offer(
                f"{other.id} {target.id}",
                f"{other.name} interposes for {target.name}",
                "In response",
            )
            for target in targets
            for other in fight.combatants
            if target.id not in stand_ins
            and other.id not in busy
            and other.can_act
            and not other.fled
        ]

    def interpose(other: Duelist, target: Duelist) -> None:
        stand_ins[target.id] = other
        table.note(lambda: f"{other.name} interposes for {target.name}, and is hit", other)

    while taken := table.offer("interpose", offers):
        interpose(*map(fight.combatant, taken.split()))
    return stand_ins


def _react(fight: Battle, table: Table, target: Duelist, attacker: Duelist) -> None:
    """Its damage is no attack, so no Reaction fires from it."""

    def react(ability: Ability) -> None:
        table.note(lambda: f"{target.name} reacts: {ability.name}", target)
        target.change(table, "sp", -ability.sp)
        heal(table, target, ability.heals)
        if ability.damage:
            land(fight, table, attacker, ability.damage, ability.element, "blunt")

    for ability in target.stats.character.abilities:
        can_pay = target.can_act and target.left["sp"] >= ability.sp
        if ability.use == "reaction" and not ability.counters and can_pay:
            react(ability)


def land(
    fight: Battle, table: Table, target: Duelist, rolled: int, element: str, edge: str
) -> None:
    damage, why = dealt(target, rolled, element)
    kind = f" {element.title()}" * (element != "none")
    table.note(
        lambda: f"{target.name} takes {rolled}{kind}{why}" + f" = {damage}" * bool(why),
        target,
        public=None if kind else lambda: f"{target.name} takes {rolled}",
    )
    if target.bound and (summoner := fight.get(target.summoner)):
        summoner.change(table, "sp", -damage)
    else:
        wound(table, target, damage, edge)
    check_bonds(fight, table)
    if element in rules.ELEMENTS and not target.is_dead:
        _afflict(table, target, rules.ELEMENTS[element], damage)


def wound(table: Table, target: Duelist, damage: int, edge: str) -> None:
    beyond_ep = damage - target.change(table, "ep", -damage)
    target.change(table, "lp", -beyond_ep)
    condition = WOUNDED if edge == "sharp" else STUNNED
    if target.is_dead:
        die(table, target)
    elif not target.left["ep"] and condition not in target.statuses:
        target.statuses[condition] = 0
        target.charging = target.charging if target.can_act else ""
        table.note(lambda: f"{target.name} is in Critical Condition: {condition}", target)


def die(table: Table, who: Duelist) -> None:
    who.statuses, who.charging = {}, ""
    table.note(lambda: f"{who.name} is dead", who)


def heal(table: Table, target: Duelist, amount: int) -> None:
    """LP first, then EP. Critical Condition ends with healing that leaves LP full."""
    if amount and not target.is_dead:
        target.change(table, "ep", amount - target.change(table, "lp", amount))
        if target.left["lp"] == target.most("lp"):
            target.statuses = {
                s: n for s, n in target.statuses.items() if s not in (WOUNDED, STUNNED)
            }


def _afflict(table: Table, target: Duelist, affinity: rules.Affinity, damage: int) -> None:
    question = Question(f"Is {target.name} {affinity.status}?", f"On {damage - 1} or less.")
    face = table.die(target, "status", 100, lambda: question)
    table.note(
        lambda: (
            f"d100 ({face}) against {damage}: {'' if face < damage else 'not '}{affinity.status}"
        ),
        target,
    )
    if face < damage:
        asked = Question(f"The effect of {affinity.status}")
        effect = affinity.die and table.die(target, "effect", affinity.die, lambda: asked)
        target.statuses[affinity.status] = effect
        table.note(lambda: f"Its effect: 1d{affinity.die} ({effect})" * bool(effect), target)


def check_bonds(fight: Battle, table: Table) -> None:
    """A greater summon is held only by a living summoner's SP."""
    for summon in [each for each in fight.combatants if each.bound]:
        summoner = fight.get(summon.summoner)
        if summoner and (summoner.is_dead or not summoner.left["sp"]):
            _break_free(table, summon, summoner)


def _break_free(table: Table, summon: Duelist, summoner: Duelist) -> None:
    choices = [Choice(True, "It breaks free"), Choice(False, "The summoner loses")]
    title = f"{summoner.name} can hold {summon.name} no longer"
    question = Question(title, "With no GM or arena, the summoner loses.", choices)
    summon.bound = False
    if table.choose(summoner, "summon", lambda: question):
        summon.statuses[FREE] = 0
        summon.side = "foes" if summoner.side == "party" else "party"
        table.note(lambda: f"{summon.name} breaks free", summon)
    else:
        summon.fled = summoner.fled = True
        table.note(lambda: f"{summoner.name} loses", summoner)

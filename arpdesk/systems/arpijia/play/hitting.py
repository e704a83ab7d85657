"""The arithmetic of an attack. The attack itself and its odds are both made of these."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from arpdesk.core.records import record
from arpdesk.core.sheet import Source
from arpdesk.systems.arpijia import rules
from arpdesk.systems.arpijia.build.character import ArpijiaOptions
from arpdesk.systems.arpijia.content.effects import Aid, Damage, Effect, Event, is_attack_damage
from arpdesk.systems.arpijia.play.body import Harm
from arpdesk.systems.arpijia.play.creature import Creature
from arpdesk.systems.arpijia.play.stats import Technique

CRITICAL_MARGIN = 10


@record
class Cause:
    """Where effects come from, and the attributes that their DM and SM use."""

    name: str
    owner: Creature
    damage: int
    spirit: int
    damage_type: str = rules.BARE_HANDS

    @classmethod
    def of(cls, name: str, owner: Creature, damage_type: str = rules.BARE_HANDS) -> "Cause":
        return cls(name, owner, *owner.power(), damage_type)

    def harm(self, effect: Damage) -> Harm:
        amount = rules.multiplied(effect.dm, self.damage) + effect.flat
        return self.owner.stats.harm(amount, effect.type or self.damage_type)

    def aid(self, effect: Aid) -> int:
        return rules.multiplied(effect.sm, self.spirit) + effect.flat


def triggered(owner: Creature, event: Event) -> Sequence[tuple[Cause, Sequence[Effect]]]:
    """Return the effects that an event sets off, from the owner's traits and conditions."""
    if event not in owner.current.events:
        return ()
    found = []
    for trait, trigger in owner.stats.triggers.get(event, ()):
        found.append((Cause.of(trait.name, owner), trigger.effects))
    for active in owner.conditions:
        for trigger in active.condition.triggers:
            if trigger.on == event:
                cause = Cause(active.condition.name, owner, active.damage, active.spirit)
                found.append((cause, trigger.effects))
    return found


class Verdict(NamedTuple):
    """What kind of hit an attack is."""

    critical: bool
    doubled: bool

    @property
    def events(self) -> tuple[Event, ...]:
        return ("hit", "critical") if self.critical else ("hit",)


ORDINARY, CRITICAL, DOUBLED = Verdict(False, False), Verdict(True, False), Verdict(True, True)


def judge(natural: int, margin: int, critical_range: int, options: ArpijiaOptions) -> Verdict:
    """Judge a hit. A natural 20, or beating the number by 10, is critical; the 20 doubles."""
    twenty, wide = natural >= 20 - critical_range, margin >= CRITICAL_MARGIN
    if twenty or (wide and options.margin_doubles):
        return DOUBLED
    return CRITICAL if wide else ORDINARY


def to_hit(
    attacker: Creature, attack: Technique, target: Creature | None, extra_ap: int
) -> list[Source]:
    weapon = [Source(attack.weapon.name, attack.weapon.hit)] if attack.weapon else []
    return [
        Source(attack.ability.name, attack.ability.hit),
        *weapon,
        *attacker.sources("hit", target),
        *(target.sources("exposed") if target else ()),
        Source("stack", rules.stack_bonus(extra_ap)),
    ]


def to_evade(defender: Creature, extra_ap: int) -> list[Source]:
    """The whole Evasion score is the roll's bonus."""
    return [
        Source("Evasion", defender.stat("evasion")),
        *defender.sources("evade"),
        Source("stack", rules.stack_bonus(extra_ap)),
    ]


def total_of(sources: Sequence[Source]) -> int:
    return sum([source.amount for source in sources])


def faces_to_reach(number: int, bonus: int) -> int:
    """Return on how many faces d20 + bonus reaches the number."""
    return max(0, min(20, 21 - (number - bonus)))


def chance_to_reach(number: int, bonus: int) -> Fraction:
    return Fraction(faces_to_reach(number, bonus), 20)


def damage_bonuses(attacker: Creature, attack: Technique, target: Creature | None) -> list[Source]:
    weapon = [Source(attack.weapon.name, attack.weapon.damage)] if attack.weapon else []
    return weapon + attacker.sources("attack_damage", target)


def own_harms(attacker: Creature, attack: Technique, target: Creature | None) -> list[Harm]:
    cause = Cause.of(attack.ability.name, attacker, attack.damage_type)
    return [cause.harm(part) for part in attack.damage if attacker.meets(part.when, target)]


def stacked_harms(
    attacker: Creature, attack: Technique, target: Creature | None, extra_ap: int
) -> list[Harm]:
    harms = own_harms(attacker, attack, target)
    amounts = [harm.amount for harm in harms]
    amounts = rules.with_bonus(amounts, total_of(damage_bonuses(attacker, attack, target)))
    stacked = rules.stack_parts(amounts, extra_ap)
    return [
        Harm(amount, harm.type, harm.magical) for harm, amount in zip(harms, stacked, strict=True)
    ]


def added_harms(
    attacker: Creature, attack: Technique, target: Creature, verdict: Verdict
) -> list[tuple[str, Harm]]:
    """Return what a feature such as Elemental Power adds. It is neither stacked nor doubled."""
    return [
        (cause.name, replace(cause, damage_type=attack.damage_type).harm(effect))
        for event in verdict.events
        for cause, effects in triggered(attacker, event)
        for effect in effects
        if is_attack_damage(effect) and attacker.meets(effect.when, target)
    ]


def hit_harms(
    attacker: Creature, attack: Technique, target: Creature, extra_ap: int, verdict: Verdict
) -> list[Harm]:
    harms = stacked_harms(attacker, attack, target, extra_ap)
    if verdict.doubled:
        harms = [harm._replace(amount=harm.amount * 2) for harm in harms]
    return harms + [harm for _, harm in added_harms(attacker, attack, target, verdict)]


def after_multipliers(target: Creature, harms: Sequence[Harm]) -> Sequence[Harm]:
    """Each damage type is multiplied, and rounded down, as a whole."""
    if not (multipliers := [takes for _, takes in target.current.takes]):
        return harms
    return [harm.after(multipliers) for harm in by_type(harms)]


def by_type(harms: Sequence[Harm]) -> list[Harm]:
    totals: dict[str, Harm] = {}
    for harm in harms:
        earlier = totals[harm.type].amount if harm.type in totals else 0
        totals[harm.type] = Harm(earlier + harm.amount, harm.type, harm.magical)
    return list(totals.values())


def needs_a_location(options: ArpijiaOptions, target: Creature, harms: Sequence[Harm]) -> bool:
    return options.armor_rules == "advanced" and target.body.location_matters(harms)


def without_a_location(options: ArpijiaOptions) -> Sequence[rules.Slot]:
    return rules.DRAIN_ORDER if options.armor_rules == "basic" else ()

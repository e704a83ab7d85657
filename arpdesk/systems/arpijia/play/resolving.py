"""Effects taking place: damage, healing, points, conditions, duels and triggers."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from arpdesk.engine.prompts import PlainRoll
from arpdesk.engine.table import Table
from arpdesk.systems.arpijia import rules
from arpdesk.systems.arpijia.content.describe import duration
from arpdesk.systems.arpijia.content.effects import (
    Aid,
    Apply,
    Cure,
    Damage,
    Duel,
    Effect,
    Event,
    Grant,
)
from arpdesk.systems.arpijia.play import conditions, hitting, phases, rolls
from arpdesk.systems.arpijia.play.body import Harm
from arpdesk.systems.arpijia.play.creature import ArpijiaFight, Creature
from arpdesk.systems.arpijia.play.events import (
    ConditionGained,
    DamageMultiplied,
    DamageTaken,
    EffectHurts,
    harms_text,
    tell,
)
from arpdesk.systems.arpijia.play.hitting import Cause


def multiply(table: Table, target: Creature, harms: Sequence[Harm]) -> Sequence[Harm]:
    """Apply what the target resists or is vulnerable to."""
    for _, takes in target.current.takes:
        for harm in harms:
            if harm.meets(takes):
                after = hitting.after_multipliers(target, harms)
                table.emit(DamageMultiplied, target, harms, after)
                return after
    return harms


def land(
    fight: ArpijiaFight,
    table: Table,
    target: Creature,
    harms: Sequence[Harm],
    slots: Sequence[rules.Slot],
    dealer: Creature | None,
) -> None:
    """Take damage off the target's shielding, the given pieces and its Health."""
    body, was_up = target.body, target.body.life == "up"
    body.rolls_dying = target.is_pc or fight.options.npcs_roll_dying
    before = body.shielding, body.armor.copy(), body.health
    table.count_damage(dealer, target, body.suffer(harms, slots))
    table.emit(DamageTaken, target, before, dropped := was_up and body.life != "up", harms)
    if dropped:
        drop(target)
    elif target.stats.phases:
        phases.begin_due(table, target)


def drop(creature: Creature) -> None:
    """A creature at 0 Health loses its conditions and its shielding."""
    creature.body.shielding = 0
    creature.set_conditions([])


def hurt(
    fight: ArpijiaFight,
    table: Table,
    target: Creature,
    dealt: Sequence[Harm],
    slot: rules.Slot | None = None,
    *,
    dealer: Creature | None = None,
) -> None:
    """Deal damage that comes with no attack roll. The program rolls its location."""
    harms = multiply(table, target, dealt)
    if not slot and hitting.needs_a_location(fight.options, target, harms):
        roll = PlainRoll(target, "stray_location", "location roll", 20, is_automatic=True)
        slot = rules.hit_location(face := table.roll(roll))
        table.note(f"Location {face}: {slot}", target)
        table.remark("", slot.title())
    slots = (slot,) if slot else hitting.without_a_location(fight.options)
    land(fight, table, target, harms, slots, dealer)


def heal(table: Table, target: Creature, amount: int) -> None:
    before = target.body.health
    target.body.heal(amount)
    table.note(f"Health {before} → {target.body.health}", target, private=target.has_secret_numbers)


def resolve(
    fight: ArpijiaFight,
    table: Table,
    cause: Cause,
    effects: Iterable[Effect],
    target: Creature,
    doubled: bool = False,
) -> None:
    for effect in effects:
        who = cause.owner if effect.to == "self" else target
        life = who.body.life
        can_receive = life == "up" or (effect.do == "heal" and life != "dead")
        if can_receive and (not effect.when or cause.owner.meets(effect.when, target)):
            apply = _announce if who.is_stand_in else _resolve
            apply(fight, table, cause, effect, who, 2 if doubled else 1)


def fire(fight: ArpijiaFight, table: Table, owner: Creature, event: Event, other: Creature) -> None:
    """Resolve the owner's triggers for an event. Their effects set off no other trigger."""
    if event in owner.current.events:
        for cause, effects in hitting.triggered(owner, event):
            resolve(fight, table, cause, effects, other)


def _resolve(
    fight: ArpijiaFight, table: Table, cause: Cause, effect: Effect, who: Creature, times: int
) -> None:
    # Matching on `do` is several times as fast as matching on the class of a pydantic model.
    match effect.do:
        case "apply":
            condition = conditions.named(fight, cause.owner, effect.condition)
            conditions.give(fight, cause.owner, who, condition)
            table.emit(ConditionGained, cause, who, condition)
        case "damage":
            table.emit(EffectHurts, cause, who, harm := cause.harm(effect))
            hurt(fight, table, who, [harm], dealer=None if cause.owner is who else cause.owner)
        case "shield":  # shielding does not add up
            who.body.shielding = max(who.body.shielding, cause.aid(effect) * times)
            tell(table, cause, who, f"has {who.body.shielding} shielding", who.has_secret_numbers)
        case "heal" if who.body.health < who.body.max_health:
            tell(table, cause, who, f"heals {(amount := cause.aid(effect) * times)}")
            heal(table, who, amount)
        case "grant" if effect.pool == "ap":
            before = who.ap
            who.set_ap(before + effect.amount)
            tell(table, cause, who, f"has AP {before} → {who.ap}", who.has_secret_numbers)
        case "grant":
            before = who.willpower
            who.set_willpower(before + effect.amount)
            change = f"has Willpower {before} → {who.willpower}"
            tell(table, cause, who, change, who.has_secret_numbers)
        case "cure":
            conditions.end(table, who, lambda active: active.condition.harmful)
        case "duel":
            if rolls.duel(table, cause.owner, effect.attribute, who, effect.against):
                resolve(fight, table, cause, effect.win, who)


def _announce(
    fight: ArpijiaFight, table: Table, cause: Cause, effect: Effect, who: Creature, times: int
) -> None:
    """Say what an effect does to someone at the table, whose numbers the GM keeps."""
    owner, words = cause.owner, cause.owner.stats.words
    match effect:
        case Damage():
            what = f"takes {harms_text(owner, [cause.harm(effect)])}"
        case Aid():
            amount = cause.aid(effect) * times
            what = f"heals {amount}" if effect.do == "heal" else f"gains {amount} shielding"
        case Grant():
            pool = "AP" if effect.pool == "ap" else "Willpower"
            what = f"{'loses' if effect.amount < 0 else 'gains'} {abs(effect.amount)} {pool}"
        case Apply():
            condition = conditions.named(fight, owner, effect.condition)
            lasts = duration(condition)
            what = f"gains {condition.name} {lasts}".strip() + f". {words(condition)}".rstrip(" .")
            if condition.giver_ap_dice and who.side != owner.side:
                active = conditions.from_giver(fight, owner, who, condition)
                kept = conditions.without(owner.inflicted, condition.id)
                owner.inflicted = [*kept, replace(active, fresh=False, giver_name="")]
        case Cure():
            what = "loses its harmful conditions"
        case Duel():
            if rolls.duel(table, owner, effect.attribute, who, effect.against):
                resolve(fight, table, cause, effect.win, who)
            return
    table.announce(f"{cause.name}: {who.name} {what}")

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
from arpdesk.systems.arpijia.play.events import DamageTaken, harms_text
from arpdesk.systems.arpijia.play.hitting import Cause


def multiply(table: Table, target: Creature, harms: Sequence[Harm]) -> Sequence[Harm]:
    """Apply what the target resists or is vulnerable to."""
    if not target.stats.takes and not target.conditions:
        return harms
    if reasons := [(t, takes) for t, takes in target.takes() if any(h.meets(takes) for h in harms)]:
        harms = hitting.after_multipliers(target, harms)
        why = (f"{trait.name} takes ×{takes.percent / 100:g}" for trait, takes in reasons)
        table.note(f"{', '.join(why)}: {harms_text(target, harms)}", target)
    return harms


def land(
    fight: ArpijiaFight,
    table: Table,
    target: Creature,
    harms: Sequence[Harm],
    slots: Sequence[rules.Slot],
) -> None:
    """Take damage off the target's shielding, the given pieces and its Health."""
    body, was_up = target.body, target.body.life == "up"
    body.rolls_dying = target.is_pc or fight.options.npcs_roll_dying
    before = body.suffer(harms, slots)
    table.emit(DamageTaken(target, before, dropped := was_up and body.life != "up", harms))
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
) -> None:
    """Deal damage that comes with no attack roll. The program rolls its location."""
    harms = multiply(table, target, dealt)
    if not slot and hitting.needs_a_location(fight.options, target, harms):
        roll = PlainRoll(target, "stray_location", "location roll", 20, is_automatic=True)
        slot = rules.hit_location(face := table.roll(roll))
        table.note(f"Location {face}: {slot}", target)
        table.remark("", slot.title())
    land(
        fight, table, target, harms, (slot,) if slot else hitting.without_a_location(fight.options)
    )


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
        is_healing = isinstance(effect, Aid) and effect.do == "heal" and who.body.life != "dead"
        if cause.owner.meets(effect.when, target) and (who.is_up or is_healing):
            apply = _announce if who.is_stand_in else _resolve
            apply(fight, table, cause, effect, who, 2 if doubled else 1)


def fire(fight: ArpijiaFight, table: Table, owner: Creature, event: Event, other: Creature) -> None:
    """Resolve the owner's triggers for an event. Their effects set off no other trigger."""
    if owner.conditions or event in owner.stats.triggers:
        for cause, effects in list(hitting.triggered(owner, event)):
            resolve(fight, table, cause, effects, other)


def _resolve(
    fight: ArpijiaFight, table: Table, cause: Cause, effect: Effect, who: Creature, times: int
) -> None:
    def tell(what: str, private: bool = False) -> None:
        table.note(f"{cause.name}: {who.name} {what}", cause.owner, who, private=private)

    match effect:
        case Damage():
            harm = cause.harm(effect)
            tell(f"takes {harms_text(who, [harm])}")
            table.hit(cause.owner, who)
            hurt(fight, table, who, [harm])
        case Aid():
            amount = cause.aid(effect) * times
            if effect.do == "shield":  # shielding does not add up
                who.body.shielding = max(who.body.shielding, amount)
                tell(f"has {who.body.shielding} shielding", who.has_secret_numbers)
            elif who.body.health < who.body.max_health:
                tell(f"heals {amount}")
                heal(table, who, amount)
        case Grant(pool="ap"):
            before = who.ap
            who.set_ap(before + effect.amount)
            tell(f"has AP {before} → {who.ap}", who.has_secret_numbers)
        case Grant():
            before = who.willpower
            who.set_willpower(before + effect.amount)
            tell(f"has Willpower {before} → {who.willpower}", who.has_secret_numbers)
        case Apply():
            condition = conditions.named(fight, cause.owner, effect.condition)
            conditions.give(fight, cause.owner, who, condition)
            tell(
                f"gains {condition.name}"
                + (f". For the GM: {condition.gm}" if condition.gm else "")
            )
        case Cure():
            conditions.end(table, who, lambda active: active.condition.harmful)
        case Duel():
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

"""Effects taking place: damage, healing, points, conditions, duels and triggers."""

from collections.abc import Iterable, Sequence

from arpdesk.engine.table import Table, Text
from arpdesk.systems.arpijia import rules
from arpdesk.systems.arpijia.build.sheet import life_text
from arpdesk.systems.arpijia.content.effects import Aid, Apply, Cure, Damage, Duel, Effect, Grant
from arpdesk.systems.arpijia.content.entries import Condition
from arpdesk.systems.arpijia.play import conditions, hitting, rolls
from arpdesk.systems.arpijia.play.body import Harm
from arpdesk.systems.arpijia.play.creature import Battle, Creature
from arpdesk.systems.arpijia.play.hitting import Cause


def harms_text(who: Creature, harms: Iterable[Harm]) -> str:
    return " + ".join(f"{harm.amount} {who.stats.words.name(harm.type)}" for harm in harms)


def is_foe(creature: Creature) -> bool:
    """The players are not told a foe's numbers."""
    return creature.side == "foes"


def multiply(table: Table, target: Creature, harms: Sequence[Harm]) -> Sequence[Harm]:
    if not target.stats.takes and not target.conditions:
        return harms
    if reasons := [(t, takes) for t, takes in target.takes() if any(h.meets(takes) for h in harms)]:
        harms = hitting.after_multipliers(target, harms)
        why = (f"{trait.name} takes ×{takes.percent / 100:g}" for trait, takes in reasons)
        table.note(lambda: f"{', '.join(why)}: {harms_text(target, harms)}", target)
    return harms


def land(
    fight: Battle,
    table: Table,
    target: Creature,
    harms: Sequence[Harm],
    slots: Sequence[rules.Slot],
) -> None:
    body, was_up = target.body, target.body.life == "up"
    body.rolls_dying = target.is_pc or fight.options.npcs_roll_dying
    before = body.suffer(harms, slots)
    if table.is_watched:
        table.note(lambda: " · ".join(body.losses(before)), target, private=is_foe(target))
    if was_up and body.life != "up":
        drop(target)
        table.note(lambda: f"{target.name} drops: {life_text(body.life, 0)}", target)


def drop(creature: Creature) -> None:
    creature.conditions, creature.body.shielding = [], 0
    creature.set_ap(creature.ap)


def hurt(
    fight: Battle, table: Table, target: Creature, harm: Harm, slot: rules.Slot | None = None
) -> None:
    """Damage that comes with no attack roll. The program rolls its location."""
    harms = multiply(table, target, [harm])
    if not slot and hitting.needs_a_location(fight.options, target, harms):
        slot = rules.hit_location(face := table.die(target, "stray location", 20, None))
        table.note(lambda: f"Location {face}: {slot}", target)
    land(
        fight, table, target, harms, (slot,) if slot else hitting.without_a_location(fight.options)
    )


def heal(table: Table, target: Creature, amount: int) -> None:
    before = target.body.health
    target.body.heal(amount)
    table.note(lambda: f"Health {before} → {target.body.health}", target, private=is_foe(target))


def resolve(
    fight: Battle,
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
            _resolve(fight, table, cause, effect, who, 2 if doubled else 1)


def fire(fight: Battle, table: Table, owner: Creature, event: str, other: Creature) -> None:
    """A trigger's effects set off no other trigger."""
    if owner.conditions or event in owner.stats.triggers:
        for cause, effects in list(hitting.triggered(owner, event)):
            resolve(fight, table, cause, effects, other)


def _resolve(
    fight: Battle, table: Table, cause: Cause, effect: Effect, who: Creature, times: int
) -> None:
    def tell(what: Text, private: bool = False) -> None:
        table.note(lambda: f"{cause.name}: {who.name} {what()}", cause.owner, who, private=private)

    match effect:
        case Damage():
            harm = cause.harm(effect)
            tell(lambda: f"takes {harms_text(who, [harm])}")
            table.hit(cause.owner, who)
            hurt(fight, table, who, harm)
        case Aid():
            amount = (rules.multiplied(effect.sm, cause.spirit) + effect.flat) * times
            if effect.do == "shield":  # shielding does not add up
                who.body.shielding = max(who.body.shielding, amount)
                tell(lambda: f"has {who.body.shielding} shielding", is_foe(who))
            elif who.body.health < who.body.max_health:
                tell(lambda: f"heals {amount}")
                heal(table, who, amount)
        case Grant(pool="ap"):
            before = who.ap
            who.set_ap(before + effect.amount)
            tell(lambda: f"has AP {before} → {who.ap}", is_foe(who))
        case Grant():
            before = who.willpower
            who.set_willpower(before + effect.amount)
            tell(lambda: f"has Willpower {before} → {who.willpower}", is_foe(who))
        case Apply():
            condition = condition_named(fight, cause.owner, effect.condition)
            conditions.give(fight, cause.owner, who, condition)
            tell(
                lambda: (
                    f"gains {condition.name}"
                    + (f". For the GM: {condition.gm}" if condition.gm else "")
                )
            )
        case Cure():
            conditions.end(table, who, lambda held: held.condition.harmful)
        case Duel():
            if rolls.duel(table, cause.owner, effect.attribute, who, effect.against):
                resolve(fight, table, cause, effect.win, who)


def condition_named(fight: Battle, owner: Creature, id: str) -> Condition:
    """From the owner's sheet or, for one that another's condition applies, from wherever it is."""
    for creature in (owner, *fight.combatants):
        if isinstance(found := creature.stats.hero.content.get(id), Condition):
            return found
    if isinstance(found := fight.library.get(id), Condition):
        return found
    return Condition(kind="condition", id=id, name=id, origin="homebrew")

"""From a character's race, classes and gear to its sheet."""

from collections import Counter
from collections.abc import Iterator

from arpdesk.core.sheet import Fact, Problem, Source, Value
from arpdesk.core.text import signed
from arpdesk.systems.tainted_arena import rules
from arpdesk.systems.tainted_arena.build.character import ROLES, SILVER, XP, Gladiator
from arpdesk.systems.tainted_arena.content import (
    BARE_HANDS,
    BODY,
    LEFT,
    NECK,
    PACK,
    RIGHT,
    WORN,
    Accessory,
    Arm,
    Gear,
    Stat,
    Summon,
    Trait,
    Weapon,
)
from arpdesk.toolkit.ledger import ListedSheet, StatTotals

PLACES = {
    RIGHT: "Right arm",
    LEFT: "Left arm",
    BODY: "Body",
    WORN: "Worn",
    NECK: "On the chain",
    PACK: "In the pack",
}
IN_USE = (RIGHT, LEFT, BODY, WORN, NECK)
STRIKING = ("atk", "acc", "hit")


def attacks_of(who: Gladiator) -> list[Arm]:
    """The first is the plain attack."""
    arms = list({arm.id: arm for arm in who.arms}.values())
    return arms if any(isinstance(arm, Weapon) for arm in arms) else [BARE_HANDS, *arms]


def from_arms(who: Gladiator, swung: Arm, stat: str) -> list[Source]:
    """A shield's Atk counts only when it bashes, and then no weapon's does."""
    both = (
        who.options.dual_wield == "both" and isinstance(swung, Weapon) and swung is not BARE_HANDS
    )
    counted = [arm for arm in who.arms if isinstance(arm, Weapon)] if both else [swung]
    return [Source(arm.name, getattr(arm, stat)) for arm in counted if getattr(arm, stat)]


def stats_of(who: Gladiator, swung: Arm) -> StatTotals:
    declared = who.entries(Stat)
    labels = rules.LABELS | {stat.id: stat.name for stat in declared}
    stats = StatTotals.of(labels, rules.HUMAN | {stat.id: stat.baseline for stat in declared})
    for id in filter(None, (who.race, who.summon)):
        stats.add(who.entry(id, Trait))
    for role in ROLES:
        if class_ := who.class_of(role):
            stats["sp"].add(f"{class_.name} to start", class_.starting_sp * (role == "primary"))
            stats.add(class_, who.level(role))
    for ability in (ability for ability in who.abilities if ability.use == "constant"):
        stats.add(ability)
    for gear in who.things(Gear, *IN_USE):
        stats.add(gear)
    if not who.things(Gear, BODY) and not who.summon:
        for stat, amount in rules.CLOTHING.items():
            stats[stat].add("Clothing", amount)
    for stat in STRIKING:
        stats[stat].sources += from_arms(who, swung, stat)
    stats.adjust(who)
    return stats


def derive(who: Gladiator) -> ListedSheet:
    stats = stats_of(who, attacks_of(who)[0])
    pools = {id: who.pool(id, stats[id]) for id in ("ep", "lp", "sp")}
    return ListedSheet(
        name=who.name,
        system=who.system,
        summary=_summary(who),
        attributes=stats,
        pools=pools,
        state=", ".join(who.critical) if pools["lp"].current else "Dead",
        dead=not pools["lp"].current,
        lines=list(_lines(who)),
        problems=[*_problems(who), *_slot_problems(who)],
    )


def _summary(who: Gladiator) -> str:
    classes = [f"{c.name} {who.level(role)}" for role in ROLES if (c := who.class_of(role))]
    race = who.content[who.race].name if who.race else ""
    element = f" ({who.element.title()})" * (who.element != "none")
    build = f"{race} {' / '.join(classes)}".strip() or ("Summon" if who.summon else "No class")
    return build + element


def _lines(who: Gladiator) -> Iterator[Fact]:
    for arm in attacks_of(who):
        atk, acc, hit = map(stats_of(who, arm).__getitem__, STRIKING)
        kind = arm.edge.title() + f", {arm.element.title()}" * (arm.element != "none")
        damage = f"1d{max(1, atk.value)}{signed(acc.value)} damage"
        text = f"d100{signed(hit.value)} to hit, {damage}, {kind}"
        yield Fact("Attacks", arm.name, text, _explained(atk, acc, hit), arm.origin)
    for ability in who.abilities:
        yield ability.fact("Abilities")
        if ability.summons:
            summon = who.entry(ability.summons, Summon)
            yield summon.fact(
                "Abilities",
                f"a {'greater' if summon.greater else 'lesser'} summon, from a Human's stats",
            )
    yield from (gear.fact("Gear", PLACES.get(o.place, ""), o.count) for o, gear in who.owned(Gear))
    yield Fact("Gear", "Purse", f"{who.balance(SILVER)} silver, and {who.balance(XP)} XP to spend")


def _explained(*values: Value) -> str:
    return "; ".join(f"{value.label} = {value.explanation}" for value in values if value.sources)


def _problems(who: Gladiator) -> Iterator[Problem]:
    for field, wanted in (
        ("race", "a race"),
        ("primary", "a primary class"),
        ("secondary", "a secondary class"),
    ):
        if not getattr(who, field):
            yield Problem(f"Choose {wanted}.", field)
    if who.primary and who.primary == who.secondary:
        yield Problem("The two classes must differ.", "secondary")
    for currency, name in ((XP, "XP"), (SILVER, "silver")):
        if (balance := who.balance(currency)) < 0:
            yield Problem(
                f"{-balance} more {name} is spent than earned. Award some, or buy less.", "ledger"
            )


def _slot_problems(who: Gladiator) -> Iterator[Problem]:
    slots: Counter[str] = Counter()
    for owned, gear in who.owned(Gear, *IN_USE):
        worn = gear.slot if isinstance(gear, Accessory) else PLACES[owned.place].lower()
        slots["amulet" if owned.place == NECK else worn] += owned.count
    for slot, count in slots.items():
        if count > (most := 2 if slot == "ring" else 1):
            yield Problem(f"The {slot} slot holds {most}. Put {count - most} in the pack.", "gear")
    if who.things(Gear, NECK) and not slots["chain"]:
        yield Problem("A ring is worn as the amulet only on a magical chain.", "gear")

"""Works out a Tainted Arena character's sheet from its race, classes and gear."""

from collections import Counter
from collections.abc import Iterator

from arpdesk.core.content import distinct
from arpdesk.core.sheet import Fact, Pool, Problem, Source, Value, explain_all
from arpdesk.core.text import signed
from arpdesk.systems.tainted_arena import rules
from arpdesk.systems.tainted_arena.build.character import ROLES, SILVER, XP, Gladiator
from arpdesk.systems.tainted_arena.content import (
    BARE_HANDS,
    BODY,
    IN_USE,
    NECK,
    PLACES,
    Accessory,
    Arm,
    Gear,
    Stat,
    Summon,
    Trait,
    Weapon,
)
from arpdesk.toolkit.ledger import ListedSheet, base_stats

STRIKING: tuple[rules.StatId, ...] = ("atk", "acc", "hit")


def attacks_of(who: Gladiator) -> list[Arm]:
    """Return what it can attack with. The first is used for the plain attack."""
    arms = distinct(who.arms)
    return arms if any(isinstance(arm, Weapon) for arm in arms) else [BARE_HANDS, *arms]


def from_arms(who: Gladiator, swung: Arm, stat: str) -> list[Source]:
    """Return what its arms add to Atk, Acc or the hit roll when it swings this one.

    A shield's Atk counts only when it bashes, and then no weapon's does.
    """
    is_weapon = isinstance(swung, Weapon) and swung is not BARE_HANDS
    both = is_weapon and who.options.dual_wield == "both"
    counted = [arm for arm in who.arms if isinstance(arm, Weapon)] if both else [swung]
    return [Source(arm.name, getattr(arm, stat)) for arm in counted if getattr(arm, stat)]


def stats_of(who: Gladiator, swung: Arm) -> dict[str, Value]:
    """Return its stats as they are when it attacks with this weapon or shield."""
    declared = who.entries(Stat)
    labels = rules.LABELS | {stat.id: stat.name for stat in declared}
    stats = base_stats(labels, rules.HUMAN | {stat.id: stat.baseline for stat in declared})
    for id in filter(None, (who.race, who.summon)):
        who.entry(id, Trait).apply_to(stats)
    for role in ROLES:
        if class_ := who.class_of(role):
            stats["sp"].add(
                f"{class_.name} to start", class_.starting_sp if role == "primary" else 0
            )
            class_.apply_to(stats, who.level(role))
    for ability in (ability for ability in who.abilities if ability.use == "constant"):
        ability.apply_to(stats)
    for gear in who.things(Gear, *IN_USE):
        gear.apply_to(stats)
    if not who.things(Gear, BODY) and not who.summon:
        for stat, amount in rules.CLOTHING.items():
            stats[stat].add("Clothing", amount)
    for stat in STRIKING:
        stats[stat].sources += from_arms(who, swung, stat)
    who.apply_adjustments(stats)
    return stats


def derive(who: Gladiator) -> ListedSheet:
    stats = stats_of(who, attacks_of(who)[0])
    pools: dict[str, Pool] = {id: who.pool(id, stats[id]) for id in rules.POOLS}
    return ListedSheet(
        name=who.name,
        system=who.system,
        conditions=who.play.conditions(),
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
    element = f" ({who.element.title()})" if who.element != "none" else ""
    build = f"{race} {' / '.join(classes)}".strip() or ("Summon" if who.summon else "No class")
    return build + element


def _lines(who: Gladiator) -> Iterator[Fact]:
    for arm in attacks_of(who):
        atk, acc, hit = map(stats_of(who, arm).__getitem__, STRIKING)
        kind = (arm.edge if arm.element == "none" else f"{arm.edge}, {arm.element}").title()
        damage = f"1d{max(1, atk.value)}{signed(acc.value)} damage"
        text = f"d100{signed(hit.value)} to hit, {damage}, {kind}"
        yield Fact("Attacks", arm.name, text, explain_all(atk, acc, hit), arm.origin)
    for ability in who.abilities:
        yield ability.fact("Abilities")
        if ability.summons:
            summon = who.entry(ability.summons, Summon)
            rank = "greater" if summon.greater else "lesser"
            yield summon.fact("Abilities", f"a {rank} summon, from a Human's stats")
    yield from (gear.fact("Gear", PLACES.get(o.place, ""), o.count) for o, gear in who.owned(Gear))
    yield Fact("Gear", "Purse", f"{who.balance(SILVER)} silver, and {who.balance(XP)} XP to spend")


def _problems(who: Gladiator) -> Iterator[Problem]:
    if not who.race:
        yield Problem("Choose a race.", "race")
    for role in (role for role in ROLES if not who.class_of(role)):
        yield Problem(f"Choose a {role} class.", role)
    if who.primary and who.primary == who.secondary:
        yield Problem("The two classes must differ.", "secondary")
    for currency, name in ((XP, "XP"), (SILVER, "silver")):
        if (balance := who.balance(currency)) < 0:
            text = f"{-balance} more {name} is spent than earned. Award some, or buy less."
            yield Problem(text, "ledger")


def _slot_problems(who: Gladiator) -> Iterator[Problem]:
    slots: Counter[str] = Counter()
    for owned, gear in who.owned(Gear, *IN_USE):
        worn = gear.slot if isinstance(gear, Accessory) else PLACES[owned.place].lower()
        slots["amulet" if owned.place == NECK else worn] += owned.count
    for slot, count in slots.items():
        if count > (room := 2 if slot == "ring" else 1):
            yield Problem(f"The {slot} slot holds {room}. Put {count - room} in the pack.", "gear")
    if who.things(Gear, NECK) and not slots["chain"]:
        yield Problem("A ring is worn as the amulet only on a magical chain.", "gear")

"""Works out a Tainted Arena character's sheet from its build or its stat block."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from arpdesk.core.blocks.model import DEGREES
from arpdesk.core.blocks.phases import phase_title
from arpdesk.core.one_offs import one_off_problems
from arpdesk.core.sheet import UNPUBLISHED, Fact, Pool, Problem, Value
from arpdesk.core.text import sentence
from arpdesk.systems.tainted_arena import rules
from arpdesk.systems.tainted_arena.build import attacks, stat_block
from arpdesk.systems.tainted_arena.build.attacks import STRIKING, Attack
from arpdesk.systems.tainted_arena.build.character import ROLES, SILVER, XP, Gladiator
from arpdesk.systems.tainted_arena.build.state import ArenaPlay, Condition, KeptSummon
from arpdesk.systems.tainted_arena.build.totals import conditions_of, stats_of
from arpdesk.systems.tainted_arena.content import (
    BARE_HANDS,
    IN_USE,
    NECK,
    PLACES,
    Ability,
    Accessory,
    Gear,
    Item,
    Summon,
)
from arpdesk.toolkit.ledger import ListedSheet

CHARGING = "charging"  # the id under which a spell that charges is listed among the conditions
_DEGREES = {"resists": "Resists", "vulnerable": "Vulnerable to", "immune": "Immune to"}


@dataclass(slots=True, kw_only=True)
class ArenaSheet(ListedSheet):
    """A sheet, with what a fight needs of it. These further parts leave out its conditions."""

    steady: dict[str, Value] = field(metadata=UNPUBLISHED)  # the attributes
    attacks: dict[str, Attack] = field(metadata=UNPUBLISHED)  # by the id of an arm or an ability
    abilities: dict[str, Ability] = field(metadata=UNPUBLISHED)
    resistances: dict[str, int] = field(metadata=UNPUBLISHED)  # the percent taken, by type

    @property
    def inner_life(self) -> Pool:
        return self.pools["lp"]


def derive(stored: Gladiator) -> ArenaSheet:
    who = stat_block.in_its_phase(stored)
    stats = stats_of(who)
    abilities, steady_attacks = _abilities_and_attacks(who, stats)
    first = next(iter(steady_attacks.values()))
    steady = stats if who.block else stats | {id: getattr(first, id) for id in STRIKING}
    statuses = who.play.statuses | dict.fromkeys(who.critical, 0)
    held = conditions_of(who, statuses, who.play.particulars)
    pools: dict[str, Pool] = {id: who.pool(id, stats[id]) for id in rules.POOLS}
    sheet = ArenaSheet(
        name=who.name,
        system=who.system,
        conditions=[each.line(id, statuses[id]) for id, each in held.items()],
        summary=_summary(who),
        attributes={
            id: value if id in pools else attacks.changed_by(held.values(), id, value)
            for id, value in steady.items()
        },
        pools=pools,
        state=", ".join(who.critical) if pools["lp"].current else "Dead",
        dead=not pools["lp"].current,
        lines=[],
        used_up={
            item.name: str(who.counts()[item.id]) for item in who.things(Item) if item.is_usable
        },
        problems=[*_problems(who), *_slot_problems(who), *one_off_problems(who)],
        steady=steady,
        attacks=steady_attacks,
        abilities=abilities,
        resistances={
            t: DEGREES[degree] for degree, types in who.resistances.items() for t in types
        },
    )
    if spell := abilities.get(who.play.charging):
        sheet.conditions.append(charging(spell).line(CHARGING))
    sheet.lines = [
        *_power_lines(who, sheet, [*held.values()]),
        *_block_lines(stored),
        *_gear_lines(who),
    ]
    return sheet


def printed(who: Gladiator) -> dict[str, object]:
    """Paper outlasts a fight, so its numbers leave out boosts, statuses and phases."""
    sheet = derive(who.model_copy(update={"play": ArenaPlay()}))
    sheet.conditions = [each for each in derive(who).conditions if each.id not in who.critical]
    return sheet.printed()


def charging(spell: Ability) -> Condition:
    return Condition(name=f"Charging {spell.name}"[:500], text="It is released next turn.")


def _abilities_and_attacks(
    who: Gladiator, stats: dict[str, Value]
) -> tuple[dict[str, Ability], dict[str, Attack]]:
    """A technique builds on the first attack. A spell or a ranged technique uses no weapon."""
    if who.block:
        typed = list(stat_block.typed_attacks(who.block))
        abilities = [*(a for a, _ in typed), *who.abilities, *stat_block.typed_powers(who.block)]
        made = {ability.id: attack for ability, attack in typed}
    else:
        abilities = who.abilities
        made = {arm.id: attacks.with_arm(who, stats, arm) for arm in attacks.arms_of(who)}
    armed, unarmed = next(iter(made.values())), attacks.with_arm(who, stats, BARE_HANDS)
    for ability in (each for each in abilities if each.is_attack and each.id not in made):
        made[ability.id] = (unarmed if ability.spell or ability.ranged else armed).made_with(
            ability
        )
    return {ability.id: ability for ability in abilities}, made


def _summary(who: Gladiator) -> str:
    classes = [f"{c.name} {who.level(role)}" for role in ROLES if (c := who.class_of(role))]
    race = who.content[who.race].name if who.race else ""
    build = f"{race} {' / '.join(classes)}".strip() or "No class"
    if who.summon:
        build = _rank(who.entry(who.summon, Summon))
    elif who.block:
        build = f"Level {who.total_level} stat block"
    element = f" ({who.element.title()})" if who.element != "none" else ""
    return build + element + (f", {who.house}" if who.house else "")


def _rank(summon: Summon) -> str:
    return "Greater summon" if summon.greater else "Lesser summon"


def _power_lines(who: Gladiator, sheet: ArenaSheet, held: list[Condition]) -> Iterator[Fact]:
    """Yield its attacks, its abilities, and the stat block of each summon that it can call."""
    from_packs = {ability.id: ability for ability in who.abilities}
    for id in (id for id in sheet.attacks if id not in from_packs):
        attack, typed = sheet.attacks[id].under(held), sheet.abilities.get(id)
        text = ", ".join([attack.text, *(typed_terms(typed) if typed else ())])
        yield Fact("Attacks", attack.name, text, attack.sources, attack.origin)
    for id, ability in sheet.abilities.items():
        if id in from_packs:
            fact, rolled = ability.fact("Abilities"), sheet.attacks.get(id)
            if rolled and (attack := rolled.under(held)):
                fact = fact._replace(
                    text=f"{fact.text} It rolls {attack.text}.", sources=attack.sources
                )
            yield fact
        elif id not in sheet.attacks:
            yield Fact("Powers", ability.name, ", ".join(typed_terms(ability)), origin="homebrew")
    for id in dict.fromkeys(filter(None, (each.summons for each in from_packs.values()))):
        summon = who.entry(id, Summon)
        text = "" if who.summon else summon_text(who, summon)  # two may call each other
        yield Fact("Summons", summon.name, text, origin=summon.origin)
    yield from (_kept_line(who, kept) for kept in who.kept_summons)


def typed_terms(ability: Ability) -> Iterator[str]:
    """Yield what a stat block's line says besides its dice."""
    terms = {f"{ability.sp} SP": ability.sp, "on all": ability.aim == "enemies"}
    terms |= {"once a fight": ability.once, ability.text: bool(ability.text)}
    return (term for term, holds in terms.items() if holds)


def summon_text(who: Gladiator, summon: Summon) -> str:
    """Return a summon's stat block as one paragraph."""
    sheet = derive(who.stand_in(summon))
    shown = (v for id, v in sheet.attributes.items() if v.value or id in ("eva", "dr"))
    parts = [sheet.summary, ", ".join(f"{value.label} {value.text}" for value in shown)]
    parts += (f"{f.label}: {f.text}" for f in sheet.lines if f.section in ("Attacks", "Abilities"))
    return " ".join(map(sentence, parts))


def _kept_line(who: Gladiator, kept: KeptSummon) -> Fact:
    sheet = derive(who.kept_as_character(kept))
    pools = (f"{pool.label} {pool.text}" for pool in sheet.pools.values() if pool.max)
    text = ", ".join([*pools, *(each.title for each in sheet.conditions)])
    return Fact("Summons", f"{kept.id}, in the fight", text)


def _block_lines(who: Gladiator) -> Iterator[Fact]:
    for degree, types in who.resistances.items():
        names = ", ".join(stat_block.TYPES.get(id, id) for id in types)
        yield Fact("Defences", _DEGREES[degree], names)
    for phase, state in stat_block.BLOCKS.phased(who):
        yield Fact(
            "Phases", phase_title(phase, "EP"), sentence(phase.text), " · ".join(state.changes)
        )


def _gear_lines(who: Gladiator) -> Iterator[Fact]:
    for pile, gear in who.owned(Gear):
        yield gear.fact("Gear", "" if who.block else PLACES.get(pile.place, ""), pile.count)
    if who.house:
        pay = f", which pays {who.house_pay} silver" if who.house_pay else ""
        yield Fact("Gear", "House", who.house + pay)
    if not who.summon:
        xp = "" if who.block else f", and {who.balance(XP)} XP to spend"
        yield Fact("Gear", "Purse", f"{who.balance(SILVER)} silver{xp}")


def _problems(who: Gladiator) -> Iterator[Problem]:
    if who.block or who.summon:
        return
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

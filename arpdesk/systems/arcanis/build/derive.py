"""Works out an Arcanis character's sheet from its purchases, or a ship's from its hull and crew."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from arpdesk.core.blocks.model import DEGREES, Degree
from arpdesk.core.blocks.phases import Phased
from arpdesk.core.one_offs import one_off_problems
from arpdesk.core.sheet import UNPUBLISHED, Fact, Problem, Value
from arpdesk.core.text import counted, halves, percent
from arpdesk.systems.arcanis import rules
from arpdesk.systems.arcanis.build.blocks import block_facts, stages_of
from arpdesk.systems.arcanis.build.character import POINTS, Citizen, block_stats
from arpdesk.systems.arcanis.content import Hull
from arpdesk.toolkit.ledger import ListedSheet, base_stats

FIGHT = "In a fight"  # the heading of a section of the sheet


@dataclass(slots=True, kw_only=True)
class ArcanisSheet(ListedSheet):
    """The sheet of an Arcanis character or airship."""

    points: float
    is_ship: bool
    is_stat_block: bool
    # A stat block at first, and after each phase.
    stages: list[Phased] = field(compare=False, metadata=UNPUBLISHED)


def state_of(hp: int, is_ship: bool) -> str:
    """Return the state at this HP, such as "Unconscious", or "" if all is well."""
    if is_ship:
        return "" if hp > 0 else "Out"
    return "Past healing" if hp < rules.LOWEST_HP else "Unconscious" if hp < 0 else ""


def derive(who: Citizen) -> ArcanisSheet:
    hull, stages = who.its_hull, stages_of(who)
    stage = stages[min(who.play.phase, len(stages) - 1)] if stages else None
    stats = _ship_stats(who, hull) if hull else block_stats(stage.block) if stage else _stats(who)
    floor = 0 if hull else rules.LETHAL_FLOOR if who.options.lethal else rules.LOWEST_HP
    hp = who.pool("hp", stats["hp"], floor)
    return ArcanisSheet(
        name=who.name,
        system=who.system,
        conditions=who.play.conditions(),
        summary=_summary(who),
        attributes=stats,
        pools={"hp": hp},
        state=state_of(hp.current, bool(hull)),
        dead=hp.current < rules.LOWEST_HP,
        points=who.points,
        is_ship=bool(hull),
        is_stat_block=bool(stage),
        stages=stages,
        lines=[*(block_facts(who, stage) if stage else ()), *_lines(who, stats, stage)],
        problems=[
            *(_ship_problems(who, hull) if hull else _problems(who)),
            *_unhittable(stats),
            *one_off_problems(who),
        ],
    )


def declared(who: Citizen, stage: Phased | None) -> dict[Degree, list[str]]:
    """Return the types that it resists, is vulnerable to or is immune to. A phase overrides."""
    listed = stage.resistances if stage else who.resistances
    names = {degree: [_type_name(who, id) for id in listed.get(degree, ())] for degree in DEGREES}
    taken = [name for each in names.values() for name in each]

    def others(types: list[str]) -> list[str]:
        return [type for type in types if not any(rules.same_type(type, t) for t in taken)]

    names["resists"] += others(who.resists)
    names["vulnerable"] += others(who.vulnerable)
    return names


def _type_name(who: Citizen, id: str) -> str:
    return who.content[id].name.lower() if id in who.content else id


def _summary(who: Citizen) -> str:
    if who.block:
        return "Stat block"
    if hull := who.its_hull:
        return f"{hull.name}, crew of {len(who.crew)}"
    title = who.officer.title if who.officer else rules.rank(who.points)
    return f"{title}, {halves(who.points)} {'point' if who.points == 1 else 'points'}"


def _stats(who: Citizen) -> dict[str, Value]:
    stats = who.combat_stats() | base_stats({"points_spent": "Points spent"}, {"points_spent": 0})
    stats["points_spent"].add("in the ledger", who.spent(POINTS))
    return stats


def _ship_stats(who: Citizen, hull: Hull) -> dict[str, Value]:
    stats = base_stats(rules.LABELS, {})
    stats["hp"].add(hull.name, hull.hp)
    stats["ac"].add(hull.name, hull.ac)
    for hand in who.crew:
        stats["actions"].add(hand.name, hand.actions)
    who.apply_adjustments(stats)
    return stats


def _lines(who: Citizen, stats: dict[str, Value], stage: Phased | None) -> Iterator[Fact]:
    if who.fights or who.hull or stage:
        yield from _fight_lines(who, stats, stage)
    if who.money:
        yield Fact("Purse", "Money", str(who.money))


def _fight_lines(who: Citizen, stats: dict[str, Value], stage: Phased | None) -> Iterator[Fact]:
    ac, damage = stats["ac"].value, rules.DAMAGE * max(1, stats["actions"].value)
    chance = percent(rules.chance_to_be_hit(ac))
    yield Fact(FIGHT, "Is hit on", f"{max(0, 20 - ac)} or less ({chance})")
    if not stage:
        yield Fact(FIGHT, "Attacks", f"{rules.DAMAGE} damage an action, {damage} in all")
    if (guard := _defence_bonus(who)) and ac + guard >= rules.UNHITTABLE:
        yield Fact(FIGHT, "When defending", f"AC {ac + guard}, which cannot be hit")
    if hull := who.its_hull:
        yield hull.fact(FIGHT)
    else:
        yield from _fighting_options(who)
    labels = {"resists": "Resists", "vulnerable": "Vulnerable to", "immune": "Immune to"}
    for degree, types in declared(who, stage).items():
        if types:
            by = "" if degree == "immune" else f", by {rules.RESISTANCE}"
            yield Fact(FIGHT, labels[degree], ", ".join(types) + by)
    for hand in who.crew if who.hull else ():
        yield Fact("Crew", hand.name, f"{hand.seat.title()}, {counted(hand.actions, 'action')}")


def _defence_bonus(who: Citizen) -> int:
    """Return what defending adds to its AC. A shield spell adds nothing."""
    if hull := who.its_hull:
        return hull.evasive
    return rules.SHIELD if who.shield else rules.BLOCK if who.can_block else 0


def _fighting_options(who: Citizen) -> Iterator[Fact]:
    """Yield the lines for its armor, and for what it can do besides attacking."""
    if (armor := who.its_armor) and who.block:  # whose own numbers count
        resisted = (f"Resists {type} by {n}. " for type, n in armor.resists.items())
        yield Fact(FIGHT, armor.name, f"{''.join(resisted)}Its AC is included.")
    elif armor:
        yield armor.fact(FIGHT)
    for has, label, text in (
        (who.shield, "Shield", f"AC +{rules.SHIELD} for an action, for oneself or a teammate"),
        (
            who.can_cast,
            "Shield spell",
            f"Stops {rules.SHIELD_SPELL} damage, for oneself or a teammate",
        ),
        (who.can_block, "Block", f"AC +{rules.BLOCK} for an action"),
        (who.healer, "Heal", f"{rules.HEALING} HP to someone else, never in a duel or a spar"),
    ):
        if has:
            yield Fact(FIGHT, label, text)


def _problems(who: Citizen) -> Iterator[Problem]:
    if (over := who.spent(POINTS) - who.points) > 0:
        text = f"{halves(over)} more points are spent than earned. Award some, or buy less."
        yield Problem(text, "ledger")
    for stat, start in rules.STARTS.items():
        if not start <= who.score(stat) <= rules.MAXIMUMS.get(stat, who.score(stat)):
            cap = f" and at most {rules.MAXIMUMS[stat]}" if stat in rules.MAXIMUMS else ""
            text = f"{rules.LABELS[stat]} must be at least {start}{cap}, before armor."
            yield Problem(text, "scores")
    if who.officer and not who.fights:
        yield Problem("An officer needs a fighting background.", "office")
    if who.caster and not who.can_cast:
        yield Problem("This armor bars magic. Change it, or cast no spells.", "armor")


def _ship_problems(who: Citizen, hull: Hull) -> Iterator[Problem]:
    seats = [hand.seat for hand in who.crew]
    if seats.count("captain") != 1 or seats.count("pilot") > 1:
        yield Problem("A ship has one captain, and at most one pilot.", "crew")
    if len(seats) > hull.most_crew:
        yield Problem(f"A {hull.name} has room for {hull.most_crew} crew.", "crew")


def _unhittable(stats: dict[str, Value]) -> Iterator[Problem]:
    if stats["ac"].value >= rules.UNHITTABLE:
        yield Problem(f"AC {stats['ac'].value} cannot be hit at all.", "scores")

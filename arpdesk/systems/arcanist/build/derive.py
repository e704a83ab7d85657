"""From a character's purchases, gear and wounds to its sheet."""

from collections.abc import Iterator
from dataclasses import dataclass

from arpdesk.core.sheet import BASELINE, Fact, Pool, Problem, Source, Value
from arpdesk.core.text import percent, signed
from arpdesk.systems.arcanist import rules
from arpdesk.systems.arcanist.build.character import LATE_SALE, XP, Arcanist
from arpdesk.systems.arcanist.content import (
    BARE_HANDS,
    READY,
    Armor,
    EnergyShield,
    Gear,
    Talent,
    Trait,
    Weapon,
)
from arpdesk.systems.arcanist.rules import LABELS, WOUNDS, modifier
from arpdesk.toolkit.ledger import ListedSheet, StatTotals


@dataclass(slots=True, kw_only=True)
class ArcanistSheet(ListedSheet):
    checks: dict[str, int]
    xp_left: int
    load: int


def derive(who: Arcanist) -> ArcanistSheet:
    race, stats = who.its_race, _stats(who)
    checks = {name: _check(stats, name.lower()) for name in map(str.title, rules.SIX)}
    shield = max((each.maximum for each in who.things(EnergyShield, READY)), default=0)
    points = rules.MAX_POINTS * who.options.protagonist_points
    return ArcanistSheet(
        name=who.name,
        system=who.system,
        summary=f"{race.name}, {who.xp_earned} XP" if race else f"{who.xp_earned} XP",
        attributes=stats,
        pools={
            "health": who.pool("health", stats["health"]),
            "energy": Pool("Energy shield", shield, shield),
            "protagonist": Pool("Points", who.protagonist_points if points else 0, points),
        },
        state="Dead" if who.dead else ", ".join(WOUNDS[wound].name for wound in who.wounds),
        checks={name: check.value for name, check in checks.items()},
        dead=who.dead,
        xp_left=who.xp_left,
        load=_load(who),
        lines=list(_lines(who, stats, checks)),
        problems=list(_problems(who, healthy_stats(who))),
    )


def healthy_stats(who: Arcanist) -> StatTotals:
    """What prerequisites are checked against: a wound takes no talent away."""
    return _stats(who.model_copy(update={"wounds": [], "sick": False}))


def _load(who: Arcanist) -> int:
    return sum(gear.weight * owned.count for owned, gear in who.owned(Gear, READY))


def _stats(who: Arcanist) -> StatTotals:
    race = [who.its_race] if who.its_race else []
    traits: list[Trait] = [*race, *who.talents, *who.things(Gear, READY)]
    stats = StatTotals.of(LABELS, rules.BASELINES)
    if granter := next((trait for trait in traits if trait.grants_repulse), None):
        stats["repulse"].add(granter.name, rules.REPULSE)
    for trait in traits:
        stats.add(trait)
    if not granter:
        stats["repulse"].sources.clear()
    for attribute in rules.SIX:
        stats[attribute].add("bought", who.bought(attribute))
    for armor in who.things(Armor, READY)[:1]:
        stats["dr"].add(armor.name, armor.dr)
    for wound in map(WOUNDS.__getitem__, who.wounds):
        for ids, amount in wound.modifiers:
            for id in ids:
                stats[id].add(wound.name, amount)
    for id in (*rules.PHYSICAL, *rules.PHYSICAL_SKILLS):
        stats[id].add("Sickness", -2 * who.sick)
    stats.adjust(who)
    _add_derived(stats)
    _slow_down(who, stats, _load(who))
    stats["xp_spent"].add("in the ledger", who.spent(XP))
    stats["speed"].pattern = stats["range"].pattern = "{} m"
    return stats


def _add_derived(stats: StatTotals) -> None:
    def score(attribute: str) -> int:
        return stats[attribute].value

    for total, attributes in (("fitness", rules.PHYSICAL), ("mental", rules.MENTAL)):
        for attribute in attributes:
            stats[total].add(attribute.title(), modifier(score(attribute)))
    stats["critical_range"].add("half Dexterity's modifier", modifier(score("dexterity")) // 2)
    stats["range"].add("Dexterity", score("dexterity"))
    stats["encumbrance_limit"].add("Strength", score("strength"))
    stats["wound_check"].add("Constitution's modifier", modifier(score("constitution")))


def _slow_down(who: Arcanist, stats: StatTotals, load: int) -> None:
    speed, over = stats["speed"], max(0, load - stats["encumbrance_limit"].value)
    if rules.BROKEN_LEG in who.wounds:
        speed.add("Broken leg", min(0, 2 - speed.value))
    speed.add("Encumbered", -min(over, max(0, speed.value)))
    stats["physical_checks"].add("Encumbered", -2 * bool(over))


def _check(stats: StatTotals, attribute: str) -> Value:
    check = Value("Check", [Source(BASELINE, 9)])
    check.add("modifier", modifier(stats[attribute].value))
    check.sources += stats["physical_checks"].sources if attribute in rules.PHYSICAL else []
    return check


def damage_bonus(weapon: Weapon, strength: int) -> int:
    return modifier(strength) if weapon.skill == "melee" else 0


def weapons_of(who: Arcanist) -> list[Weapon]:
    return [*{weapon.id: weapon for weapon in who.things(Weapon, READY)}.values(), BARE_HANDS]


def _lines(who: Arcanist, stats: StatTotals, checks: dict[str, Value]) -> Iterator[Fact]:
    def under(number: int) -> str:
        return f"{number} ({percent(rules.chance(number, who.options.equal_succeeds))})"

    for weapon in weapons_of(who):
        skill = stats[weapon.skill]
        to_hit = Value("", skill.sources + stats["attacks"].sources)
        damage = weapon.damage(damage_bonus(weapon, stats["strength"].value))
        text = ", ".join([f"{skill.label} {under(to_hit.value)}", damage, *weapon.marks])
        yield Fact("Attacks", weapon.name, text, to_hit.explanation, weapon.origin)
    for name, check in checks.items():
        yield Fact("Checks", name, under(check.value), check.explanation)
    yield Fact("Checks", "Wound check", under(stats["wound_check"].value))
    for name, grade in who.skills.items():
        yield Fact(
            "Skills",
            name,
            f"{grade.title()}: {signed(rules.GRADES[grade])} to a check that it suits",
        )
    yield from (talent.fact("Talents") for talent in who.talents)
    for owned, gear in who.owned(Gear):
        yield gear.fact("Gear", "stowed" * (owned.place != READY), owned.count)
    yield from (Fact("Wounds", WOUNDS[wound].name, WOUNDS[wound].text) for wound in who.wounds)


def unmet(talent: Talent, who: Arcanist, stats: dict[str, Value]) -> list[str]:
    owned = {each.id for each in who.talents}
    low = [
        f"{LABELS.get(id, id)} {n}"
        for id, n in talent.requires.items()
        if id not in stats or stats[id].value < n
    ]
    return low + [id.replace("-", " ").title() for id in talent.after if id not in owned]


def _problems(who: Arcanist, stats: StatTotals) -> Iterator[Problem]:
    if not who.race:
        yield Problem("Choose a race.", "race")
    if who.xp_left < 0:
        yield Problem(
            f"{-who.xp_left} XP more is spent than earned. Award some, or buy less.", "ledger"
        )
    for attribute in rules.SIX:
        if who.bought(attribute) < 0 and who.score(attribute) < rules.LOWEST_SOLD:
            yield Problem(
                f"{attribute.title()} is sold below {rules.LOWEST_SOLD}. Raise it.", "scores"
            )
    if any(posting.text.endswith(LATE_SALE) and posting.steps < 0 for posting in who.ledger):
        yield Problem("A score was sold after creation. Strike that line out.", "ledger")
    for talent in who.talents:
        if lacking := unmet(talent, who, stats):
            yield Problem(f"{talent.name} needs {' and '.join(lacking)}.", "talents")
    if len(who.things(Armor, READY)) > 1:
        yield Problem("Only one armor can be worn. Stow the others.", "gear")
    if who.protagonist_points > rules.MAX_POINTS:
        yield Problem(
            f"At most {rules.MAX_POINTS} protagonist points are held. Spend the rest.", "ledger"
        )

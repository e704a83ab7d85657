"""Works out an Arcanist character's sheet from its purchases, gear and wounds."""

from collections.abc import Iterator
from dataclasses import dataclass

from arpdesk.core.content import distinct
from arpdesk.core.one_offs import one_off_problems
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
    Weapon,
)
from arpdesk.systems.arcanist.rules import LABELS, WOUNDS, modifier
from arpdesk.toolkit.ledger import ListedSheet, base_stats


@dataclass(slots=True, kw_only=True)
class ArcanistSheet(ListedSheet):
    """An Arcanist sheet, with the number for each attribute check, the XP left and the load."""

    checks: dict[str, int]
    xp_left: int
    load: int


def derive(who: Arcanist) -> ArcanistSheet:
    race, stats = who.its_race, _stats(who)
    checks = {name: _check(stats, name.lower()) for name in map(str.title, rules.SIX)}
    shield = max((each.maximum for each in who.things(EnergyShield, READY)), default=0)
    points = rules.MAX_POINTS if who.options.protagonist_points else 0
    return ArcanistSheet(
        name=who.name,
        system=who.system,
        conditions=who.play.conditions(),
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
        problems=[*_problems(who, healthy_stats(who)), *one_off_problems(who)],
    )


def healthy_stats(who: Arcanist) -> dict[str, Value]:
    """Return the stats without wounds or sickness, which never take a talent away."""
    return _stats(who.model_copy(update={"wounds": [], "sick": False}))


def _load(who: Arcanist) -> int:
    return sum(gear.weight * owned.count for owned, gear in who.owned(Gear, READY))


def _stats(who: Arcanist) -> dict[str, Value]:
    race = [who.its_race] if who.its_race else []
    traits = [*race, *who.talents, *who.things(Gear, READY)]
    stats = base_stats(LABELS, rules.BASELINES)
    if granter := next((trait for trait in traits if trait.grants_repulse), None):
        stats["repulse"].add(granter.name, rules.REPULSE)
    for trait in traits:
        trait.apply_to(stats)
    if not granter:
        stats["repulse"].sources.clear()
    for attribute in rules.SIX:
        stats[attribute].add("bought", who.bought(attribute))
    for armor in who.things(Armor, READY)[:1]:
        stats["dr"].add(armor.name, armor.dr)
    for wound in map(WOUNDS.__getitem__, who.wounds):
        for id in wound.stats:
            stats[id].add(wound.name, wound.penalty)
    for id in (*rules.PHYSICAL, *rules.PHYSICAL_SKILLS):
        stats[id].add("Sickness", -2 if who.sick else 0)
    who.apply_adjustments(stats)
    _add_derived(stats)
    _slow_down(who, stats, _load(who))
    stats["xp_spent"].add("in the ledger", who.spent(XP))
    stats["speed"].pattern = stats["range"].pattern = "{} m"
    return stats


def _add_derived(stats: dict[str, Value]) -> None:
    """Add the parts of stats that follow from the six attributes."""
    score = {attribute: stats[attribute].value for attribute in rules.SIX}
    for total, attributes in (("fitness", rules.PHYSICAL), ("mental", rules.MENTAL)):
        for attribute in attributes:
            stats[total].add(attribute.title(), modifier(score[attribute]))
    stats["critical_range"].add("half Dexterity's modifier", modifier(score["dexterity"]) // 2)
    stats["range"].add("Dexterity", score["dexterity"])
    stats["encumbrance_limit"].add("Strength", score["strength"])
    stats["wound_check"].add("Constitution's modifier", modifier(score["constitution"]))


def _slow_down(who: Arcanist, stats: dict[str, Value], load: int) -> None:
    """Apply a broken leg and encumbrance, which depend on the finished stats."""
    speed, over = stats["speed"], max(0, load - stats["encumbrance_limit"].value)
    if rules.BROKEN_LEG in who.wounds:
        speed.add("Broken leg", min(0, 2 - speed.value))
    speed.add("Encumbered", -min(over, max(0, speed.value)))
    stats["physical_checks"].add("Encumbered", -2 if over else 0)


def _check(stats: dict[str, Value], attribute: str) -> Value:
    """Return the number that 3d6 must not exceed in a check of an attribute."""
    check = Value("Check", [Source(BASELINE, 9)])
    check.add("modifier", modifier(stats[attribute].value))
    check.sources += stats["physical_checks"].sources if attribute in rules.PHYSICAL else []
    return check


def damage_bonus(weapon: Weapon, strength: int) -> int:
    """Return what Strength adds to a weapon's damage, which is nothing except in melee."""
    return modifier(strength) if weapon.skill == "melee" else 0


def weapons_of(who: Arcanist) -> list[Weapon]:
    """Return the weapons that are ready, and then bare hands."""
    return [*distinct(who.things(Weapon, READY)), BARE_HANDS]


def _lines(who: Arcanist, stats: dict[str, Value], checks: dict[str, Value]) -> Iterator[Fact]:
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
        bonus = signed(rules.GRADES[grade])
        yield Fact("Skills", name, f"{grade.title()}: {bonus} to a check that it suits")
    yield from (talent.fact("Talents") for talent in who.talents)
    for owned, gear in who.owned(Gear):
        yield gear.fact("Gear", "" if owned.place == READY else "stowed", owned.count)
    if who.money:
        yield Fact("Gear", "Money", str(who.money))
    yield from (Fact("Wounds", WOUNDS[wound].name, WOUNDS[wound].text) for wound in who.wounds)


def unmet(talent: Talent, who: Arcanist, stats: dict[str, Value]) -> list[str]:
    """Return the prerequisites of a talent that the character lacks, in words."""
    owned = {each.id for each in who.talents}
    too_low = (id for id, n in talent.requires.items() if id not in stats or stats[id].value < n)
    low = [f"{LABELS.get(id, id)} {talent.requires[id]}" for id in too_low]
    return low + [id.replace("-", " ").title() for id in talent.after if id not in owned]


def _problems(who: Arcanist, stats: dict[str, Value]) -> Iterator[Problem]:
    if not who.race:
        yield Problem("Choose a race.", "race")
    if who.xp_left < 0:
        text = f"{-who.xp_left} XP more is spent than earned. Award some, or buy less."
        yield Problem(text, "ledger")
    for attribute in rules.SIX:
        if who.bought(attribute) < 0 and who.score(attribute) < rules.LOWEST_SOLD:
            text = f"{attribute.title()} is sold below {rules.LOWEST_SOLD}. Raise it."
            yield Problem(text, "scores")
    if any(line.text.endswith(LATE_SALE) and line.steps < 0 for line in who.ledger):
        yield Problem("A score was sold after creation. Strike that line out.", "ledger")
    for talent in who.talents:
        if lacking := unmet(talent, who, stats):
            yield Problem(f"{talent.name} needs {' and '.join(lacking)}.", "talents")
    if len(who.things(Armor, READY)) > 1:
        yield Problem("Only one armor can be worn. Stow the others.", "gear")
    if who.protagonist_points > rules.MAX_POINTS:
        text = f"At most {rules.MAX_POINTS} protagonist points are held. Spend the rest."
        yield Problem(text, "ledger")

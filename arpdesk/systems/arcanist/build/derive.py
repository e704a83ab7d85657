"""Works out an Arcanist character's sheet from its purchases, gear and wounds."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any

from arpdesk.core.blocks.model import Resistances
from arpdesk.core.one_offs import one_off_problems
from arpdesk.core.sheet import BASELINE, UNPUBLISHED, Fact, Pool, Problem, Source, Value
from arpdesk.core.text import signed
from arpdesk.systems.arcanist import rules
from arpdesk.systems.arcanist.build import stat_block
from arpdesk.systems.arcanist.build.attacks import Attack, attacks_of, grapple
from arpdesk.systems.arcanist.build.character import LATE_SALE, XP, Arcanist
from arpdesk.systems.arcanist.build.state import LASTING_WOUNDS
from arpdesk.systems.arcanist.content import (
    READY,
    Armor,
    EnergyShield,
    Gear,
    Talent,
)
from arpdesk.systems.arcanist.rules import LABELS, WOUNDS, modifier
from arpdesk.toolkit.ledger import ListedSheet, base_stats


@dataclass(slots=True, kw_only=True)
class ArcanistSheet(ListedSheet):
    """An Arcanist sheet, with the number for each attribute check, the XP left and the load."""

    checks: dict[str, int]
    xp_left: int
    load: int
    is_block: bool
    # These are for the rules of play. The lines say the same in words.
    attacks: list[Attack] = field(metadata=UNPUBLISHED)
    grapple: Attack = field(metadata=UNPUBLISHED)
    skills: dict[str, str] = field(metadata=UNPUBLISHED)
    is_medic: bool = field(metadata=UNPUBLISHED)
    blocks_with_armor: bool = field(metadata=UNPUBLISHED)
    resistances: Resistances = field(metadata=UNPUBLISHED)

    def facts(self) -> Iterator[Fact]:
        """A stat block is kept short, so it leaves out the checks, which follow from its scores."""
        return (f for f in ListedSheet.facts(self) if not (self.is_block and f.section == "Checks"))

    def printed(self) -> dict[str, Any]:
        """On paper, the wounds have a section of their own."""
        data = ListedSheet.printed(self)
        conditions = [line for line in data["conditions"] if line["id"] not in LASTING_WOUNDS]
        return data | {"conditions": conditions}

    def wear(self) -> dict[str, str]:
        """The conditions already list the wounds."""
        return ListedSheet.wear(self) | {"State": "Dead" if self.dead else "alive"}


def derive(who: Arcanist) -> ArcanistSheet:
    stored, who = who, stat_block.in_its_phase(who)
    stats = _stats(who)
    attacks = list((stat_block.attacks_of if who.block else attacks_of)(who, stats))
    checks = {name: _check(stats, name.lower()) for name in map(str.title, rules.SIX)}
    points = rules.MAX_POINTS if who.options.protagonist_points else 0
    race, rest = who.its_race, "Stat block" if who.block else f"{who.xp_earned} XP"
    lines = [*_roll_lines(who, stats, attacks, checks), *stat_block.facts(stored), *_lines(who)]
    hold, left_out = grapple(stats), stat_block.IN_ITS_LINES if who.block else ()
    return ArcanistSheet(
        name=who.name,
        system=who.system,
        conditions=who.play.lines(who.wounds, who.sick, who.dead),
        summary=f"{race.name}, {rest.lower() if who.block else rest}" if race else rest,
        attributes={id: stat for id, stat in stats.items() if id not in left_out},
        pools={
            "health": who.pool("health", stats["health"]),
            "energy": who.pool("energy", stats["energy"]),
            "protagonist": Pool("Points", who.protagonist_points if points else 0, points),
        },
        state="Dead" if who.dead else ", ".join(WOUNDS[wound].name for wound in who.wounds),
        checks={name: check.value for name, check in checks.items()},
        dead=who.dead,
        xp_left=0 if who.block else who.xp_left,
        load=_load(who),
        is_block=bool(who.block),
        attacks=attacks,
        grapple=hold,
        skills=who.skills,
        is_medic=any(talent.medical for talent in who.talents),
        blocks_with_armor=isinstance(_blocking_item(who), Armor),
        resistances=who.resistances,
        lines=lines,
        problems=[
            *(() if who.block else _problems(who, healthy_stats(who))),
            *one_off_problems(who),
        ],
    )


def healthy_stats(who: Arcanist) -> dict[str, Value]:
    """Return the stats without wounds or sickness, which never take a talent away."""
    return _stats(who.model_copy(update={"wounds": [], "sick": False}))


def _blocking_item(who: Arcanist) -> Gear | None:
    """Something in the hand blocks before armor that is as good, which then still counts."""
    ready = who.things(Gear, READY)
    return max(ready, key=lambda gear: (gear.dr, not isinstance(gear, Armor)), default=None)


def _load(who: Arcanist) -> int:
    return sum(gear.weight * owned.count for owned, gear in who.owned(Gear, READY))


def _stats(who: Arcanist) -> dict[str, Value]:
    stats = stat_block.stats_of(who.block) if who.block else _built_stats(who)
    for wound in map(WOUNDS.__getitem__, who.wounds):
        for id in wound.stats:
            stats[id].add(wound.name, wound.penalty)
    for id in (*rules.PHYSICAL, *rules.PHYSICAL_SKILLS):
        stats[id].add("Sickness", -2 if who.sick else 0)
    who.apply_adjustments(stats)
    if not who.block:  # whose numbers are final
        _add_derived(stats)
        stats["xp_spent"].add("in the ledger", who.spent(XP))
    _slow_down(who, stats, 0 if who.block else _load(who))
    stats["speed"].pattern = stats["range"].pattern = "{} m"
    return stats


def _built_stats(who: Arcanist) -> dict[str, Value]:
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
    if item := _blocking_item(who):
        stats["block_dr"].add(item.name, item.dr)
    if shields := who.things(EnergyShield, READY):
        for id, amount in (("energy", attrgetter("maximum")), ("recharge", attrgetter("recharge"))):
            stats[id].add((best := max(shields, key=amount)).name, amount(best))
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
    for source in stats["physical_checks"].sources if attribute in rules.PHYSICAL else ():
        check.add(*source)
    return check


def _roll_lines(
    who: Arcanist, stats: dict[str, Value], attacks: list[Attack], checks: dict[str, Value]
) -> Iterator[Fact]:
    def under(number: Value) -> str:
        return rules.with_chance(number.value, who.options.equal_succeeds)

    for attack in attacks:
        text = attack.described(under(attack.number)) + (f" ({attack.note})" if attack.note else "")
        parts = attack.number if who.block else stats[attack.skill]
        why = Value("", parts.sources + ([] if who.block else stats["attacks"].sources))
        yield Fact("Attacks", attack.name, text, why.explanation, attack.origin)
    for name, check in checks.items():
        yield Fact("Checks", name, under(check), check.explanation)
    yield Fact("Checks", "Wound check", under(stats["wound_check"]))


def _lines(who: Arcanist) -> Iterator[Fact]:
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

"""Works out an Arpijia character's sheet from its choices and its present state."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from arpdesk.core.blocks.phases import phase_title
from arpdesk.core.content import distinct
from arpdesk.core.sheet import Pool, Source, Value
from arpdesk.core.text import sentence
from arpdesk.systems.arpijia import rules
from arpdesk.systems.arpijia.build import conditions
from arpdesk.systems.arpijia.build.attacks import PLAIN_ATTACK, attacks_of, lines_of, stacking_table
from arpdesk.systems.arpijia.build.block_rules import BLOCKS, in_its_phase
from arpdesk.systems.arpijia.build.character import Gear, Hero
from arpdesk.systems.arpijia.build.gear import owned, points_left, worn
from arpdesk.systems.arpijia.build.levels import levels_reached
from arpdesk.systems.arpijia.build.problems import problems_of
from arpdesk.systems.arpijia.build.sheet import Carried, Described, HeroSheet, PhaseLine, Piece
from arpdesk.systems.arpijia.build.totals import stats_of, traits_of
from arpdesk.systems.arpijia.content.describe import Describer, NamesOnly, cost_of, remembering
from arpdesk.systems.arpijia.content.effects import health_states
from arpdesk.systems.arpijia.content.entries import (
    Ability,
    Armor,
    ClassLevel,
    Equipment,
    Item,
    Trait,
    Weapon,
)


class _Numbers(NamedTuple):
    """What a character's traits add up to, which the rest of its sheet is made from."""

    sourced: list[tuple[Trait, str]]
    borne: Sequence[Trait]  # its conditions
    states: set[str]
    stats: dict[str, Value]
    health: Pool


def _numbers(hero: Hero, passing: bool) -> _Numbers:
    sourced = traits_of(hero)
    traits = [trait for trait, _ in sourced]
    stats = stats_of(hero, traits, ())
    health = _health(hero, stats["health"].value)
    states = set(health_states(health.current, health.max) if passing else ())
    borne = conditions.as_traits(hero) if passing else []
    givers: list[Trait | ClassLevel] = [*traits, *(level for _, level in levels_reached(hero))]
    if borne or any(m.when in states for giver in givers for m in giver.modifiers):
        stats = stats_of(hero, [*traits, *borne], states)
    return _Numbers(sourced, borne, states, stats, health)


def attributes_of(hero: Hero) -> dict[str, Value]:
    """Return the sheet's attributes, without the work of making the rest of it."""
    return _attributes(_numbers(in_its_phase(hero), passing=True).stats)


def _attributes(stats: Mapping[str, Value]) -> dict[str, Value]:
    return {id: value for id, value in stats.items() if id not in rules.NOT_ATTRIBUTES}


def derive(hero: Hero, *, passing: bool = True, brief: bool = False) -> HeroSheet:
    """Return the sheet. Without `passing`, conditions and present Health change no number.

    A `brief` one has every name and number, but no descriptions and no stacking table.
    """
    phases, hero = list(_phases(hero)), in_its_phase(hero)
    sourced, borne, states, stats, health = _numbers(hero, passing)
    traits = [trait for trait, _ in sourced]
    words = (NamesOnly if brief else Describer)(hero.content, stats)
    text_of = words if brief else remembering(words)
    armor = {slot: _piece(hero, entry, stats, words) for slot, (_, entry) in worn(hero).items()}
    armor = _hides(hero) | armor
    attacks = attacks_of(traits, stats, words, has_plain=not hero.block)
    unarmed = [trait for trait in traits if not isinstance(trait, Weapon)]
    spare = (weapon for _, weapon in owned(hero, Weapon) if weapon not in traits)
    for weapon in () if hero.block else distinct(spare):
        # A weapon that is put away shows its plain attack as it would be, alone in the hand.
        wielding = stats_of(hero, [*unarmed, *borne, weapon], states)
        attacks += lines_of(PLAIN_ATTACK, weapon, wielding, words, stowed=True)
    return HeroSheet(
        name=hero.name,
        system=hero.system,
        summary=_summary(hero),
        level=hero.level,
        attributes=_attributes(stats),
        bonuses={id: stats[id] for id in rules.BONUSES},
        pools={"health": health, **_points(hero, stats), **_armor_pools(hero, armor, stats)},
        state=hero.life,
        dead=hero.life == "dead",
        dying_points=hero.dying_points,
        shielding=hero.shielding,
        conditions=conditions.lines_of(hero, words),
        armor={slot: armor[slot] for slot in rules.SLOTS if slot in armor},
        natural_armor=stats[rules.NATURAL],
        is_stat_block=bool(hero.block),
        phases=phases,
        attacks=attacks,
        stacking=[] if brief else stacking_table(attacks, stats),
        choices=[
            _described(trait, source, text_of(trait))
            for trait, source in sourced
            if not isinstance(trait, Ability | Equipment)
        ],
        abilities=[
            _described(t, source, text_of(t)) for t, source in sourced if isinstance(t, Ability)
        ],
        carried=[
            _carried(gear, entry, text_of(entry))
            for gear, entry in owned(hero, Equipment)
            if not (gear.in_use and isinstance(entry, Armor))
        ],
        money=hero.money,
        problems=problems_of(hero, stats),
        traits=traits,
    )


def _summary(hero: Hero) -> str:
    names = [entry.name for entry in (hero.its_lineage, hero.its_class) if entry]
    return " ".join([f"Level {hero.level}", *(["stat block"] if hero.block else names)])


def _phases(hero: Hero) -> Iterator[PhaseLine]:
    for place, (phase, state) in enumerate(BLOCKS.phased(hero)):
        starts_at = phase.threshold(state.block.numbers.get(BLOCKS.life, 0))
        has_begun = place < hero.phase
        yield PhaseLine(
            phase_title(phase), sentence(phase.text), starts_at, state.changes, has_begun
        )


def _health(hero: Hero, total: int) -> Pool:
    """Return the Health pool. A new maximum neither starts nor ends Dying."""
    maximum = max(0, total)
    standing = min(maximum, max(1, maximum - hero.health_lost))
    return Pool("Health", standing if hero.life == "up" else 0, maximum)


def _points(hero: Hero, stats: Mapping[str, Value]) -> dict[str, Pool]:
    """Return the Willpower and AP pools."""
    willpower = max(0, stats["willpower"].value)
    ap = rules.ap_limit(stats["ap_max"].value, stats["ap_ceiling"].value)
    return {
        "willpower": Pool("Willpower", max(0, willpower - hero.willpower_spent), willpower),
        "ap": Pool("AP", min(hero.ap, ap), ap),
    }


def _piece(hero: Hero, armor: Armor, stats: Mapping[str, Value], words: Describer) -> Piece:
    sources = [Source(armor.name, armor.points), *stats[armor.slot].sources]
    sources += stats["armor"].sources if armor.slot in rules.BODY else []
    points = Value(armor.slot.title(), sources)
    in_play = tuple(m for m in armor.modifiers if m.stat != "block" or hero.options.block_roll)
    is_whole = in_play == armor.modifiers
    text = words.traits_of(armor if is_whole else armor.model_copy(update={"modifiers": in_play}))
    return Piece(armor.name, armor.origin, armor.weight, points, armor.stops_magic, text)


def _hides(hero: Hero) -> dict[rules.Slot, Piece]:
    """Return what adjustments give each part of the body while it is bare."""
    points = {slot: Value(slot.title()) for slot in rules.BODY}
    hero.apply_adjustments({str(slot): value for slot, value in points.items()})
    return {
        slot: Piece("Tough hide", "homebrew", None, value, False, "")
        for slot, value in points.items()
        if value.value > 0
    }


def _armor_pools(
    hero: Hero, armor: Mapping[rules.Slot, Piece], stats: Mapping[str, Value]
) -> dict[str, Pool]:
    pools: dict[str, Pool] = {slot: Pool(slot.title(), 0, 0) for slot in rules.SLOTS}
    ratings: list[tuple[rules.Guard, Value]] = [(slot, p.points) for slot, p in armor.items()]
    for id, rating in (*ratings, (rules.NATURAL, stats[rules.NATURAL])):
        if (maximum := rating.value) > 0:
            pools[id] = Pool(rating.label, max(0, maximum - hero.hide_lost.get(id, 0)), maximum)
    for slot, (gear, _) in worn(hero).items():
        maximum = max(0, armor[slot].points.value)
        pools[slot] = Pool(slot.title(), points_left(gear, maximum), maximum)
    return pools


def _described(trait: Trait, source: str, text: str) -> Described:
    use, cost = (trait.use, cost_of(trait)) if isinstance(trait, Ability) else ("feature", "")
    return Described(trait.id, trait.name, trait.origin, source, text, use, cost)


def _carried(gear: Gear, entry: Equipment, text: str) -> Carried:
    if isinstance(entry, Armor) and (gear.wear or gear.broken):
        text += " Broken." if gear.broken else f" {points_left(gear, entry.points)} left."
    used_up = isinstance(entry, Item) and bool(entry.effects)
    in_use = gear.in_use if entry.can_be_readied else None
    return Carried(gear.id, entry.name, entry.origin, entry.kind, gear.count, in_use, text, used_up)

"""The sums behind the sheet: which traits count, and what they add up to."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from arpdesk.core.sheet import BASELINE, Source, Value
from arpdesk.systems.arpijia import rules
from arpdesk.systems.arpijia.build import levels, stat_block
from arpdesk.systems.arpijia.build.character import Hero
from arpdesk.systems.arpijia.build.gear import gear_states, has_its_gear, owned, worn
from arpdesk.systems.arpijia.content.effects import Modifier
from arpdesk.systems.arpijia.content.entries import Ability, Attribute, Equipment, Trait


def traits_of(hero: Hero) -> list[tuple[Trait, str]]:
    """Return every entry that counts on the sheet, each with where it comes from."""
    chosen = [(hero.its_lineage, "Lineage"), (hero.its_class, "Class")]
    traits: list[tuple[Trait, str]] = [(entry, kind) for entry, kind in chosen if entry]
    traits += [(specialty, "Specialty") for specialty in hero.its_specialties]
    in_use = [(entry, "Gear") for gear, entry in owned(hero, Equipment) if gear.in_use]

    given: list[tuple[Trait, str]] = [
        (hero.entry(id, Ability), f"Level {at}") for at, id in levels.gained_so_far(hero)
    ]
    given += [(hero.entry(id, Trait), "Added") for id in hero.abilities]
    states = gear_states(entry for entry, _ in in_use)
    givers = [trait for trait, _ in (*traits, *in_use, *given) if has_its_gear(trait, states)]
    given += [(hero.entry(id, Ability), giver.name) for giver in givers for id in giver.grants]
    abilities: dict[str, tuple[Trait, str]] = {}
    for ability, source in given:  # one gained twice counts once
        abilities.setdefault(ability.id, (ability, source))
    traits += [*abilities.values(), *in_use]
    if hero.block:
        traits = stat_block.block_traits(hero, hero.block, traits)
    return traits + [(trait, "Added") for trait in stat_block.resistances_of(hero)]


def modifiers_of(hero: Hero, traits: Sequence[Trait]) -> Iterator[tuple[Trait, Sequence[Modifier]]]:
    """Yield each trait with those of its modifiers whose gear is in use.

    A Class has the modifiers of every level reached too.
    """
    states = gear_states(traits)
    for trait in (trait for trait in traits if has_its_gear(trait, states)):
        modifiers = list(trait.modifiers)
        if trait.id == hero.class_:
            for _, level in levels.levels_reached(hero):
                modifiers += level.modifiers
        yield trait, [modifier for modifier in modifiers if modifier.gear in states]


def stats_of(hero: Hero, traits: Sequence[Trait], states: Collection[str]) -> dict[str, Value]:
    """Return attributes, bonuses and armor ratings while the `when` names in `states` hold."""
    declared = tuple((a.id, a.name, a.baseline) for a in hero.entries(Attribute))
    stats = {id: Value(v.label, [*v.sources], v.pattern) for id, v in _baselines(declared).items()}
    stats["evasion"].add(*armor_evasion(hero))
    for id, total in hero.block.numbers.items() if hero.block else ():
        if id in stats:
            stats[id].sources = [Source(stat_block.SOURCE, total)]
    for trait, modifiers in modifiers_of(hero, traits):
        amounts: dict[str, int] = defaultdict(int)  # one line for each source
        for modifier in modifiers:
            if modifier.stat in stats and (not modifier.when or modifier.when in states):
                amounts[modifier.stat] += modifier.at_level(hero.level)
        for stat, amount in amounts.items():
            stats[stat].add(trait.name, amount)
    if not hero.options.block_roll:
        stats["block"].sources.clear()
    hero.apply_adjustments(stats)
    return stats


@lru_cache(maxsize=16)
def _baselines(declared: tuple[tuple[str, str, int], ...]) -> dict[str, Value]:
    """Return each stat before any trait, given the id, name and baseline of those from packs."""
    attributes = rules.ATTRIBUTES | {id: rules.Stat(name, base) for id, name, base in declared}
    stats = {
        id: Value(stat.label, [Source(BASELINE, stat.baseline)], stat.pattern)
        for id, stat in attributes.items()
    }
    stats |= {id: Value(stat.label, pattern="{:+}") for id, stat in rules.BONUSES.items()}
    stats |= {slot: Value(f"{slot.title()} armor") for slot in rules.SLOTS}
    return stats | {rules.NATURAL: Value(rules.NATURAL_ARMOR.label)}


def armor_evasion(hero: Hero) -> Source:
    """Return +1 if all four pieces are light, or −2 if any is heavy, broken ones included."""
    weights = [armor.weight for slot, (_, armor) in worn(hero).items() if slot in rules.BODY]
    if "heavy" in weights:
        return Source("Heavy armor", rules.ANY_HEAVY_EVASION)
    all_light = weights.count("light") == len(rules.BODY)
    return Source("Light armor", rules.ALL_LIGHT_EVASION if all_light else 0)


def gains_by_level(hero: Hero, last: int) -> dict[int, Counter[str]]:
    """Return how much each level up to `last` raises each stat, with the Specialty taken at it."""
    states = gear_states(traits := [trait for trait, _ in traits_of(hero)])
    taken_at = {taken.entry: taken.level for taken in hero.specialties}
    steady = [
        (modifier, taken_at.get(trait.id, 0))
        for trait in traits
        if has_its_gear(trait, states)
        for modifier in trait.modifiers
        if not modifier.when and modifier.gear in states
    ]
    gains: dict[int, Counter[str]] = {}
    for level in range(1, last + 1):
        gained = gains.setdefault(level, Counter())
        for modifier, first in steady:
            before = 0 if level == first else modifier.at_level(level - 1)
            gained[modifier.stat] += modifier.at_level(level) - before if level >= first else 0
        for modifier in levels.class_level(hero, level).modifiers:
            gained[modifier.stat] += modifier.at_level(level) if modifier.gear in states else 0
    return gains

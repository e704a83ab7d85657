"""Arpijia's rules for stat blocks: their words, their phases, and turning an NPC into one."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import count, islice

from arpdesk.core.block_fields import BlockRules
from arpdesk.core.blocks.model import DEGREES, BlockAttack, DamagePart, StatBlock, Vocabulary
from arpdesk.core.content import Entry, Library, distinct
from arpdesk.core.sheet import Value
from arpdesk.core.text import fold
from arpdesk.systems.arpijia import rules
from arpdesk.systems.arpijia.build.attacks import PLAIN_ATTACK, damage_parts
from arpdesk.systems.arpijia.build.character import Hero
from arpdesk.systems.arpijia.build.gear import owned
from arpdesk.systems.arpijia.build.stat_block import IN_ATTACKS, as_final
from arpdesk.systems.arpijia.build.totals import stats_of, traits_of
from arpdesk.systems.arpijia.content.entries import (
    Ability,
    Attribute,
    DamageType,
    Equipment,
    Trait,
    Weapon,
)

FIRST_IN_THE_FORM = ("health", rules.NATURAL, "evasion", "ap_dice", "movement")
BROAD_TYPES = {"physical": "Physical", "magical": "Magical"}


class ArpijiaBlocks(BlockRules[Hero]):
    """Connects the shared fields and form of a stat block to Arpijia."""

    life = "health"

    def numbers(self, hero: Hero) -> dict[str, str]:
        labels = {id: stat.label for id, stat in _stats(hero).items()}
        return {id: labels[id] for id in FIRST_IN_THE_FORM} | labels | {"level": "Level"}

    def vocabulary(self, hero: Hero) -> Vocabulary:
        types = {kind.id: kind.name for kind in hero.entries(DamageType)} | BROAD_TYPES
        # In a phase, "damage" means that of the attacks. The maximum of Health is steady.
        stats = {
            id: (stat.label, stat.pattern)
            for id, stat in _stats(hero).items()
            if id not in ("health", "damage")
        }
        return Vocabulary("AP", types, rules.TYPE_NICKNAMES, stats)

    def abilities(self, library: Library) -> list[Entry]:
        return [*library.of(Ability)]

    def flatten(self, hero: Hero) -> None:
        """Whatever its choices do besides adding up, it keeps among its abilities."""
        sourced = traits_of(hero)
        traits = [trait for trait, _ in sourced]
        stats = stats_of(hero, traits, ())
        numbers = {id: stats[id].value for id in _stats(hero)}
        block = StatBlock(numbers=numbers, attacks=tuple(_attack_lines(hero, traits, stats)))
        _list_resistances(hero, traits)
        gear = {trait.name for trait in traits if isinstance(trait, Equipment)}
        hero.abilities = [
            trait.id
            for trait, source in sourced
            if trait.id in hero.content
            and not (isinstance(trait, Equipment) or source in gear)
            and _does_more(as_final(hero, block, trait))
        ]
        hero.adjustments = [a for a in hero.adjustments if a.stat not in (*numbers, *IN_ATTACKS)]
        hero.block, hero.lineage, hero.class_ = block, None, None
        hero.specialties, hero.picks = [], {}


BLOCKS = ArpijiaBlocks()


def in_its_phase(hero: Hero) -> Hero:
    """Return a view of the character with the changes of the phases that have begun."""
    if not hero.phase:
        return hero
    for _, state in list(islice(BLOCKS.phased(hero), hero.phase))[-1:]:
        return hero.model_copy(update={"block": state.block, "resistances": state.resistances})
    return hero


def _stats(hero: Hero) -> dict[str, rules.Stat]:
    declared = {each.id: rules.Stat(each.name) for each in hero.entries(Attribute)}
    return rules.ATTRIBUTES | declared | {rules.NATURAL: rules.NATURAL_ARMOR}


def _does_more(trait: Trait) -> bool:
    """Return whether a trait has anything left to add to the numbers and the attack lines."""
    if trait.modifiers or trait.takes or trait.triggers or trait.alert or trait.gm:
        return True
    if not isinstance(trait, Ability):
        return False
    plain = [part for part in damage_parts(trait) if not part.when]
    has_a_need = bool(trait.willpower or trait.gear)
    return trait.use != "attack" or has_a_need or len(plain) < len(trait.effects)


def _list_resistances(hero: Hero, traits: list[Trait]) -> None:
    """Move into the character's own lists each resistance that they can express exactly."""
    sources = Counter(takes.type for trait in traits for takes in trait.takes)
    degrees = {percent: degree for degree, percent in DEGREES.items()}
    lists = {degree: list(hero.resistances.get(degree, ())) for degree in DEGREES}
    for trait in (t for t in traits if t.id in hero.content and not isinstance(t, Equipment)):
        for takes in () if isinstance(trait, Ability) and trait.gear else trait.takes:
            if sources[takes.type] == 1 and takes.percent in degrees and takes.type != "all":
                lists[degrees[takes.percent]].append(takes.type)
    hero.resistances = {degree: types for degree, types in lists.items() if types}


def _attack_lines(
    hero: Hero, traits: list[Trait], stats: Mapping[str, Value]
) -> Iterator[BlockAttack]:
    """Yield a line for each attack on the sheet. A plain attack is named after its weapon."""
    in_hand = distinct(trait for trait in traits if isinstance(trait, Weapon))
    known = [trait for trait in traits if isinstance(trait, Ability) and trait.use == "attack"]
    taken: set[str] = set()

    def unused(name: str) -> str:
        name = name.replace("|", "/")[:70]
        names = (f"{name} {n}" if n > 1 else name for n in count(1))
        taken.add(fold(name := next(each for each in names if fold(each) not in taken)))
        return name

    for attack in (PLAIN_ATTACK, *known):
        for weapon in in_hand if in_hand and attack.weapon else [None]:
            name = f"{attack.name} ({weapon.name})" if weapon and in_hand[1:] else attack.name
            name = weapon.name if weapon and attack is PLAIN_ATTACK else name
            yield _line(unused(name), attack, weapon, stats)
    unarmed = [trait for trait in traits if not isinstance(trait, Weapon)]
    for weapon in distinct(weapon for _, weapon in owned(hero, Weapon) if weapon not in traits):
        wielding = stats_of(hero, [*unarmed, weapon], ())
        yield _line(unused(weapon.name), PLAIN_ATTACK, weapon, wielding)


def _line(
    name: str, attack: Ability, weapon: Weapon | None, stats: Mapping[str, Value]
) -> BlockAttack:
    parts = [part for part in damage_parts(attack) if not part.when]
    amounts = [rules.multiplied(part.dm, stats["damage"].value) + part.flat for part in parts]
    bonus = stats["attack_damage"].value + (weapon.damage if weapon else 0)
    usual_type = weapon.type if weapon else rules.BARE_HANDS
    return BlockAttack(
        name=name,
        hit=attack.hit + stats["hit"].value + (weapon.hit if weapon else 0),
        damage=tuple(
            DamagePart(amount=amount, type=part.type or usual_type)
            for part, amount in zip(parts, rules.with_bonus(amounts, bonus), strict=True)
        ),
        cost=attack.ap + (weapon.ap if weapon else 0),
        area=attack.target == "enemies",
        limit=attack.limit,
    )

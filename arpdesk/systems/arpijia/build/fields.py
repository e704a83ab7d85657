"""Arpijia's fields, for `arpdesk new` and spreadsheets."""

from collections import Counter
from functools import partial
from typing import cast

from arpdesk.core.block_fields import block_of
from arpdesk.core.content import CUSTOM_PREFIX, Entry, Library
from arpdesk.core.errors import Faults, Refusal
from arpdesk.core.field_types import (
    Field,
    Pile,
    entries,
    money,
    number_between,
    one_of,
    pile_sizes,
    piles,
    plain,
)
from arpdesk.core.model import LARGEST, new_id
from arpdesk.core.roster.loot import read_loot
from arpdesk.core.text import fold, split_list, whole_number
from arpdesk.systems.arpijia.build import gear, levels
from arpdesk.systems.arpijia.build.block_rules import BLOCKS
from arpdesk.systems.arpijia.build.character import Gear, Hero
from arpdesk.systems.arpijia.build.totals import stats_of, traits_of
from arpdesk.systems.arpijia.content.entries import (
    Ability,
    Armor,
    Class,
    Equipment,
    Item,
    Lineage,
    Specialty,
    Weapon,
)
from arpdesk.systems.arpijia.rules import BODY, NATURAL, SLOTS, WEIGHTS, Slot


def _choice(field: Field) -> Field:
    """Return a field that a stat block refuses, because it has nothing to choose."""

    def set_(hero: Hero, text: str, library: Library) -> None:
        if hero.block:
            raise Refusal("a stat block has none. To give it what one does, list it in abilities.")
        field.set(hero, text, library)

    return field._replace(set=set_)


def _specialties(hero: Hero, text: str, library: Library) -> None:
    """Take the listed Specialties and drop the others. Those already taken keep their levels."""
    wanted = [specialty.id for specialty in entries(text, Specialty, library)]
    had = [specialty.id for specialty in hero.its_specialties]
    for id in (id for id in had if id not in wanted):
        levels.drop_specialty(hero, id)
    for id in (id for id in wanted if id not in had):
        levels.take_specialty(hero, id)


def _chosen_abilities(hero: Hero) -> list[Entry]:
    picks = (levels.picked(hero, level) for level in range(1, hero.level + 1))
    return [hero.content[id] for id in (*picks, *hero.abilities) if id]


def _abilities(hero: Hero, text: str, library: Library) -> None:
    """Learn the listed abilities, and forget the other picks and extras."""
    if hero.block:
        hero.abilities = _block_abilities(text, library)
        return
    wanted = [ability.id for ability in entries(text, Ability, library)]
    hero.abilities = [id for id in hero.abilities if id in wanted]
    for level in range(1, hero.level + 1):
        if levels.picked(hero, level) not in (None, *wanted):
            del hero.picks[hero.class_ or ""][level]
    for id in wanted:
        levels.learn(hero, id)


def _block_abilities(text: str, library: Library) -> list[str]:
    """Return the ids of a stat block's abilities, which may include a Lineage's traits."""
    traits = [each for kind in (Ability, Lineage, Specialty, Class) for each in library.of(kind)]
    names = {key: trait for trait in traits[::-1] for key in (trait.name, trait.id)}
    ids, faults = [], Faults()
    for name in split_list(text):
        with faults.collecting():
            ids.append(library.pick(name, dict(reversed(names.items())), "Ability", Ability).id)
    faults.refuse()
    return list(dict.fromkeys(ids))


def _is_loot(hero: Hero, owned: Gear) -> bool:
    """Return whether the field `loot` lists this: all of a stat block's gear that is not in use."""
    return bool(hero.block) and (not owned.in_use or isinstance(hero.content[owned.entry], Item))


def _loot(hero: Hero) -> list[Pile]:
    counts: Counter[str] = Counter()
    for owned in (owned for owned in hero.gear if _is_loot(hero, owned)):
        counts[owned.entry] += owned.count
    return [(hero.content[id], count) for id, count in counts.items()]


def _set_loot(hero: Hero, text: str, library: Library) -> None:
    """Make a stat block's loot match a list. An amount of money in it fills the purse."""

    def new_item(name: str) -> Item:
        return Item(kind="item", id=CUSTOM_PREFIX + new_id(), name=name, origin="homebrew")

    loot = read_loot(text, [*hero.entries(Equipment), *library.of(Equipment)], new_item)
    block_of(hero)
    wanted = Counter({thing.id: count for thing, count in loot.things})
    for owned in [owned for owned in hero.gear if _is_loot(hero, owned)]:
        kept = min(owned.count, wanted[owned.entry])
        gear.set_count(hero, owned.id, kept)
        wanted[owned.entry] -= kept
    for thing, _ in loot.things:
        assert isinstance(thing, Equipment)
        for size in filter(None, pile_sizes(wanted[thing.id], thing.piles_up)):
            gear.acquire(hero, thing, size).in_use &= thing.piles_up
    if loot.money is not None:
        money().set(hero, str(loot.money), library)


def _natural_armor(hero: Hero) -> int:
    return stats_of(hero, [trait for trait, _ in traits_of(hero)], ())[NATURAL].value


def _set_natural_armor(hero: Hero, text: str, _library: Library) -> None:
    hero.set_total(NATURAL, number_between(text, 0, LARGEST), _natural_armor(hero))


def _owned(kind: type[Weapon | Item], hero: Hero) -> list[Pile]:
    in_hand_first = sorted(gear.owned(hero, kind), key=lambda each: not each[0].in_use)
    return [(entry, owned.count) for owned, entry in in_hand_first if not _is_loot(hero, owned)]


def _things(kind: type[Weapon | Item], hero: Hero, text: str, library: Library) -> None:
    """Make the weapons or the items match a list, and keep those that are already owned.

    A list of items may name weapons and armor too, as a column headed "Gear" does.
    """
    wanted = piles(text, Equipment if kind is Item else kind, library)
    for id in (id for id in wanted if not isinstance(library[id], kind)):
        wanted[id] -= hero.counts()[id]
    for owned, entry in list(gear.owned(hero, kind)):
        if _is_loot(hero, owned) and (entry.id not in wanted or kind is Weapon):
            continue
        kept = wanted[entry.id] if kind is Item else min(owned.count, wanted[entry.id])
        gear.set_count(hero, owned.id, kept)
        wanted[entry.id] -= kept
    for id, count in (+wanted).items():
        thing = cast(Equipment, library[id])
        for each in pile_sizes(count, thing.piles_up):
            gear.acquire(hero, thing, each)


def _worn(slot: Slot, hero: Hero) -> Entry | str | None:
    """Return the armor in a slot. An ordinary piece is given as its weight."""
    if slot not in (worn := gear.worn(hero)):
        return None
    armor = worn[slot][1]
    return armor.weight if armor.ordinary and armor.weight else armor


def _wear(hero: Hero, armor: Armor) -> None:
    """Wear a piece in place of an undamaged ordinary one, and keep any other as a spare.

    A field says what a character has, so `armor=light torso=heavy` must leave no spare tunic.
    """
    old, old_armor = gear.worn(hero).get(armor.slot, (None, armor))
    if old and old_armor.id != armor.id and old_armor.ordinary and not (old.wear or old.broken):
        hero.gear.remove(old)
    gear.put_on(hero, armor)


def _piece(slot: Slot, hero: Hero, text: str, library: Library) -> None:
    """Wear the piece that a weight or a name gives in one slot, or none."""
    if fold(text) in ("", "none"):
        gear.take_off(hero, slot)
        return
    names = {name: armor for name, armor in library.by_name(Armor).items() if armor.slot == slot}
    weights = {str(a.weight): a for a in names.values() if a.ordinary and a.weight}
    _wear(hero, library.pick(text, weights | names, f"{slot} armor", Armor, slot=slot))


def _armor(hero: Hero, text: str, library: Library) -> None:
    """Wear a list of armor, in which a weight means all four pieces and a name means one."""
    choices: dict[str, Armor | str] = {weight: weight for weight in (*WEIGHTS, "none")}
    choices |= library.by_name(Armor)
    for name in split_list(text):
        if isinstance(chosen := library.pick(name, choices, "armor", Armor), Armor):
            _wear(hero, chosen)
        else:
            for slot in BODY:
                _piece(slot, hero, chosen, library)


FIELDS: dict[str, Field] = {
    "level": plain("level", whole_number),
    "lineage": _choice(one_of("lineage", Lineage)),
    "class": _choice(one_of("class_", Class)),
    "specialties": _choice(Field(lambda hero: hero.its_specialties, _specialties, True)),
    **BLOCKS.fields(),
    NATURAL: Field(lambda hero: _natural_armor(hero) or None, _set_natural_armor),
    "abilities": Field(_chosen_abilities, _abilities, True),
    "money": money(),
    "loot": Field(_loot, _set_loot, True),
    "weapons": Field(partial(_owned, Weapon), partial(_things, Weapon), True),
    "items": Field(partial(_owned, Item), partial(_things, Item), True),
    "armor": Field(lambda _: None, _armor),
    **{slot: Field(partial(_worn, slot), partial(_piece, slot), True) for slot in SLOTS},
}

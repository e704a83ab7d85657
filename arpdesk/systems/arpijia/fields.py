"""Arpijia's fields for `arpdesk new`."""

from collections.abc import Callable
from functools import partial

from arpdesk.core.content import Library
from arpdesk.core.fields import entry_setter, setter
from arpdesk.core.text import fold, look_up, split_list, whole_number
from arpdesk.systems.arpijia import gear, levels
from arpdesk.systems.arpijia.character import Hero
from arpdesk.systems.arpijia.content import Ability, Armor, Class, Item, Lineage, Specialty, Weapon
from arpdesk.systems.arpijia.rules import BODY, SLOTS, WEIGHTS, Slot


def _specialties(hero: Hero, text: str, library: Library) -> None:
    for name in split_list(text):
        levels.take_specialty(hero, library.find(name, Specialty).id)


def _abilities(hero: Hero, text: str, library: Library) -> None:
    for name in split_list(text):
        levels.learn(hero, library.find(name, Ability).id)


def _things(kind: type[Weapon | Item], hero: Hero, text: str, library: Library) -> None:
    for name in split_list(text):
        gear.acquire(hero, library.find(name, kind))


def _piece(slot: Slot, hero: Hero, text: str, library: Library) -> None:
    if fold(text) == "none":
        gear.take_off(hero, slot)
        return
    fitting = [armor for armor in library.of(Armor) if armor.slot == slot]
    choices = {str(armor.weight): armor for armor in fitting if armor.ordinary and armor.weight}
    names = {name: armor for armor in fitting for name in (armor.name, armor.id)}
    gear.put_on(hero, look_up(text, {**choices, **names}, f"{slot} armor"))


def _armor(hero: Hero, text: str, library: Library) -> None:
    """A weight for all four pieces, or single pieces by name."""
    for name in split_list(text):
        if fold(name) in (*WEIGHTS, "none"):
            for slot in BODY:
                _piece(slot, hero, name, library)
        else:
            pieces = {key: armor for armor in library.of(Armor) for key in (armor.name, armor.id)}
            weights = {str(weight): gear.ordinary(library, "torso", weight) for weight in WEIGHTS}
            gear.put_on(hero, look_up(name, {**weights, **pieces}, "armor"))


FIELDS: dict[str, Callable[[Hero, str, Library], None]] = {
    "level": setter("level", whole_number),
    "lineage": entry_setter("lineage", Lineage),
    "class": entry_setter("class_", Class),
    "specialties": _specialties,
    "abilities": _abilities,
    "weapons": partial(_things, Weapon),
    "items": partial(_things, Item),
    "money": setter("money", whole_number),
    "armor": _armor,
    **{slot: partial(_piece, slot) for slot in SLOTS},
}

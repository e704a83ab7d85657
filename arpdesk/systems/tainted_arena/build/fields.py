"""Tainted Arena's fields, for `arpdesk new` and spreadsheets."""

from functools import partial

from arpdesk.core.content import Library
from arpdesk.core.errors import Refusal
from arpdesk.core.field_types import Field, entries, number_between, one_of, plain
from arpdesk.core.model import LARGEST
from arpdesk.core.text import fold, look_up, whole_number
from arpdesk.systems.tainted_arena.build.character import ROLES, SILVER, XP, Gladiator, Role
from arpdesk.systems.tainted_arena.build.stat_block import BLOCKS
from arpdesk.systems.tainted_arena.content import (
    BODY,
    LEFT,
    PACK,
    RIGHT,
    WORN,
    Ability,
    Accessory,
    Arm,
    Armor,
    Class,
    Item,
    Race,
)
from arpdesk.systems.tainted_arena.rules import ELEMENT_NAMES
from arpdesk.toolkit.ledger import gear_field, loot_field


def _built(field: Field) -> Field:
    """Return a field that a stat block lacks, because its numbers are final."""

    def set_(who: Gladiator, text: str, library: Library) -> None:
        if who.block:
            raise Refusal("a stat block has none. Set its numbers, abilities or loot instead.")
        field.set(who, text, library)

    return field._replace(get=lambda who: None if who.block else field.get(who), set=set_)


def _set_level(role: Role, who: Gladiator, text: str, _library: Library) -> None:
    """Set a class's level, and award the XP that it needs, since a given level was earned."""
    if not who.class_of(role) and whole_number(text) != who.level(role):
        raise Refusal(f"give a {role} class too.")
    who.set_level(role, number_between(text, int(role == "primary"), 99))
    who.award(XP, max(0, -who.balance(XP)), "Earned so far")


def _set_xp(who: Gladiator, text: str, _library: Library) -> None:
    who.award(XP, whole_number(text) - who.earned(XP), "Earned so far")


def _set_silver(who: Gladiator, text: str, _library: Library) -> None:
    who.award(SILVER, whole_number(text) - who.balance(SILVER), "In the purse")


def _set_body(who: Gladiator, text: str, library: Library) -> None:
    gear_field(Armor, BODY).set(who, "" if fold(text) == "clothing" else text, library)


def _set_one_level(who: Gladiator, text: str, library: Library) -> None:
    """Set a stat block's level. For anyone else, one level can only mean the primary class's."""
    if who.block:
        who.block = who.block.with_number("level", number_between(text, 0, 999))
    else:
        _set_level("primary", who, text, library)


def _learn(who: Gladiator, text: str, library: Library) -> None:
    who.learned = list(dict.fromkeys(each.id for each in entries(text, Ability, library)))


FIELDS: dict[str, Field] = {
    "race": _built(one_of("race", Race)),
    **{role: _built(one_of(role, Class)) for role in ROLES},
    **{
        f"{role}_level": _built(
            Field(partial(Gladiator.level, role=role), partial(_set_level, role))
        )
        for role in ROLES
    },
    "xp": _built(Field(lambda who: who.earned(XP), _set_xp)),
    "element": plain("element", lambda text: look_up(text, ELEMENT_NAMES, "element")),
    "house": plain("house", lambda text: " ".join(text.split()), clears=True),
    "house_pay": Field(
        lambda who: who.house_pay if who.house or who.house_pay else None,
        plain("house_pay", lambda text: number_between(text, 0, LARGEST)).set,
    ),
    **{arm: _built(gear_field(Arm, arm)) for arm in (RIGHT, LEFT)},
    "body": _built(Field(gear_field(Armor, BODY).get, _set_body, True)),
    "accessories": _built(gear_field(Accessory, WORN)),
    **BLOCKS.fields(),
    "level": Field(lambda who: who.total_level if who.block else None, _set_one_level),
    "abilities": Field(lambda who: [who.content[id] for id in who.learned], _learn, True),
    "silver": Field(lambda who: who.balance(SILVER), _set_silver),
    "loot": loot_field(PACK, Item),
}

"""Tainted Arena. docs/tainted-arena.md says what is published and what we ruled."""

from functools import partial

from arpdesk.core.content import Library
from arpdesk.core.errors import Refusal
from arpdesk.core.field_types import Field, number_between, one_of, plain
from arpdesk.core.system import System
from arpdesk.core.text import fold, look_up, whole_number
from arpdesk.systems.tainted_arena.build.character import ROLES, SILVER, XP, Gladiator, Role
from arpdesk.systems.tainted_arena.build.derive import derive
from arpdesk.systems.tainted_arena.content import (
    BODY,
    LEFT,
    RIGHT,
    WORN,
    Accessory,
    Arm,
    Armor,
    Class,
    Race,
)
from arpdesk.systems.tainted_arena.rules import ELEMENT_NAMES
from arpdesk.toolkit.ledger import gear_field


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


SYSTEM = System(
    id="tainted-arena",
    name="Tainted Arena",
    character=Gladiator,
    fields={
        "race": one_of("race", Race),
        **{role: one_of(role, Class) for role in ROLES},
        **{
            f"{role}_level": Field(partial(Gladiator.level, role=role), partial(_set_level, role))
            for role in ROLES
        },
        "xp": Field(lambda who: who.earned(XP), _set_xp),
        "silver": Field(lambda who: who.balance(SILVER), _set_silver),
        "element": plain("element", lambda text: look_up(text, ELEMENT_NAMES, "element")),
        **{arm: gear_field(Arm, arm) for arm in (RIGHT, LEFT)},
        "body": Field(gear_field(Armor, BODY).get, _set_body, True),
        "accessories": gear_field(Accessory, WORN),
    },
    sheet=derive,
)

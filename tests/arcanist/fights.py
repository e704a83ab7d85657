"""What Arcanist's tests share. A plain character has Health 20, skills of 7 and checks of 9."""

import re

from tests import support

PASS, FAIL = 3, 18  # totals of 3d6


def make(name="A", **fields):
    return support.make(name, "arcanist", **fields)


def foe(name="F", **fields):
    return make(name, kind="npc", **fields)


def with_state(who, **state):
    return who.model_copy(update=state)


def health(table, name="F"):
    return table[name].left["health"]


def number(table):
    """Return the number that the open roll is against, and fail that roll."""
    detail = table.encounter.state.open.question.detail
    table.answer(FAIL)
    return int(re.match(r"Against (-?\d+)", detail)[1])


def to_hit(table, at, weapon="Bare hands", **circumstances):
    """Return the number for an undefended attack, even if the action is already used."""
    table.use(weapon, at=at, allowed_by_gm=True, **circumstances)
    return number(table.answer("") if table.asked.endswith("defence") else table)


def card(table, name, action):
    rules, fight = table.encounter.rules, table.encounter.fight
    return next(each for each in rules.actions(fight, table[name]) if each.name == action)

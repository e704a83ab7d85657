"""Characters and fights for Tainted Arena's tests."""

from arpdesk.systems.tainted_arena.content import Ability
from arpdesk.systems.tainted_arena.play.combat import RULES
from tests import support
from tests.table import ScriptedFight


def make(name="A", **fields):
    return support.make(name, "tainted-arena", **fields)


def foe(name="B", **fields):
    return make(name, kind="npc", **fields)


def knowing(who, **fields):
    ability = Ability(kind="ability", id="trick", name="Trick", origin="homebrew", **fields)
    return support.edited(
        who, lambda draft: (draft.keep_copy(ability), draft.learned.append("trick"))
    )


def fight(*characters):
    return ScriptedFight(*characters or (make(), foe())).start()


def life(table, name):
    return table[name].left["ep"], table[name].left["lp"]


def tags(table, name):
    return list(RULES.summarize(table[name]).conditions)


def card(table, name):
    """Return the action of this name, as it is offered to the combatant whose turn it is."""
    fight = table.encounter.fight
    return next(each for each in RULES.actions(fight, fight.active) if each.name == name)

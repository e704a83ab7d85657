"""What Illevar's tests share."""

from tests import support
from tests.table import ScriptedFight


def make(name="A", **fields):
    return support.make(name, "illevar", **fields)


def foe(name="B", **fields):
    return make(name, kind="npc", **fields)


def fight(*characters, **statuses):
    """Start a fight in which they act in this order. `B=["Weak 2"]` gives B that status first."""
    table = ScriptedFight(*characters or (make(), foe()))
    for name, typed in statuses.items():
        table.set(name, dict.fromkeys(typed, True))
    return table.start(*(10, 5, 1)[: len(table.encounter.fight.combatants)])


def hp(table, name):
    return table[name].left["hp"]

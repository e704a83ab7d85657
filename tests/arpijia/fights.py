"""Fights whose every die is called out by the test."""

from arpdesk.engine.commands import Reorder
from tests import table
from tests.support import make


def foe(name="Foe", **fields):
    return make(name, **{"kind": "npc", "health": 500, "evasion": 0} | fields)


class ScriptedFight(table.ScriptedFight):
    def lost(self, name):
        return self[name].body.max_health - self[name].body.health

    def conditions(self, name):
        return [held.condition.name for held in self[name].conditions]


def duel_of(attacker, target=None, ap=10, **options):
    """The attacker's turn, with AP to spend, against a foe that has none."""
    table = ScriptedFight(attacker, target or foe(), **options)
    table.do(Reorder(table[attacker.name].id, place=0))
    table.start()
    return table.answer(table.encounter.state.open.prompt.count).set(attacker.name, ap=ap)

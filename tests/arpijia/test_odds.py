"""The odds against two oracles: every outcome of the real attack, and icepool."""

import json
from collections import Counter
from fractions import Fraction

import icepool
import pytest

from arpdesk.engine.acting import take_action
from arpdesk.engine.actions import Plan
from arpdesk.engine.fight import Fight
from arpdesk.engine.rules import rules_of
from arpdesk.engine.table import Table
from arpdesk.systems.arpijia import SYSTEM
from arpdesk.systems.arpijia.play.events import HitLanded
from tests.support import edited, make

RULES = rules_of(SYSTEM)


class NeedsADie(Exception):
    pass


class Scripted(Table):
    def __init__(self, faces, evade):
        self.faces, self.evade, self.has_hit = iter(faces), evade, False

    def dice(self, roll):
        if (face := next(self.faces, None)) is None:
            raise NeedsADie
        return [face]

    def ask(self, prompt):
        return self.evade + 1 if prompt.id == "evade" and self.evade is not None else 0

    def emit(self, event, *fields):
        self.has_hit |= event is HitLanded


def enumerated(attacker, target, options, attack="Plain attack", stack=0, evade=None):
    combatants = [RULES.make_combatant(attacker), RULES.make_combatant(target)]
    for combatant, id, side in zip(combatants, "at", ("party", "foes"), strict=True):
        combatant.id, combatant.side, combatant.ap = id, side, 10
    start = Fight(options=options, combatants=combatants, active_id="a", status="running")
    move = next(move.id for move in RULES.actions(start, combatants[0]) if move.name == attack)
    hit, loss, scripts = Fraction(0), Counter(), [()]
    while scripts:
        faces, fight = scripts.pop(), start.copy()
        table = Scripted(faces, evade)
        try:
            plan = Plan(fight.combatant("a"), move, [fight.combatant("t")], stack)
            take_action(RULES, fight, table, plan)
        except NeedsADie:
            scripts += [(*faces, face) for face in range(1, 21)]
            continue
        chance = Fraction(1, 20 ** len(faces))
        hit += chance * table.has_hit
        loss[combatants[1].body.health - fight.combatant("t").body.health] += chance
    return hit, dict(loss)


def hurt(character, lost):
    return edited(character, lambda h: setattr(h, "health_lost", lost))


BREAKER = make(class_="Battle Breaker", level=5, weapons="Two-handed axe")
NECROMANCER = make(class_="Necromancer", level=5)
KNIGHT = make(armor="medium", torso="heavy", shield="shield", health=200)
CASES = {
    "bare": (make(), make(), {}, {}),
    "evading a stack": (make(), make(evasion=9), {}, {"stack": 3, "evade": 2}),
    "criticals add damage": (BREAKER, KNIGHT, {}, {"attack": "Heavy Strike", "evade": 0}),
    "frenzy and margin": (
        hurt(BREAKER, 150),
        make(evasion=14, health=900),
        {"margin_doubles": True},
        {"stack": 1, "evade": 1},
    ),
    "locations": (
        BREAKER,
        KNIGHT,
        {"armor_rules": "advanced"},
        {"attack": "Sure Strike", "stack": 2},
    ),
    "magic and armor": (
        NECROMANCER,
        hurt(KNIGHT, 1),
        {"armor_rules": "advanced"},
        {"attack": "Hungering Blade", "stack": 4, "evade": 4},
    ),
    "resistance": (
        make(weapons="Ember rod", damage=3),
        make(lineage="Emberkin", head="Warding circlet"),
        {},
        {"stack": 1},
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_odds_equal_enumerating_the_attack(case):
    attacker, target, options, choices = CASES[case]
    options = SYSTEM.options(**options)
    odds = RULES.odds(attacker, target, {k: str(v) for k, v in choices.items()}, options)
    assert (odds.hit, odds.loss) == enumerated(attacker, target, options, **choices)


@pytest.mark.parametrize("margin_doubles", [False, True])
@pytest.mark.parametrize(("stack", "bonus", "damage"), [(0, 0, 50), (2, 2, 87), (4, 8, 107)])
def test_odds_equal_icepool(stack, bonus, damage, margin_doubles):
    def loss(natural, evasion_die, location):
        total, number = natural + bonus, max(5, evasion_die + 5 + 1)
        if total <= number:
            return 0
        doubled = natural == 20 or (margin_doubles and total - number >= 10)
        piece = 20 if location <= 2 else 40 if location <= 19 else 10
        return min(120, max(0, damage * (1 + doubled) - piece))

    die = icepool.map(loss, icepool.d20, icepool.d20, icepool.d20)
    options = SYSTEM.options(armor_rules="advanced", margin_doubles=margin_doubles)
    choices = {"stack": str(stack), "evade": "1"}
    odds = RULES.odds(make(damage=5), make(armor="medium", health=120), choices, options)
    assert odds.loss == {lost: Fraction(n, die.denominator()) for lost, n in die.items()}


def test_the_command_line(cli):
    cli("new", "arpijia", "A", "weapons=Dagger, Two-handed axe")
    cli("new", "arpijia", "B")
    cli("new", "arpijia", "C", "evasion=1")

    def odds(*words):
        return json.loads(cli("odds", *words))

    documented = {"hit": "19/20", "loss": {"0": "1/20", "10": "9/10", "20": "1/20"}}
    assert odds("B", "C", "--json") == documented
    assert odds("A", "C", "--json", "attack=two-handed axe")["loss"] == {
        "0": "1/20",
        "20": "9/10",
        "40": "1/20",
    }
    assert odds("A", "C", "--json")["loss"] == {"5": "19/20", "10": "1/20"}
    assert odds("B", "C", "stack=9", "--json") == {"hit": "1", "loss": {"50": "1"}}
    assert odds("B", "C", "--option", "margin_doubles=on", "--json")["loss"]["20"] == "1/2"
    for words, message in (
        (["stack=-1"], "from 0 to 99"),
        (["stak=1"], "Did you mean stack?"),
        (["attack=Whirl"], "no attack “Whirl”"),
        (["--option", "armor_rules=x"], "must be 'basic' or 'advanced'"),
    ):
        assert message in cli("odds", "A", "B", *words, fails=True)

"""Forecasts of Arcanist against an exact answer, and the defences that its tactic declares."""

from collections import Counter
from itertools import product

import pytest

from arpdesk.forecast.simulation import Simulation
from arpdesk.systems.arcanist import SYSTEM
from tests.arcanist.fights import foe, make
from tests.duels import uses
from tests.support import edited

DEFENCELESS = {"melee": 0, "block": 0, "dodge": 0}
OUT = "out"


def simulation(party, foes):
    return Simulation.between(SYSTEM, SYSTEM.options(), party, foes)


def after_a_check(state, number):
    """Yield each state after a wound check, with its chance. A state is whether someone is stunned,
    whether their ribs are broken, and their turns to live. No other wound bears on this duel."""
    stunned, ribs, turns = state
    passes = sum(sum(dice) <= number for dice in product(range(1, 7), repeat=3)) / 216
    yield state, passes + (1 - passes) * 0.6
    for wounded in (True, ribs, turns), (stunned, True, turns), OUT, (stunned, ribs, turns or 4):
        yield wounded, (1 - passes) / 10


def exact_duel(numbers):
    """The chance that the first wins, if every attack hits and each loss calls for one check."""
    fresh = False, False, 0
    states, wins = {(fresh, fresh): 1.0}, 0.0
    for turn in range(100):
        mine, theirs, after = numbers[turn % 2], numbers[1 - turn % 2], Counter()
        for (actor, target), p in states.items():
            stunned, ribs, turns = actor
            targets = [(target, 1)] if stunned else after_a_check(target, theirs)
            is_strained = ribs and not stunned
            actors = after_a_check(actor, mine) if is_strained else [((False, ribs, turns), 1)]
            for (struck, q), (strained, r) in product(targets, actors):
                if OUT in (struck, strained):  # if both are, it is a draw
                    wins += p * q * r * ((strained, struck)[turn % 2] != OUT)
                elif strained[2] == 1:  # it dies as its turn ends
                    wins += p * q * r * (turn % 2)
                else:
                    after[struck, (*strained[:2], max(0, strained[2] - 1))] += p * q * r
        states = {state: p for state, p in after.items() if p > 1e-7}
    return wins


def test_a_duel_agrees_with_its_exact_answer():
    def spent(who, **fields):
        block = who(attacks="Jab 90 1d4 melee", health=8, **DEFENCELESS, **fields)
        return edited(block, lambda draft: draft.lost.update(health=8))

    first, second = spent(make, wound_check=9, dexterity=12), spent(foe, wound_check=6)
    low, high = simulation([first], [second]).run(1, range(500)).interval
    assert low < exact_duel((9, 6)) < high and high - low < 0.09


@pytest.mark.parametrize(
    ("skills", "declared"),
    [
        ({"dodge": 14}, "dodge"),
        ({"dodge": 14, "block": 16}, "dodge"),  # with nothing to block with
        ({"dodge": 9, "block": 16, "block_dr": 9}, "block"),
        ({"dodge": 3}, None),  # which is not worth −2 to its attack
    ],
)
def test_the_defence_that_pays_best_is_declared(skills, declared):
    hero = make(attacks="Jab 10 1d8 melee", **DEFENCELESS | skills)
    log = simulation([hero], [foe(attacks="Gun 14 2d6 ranged", dexterity=15)]).log_of(1, 0)
    said = (line.text.split()[2].strip(",") for line in log if line.text.startswith("A will "))
    assert next(said, None) == declared


def test_a_stat_block_heals_itself_in_danger():
    troll = make(health=50, attacks="Jab 10 1d8 melee", powers="Knit (once a fight): Heal 15")
    troll = edited(troll, lambda draft: draft.lost.update(health=35))
    assert uses(simulation([troll], [foe()]).run(1, range(3)))["Knit"] == 1


def test_dexterity_sets_the_order_and_only_a_tie_is_drawn():
    def openers(dexterity):
        fights = simulation([make()], [foe(dexterity=dexterity)])
        return {next(fights.play(1, n, fights.run(1, []))).active.name for n in range(12)}

    assert (openers(9), openers(10), openers(11)) == ({"A"}, {"A", "F"}, {"F"})

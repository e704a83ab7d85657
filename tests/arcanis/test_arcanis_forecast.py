from math import comb

import pytest

from arpdesk.forecast.simulation import Simulation
from arpdesk.systems.arcanis import SYSTEM
from tests.duels import uses
from tests.support import edited, make


def test_a_duel_agrees_with_its_exact_answer():
    """One action each, for 5 damage. A defender is hit on 20 − AC or less, and drops below 0 HP.
    The first wins if its last needed hit comes earlier, and in half of the ties for that."""
    first, second = make("A", "arcanis", hp=25, ac=10), make("B", "arcanis", hp=35, ac=7)

    def ends_in(rounds, hits, p):
        return comb(rounds - 1, hits - 1) * p**hits * (1 - p) ** (rounds - hits)

    exact = sum(
        ends_in(n, 8, 13 / 20)
        * (1 - sum(ends_in(m, 6, 0.5) for m in range(6, n)) - ends_in(n, 6, 0.5) / 2)
        for n in range(8, 200)
    )
    simulation = Simulation.between(SYSTEM, SYSTEM.options(), [first], [second])
    low, high = (result := simulation.run(1, range(1500))).interval
    assert low < exact < high and high - low < 0.06

    # Dice that favor both sides leave the chance much as it was, but not the length.
    def lasts_past(rounds, hits, p):
        return 1 - sum(ends_in(n, hits, p) for n in range(hits, rounds + 1))

    length = sum(lasts_past(n, 8, 13 / 20) * lasts_past(n, 6, 10 / 20) for n in range(200))
    assert result.mean_rounds == pytest.approx(length, abs=0.2)


def first_turn(attacker, **target):
    """Return the damage of an attacker's first turn on a foe whom every attack hits."""
    foe = make("B", "arcanis", kind="npc", hp=90, ac=0, attacks="Tap 1", **target)
    simulation = Simulation.between(SYSTEM, SYSTEM.options(), [attacker], [foe])
    fights = simulation.play(1, 0, simulation.run(1, []))
    return next(lost for fight in fights if (lost := 90 - fight.combatant("c2").left["hp"]))


@pytest.mark.parametrize(("caster", "damage"), [("yes", 3 * (5 + 2)), ("no", 3 * 5)])
def test_a_caster_picks_the_type_that_its_target_is_weak_to(caster, damage):
    attacker = make("A", "arcanis", actions=3, caster=caster)
    assert first_turn(attacker, vulnerable="ice", resists="fire") == damage


def test_attacks_are_joined_against_a_resistance_and_avoid_an_immunity():
    imp = make("A", "arcanis", actions=3, attacks="Spark 5 fire")
    assert first_turn(imp, resists="fire") == 3 * 5 - 2
    drake = make("A", "arcanis", actions=1, attacks="Breath 15 fire, Claw 7")
    assert first_turn(drake, immune="fire") == 7


def test_a_stat_block_heals_itself_in_danger():
    drake = make("A", "arcanis", hp=50, attacks="Claw 7", powers="Lick (once a fight): Heal 15")
    drake = edited(drake, lambda draft: draft.lost.update(hp=35))
    simulation = Simulation.between(SYSTEM, SYSTEM.options(), [drake], [make("B", "arcanis")])
    assert uses(simulation.run(1, range(4)))["Lick"] == 1

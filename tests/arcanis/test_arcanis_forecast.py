from math import comb

import pytest

from arpdesk.forecast.simulation import Simulation
from arpdesk.systems.arcanis import SYSTEM
from tests.support import make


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

"""Forecasts of Illevar against an exact answer, and the cards that its tactic plays."""

from itertools import product

import pytest

from arpdesk.forecast.simulation import Simulation
from arpdesk.systems.illevar import SYSTEM
from arpdesk.systems.illevar.content import Ability
from tests.duels import blow, race, turns_to_win, uses
from tests.illevar.cards import foe, make
from tests.support import edited


def forecast(party, foes, fights=10):
    return Simulation.between(SYSTEM, SYSTEM.options(), party, foes).run(1, range(fights))


def test_a_duel_agrees_with_its_exact_answer():
    """A d10 and the bonus must reach the hit score. Initiative is d10 + Agility, then Speed."""
    quick = make(attacks="Jab +0 d6", hp=8, hit_score=6, agility=3, speed=1)
    strong = foe(attacks="Club +1 d8+1", hp=9, hit_score=4)
    first = sum(a + 3 >= b for a, b in product(range(1, 11), repeat=2)) / 100
    jabs, clubs = blow(0.7, range(1, 7)), blow(0.6, range(2, 10))
    exact = race(turns_to_win(9, jabs), turns_to_win(8, clubs), first)
    low, high = forecast([quick], [strong], 1200).interval
    assert low < exact < high and high - low < 0.06


def test_a_card_at_all_enemies_is_at_all_of_them():
    """It misses only on a 1, and any hit drops a rat."""
    caster = make(attacks="Blast +9 d6+5 area once a fight", agility=20, hp=500)
    result = forecast([caster], [foe("Rat", hp=1, attacks="Nip +0 d1")] * 7, 60)
    assert result.dealt["party", "A"] / 60 == pytest.approx(7 * 0.9, abs=0.4)


def test_healing_for_all_allies_reaches_all_of_them():
    hurt = edited(make("Hurt", hp=30), lambda draft: draft.lost.update(hp=25))
    healer = make(abilities="Benediction", ability_points=6, agility=20)
    simulation = Simulation.between(SYSTEM, SYSTEM.options(), [healer, *[hurt] * 5], [foe()])
    fight = next(simulation.play(1, 0, simulation.run(1, [])))
    assert [c.left["hp"] for c in fight.combatants if c.name.startswith("Hurt")] == [15] * 5


@pytest.mark.parametrize(
    ("aim", "status", "amount", "is_played"),
    [
        ("enemy", "Poison", 20, True),
        ("enemy", "Poison", 1, False),
        ("enemy", "Regen", 20, False),
        ("enemy", "Stun", None, True),
        ("self", "Brawn", 30, True),
        ("self", "Poison", 20, False),
    ],
)
def test_a_homebrew_card_is_valued_from_its_statuses(aim, status, amount, is_played):
    statuses = [{"name": status, "n": 3, "amount": amount}]
    card = Ability(kind="ability", id="x", name="X", origin="homebrew", aim=aim, statuses=statuses)
    hero = make(weapons="Longsword", hp=60)
    hero = edited(hero, lambda draft: draft.grant(card))
    result = forecast([hero], [foe(hp=60, attacks="Maul +5 d10+12")], 5)
    assert ("X" in uses(result)) == is_played

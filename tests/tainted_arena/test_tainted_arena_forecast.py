"""Forecasts of Tainted Arena against an exact answer, and the abilities that its tactic uses."""

import pytest

from arpdesk.forecast import why
from arpdesk.forecast.simulation import Simulation
from arpdesk.systems.tainted_arena import SYSTEM
from tests.duels import blow, race, turns_to_win, uses
from tests.tainted_arena.fights import foe, knowing, make


def simulation(party, foes):
    return Simulation.between(SYSTEM, SYSTEM.options(), party, foes)


def forecast(party, foes, fights=10):
    return simulation(party, foes).run(1, range(fights))


def test_a_duel_agrees_with_its_exact_answer():
    """A d100 and the bonus must be above Eva. A blunt hit that leaves no EP stuns, and so wins."""
    quick = make(attacks="Jab +10 1d6+2 blunt", ep=12, eva=45, dr=0)
    strong = foe(attacks="Club +0 1d8+3 blunt", ep=12, eva=30, dr=1)
    jabs, clubs = blow(0.8, range(2, 8)), blow(0.55, range(4, 12))
    exact = race(turns_to_win(12, jabs), turns_to_win(12, clubs), 0.5)
    low, high = forecast([quick], [strong], 1200).interval
    assert low < exact < high and high - low < 0.06


@pytest.mark.parametrize(("call", "sp"), [("Call Wolf", 8), ("Call Efreet", 45)])
def test_a_summoner_summons_and_so_beats_its_twin_who_cannot(call, sp):
    result = forecast([make(abilities=call, sp=sp)], [foe()], 60)
    assert uses(result)[call] == 1 and result.interval[0] > 0.6


def test_a_greater_summon_is_not_called_by_one_who_could_not_hold_it():
    assert "Call Efreet" not in uses(forecast([make(abilities="Call Efreet", sp=11)], [foe()]))


def test_an_attack_on_all_is_on_all():
    sweeper = make(attacks="Gust +100 1d1+99 blunt area", ep=900)
    assert forecast([sweeper], [foe("Rat")] * 6).rounds == {1: 10}


@pytest.mark.parametrize(
    ("use", "affects", "atk", "is_used"),
    [
        ("boosting", "self", 6, True),
        ("boosting", "self", -6, False),
        ("boosting", "target", -6, True),
        ("boosting", "target", 6, False),
        ("offensive", "self", 40, True),
        ("offensive", "self", 1, False),
    ],
)
def test_a_homebrew_ability_is_valued_from_its_modifiers(use, affects, atk, is_used):
    modifiers = [{"stat": "atk", "amount": atk}]
    hero = knowing(make(), use=use, affects=affects, turns=3, modifiers=modifiers)
    assert ("Trick" in uses(forecast([hero], [foe()], 3))) == is_used


def test_a_draught_is_drunk_in_danger():
    hero = make(attacks="Jab +0 1d4 blunt", loot="Healing draught")
    result = forecast([hero], [foe(ep=900, attacks="Tap +99 1d1+4 blunt")], 3)
    assert uses(result)["Healing draught"] == 1


def test_only_what_was_never_used_is_said_to_be():
    fights = simulation([make(abilities="Battle Cry, Flame")], [foe()])  # it has no SP for Flame
    assert why.parts(fights, fights.run(1, range(3)))[0].never_used == ["Flame"]

"""Forecasts of Arpijia against exact answers, and its tactics against each other."""

import json
from functools import cache
from itertools import product
from random import Random
from statistics import mean

import pytest

from arpdesk import systems
from arpdesk.forecast.simulation import Simulation
from arpdesk.forecast.tactic import TacticTable
from arpdesk.systems.arpijia import SYSTEM
from arpdesk.systems.arpijia.play import creature, strike
from arpdesk.systems.arpijia.play.current import CurrentStats
from arpdesk.systems.arpijia.upkeep import UPKEEP
from tests.support import edited, make

PLAIN = {"party": "plain", "foes": "plain"}
EXAMPLES = {each.name: each for each in systems.examples(SYSTEM, SYSTEM.options())}
PARTY = [each for each in EXAMPLES.values() if each.kind == "pc"]


def forecast(party, foes, tactics=None, fights=200, **options):
    simulation = Simulation.between(SYSTEM, SYSTEM.options(**options), party, foes, tactics)
    return simulation.run(1, range(fights))


def keep_a_log(monkeypatch):
    log = []
    monkeypatch.setattr(
        TacticTable, "emit", lambda table, event, *fields: event(*fields).write(table)
    )
    for kind in ("heading", "note"):
        monkeypatch.setattr(TacticTable, kind, lambda _, text, *__, **___: log.append(text))
    return log


def exact_duel(health, evasion):
    """The chance that the first to act wins, from the rules: d4 AP, costs of 1, 2 and 4,
    d20 above Evasion for 10 damage, and 20 on a natural 20."""

    @cache
    def turn(target, ap, cost, to_beat):
        """The chance of each (target's Health, AP left)."""
        if target <= 0 or cost > ap:
            return {(max(0, target), ap): 1.0}
        found = {}
        for face in range(1, 21):
            damage = 20 if face == 20 else 10 * (face > to_beat)
            for state, p in turn(target - damage, ap - cost, cost * 2, to_beat).items():
                found[state] = found.get(state, 0) + p / 20
        return found

    states, wins = {(*health, 0, 0): 1.0}, 0.0
    for number in range(200):
        after, to_beat = {}, evasion[1 - number % 2]
        for ((mine, theirs, ap, their_ap), p), d4 in product(states.items(), range(1, 5)):
            for (left, kept), q in turn(theirs, min(10, ap + d4), 1, to_beat).items():
                if left:
                    key = left, mine, their_ap, kept
                    after[key] = after.get(key, 0) + p * q / 4
                elif number % 2 == 0:
                    wins += p * q / 4
        states = after
    return wins


def test_a_duel_agrees_with_its_exact_answer():
    quick, tough = make("A", health=30, evasion=9), make("B", health=50, evasion=4)
    low, high = forecast([quick], [tough], PLAIN, fights=6000).interval
    assert low < exact_duel((30, 50), (9, 4)) < high and high - low < 0.03


def test_the_default_clearly_beats_plain_attacks_in_a_mirror_match():
    """Sides are swapped, since the party wins ties for the first move. Extras have no abilities."""
    extras = [make("Extra", kind="npc", armor="medium", damage=3, health=120)] * 4
    for side, fights, least in ((PARTY, 25, 0.85), (extras, 200, 0.6)):
        first = forecast(side, side, {"foes": "plain"}, fights)
        second = forecast(side, side, {"party": "plain"}, fights)
        assert (first.wins + 1 - second.wins - second.draws) / 2 > least


def test_tactics_stack_evade_heal_and_use_abilities_and_instants(monkeypatch):
    log = keep_a_log(monkeypatch)
    forecast(PARTY, PARTY, fights=10)
    for words in ("stacked", "Evasion Roll", "Mend", "Mark Quarry", "Healing potion", "Willpower"):
        assert any(words in line for line in log), words
    assert any("Sidestep" in line or "Brace" in line or "Saving Word" in line for line in log)
    log.clear()
    forecast(PARTY, PARTY, PLAIN, fights=3)
    assert not any("stacked" in line or "Evasion Roll" in line for line in log)


@pytest.mark.parametrize("level", [5, 10, 20])
def test_an_even_fight_of_starter_classes_lasts_about_three_to_six_rounds(level):
    """Of finished builds. Level 5 is at the long end, and twenty fights are good to a round."""
    chance, blank = Random(level), make(level=level, armor="medium")
    heroes = [edited(blank, lambda h: UPKEEP.fill(h, SYSTEM.library, chance)) for _ in range(20)]
    sides = [heroes[at : at + 4] for at in range(0, 20, 4)]
    assert 3 <= mean(forecast(side, side, fights=4).mean_rounds for side in sides) < 7


def test_remembering_an_attacks_sums_changes_no_fight(monkeypatch):
    def played():
        return forecast(PARTY, [*PARTY[:3], EXAMPLES["Kestrel"]], fights=6, armor_rules="advanced")

    remembering = played()
    monkeypatch.setattr(strike, "known_blows", lambda *_: {})
    monkeypatch.setattr(creature, "current_stats", CurrentStats)
    assert played() == remembering


def test_a_fight_that_nobody_can_win_is_a_draw_at_fifty_rounds():
    harmless = make(damage=0)
    result = forecast([harmless], [harmless], fights=5)
    assert (result.draws, result.wins, result.mean_rounds) == (1, 0, 50)
    assert result.difficulty == "stalemate"


def test_the_fallen_of_a_beaten_party_die_as_the_rules_say():
    """Three Dying rolls in a row under 10."""
    result = forecast([make(health=1, damage=0)], [make(kind="npc")], PLAIN, fights=3000)
    assert result.fate("c1")[::2] == (1, 1) and result.difficulty == "hopeless"
    assert result.fate("c1").dies == pytest.approx(0.45**3, abs=0.015)


def test_the_command_line(cli, home):
    cli("new", "arpijia", "Hero", "health=200", "damage=2")
    cli("new", "arpijia", "Rat", "kind=npc")
    before = {path: path.read_bytes() for path in home.rglob("characters/*.json")}

    def simulate(*words, **how):
        return cli("simulate", "--party", "Hero", "--fights", 100, "--seed", 3, *words, **how)

    one, five = (json.loads(simulate("--json", "--foes", *["Rat"] * n)) for n in (1, 5))
    assert one["party_wins"] > 0.95 > five["party_wins"] and one["fights"] == 100
    assert five["interval"][0] <= five["party_wins"] <= five["interval"][1]
    assert "ignores positions" in simulate("--foes", "Rat", "--option", "armor_rules=advanced")
    assert "mean careful?" in simulate("--foes", "Rat", "--foes-tactic", "carefl", fails=True)
    assert "1 to 10,000,000" in simulate("--foes", "Rat", "--fights", 0, fails=True)
    for other in list(systems.installed())[1:2]:
        cli("new", other, "Stranger")
        assert "A fight is of one game" in simulate("--foes", "Stranger", fails=True)
    assert all(path.read_bytes() == data for path, data in before.items())


def test_a_combatant_with_no_health_at_all_can_be_forecast():
    ghost = make("Ghost", class_="Battle Breaker", level=5, health=0)
    party = [ghost, make("Friend", class_="Lifewarden", level=10)]
    simulation = Simulation.between(SYSTEM, SYSTEM.options(), party, [make("Rat")] * 3)
    assert simulation.run(1, range(5)).fights == 5


@pytest.mark.parametrize("armor_rules", ["basic", "advanced"])
def test_putting_events_into_words_changes_no_fight(monkeypatch, armor_rules):
    everyone = systems.examples(SYSTEM, options := SYSTEM.options(armor_rules=armor_rules))
    simulation = Simulation.between(SYSTEM, options, everyone, everyone)
    unwatched = simulation.run(1, range(12))
    log = keep_a_log(monkeypatch)
    assert simulation.run(1, range(12)) == unwatched and log

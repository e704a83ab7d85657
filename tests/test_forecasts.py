"""What a forecast must keep to, in every game."""

import pytest

from arpdesk import systems
from arpdesk.core.combat.encounter import Encounter
from arpdesk.core.errors import Refusal
from arpdesk.core.forecast import balance, crew
from arpdesk.core.forecast.outlook import Outlook
from arpdesk.core.forecast.trial import Trial, tactics_of
from arpdesk.storage.fights.encounter_file import Writer
from tests.table import switched


@pytest.fixture(params=list(systems.installed()))
def game(request):
    return systems.system(request.param)


def mirror(game, options=None, tactics=None):
    everyone = systems.examples(game, options := options or game.options())
    return Trial.between(game, options, everyone, everyone, tactics)


@pytest.mark.parametrize("switched_on", [False, True])
def test_simulated_fights_keep_their_bounds_and_leave_the_start_alone(game, switched_on):
    options, outlook = switched(game, switched_on), Outlook()
    for tactic in tactics_of(game).kinds:
        trial = mirror(game, options, {"foes": tactic})
        start = repr(trial.fight)
        for number in range(3):
            for fight in trial.play(1, number, outlook):
                assert len(set(fight.acted)) == len(fight.acted)
                for fighter in fight.fighters:
                    assert not (trial.rules.is_up(fighter) and trial.rules.is_dead(fighter))
                    for pool in trial.rules.pools(fighter).values():
                        assert trial.rules.floor <= pool.current <= pool.max
        assert start == repr(trial.fight)
    assert outlook.draws < 1 and any(fate.drops for fate in outlook.sums.values())


def test_a_seed_gives_the_same_on_one_core_and_on_two(game, monkeypatch):
    monkeypatch.setattr(crew, "WORTH_SHARING", 0)
    monkeypatch.setattr(crew, "BATCH", 0)
    with crew.Crew(1) as one, crew.Crew(2) as two:
        alone = one.finish(mirror(game), 12, 7)
        assert two.finish(mirror(game), 12, 7) == alone and two._pool and not one._pool
        assert one.finish(mirror(game), 12, 8) != alone


def test_a_fight_in_progress_is_forecast_from_where_it_stands_and_not_changed(game):
    encounter = Encounter(game, "Now", game.options())
    hero = systems.examples(game, game.options())[0]
    encounter.do("join", "join", cast=[encounter.casting(hero)])
    with pytest.raises(Refusal, match="two sides"):
        Trial.of(encounter)
    encounter.do("join", "join", cast=[encounter.casting(hero)], copies=1, side="foes")
    encounter.do("start", "start")
    assert Trial.of(encounter).outlook(1, range(3)).fights == 3  # perhaps at an open question
    while encounter.scene.open:
        encounter.roll()
    encounter.do("join", "join", cast=[encounter.casting(hero)], copies=5, side="foes")
    before = Writer(encounter).encode()
    assert Trial.of(encounter).outlook(1, range(10)).wins < 0.2
    assert Writer(encounter).encode() == before


def test_the_interval_is_wilsons():
    outlook = Outlook()
    outlook.results.update(wins=81, losses=182)
    for p in outlook.interval:  # at each end, the result is 1.96 standard errors away
        assert abs(81 / 263 - p) / (p * (1 - p) / 263) ** 0.5 == pytest.approx(1.96, abs=1e-3)


def test_balancing_finds_the_value_nearest_to_what_is_wanted():
    class Slope:
        def play(self, value, fights, seed):
            losses = fights * value // 40
            (outlook := Outlook()).results.update(wins=fights - losses, losses=losses)
            yield outlook

    *_, curve = balance.search(Slope(), lambda value: value, range(1, 41), 0.675, 1)
    assert balance.best(curve, 0.675) == 13 and {12, 14} <= set(curve) and len(curve) < 14

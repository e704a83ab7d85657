"""What a forecast must keep to, in every game."""

import pytest

from arpdesk import systems
from arpdesk.core.errors import Refusal
from arpdesk.engine.commands import Join, Start
from arpdesk.engine.encounter import Encounter
from arpdesk.forecast import balance, worker_pool
from arpdesk.forecast.result import ForecastResult
from arpdesk.forecast.simulation import Simulation, tactics_of
from arpdesk.storage.fights.encounter_file import Writer
from tests.table import switched


@pytest.fixture(params=list(systems.installed()))
def game(request):
    return systems.system(request.param)


def mirror(game, options=None, tactics=None):
    everyone = systems.examples(game, options := options or game.options())
    return Simulation.between(game, options, everyone, everyone, tactics)


@pytest.mark.parametrize("switched_on", [False, True])
def test_simulated_fights_keep_their_bounds_and_leave_the_start_alone(game, switched_on):
    options, result = switched(game, switched_on), ForecastResult()
    for tactic in tactics_of(game).kinds:
        simulation = mirror(game, options, {"foes": tactic})
        start = repr(simulation.fight)
        for number in range(3 if game.id == "arpijia" else 8):  # it has four tactics
            for fight in simulation.play(1, number, result):
                assert len(set(fight.acted)) == len(fight.acted)
                for combatant in fight.combatants:
                    assert not (
                        simulation.rules.is_up(combatant) and simulation.rules.is_dead(combatant)
                    )
                    for pool in simulation.rules.pools(combatant).values():
                        assert simulation.rules.min_pool_value <= pool.current <= pool.max
        assert start == repr(simulation.fight)
    assert result.draws < 1 and any(fate.drops for fate in result.sums.values())


def test_a_seed_gives_the_same_on_one_core_and_on_two(game, monkeypatch):
    monkeypatch.setattr(worker_pool, "WORTH_SHARING", 0)
    monkeypatch.setattr(worker_pool, "BATCH", 0)
    with worker_pool.WorkerPool(1) as one, worker_pool.WorkerPool(2) as two:
        alone = one.finish(mirror(game), 12, 7)
        assert two.finish(mirror(game), 12, 7) == alone and two._pool and not one._pool
        assert one.finish(mirror(game), 12, 8) != alone


def test_a_fight_in_progress_is_forecast_from_where_it_stands_and_not_changed(game):
    encounter = Encounter(game, "Now", game.options())
    hero = systems.examples(game, game.options())[0]
    encounter.do("join", Join([encounter.add_source(hero)]))
    with pytest.raises(Refusal, match="two sides"):
        Simulation.of(encounter)
    encounter.do("join", Join([encounter.add_source(hero)], copies=1, side="foes"))
    encounter.do("start", Start())
    assert Simulation.of(encounter).run(1, range(3)).fights == 3  # perhaps at an open question
    while encounter.state.open:
        encounter.roll()
    encounter.do("join", Join([encounter.add_source(hero)], copies=5, side="foes"))
    before = Writer(encounter).encode()
    assert Simulation.of(encounter).run(1, range(10)).wins < 0.2
    assert Writer(encounter).encode() == before


def test_the_interval_is_wilsons():
    result = ForecastResult()
    result.endings.update(wins=81, losses=182)
    for p in result.interval:  # at each end, the result is 1.96 standard errors away
        assert abs(81 / 263 - p) / (p * (1 - p) / 263) ** 0.5 == pytest.approx(1.96, abs=1e-3)


def test_balancing_finds_the_value_nearest_to_what_is_wanted():
    class Slope:
        def play(self, value, fights, seed):
            losses = fights * value // 40
            (result := ForecastResult()).endings.update(wins=fights - losses, losses=losses)
            yield result

    *_, curve = balance.search(Slope(), lambda value: value, range(1, 41), "hard", 1)
    assert balance.best(curve, "hard") == 13 and {12, 14} <= set(curve) and len(curve) < 14

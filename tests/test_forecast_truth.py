"""What a GM must be able to trust in a forecast: who fights, the word, the reasons, the advice."""

import json
import pickle
from collections import deque

import pytest

from arpdesk import systems
from arpdesk.core.errors import Refusal
from arpdesk.core.roster.bestiary import template_of
from arpdesk.engine.commands import Reorder
from arpdesk.engine.rules import rules_of
from arpdesk.forecast import balance, why, worker_pool
from arpdesk.forecast.result import Fate, ForecastResult
from arpdesk.forecast.simulation import Simulation, line_up
from tests.support import make

# For each game: the name of its life, and attack lines that are sure to hit for about so much.
BLOCKS = {
    "arpijia": ("health", "Hit +50 {} blade"),
    "arcanis": ("hp", "Hit {}"),
    "arcanist": ("health", "Hit 90 1d2+{} melee"),
    "illevar": ("hp", "Hit +50 d2+{}"),
    "tainted-arena": ("ep", "Hit +99 1d2+{} blunt"),
}


@pytest.fixture(params=[id for id in BLOCKS if id in systems.installed()])
def game(request):
    return systems.system(request.param)


def block(game, name, life, damage, **fields):
    pool, line = BLOCKS[game.id]
    return make(name, game.id, kind="npc", attacks=line.format(damage), **{pool: life}, **fields)


def between(game, party, foes):
    return Simulation.between(game, game.options(), party, foes)


def test_a_mirror_match_that_the_first_blow_decides_is_even(game):
    twin = block(game, "Twin", 4, 30)
    result = between(game, [twin], [twin]).run(1, range(200))
    share = result.wins / (1 - result.draws)
    if rules_of(game).settles_the_order:  # its rule gives a tie to whoever joined first
        assert share > 0.5
    else:
        assert share == pytest.approx(0.5, abs=0.1)


def test_an_order_that_the_gm_has_arranged_is_kept(game):
    twin = block(game, "Twin", 400, 1)
    encounter = line_up(game, game.options(), [twin], [twin])
    encounter.do("", Reorder("c2", 0))
    simulation = Simulation.of(encounter)
    openers = (next(simulation.play(1, n, ForecastResult())).active_id for n in range(8))
    # Illevar rolls its initiative as the fight starts, whatever was arranged.
    assert set(openers) == ({"c1", "c2"} if game.id == "illevar" else {"c2"})


def test_the_dead_do_not_fight(game):
    hero, giant = block(game, "Hero", 9, 9), block(game, "Giant", 900, 90, status="dead")
    rat = block(game, "Rat", 1, 1)
    simulation = between(game, [hero], [giant, rat])
    assert "The dead are left out: Giant." in simulation.remarks
    assert {name for _, name in simulation.run(1, range(5)).dealt} <= {"Hero", "Rat"}
    with pytest.raises(Refusal, match=r"nobody standing\. The dead are left out: Giant"):
        between(game, [hero], [giant])


def test_a_phase_counts(game):
    def taken(**fields):
        foe = block(game, "Boss", 40, 1, **fields)
        return between(game, [block(game, "Hero", 900, 10)], [foe]).run(1, range(8)).taken

    assert taken(phases="At 35: attacks deal +40")["party", "Hero"] > 3 * taken()["party", "Hero"]


def made_up(**counts):
    """Return a result with so many fights of each kind."""
    kinds = {
        "clean": ("wins", Fate()),
        "dropped": ("wins", Fate(1, 0, 5)),
        "died": ("wins", Fate(1, 1, 9)),
        "lost": ("losses", Fate(1, 0, 9)),
    }
    result = ForecastResult()
    for kind, count in counts.items():
        for _ in range(count):
            result.count(result.fights, kinds[kind][0], 3, {"c1": kinds[kind][1]}, 10)
    return result


@pytest.mark.parametrize(
    ("counts", "word"),
    [
        ({"clean": 100}, "trivial"),
        ({"clean": 60, "dropped": 40}, "easy"),
        ({"clean": 40, "dropped": 60}, "fair"),
        ({"clean": 70, "died": 30}, "hard"),
        ({"clean": 40, "died": 60}, "deadly"),
        ({"clean": 60, "lost": 40}, "hard"),
        ({"clean": 10, "lost": 90}, "hopeless"),
    ],
)
def test_the_word_weighs_the_cost(counts, word):
    assert made_up(**counts).difficulty == word


def test_the_typical_fight_is_the_middle_one_and_the_bad_one_is_among_the_worst():
    result = made_up(lost=10, clean=30, dropped=60)
    assert [result.fight_at(sample.share) for sample in why.SAMPLES.values()] == [40, 0]


def test_a_log_tells_the_very_fight_that_was_counted(game):
    simulation = between(game, [block(game, "Hero", 9, 5)], [block(game, "Foe", 9, 5)] * 2)
    for number in range(4):
        result = simulation.run(3, [number])
        [rounds], told = result.rounds, [line.text for line in simulation.log_of(3, number)]
        ending = "party wins" if result.wins else "a draw" if result.draws else "party loses"
        assert any(f"{ending} after {rounds} round" in line for line in told)
        blows = sum(line.startswith("Hero") and "Hit" in line for line in told)
        assert blows == result.uses[("party", "Hero"), "Hit"]


def test_why_credits_the_damage_and_the_attacks_to_those_who_made_them(game):
    simulation = between(game, [block(game, "Hero", 500, 9)], [block(game, "Rat", 20, 3)] * 2)
    hero, rats = why.parts(simulation, result := simulation.run(1, range(4)))
    assert (hero.name, rats.name) == ("Hero", "Rat ×2")
    lingering = rats.taken + hero.taken - rats.dealt - hero.dealt  # as of Arcanist's broken ribs
    assert rats.taken >= hero.dealt >= 40 and hero.taken >= rats.dealt > 0
    assert bool(lingering) == bool(why.lingering(result))
    assert hero.uses["Hit"] >= 2 and "Hit" not in hero.never_used


def test_a_run_stops_at_its_margin_and_at_the_same_fight_on_two_cores(monkeypatch):
    monkeypatch.setattr(worker_pool, "WORTH_SHARING", 0)
    monkeypatch.setattr(worker_pool, "BATCH", 0.002)
    game = systems.system("illevar")
    twin, giant = block(game, "Twin", 4, 30), block(game, "Giant", 900, 30)
    even, lopsided = between(game, [twin], [twin]), between(game, [giant], [twin])
    with worker_pool.WorkerPool(1) as one, worker_pool.WorkerPool(2) as two:
        assert one.finish(lopsided, 9999, 1, 0.04).fights == 100
        alone = one.finish(even, 9999, 1, 0.04)
        assert alone.fights == 600  # as 1.96² / 4 / 0.04² is just that
        assert two.finish(even, 9999, 1, 0.04) == alone and two._pool


def test_a_result_does_not_grow_with_the_number_of_fights():
    few, many = (len(pickle.dumps(made_up(clean=n, died=n, lost=n))) for n in (300, 3000))
    assert few == many


def searched(game, party, foe, sought, wanted="hard"):
    foes = [foe] if sought == "strength" else []
    encounter = line_up(game, game.options(), party, foes)
    template = template_of(game, foe)
    balancing = balance.Balancing(encounter, {}, template, wanted, sought, 1, 1)
    with worker_pool.WorkerPool(1) as workers:
        return balancing, deque(balancing.search(workers, 1), maxlen=1).pop()


def test_balancing_says_when_no_number_reaches_the_aim(game):
    giant = block(game, "Giant", 9000, 90)
    balancing, curve = searched(game, [block(game, "Hero", 4, 1)], giant, "number", "easy")
    assert balancing.shortfall(curve).startswith("No number makes it easy: even 1 × Giant")


def test_the_command_line_scales_a_stat_block_and_says_why(cli):
    cli("new", "illevar", "Hero", "hp=12", "attacks=Jab +2 d8")
    cli("new", "illevar", "Ogre", "kind=npc", "hp=40", "attacks=Club +2 d10+10")
    words = "--party", "Hero", "--seed", 1, "--cores", 1
    search = "balance", *words, "--foe", "Ogre", "--find", "strength", "--difficulty", "hard"
    found = json.loads(cli(*search, "--json"))
    assert found["reaches_the_aim"] and int(found["fields"]["hp"]) == round(0.4 * found["value"])
    cli("new", "illevar", "Whelp", "kind=npc", *map("=".join, found["fields"].items()))
    told = cli("simulate", *words, "--foes", "Whelp", "--fights", 200, "--why", "--log", "bad")
    assert ": hard\n" in told and "Uses: Club" in told and "The party loses after" in told

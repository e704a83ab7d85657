"""Forecasting a fight."""

import json
import random
from argparse import Namespace as Arguments

from arpdesk.commands.words import characters_named, pairs
from arpdesk.core.field_io import with_options
from arpdesk.core.text import counted, percent
from arpdesk.engine.fight import Side
from arpdesk.forecast.result import ForecastResult
from arpdesk.forecast.simulation import MAX_ROUNDS, Simulation, caveat
from arpdesk.forecast.worker_pool import WorkerPool
from arpdesk.storage.campaign import Campaign


def simulate(campaign: Campaign, arguments: Arguments) -> None:
    party, foes = (
        [each for name in names for each in characters_named(campaign, name)]
        for names in (arguments.party, arguments.foes)
    )
    game = campaign.game(party[0].system)
    usual = campaign.options(game) if campaign.plays(game) else party[0].options
    tactics: dict[Side, str] = {"party": arguments.party_tactic, "foes": arguments.foes_tactic}
    simulation = Simulation.between(
        game, with_options(usual, pairs(arguments.option)), party, foes, tactics
    )
    seed = random.randrange(10**6) if arguments.seed is None else arguments.seed
    with WorkerPool(max(0, arguments.cores)) as workers:
        outlook = workers.finish(simulation, arguments.fights, seed)
    if arguments.json:
        print(json.dumps(_as_json(simulation, outlook) | {"seed": seed}))
    else:
        _describe(simulation, outlook)
        print(f"{counted(outlook.fights, 'fight')}, seed {seed}. {caveat(game)}")


def _as_json(simulation: Simulation, outlook: ForecastResult) -> dict[str, object]:
    return {
        "fights": outlook.fights,
        "party_wins": outlook.wins,
        "draws": outlook.draws,
        "interval": outlook.interval,
        "mean_rounds": outlook.mean_rounds,
        "difficulty": outlook.difficulty if outlook.is_telling else None,
        "rounds": dict(sorted(outlook.rounds.items())),
        "party": [
            {"name": each.name, **outlook.fate(each.id)._asdict()} for each in simulation.party
        ],
    }


def _describe(simulation: Simulation, outlook: ForecastResult) -> None:
    low, high = outlook.interval
    word = outlook.difficulty if outlook.is_telling else "too few fights to judge"
    print(f"The party wins {percent(outlook.wins)} ({low:.1%} to {high:.1%}): {word}")
    if outlook.draws:
        print(f"Draws, with both sides down or at {MAX_ROUNDS} rounds: {percent(outlook.draws)}")
    print(f"It lasts {outlook.mean_rounds:.1f} rounds on average")
    for each in simulation.party:
        fate = outlook.fate(each.id)
        print(f"  {each.name}: drops {percent(fate.drops)}, {fate.cost(simulation.life_of(each))}")

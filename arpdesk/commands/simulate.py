"""The `simulate` command, which forecasts a fight."""

import json
import random
from argparse import Namespace as Arguments
from typing import Any

from arpdesk.commands.words import characters_named, pairs
from arpdesk.core.field_io import with_options
from arpdesk.core.system import System
from arpdesk.core.text import counted, percent
from arpdesk.engine.fight import Side
from arpdesk.forecast.result import ForecastResult
from arpdesk.forecast.simulation import MAX_ROUNDS, Simulation, caveat
from arpdesk.forecast.worker_pool import WorkerPool
from arpdesk.storage.campaign import Campaign


def simulate(campaign: Campaign, arguments: Arguments) -> None:
    """Play a fight many times, and print how it tends to end."""
    party, foes = (
        [each for name in names for each in characters_named(campaign, name)]
        for names in (arguments.party, arguments.foes)
    )
    game = campaign.game(party[0].system)
    usual = campaign.options(game) if campaign.plays(game) else party[0].options
    simulation = Simulation.between(
        game, with_options(usual, pairs(arguments.option)), party, foes, tactics_in(arguments)
    )
    report(game, simulation, arguments)


def tactics_in(arguments: Arguments) -> dict[Side, str]:
    return {"party": arguments.party_tactic, "foes": arguments.foes_tactic}


def report(game: System[Any], simulation: Simulation, arguments: Arguments) -> None:
    """Play as many fights as the arguments ask for, and print the result."""
    seed = random.randrange(10**6) if arguments.seed is None else arguments.seed
    with WorkerPool(max(0, arguments.cores)) as workers:
        result = workers.finish(simulation, arguments.fights, seed)
    if arguments.json:
        print(json.dumps(_as_json(simulation, result) | {"seed": seed}))
    else:
        _describe(simulation, result)
        print(f"{counted(result.fights, 'fight')}, seed {seed}. {caveat(game)}")


def _as_json(simulation: Simulation, result: ForecastResult) -> dict[str, object]:
    return {
        "fights": result.fights,
        "party_wins": result.wins,
        "draws": result.draws,
        "interval": result.interval,
        "mean_rounds": result.mean_rounds,
        "difficulty": result.difficulty if result.has_enough_fights else None,
        "rounds": dict(sorted(result.rounds.items())),
        "party": [
            {"name": each.name, **result.fate(each.id)._asdict()} for each in simulation.party
        ],
    }


def _describe(simulation: Simulation, result: ForecastResult) -> None:
    low, high = result.interval
    word = result.difficulty if result.has_enough_fights else "too few fights to judge"
    print(f"The party wins {percent(result.wins)} ({low:.1%} to {high:.1%}): {word}")
    if result.draws:
        print(f"Draws, with both sides down or at {MAX_ROUNDS} rounds: {percent(result.draws)}")
    print(f"It lasts {result.mean_rounds:.1f} rounds on average")
    for each in simulation.party:
        fate = result.fate(each.id)
        print(f"  {each.name}: drops {percent(fate.drops)}, {fate.cost(simulation.life_of(each))}")

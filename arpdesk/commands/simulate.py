"""The `simulate` command, which forecasts a fight."""

import json
import random
from argparse import Namespace as Arguments
from typing import Any

from arpdesk.commands.words import characters_named, pairs
from arpdesk.core.character import Character, Options
from arpdesk.core.errors import Refusal
from arpdesk.core.field_io import with_options
from arpdesk.core.system import System
from arpdesk.core.text import counted, percent
from arpdesk.engine.fight import SIDES, Side
from arpdesk.forecast import why
from arpdesk.forecast.result import ForecastResult
from arpdesk.forecast.simulation import MAX_ROUNDS, Simulation, caveat
from arpdesk.forecast.worker_pool import WorkerPool
from arpdesk.storage.campaign import Campaign


def simulate(campaign: Campaign, arguments: Arguments) -> None:
    """Play a fight many times, and print how it tends to end."""
    game, options, party, foes = sides_in(campaign, arguments)
    report(game, Simulation.between(game, options, party, foes, tactics_in(arguments)), arguments)


def sides_in(
    campaign: Campaign, arguments: Arguments
) -> tuple[System[Any], Options, list[Character], list[Character]]:
    """Return the game, its options, the party and the foes that the arguments name."""
    party, foes = (
        [each for name in names for each in characters_named(campaign, name)]
        for names in (arguments.party, arguments.foes)
    )
    game = campaign.game(party[0].system)
    usual = campaign.options(game) if campaign.plays(game) else party[0].options
    return game, with_options(usual, pairs(arguments.option)), party, foes


def tactics_in(arguments: Arguments) -> dict[Side, str]:
    return {"party": arguments.party_tactic, "foes": arguments.foes_tactic}


def seed_in(arguments: Arguments) -> int:
    return random.randrange(10**6) if arguments.seed is None else int(arguments.seed)


def report(game: System[Any], simulation: Simulation, arguments: Arguments) -> None:
    """Play as many fights as the arguments ask for, and print the result."""
    if not 0 <= arguments.within <= 50:
        raise Refusal("--within is from 0 to 50 points.")
    seed, sample = seed_in(arguments), why.SAMPLES.get(arguments.log)
    with WorkerPool(max(0, arguments.cores)) as workers:
        result = workers.finish(simulation, arguments.fights, seed, arguments.within / 100)
    lines = simulation.log_of(seed, result.fight_at(sample.share)) if sample else []
    if arguments.json:
        told = {"log": [line.text for line in lines]} if sample else {}
        print(json.dumps(_as_json(simulation, result) | {"seed": seed} | told))
        return
    _describe(simulation, result)
    if arguments.why:
        _say_why(simulation, result)
    remarks = filter(None, [simulation.remarks, caveat(game)])
    print(f"{counted(result.fights, 'fight')}, seed {seed}.", *remarks)
    if sample:
        print(f"\n{sample.title}. {sample.text}")
        for line in lines:
            indent = "\n" if line.kind == "section" else "  " if line.kind == "head" else "    "
            print(indent + line.text)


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
        "someone_drops": result.someone_drops,
        "someone_dies": result.someone_dies,
        "left_out": simulation.dead,
        "why": [part._asdict() for part in why.parts(simulation, result)],
    }


def _describe(simulation: Simulation, result: ForecastResult) -> None:
    print(result.verdict)
    if result.draws:
        print(f"Draws, with both sides down or at {MAX_ROUNDS} rounds: {percent(result.draws)}")
    print(f"It lasts {result.mean_rounds:.1f} rounds on average. {result.cost}")
    for each in simulation.party:
        fate = result.fate(each.id)
        print(f"  {each.name}: drops {percent(fate.drops)}, {fate.cost(simulation.life_of(each))}")


def _say_why(simulation: Simulation, result: ForecastResult) -> None:
    parts = why.parts(simulation, result)
    for side in SIDES:
        print(f"The {side}, in an average fight:")
        for part in (each for each in parts if each.side == side):
            print(f"  {part.name}: deals {part.dealt:,.0f} and takes {part.taken:,.0f}")
            for line in part.lines:
                print(f"    {line}")
    if lingering := why.lingering(result):
        print(lingering)

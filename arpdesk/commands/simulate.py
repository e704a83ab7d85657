"""Forecasting a fight."""

import json
import random
from argparse import Namespace as Arguments

from arpdesk.commands.words import characters_named, pairs
from arpdesk.core.combat.fight import Side
from arpdesk.core.fields import with_options
from arpdesk.core.forecast.crew import Crew
from arpdesk.core.forecast.outlook import Outlook
from arpdesk.core.forecast.trial import MOST_ROUNDS, Trial, caveat
from arpdesk.core.text import counted, percent
from arpdesk.storage.campaign import Campaign


def simulate(campaign: Campaign, arguments: Arguments) -> None:
    party, foes = (
        [each for name in names for each in characters_named(campaign, name)]
        for names in (arguments.party, arguments.foes)
    )
    game = campaign.game(party[0].system)
    usual = campaign.options(game) if campaign.plays(game) else party[0].options
    tactics: dict[Side, str] = {"party": arguments.party_tactic, "foes": arguments.foes_tactic}
    trial = Trial.between(game, with_options(usual, pairs(arguments.option)), party, foes, tactics)
    seed = random.randrange(10**6) if arguments.seed is None else arguments.seed
    with Crew(max(0, arguments.cores)) as crew:
        outlook = crew.finish(trial, arguments.fights, seed)
    if arguments.json:
        print(json.dumps(_as_json(trial, outlook) | {"seed": seed}))
    else:
        _tell(trial, outlook)
        print(f"{counted(outlook.fights, 'fight')}, seed {seed}. {caveat(game)}")


def _as_json(trial: Trial, outlook: Outlook) -> dict[str, object]:
    return {
        "fights": outlook.fights,
        "party_wins": outlook.wins,
        "draws": outlook.draws,
        "interval": outlook.interval,
        "mean_rounds": outlook.mean_rounds,
        "difficulty": outlook.difficulty if outlook.is_telling else None,
        "rounds": dict(sorted(outlook.rounds.items())),
        "party": [{"name": each.name, **outlook.fate(each.id)._asdict()} for each in trial.party],
    }


def _tell(trial: Trial, outlook: Outlook) -> None:
    low, high = outlook.interval
    word = outlook.difficulty if outlook.is_telling else "too few fights to judge"
    print(f"The party wins {percent(outlook.wins)} ({low:.1%} to {high:.1%}): {word}")
    if outlook.draws:
        print(f"Draws, with both sides down or at {MOST_ROUNDS} rounds: {percent(outlook.draws)}")
    print(f"It lasts {outlook.mean_rounds:.1f} rounds on average")
    for each in trial.party:
        fate = outlook.fate(each.id)
        print(f"  {each.name}: drops {percent(fate.drops)}, {fate.cost(trial.life_of(each))}")

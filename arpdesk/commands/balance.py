"""The `balance` command, which finds the foes that make a fight as hard as is wanted."""

import json
from argparse import Namespace as Arguments
from collections import deque
from typing import Any

from arpdesk.commands.simulate import seed_in, sides_in, tactics_in
from arpdesk.core import field_io
from arpdesk.core.errors import Refusal
from arpdesk.core.roster.bestiary import Template, bestiary, template_of
from arpdesk.core.system import System
from arpdesk.core.text import fold, look_up
from arpdesk.forecast.balance import MAX_FOES, WANTED, Balancing, best
from arpdesk.forecast.simulation import line_up
from arpdesk.forecast.worker_pool import WorkerPool
from arpdesk.storage.campaign import Campaign


def balance(campaign: Campaign, arguments: Arguments) -> None:
    """Print each value that was tried, and the one that comes nearest to the aim."""
    game, options, party, foes = sides_in(campaign, arguments)
    template, seed = _template(campaign, game, arguments.foe), seed_in(arguments)
    wanted = look_up(arguments.difficulty, {word: word for word in WANTED}, "difficulty")
    usual_count = 1 if arguments.find == "strength" else min(len(party), MAX_FOES)
    count = usual_count if arguments.count is None else arguments.count
    if not 1 <= count <= MAX_FOES:
        raise Refusal(f"--count is from 1 to {MAX_FOES}.")
    level = template.usual[0] if arguments.level is None else arguments.level
    encounter, tactics = line_up(game, options, party, foes), tactics_in(arguments)
    balancing = Balancing(encounter, tactics, template, wanted, arguments.find, count, level)
    if (legal := balancing.levels) and not legal[0] <= level <= legal[1]:
        raise Refusal(f"For {template.name}, --level is from {legal[0]} to {legal[1]}.")
    with WorkerPool(max(0, arguments.cores)) as workers:
        curve = dict(sorted(deque(balancing.search(workers, seed), maxlen=1).pop().items()))
    found, shortfall = best(curve, wanted), balancing.shortfall(curve)
    fields = _scaled_fields(balancing, found)
    if arguments.json:
        tried = [
            {"value": at, "fights": r.fights, "party_wins": r.wins, "difficulty": r.difficulty}
            for at, r in curve.items()
        ]
        told = {"value": found, "reaches_the_aim": not shortfall, "fields": fields}
        print(json.dumps(told | {"tried": tried, "seed": seed}))
        return
    for at, result in curve.items():
        print(f"{'*' if at == found else ' '} {balancing.words(at, result)}")
    print(shortfall or f"Take {balancing.title(found)}.", f"Seed {seed}.")
    for name, text in fields.items():
        print(f"  {name}={text}")


def _template(campaign: Campaign, game: System[Any], name: str) -> Template:
    """Return a template of the campaign's character of this name, or else the bestiary's."""
    if any(fold(name) in (fold(row.name), fold(row.id)) for row in campaign.roster()):
        if (character := campaign.find(name)).system != game.id:
            raise Refusal(f"{character.name} is not for {game.name}. A fight is of one game.")
        return template_of(game, character)
    return look_up(name, {each.name: each for each in bestiary(game).templates}, "kind of foe")


def _scaled_fields(balancing: Balancing, value: int) -> dict[str, str]:
    """Return the fields that change when a stat block is scaled as was found."""
    game, original = balancing.encounter.game, balancing.template.pattern
    if balancing.sought != "strength" or not (original and game.blocks):
        return {}
    was, now = (field_io.cells_of(game, who) for who in (original, balancing.foes(value)[0]))
    names = game.blocks.life, "attacks", "powers", "phases"
    return {name: str(now[name]).replace("\n", " | ") for name in names if now[name] != was[name]}

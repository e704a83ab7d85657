"""What a starter creature's level means, by play. Run: python benchmarks/creatures.py [GAME ...]"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from random import Random
from statistics import mean

import balance
from measure import report, scratch_home

from arpdesk.core.roster import npcs
from arpdesk.core.roster.bestiary import Template, bestiary
from arpdesk.core.roster.upkeep_rules import upkeep_of
from arpdesk.forecast.simulation import Simulation
from arpdesk.systems import system

TOP_LEVELS = {"arpijia": 20, "illevar": 10, "tainted-arena": 10}  # the games that have levels
PARTIES = {"arpijia": 50, "illevar": 250, "tainted-arena": 50}  # for each cell
FIGHTS = 2  # for each party
SEED = "table"  # the creatures were tuned with other seeds


@cache
def templates(game_id: str, *, of_creatures: bool) -> list[Template]:
    game = system(game_id)
    field = upkeep_of(game).creature_field[0]
    creatures = {id for id, entry in game.library.items() if getattr(entry, "creature", False)}
    return [
        each
        for each in bestiary(game).templates
        if bool(creatures & {*each.fields.get(field, ())}) == of_creatures
    ]


@cache
def four_heroes(game_id: str, level: int, number: int) -> list:
    """Draw a party of different Classes. In the small games, they are the bestiary's people."""
    chance = Random(f"{SEED} {level} {number}")
    if game_id == "arpijia":
        return balance.party(4, level, chance)
    heroes, kinds = [], templates(game_id, of_creatures=False)
    for kind in (chance.sample(kinds, len(kinds)) * 2)[:4]:
        heroes += npcs.generate(system(game_id), kind, 1, level, level, chance.getrandbits(32))
    return [hero.model_copy(update={"kind": "pc"}) for hero in heroes]


def party_wins(game_id: str, level: int, foes_level: int) -> list[float]:
    """Return, for each creature, the percentage that parties win against what counts as four."""
    game, chance = system(game_id), Random(f"{SEED} {level} against {foes_level}")

    def share(template: Template, number: int) -> float:
        count, seed = round(4 / template.counts_as), chance.getrandbits(32)
        foes = list(npcs.generate(game, template, count, foes_level, foes_level, seed))
        heroes = four_heroes(game_id, level, number)
        return Simulation.between(game, game.options(), heroes, foes).run(seed, range(FIGHTS)).wins

    creatures, parties = templates(game_id, of_creatures=True), range(PARTIES[game_id])
    return [100 * mean(share(each, number) for number in parties) for each in creatures]


def measure(game_id: str, each_of) -> None:
    top, creatures = TOP_LEVELS[game_id], templates(game_id, of_creatures=True)
    for times, least, most, title in ((1, 50, 95, "their own"), (3, 0, 9.9, "thrice their")):
        levels = range(1, top // times + 1)
        columns = [*each_of(partial(party_wins, game_id), levels, [times * at for at in levels])]
        rows = [
            [creature.name, round(4 / creature.counts_as), *map(round, wins)]
            for creature, wins in zip(creatures, zip(*columns, strict=True), strict=True)
        ]
        balance.table([f"% won against {title} level", "foes", *levels], rows)
        cells = [won for column in columns for won in column]
        misses = sum(not least <= won <= most for won in cells)
        what = f"{system(game_id).name}: cells outside {least} to {most} %"
        report(what, misses, 0, f"of {len(cells)}", f"{min(cells):.0f} to {max(cells):.0f} %")


def main() -> None:
    with scratch_home(), ProcessPoolExecutor() as pool:
        for game_id in sys.argv[1:] or TOP_LEVELS:
            measure(game_id, pool.map)


if __name__ == "__main__":
    main()

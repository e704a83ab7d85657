"""Arpijia's starter Classes and tactics, by play. Run: python benchmarks/balance.py"""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import combinations
from random import Random
from statistics import mean, stdev

from measure import scratch_home

from arpdesk.core.field_io import with_fields
from arpdesk.forecast.result import Z_95
from arpdesk.forecast.simulation import Simulation
from arpdesk.systems.arpijia import SYSTEM
from arpdesk.systems.arpijia.content.entries import Class
from arpdesk.systems.arpijia.tactics import TACTICS
from arpdesk.systems.arpijia.upkeep import UPKEEP

LEVELS = (1, 5, 10, 20)
GEAR = {"armor": "medium", "weapons": "one-handed-sword"}
EXTRA = {"kind": "npc", "armor": "medium", "damage": "5", "health": "200"}
BUILDS = 1000
MATCHES = 16  # for each pair of Classes at each level, and for each tactic
FIGHTS = 3  # of a match, from each side
MIRRORS = [(id, "plain") for id in ("careful", "aggressive", "focus")]
MIRRORS += [(id, "careful") for id in ("aggressive", "focus")]


@cache
def classes() -> dict[str, str]:
    return {each.id: each.name for each in SYSTEM.library.of(Class)}


def hero(class_: str, level: int, build: int):
    """A build draws the Lineage, picks and Specialties, alike for every Class."""
    fields = {"class": class_, "level": str(level), **GEAR}
    blank = with_fields(SYSTEM, SYSTEM.new(f"{class_} {build}"), fields)
    return SYSTEM.edited(blank, lambda it: UPKEEP.fill(it, SYSTEM.library, Random(build)))


def party(size: int, level: int, chance: Random) -> list:
    return [hero(id, level, chance.randrange(BUILDS)) for id in chance.sample([*classes()], size)]


def play(ours, theirs, chance: Random, tactics=None):
    simulation = Simulation.between(SYSTEM, SYSTEM.options(), ours, theirs, tactics)
    return simulation.run(chance.getrandbits(32), range(FIGHTS))


def match(ours, theirs, chance: Random, tactics=("", "")) -> tuple[float, Counter]:
    """Our share, and the rounds. Sides are swapped, since the party wins ties for first move."""
    home = play(ours, theirs, chance, dict(zip(("party", "foes"), tactics, strict=True)))
    away = play(theirs, ours, chance, dict(zip(("foes", "party"), tactics, strict=True)))
    share = (home.wins + home.draws / 2 + 1 - away.wins - away.draws / 2) / 2
    return share, home.rounds + away.rounds


def class_match(level: int, pair: tuple[str, str], number: int) -> tuple[float, Counter]:
    chance = Random(f"{level} {pair} {number}")
    companions, build = party(3, level, chance), chance.randrange(BUILDS)
    ours, theirs = ([*companions, hero(id, level, build)] for id in pair)
    return match(ours, theirs, chance)


def mirror_match(level: int, tactics: tuple[str, str], number: int) -> float:
    """At level 0, extras with no Class."""
    chance = Random(f"{level} {number}")
    extra = with_fields(SYSTEM, SYSTEM.new("Extra"), EXTRA)
    side = party(4, level, chance) if level else [extra] * 4
    return match(side, side, chance, tactics)[0]


def with_interval(shares: list[float]) -> str:
    """At 95 %, from the spread between matches, since the fights of one share their builds."""
    return f"{100 * mean(shares):.0f} ± {100 * Z_95 * stdev(shares) / len(shares) ** 0.5:.0f}"


def table(head: list, rows: list[list]) -> None:
    for cells in (head, ["---"] * len(head), *rows):
        print("|", " | ".join(map(str, cells)), "|")
    print(flush=True)


def class_table(each_of, levels=LEVELS, matches=range(MATCHES)) -> None:
    jobs = [(at, pair, n) for at in levels for pair in combinations(classes(), 2) for n in matches]
    shares = {(id, at): [] for id in classes() for at in levels}
    rounds = {at: Counter() for at in levels}
    results = each_of(class_match, *zip(*jobs, strict=True))
    for (at, (ours, theirs), _), (share, lengths) in zip(jobs, results, strict=True):
        shares[ours, at].append(share)
        shares[theirs, at].append(1 - share)
        rounds[at] += lengths
    rows = [
        [name, *(with_interval(shares[id, at]) for at in levels)] for id, name in classes().items()
    ]
    rows.append(["mean rounds", *(f"{mean(rounds[at].elements()):.1f}" for at in levels)])
    usual = (mean(3 <= length <= 6 for length in rounds[at].elements()) for at in levels)
    rows.append(["% of 3 to 6 rounds", *(f"{100 * share:.0f}" for share in usual)])
    table(["% won", *(f"level {at}" for at in levels)], rows)


def tactic_table(each_of) -> None:
    def row(pair: tuple[str, str]) -> list[str]:
        cells = [" against ".join(TACTICS.kinds[id].title for id in pair)]
        for level in (0, *LEVELS):
            shares = each_of(mirror_match, [level] * MATCHES, [pair] * MATCHES, range(MATCHES))
            cells.append(with_interval(list(shares)))
        return cells

    table(["% won", "extras", *(f"level {at}" for at in LEVELS)], [*map(row, MIRRORS)])


def main() -> None:
    with scratch_home(), ProcessPoolExecutor() as pool:
        for print_table in (class_table, tactic_table):
            print_table(pool.map)


if __name__ == "__main__":
    main()

"""Arpijia's forecast against release 1's, from git. Run: python benchmarks/first_release.py"""

import shutil
import sys
import tomllib
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from random import Random
from statistics import mean
from types import ModuleType, SimpleNamespace

from balance import LEVELS, party, with_interval
from measure import ROOT, arpdesk, git, in_turns, report, scratch_home, unpack_release_1

from arpdesk.forecast.simulation import Simulation
from arpdesk.systems.arpijia import SYSTEM
from arpdesk.systems.arpijia.play.strike import Strike

# The last commit with release 1's tactic. It plays the same seeded fights, on today's engine.
OLD_TACTIC = "e897463"
TIMED_FIGHTS = 2000  # in each of four runs, of which the first is a warm-up
PARTIES, FIGHTS = 125, 10  # at each of four levels, and from each side: 10,000 in all


def speed(folder: Path) -> None:
    """The five example characters fight themselves and Kestrel. Release 1 makes them for both."""
    release = unpack_release_1(folder / "release")
    old_home, new_home = folder / "old", folder / "new"
    examples = tomllib.loads((release / "resources/examples/arpijia.toml").read_text("utf-8"))
    six = [name for name, fields in examples.items() if "class" in fields]
    for name in six:
        fields = (f"{field}={value}" for field, value in examples[name].items())
        arpdesk(release, old_home, "new", "arpijia", name, *fields)
    shutil.copytree(old_home, new_home)
    words = ["simulate", "--party", *six[:5], "--foes", *six, "--fights", str(TIMED_FIGHTS)]
    words += ["--seed", "1", "--cores", "1"]
    old, new = in_turns(
        partial(arpdesk, release, old_home, *words),
        partial(arpdesk, ROOT, new_home, *words),
        rounds=3,
    )
    detail = f"{new:.1f} s against {old:.1f} s for {TIMED_FIGHTS} fights"
    report("Five against six with Classes, against release 1", new / old, 0.4, "×", detail)


def old_blow(*attack) -> SimpleNamespace:
    """Return an attack's sums as the old tactic reads them, with its target's Evasion."""
    strike = Strike(*attack)
    blow, target = strike.blow(), strike.target
    sums = {name: getattr(blow, name) for name in ("harms", "physical", "magical")}
    bonus = blow.bonus + target.stat("exposed")
    return SimpleNamespace(evasion=target.stat("evasion"), bonus=bonus, **sums)


@cache
def old_tactic() -> type:
    """Load the old Careful tactic as a package of its own."""
    path = "arpdesk/systems/arpijia/tactics"
    attack = "strike.attacker, strike.technique, strike.target, strike.extra_ap"
    for file, name in (("worth", "old.worth"), ("weighing", "old.weighing"), ("__init__", "old")):
        source = git("show", f"{OLD_TACTIC}:{path}/{file}.py").decode()
        module = sys.modules[name] = ModuleType(name)
        source = source.replace("strike.blow()", f"Blow({attack})")
        exec(source.replace(path.replace("/", "."), "old"), vars(module))
        module.Blow = old_blow
    return module.Careful


def mirror_match(level: int, number: int) -> float:
    """Return the share of fights that today's tactic wins, from both sides. A draw is no win."""
    chance = Random(f"old against new {level} {number}")
    four = party(4, level, chance)
    simulation = Simulation.between(SYSTEM, SYSTEM.options(), four, four)
    old = old_tactic()(simulation.rules)
    home, away = (
        replace(simulation, sides={**simulation.sides, side: old}).run(
            chance.getrandbits(32), range(FIGHTS)
        )
        for side in ("foes", "party")
    )
    return (home.wins + 1 - away.wins - away.draws) / 2


def strength() -> None:
    with ProcessPoolExecutor() as pool:
        shares = {at: [*pool.map(partial(mirror_match, at), range(PARTIES))] for at in LEVELS}
    every = [share for each in shares.values() for share in each]
    by_level = ", ".join(f"{100 * mean(each):.0f} at level {at}" for at, each in shares.items())
    detail = f"it wins {with_interval(every)} %: {by_level}"
    report("Mirrored fights that the tactic does not win", 100 - 100 * mean(every), 52, "%", detail)


def main() -> None:
    with scratch_home() as folder:
        speed(Path(folder))
        strength()


if __name__ == "__main__":
    main()

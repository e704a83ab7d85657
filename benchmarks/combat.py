"""Small and large fights, the odds table, and junk files. Run: python benchmarks/combat.py"""

import json
import os
import statistics
import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from builder import FRAME, add_examples
from measure import PEAK_MEMORY, in_turns, python, report, scratch_home, seconds, to_the_repaint

from arpdesk.engine.commands import Edit, EndTurn, Use

ANSWERS = 60
FIRST_RELEASE_MEGABYTES = 21.7  # its file of the fight that `long_fight` plays
VERSION_1 = Path(__file__).parent.parent / "tests" / "arpijia" / "encounter-1.json"
REFUSE = """
import pathlib, sys, time
from arpdesk.core.errors import Refusal, about
from arpdesk.storage.fights import encounter_file
start = time.perf_counter()
try:
    with about("junk"):
        encounter_file.decode(pathlib.Path(sys.argv[1]).read_bytes())
except Refusal:
    print(time.perf_counter() - start, flush=True)
"""


def junk_under(key: str, unit: str, around: str = "[@0]", **others: object):
    """Return a maker of valid JSON: a sound fight, but with one value repeated under a key."""
    data = json.loads(VERSION_1.read_bytes()) | others | {key: "@"}
    start, end = json.dumps(data).replace('"@"', around).encode().split(b"@")
    return lambda size: start + unit.encode() * (size // len(unit.encode())) + end


JUNK = {
    "noise": lambda size: Random(1).randbytes(size),
    "brackets": lambda size: b"[" * size,
    "empty lists in the log": junk_under("lines", "[],"),
    "sound lines and no steps": junk_under("lines", '["note","a",[],false],', timeline=[]),
    "empty states": junk_under("states", "{},"),
    "one vast step": junk_under("timeline", "[],", around="[[@0]]"),
    "one vast sheet": junk_under("cast", "[],", around='{"a":[@0]}'),
    "an unknown key": junk_under("junk", "[],"),
    "a vast name": junk_under("name", "😀a,", around='"@0"'),
    "numbers in version 2": junk_under("steps", "0,", version=2),
    "empty lists in version 2": junk_under("parts", "[],", version=2),
}


def step(encounter) -> None:
    """Answer, attack, or end the turn. Nobody drops, so the fight can be as long as is wanted."""
    fight, waiting = encounter.fight, encounter.state.open
    if waiting:
        encounter.roll() if waiting.program_roll else encounter.answer(0)
    elif (move := encounter.rules.actions(fight, fight.active)[0]).barred:
        encounter.do("next", EndTurn())
    else:
        target = fight.combatants[fight.combatants.index(fight.active) - 1]
        # Most are allies, but this is the fight by which the first release was measured.
        encounter.do("attack", Use(fight.active_id, move.id, [target.id], allowed_by_gm=True))


def make_fight(controller, combatants: int, lines: int = 0, rounds: int = 0):
    from arpdesk.core.field_io import with_fields

    encounter = controller.setup.new(controller.encounter.game)
    encounter.seed = "benchmark"
    terron = controller.session.campaign.find("Terron")
    sturdy = with_fields(encounter.game, terron, {"health": "900000", "ap_max": "20"})
    sturdy.id = "sturdy"  # or its copies would follow the roster's Terron when the fight starts
    for side, copies in (("party", combatants // 2), ("foes", combatants - combatants // 2)):
        controller.setup.join(encounter, [sturdy], copies, side)
    controller.setup.start(encounter)
    while len(encounter.lines) < lines or encounter.fight.round <= rounds:
        step(encounter)
    return encounter


def answer_times(controller, encounter) -> list[float]:
    to_the_repaint(partial(controller.show, encounter))
    times = []
    while len(times) < ANSWERS // 3:
        is_an_answer = bool(encounter.state.open)
        taken = to_the_repaint(partial(controller.change, step))
        controller.session.save()  # it follows the repaint, and is timed by itself below
        times += [taken] * is_an_answer
    return times


def saved_step_times(controller, encounter) -> list[float]:
    to_the_repaint(partial(controller.keep, encounter))
    controller.session.save()
    return [
        to_the_repaint(partial(controller.change, step)) + seconds(controller.session.save)
        for _ in range(ANSWERS // 3)
    ]


def medians(times_of, controller, fights) -> list[float]:
    times = [[] for _ in fights]
    for _ in range(7):  # in turns, to even out the machine's moods
        for each, encounter in zip(times, fights, strict=True):
            each += times_of(controller, encounter)
    return [statistics.median(each) for each in times]


def whole_turns(controller) -> None:
    """Time a player's answers while a tactic plays a group, which each answer plays again."""
    from arpdesk.core.field_io import with_fields
    from arpdesk.forecast.whole_turn import PlayWholeTurn, yet_to_play

    def fight_of(heroes: int, *groups: int):
        encounter = controller.setup.new(controller.encounter.game)
        encounter.seed, game = "benchmark", encounter.game
        for number, count in enumerate((heroes, *groups)):
            fields = {"kind": "npc" if number else "pc", "health": "900000", "evasion": "5"}
            kind = with_fields(game, game.new(f"Kind {'I' * number}", encounter.options), fields)
            controller.setup.join(encounter, [kind], count)
        controller.setup.start(encounter)
        return encounter

    def times_of(controller, encounter) -> list[float]:
        to_the_repaint(partial(controller.show, encounter))
        times = []
        while len(times) < ANSWERS // 3:
            if encounter.fight.tactic_plays:
                times.append(to_the_repaint(partial(controller.change, step)))
            elif encounter.state.open:
                controller.change(step)
            else:
                ids = [each.id for each in yet_to_play(encounter.rules, encounter.fight)]
                controller.do("next", PlayWholeTurn(ids) if ids else EndTurn())
            controller.session.save()
        return times

    fights = fight_of(2, 3), fight_of(5, *[5] * 9), fight_of(5, 45)
    small, *large = medians(times_of, controller, fights)
    for taken, foes in zip(large, ("nine groups of 5", "one group of 45"), strict=True):
        title = f"An answer in a whole turn, with 50 combatants and {foes}"
        report(title, taken / small, 2, "×", f"{taken * 1000:.1f} ms against {small * 1000:.1f} ms")


def long_fight(controller) -> None:
    from arpdesk.storage.fights.encounter_file import Writer, decode

    fights = make_fight(controller, 5, rounds=3), make_fight(controller, 100, rounds=30)
    files = [Writer(encounter).encode() for encounter in fights]
    small, large = medians(saved_step_times, controller, fights)
    detail = f"{large * 1000:.1f} ms against {small * 1000:.1f} ms with 5"
    report("A saved step, with 100 combatants after 30 rounds", large / small, 2, "×", detail)
    megabytes = len(files[1]) / 1e6
    detail = f"{megabytes:.2f} MB against {FIRST_RELEASE_MEGABYTES} MB"
    report(
        "Its file, against the first release's",
        megabytes / FIRST_RELEASE_MEGABYTES,
        0.1,
        "×",
        detail,
    )

    def reopen(raw: bytes) -> None:
        to_the_repaint(lambda: controller.show(decode(raw, controller.session.campaign.game)))

    small, large = in_turns(*(partial(reopen, raw) for raw in files), rounds=3)
    print(f"Reopening it takes {large * 1000:.0f} ms, {large / small:.1f} times the fight of 5.")
    while fights[1].state.open:
        fights[1].undo()
    fights[1].close()
    print(f"Once it has ended, its file is {len(Writer(fights[1]).encode()) / 1e6:.2f} MB.")


def junk(folder: Path) -> None:
    """Refuse 100 MB of each shape in a process of its own, so that its memory can be measured."""
    from arpdesk.storage.fights.summary import MAX_MEGABYTES

    def refused(megabytes: float, shape: str) -> tuple[float, float]:
        (path := folder / "junk.json").write_bytes(JUNK[shape](int(megabytes * 2**20) - 10**5))
        taken, memory = python("-c", REFUSE + PEAK_MEMORY, str(path)).split()
        return float(taken), float(memory)

    large = {shape: refused(MAX_MEGABYTES, shape) for shape in JUNK}
    slowest, largest = (max(large, key=lambda shape, n=n: large[shape][n]) for n in (0, 1))
    taken, memory = large[slowest][0], large[largest][1]
    detail = f"{taken / refused(1, slowest)[0]:.1f}× 1 MB of the same: {slowest}"
    report(f"Refusing 100 MB of junk, the slowest of {len(JUNK)} shapes", taken, 1.7, "s", detail)
    detail = f"{memory / refused(1, largest)[1]:.1f}× 1 MB of the same: {largest}"
    report("The most memory that any of them takes", memory, 500, "MB", detail)


def many_encounters(folder: Path) -> None:
    """Open the Combat page in a fresh window, for a campaign of one encounter and one of 200."""
    from arpdesk.gui import app

    def fill(count: int) -> str:
        os.environ["ARPDESK_HOME"] = home = str(folder / str(count))
        add_examples()
        window = app.open_window()
        controller = window.combat.controller
        encounter = make_fight(controller, 5, rounds=3)
        for n in range(count):
            controller.encounters.touch(replace(encounter, id=f"fight-{n}", name=f"Fight {n}"))
        window.close()
        return home

    def opening(home: str) -> float:
        os.environ["ARPDESK_HOME"] = home
        window = app.open_window()
        to_the_repaint(window.show_characters.click)
        taken = to_the_repaint(window.show_combat.click)
        window.show_characters.click()  # or the next window would open on Combat
        window.close()
        return taken

    homes = fill(1), fill(200)
    time.sleep(2)  # a file that is newer than this is read again, in case it is still changing
    times = [[opening(home) for home in homes] for _ in range(12)]
    one, many = (statistics.median(column) for column in zip(*times[1:], strict=True))
    detail = f"{many * 1000:.0f} ms against {one * 1000:.0f} ms"
    report("Opening Combat with 200 encounters, against one", many / one, 1.5, "×", detail)


def slider(page) -> None:
    controller = page.controller
    times = []
    for _ in range(5):
        while controller.encounter.state.open or controller.fight.active.attacks:
            controller.change(step)
        controller.do("AP", Edit(controller.fight.active_id, pools={"ap": 20}))  # forgets the odds
        controller.session.save()
        times += [to_the_repaint(partial(page.turn.boost.setValue, k)) for k in range(1, 20)]
        assert "Chance to hit" in page.turn.odds.columns[19]
    worst = statistics.quantiles(times, n=20)[-1]
    detail = f"{statistics.median(times) * 1000:.1f} ms; 95 % within {worst * 1000:.1f} ms"
    report(
        "The odds table, for a step of the slider",
        statistics.median(times) / FRAME,
        1,
        "frames",
        detail,
    )


def main() -> None:
    with scratch_home() as home:
        junk(Path(home))  # first, as a child process starts with its parent's peak of memory
        add_examples()
        from arpdesk.gui import app

        _qt = app.QApplication.instance() or app.make_application()
        window = app.open_window()
        window.resize(1280, 720)
        window.show_combat.click()
        controller = window.combat.controller
        fights = make_fight(controller, 5, 20), make_fight(controller, 50, 2000)
        small, large = medians(answer_times, controller, fights)
        report("An answer, with 50 combatants and 2,000 lines", large * 1000, 50, "ms")
        report(
            "The same, against a fight of 5", large / small, 2, "×", f"{small * 1000:.1f} ms with 5"
        )
        slider(window.combat)
        whole_turns(controller)
        long_fight(controller)
        window.close()
        many_encounters(Path(home))


if __name__ == "__main__":
    main()

"""The forecast against a bare loop, and on two cores. Run: python benchmarks/forecast.py"""

import gc
import tracemalloc
from functools import partial
from random import Random

from builder import add_examples
from measure import in_turns, report, scratch_home, seconds, to_the_repaint

# Four against four, with nothing but the baseline and light armor.
HEALTH, ARMOR, EVASION, DAMAGE, MAX_AP = 50, 55, 6, 10, 10


def bare_fight(chance: Random) -> tuple[bool, int]:
    """The same fight as the engine's, coded by hand. Who won, and in how many rounds."""
    random = chance.random
    health, armor, ap, rounds = [HEALTH] * 8, [ARMOR] * 8, [0] * 8, 0
    standing = [[0, 1, 2, 3], [4, 5, 6, 7]]
    while True:
        rounds += 1
        for actor in range(8):
            if health[actor] <= 0:
                continue
            enemies, cost = standing[actor < 4], 1
            ap[actor] = min(MAX_AP, ap[actor] + int(random() * 4) + 1)
            while cost <= ap[actor]:
                ap[actor] -= cost
                cost *= 2
                target, natural = enemies[int(random() * len(enemies))], int(random() * 20) + 1
                if natural > EVASION:
                    damage = DAMAGE * 2 if natural == 20 else DAMAGE
                    stopped = min(damage, armor[target])
                    armor[target] -= stopped
                    health[target] -= damage - stopped
                    if health[target] <= 0:
                        enemies.remove(target)
                        if not enemies:
                            return actor < 4, rounds


def plain_trial():
    from arpdesk import systems
    from arpdesk.core.field_io import with_fields
    from arpdesk.forecast.simulation import Simulation

    game = systems.system("arpijia")
    four = [with_fields(game, game.new("Extra"), {"kind": "npc", "armor": "light"})] * 4
    return Simulation.between(game, game.options(), four, four, {"party": "plain", "foes": "plain"})


def against_the_bare_loop(simulation) -> None:
    chance = Random(1)
    bare, real = in_turns(
        lambda: [bare_fight(chance) for _ in range(2000)], lambda: simulation.run(1, range(100))
    )
    bare, real = bare / 2000, real / 100
    detail = f"{1 / real:,.0f} against {1 / bare:,.0f} fights a second"
    report("The engine, against a bare loop", real / bare, 25, "×", detail)
    rounds = sum(bare_fight(chance)[1] for _ in range(5000)) / 5000
    assert abs(rounds - simulation.run(1, range(1000)).mean_rounds) < 0.2, "not the same fight"


def on_two_cores(simulation) -> None:
    from arpdesk.forecast.worker_pool import WorkerPool

    def run(cores: int) -> None:
        with WorkerPool(cores) as workers:
            workers.finish(simulation, 8000, 1)

    one, two = in_turns(partial(run, 1), partial(run, 2), rounds=1)
    report(
        "The time on two cores, against one", two / one, 0.625, "×", f"{one / two:.2f} × as fast"
    )


def memory(simulation) -> None:
    peaks = []
    simulation.run(1, range(200))  # or the first run would pay for what is loaded and cached once
    for fights in (50, 1000):
        tracemalloc.start()
        simulation.run(1, range(fights))
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    report("Memory for 1,000 fights, against 50", peaks[1] / peaks[0], 1.5, "×")


def in_the_window() -> None:
    from arpdesk.gui import app

    qt = app.QApplication.instance() or app.make_application()
    window = app.open_window()
    gc.freeze()  # as the program does once its window is open
    window.resize(1280, 720)
    to_the_repaint(window.show_roster.click)
    to_the_repaint(window.roster.forecast_button.click)
    panel = window.roster.forecast

    def first_estimate() -> None:
        ids = (row.id for row in window.roster.table.rows if row.system == "arpijia")
        window.roster.table.tick(frozenset(ids))
        while not panel.results.isVisible():
            qt.processEvents()

    report("A first estimate in the window", to_the_repaint(first_estimate) * 1000, 300, "ms")
    pauses = []
    while panel.is_running:
        pauses.append(seconds(qt.processEvents))
    report("The window's longest pause meanwhile", max(pauses) * 1000, 100, "ms")
    window.close()


def main() -> None:
    for measure in (against_the_bare_loop, on_two_cores, memory):
        measure(plain_trial())
    with scratch_home():
        add_examples()
        in_the_window()


if __name__ == "__main__":
    main()

"""A roster of 5,000 against one of 50. Run: python benchmarks/roster.py"""

import os
import statistics
from functools import partial
from itertools import cycle
from pathlib import Path
from tempfile import mkdtemp

from builder import START
from measure import PEAK_MEMORY, in_turns, python, report, scratch_home, to_the_repaint

BUILDS = (
    "Dwarf,Battle Breaker,heavy,Warhammer",
    "Elf,Ranger,light,Longbow",
    "Goblin,,light,Spear",
    "Human,Necromancer,light,Dagger",
)


def within(home: Path, *arguments: str) -> str:
    os.environ["ARPDESK_HOME"] = str(home)
    return python(*arguments)


def import_rows(home: Path, count: int) -> None:
    rows = [
        f"{f'NPC {n}' if n else 'Terron'},{'npc' if n else 'pc'},{n % 20 + 1},town {n % 30},{build}"
        for n, build in zip(range(count), cycle(BUILDS))
    ]
    table = home.with_suffix(".csv")
    table.write_text("\n".join(["name,kind,level,tags,lineage,class,armor,weapons", *rows]))
    within(home, "-m", "arpdesk", "import", str(table))


def compare(what: str, target: float, few: float, many: float) -> None:
    report(what, many / few, target, "×", f"{many:.2f} s / {few:.2f} s")


def in_the_window() -> None:
    from arpdesk.gui import app

    _qt = app.QApplication.instance() or app.make_application()
    window = app.open_window()
    window.resize(1280, 720)
    to_the_repaint(window.show_roster.click)
    page, typing = window.roster, [q[:n] for q in ("elf ranger", "npc 12") for n in range(11)]
    for what, steps in (
        ("A keystroke of search", [partial(page.search.setText, q) for q in [*typing, ""]]),
        ("A sort", [partial(page.table.sort_wanted.emit, t) for t in ("Name", "Level") * 8]),
    ):
        times = [to_the_repaint(step) * 1000 for step in steps]
        report(f"{what}, among 5,000", statistics.median(times), 50, "ms", f"most {max(times):.0f}")
    window.close()


def main() -> None:
    with scratch_home() as folder:
        homes = {count: Path(folder) / str(count) for count in (50, 5000)}
        for count, home in homes.items():
            import_rows(home, count)
        imports = (lambda n=n: import_rows(Path(mkdtemp(dir=folder)), n) for n in (500, 5000))
        compare("Importing 5,000 rows, against 500", 12, *in_turns(*imports, rounds=3))
        for what, target, arguments in (
            ("Start with 5,000 characters, against 50", 1.5, ("-c", START, PEAK_MEMORY)),
            ("Listing 5,000 characters, against 50", 3, ("-m", "arpdesk", "list")),
        ):
            runs = (partial(within, homes[count], *arguments) for count in (50, 5000))
            compare(what, target, *in_turns(*runs, rounds=9))
        memory = float(within(homes[5000], "-c", START, PEAK_MEMORY))
        report("Memory with 5,000 characters", memory, 300, "MB")
        in_the_window()


if __name__ == "__main__":
    main()

"""Importing 5,000 rows, against the first release. Run: python benchmarks/lists.py

It needs a clone with its history, from which it takes that release.
"""

from functools import partial
from pathlib import Path
from random import Random
from tempfile import mkdtemp

from measure import ROOT, arpdesk, in_turns, report, scratch_home, unpack_release_1

ROWS = 5000
CHOICES = {
    "level": range(1, 21),
    "tags": [f"town {n}" for n in range(30)],
    "lineage": ["Dwarf", "Elf", "Human", "Orc", "Halfling", "Goblin"],
    "class": ["Battle Breaker", "Ranger", "Necromancer", ""],
    "armor": ["light", "medium", "heavy"],
    "weapons": ["Warhammer", "Longbow", "Spear", "Dagger"],
    "health": range(20, 400),
}
LISTS = {
    "builds": ("level", "tags", "lineage", "class", "armor", "weapons"),
    "builds with Health": tuple(CHOICES),
    "monsters": ("level", "tags", "health"),
}


def write_list(path: Path, columns: tuple[str, ...]) -> None:
    """Write rows whose cells are each drawn by chance, so that few rows are alike."""
    draw = Random(1).choice
    rows = (",".join([f"NPC {n}", *(str(draw(CHOICES[c])) for c in columns)]) for n in range(ROWS))
    path.write_text("\n".join([",".join(["name", *columns]), *rows]), encoding="utf-8")


def import_with(source: Path, table: Path, homes: Path) -> None:
    """Import a list into a new campaign, with the program in that folder."""
    printed = arpdesk(source, mkdtemp(dir=homes), "import", str(table), "--kind", "npc")
    assert f"added {ROWS} characters" in printed, printed


def main() -> None:
    with scratch_home() as scratch:
        folder = Path(scratch)
        first = unpack_release_1(folder / "first")
        for what, columns in LISTS.items():
            write_list(table := folder / "list.csv", columns)
            runs = (partial(import_with, each, table, folder) for each in (first, ROOT))
            then, now = in_turns(*runs, rounds=3)
            detail = f"{now:.1f} s / {then:.1f} s"
            report(f"5,000 {what}, against release 1", now / then, 0.5, "×", detail)


if __name__ == "__main__":
    main()

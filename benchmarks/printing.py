"""The export of 100 sheets against that of one. Run: python benchmarks/printing.py"""

import os
from itertools import cycle
from pathlib import Path

from measure import PEAK_MEMORY, in_turns, python, report, scratch_home

EXPORT = """
import sys
from arpdesk.__main__ import main

peak_memory = sys.argv.pop()
assert not main()
exec(peak_memory)
"""


def add_characters(home: Path, count: int) -> None:
    """Of the main game, whose sheets are the longest. They differ in name and level."""
    from arpdesk import systems
    from arpdesk.core.field_io import with_fields
    from arpdesk.core.model import new_id
    from arpdesk.storage.campaign import Campaign

    os.environ["ARPDESK_HOME"] = str(home)
    game = systems.system(next(iter(systems.installed())))
    characters = []
    for n, example in zip(range(count), cycle(systems.examples(game, game.options()))):
        copy = example.model_copy(update={"id": new_id(), "name": f"{example.name} {n}"})
        level = {"level": str((n + 4) % 20 + 1)} if "level" in game.fields else {}
        characters.append(with_fields(game, copy, level))
    campaign = Campaign()
    campaign.add("add", characters)
    campaign.save()


def export(home: Path, *program: str, after: tuple[str, ...] = ()) -> str:
    os.environ["ARPDESK_HOME"] = str(home)
    return python(*program, "export", "--all", "-o", str(home / "all.pdf"), *after)


def main() -> None:
    with scratch_home() as folder:
        one, hundred = Path(folder, "one"), Path(folder, "hundred")
        add_characters(one, 1)
        add_characters(hundred, 100)
        short, long = in_turns(
            lambda: export(one, "-m", "arpdesk"), lambda: export(hundred, "-m", "arpdesk"), rounds=5
        )
        detail = f"{long * 1000:.0f} ms / {short * 1000:.0f} ms"
        report("Export of 100 sheets, whole process", long / short, 12, "× one", detail)
        peak = export(hundred, "-c", EXPORT, after=(PEAK_MEMORY,)).split()[-1]
        report("Memory for 100 sheets", float(peak), 600, "MB")


if __name__ == "__main__":
    main()

"""Start-up, an edit and a PDF export, against their targets. Run: python benchmarks/builder.py"""

import statistics
from functools import partial

from measure import FLOOR, PEAK_MEMORY, in_turns, python, report, scratch_home, to_the_repaint

START = """
import gc, sys
from arpdesk.__main__ import main

def once_up():  # the program calls this just before its event loop
    from PySide6.QtWidgets import QApplication
    QApplication.processEvents()
    assert QApplication.activeWindow().characters.editor.name.text() == "Terron"
    exec(peak_memory)

gc.freeze, peak_memory = once_up, sys.argv.pop()
main()
"""
FRAME = 0.016


def add_examples() -> None:
    from arpdesk import systems
    from arpdesk.storage.campaign import Campaign
    from arpdesk.storage.home import home

    campaign = Campaign()
    for game in map(systems.system, systems.installed()):
        campaign.add("add", systems.examples(game, game.options()))
    campaign.save()
    # The window opens on a character of the largest game.
    (home() / "preferences.ini").write_text(f"[General]\ncharacter={campaign.find('Terron').id}\n")


def processes(folder: str) -> None:
    from arpdesk.printing.layouts import LAYOUTS, WHOLE_SHEETS

    def against_the_floor(what: str, time: float, base: float, target: float) -> None:
        report(what, time / base, target, "× floor", f"{time * 1000:.0f} ms / {base * 1000:.0f} ms")

    export = partial(python, "-m", "arpdesk", "export", "Terron", "-o", f"{folder}/terron.pdf")
    kinds = [*LAYOUTS, *(f"{layout} --fillable" for layout in WHOLE_SHEETS)]
    floor, start = in_turns(
        lambda: python("-c", FLOOR + PEAK_MEMORY),
        lambda: python("-c", START, PEAK_MEMORY),
        rounds=41,
    )
    whole_floor, *exports = in_turns(
        lambda: python("-c", FLOOR),
        *(partial(export, "--layout", *kind.split()) for kind in kinds),
    )
    against_the_floor("Start to a usable window", start, floor, 2)
    for kind, time in zip(kinds, exports, strict=True):
        against_the_floor(f"One PDF, whole process: {kind}", time, whole_floor, 1.5)
    report("Memory at the start", float(python("-c", START, PEAK_MEMORY)), 200, "MB")


def edits() -> None:
    from arpdesk.gui import app

    app.make_application()
    window = app.open_window()
    window.resize(1280, 720)
    window.characters.open(window.session.campaign.find("Terron").id)
    editor = window.characters.editor
    changes = {
        "Build": lambda tab, n: tab.specialties.chosen.emit("juggernaut"),
        "Gear": lambda tab, n: tab.slot_rows["torso"].points.setValue(n % 70 + 1),
        "Levels": lambda tab, n: tab.level.setValue(n % 20 + 1),
    }
    for place in range(editor.tabs.count()):
        if change := changes.get(title := editor.tabs.tabText(place)):
            editor.tabs.setCurrentIndex(place)
            tab = editor.tab(place)
            times = [to_the_repaint(partial(change, tab, n)) for n in range(61)]
            median, worst = statistics.median(times[1:]), statistics.quantiles(times[1:], n=20)[-1]
            detail = f"{median * 1000:.1f} ms; 95 % within {worst * 1000:.1f} ms"
            report(
                f"An edit on the {title} tab, to the repaint", median / FRAME, 1, "frames", detail
            )
    window.close()


def main() -> None:
    with scratch_home() as folder:
        add_examples()
        processes(folder)
        edits()


if __name__ == "__main__":
    main()

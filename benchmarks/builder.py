"""Start-up, an edit and a PDF export, against their targets. Run: python benchmarks/builder.py"""

import statistics

from measure import FLOOR, PEAK_MEMORY, in_turns, python, report, scratch_home, seconds

START = """
import arpdesk.cli
from arpdesk.gui import app, preflight
preflight.check_desktop()
qt = app.QApplication([])
window = app.open_window()
qt.processEvents()
assert window.characters.editor.live_sheet.isVisible()
"""
FRAME = 0.016


def add_examples() -> None:
    from arpdesk import systems
    from arpdesk.storage.campaign import Campaign

    game, campaign = systems.system("arpijia"), Campaign()
    campaign.add("add", systems.examples(game, game.options()))
    campaign.save()


def processes(home: str) -> None:
    floor, start, whole_floor, export = in_turns(
        lambda: python("-c", FLOOR + PEAK_MEMORY),
        lambda: python("-c", START + PEAK_MEMORY),
        lambda: python("-c", FLOOR),
        lambda: python("-m", "arpdesk", "export", "Terron", "-o", f"{home}/terron.pdf"),
    )
    for what, time, base, target in (
        ("Start to a usable window", start, floor, 2),
        ("Export of one PDF, whole process", export, whole_floor, 1.5),
    ):
        report(what, time / base, target, "× floor", f"{time * 1000:.0f} ms / {base * 1000:.0f} ms")
    report("Memory at the start", float(python("-c", START + PEAK_MEMORY)), 200, "MB")


def edits() -> None:
    from arpdesk.gui import app

    qt = app.QApplication([])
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
            tab, times = editor.tab(title), []
            for n in range(61):
                # The first pass of events lays out, and the second paints.
                times.append(
                    seconds(lambda: (change(tab, n), qt.processEvents(), qt.processEvents()))
                )  # noqa: B023
            median, worst = statistics.median(times[1:]), statistics.quantiles(times[1:], n=20)[-1]
            detail = f"{median * 1000:.1f} ms; 95 % within {worst * 1000:.1f} ms"
            report(
                f"An edit on the {title} tab, to the repaint", median / FRAME, 1, "frames", detail
            )
    window.close()


def main() -> None:
    with scratch_home() as home:
        add_examples()
        processes(home)
        edits()


if __name__ == "__main__":
    main()

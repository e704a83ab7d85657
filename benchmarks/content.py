"""The content editor with 50 packs, against one. Run: python benchmarks/content.py"""

import os
import statistics
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path

from measure import report, scratch_home, to_the_repaint

ENTRIES = 200  # in each pack
ROUNDS = 7
PACK = 'format = "arpdesk-pack"\nversion = 1\nid = "p{n}"\nsystem = "arpijia"\nname = "Pack {n}"\n'
PAIR = """
[ability.knack-{id}]
name = "Knack {id}"
modifiers = [{{ stat = "evasion", amount = 1 }}]

[item.charm-{id}]
name = "Charm {id}"
grants = ["knack-{id}"]
"""


def open_content(home: Path, packs: int):
    """Return a window that shows the Content page of a campaign with so many packs."""
    from arpdesk.gui import app

    (folder := home / "campaigns" / "default" / "packs").mkdir(parents=True)
    for n in range(packs):
        # The two campaigns share no text, or one would gain by what the other has read.
        pairs = (PAIR.format(id=f"{packs}-{n}-{m}") for m in range(ENTRIES // 2))
        (folder / f"p{n}.toml").write_text(PACK.format(n=n) + "".join(pairs), encoding="utf-8")
    os.environ["ARPDESK_HOME"] = str(home)
    window = app.open_window()
    window.resize(1280, 720)
    window.session.preferences.setValue("pack", str(folder / "p0.toml"))  # to save in
    to_the_repaint(window.show_content.click)
    assert len(window.session.campaign.packs.of_game("arpijia").loaded) > packs
    return window


def edits(window) -> Iterator[tuple[float, float]]:
    """Name a new item and save it, again and again. Yield a key's time and the save's."""
    from PySide6.QtCore import QEvent
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from arpdesk.gui.content.entry_dialog import EntryDialog

    page = window.content
    [new_item] = [action for action in page.new_menu.actions() if action.text() == "Item"]
    for number in count():
        to_the_repaint(new_item.trigger)
        form = page.window().findChild(EntryDialog)
        name = form.fields.controls["name"].widget
        typed = f"Amulet {number}"
        keys = [to_the_repaint(partial(QTest.keyClick, name, letter)) for letter in typed]
        save = to_the_repaint(lambda form=form: (form.ok.click(), window.session.save()))
        assert page.game.library[page.entries.current_id].name == typed
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        yield statistics.median(keys), save


def main() -> None:
    with scratch_home() as folder:
        from arpdesk.gui import app

        _qt = app.make_application()
        windows = [open_content(Path(folder) / str(packs), packs) for packs in (1, 50)]
        runs = [edits(window) for window in windows]
        _warm_up, *rounds = [[next(run) for run in runs] for _ in range(ROUNDS + 1)]
        for column, what in enumerate(("A key in the editor", "Saving an entry")):
            one, many = (statistics.median(r[n][column] for r in rounds) for n in (0, 1))
            detail = f"{many * 1000:.1f} ms / {one * 1000:.1f} ms"
            report(f"{what} with 50 packs, against one", many / one, 2, "×", detail)
        for window in windows:
            window.close()


if __name__ == "__main__":
    main()

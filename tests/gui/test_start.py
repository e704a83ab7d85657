"""What the start leaves out. Each test needs a process that has not yet imported Qt."""

import re
import subprocess
import sys
from pathlib import Path


def output_of(script):
    command = [sys.executable, "-c", f"if True:{script}"]
    root = Path(__file__).parents[2]
    return subprocess.run(command, cwd=root, capture_output=True, text=True, check=True).stdout


def test_qt_still_explains_a_wrong_call():
    script = """
        import re
        from arpdesk.gui import quick_imports
        quick_imports.import_qt()
        assert isinstance(re.compile("a" * 3000), re.Pattern)
        from PySide6.QtCore import QRect
        try:
            QRect().moveLeft("far")
        except TypeError as error:
            print(error)
    """
    assert re.search(r"Supported signatures:.*moveLeft\(.*int", output_of(script), re.DOTALL)


def test_the_first_screen_loads_no_other_page(window):
    window.session.save()
    script = """
        import gc, os, sys
        from arpdesk.__main__ import main
        gc.freeze = lambda: (print(*sys.modules, flush=True), os._exit(0))  # once the window is up
        main()
    """
    loaded = set(output_of(script).split())
    assert "arpdesk.gui.systems.arpijia.play.tab" in loaded
    pages = {f"arpdesk.gui.{name}" for name in ("roster", "combat", "content", "forecast")}
    assert not loaded & {
        *pages,
        "arpdesk.printing",
        "arpdesk.gui.systems.arpijia.build_tab",
        "arpdesk.gui.characters.notes_tab",
        "arpdesk.gui.characters.portrait",
        "arpdesk.gui.sharing.posting",
        "arpdesk.forecast",
        "arpdesk.core.roster.inventory",
        "arpdesk.storage.trading",
        "arpdesk.storage.importing",
        "arpdesk.storage.spreadsheets",
        "arpdesk.storage.fights.encounter_file",
        "arpdesk.systems.arpijia.guide",
        "importlib.metadata",
        "tomlkit",
    }


def test_the_play_tab_opens_without_reading_the_packs(window):
    window.session.save()
    script = """
        import gc, os
        from arpdesk.__main__ import main

        def once_up():
            from arpdesk.gui.app import windows
            from arpdesk.systems.arpijia import SYSTEM
            editor = windows[0].characters.editor
            games = SYSTEM, editor.controller.game
            has_read = any("bundled_packs" in vars(game) for game in games)
            print(editor.is_playing, has_read, flush=True)
            os._exit(0)

        gc.freeze = once_up
        main()
    """
    assert output_of(script).split() == ["True", "False"]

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
        from arpdesk.gui import quick_imports
        quick_imports.import_qt()
        import sys
        assert "parse_line" not in str(vars(sys.modules["shibokensupport.signature.parser"]))
        from PySide6.QtCore import QRect
        try:
            QRect().moveLeft("far")
        except TypeError as error:
            print(error)
    """
    assert re.search(r"Supported signatures:.*moveLeft\(.*int", output_of(script), re.DOTALL)


def same_with_quick_classes(script):
    quick = f"\n        from arpdesk import quick_classes; quick_classes.install(){script}"
    plain = output_of(script)
    assert output_of(quick) == plain
    return plain


def test_qts_enums_are_the_same_when_made_quickly():
    script = """
        import enum, pickle
        from PySide6 import QtCore, QtGui, QtWidgets
        modules = QtCore, QtGui, QtWidgets
        classes = [getattr(module, name) for module in modules for name in sorted(dir(module))]
        for owner in (each for each in classes if isinstance(each, type)):
            for kind in (each for each in vars(owner).values() if isinstance(each, enum.EnumType)):
                print(kind, list(kind), [(n, m, vars(m)) for n, m in kind.__members__.items()])
                print([kind(member.value) is getattr(kind, member.name) for member in kind])
        key = QtCore.Qt.Key
        print(key.Key_A + 1, key(123456), pickle.loads(pickle.dumps(key.Key_B)) is key.Key_B)
        print(repr(QtCore.QEvent(QtCore.QEvent.Type.Close).type()))
    """
    assert "<Key.Key_A: 65>" in same_with_quick_classes(script)


def test_dataclasses_are_the_same_when_compiled_late():
    script = """
        from dataclasses import FrozenInstanceError, dataclass, field, replace
        @dataclass(frozen=True, order=True, slots=True)
        class Die:
            sides: int
            count: int = 1
        @dataclass(frozen=True)
        class Loaded(Die):
            faces: list = field(default_factory=list)
        for _ in range(2):
            print(Loaded(6), Die(6) == Die(sides=6), Die(4) < Die(6), len({Die(4), Die(4)}))
            for wrong in (Die, lambda: setattr(Die(6), "sides", 8)):
                try:
                    wrong()
                except (TypeError, FrozenInstanceError) as error:
                    print(error)
            print(replace(Die(6), count=2), Loaded(6).faces is Loaded(6).faces)
    """
    assert "Loaded(sides=6, count=1, faces=[]) True True 1" in same_with_quick_classes(script)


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

"""Each game's part of the window: a package, named as in arpdesk.systems, that defines VIEW."""

import importlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from PySide6.QtWidgets import QDialog, QWidget

from arpdesk.gui.characters.controller import CharacterController, Panel

MakePanel = Callable[[CharacterController[Any, Any], QWidget], Panel[Any, Any]]


class GameCommand(NamedTuple):
    text: str
    shortcut: str
    run: Callable[[CharacterController[Any, Any], QWidget], object]
    glyph: str = ""


class GameView(NamedTuple):
    tabs: Mapping[str, MakePanel]
    live_sheet: MakePanel
    # Fills in a draft, which is added to the campaign if the dialog is accepted.
    wizard: Callable[[CharacterController[Any, Any], QWidget], QDialog]
    commands: Sequence[GameCommand]  # for the Character menu; the first also gets a button
    problem_tabs: Mapping[str, str]  # from a problem's field to its tab, if not the first


def view_of(system: str) -> GameView:
    view: GameView = importlib.import_module(f"{__name__}.{system.replace('-', '_')}").VIEW
    return view

"""What a game gives the Characters page: its tabs, its live sheet and its commands."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from PySide6.QtWidgets import QDialog, QWidget

from arpdesk.gui.characters.controller import AnyController, Panel

MakePanel = Callable[[AnyController, QWidget], Panel[Any, Any]]


class GameCommand(NamedTuple):
    """An item that a game adds to the Character menu."""

    text: str
    shortcut: str
    run: Callable[[AnyController, QWidget], object]
    glyph: str = ""


class GameView(NamedTuple):
    """The parts of the character editor that differ from game to game."""

    tabs: Mapping[str, MakePanel]  # by title
    live_sheet: MakePanel
    commands: Sequence[GameCommand]  # the first also gets a button
    problem_tabs: Mapping[str, MakePanel]  # where a problem's field is, if not on the first tab
    # Fills in a new character. Without one, a dialog asks for a name and shows the first tab.
    wizard: Callable[[AnyController, QWidget], QDialog] | None = None
    play_tab: MakePanel | None = None  # it comes first, with the log beside it
    for_stat_blocks: "GameView | None" = None  # the view of an NPC that has no build

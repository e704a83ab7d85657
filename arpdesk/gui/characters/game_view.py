"""What a game gives the Characters page: its tabs, its live sheet and its commands."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from PySide6.QtWidgets import QDialog, QWidget

from arpdesk.core.character import Character
from arpdesk.gui.base.session import Session
from arpdesk.gui.characters.controller import AnyController, Panel

MakePanel = Callable[[AnyController, QWidget], Panel[Any, Any]]


def plain_play_tab(controller: AnyController, parent: QWidget) -> Panel[Any, Any]:
    """Make the Play tab of a game that has none of its own."""
    from arpdesk.gui.characters.playing.tab import PlayTab  # the engine is slow to load

    return PlayTab(controller, parent)


def stat_block_tab(controller: AnyController, parent: QWidget) -> Panel[Any, Any]:
    """Make the tab that lists a stat block. Neither it nor its form is needed at the start."""
    from arpdesk.gui.characters.stat_block_tab import StatBlockTab

    return StatBlockTab(controller, parent)


def open_stat_block(controller: AnyController, parent: QWidget) -> None:
    from arpdesk.gui.characters.stat_block_dialog import edit_stat_block

    edit_stat_block(controller, parent)


class GameCommand(NamedTuple):
    """An item that a game adds to the Character menu."""

    text: str
    shortcut: str
    run: Callable[[AnyController, QWidget], object]
    glyph: str = ""


class RosterCommand(NamedTuple):
    """An item that a game adds to the Roster menu of a campaign that plays it."""

    text: str
    run: Callable[[Session, QWidget, list[str]], object]  # with the ids of those who are ticked


class GameView(NamedTuple):
    """The parts of the character editor that differ from game to game."""

    tabs: Mapping[str, MakePanel]  # by title
    live_sheet: MakePanel
    commands: Sequence[GameCommand]  # the first also gets a button
    problem_tabs: Mapping[str, MakePanel]  # where a problem's field is, if not on the first tab
    # Fills in a new character. Without one, a dialog asks for a name and shows the first tab.
    wizard: Callable[[AnyController, QWidget], QDialog] | None = None
    play_tab: MakePanel = plain_play_tab  # it comes first, with the log beside it
    beside_tabs: MakePanel | None = None  # a few numbers at the end of the bar, if they fit
    can_play: Callable[[Any], bool] = bool  # the tab is hidden for a character who cannot
    for_stat_blocks: "GameView | None" = None  # the view of an NPC that has no build
    # Gives another view for a character of a special sort, such as a ship, and otherwise None.
    for_others: "Callable[[Any], GameView | None] | None" = None
    roster_commands: Sequence[RosterCommand] = ()

    def of(self, character: Character) -> "GameView":
        """Return the view that suits this character."""
        special = self.for_others and self.for_others(character)
        return special or (character.block and self.for_stat_blocks) or self

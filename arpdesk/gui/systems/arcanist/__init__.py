"""Arcanist's part of the window. What is not needed at the start is imported when it is shown."""

from PySide6.QtWidgets import QWidget

from arpdesk.gui.characters import ledger_panels
from arpdesk.gui.characters.controller import AnyController, AnyPanel
from arpdesk.gui.characters.editor import BUILD, Editor
from arpdesk.gui.characters.game_view import GameCommand, GameView, open_stat_block, stat_block_tab
from arpdesk.gui.systems.arcanist.tabs import BuildTab, XpTab


def _play(controller: AnyController, parent: QWidget) -> AnyPanel:
    from arpdesk.gui.systems.arcanist.play.tab import ArcanistPlayTab

    return ArcanistPlayTab(controller, parent)


def _gear(controller: AnyController, parent: QWidget) -> AnyPanel:
    from arpdesk.gui.systems.arcanist.gear_tab import GearTab

    return GearTab(controller, parent)


def _spend_xp(_controller: AnyController, editor: QWidget) -> None:
    assert isinstance(editor, Editor)
    editor.tabs.setCurrentIndex(BUILD)
    editor.tab(BUILD).go_to("talents")


STAT_BLOCK_VIEW = GameView(
    play_tab=_play,
    tabs={"Stat block": stat_block_tab, "Gear": _gear},
    live_sheet=ledger_panels.LiveSheet,
    commands=[GameCommand("Ed&it…", "Ctrl+L", open_stat_block, "pencil-outline")],
    problem_tabs={},
)
VIEW = GameView(
    for_stat_blocks=STAT_BLOCK_VIEW,
    play_tab=_play,
    tabs={"Build": BuildTab, "Gear": _gear, "XP": XpTab},
    live_sheet=ledger_panels.LiveSheet,
    commands=[GameCommand("Spend &XP", "Ctrl+L", _spend_xp, "arrow-up")],
    problem_tabs={"ledger": XpTab, "gear": _gear},
)

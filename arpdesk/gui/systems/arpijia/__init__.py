"""Arpijia's part of the window. Each piece is imported when first shown, for a quick start."""

from PySide6.QtWidgets import QDialog, QWidget

from arpdesk.gui.characters.controller import AnyController, AnyPanel
from arpdesk.gui.characters.game_view import GameCommand, GameView, open_stat_block, stat_block_tab


def _play(controller: AnyController, parent: QWidget) -> AnyPanel:
    from arpdesk.gui.systems.arpijia.play.tab import PlayTab

    return PlayTab(controller, parent)


def _build(controller: AnyController, parent: QWidget) -> AnyPanel:
    from arpdesk.gui.systems.arpijia.build_tab import BuildTab

    return BuildTab(controller, parent)


def _gear(controller: AnyController, parent: QWidget) -> AnyPanel:
    from arpdesk.gui.systems.arpijia.gear_tab import GearTab

    return GearTab(controller, parent)


def _abilities(controller: AnyController, parent: QWidget) -> AnyPanel:
    from arpdesk.gui.systems.arpijia.abilities_tab import AbilitiesTab

    return AbilitiesTab(controller, parent)


def _levels(controller: AnyController, parent: QWidget) -> AnyPanel:
    from arpdesk.gui.systems.arpijia.levels_tab import LevelsTab

    return LevelsTab(controller, parent)


def _live_sheet(controller: AnyController, parent: QWidget) -> AnyPanel:
    from arpdesk.gui.systems.arpijia.live_sheet import LiveSheet

    return LiveSheet(controller, parent)


def _wizard(controller: AnyController, parent: QWidget) -> QDialog:
    from arpdesk.gui.systems.arpijia.wizard import Wizard

    return Wizard(controller, parent)


def _level_up(controller: AnyController, parent: QWidget) -> None:
    from arpdesk.gui.systems.arpijia.level_dialog import level_up

    level_up(controller, parent)


def _level_down(controller: AnyController, parent: QWidget) -> None:
    from arpdesk.gui.systems.arpijia.level_dialog import level_down

    level_down(controller, parent)


def rest(controller: AnyController, parent: QWidget) -> None:
    from arpdesk.gui.systems.arpijia.play.recover_dialog import RecoverDialog

    RecoverDialog(controller, parent).open()


def _duel(controller: AnyController, parent: QWidget) -> None:
    from arpdesk.gui.systems.arpijia.play.duel_dialog import DuelDialog

    DuelDialog(controller, parent).open()


IN_PLAY = [
    GameCommand("&Rest and heal…", "Ctrl+R", rest),
    GameCommand("D&uel with a character…", "", _duel),
]
STAT_BLOCK_VIEW = GameView(
    play_tab=_play,
    tabs={"Stat block": stat_block_tab, "Gear": _gear},
    live_sheet=_live_sheet,
    commands=[GameCommand("Ed&it…", "Ctrl+L", open_stat_block, "pencil-outline"), *IN_PLAY],
    problem_tabs={},
)
VIEW = GameView(
    for_stat_blocks=STAT_BLOCK_VIEW,
    play_tab=_play,
    tabs={"Build": _build, "Gear": _gear, "Abilities": _abilities, "Levels": _levels},
    live_sheet=_live_sheet,
    wizard=_wizard,
    commands=[
        GameCommand("&Level up…", "Ctrl+L", _level_up, "arrow-up"),
        GameCommand("Level do&wn", "Ctrl+Shift+L", _level_down),
        *IN_PLAY,
    ],
    problem_tabs={"gear": _gear, "level": _levels, "picks": _levels},
)

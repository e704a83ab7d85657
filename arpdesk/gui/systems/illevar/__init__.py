"""Illevar's part of the window. Each piece is imported when first shown, for a quick start."""

from PySide6.QtWidgets import QWidget

from arpdesk.gui.characters import ledger_panels
from arpdesk.gui.characters.controller import AnyController, AnyPanel
from arpdesk.gui.characters.game_view import GameCommand, GameView, open_stat_block, stat_block_tab
from arpdesk.gui.systems.illevar.build_tabs import BuildTab, Defences, LevelsTab, level_up


def _play(controller: AnyController, parent: QWidget) -> AnyPanel:
    from arpdesk.gui.systems.illevar.play.tab import IllevarPlayTab

    return IllevarPlayTab(controller, parent)


def _gear(controller: AnyController, parent: QWidget) -> AnyPanel:
    from arpdesk.gui.systems.illevar.gear_tab import GearTab

    return GearTab(controller, parent)


def _cards(controller: AnyController, parent: QWidget) -> AnyPanel:
    from arpdesk.gui.systems.illevar.cards_tab import CardsTab

    return CardsTab(controller, parent)


def _grant(controller: AnyController, parent: QWidget) -> None:
    from arpdesk.gui.systems.illevar.cards_tab import ask_for_a_card

    ask_for_a_card(controller, parent)


def _store(controller: AnyController, parent: QWidget) -> None:
    from arpdesk.gui.systems.illevar.trading import open_store

    open_store(controller, parent)


def _refill(controller: AnyController, _parent: QWidget) -> None:
    from arpdesk.systems.illevar.play.lines import Refill

    controller.play_and_say("refill ability points", Refill(controller.player.me))


REFILL = GameCommand("&Refill ability points", "Ctrl+R", _refill, "restore")
CHECK = GameCommand("&Check…", "Ctrl+Shift+K", ledger_panels.roll_a_check)
STAT_BLOCK_VIEW = GameView(
    play_tab=_play,
    tabs={"Stat block": stat_block_tab, "Gear": _gear},
    beside_tabs=Defences,
    live_sheet=ledger_panels.LiveSheet,
    commands=[GameCommand("Ed&it…", "Ctrl+L", open_stat_block, "pencil-outline"), REFILL, CHECK],
    problem_tabs={},
)
VIEW = GameView(
    for_stat_blocks=STAT_BLOCK_VIEW,
    play_tab=_play,
    tabs={"Build": BuildTab, "Gear": _gear, "Cards": _cards, "Levels": LevelsTab},
    beside_tabs=Defences,
    live_sheet=ledger_panels.LiveSheet,
    commands=[
        REFILL,
        GameCommand("&Level up", "Ctrl+L", level_up),
        GameCommand("&Grant a card…", "", _grant),
        GameCommand("St&ore…", "", _store),
        CHECK,
    ],
    problem_tabs={"gear": _gear},
)

"""Arcanis's part of the window. What is not needed at the start is imported when it is used."""

from PySide6.QtWidgets import QDialog, QWidget

from arpdesk.gui.base.session import Session
from arpdesk.gui.characters import ledger_panels
from arpdesk.gui.characters.controller import AnyController, AnyPanel
from arpdesk.gui.characters.game_view import (
    GameCommand,
    GameView,
    RosterCommand,
    open_stat_block,
    stat_block_tab,
)
from arpdesk.gui.sharing import posting
from arpdesk.gui.systems.arcanis.tabs import BuildTab, PointsTab


def _play_tab(controller: AnyController, parent: QWidget) -> AnyPanel:
    from arpdesk.gui.systems.arcanis.play.tab import ArcanisPlayTab

    return ArcanisPlayTab(controller, parent)


def _airship_tab(controller: AnyController, parent: QWidget) -> AnyPanel:
    from arpdesk.gui.systems.arcanis.airship import AirshipTab

    return AirshipTab(controller, parent)


def _airship_wizard(draft: AnyController, parent: QWidget) -> QDialog:
    from arpdesk.gui.systems.arcanis.airship import NewAirship

    return NewAirship(draft, parent, SHIP_VIEW)


def _new_airship(session: Session, _parent: QWidget, ids: list[str]) -> None:
    from arpdesk.gui.systems.arcanis.airship import new_airship

    with session.reporting():
        new_airship(session, ids)


def _award_an_event(session: Session, parent: QWidget, ids: list[str]) -> None:
    from arpdesk.gui.systems.arcanis.event_dialog import EventDialog

    EventDialog(session, parent, ids).open()


def _for_the_open_one(command: RosterCommand) -> GameCommand:
    """Return a command of the roster as one that starts from the open character."""

    def run(controller: AnyController, parent: QWidget) -> None:
        command.run(controller.session, parent, [controller.character.id])

    return GameCommand(command.text, "", run)


ROSTER_COMMANDS = [
    RosterCommand("New airs&hip…", _new_airship),
    RosterCommand("Award an &event…", _award_an_event),
]
COMMANDS = [
    GameCommand(
        "Copy for D&iscord",
        "",
        lambda controller, _: posting.copy_sheet(controller.session, controller.sheet, "discord"),
        "content-copy",
    ),
    *map(_for_the_open_one, ROSTER_COMMANDS),
]
SHIP_VIEW = GameView(
    tabs={"Airship": _airship_tab},
    play_tab=_play_tab,
    live_sheet=ledger_panels.LiveSheet,
    wizard=_airship_wizard,
    commands=COMMANDS,
    problem_tabs={},
)
STAT_BLOCK_VIEW = GameView(
    tabs={"Stat block": stat_block_tab},
    play_tab=_play_tab,
    live_sheet=ledger_panels.LiveSheet,
    commands=[GameCommand("Edi&t…", "Ctrl+L", open_stat_block, "pencil-outline"), *COMMANDS[:1]],
    problem_tabs={},
)
VIEW = GameView(
    for_stat_blocks=STAT_BLOCK_VIEW,
    tabs={"Build": BuildTab, "Points": PointsTab},
    play_tab=_play_tab,
    live_sheet=ledger_panels.LiveSheet,
    commands=COMMANDS,
    problem_tabs={"ledger": PointsTab},
    for_others=lambda character: SHIP_VIEW if character.hull else None,
    roster_commands=ROSTER_COMMANDS,
    can_play=lambda who: bool(who.fights),
)

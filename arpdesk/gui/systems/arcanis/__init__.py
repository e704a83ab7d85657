"""Arcanis's part of the window."""

from arpdesk.gui.characters import ledger_panels
from arpdesk.gui.characters.game_view import GameCommand, GameView
from arpdesk.gui.sharing import posting
from arpdesk.gui.systems.arcanis.tabs import AirshipTab, BuildTab, PointsTab


class FightTab(ledger_panels.LinesTab):
    """Shows what the character can do in a fight."""

    SECTIONS = ("In a fight",)


VIEW = GameView(
    tabs={"Build": BuildTab, "Points": PointsTab, "Fight": FightTab, "Airship": AirshipTab},
    live_sheet=ledger_panels.LiveSheet,
    commands=[
        GameCommand(
            "Copy for D&iscord",
            "",
            lambda controller, _: posting.copy_sheet(
                controller.session, controller.sheet, "discord"
            ),
            "content-copy",
        )
    ],
    can_play=lambda who: bool(who.fights or who.hull),
    problem_tabs={"ledger": PointsTab, "crew": AirshipTab},
)

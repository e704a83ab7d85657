"""Arcanist's part of the window."""

from typing import ClassVar

from arpdesk.gui.characters import ledger_panels
from arpdesk.gui.characters.game_view import GameCommand, GameView
from arpdesk.gui.systems.arcanist.tabs import BuildTab, WoundsTab
from arpdesk.systems.arcanist.content import READY, STOWED


class GearTab(ledger_panels.GearTab):
    """Lists the gear, under a line that compares its weight with what can be carried."""

    PLACES: ClassVar = {READY: "Worn or carried for combat", STOWED: "Stowed"}

    def headline(self) -> str:
        return f"Carries {self.sheet.load} of {self.sheet.attributes['encumbrance_limit'].text}"


class ChecksTab(ledger_panels.LinesTab):
    """Shows the number and the chance of each attack and check."""

    SECTIONS = ("Attacks", "Checks", "Skills")


VIEW = GameView(
    tabs={"Build": BuildTab, "Gear": GearTab, "Checks": ChecksTab, "Wounds and XP": WoundsTab},
    live_sheet=ledger_panels.LiveSheet,
    commands=[
        GameCommand("&Check…", "Ctrl+Shift+K", ledger_panels.roll_a_check, "dice-multiple-outline")
    ],
    problem_tabs={"ledger": WoundsTab, "gear": GearTab},
)

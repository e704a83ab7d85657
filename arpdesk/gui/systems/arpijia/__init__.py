"""Arpijia's part of the window. The dialogs for play are imported late, to keep the start quick."""

from PySide6.QtWidgets import QWidget

from arpdesk.gui.characters.game_view import GameCommand, GameView
from arpdesk.gui.systems.arpijia.abilities_tab import AbilitiesTab
from arpdesk.gui.systems.arpijia.build_tab import BuildTab
from arpdesk.gui.systems.arpijia.choices import HeroController
from arpdesk.gui.systems.arpijia.gear_tab import GearTab
from arpdesk.gui.systems.arpijia.level_dialog import level_down, level_up
from arpdesk.gui.systems.arpijia.levels_tab import LevelsTab
from arpdesk.gui.systems.arpijia.live_sheet import LiveSheet, ask_for_damage, ask_for_recovery
from arpdesk.gui.systems.arpijia.wizard import Wizard


def _ask_for_duel(controller: HeroController, parent: QWidget) -> None:
    from arpdesk.gui.systems.arpijia.duel_dialog import DuelDialog

    DuelDialog(controller, parent).open()


VIEW = GameView(
    tabs={"Build": BuildTab, "Gear": GearTab, "Abilities": AbilitiesTab, "Levels": LevelsTab},
    live_sheet=LiveSheet,
    wizard=Wizard,
    commands=[
        GameCommand("&Level up…", "Ctrl+L", level_up, "arrow-up"),
        GameCommand("Level do&wn", "Ctrl+Shift+L", level_down),
        GameCommand("Take da&mage…", "Ctrl+K", ask_for_damage),
        GameCommand("&Rest and heal…", "Ctrl+R", ask_for_recovery),
        GameCommand("D&uel…", "", _ask_for_duel),
    ],
    problem_tabs={"gear": GearTab, "level": LevelsTab, "picks": LevelsTab},
)

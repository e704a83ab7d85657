"""Arpijia's part of the window."""

from arpdesk.gui.systems import Command, GameView
from arpdesk.gui.systems.arpijia import level_dialog, play_dialogs
from arpdesk.gui.systems.arpijia.abilities_tab import AbilitiesTab
from arpdesk.gui.systems.arpijia.build_tab import BuildTab
from arpdesk.gui.systems.arpijia.gear_tab import GearTab
from arpdesk.gui.systems.arpijia.levels_tab import LevelsTab
from arpdesk.gui.systems.arpijia.live_sheet import LiveSheet
from arpdesk.gui.systems.arpijia.wizard import Wizard

VIEW = GameView(
    tabs={"Build": BuildTab, "Gear": GearTab, "Abilities": AbilitiesTab, "Levels": LevelsTab},
    live_sheet=LiveSheet,
    wizard=Wizard,
    commands=[
        Command("&Level up…", "Ctrl+L", level_dialog.level_up),
        Command("Level do&wn", "Ctrl+Shift+L", level_dialog.level_down),
        Command("Take da&mage…", "Ctrl+K", play_dialogs.ask_for_damage),
        Command("&Rest and heal…", "Ctrl+R", play_dialogs.ask_for_recovery),
    ],
    problem_tabs={
        "lineage": "Build",
        "class": "Build",
        "specialties": "Build",
        "adjustments": "Build",
        "gear": "Gear",
        "level": "Levels",
        "picks": "Levels",
    },
)

"""Arpijia's part of the window."""

from functools import partial

from arpdesk.gui.kit.later import later
from arpdesk.gui.systems import Command, GameView

part = partial(later, __name__)

VIEW = GameView(
    tabs={
        "Build": part("build_tab:BuildTab"),
        "Gear": part("gear_tab:GearTab"),
        "Abilities": part("abilities_tab:AbilitiesTab"),
        "Levels": part("levels_tab:LevelsTab"),
    },
    live_sheet=part("live_sheet:LiveSheet"),
    wizard=part("wizard:Wizard"),
    commands=[
        Command("&Level up…", "Ctrl+L", part("level_dialog:level_up"), "arrow-up"),
        Command("Level do&wn", "Ctrl+Shift+L", part("level_dialog:level_down")),
        Command("Take da&mage…", "Ctrl+K", part("play_dialogs:ask_for_damage")),
        Command("&Rest and heal…", "Ctrl+R", part("play_dialogs:ask_for_recovery")),
        Command("D&uel…", "", part("duel_dialog:ask_for_duel")),
    ],
    problem_tabs={
        "gear": "Gear",
        "level": "Levels",
        "picks": "Levels",
    },
)

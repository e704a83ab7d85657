"""Arpijia's part of the window."""

from functools import partial

from arpdesk.gui.base.later import later
from arpdesk.gui.systems import GameCommand, GameView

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
        GameCommand("&Level up…", "Ctrl+L", part("level_dialog:level_up"), "arrow-up"),
        GameCommand("Level do&wn", "Ctrl+Shift+L", part("level_dialog:level_down")),
        GameCommand("Take da&mage…", "Ctrl+K", part("play_dialogs:ask_for_damage")),
        GameCommand("&Rest and heal…", "Ctrl+R", part("play_dialogs:ask_for_recovery")),
        GameCommand("D&uel…", "", part("duel_dialog:ask_for_duel")),
    ],
    problem_tabs={
        "gear": "Gear",
        "level": "Levels",
        "picks": "Levels",
    },
)

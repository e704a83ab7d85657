"""Arcanist's part of the window."""

import random
from typing import Any, ClassVar

from PySide6.QtWidgets import QWidget

from arpdesk.gui.characters import ledger_panels
from arpdesk.gui.characters.check_dialog import CheckDialog
from arpdesk.gui.characters.controller import CharacterController
from arpdesk.gui.characters.game_view import GameCommand, GameView
from arpdesk.gui.systems.arcanist.tabs import BuildTab, StateTab
from arpdesk.systems.arcanist import rules
from arpdesk.systems.arcanist.content import READY, STOWED


class GearTab(ledger_panels.GearTab):
    PLACES: ClassVar = {READY: "Worn or carried for combat", STOWED: "Stowed"}

    def headline(self) -> str:
        return f"Carries {self.sheet.load} of {self.sheet.attributes['encumbrance_limit'].text}"


class ChecksTab(ledger_panels.LinesTab):
    SECTIONS = ("Attacks", "Checks", "Skills")


def roll_a_check(controller: CharacterController[Any, Any], parent: QWidget) -> None:
    def roll(check: int, modifier: int) -> str:
        faces = [random.randint(1, 6) for _ in range(3)]
        outcome = "success" if rules.succeeds(sum(faces), check + modifier, equal) else "failure"
        return f"{' + '.join(map(str, faces))} = {sum(faces)} against {check + modifier}: {outcome}"

    equal, plain = controller.character.options.equal_succeeds, controller.sheet.checks
    skilled = {
        f"{skill} ({attribute})": number + rules.GRADES[grade]
        for skill, grade in controller.character.skills.items()
        for attribute, number in plain.items()
    }
    CheckDialog(
        parent, plain | skilled, ("Modifier", 0), lambda n, m: rules.chance(n + m, equal), roll
    ).open()


VIEW = GameView(
    tabs={"Build": BuildTab, "Gear": GearTab, "Checks": ChecksTab, "Wounds and XP": StateTab},
    live_sheet=ledger_panels.LiveSheet,
    commands=[GameCommand("&Check…", "Ctrl+K", roll_a_check, "dice-multiple-outline")],
    problem_tabs={"ledger": StateTab, "gear": GearTab},
)

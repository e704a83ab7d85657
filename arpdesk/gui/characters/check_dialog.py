"""A check on a lone sheet, in any game that has an action with the id "check"."""

from PySide6.QtWidgets import QLabel, QWidget

from arpdesk.engine.actions import Plan
from arpdesk.engine.sheet_commands import UseFromSheet
from arpdesk.engine.solo import SELF, solo_encounter
from arpdesk.gui.base.forms import Dialog
from arpdesk.gui.base.screen_readers import announce
from arpdesk.gui.characters.controller import AnyController
from arpdesk.gui.play.circumstances import Circumstances

CHECK = "check"


class CheckDialog(Dialog):
    """Shows the chance of the check that the user sets up, and rolls it."""

    FORM = "characters/check"
    circumstances: Circumstances
    chance: QLabel
    outcome: QLabel

    def __init__(self, controller: AnyController, parent: QWidget) -> None:
        super().__init__(parent)
        self._controller = controller
        self._solo = solo_encounter(controller.game, controller.character)
        fight = self._solo.fight
        actions = self._solo.rules.actions(fight, fight.combatant(SELF))
        self.circumstances.ask(next(each for each in actions if each.id == CHECK).circumstances)
        self.circumstances.changed.connect(self._refresh)
        next(iter(self.circumstances.controls.values())).setFocus()
        self._refresh()

    def accept(self) -> None:
        """Roll, and stay open for the next."""
        me, how = self._controller.player.me, self.circumstances.answers
        check = UseFromSheet(me, CHECK, circumstances=how, allowed_by_gm=True)
        with self._controller.session.reporting():
            self.outcome.setText(self._controller.play("roll a check", check))
            announce(self, self.outcome.text())

    def _refresh(self) -> None:
        fight = self._solo.fight
        plan = Plan(fight.combatant(SELF), CHECK, circumstances=self.circumstances.answers)
        figures = self._solo.rules.preview(fight, plan)
        self.chance.setText(" ".join(f"{label}: {value}" for label, value in figures.items()))
        self.outcome.clear()

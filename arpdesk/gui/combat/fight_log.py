"""The GM's log of the open encounter, under the turn."""

from PySide6.QtWidgets import QSizePolicy, QToolButton

from arpdesk.engine.encounter import Encounter
from arpdesk.gui.base.forms import Form
from arpdesk.gui.play.log_view import LogView


class FightLog(Form):
    """Shows the log with its buttons. The page says what the buttons do."""

    FORM = "combat/log"
    undo: QToolButton
    copy: QToolButton
    players: QToolButton
    show_all: QToolButton
    lines: LogView

    def show_encounter(self, encounter: Encounter) -> None:
        self.lines.show_lines(encounter.log)
        self.undo.setEnabled(bool(encounter.undoable))

    def fold(self, is_folded: bool) -> None:
        self.lines.setHidden(is_folded)
        policy = QSizePolicy.Policy
        self.setSizePolicy(policy.Preferred, policy.Fixed if is_folded else policy.Preferred)
        self.lines.setMinimumHeight(1)  # or the window could not become low enough to fold it

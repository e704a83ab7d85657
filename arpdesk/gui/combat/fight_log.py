"""The GM's log of the open encounter, under the turn."""

from PySide6.QtWidgets import QSizePolicy, QToolButton

from arpdesk.engine.encounter import Encounter
from arpdesk.gui.base.forms import Form
from arpdesk.gui.widgets.log_view import LogView


class FightLog(Form):
    """Shows the log with its buttons. The page says what the buttons do."""

    FORM = "combat/log"
    undo: QToolButton
    copy: QToolButton
    players: QToolButton
    show_all: QToolButton
    lines: LogView

    _is_low = _is_empty = False

    def show_encounter(self, encounter: Encounter) -> None:
        self.lines.show_lines(lines := encounter.log)
        self.undo.setEnabled(bool(encounter.undoable))
        self._is_empty = encounter.fight.status == "prepared" and not lines
        self.fold(self._is_low)

    def fold(self, is_low: bool) -> None:
        """Show only the heading in a low window. An empty log too leaves its room to the lobby."""
        self._is_low = is_low
        is_folded = is_low or (self._is_empty and not self.show_all.isChecked())
        self.lines.setHidden(is_folded)
        policy = QSizePolicy.Policy
        self.setSizePolicy(policy.Preferred, policy.Fixed if is_folded else policy.Preferred)
        self.lines.setMinimumHeight(1)  # or the window could not become low enough to fold it

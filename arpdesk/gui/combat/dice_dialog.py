"""A free dice roller."""

from PySide6.QtWidgets import QLabel, QLineEdit, QWidget

from arpdesk.core import dice
from arpdesk.core.errors import Refusal
from arpdesk.gui.base.forms import Dialog
from arpdesk.gui.widgets.labels import tell


class DiceDialog(Dialog):
    """Rolls any dice that the user types."""

    FORM = "combat/dice"
    notation: QLineEdit
    outcome: QLabel

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.notation.selectAll()

    def accept(self) -> None:
        """Roll, and stay open for the next."""
        try:
            text, role = dice.roll(self.notation.text())[1], "subtitle"
        except Refusal as refusal:
            text, role = str(refusal), "danger"
        tell(self.outcome, text, role)

"""The question that Send to combat asks while a fight is running."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from arpdesk.core.text import named_or_counted
from arpdesk.engine.encounter import Encounter
from arpdesk.gui.base.forms import Dialog, shortened


class JoinDialog(Dialog):
    """Offers to have characters join a running fight. Accepting it means that they do."""

    FORM = "combat/join"
    headline: QLabel
    advice: QLabel
    prepare: QPushButton

    def __init__(
        self,
        parent: QWidget,
        running: Encounter,
        names: Sequence[str],
        otherwise: Callable[[], object],
    ) -> None:
        super().__init__(parent)
        self.headline.setText(f"“{shortened(running.name, 60)}” is still running")
        who = shortened(named_or_counted(names, "character", max_named=4), 200)
        text = f"{who} can join it now." if names else "They are all in it already."
        self.advice.setText(f"{running.fight.stage}. {text}")
        self.ok.setEnabled(bool(names))
        self.prepare.clicked.connect(self.reject)
        self.prepare.clicked.connect(otherwise)

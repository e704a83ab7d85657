"""The dialog that asks for the name of a campaign or a pack."""

from collections.abc import Callable

from PySide6.QtWidgets import QLabel, QLineEdit, QWidget

from arpdesk.gui.base.forms import Dialog
from arpdesk.gui.base.session import Session

TakeName = Callable[[str], object]


class NameDialog(Dialog):
    """Asks for a name that is not blank, and passes it to `then`."""

    FORM = "name"
    name: QLineEdit
    advice: QLabel

    def __init__(
        self, session: Session, parent: QWidget, title: str, verb: str, then: TakeName
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.ok.setText(verb)
        self.ok.setEnabled(False)
        self.advice.hide()
        self.name.textChanged.connect(lambda text: self.ok.setEnabled(bool(text.strip())))
        self.accepted.connect(session.reported(lambda: then(self.name.text().strip())))

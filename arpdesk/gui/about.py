"""The About box."""

from PySide6.QtWidgets import QLabel, QWidget

from arpdesk import __version__
from arpdesk.gui.forms import Dialog


class About(Dialog):
    FORM = "about"
    version: QLabel

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.version.setText(f"arpdesk {__version__}")

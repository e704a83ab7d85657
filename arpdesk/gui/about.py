"""The About box."""

from PySide6.QtWidgets import QLabel, QWidget

from arpdesk import __version__, systems
from arpdesk.gui.forms import Dialog


class About(Dialog):
    FORM = "about"
    version: QLabel
    games: QLabel

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.version.setText(f"arpdesk {__version__}")
        credits = (f"{a.name}. {a.credit} {a.notice}".strip() for a in systems.installed().values())
        self.games.setText("\n\n".join(credits))

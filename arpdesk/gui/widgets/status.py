"""The status bar: when the work was last saved, and what Undo would undo."""

import time

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLabel

from arpdesk.gui.base.forms import Form
from arpdesk.gui.base.screen_readers import announce
from arpdesk.gui.base.theme import set_role
from arpdesk.gui.widgets.labels import ElidedLabel


class Status(Form):
    """Shows in the status bar when the work was saved, and what Undo would undo."""

    FORM = "status"
    saved: QLabel
    next_undo: ElidedLabel
    said: ElidedLabel

    def __init__(self) -> None:
        super().__init__()
        self._quiet = QTimer(self, singleShot=True, interval=8000)
        self._quiet.timeout.connect(self.said.clear)
        self.saved.setText("Every change is saved as you make it")

    def show_saved(self, is_saved: bool, to_go: int) -> None:
        unsaved = f"Saving: {to_go:,} to go" if to_go else "Not saved"
        self.saved.setText(f"✓ Saved {time.strftime('%H:%M')}" if is_saved else unsaved)
        set_role(self.saved, "small" if is_saved or to_go else "danger")

    def say(self, text: str) -> None:
        """Show a message for a few seconds."""
        self.said.setText(text)
        self._quiet.start()
        announce(self, text)

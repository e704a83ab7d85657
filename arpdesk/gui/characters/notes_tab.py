"""The player, tags, portrait and notes."""

from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit, QPushButton

from arpdesk.core.character import Character
from arpdesk.core.sheet import Sheet
from arpdesk.gui.characters import portrait
from arpdesk.gui.characters.subject import Panel


class NotesTab(Panel[Character, Sheet]):
    FORM = "characters/notes"
    player: QLineEdit
    kind: QComboBox
    tags: QLineEdit
    notes: QPlainTextEdit
    gm_notes: QPlainTextEdit
    choose_portrait: QPushButton
    remove_portrait: QPushButton

    def wire(self) -> None:
        self.choose_portrait.clicked.connect(lambda: portrait.choose(self.subject, self))
        self.remove_portrait.clicked.connect(lambda: self.subject.set("portrait", ""))

    def refresh(self) -> None:
        self.remove_portrait.setEnabled(bool(self.character.portrait))

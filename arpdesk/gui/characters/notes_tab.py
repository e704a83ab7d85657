"""The player, tags, portrait, notes and the secrets of entries."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit, QPushButton

from arpdesk.core.character import Character
from arpdesk.core.content import Entry
from arpdesk.core.sheet import Sheet
from arpdesk.core.text import fold
from arpdesk.gui.base.events import leave_undo_to_the_window
from arpdesk.gui.characters import portrait
from arpdesk.gui.characters.controller import Panel
from arpdesk.gui.widgets.entry_box import Choice, EntryBox
from arpdesk.storage import secret_tags


class NotesTab(Panel[Character, Sheet]):
    """Edits a character's player, tags, portrait, notes and secrets, in every game."""

    FORM = "characters/notes"
    player: QLineEdit
    kind: QComboBox
    tags: QLineEdit
    secret_tags: QLineEdit
    notes: QPlainTextEdit
    gm_notes: QPlainTextEdit
    secret_entry: EntryBox
    secret: QPlainTextEdit
    choose_portrait: QPushButton
    remove_portrait: QPushButton

    def wire(self) -> None:
        self.choose_portrait.clicked.connect(lambda: portrait.choose(self.controller, self))
        self.remove_portrait.clicked.connect(lambda: self.controller.set("portrait", ""))
        self.tags.editingFinished.connect(lambda: self._hide_tags("tags"))
        self.secret_tags.editingFinished.connect(lambda: self._hide_tags("secret_tags"))
        self.secret_entry.chosen.connect(self.refresh)
        self.secret.textChanged.connect(self._write_secret)
        leave_undo_to_the_window(self.secret)
        self._character_id = ""

    def refresh(self) -> None:
        self.remove_portrait.setEnabled(bool(self.character.portrait))
        self._list_entries()
        entry = self.character.content.get(self.secret_entry.currentData())
        self.secret.setEnabled(bool(entry))
        # Setting the same text again would move the cursor.
        if self.secret.toPlainText() != (text := entry.secret if entry else ""):
            with QSignalBlocker(self.secret):
                self.secret.setPlainText(text)

    def _list_entries(self) -> None:
        """List what the character chose, and whatever else has a secret. Secrets come first."""
        character = self.character
        named = {id for id, _ in character.references()}
        held = character.content.values()
        entries = [e for e in held if e.secret or e.id in named or not e.is_declaration]
        entries.sort(key=lambda entry: (not entry.secret, entry.id not in named, entry.name))
        ids = [entry.id for entry in entries]
        current = self.secret_entry.currentData()
        if self._character_id != character.id or current not in ids:
            self._character_id, current = character.id, next(iter(ids), "")
        self.secret_entry.show_choices([*map(_choice, entries)], current)

    def _write_secret(self) -> None:
        entry = self.character.content[self.secret_entry.currentData()]
        text = self.secret.toPlainText()
        self.controller.edit(
            f"change the secret of {entry.name}",
            lambda character: character.keep_copy(character.content[entry.id].with_secret(text)),
            run=("secret", entry.id),
        )
        self.refresh()  # a text that was refused does not stay as if it were kept

    def _hide_tags(self, typed_in: str) -> None:
        """Move tags that are secret elsewhere. It waits until typing ends, as “spy” may go on."""
        secret = secret_tags.of(self.controller.session.campaign)
        if moved := [tag for tag in self.character.tags if fold(tag) in secret]:
            self.controller.edit("change tags", lambda each: each.hide_tags(secret), run=typed_in)
            self.controller.session.said.emit(f"Secret in this campaign: {', '.join(moved)}")


def _choice(entry: Entry) -> Choice:
    kind = entry.kind.replace("_", " ")
    return Choice(entry.id, f"{entry.name} · {kind}{' · has a secret' if entry.secret else ''}")

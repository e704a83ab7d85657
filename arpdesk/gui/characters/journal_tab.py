"""A character's Journal tab."""

from arpdesk.core.character import Character
from arpdesk.core.sheet import Sheet
from arpdesk.gui.characters.controller import Panel
from arpdesk.gui.sharing.journal_view import JournalView


class JournalTab(Panel[Character, Sheet]):
    """Shows the open character's journal, in every game."""

    FORM = "characters/journal"
    journal: JournalView

    def wire(self) -> None:
        self.journal.attach(self.controller.session)

    def refresh(self) -> None:
        self.journal.show_journal(self.character.id)

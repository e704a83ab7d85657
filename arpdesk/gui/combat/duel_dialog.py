"""Sets up a fight of one character against another, and starts it."""

from collections.abc import Callable

from PySide6.QtWidgets import QComboBox, QLabel, QWidget

from arpdesk.core.character import Character
from arpdesk.core.errors import Refusal
from arpdesk.core.text import sentence
from arpdesk.engine.answering import Answers
from arpdesk.engine.encounter import Encounter
from arpdesk.engine.rules import rules_of
from arpdesk.gui.base.forms import Dialog, shortened
from arpdesk.gui.base.session import Session
from arpdesk.gui.widgets.entry_box import Choice, EntryBox, list_choices
from arpdesk.gui.widgets.labels import show_text, tell
from arpdesk.storage.fights.setup import EncounterSetup

NOBODY = "There is no opponent yet. Make a second character, or import the other player's file."


class NewDuelDialog(Dialog):
    """Asks who fights whom and in which of the game's modes, and passes the duel to `then`."""

    FORM = "combat/duel"
    first: EntryBox
    second: EntryBox
    mode_label: QLabel
    mode: QComboBox
    message: QLabel

    def __init__(
        self,
        session: Session,
        parent: QWidget,
        challenger: Character,
        then: Callable[[Encounter], object],
    ) -> None:
        super().__init__(parent)
        self._session, self._then, campaign = session, then, session.campaign
        rows = [row for row in campaign.roster() if row.system == challenger.system]
        choices = [Choice(row.id, shortened(f"{row.name}, {row.summary}", 80)) for row in rows]
        others = [row for row in rows if row.id != challenger.id]
        others.sort(key=lambda row: row.status != "alive")
        self.first.show_choices(choices, challenger.id)
        self.second.show_choices(choices, others[0].id if others else "")
        list_choices(self.mode, modes := rules_of(campaign.game(challenger.system)).duel_modes)
        for widget in (self.mode_label, self.mode):
            widget.setVisible(bool(modes))
        show_text(self.message, "" if others else NOBODY, "warning")
        self.ok.setEnabled(bool(others))
        self.second.setFocus()

    def accept(self) -> None:
        session, ids = self._session, (self.first.currentData(), self.second.currentData())
        answers = Answers.in_person(asks_for_dice=session.preference("real_dice") == "on")
        try:
            setup, mode = EncounterSetup(session.campaign), self.mode.currentData() or ""
            duel = setup.duel(*ids, mode, answers)
        except Refusal as refusal:
            tell(self.message, shortened(sentence(str(refusal)), 400), "danger")
        else:
            super().accept()
            self._then(duel)

"""The encounter that is on the GM's screen, as the widgets see it."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from arpdesk.core.errors import Refusal
from arpdesk.core.system import System
from arpdesk.core.text import sentence
from arpdesk.engine.acting import AgainstTheRules
from arpdesk.engine.commands import Command
from arpdesk.engine.encounter import Encounter, HistoryStep
from arpdesk.engine.fight import AnyFight
from arpdesk.engine.rules import AnyRules
from arpdesk.gui.base.session import Notice, Session
from arpdesk.storage.fights import stat_edits
from arpdesk.storage.fights.setup import EncounterSetup
from arpdesk.storage.fights.summary import EncounterSummary


class _SheetEdit(NamedTuple):
    """An edit of sheets that was made on the Combat page, so that its Undo can take it back."""

    edit: object  # in the campaign's history
    step: HistoryStep  # the fight's, once it had followed the sheets
    position_before: int


class EncounterController(QObject):
    """Holds the open encounter. The Combat page's widgets read it here and change it here."""

    changed = Signal()
    refused = Signal(str, object)  # the reason, and perhaps a function that does it anyway

    def __init__(self, session: Session, game: System[Any]) -> None:
        super().__init__(session)
        self.session, self.encounters = session, session.campaign.encounters
        self.setup = EncounterSetup(session.campaign)
        self.encounter = self._first_to_open(session.preference("encounter"), game)
        self._sheet_edits: list[_SheetEdit] = []
        session.report_faults()
        session.changed.connect(self._follow)
        session.stepped.connect(self.changed)

    @property
    def fight(self) -> AnyFight:
        return self.encounter.fight

    @property
    def rules(self) -> AnyRules:
        return self.encounter.rules

    def summaries(self, query: str = "") -> list[EncounterSummary]:
        """Return the encounters that a search finds. The one in view may have no file yet."""
        shown, found = EncounterSummary.of(self.encounter), self.encounters.listed(query)
        is_extra = shown.id not in self.encounters.summaries and shown.matches(query)
        return [shown, *found] if is_extra else found

    def catch_up(self) -> None:
        """Take later edits of its sheets into a prepared encounter."""
        with self.session.reporting():
            if self.setup.catch_up(self.encounter):
                self.keep(self.encounter)

    def show(self, encounter: Encounter) -> None:
        self.encounter = encounter
        self.session.preferences.setValue("encounter", encounter.id)
        with self.session.reporting():
            self.session.campaign.fights.follow(encounter)
        self.session.announce_step()

    def show_new(self, game: str) -> None:
        """Show an empty encounter for the game with this id."""
        self.show(self.setup.new(self.session.campaign.game(game)))

    def open(self, id: str) -> None:
        self.show(self._first_to_open(id, self.encounter.game))
        self.catch_up()
        self.session.report_faults()

    def change(self, change: Callable[[Encounter], object], allow: object = None) -> bool:
        """Change the encounter and return True, or emit `refused` and return False.

        If only the game's rules forbid it, the GM is offered `allow`, a function that does it
        anyway.
        """
        encounter = self.encounter
        try:
            self.session.campaign.fights.step(encounter, change)
        except Refusal as refusal:
            may_be_allowed = isinstance(refusal, AgainstTheRules)
            self.refused.emit(sentence(str(refusal)), allow if may_be_allowed else None)
            return False
        self.keep(encounter)
        return True

    def set_fields(self, ids: Sequence[str], given: Mapping[str, str]) -> bool:
        """Edit combatants' stat blocks: a copy's for this fight, and anyone else's on its sheet."""
        campaign, position = self.session.campaign, self.encounter.position
        done = campaign.history.done
        last = done[-1] if done else None
        accepted = self.change(lambda each: stat_edits.set_fields(campaign, each, ids, given))
        if done and done[-1] is not last:
            self._sheet_edits.append(_SheetEdit(done[-1], self.encounter.step, position))
        return accepted

    def _undo_a_sheet_edit(self) -> bool:
        """Take back the latest step together with its edit of the sheets, if it made one."""
        campaign, encounter = self.session.campaign, self.encounter
        if not self._sheet_edits or not campaign.history.done:
            return False
        edit, step, position = self._sheet_edits[-1]
        if is_latest := edit is campaign.history.done[-1] and step is encounter.step:
            campaign.undo()
            self._sheet_edits.pop()
            encounter.go_to(position)
            del encounter.history[position + 1 :]  # Redo must not bring back half of it
            self.encounters.touch(encounter)
        return is_latest

    def undo_or_redo(self, back: bool) -> None:
        try:
            if not (back and self._undo_a_sheet_edit()):
                self.session.campaign.fights.undo_or_redo(self.encounter, back)
        except Refusal as refusal:
            self.refused.emit(sentence(str(refusal)), None)
        else:
            self.show(self.encounter)

    def line_up(self) -> Encounter:
        """Return the encounter as it would be played now, for a forecast."""
        return self.setup.preview(self.encounter)

    def keep(self, encounter: Encounter) -> None:
        """Show an encounter, and have it saved."""
        self.encounters.touch(encounter)
        self.show(encounter)

    def do(self, label: str, command: Command, allow: Callable[[], object] | None = None) -> bool:
        """Run a command as one undo step, and return whether it was accepted."""
        return self.change(lambda encounter: encounter.do(label, command), allow)

    def delete(self, encounter: Encounter | None = None) -> None:
        """Delete an encounter, by default the one in view, and offer to bring it back."""
        deleted = encounter or self.encounter
        self.encounters.delete(deleted)
        self.open(self.encounter.id)
        notice = Notice(f"Deleted “{deleted.name}”.", "Bring it back", lambda: self.keep(deleted))
        self.session.noticed.emit(notice)

    def _follow(self) -> None:
        """Show a change of theme, of a sheet, or of the encounter's own file.

        An encounter whose file is removed or damaged stays in view, so that what the GM types next
        cannot land in another fight.
        """
        if self.encounters.is_replaced(self.encounter):
            with suppress(Refusal):  # it is listed among the faults
                self.encounter = self.encounters.open(self.encounter.id)
        with self.session.reporting():
            self.session.campaign.fights.follow(self.encounter)
        self.changed.emit()

    def _first_to_open(self, wanted: str, game: System[Any]) -> Encounter:
        """Return the wanted encounter, or else a running one, or any other, or a new one."""
        summaries = self.encounters.listed()
        for summary in sorted(summaries, key=lambda s: (s.id != wanted, s.status != "running")):
            with suppress(Refusal):  # it is listed among the faults
                return self.encounters.open(summary.id)
        return self.setup.new(game)

"""The encounter that is on the GM's screen, as the widgets see it."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QObject, Signal

from arpdesk.core.errors import Refusal
from arpdesk.core.system import System
from arpdesk.core.text import sentence
from arpdesk.engine.encounter import Encounter
from arpdesk.engine.fight import Fight
from arpdesk.engine.rules import CombatRules, Overrulable
from arpdesk.gui.base.session import Notice, Session
from arpdesk.storage.fights.encounter_file import EncounterSummary
from arpdesk.storage.fights.setup import EncounterSetup


class EncounterController(QObject):
    changed = Signal()
    refused = Signal(str, object)  # the reason, and perhaps a way to overrule it

    def __init__(self, session: Session, game: System[Any]) -> None:
        super().__init__(session)
        self.session, self.encounters = session, session.campaign.encounters
        self.setup = EncounterSetup(session.campaign)
        self.encounter = self._first_to_open(session.preference("encounter"), game)
        session.report_faults()
        session.changed.connect(self._follow)

    @property
    def fight(self) -> Fight[Any]:
        return self.encounter.fight

    @property
    def rules(self) -> CombatRules[Any]:
        return self.encounter.rules

    def summaries(self) -> list[EncounterSummary]:
        """Return the campaign's encounters, with the one in view even if it has no file yet."""
        is_listed = self.encounter.id in self.encounters.summaries
        return (
            [] if is_listed else [EncounterSummary.of(self.encounter)]
        ) + self.encounters.listed()

    def show(self, encounter: Encounter) -> None:
        self.encounter = encounter
        self.session.preferences.setValue("encounter", encounter.id)
        self.session.save_soon()
        self.changed.emit()

    def open(self, id: str) -> None:
        self.show(self._first_to_open(id, self.encounter.game))
        self.session.report_faults()

    def change(self, change: Callable[[Encounter], object], insist: object = None) -> bool:
        """Change the encounter, or say in place why not."""
        encounter = self.encounter
        try:
            encounter.options = self.session.campaign.options(encounter.game)
            change(encounter)
        except Refusal as refusal:
            self.refused.emit(sentence(str(refusal)), isinstance(refusal, Overrulable) and insist)
            return False
        self.keep(encounter)
        return True

    def line_up(self) -> Encounter:
        """The encounter as it would be played now, for a forecast."""
        return self.setup.rehearsal(self.encounter)

    def keep(self, encounter: Encounter) -> None:
        self.encounters.touch(encounter)
        self.show(encounter)

    def do(self, label: str, act: str, /, **arguments: Any) -> bool:
        return self.change(lambda encounter: encounter.do(label, act, **arguments))

    def delete(self) -> None:
        deleted = self.encounter
        self.encounters.delete(deleted)
        self.open("")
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
        self.changed.emit()

    def _first_to_open(self, wanted: str, game: System[Any]) -> Encounter:
        summaries = self.encounters.listed()
        for summary in sorted(summaries, key=lambda s: (s.id != wanted, s.status != "running")):
            with suppress(Refusal):  # it is listed among the faults
                return self.encounters.open(summary.id)
        return self.setup.new(game)

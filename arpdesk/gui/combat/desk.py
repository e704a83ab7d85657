"""The encounter that is on the GM's screen, as the widgets see it."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QObject, Signal

from arpdesk.core.combat.encounter import Encounter
from arpdesk.core.combat.fight import Fight
from arpdesk.core.combat.rules import Combat, Overrulable
from arpdesk.core.errors import Refusal
from arpdesk.core.system import System
from arpdesk.core.text import sentence
from arpdesk.gui.session import Notice, Session


class Desk(QObject):
    changed = Signal()
    refused = Signal(str, object)  # the reason, and perhaps a way to overrule it

    def __init__(self, session: Session, game: System[Any]) -> None:
        super().__init__(session)
        self.session, self.encounters = session, session.encounters
        self.encounter = self._first_to_open(session.preference("encounter"), game)
        session.report(self.encounters.faults, self._restored)
        session.changed.connect(self._follow)

    @property
    def fight(self) -> Fight[Any]:
        return self.encounter.fight

    @property
    def rules(self) -> Combat[Any]:
        return self.encounter.rules

    def show(self, encounter: Encounter) -> None:
        self.encounter = encounter
        self.session.preferences.setValue("encounter", encounter.id)
        self.changed.emit()

    def open(self, id: str) -> None:
        self.show(self._first_to_open(id, self.encounter.game))
        self.session.report(self.encounters.faults, self._restored)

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
        return self.encounters.rehearsal(self.encounter)

    def keep(self, encounter: Encounter) -> None:
        self.encounters.touch(encounter)
        self.session.save_soon()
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
        """A change of theme, of a sheet, or of the encounter's own file."""
        if self.encounters.is_current(self.encounter):
            self.changed.emit()
            self.session.report(self.encounters.faults, self._restored)
        else:
            self.open(self.encounter.id)

    def _first_to_open(self, wanted: str, game: System[Any]) -> Encounter:
        covers = sorted(
            self.encounters.covers, key=lambda c: (c.id != wanted, c.status != "running")
        )
        for cover in covers:
            with suppress(Refusal):  # it is listed among the faults
                return self.encounters.open(cover.id)
        return self.encounters.new(game)

    def _restored(self) -> None:
        known = {cover.id for cover in self.encounters.covers}
        self.encounters.scan()
        self.open(
            next((c.id for c in self.encounters.covers if c.id not in known), self.encounter.id)
        )

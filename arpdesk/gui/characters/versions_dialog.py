"""Looking through a character's earlier versions, and restoring one."""

from collections.abc import Callable
from datetime import date, datetime

from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from arpdesk.core.character import Character
from arpdesk.gui.base.forms import Dialog
from arpdesk.gui.base.session import Session
from arpdesk.gui.widgets.changes import change_rows
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.storage import versions


def _when(saved: datetime) -> str:
    local = saved.astimezone()
    day = {0: "Today", 1: "Yesterday"}.get((date.today() - local.date()).days)
    return f"{day or f'{local.day} {local:%b %Y}'}, {local:%H:%M:%S}"


class VersionsDialog(Dialog):
    """Lists a character's earlier saves with their differences, and restores one."""

    FORM = "characters/versions"
    headline: QLabel
    advice: QLabel
    saves: RowList
    changes: RowList
    as_a_copy: QPushButton

    def __init__(
        self, session: Session, parent: QWidget, now: Character, then: Callable[[str], object]
    ) -> None:
        super().__init__(parent)
        session.save()  # which makes a version of what the file held
        self._campaign, self._now, self._then = session.campaign, now, then
        self._versions = list(versions.earlier(session.campaign, now))
        self.headline.setText(f"Earlier versions of {now.name}")
        if not self._versions:
            self.advice.setText("There are none yet. Each save keeps the one before it.")
        for button in (self.ok, self.as_a_copy):
            button.setEnabled(bool(self._versions))
        self.accepted.connect(session.reported(lambda: self._restore(as_a_copy=False)))
        self.as_a_copy.clicked.connect(session.reported(lambda: self._restore(as_a_copy=True)))
        self.as_a_copy.clicked.connect(self.reject)
        self.saves.set_rows(
            Row(str(place), _when(saved), detail=session.campaign.sheet(character).summary)
            for place, (saved, character) in enumerate(self._versions)
        )
        self.saves.currentRowChanged.connect(self._show)
        self.saves.setCurrentRow(0)
        self.saves.setFocus()

    def _show(self, place: int) -> None:
        self.changes.set_rows(change_rows(self._versions[place].changes_from(self._now)))

    def _restore(self, as_a_copy: bool) -> None:
        version = self._versions[self.saves.currentRow()]
        self._then(versions.restore(self._campaign, version, as_a_copy).id)

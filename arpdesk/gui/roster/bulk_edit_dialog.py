"""What the upkeep commands share: a preview, one undo step, and a word on what happened."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtWidgets import QLabel, QWidget

from arpdesk.core.character import Character
from arpdesk.core.errors import Refusal
from arpdesk.core.roster import bulk_edits
from arpdesk.core.roster.bulk_edits import BulkEdit, BulkEditReport
from arpdesk.core.sheet import Change, Sheet
from arpdesk.core.statblock import differences
from arpdesk.core.system import System
from arpdesk.gui.base.forms import Dialog
from arpdesk.gui.base.session import Session
from arpdesk.gui.widgets.progress import with_progress
from arpdesk.gui.widgets.rows import Row, RowList, and_more

MAX_PREVIEWED = 12
MAX_CHANGES_SHOWN = 5


def run_bulk_edit(
    session: Session, parent: QWidget, ids: Sequence[str], bulk_edit: BulkEdit, do: str, did: str
) -> None:
    """Edit these characters as one undo step. `do` is the verb for Undo, and `did` its past."""
    campaign, report = session.campaign, BulkEditReport()
    with session.reporting():
        for id in with_progress(parent, f"Working through {len(ids):,} characters", ids):
            character = campaign.character(id)
            report.apply(bulk_edit, campaign.game(character.system), character)
        campaign.add(f"{do} {report.who}", report.changed)
        session.said.emit(report.summary(did))


def _main_changes(before: Sheet, after: Sheet) -> list[str]:
    """Describe the totals that change, or else the pools, or else the lines of the sheet."""
    if changes := [*before.changes_to(after).values()] or before.wear_to(after):
        return [str(change) for change in changes]
    lines = (c for c in differences(before, after) if c.after != "none")
    return [_line(change, before.summary) for change in lines]


def _line(change: Change, old_summary: str) -> str:
    if change.before == old_summary:  # the new one is beside the name
        return f"Was {old_summary}"
    if change.before == "none":
        return f"{change.label}: {change.after}"
    return f"{change.label} {change.short_form}"


class BulkEditDialog(Dialog):
    """The base of the dialogs that edit many characters. It previews the first few of them."""

    headline: QLabel
    preview: RowList

    def __init__(self, session: Session, parent: QWidget, ids: list[str]) -> None:
        super().__init__(parent)
        self._session, self._ids, self._opener = session, ids, parent
        campaign, wanted = session.campaign, set(ids)
        listings = (*campaign.roster(), *campaign.roster(in_trash=True))
        systems = dict.fromkeys(row.system for row in listings if row.id in wanted)
        self._games: list[System[Any]] = [campaign.game(id) for id in systems]
        self._first = [c for c in map(campaign.get, ids[:MAX_PREVIEWED]) if c]
        count = f"{len(ids):,} {'character' if len(ids) == 1 else 'characters'}"
        self.headline.setText(f"{self.windowTitle()}: {count}")
        self.accepted.connect(self._accept)
        self.wire()
        self._refresh()

    def wire(self) -> None:
        """Connect the form's own widgets to `_refresh`."""
        raise NotImplementedError

    def chosen_edit(self) -> tuple[BulkEdit, str, str] | None:
        """Return the edit that the form describes, with its verbs for Undo and the status bar."""
        raise NotImplementedError

    def _accept(self) -> None:
        if asked := self.chosen_edit():
            run_bulk_edit(self._session, self._opener, self._ids, *asked)

    def _refresh(self) -> None:
        asked = self.chosen_edit()
        rows = [self._row(asked[0], character) for character in self._first] if asked else []
        self.preview.set_rows(rows + and_more(len(self._ids) - MAX_PREVIEWED) if asked else [])
        self.ok.setEnabled(bool(asked))

    def _row(self, bulk_edit: BulkEdit, character: Character) -> Row:
        game = self._session.campaign.game(character.system)
        before = game.sheet(character)
        try:
            after = game.sheet(bulk_edits.applied(bulk_edit, game, character))
        except Refusal as refusal:
            why = f"Left out: {bulk_edits.reason(refusal, character)}"
            return Row(character.id, character.name, before.summary, why, dim=True)
        opened = [problem.text for problem in after.problems if problem not in before.problems]
        changes = " · ".join(_main_changes(before, after)[:MAX_CHANGES_SHOWN])
        detail = "\n".join(filter(None, [changes, " ".join(opened)]))
        return Row(character.id, character.name, after.summary, detail=detail)

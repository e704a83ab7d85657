"""What the upkeep commands share: a preview, one undo step, and a word on what happened."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtWidgets import (
    QLabel,
    QWidget,
)

from arpdesk.core.character import Character
from arpdesk.core.errors import Refusal
from arpdesk.core.roster import bulk_edits
from arpdesk.core.roster.bulk_edits import BulkEdit, BulkEditReport
from arpdesk.core.sheet import Change, Sheet
from arpdesk.core.statblock import differences
from arpdesk.core.system import System
from arpdesk.gui.base.forms import Dialog
from arpdesk.gui.base.session import Session
from arpdesk.gui.widgets.progress import watched
from arpdesk.gui.widgets.rows import Row, RowList

MAX_PREVIEWED = 12
MAX_CHANGES_SHOWN = 5


def carry_out(
    session: Session, parent: QWidget, ids: Sequence[str], bulk_edit: BulkEdit, do: str, did: str
) -> None:
    campaign, report = session.campaign, BulkEditReport()
    with session.reporting():
        for id in watched(parent, f"Working through {len(ids):,} characters", ids, len(ids)):
            character = campaign.character(id)
            report.apply(bulk_edit, campaign.game(character.system), character)
        campaign.add(f"{do} {report.who}", report.changed)
        session.said.emit(report.summary(did))


def _gist(before: Sheet, after: Sheet) -> list[str]:
    """The totals that change, or else the wear, or else the lines of the sheet."""
    if changes := [*before.changes_to(after).values()] or before.wear_to(after):
        return [str(change) for change in changes]
    lines = (c for c in differences(before, after) if c.after != "none")
    return [_line(change, before.summary) for change in lines]


def _line(change: Change, old_summary: str) -> str:
    if change.before == old_summary:  # the new one is beside the name
        return f"Was {old_summary}"
    return (
        f"{change.label}: {change.after}"
        if change.before == "none"
        else f"{change.label} {change.short_form}"
    )


class BulkEditDialog(Dialog):
    """Asks how, and shows what that does to the first of the selection."""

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
        count = f"{len(ids):,} character{'s' * (len(ids) != 1)}"
        self.headline.setText(f"{self.windowTitle()}: {count}")
        self.accepted.connect(self._accept)
        self.wire()
        self._refresh()

    def wire(self) -> None:
        raise NotImplementedError

    def asked(self) -> tuple[BulkEdit, str, str] | None:
        """The chore, with its verb for Undo and its verb for the status bar."""
        raise NotImplementedError

    def _accept(self) -> None:
        if asked := self.asked():
            carry_out(self._session, self._opener, self._ids, *asked)

    def _refresh(self) -> None:
        asked = self.asked()
        rows = [self._row(asked[0], character) for character in self._first] if asked else []
        if asked and (more := len(self._ids) - MAX_PREVIEWED) > 0:
            rows.append(Row("", f"and {more:,} more", dim=True))
        self.preview.set_rows(rows)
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
        detail = "\n".join(
            filter(None, [" · ".join(_gist(before, after)[:MAX_CHANGES_SHOWN]), " ".join(opened)])
        )
        return Row(character.id, character.name, after.summary, detail=detail)

"""Awarding an event to everyone who took part."""

from functools import partial

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QPushButton,
    QSpinBox,
    QWidget,
)

from arpdesk.core.text import halves, named_or_counted
from arpdesk.gui.base.events import connect_search
from arpdesk.gui.base.forms import Dialog
from arpdesk.gui.base.session import Session
from arpdesk.gui.systems.arcanis.airship import is_a_character
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.storage.listing import Listing, matching
from arpdesk.systems.arcanis import rules
from arpdesk.systems.arcanis.upkeep import award_event


class EventDialog(Dialog):
    """Gives each ticked character an event's points, as one undo step. A ship ticks its crew."""

    FORM = "arcanis/event"
    title: QLineEdit
    attending: QComboBox
    kills: QSpinBox
    airship: QCheckBox
    total: QLabel
    search: QLineEdit
    everyone: QPushButton
    group: RowList

    def __init__(self, session: Session, parent: QWidget, ids: list[str]) -> None:
        super().__init__(parent)
        self._session, roster = session, session.campaign.roster()
        crews = (row.members.splitlines() for row in roster if row.members and row.id in ids)
        ticked = set(ids).union(*crews)
        self._listed = [
            row for row in roster if is_a_character(row) and (row.kind == "pc" or row.id in ticked)
        ]
        self._ticked = ticked & {row.id for row in self._listed}
        self.airship.toggled.connect(self.kills.setDisabled)
        for edited in (self.attending.activated, self.kills.valueChanged, self.airship.toggled):
            edited.connect(self._refresh)
        connect_search(self.search, self.group, self._refresh)
        self.group.chosen.connect(self._flip)
        self.everyone.clicked.connect(self._tick_all_or_none)
        self.accepted.connect(session.reported(self._award))
        self._refresh()

    @property
    def _points(self) -> tuple[float, str]:
        attending = 1 - self.attending.currentIndex() / 2
        return rules.event_points(attending, self.kills.value(), self.airship.isChecked())

    def _refresh(self, *_: object) -> None:
        points, why = self._points
        self.total.setText(f"Each gets {halves(points)}: {why}.")
        found = matching(self._listed, self.search.text())
        self.group.set_rows(map(partial(self._row, points), found), "Nobody matches.")
        self.everyone.setText("Tick nobody" if self._has_everyone else "Tick everyone")
        self.ok.setText(f"Award to {len(self._ticked):,}")
        self.ok.setEnabled(bool(points and self._ticked))

    def _row(self, points: float, row: Listing) -> Row:
        if row.id not in self._ticked:
            return Row(row.id, row.name, row.summary, checked=False)
        after = (before := row.numbers["Points"]) + points
        tag = rules.rank(after) if rules.rank(after) != rules.rank(before) else ""
        return Row(row.id, row.name, row.summary, f"→ {halves(after)}", tag=tag, checked=True)

    @property
    def _has_everyone(self) -> bool:
        return len(self._ticked) == len(self._listed)

    def _flip(self, id: str) -> None:
        self._ticked ^= {id} - {""}
        self._refresh()

    def _tick_all_or_none(self) -> None:
        self._ticked = set() if self._has_everyone else {row.id for row in self._listed}
        self._refresh()

    def _award(self) -> None:
        (points, why), rows = self._points, [r for r in self._listed if r.id in self._ticked]
        reason = f"{self.title.text().strip() or 'An event'}: {why}"
        who = named_or_counted([row.name for row in rows], "character", max_named=4)
        award = partial(award_event, reason, points=points)
        self._session.campaign.edit_all(f"award an event to {who}", (r.id for r in rows), award)
        self._session.said.emit(f"Awarded {halves(points)} to {who}")

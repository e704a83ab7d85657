"""Importing files, with a look at the differences where there are any."""

from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QLabel, QPushButton, QWidget

from arpdesk.core.character import Character
from arpdesk.core.text import named_or_counted
from arpdesk.gui.base.forms import Dialog
from arpdesk.gui.base.session import Session
from arpdesk.gui.widgets.changes import change_rows
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.storage import character_file, importing
from arpdesk.storage.importing import CharacterImport, Take

TAKING: dict[Take, str] = {
    "both": "Build and wear",
    "build": "Only the build",
    "wear": "Only the wear",
    "copy": "Keep both characters",
}


def import_files(
    session: Session, parent: QWidget, paths: Iterable[Path], then: Callable[[Character], object]
) -> None:
    def apply(arrivals: list[CharacterImport]) -> None:
        with session.reporting():
            imported = importing.apply(session.campaign, arrivals)
            who = named_or_counted([each.name for each in imported], "character")
            session.said.emit(f"Imported {who}")
            then(imported[0])

    with session.reporting():
        arrivals = importing.plan(session.campaign, character_file.read_all(paths))
        if any(arrival.existing or arrival.option_changes for arrival in arrivals):
            dialog = ImportDialog(parent, arrivals)
            dialog.accepted.connect(lambda: apply(arrivals))
            dialog.open()
        else:
            apply(arrivals)


class ImportDialog(Dialog):
    FORM = "import"
    headline: QLabel
    advice: QLabel
    who: RowList
    build_heading: QLabel
    changes: RowList
    wear_side: QWidget
    wear_changes: RowList
    takes: QWidget
    take: QComboBox
    for_all: QPushButton

    def __init__(self, parent: QWidget, arrivals: list[CharacterImport]) -> None:
        super().__init__(parent)
        self._arrivals = sorted(arrivals, key=lambda arrival: not arrival.existing)
        here = [arrival.existing.name for arrival in arrivals if arrival.existing]
        if here:
            who = f"{here[0]} is" if len(here) == 1 else f"{len(here)} of these characters are"
            self.headline.setText(f"{who} already in this campaign")
            self.advice.setText(
                "This is what changed since your copy. Whatever you take, your GM notes, secrets "
                "and tags are kept, and Undo takes it back."
            )
        else:
            self.headline.setText("This campaign plays with other options")
            self.advice.setText("The campaign's options apply, with the changes below.")
        self.take.addItems(list(TAKING.values()))
        self.take.activated.connect(self._take)
        self.for_all.clicked.connect(self._take_for_all)
        self.for_all.setVisible(len(here) > 1)
        self.takes.setVisible(bool(here))
        self.who.setVisible(len(arrivals) > 1)
        self._list()
        self.who.setCurrentRow(0)
        self.who.currentRowChanged.connect(self._show)
        self._show()
        (self.who if len(arrivals) > 1 else self.take if here else self.ok).setFocus()

    @property
    def _arrival(self) -> CharacterImport:
        return self._arrivals[self.who.currentRow()]

    def _take(self, place: int) -> None:
        self._arrival.take = list(TAKING)[place]
        self._list()
        self._show()

    def _take_for_all(self) -> None:
        for arrival in self._arrivals:
            arrival.take = self._arrival.take
        self._list()

    def _list(self) -> None:
        self.who.set_rows(
            [
                Row(str(place), a.sent.name, detail=TAKING[a.take] if a.existing else "New here")
                for place, a in enumerate(self._arrivals)
            ]
        )

    def _show(self) -> None:
        arrival = self._arrival
        self.take.setCurrentText(TAKING[arrival.take])
        self.takes.setEnabled(bool(arrival.existing))
        self.wear_side.setVisible(bool(arrival.existing))
        self.build_heading.setText("Build" if arrival.existing else "Under this campaign's options")
        for rows, changes, taken in (
            (self.changes, [*arrival.option_changes, *arrival.build_changes], "build"),
            (self.wear_changes, arrival.wear_changes, "wear"),
        ):
            dim = bool(arrival.existing) and arrival.take not in ("both", taken)
            rows.set_rows(change_rows(changes, dim))

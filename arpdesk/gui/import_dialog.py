"""Importing files, with a look at the differences where there are any."""

from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from arpdesk.core.character import Character
from arpdesk.core.text import counted
from arpdesk.gui.forms import Dialog
from arpdesk.gui.session import Session
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.storage import character_file, importing
from arpdesk.storage.importing import Arrival


def import_files(
    session: Session, parent: QWidget, paths: Iterable[Path], then: Callable[[Character], object]
) -> None:
    def carry_out(arrivals: list[Arrival]) -> None:
        with session.reporting():
            imported = importing.carry_out(session.campaign, arrivals)
            session.said.emit(f"Imported {counted(len(imported), 'character')}")
            then(imported[0])

    with session.reporting():
        arrivals = importing.plan(session.campaign, character_file.read_all(paths))
        if any(arrival.existing or arrival.option_changes for arrival in arrivals):
            dialog = ImportDialog(parent, arrivals)
            dialog.accepted.connect(lambda: carry_out(arrivals))
            dialog.open()
        else:
            carry_out(arrivals)


class ImportDialog(Dialog):
    FORM = "import"
    headline: QLabel
    advice: QLabel
    changes: RowList
    keep_both: QPushButton

    def __init__(self, parent: QWidget, arrivals: list[Arrival]) -> None:
        super().__init__(parent)
        self._arrivals = arrivals
        if here := [arrival.existing.name for arrival in arrivals if arrival.existing]:
            who = f"{here[0]} is" if len(here) == 1 else f"{len(here)} of these characters are"
            self.headline.setText(f"{who} already in this campaign")
            self.advice.setText("Updating makes the changes below. Tags and GM notes are kept.")
        else:
            self.headline.setText("This campaign plays with other options")
            self.advice.setText("The campaign's options apply, with the changes below.")
            self.ok.setText("Import")
        self.keep_both.setVisible(bool(here))
        self.keep_both.clicked.connect(self._keep_both)
        rows = [
            Row(f"{n}.{m}", change.label, arrival.sent.name, f"{change.before} → {change.after}")
            for n, arrival in enumerate(arrivals)
            for m, change in enumerate([*arrival.option_changes, *arrival.changes])
        ]
        self.changes.set_rows(rows or [Row("same", "No differences on the sheet")])

    def _keep_both(self) -> None:
        for arrival in self._arrivals:
            arrival.take = "copy"
        self.accept()

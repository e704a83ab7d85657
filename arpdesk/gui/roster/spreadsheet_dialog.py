"""The preview of a spreadsheet: match its headers, see what each row makes, and import them all."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from time import monotonic

from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QLabel,
    QProgressBar,
    QPushButton,
    QWidget,
)

from arpdesk import systems
from arpdesk.core.errors import Refusal, about
from arpdesk.core.fields import cells_of
from arpdesk.core.text import counted, nearest, sentence
from arpdesk.gui.characters.parts import list_choices
from arpdesk.gui.kit.events import leave_the_wheel
from arpdesk.gui.kit.forms import Dialog, keep_tab_order
from arpdesk.gui.kit.theme import set_role
from arpdesk.gui.session import Session
from arpdesk.gui.widgets.labels import plain_label
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.storage.spreadsheets import grid
from arpdesk.storage.spreadsheets.intake import Intake, Outcome, fields_of, usual_game

MOST_SHOWN = 300
Then = Callable[[list[str]], object]


def import_file(session: Session, parent: QWidget, path: Path, then: Then) -> None:
    SpreadsheetDialog(session, parent, partial(grid.read, path), then).open()


def import_clipboard(session: Session, parent: QWidget, then: Then) -> None:
    def read(fields: list[str]) -> grid.Grid:
        with about("The clipboard"):
            return grid.from_text("The clipboard", QGuiApplication.clipboard().text(), fields)

    SpreadsheetDialog(session, parent, read, then).open()


class SpreadsheetDialog(Dialog):
    FORM = "roster/spreadsheet"
    source: QLabel
    game: QComboBox
    kind: QComboBox
    choose: QCheckBox
    headers: QFormLayout
    headline: QLabel
    guesses: QLabel
    remarks: QLabel
    bar: QProgressBar
    rows: RowList
    again: QPushButton

    def __init__(
        self, session: Session, parent: QWidget, read: Callable[[list[str]], grid.Grid], then: Then
    ) -> None:
        game = usual_game(session.campaign)
        self._grid = read(fields_of(game))  # first, as it may be refused
        super().__init__(parent)
        self._session, self._read, self._then = session, read, then
        self._matched: dict[int, str] = {}
        self.boxes: list[QComboBox] = []
        self._shape: object = None  # the headers and fields that the boxes were made for
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._check_some)
        list_choices(self.game, {id: each.name for id, each in systems.installed().items()})
        self.game.setCurrentIndex(self.game.findData(game.id))
        self.game.activated.connect(self._start)
        self.kind.activated.connect(self._start)
        self.choose.toggled.connect(self._start)
        self.again.clicked.connect(self._read_again)
        self.finished.connect(self._timer.stop)
        self.accepted.connect(session.reported(self._import))
        self._start()

    def _read_again(self) -> None:
        try:
            header, self._grid = self._grid.header, self._read(self._intake.fields)
        except Refusal as refusal:
            self._say(str(refusal), is_bad=True)
            return
        self._matched = self._matched if header == self._grid.header else {}
        self._start()

    def _start(self) -> None:
        campaign, kind = self._session.campaign, ("npc", "pc")[self.kind.currentIndex()]
        game = campaign.game(self.game.currentData())
        self._intake = intake = Intake(
            campaign,
            self._grid,
            game,
            kind,
            dict(self._matched),
            guesses=True,
            chooses=self.choose.isChecked(),
        )
        self._coming: Iterator[Outcome] = iter(()) if intake.faults else intake.outcomes()
        self._outcomes: list[Outcome] = []
        self.source.setText(f"{self._grid.name}: {counted(len(self._grid.rows), 'row')}")
        guessed = ", ".join(
            f"“{self._grid.header[p]}” as {_spelt(n)}" for p, n in intake.guessed.items()
        )
        self.guesses.setText(f"Read {guessed[:600]}.")
        self.guesses.setVisible(bool(guessed))
        self.remarks.setText(" ".join(intake.remarks)[:600])
        self.remarks.setVisible(bool(intake.remarks))
        self._show_headers()
        self.bar.setRange(0, len(self._grid.rows))
        self.ok.setEnabled(False)
        self._check_some()

    def _show_headers(self) -> None:
        intake = self._intake
        if (shape := (self._grid.header, intake.fields)) != self._shape:
            self._shape = shape
            self._lay_out_headers()
        for place, box in enumerate(self.boxes):
            box.setCurrentIndex(box.findData(intake.columns.get(place, "")))

    def _lay_out_headers(self) -> None:
        """Those that it does not know come first, and then its guesses."""
        intake, titles, rows = self._intake, self._grid.header, self._grid.rows
        self.boxes = [QComboBox(self) for _ in titles]
        while self.headers.rowCount():
            self.headers.removeRow(0)
        places = range(len(titles))
        for place in sorted(places, key=lambda p: (p in intake.columns, p not in intake.guessed)):
            self._add_header(place, titles[place] or f"Column {place + 1}")
            used = titles[place] or any(any(row.cells[place : place + 1]) for row in rows)
            self.headers.setRowVisible(self.boxes[place], bool(used))
        keep_tab_order(self.choose, self.boxes[0].parentWidget() or self)

    def _add_header(self, place: int, title: str) -> None:
        def match() -> None:
            self._matched[place] = box.currentData()
            self._start()

        box, fields = self.boxes[place], self._intake.fields
        guess = nearest(title, fields)
        likeliest = sorted(fields, key=lambda name: name != guess)
        list_choices(box, {"": "Ignore", **{name: _spelt(name) for name in likeliest}})
        box.setAccessibleName(f"The field for {title}")
        box.activated.connect(match)
        leave_the_wheel(box)
        self.headers.addRow(plain_label(text=title[:18] + "…" * (len(title) > 18)), box)

    def _check_some(self) -> None:
        """A slice at a time, so that the window stays alive."""
        until = monotonic() + 0.05
        for outcome in self._coming:
            self._outcomes.append(outcome)
            if monotonic() > until:
                self.bar.setValue(len(self._outcomes))
                self.bar.show()
                self._say(f"Checking row {outcome.row.number:,}…")
                self._timer.start()
                return
        self._timer.stop()
        self.bar.hide()
        self._show_outcomes()

    def _show_outcomes(self) -> None:
        faults = [*self._intake.faults, *(f for outcome in self._outcomes for f in outcome.faults)]
        updates = sum(bool(outcome.before) for outcome in self._outcomes)
        if faults:
            self._say(f"{counted(len(faults), 'fault')} to mend before importing", is_bad=True)
            rows = [Row("", detail=sentence(fault)) for fault in faults[:MOST_SHOWN]]
        else:
            counts = {"add": len(self._outcomes) - updates, "update": updates}
            self._say(", ".join(f"{count:,} to {do}" for do, count in counts.items() if count))
            rows = [self._row(outcome) for outcome in self._outcomes[:MOST_SHOWN]]
        more = len(faults or self._outcomes) - MOST_SHOWN
        self.rows.set_rows(rows + [Row("", f"and {more:,} more", dim=True)] * (more > 0))
        self.ok.setEnabled(not faults)

    def _row(self, outcome: Outcome) -> Row:
        assert outcome.after
        sheet = systems.sheet_of(outcome.after)
        life = f"{sheet.life.label} {sheet.life.max}"
        if not outcome.before:
            problems = " ".join(problem.text for problem in sheet.problems)
            return Row("", sheet.name, sheet.summary, life, problems, "new")
        game = self._session.campaign.game(sheet.system)
        old, new = cells_of(game, outcome.before), cells_of(game, outcome.after)
        changed = (name for name in new if old.get(name) != new[name])
        changes = "; ".join(f"{n}: {old.get(n) or 'none'} → {new[n] or 'none'}" for n in changed)
        tag = "same" if outcome.before == outcome.after else "update"
        return Row("", sheet.name, sheet.summary, life, changes[:400], tag, dim=tag == "same")

    def _say(self, text: str, is_bad: bool = False) -> None:
        self.headline.setText(text)
        set_role(self.headline, "danger" if is_bad else "heading")

    def _import(self) -> None:
        campaign = self._session.campaign
        for before in filter(None, (outcome.before for outcome in self._outcomes)):
            if campaign.get(before.id) != before:
                raise Refusal(f"Another program changed {before.name} meanwhile. Import again.")
        characters = [outcome.after for outcome in self._outcomes if outcome.after]
        campaign.add(f"import {counted(len(characters), 'row')}", characters)
        self._then([character.id for character in characters])


def _spelt(field: str) -> str:
    return field.replace("_", " ")

"""Reading, writing and printing a journal. A character's tab and the Campaign page both use it."""

from contextlib import suppress
from datetime import date
from typing import cast

from PySide6.QtCore import QDate, QEvent, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDateEdit, QLabel, QLineEdit, QPlainTextEdit, QPushButton

from arpdesk.core import journal
from arpdesk.core.errors import Refusal
from arpdesk.core.journal import JournalEntry, Keeper
from arpdesk.core.timeline import Happening, matching, timeline
from arpdesk.gui.base.events import ENTER, connect_search, intercept, leave_undo_to_the_window
from arpdesk.gui.base.forms import Form, shortened
from arpdesk.gui.base.session import Session
from arpdesk.gui.widgets.rows import Row, RowList, and_more
from arpdesk.storage.journals import StoredJournal

MAX_SHOWN = 200
MAX_SHOWN_LETTERS = 600  # of one entry; the box below the list shows all of it
MAX_SHOWN_LINES = 8


class JournalView(Form):
    """Lists a journal with the latest first, above a box for one entry.

    The box holds no draft that could be lost. Its first letter makes an entry, each later one
    changes that entry, and emptying the box removes it.
    """

    FORM = "journal"
    query: QLineEdit
    save_pdf: QPushButton
    print_out: QPushButton
    rows: RowList
    heading: QLabel
    day: QDateEdit
    delete_entry: QPushButton
    new_entry: QPushButton
    text: QPlainTextEdit

    def attach(self, session: Session) -> None:
        """Connect the widgets. Call `show_journal` next, and after each change."""
        self._session, self._stored = session, StoredJournal(session.campaign)
        self._id = ""  # of the entry in the box
        self._chosen_day: date | None = None  # for the next new entry
        self._is_showing = False
        self.day.setMinimumDate(QDate(100, 1, 1))  # a story may have a calendar of its own
        connect_search(self.query, self.rows, self._show)
        self.rows.currentRowChanged.connect(self._take_row)
        self.rows.chosen.connect(lambda _: self.text.setFocus())
        self.text.textChanged.connect(self._write)
        self.day.dateChanged.connect(self._redate)
        self.new_entry.clicked.connect(self._start_entry)
        self.delete_entry.clicked.connect(self._delete)
        self.save_pdf.clicked.connect(lambda: self._print(to_file=True))
        self.print_out.clicked.connect(lambda: self._print(to_file=False))
        intercept(self.text, [QEvent.Type.KeyPress], self._on_key)
        for box in (self.query, self.text, self.day):
            leave_undo_to_the_window(box)

    def show_journal(self, key: str) -> None:
        """Show the journal of the character with this id, or the GM's for `SETTINGS`."""
        if key != self._stored.key:
            self._stored = StoredJournal(self._session.campaign, key)
            self._id, self._chosen_day = "", None
        self._show()

    @property
    def _entry(self) -> JournalEntry | None:
        written = (each for each in self._stored.keeper.journal if not each.level)
        return next((each for each in written if each.id == self._id), None)

    @property
    def _found(self) -> list[Happening]:
        return matching(timeline(self._stored.keeper), self.query.text())

    def _show(self) -> None:
        self._is_showing = True
        with suppress(Refusal):  # another program has removed the character, as the banner says
            self._show_rows()
            self._show_entry()
        self._is_showing = False

    def _show_rows(self) -> None:
        found = self._found[::-1]
        rows = [*map(_row, found[:MAX_SHOWN]), *and_more(len(found) - MAX_SHOWN)]
        self.rows.set_rows(rows, "Nothing matches." if self.query.text() else "No entries yet.")
        places = (place for place, row in enumerate(rows) if row.id and row.id == self._id)
        self.rows.setCurrentRow(next(places, -1))
        self.save_pdf.setEnabled(bool(found))
        self.print_out.setEnabled(bool(found))

    def _show_entry(self) -> None:
        entry = self._entry
        self.heading.setText("This entr&y" if entry else "Write an entr&y")
        self.delete_entry.setEnabled(bool(entry))
        day = entry.day if entry else self._chosen_day or date.today()
        if self.day.date().toPython() != day:
            with QSignalBlocker(self.day):
                self.day.setDate(QDate(day.year, day.month, day.day))
        # Setting the same text again would move the cursor, and drop a space just typed.
        if journal.tidied(self.text.toPlainText()) != (text := entry.text if entry else ""):
            with QSignalBlocker(self.text):
                self.text.setPlainText(text)
                self.text.moveCursor(self.text.textCursor().MoveOperation.End)

    def _take_row(self, _place: int) -> None:
        if not self._is_showing:
            self._id, self._chosen_day = self.rows.current_id, None
            self._show_entry()

    def _write(self) -> None:
        text, entry = journal.tidied(self.text.toPlainText()), self._entry

        def change(keeper: Keeper) -> None:
            if entry and text:
                journal.rewrite(keeper, entry.id, text)
            elif entry:  # the day stays, for whatever is typed in its place
                self._chosen_day = entry.day
                journal.remove(keeper, entry.id)
            elif text:
                self._id = journal.write(keeper, text, self._chosen_day).id

        with self._session.reporting():
            self._stored.edit("write in the journal", change, run=self._stored)
        self._show()  # a text that was refused does not stay as if it were kept

    def _redate(self) -> None:
        self._chosen_day = day = cast(date, self.day.date().toPython())
        if entry := self._entry:
            with self._session.reporting():
                self._stored.edit(
                    "change an entry's date",
                    lambda keeper: journal.rewrite(keeper, entry.id, day=day),
                    run=entry.id,
                )

    def _delete(self) -> None:
        with self._session.reporting():
            self._stored.edit("delete an entry", lambda keeper: journal.remove(keeper, self._id))
        self._start_entry()

    def _start_entry(self) -> None:
        self._id, self._chosen_day = "", None
        self._session.campaign.history.end_run()
        self.query.clear()  # or it might hide what is written next
        self._show()
        self.rows.scrollToTop()
        self.text.setFocus()

    def _on_key(self, event: QKeyEvent) -> bool:
        has_control = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
        if is_done := has_control and event.key() in ENTER:
            self._start_entry()
        return is_done

    def _print(self, to_file: bool) -> None:
        from arpdesk.gui.sharing import exporting, printer  # printing is slow to import
        from arpdesk.printing.journal import JournalDocument

        with self._session.reporting():
            owner, paper = self._stored.keeper.name, exporting.paper(self._session)
            document = JournalDocument(owner, self._found, paper, self.query.text().strip())
            (exporting.save_pdf if to_file else printer.print_out)(self._session, self, document)


def _row(happening: Happening) -> Row:
    if happening.is_automatic:
        return Row(happening.id, happening.day, note=happening.text, dim=True, tip=happening.text)
    start = "\n".join(happening.text.split("\n")[:MAX_SHOWN_LINES])[:MAX_SHOWN_LETTERS]
    return Row(happening.id, happening.day, detail=shortened(happening.text, len(start)))

"""Importing files, with a look at the differences where there are any."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QFrame, QLabel, QPlainTextEdit, QPushButton, QWidget

from arpdesk.core.character import Character
from arpdesk.core.errors import Refusal
from arpdesk.core.merging import merge
from arpdesk.core.text import counted, named_or_counted
from arpdesk.gui.base.forms import Dialog
from arpdesk.gui.base.session import Session
from arpdesk.gui.sharing.conflict_table import ConflictTable
from arpdesk.gui.widgets.changes import change_rows
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.storage import character_file, importing
from arpdesk.storage.importing import CharacterImport, Take

TAKE_LABELS: dict[Take, str] = {
    "merge": "Merge both sides' changes",
    "both": "Build and present state",
    "build": "Only the build",
    "wear": "Only the present state",
    "copy": "Keep both characters",
}
BOTH_CHANGED = "Both copies have changed these since they were last exchanged."


def import_files(
    session: Session, parent: QWidget, paths: Iterable[Path], then: Callable[[Character], object]
) -> None:
    """Import character files, and pass the first character to `then`.

    A dialog asks first if a character is already here, has other options than the campaign, or was
    filled in with something that cannot be taken.
    """

    def apply(imports: list[CharacterImport]) -> None:
        with session.reporting():
            imported = importing.apply(session.campaign, imports)
            who = named_or_counted([each.name for each in imported], "character")
            session.said.emit(f"Imported {who}")
            then(imported[0])

    with session.reporting():
        remarks: list[str] = []
        imports = importing.plan(session.campaign, character_file.read_all(paths, remarks.append))
        if remarks or any(incoming.existing or incoming.option_changes for incoming in imports):
            dialog = ImportDialog(parent, imports, remarks)
            dialog.accepted.connect(lambda: apply(imports))
            dialog.open()
        else:
            apply(imports)


class ImportDialog(Dialog):
    """Shows what importing each character would change, and asks what to take of it."""

    FORM = "import"
    headline: QLabel
    advice: QLabel
    remarks_side: QFrame
    remarks: QPlainTextEdit
    who: RowList
    build_heading: QLabel
    changes: RowList
    state_side: QWidget
    wear_changes: RowList
    conflict_side: QWidget
    conflict_advice: QLabel
    all_ours: QPushButton
    all_theirs: QPushButton
    conflicts: ConflictTable
    takes: QWidget
    take: QComboBox
    for_all: QPushButton

    def __init__(
        self, parent: QWidget, imports: list[CharacterImport], remarks: Sequence[str] = ()
    ) -> None:
        super().__init__(parent)
        self.remarks.setPlainText("\n".join(remarks))
        self.remarks_side.setVisible(bool(remarks))
        self._arrivals = sorted(imports, key=lambda incoming: not incoming.existing)
        for incoming in imports:
            incoming.take = "merge"
        here = [incoming.existing.name for incoming in imports if incoming.existing]
        if here:
            who = f"{here[0]} is" if len(here) == 1 else f"{len(here)} of these characters are"
            self.headline.setText(f"{who} already in this campaign")
            self.advice.setText(
                "This is what would change in your copy. Whatever you take, your GM notes and "
                "secrets are kept, and Undo takes it back."
            )
        elif not any(incoming.option_changes for incoming in imports):
            self.headline.setText("Some fields cannot be taken as they were filled in")
            self.advice.setText("You can import the rest, and set these on the sheet afterwards.")
        else:
            self.headline.setText("This campaign plays with other options")
            self.advice.setText("The campaign's options apply, with the changes below.")
        self.take.addItems(list(TAKE_LABELS.values()))
        self.take.activated.connect(self._take)
        self.for_all.clicked.connect(self._take_for_all)
        self.conflicts.picked.connect(lambda path, pick: self._pick({tuple(path): pick}))
        self.all_ours.clicked.connect(lambda: self._pick_all("ours"))
        self.all_theirs.clicked.connect(lambda: self._pick_all("theirs"))
        self.for_all.setVisible(len(here) > 1)
        self.takes.setVisible(bool(here))
        self.who.setVisible(len(imports) > 1)
        self._list()
        self.who.setCurrentRow(0)
        self.who.currentRowChanged.connect(self._show)
        self._show()
        (self.who if len(imports) > 1 else self.take if here else self.ok).setFocus()

    @property
    def _incoming(self) -> CharacterImport:
        return self._arrivals[self.who.currentRow()]

    def _take(self, place: int) -> None:
        self._incoming.take = list(TAKE_LABELS)[place]
        self._list()
        self._show()

    def _take_for_all(self) -> None:
        for incoming in self._arrivals:
            incoming.take = self._incoming.take
        self._list()

    def _pick(self, picks: dict[merge.Path, merge.Pick]) -> None:
        self._incoming.picks |= picks
        self._show_changes()

    def _pick_all(self, pick: merge.Pick) -> None:
        self._pick({conflict.path: pick for conflict, _ in self._incoming.conflicts})

    def _list(self) -> None:
        self.who.set_rows(
            Row(
                str(place),
                incoming.sent.name,
                detail=TAKE_LABELS[incoming.take] if incoming.existing else "New here",
                tag=counted(count, "conflict") if (count := len(incoming.conflicts)) else "",
            )
            for place, incoming in enumerate(self._arrivals)
        )

    def _show(self) -> None:
        incoming = self._incoming
        self.take.setCurrentText(TAKE_LABELS[incoming.take])
        self.takes.setEnabled(bool(incoming.existing))
        self.conflict_side.setVisible(bool(conflicts := incoming.conflicts))
        self.conflicts.show_conflicts(conflicts)
        if conflicts:
            cause = BOTH_CHANGED if incoming.merge.has_common_past else importing.NO_COMMON_PAST
            self.conflict_advice.setText(f"{cause} Tick what to keep.")
        self._show_changes()

    def _show_changes(self) -> None:
        incoming = self._incoming
        self.conflicts.show_picks(incoming.picks)
        is_in_parts = bool(incoming.existing) and incoming.take != "merge"
        self.state_side.setVisible(is_in_parts)
        if is_in_parts:
            self._show_parts()
            return
        heading = "Changes to your copy" if incoming.existing else "Under this campaign's options"
        self.build_heading.setText(heading)
        try:
            self.changes.set_rows(change_rows([*incoming.option_changes, *incoming.changes]))
        except Refusal as refusal:  # together, the two copies are past a limit
            self.changes.set_rows([Row("", detail=str(refusal))])

    def _show_parts(self) -> None:
        incoming = self._incoming
        self.build_heading.setText("Build")
        for rows, changes, taken in (
            (self.changes, [*incoming.option_changes, *incoming.build_changes], "build"),
            (self.wear_changes, incoming.wear_changes, "wear"),
        ):
            rows.set_rows(change_rows(changes, dim=incoming.take not in ("both", taken)))

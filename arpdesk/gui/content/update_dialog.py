"""Characters whose copies of entries are outdated, with before and after, to accept or not."""

from collections.abc import Collection, Iterable, Sequence

from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from arpdesk.core.content import Library
from arpdesk.core.sheet import Change
from arpdesk.core.text import counted
from arpdesk.gui.base.forms import Dialog
from arpdesk.gui.base.session import Session
from arpdesk.gui.widgets.progress import with_progress
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.storage.content import outdated
from arpdesk.storage.content.pack_editor import PackEditor


def offer_updates(
    parent: QWidget,
    session: Session,
    pack_editor: PackEditor,
    ids: Collection[str],
    quietly: bool = False,
) -> None:
    """Offer to update the characters whose copies of these entries are out of date.

    With `quietly`, nothing is shown if there are none.
    """
    with session.reporting():
        users = outdated.users(pack_editor.campaign, pack_editor.game, ids)
        opened = with_progress(parent, "Comparing the characters' copies", users)
        stale = outdated.find(pack_editor.campaign, pack_editor.game, ids, opened)
        sheets = with_progress(parent, "Working out what would change", stale)
        changes = [each.changes() for each in sheets]
        if stale or not quietly:
            dialog = UpdateDialog(parent, session, pack_editor, stale, changes)
            dialog.check_all.setVisible(not quietly and not pack_editor.library.keys() <= set(ids))
            dialog.open()


class UpdateDialog(Dialog):
    """Shows what updating would change on each sheet, and updates the ticked characters."""

    FORM = "content/update"
    headline: QLabel
    advice: QLabel
    lists: QWidget
    entries: RowList
    characters: RowList
    check_all: QPushButton
    cancel: QPushButton

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        pack_editor: PackEditor,
        stale: Sequence[outdated.OutdatedCharacter],
        changes: Sequence[Sequence[Change]],
    ) -> None:
        super().__init__(parent)
        self._session, self._pack_editor, self._stale = session, pack_editor, stale
        self.check_all.clicked.connect(self._check_everything)
        self.characters.chosen.connect(self._tick)
        self.entries.set_rows(self._entry_rows())
        self.characters.set_rows(
            Row(each.character.id, each.character.name, detail=_lines(its), checked=True)
            for each, its in zip(stale, changes, strict=True)
        )
        if stale:
            have = "has an older copy" if len(stale) == 1 else "have older copies"
            self.headline.setText(f"{counted(len(stale), 'character')} {have}")
            self.advice.setText("Those that you leave keep their copies, and can be updated later.")
        else:
            self.headline.setText("Nothing to update")
            self.advice.setText("The characters' copies of these entries match the campaign's.")
            self.lists.hide()
            self.ok.hide()
            self.cancel.setText("Close")
            self.adjustSize()

    def accept(self) -> None:
        ticked = {row.id for row in self.characters.rows if row.checked}
        super().accept()
        with self._session.reporting():
            chosen = [each for each in self._stale if each.character.id in ticked]
            window = self.parentWidget() or self
            outdated.accept(self._session.campaign, with_progress(window, "Updating", chosen))

    def _entry_rows(self) -> list[Row]:
        """Return a row for each old version of each entry that someone holds."""
        rows, seen = [], []
        for each in self._stale:
            held = Library(each.character.content)
            for entry in each.entries:
                if (version := (entry.id, held.get(entry.id))) not in seen:
                    seen.append(version)
                    changes = outdated.entry_changes(self._pack_editor.game, held, entry)
                    rows.append(Row("", entry.name, detail=_lines(changes)))
        return rows

    def _tick(self, id: str) -> None:
        rows = [r._replace(checked=r.checked != (r.id == id)) for r in self.characters.rows]
        self.characters.set_rows(rows)
        self.ok.setEnabled(any(row.checked for row in rows))

    def _check_everything(self) -> None:
        self.reject()
        window = self.parentWidget() or self
        offer_updates(window, self._session, self._pack_editor, self._pack_editor.library)


def _lines(changes: Iterable[Change]) -> str:
    lines = (f"{c.label}: {c.short_form}".removeprefix(": ") for c in changes)
    return "\n".join(lines) or "Nothing on its sheet changes for now."

"""Characters whose copies of entries are outdated, with before and after, to accept or not."""

from collections.abc import Collection, Iterable, Sequence

from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from arpdesk.core.content import Library
from arpdesk.core.sheet import Change
from arpdesk.core.text import counted
from arpdesk.gui.base.forms import Dialog
from arpdesk.gui.base.session import Session
from arpdesk.gui.widgets.progress import watched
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
    """`quietly`, nothing is shown if every copy of these entries is up to date."""
    with session.reporting():
        users = outdated.users(pack_editor.campaign, pack_editor.game, ids)
        opened = watched(parent, "Comparing the characters' copies", users, len(users))
        stale = outdated.find(pack_editor.campaign, pack_editor.game, ids, opened)
        sheets = watched(parent, "Working out what would change", stale, len(stale))
        changes = [each.changes() for each in sheets]
        if stale or not quietly:
            dialog = UpdateDialog(parent, session, pack_editor, stale, changes)
            dialog.wider.setVisible(not quietly and not pack_editor.library.keys() <= set(ids))
            dialog.open()


class UpdateDialog(Dialog):
    FORM = "content/update"
    headline: QLabel
    advice: QLabel
    lists: QWidget
    entries: RowList
    characters: RowList
    wider: QPushButton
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
        self.wider.clicked.connect(self._check_everything)
        self.characters.chosen.connect(self._tick)
        self.entries.set_rows(self._entry_rows())
        self.characters.set_rows(
            [
                Row(each.character.id, each.character.name, detail=_lines(its), checked=True)
                for each, its in zip(stale, changes, strict=True)
            ]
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
            outdated.accept(
                self._pack_editor.campaign, watched(window, "Updating", chosen, len(chosen))
            )

    def _entry_rows(self) -> list[Row]:
        """Once for each version of each entry that someone holds."""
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
        offer_updates(
            self.parentWidget() or self, self._session, self._pack_editor, self._pack_editor.library
        )


def _lines(changes: Iterable[Change]) -> str:
    lines = (f"{c.label}: {c.short_form}".removeprefix(": ") for c in changes)
    return "\n".join(lines) or "Nothing on its sheet changes for now."

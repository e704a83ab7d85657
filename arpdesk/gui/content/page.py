"""The Content page: every entry of a game, to search, read and edit, beside its packs."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QLabel, QLineEdit, QMenu, QPushButton, QWidget

from arpdesk.core.authoring.guide import LabelledText, guide_of
from arpdesk.core.content import Entry
from arpdesk.core.system import System
from arpdesk.core.text import counted, titled
from arpdesk.gui.base import icons, theme
from arpdesk.gui.base.events import connect_search
from arpdesk.gui.base.forms import LiveForm
from arpdesk.gui.base.session import Session
from arpdesk.gui.content.entry_dialog import EntryDialog
from arpdesk.gui.content.entry_index import EntryIndex
from arpdesk.gui.content.entry_list import EntryList
from arpdesk.gui.content.packs_panel import PacksPanel
from arpdesk.gui.content.preview import Preview
from arpdesk.gui.content.table_panel import TablePanel
from arpdesk.gui.content.update_dialog import offer_updates
from arpdesk.gui.widgets.entry_box import Choice, EntryBox, list_games
from arpdesk.storage.content.pack_editor import EntryDraft, PackEditor

MAX_NAMED = 12


class ContentPage(LiveForm):
    """Lets the user search, read and edit every entry of a game."""

    FORM = "content/page"
    count: QLabel
    new: QPushButton
    search: QLineEdit
    games: EntryBox
    kinds: EntryBox
    as_table: QPushButton
    browser: QWidget
    table: TablePanel
    entries: EntryList
    nothing: QLabel
    preview: Preview
    edit: QPushButton
    copy: QPushButton
    remove: QPushButton
    compare: QPushButton
    side: PacksPanel

    def __init__(self, session: Session, game: System[Any], parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._session = session
        self.side.setFixedWidth(theme.panel(280))
        icons.add_magnifier(self.search)
        self.new_menu = QMenu(self.new)
        self.new.setMenu(self.new_menu)
        connect_search(self.search, self.entries, self._search)
        self.kinds.chosen.connect(self._search)
        self.games.chosen.connect(lambda id: self.follow(session.campaign.game(id)))
        self.entries.currentRowChanged.connect(self._show_entry)
        self.entries.chosen.connect(self.edit.click)
        self.edit.clicked.connect(lambda: self._write(EntryDraft.of(self._entry)))
        self.copy.clicked.connect(lambda: self._write(EntryDraft.copying(self._entry)))
        self.remove.clicked.connect(session.reported(self._remove))
        self.compare.clicked.connect(self._compare)
        self.table.hide()
        self.as_table.toggled.connect(self._switch_view)
        self.table.imported.connect(self.show_in_table)
        self.table.edit.clicked.connect(lambda: self._write(EntryDraft.of(self._entry)))
        self.table.remove.clicked.connect(session.reported(self._remove))
        session.changed.connect(self.refresh_if_shown)
        self.follow(game)

    @property
    def game(self) -> System[Any]:
        return self._pack_editor.game

    def follow(self, game: System[Any]) -> None:
        """Show this game's content."""
        self._pack_editor = PackEditor(self._session.campaign, game)
        self._index = EntryIndex(self._pack_editor)
        list_games(self.games, game.id)
        kinds = [Choice(kind, titled(kind)) for kind in sorted(game.entry_kinds)]
        kind = self.kinds.currentData() if self.as_table.isChecked() else ""
        kind = kind if kind in ("", *game.entry_kinds) else kinds[0].id
        self.kinds.show_choices([Choice("", "Every kind"), *kinds], kind)
        self.new_menu.clear()
        for kind in kinds:
            self.new_menu.addAction(kind.text, partial(self._write, EntryDraft(kind.id)))
        self.refresh_if_shown()

    def show_entry(self, id: str) -> None:
        """Select this entry, and clear any filter that hides it."""
        self.refresh_if_shown()
        if id not in (row.id for row in self.entries.rows):
            entry = self._pack_editor.library.get(id) if self.as_table.isChecked() else None
            self.kinds.setCurrentIndex(self.kinds.findData(entry.kind if entry else ""))
            self.search.clear()
            self._search()
        self.entries.select(id)
        self.table.select(id)

    def show_in_table(self, game: System[Any], id: str) -> None:
        """Select an entry of this game in the table of its kind."""
        if game.id != self.game.id:
            self.follow(game)
        self.show_entry(id)
        self.as_table.setChecked(True)

    def refresh(self) -> None:
        self.side.show_packs(self._session, self._pack_editor)
        self._filter()
        self._session.report_faults()

    @property
    def _entry(self) -> Entry:
        view = self.table if self.as_table.isChecked() else self.entries
        return self._pack_editor.library[view.current_id]

    def _switch_view(self, is_table: bool) -> None:
        """Show the table in place of the list and the packs, or the other way round."""
        id = self.entries.current_id if is_table else self.table.current_id
        if is_table and not self.kinds.currentData():
            entry = self._pack_editor.library.get(id)
            self.kinds.setCurrentIndex(self.kinds.findData(entry.kind) if entry else 1)
        self.table.hide()  # first, or a narrow window would widen to hold both views
        for widget in (self.browser, self.side):
            widget.setVisible(not is_table)
        self.table.setVisible(is_table)
        self._filter(sorts=True)
        self.entries.select(id)
        self.table.select(id)

    def _search(self) -> None:
        if not self.kinds.currentData():  # a table has only one kind
            self.as_table.setChecked(False)
        self._filter(sorts=True)
        self.entries.setCurrentRow(0)

    def _filter(self, sorts: bool = False) -> None:
        found = self._index.find(self.search.text(), kind := self.kinds.currentData())
        self.entries.set_rows(found)
        if self.as_table.isChecked():
            ids = [row.id for row in found]
            self.table.show_entries(self._session, self._pack_editor, kind, ids, sorts)
        if not self.entries.current_id:
            self.entries.setCurrentRow(0)
        some = f"{len(found)} of " if len(found) < len(self._index) else ""
        self.count.setText(some + counted(len(self._index), "entry", "entries"))
        self._show_entry()

    def _show_entry(self) -> None:
        entry = self._pack_editor.library.get(self.entries.current_id)
        self.nothing.setVisible(not entry)
        for widget in (self.preview, self.edit, self.copy, self.remove, self.compare):
            widget.setVisible(bool(entry))
        if entry:
            *under, top = self._pack_editor.holders(entry.id)
            described = guide_of(self._pack_editor.game).describe(entry, self._pack_editor.library)
            self.preview.show_entry(entry, [*described, *self._usage_lines(entry)])
            self.remove.setVisible(bool(top.path))
            self.remove.setText("Revert" if under else "Delete")
            self.remove.setProperty("glyph", "restore" if under else "delete-outline")
            icons.draw_glyph(self.remove)

    def _usage_lines(self, entry: Entry) -> list[LabelledText]:
        """Return the lines that say which entries use this one, and which pack holds it."""
        pack_editor = self._pack_editor
        users = sorted({user.name for user in pack_editor.users_of(entry.id, pack_editor.library)})
        more = f" and {len(users) - MAX_NAMED} more" if len(users) > MAX_NAMED else ""
        *under, top = pack_editor.holders(entry.id)
        pack = f"{top.header.name}, as {entry.kind}.{entry.id}."
        pack += f" It overrides the one in {under[-1].header.name}." if under else ""
        if not top.is_on(pack_editor.off):
            pack += " The pack is off, but this is published or needed."
        used_by = [("Used by", ", ".join(users[:MAX_NAMED]) + more)] if users else []
        warnings = [("Check", text) for text in guide_of(self.game).warnings(entry)]
        return [*warnings, *used_by, ("Pack", pack)]

    def _write(self, draft: EntryDraft) -> None:
        EntryDialog(self, self._session, self._pack_editor, draft, self.show_entry).open()

    def _compare(self) -> None:
        offer_updates(self, self._session, self._pack_editor, [self._entry.id])

    def _remove(self) -> None:
        self._pack_editor.remove(id := self._entry.id)
        offer_updates(self, self._session, self._pack_editor, [id], quietly=True)

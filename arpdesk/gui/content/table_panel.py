"""One kind of entry as a table on the Content page."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLabel, QMenu, QPushButton, QWidget

from arpdesk.core.authoring.guide import guide_of
from arpdesk.core.content import Entry
from arpdesk.core.errors import Faults, Refusal
from arpdesk.core.text import counted, natural_order
from arpdesk.gui.base.forms import Form, caption, shortened
from arpdesk.gui.base.menus import add_checkable, set_menu_filler
from arpdesk.gui.base.session import Session
from arpdesk.gui.content.cell_table import CellTable, Heading, Shown, Texts
from arpdesk.gui.content.pack_box import PackBox
from arpdesk.gui.content.table_dialog import TableDialog
from arpdesk.gui.content.update_dialog import offer_updates
from arpdesk.gui.sharing import list_source
from arpdesk.gui.sharing.file_dialogs import choose_files, save_as
from arpdesk.gui.widgets.labels import tell_if_new
from arpdesk.storage.content import outdated
from arpdesk.storage.content.pack_editor import PackEditor
from arpdesk.storage.content.pack_file import MAX_ENTRIES
from arpdesk.storage.content_tables import matching, pasting, table_export
from arpdesk.storage.content_tables.entry_table import Column, EntryTable
from arpdesk.storage.content_tables.names import Names
from arpdesk.storage.spreadsheets import export, grid

MAX_FAULTS_SHOWN, MAX_NOTE = 3, 400
_FORMATS = {".xlsx": "Excel", ".csv": "CSV"}


class TablePanel(Form):
    """Shows entries as rows to sort and edit. Each edit or paste is saved as one undo step."""

    FORM = "content/table"
    cells: CellTable
    note: QLabel
    update_copies: QPushButton
    edit: QPushButton
    remove: QPushButton
    columns: QPushButton
    pack: PackBox
    paste: QPushButton
    import_button: QPushButton
    export: QPushButton
    imported = Signal(object, str)  # the game, and the id of an entry that came in

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.entries: list[Entry] = []
        self._view = ("", "")  # the game and the kind on show
        self._wanted: set[str] = set()  # columns to show, though no entry has a value in them
        self._sort, self._descending = "name", False
        self._edited: set[str] = set()
        self._with_secrets = False
        self._fault = ""  # of the last edit. It stays on show until the next one
        self.cells.take_table = self._take_table
        self.cells.typed.connect(self._take_cells)
        self.cells.moved.connect(self._show_current)
        self.cells.refused.connect(self._show_fault)
        self.cells.horizontalHeader().sectionClicked.connect(self._sort_by)
        self.cells.add_command("&Sort by this column", "Ctrl+Shift+Up", self._sort_by_current)
        self.paste.clicked.connect(self.cells.paste)
        self.import_button.clicked.connect(self._import)
        self.update_copies.clicked.connect(self._update_copies)
        set_menu_filler(self.columns, self._list_columns)
        set_menu_filler(self.export, self._list_exports)

    @property
    def current_id(self) -> str:
        row = self.cells.currentIndex().row()
        return self.entries[row].id if 0 <= row < len(self.entries) else ""

    def show_entries(
        self, session: Session, pack_editor: PackEditor, kind: str, ids: Sequence[str], sorts: bool
    ) -> None:
        """Show these entries. Unless it `sorts`, rows stay where they are and new ones go last."""
        self._session, self._pack_editor = session, pack_editor
        self._table, self._fault = EntryTable(Names(pack_editor), kind), ""
        if is_other := self._view != (pack_editor.game.id, kind):
            self._view, self._wanted, self._edited = (pack_editor.game.id, kind), set(), set()
            self._sort, self._descending, self._with_secrets = "name", False, False
        library, shown = pack_editor.library, [] if sorts or is_other else self.entries
        order = dict.fromkeys([*(entry.id for entry in shown), *ids])
        self.entries = [library[id] for id in order if id in library and library[id].kind == kind]
        self._columns = self._table.columns_in_use(self._wanted)
        self.pack.list_packs(session, pack_editor)
        if sorts or is_other:
            self._sort_rows()
        self._show()
        if is_other:
            self.cells.go_to(0, 0)
            self.cells.fit_columns()

    def select(self, id: str) -> None:
        for row in (row for row, entry in enumerate(self.entries) if entry.id == id):
            self.cells.go_to(row, 0)

    # Showing

    def _show(self) -> None:
        table, entries, columns = self._table, self.entries, self._columns
        guide = guide_of(table.names.game)

        def row_at(row: int) -> list[Shown]:
            if row == len(entries):
                prompt = Shown(f"New {table.kind.replace('_', ' ')}…", "prompt")
                return [prompt, *(Shown("") for _ in columns)]
            entry = entries[row]
            more = "nothing yet: a stub" if guide.is_stub(entry) else table.hidden_parts(entry)
            values = table.row(entry, columns)
            return [
                *(Shown(v, "pale" if v in (0, "no") else "") for v in values),
                Shown(more, "pale"),
            ]

        def heading(column: Column) -> Heading:
            arrow = (" ↓" if self._descending else " ↑") if column.key == self._sort else ""
            words = partial(table.suggestions, column)
            return Heading(column.title + arrow, column.is_number, column.tip, False, words)

        rest = Heading("Also has", tip="A table keeps these parts. Edit opens them.", is_fixed=True)
        self.cells.show_cells([*map(heading, columns), rest], len(entries) + 1, row_at)
        campaign, game = self._session.campaign, self._pack_editor.game
        self.update_copies.setVisible(
            bool(self._edited and outdated.users(campaign, game, self._edited))
        )
        self._show_current()

    def _show_current(self) -> None:
        id, place = self.current_id, self.cells.currentIndex().column()
        holders = self._pack_editor.holders(id)
        self.edit.setEnabled(bool(id))
        self.remove.setEnabled(bool(holders and holders[-1].path))
        self.remove.setText("Revert" if holders[1:] else "Delete")
        column = self._columns[place] if 0 <= place < len(self._columns) else None
        tip = f"{column.title}: {column.tip}" if column and column.tip else ""
        advice = (
            "Type in a cell to change it, or in the last row to add one. Click a header to sort."
        )
        tell_if_new(self.note, self._fault or tip or advice, "danger" if self._fault else "muted")

    def _show_fault(self, text: str) -> None:
        self._fault = shortened(text, MAX_NOTE)
        self._show_current()

    def _sort_by_current(self) -> None:
        self._sort_by(self.cells.currentIndex().column())

    def _sort_by(self, place: int) -> None:
        if place < len(self._columns):
            key = self._columns[place].key
            self._sort, self._descending = key, key == self._sort and not self._descending
            self._sort_rows()
            self._show()
            self.cells.fit_columns()
            self.cells.go_to(0, place)

    def _sort_rows(self) -> None:
        def key(entry: Entry) -> tuple[float, object]:
            [value] = self._table.row(entry, [column])
            return (0, natural_order(value)) if isinstance(value, str) else (value, [])

        column = self._table.columns.get(self._sort, self._columns[0])
        by_name = sorted(self.entries, key=lambda entry: natural_order(entry.name))
        self.entries = sorted(by_name, key=key, reverse=self._descending)

    def _list_columns(self, menu: QMenu) -> None:
        def toggle(key: str) -> None:
            self._wanted ^= {key}
            self._columns = self._table.columns_in_use(self._wanted)
            self._show()

        in_use = self._table.columns_in_use()
        for column in (each for each in self._table.columns.values() if each not in in_use):
            is_on, run = column in self._columns, partial(toggle, column.key)
            add_checkable(menu, caption(column.title), is_on, run)
        if menu.isEmpty():
            menu.addAction("Every column is shown").setEnabled(False)

    # Editing

    def _take_cells(self, typed: Texts) -> None:
        """Save the entries that the texts change, or none of them if any text is bad."""
        rows: dict[int, dict[str, str]] = {}
        for (row, place), text in typed.items():
            rows.setdefault(row, {})[self._columns[place].key] = text
        self._show_fault("")
        self._wanted |= {column.key for column in self._columns}  # an emptied column stays
        old, table = list(self.entries), EntryTable(Names(self._pack_editor), self._table.kind)
        try:
            if changed := self._changed_by(table, rows):
                stubs = table.names.stubs_for(changed)
                label = f"edit {counted(len(changed), 'entry', 'entries')}" if changed[1:] else ""
                self._pack_editor.save([*changed, *stubs], self.pack.destination(), label)
                self._edited |= {entry.id for entry in changed}
                ids = [entry.id for entry in (*old, *changed)]  # even those that a search hides
                self.entries = old
                self.show_entries(self._session, self._pack_editor, table.kind, ids, sorts=False)
                self._session.said.emit(table.names.stubs_in_words(stubs))
        except Refusal as refusal:
            lines = str(refusal).splitlines()
            more = len(lines) - MAX_FAULTS_SHOWN
            rest = f" There are {more:,} more." if more > 0 else ""
            self._show_fault(f"Nothing was changed. {' '.join(lines[:MAX_FAULTS_SHOWN])}{rest}")

    def _changed_by(self, table: EntryTable, rows: dict[int, dict[str, str]]) -> list[Entry]:
        if len(rows) > MAX_ENTRIES:
            raise Refusal(f"At most {MAX_ENTRIES:,} rows can be changed at once.")
        changed, faults = [], Faults()
        for row, texts in sorted(rows.items()):
            before = self.entries[row] if row < len(self.entries) else None
            if not before and not any(texts.values()):
                continue
            name = before.name if before else texts.get("name", "").strip()
            if not name:
                raise Refusal("A new row needs a name first.")
            id = before.id if before else table.names.free_id(table.kind, name)
            given = (
                texts if before else table.first_values() | {k: t for k, t in texts.items() if t}
            )
            after, bad = table.edited(before, id, given, resets=True)
            titles = {key: f", {column.title}" for key, column in table.columns.items()}
            faults += [f"{name[:40]}{titles.get(key, '')}: {text}" for key, text in bad.items()]
            if after and after != before:
                table.names.add(after)
                changed.append(after)
        faults.refuse()
        return changed

    def _update_copies(self) -> None:
        offer_updates(self, self._session, self._pack_editor, sorted(self._edited))
        self._edited = set()
        self.update_copies.hide()

    # Files

    def _take_table(self, text: str) -> bool:
        """Preview pasted text as an import, if it has headers of which one is for the names."""
        columns = [*self._table.columns.values(), matching.ID, matching.LEVEL]
        _, read = pasting.with_headers(text, columns, self._table.kind) or (None, {})
        if is_table := bool({"name", "id", "level"} & set(read.values())):
            self._preview(list_source.of_clipboard())
        return is_table

    def _import(self) -> None:
        for path in choose_files(self._session, self, "Spreadsheets", grid.SUFFIXES)[:1]:
            with self._session.reporting():
                self._preview(list_source.of_file(path))

    def _preview(self, source: list_source.ListSource) -> None:
        game, kind = self._pack_editor.game, self._table.kind
        TableDialog(self._session, self, source, game, kind, self.imported.emit).open()

    def _list_exports(self, menu: QMenu) -> None:
        """Offer the rows on show and, for classes, their levels, in each format."""
        names, kind, entries = self._table.names, self._table.kind, self.entries
        title = matching.plural(kind)

        def rows() -> table_export.Rows:
            has_secrets, self._with_secrets = self._with_secrets, False
            return table_export.entry_rows(names, kind, entries, has_secrets)

        tables = {"These rows": (title, rows)}
        for numbers in (
            (matching.GAINS, matching.TOTALS) if matching.has_levels(names.game, kind) else ()
        ):
            levels = partial(table_export.level_rows, names, entries, numbers == matching.TOTALS)
            tables[f"Their levels' {numbers}"] = f"levels-{numbers}", levels
        for text, (stem, make) in tables.items():
            for suffix, program in _FORMATS.items():
                file = partial(
                    lambda make, suffix: export.as_file(make(), suffix, kind), make, suffix
                )
                run = partial(save_as, self._session, self, stem + suffix, file)
                menu.addAction(f"{text}, as {program}…", run).setEnabled(bool(entries))
        menu.addSeparator()
        add_checkable(menu, "With GM notes", self._with_secrets, self._toggle_secrets)

    def _toggle_secrets(self) -> None:
        self._with_secrets = not self._with_secrets

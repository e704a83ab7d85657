"""The packs of one game: on and off, new, imported, exported and removed."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QLabel, QPlainTextEdit, QPushButton, QWidget

from arpdesk.core.errors import Refusal
from arpdesk.core.text import counted
from arpdesk.gui.base.forms import Dialog, Form
from arpdesk.gui.base.session import Session
from arpdesk.gui.content.update_dialog import offer_updates
from arpdesk.gui.sharing.file_dialogs import choose_files, save_as
from arpdesk.gui.widgets.name_dialog import NameDialog, TakeName
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.storage.content import pack_import, pack_text
from arpdesk.storage.content.game_packs import LoadedPack
from arpdesk.storage.content.pack_editor import PackEditor

MAX_NAME_LENGTH = 100


class Report(Dialog):
    """Shows a message that is too long for the banner, and lets the user copy it."""

    FORM = "content/report"
    headline: QLabel
    lines: QPlainTextEdit

    def __init__(self, parent: QWidget, headline: str, lines: Iterable[str]) -> None:
        super().__init__(parent)
        self.headline.setText(headline)
        self.lines.setPlainText("\n".join(lines))
        self.ok.setFocus()


def import_pack(session: Session, parent: QWidget, *paths: Path) -> None:
    """Import one pack or several, say what came of it, and offer to update the characters."""
    try:
        imported = pack_import.add_packs(session.campaign, paths)
    except Refusal as refusal:
        Report(parent, "The pack was not imported", [str(refusal)]).open()
        return

    def offer() -> None:
        editors = {each.pack_editor.game.id: each.pack_editor for each in imported}
        for game, pack_editor in editors.items():
            ids = {id for each in imported if each.pack_editor.game.id == game for id in each.ids}
            offer_updates(parent, session, pack_editor, sorted(ids), quietly=True)

    lines = [line for each in imported for line in each.lines()]
    if len(lines) > 1:
        report = Report(parent, f"Imported {counted(len(imported), 'pack')}", lines)
        report.finished.connect(offer)
        report.open()
    else:
        session.said.emit(" ".join(lines))
        offer()


class PacksPanel(Form):
    """Lists a game's packs beside the Content page, with the commands that act on them."""

    FORM = "content/packs"
    packs: RowList
    add: QPushButton
    import_button: QPushButton
    export: QPushButton
    gm_notes: QCheckBox
    rename: QPushButton
    remove: QPushButton
    review: QPushButton

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._packs: dict[str, LoadedPack] = {}
        self._faults: dict[str, str] = {}
        self.packs.chosen.connect(self._switch)
        self.packs.currentRowChanged.connect(self._enable_buttons)
        self.packs.currentRowChanged.connect(lambda: self.gm_notes.setChecked(False))
        self.add.clicked.connect(self._add)
        self.import_button.clicked.connect(self._import)
        self.export.clicked.connect(self._export)
        self.rename.clicked.connect(self._rename)
        self.remove.clicked.connect(self._remove)
        self.review.clicked.connect(self._review)

    def show_packs(self, session: Session, pack_editor: PackEditor) -> None:
        self._session, self._pack_editor = session, pack_editor
        self._packs = {pack.key: pack for pack in pack_editor.packs.loaded}
        faults = pack_editor.campaign.packs.faults
        self._faults = {str(fault.path): fault.message for fault in faults}
        rows = [self._row(pack) for pack in self._packs.values()]
        rows += [
            Row(path, Path(path).name, detail=_first(message.splitlines()), tag="not loaded")
            for path, message in self._faults.items()
        ]
        self.packs.set_rows(rows)
        self._enable_buttons()

    def _row(self, pack: LoadedPack) -> Row:
        is_on, library = pack.is_on(self._pack_editor.off), self._pack_editor.library
        words = counted(len(pack.entries), "entry", "entries")
        if pack.is_essential:
            words += ", always on"
        if not is_on and (kept := sum(library.get(id) is e for id, e in pack.entries.items())):
            words += f". Kept, as published or needed by other packs: {kept}"
        return Row(
            pack.key,
            pack.header.name,
            detail=f"{'Yours' if pack.path else 'Bundled'}: {words}.",
            checked=is_on,
            dim=not is_on,
            tip=str(pack.path or pack.header.name),
        )

    @property
    def _path(self) -> Path | None:
        """The file of the selected pack, or None if the pack is not the campaign's own."""
        id = self.packs.current_id
        path = self._packs[id].path if id in self._packs else Path(id)
        return path if path in self._pack_editor.campaign.packs.texts else None

    def _enable_buttons(self) -> None:
        for button in (self.export, self.gm_notes, self.remove):
            button.setEnabled(bool(self._path))
        self.rename.setEnabled(bool(self._path) and self.packs.current_id in self._packs)

    def _switch(self, id: str) -> None:
        if id in self._faults:
            lines = [self._faults[id], "", f"Fix it in a text editor: {id}"]
            Report(self, "This pack is not loaded", lines).open()
            return
        with self._session.reporting():
            self._pack_editor.switch(pack := self._packs[id], not pack.is_on(self._pack_editor.off))

    def _add(self) -> None:
        def add(name: str) -> None:
            self._session.preferences.setValue("pack", str(self._pack_editor.add_pack(name)))

        self._ask_for_name("New pack", "Add", add)

    def _rename(self) -> None:
        pack = self._packs[self.packs.current_id]
        assert pack.path
        rename = partial(self._pack_editor.rename_pack, pack.path)
        self._ask_for_name("Rename the pack", "Rename", rename, pack.header.name)

    def _ask_for_name(self, title: str, verb: str, then: TakeName, old: str = "") -> None:
        dialog = NameDialog(self._session, self, title, verb, then)
        dialog.name.setMaxLength(MAX_NAME_LENGTH)
        dialog.name.setText(old)
        dialog.name.selectAll()
        dialog.open()

    def _import(self) -> None:
        if paths := choose_files(self._session, self, "Packs", [".toml"]):
            import_pack(self._session, self, *paths)

    def _export(self) -> None:
        path = self._path
        if path and save_as(self._session, self, path.name, lambda: self._exported(path).encode()):
            self.gm_notes.setChecked(False)

    def _exported(self, path: Path) -> str:
        if self.gm_notes.isChecked():
            return self._pack_editor.text(path)
        if str(path) in self._faults:
            raise Refusal(
                f"{path.name} is not loaded, so its secrets cannot be found and left out. "
                "Fix it, or export it with GM notes."
            )
        return pack_text.for_players(self._pack_editor.text(path))

    def _remove(self) -> None:
        if path := self._path:
            with self._session.reporting():
                self._pack_editor.remove_pack(path)

    def _review(self) -> None:
        """Check the copies of the campaign's own entries. Bundled ones would open everyone."""
        ids = [id for pack in self._packs.values() if pack.path for id in pack.entries]
        offer_updates(self, self._session, self._pack_editor, ids)


def _first(faults: Sequence[str]) -> str:
    """Return the first of a pack's faults, and say how many more there are."""
    more = f" Open it for {len(faults) - 1} more." if len(faults) > 1 else ""
    return faults[0].partition(": ")[2][:200] + more

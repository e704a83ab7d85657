"""The editor of one entry, with its preview."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from arpdesk.core.authoring import validation
from arpdesk.core.authoring.guide import IdChoices, guide_of
from arpdesk.core.content import Entry, Library
from arpdesk.core.errors import Refusal
from arpdesk.gui.base import theme
from arpdesk.gui.base.forms import Dialog, keep_tab_order
from arpdesk.gui.base.session import Notice, Session
from arpdesk.gui.content.curve import Curve
from arpdesk.gui.content.level_grid import LevelGrid
from arpdesk.gui.content.level_tab import LevelTab
from arpdesk.gui.content.pack_box import PackBox
from arpdesk.gui.content.preview import Preview
from arpdesk.gui.content.update_dialog import offer_updates
from arpdesk.gui.widgets.catalogue import Catalogue, origin_tag
from arpdesk.gui.widgets.fields.controls import Control
from arpdesk.gui.widgets.fields.groups import RecordEditor, control_of
from arpdesk.gui.widgets.labels import plain_label, show_text, tell_if_new
from arpdesk.gui.widgets.rows import Row
from arpdesk.storage.content.pack_editor import EntryDraft, PackEditor
from arpdesk.storage.content_tables import level_table
from arpdesk.storage.content_tables.matching import has_levels

MAX_ERRORS_SHOWN = 4
CANCEL_AGAIN = "Cancel again to lose this draft."


class EntryDialog(Dialog):
    """Edits one entry beside a preview of it, and saves it in a pack of the campaign.

    Its form is made from the entry's shape, by `RecordEditor`. The controls call back through the
    methods that `controls.ControlHost` lists. A class's levels are a grid on a tab of their own.
    """

    FORM = "content/entry"
    name_row: QHBoxLayout
    tabs: QTabWidget
    area: QScrollArea
    curve: Curve
    heading: QLabel
    advice: QLabel
    holder: QVBoxLayout
    side: QFrame
    preview: Preview
    error: QLabel
    pack: PackBox
    cancel: QPushButton

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        pack_editor: PackEditor,
        draft: EntryDraft,
        saved: Callable[[str], object],
    ) -> None:
        super().__init__(parent)
        self._session, self._pack_editor = session, pack_editor
        self._draft, self._saved = draft, saved
        self._shape = validation.shape_of(pack_editor.game, draft.kind)
        self._kind = draft.kind.replace("_", " ")
        self.setWindowTitle(f"{'Edit' if draft.original else 'New'} {self._kind}")
        self.heading.setText(f"{self.windowTitle()} for {pack_editor.game.name}")
        self.levels: LevelGrid | None = None
        self.level_tab: LevelTab | None = None
        elsewhere = self._add_levels() if has_levels(pack_editor.game, draft.kind) else {}
        self.curve.setVisible(bool(self.levels))
        self.side.setFixedWidth(theme.panel(300 if self.levels else 340))
        self.fields = RecordEditor(self._shape, draft.fields, self, roomy=True, elsewhere=elsewhere)
        self.holder.addWidget(self.fields)
        self._untouched = self._read()
        self._list_packs()
        self.rearranged()
        self.fields.controls["name"].widget.setFocus()

    def _add_levels(self) -> dict[str, Control]:
        """Add the grid with the name above it, and return the controls that the form must read."""
        part = self._shape.parts["name"]
        name = control_of(part.shape, self._draft.fields.get("name"), part.hint, self)
        box = name.widget
        assert isinstance(box, QLineEdit)
        self.name_row.addWidget(plain_label(text=part.hint.label))
        self.name_row.addWidget(box, 1)
        self.levels = grid = LevelGrid(self._pack_editor, self._draft, self.curve)
        grid.changed.connect(self.edited)
        grid.named.connect(lambda text: box.setText(box.text() or text))
        grid.take_tables_from(box)
        self.tabs.insertTab(0, grid, "Levels")
        self.tabs.setCurrentIndex(0)
        if grid.table.record:
            self.level_tab = LevelTab(self.tabs, grid, self)
        own = (field for field in level_table.FIELDS if field in self._shape.parts)
        return {"name": name, **{f: Control(grid, partial(grid.read, f)) for f in own}}

    # What the controls ask of it

    @property
    def library(self) -> Library:
        if not self.levels:
            return self._pack_editor.library
        self.levels.renew_names()
        return self.levels.table.names.library  # which has the stubs too

    def edited(self) -> None:
        """Check the entry after a value has changed, and show its preview or its errors."""
        try:
            self.fields.hide_unused_fields()
            entry = self._entry(unnamed=True)
        except Refusal as refusal:
            self._show_error(str(refusal), "warning")
            return
        self._show_error("\n".join(guide_of(self._pack_editor.game).warnings(entry)), "warning")
        if self.levels:
            self.levels.follow(entry)
        library = self._pack_editor.library_with(*self._stubs, entry)
        self.preview.show_entry(entry, guide_of(self._pack_editor.game).describe(entry, library))
        show_text(self.advice, self._advice(entry))

    def rearranged(self) -> None:
        """Renew the tab order and the preview, after controls were added, moved or removed."""
        name = self.fields.controls["name"].widget
        if self.tabs.count() == 1:  # its bar is hidden, and Tab would never get past it
            self.tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        keep_tab_order(name, self.tabs, self.preview.lines, self.pack, self.cancel, self.ok)
        self.edited()
        QTimer.singleShot(30, self, self._reveal_the_focus)  # once it is laid out

    def make_entry(self, kind: str, then: Callable[[str], object]) -> None:
        """Open another editor for a new entry of this kind, and pass its id to `then`."""

        def saved(id: str) -> None:
            self._list_packs()
            then(id)

        EntryDialog(self, self._session, self._pack_editor, EntryDraft(kind), saved).open()

    def pick_entry(self, refers: IdChoices, but: list[str], then: Callable[[str], object]) -> None:
        """Let the user choose an entry that is not in `but`, and pass its id to `then`."""

        def row(entry: Entry, name: str) -> Row:
            lines = guide_of(self._pack_editor.game).describe(entry, self.library)
            first = lines[0][1] if lines else ""
            return Row(entry.id, name, detail=first, tag=origin_tag(entry.origin))

        choices = refers.choices(self.library)
        rows = [row(self.library[id], name) for id, name in choices.items() if id not in but]
        Catalogue(self, f"Choose the {refers.noun}", rows, then).open()

    # Ending

    def accept(self) -> None:
        pack_editor, original = self._pack_editor, self._draft.original
        try:
            pack_editor.campaign.refresh()
            if self.levels:
                self.levels.check()
            entry = self._entry()
            if clashed := bool(original and pack_editor.library.get(original.id) != original):
                entry = pack_editor.as_copy(entry)
            pack_editor.save([entry, *self._stubs], self.pack.destination())
        except Refusal as refusal:
            self._show_error(str(refusal), "danger")
            return
        super().accept()
        self._saved(entry.id)
        if clashed:
            text = f"Another program changed this entry meanwhile. Yours is kept as {entry.name}."
            self._session.noticed.emit(Notice(text))
        elif (parent := self.parentWidget()) and not isinstance(parent, EntryDialog):
            offer_updates(parent, self._session, pack_editor, [entry.id], quietly=True)

    def reject(self) -> None:
        """Close, but offer a changed draft back, so that a slip of Esc loses no work."""
        fields = None
        with suppress(Refusal):
            fields = self._read()
        if fields == self._untouched:
            super().reject()
        elif fields and (parent := self.parentWidget()) and not isinstance(parent, EntryDialog):
            draft = self._draft._replace(fields=fields, stubs=self._stubs)
            given = parent, self._session, self._pack_editor, draft
            text, saved = f"{fields['name'] or 'The draft'} was not saved.", self._saved
            notice = Notice(text, "Go back to it", lambda: EntryDialog(*given, saved).open())
            self._session.noticed.emit(notice)
            super().reject()
        elif self.error.text() == CANCEL_AGAIN:
            super().reject()
        else:  # a banner could not bring this one back
            self._show_error(CANCEL_AGAIN, "danger")

    @property
    def _stubs(self) -> list[Entry]:
        return self.levels.stubs if self.levels else []

    def _read(self) -> dict[str, Any]:
        fields = self.fields.read()
        return self.level_tab.applied_to(fields) if self.level_tab else fields

    def _entry(self, unnamed: bool = False) -> Entry:
        """Return the entry that the form describes, or refuse with its first errors."""
        fields, pack_editor, draft = self._read(), self._pack_editor, self._draft
        if unnamed:
            fields["name"] = fields["name"] or f"New {self._kind}"
        original, shape = draft.original, self._shape
        stubs = {stub.id for stub in self.levels.table.names.stubs} if self.levels else set()
        id = original.id if original else pack_editor.free_id(draft.kind, fields["name"], stubs)
        entry, found = validation.read_entry(pack_editor.game, draft.kind, id, fields)
        mentioned = [each for each in validation.mentions(shape, fields) if each.id not in stubs]
        found += validation.unknown_ids(shape, mentioned, pack_editor.packs.everything)
        if found or not entry:
            lines = [f"{error.label}: {error.message}" for error in found[:MAX_ERRORS_SHOWN]]
            raise Refusal("\n".join(lines))
        return entry

    def _advice(self, entry: Entry) -> str:
        if original := self._draft.original:
            holders = self._pack_editor.holders(original.id)
            if holders and not holders[-1].path:
                return "Your version overrides the bundled one in this campaign. You can revert it."
        elif self._pack_editor.has_namesake(entry):
            return f"Another {self._kind} has this name. To override that one, edit it instead."
        return ""

    def _list_packs(self) -> None:
        original = self._draft.original
        self.pack.list_packs(self._session, self._pack_editor, original.id if original else "")

    def _show_error(self, text: str, role: str) -> None:
        tell_if_new(self.error, text[:600], role)

    def _reveal_the_focus(self) -> None:
        for area in filter(None, [self.area, self.level_tab]):
            if (focus := self.focusWidget()) and area.isAncestorOf(focus):
                area.ensureWidgetVisible(focus, 0, theme.px(120))

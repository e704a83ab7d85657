"""The editor of one entry, with its preview."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QScrollArea, QVBoxLayout, QWidget

from arpdesk.core.authoring import validation
from arpdesk.core.authoring.guide import IdChoices, guide_of
from arpdesk.core.content import Entry, Library
from arpdesk.core.errors import Refusal
from arpdesk.gui.base import theme
from arpdesk.gui.base.forms import Dialog, keep_tab_order
from arpdesk.gui.base.session import Notice, Session
from arpdesk.gui.content.groups import RecordEditor
from arpdesk.gui.content.preview import Preview
from arpdesk.gui.content.update_dialog import offer_updates
from arpdesk.gui.widgets.catalogue import Catalogue, origin_tag
from arpdesk.gui.widgets.entry_box import Choice, EntryBox
from arpdesk.gui.widgets.labels import show_text
from arpdesk.gui.widgets.rows import Row
from arpdesk.storage.content.pack_editor import HOUSE_RULES, EntryDraft, PackEditor

MAX_ERRORS_SHOWN = 4
CANCEL_AGAIN = "Cancel again to lose this draft."


class EntryDialog(Dialog):
    """Edits one entry beside a preview of it, and saves it in a pack of the campaign.

    Its form is made from the entry's shape, by `groups.py`. The controls call back through the
    methods that `controls.ControlHost` lists.
    """

    FORM = "content/entry"
    area: QScrollArea
    heading: QLabel
    advice: QLabel
    holder: QVBoxLayout
    side: QFrame
    preview: Preview
    error: QLabel
    pack: EntryBox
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
        self.side.setFixedWidth(theme.panel(340))
        self.fields = RecordEditor(self._shape, draft.fields, self, roomy=True)
        self.holder.addWidget(self.fields)
        self._untouched = self.fields.read()
        self._list_packs()
        self.pack.chosen.connect(lambda path: session.preferences.setValue("pack", path))
        self.rearranged()
        self.fields.controls["name"].widget.setFocus()

    # What the controls ask of it

    @property
    def library(self) -> Library:
        return self._pack_editor.library

    def edited(self) -> None:
        """Check the entry after a value has changed, and show its preview or its errors."""
        try:
            self.fields.hide_unused_fields()
            entry = self._entry(unnamed=True)
        except Refusal as refusal:
            self._show_error(str(refusal), "warning")
            return
        self._show_error("\n".join(guide_of(self._pack_editor.game).warnings(entry)), "warning")
        library = self._pack_editor.library_with(entry)
        self.preview.show_entry(entry, guide_of(self._pack_editor.game).describe(entry, library))
        show_text(self.advice, self._advice(entry))

    def rearranged(self) -> None:
        """Renew the tab order and the preview, after controls were added, moved or removed."""
        name = self.fields.controls["name"].widget
        keep_tab_order(name, self.fields, self.preview.lines, self.pack, self.cancel, self.ok)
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
            entry = self._entry()
            if clashed := bool(original and pack_editor.library.get(original.id) != original):
                entry = pack_editor.as_copy(entry)
            packs = {str(pack.path): pack.path for pack in pack_editor.packs.loaded}
            chosen = self.pack.currentData()
            if chosen and chosen not in packs:
                self._list_packs()
                raise Refusal("Another program has removed or damaged that pack. Choose another.")
            pack_editor.save([entry], packs.get(chosen) or HOUSE_RULES)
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
            fields = self.fields.read()
        if fields == self._untouched:
            super().reject()
        elif fields and (parent := self.parentWidget()) and not isinstance(parent, EntryDialog):
            given = parent, self._session, self._pack_editor, self._draft._replace(fields=fields)
            text, saved = f"{fields['name'] or 'The draft'} was not saved.", self._saved
            notice = Notice(text, "Go back to it", lambda: EntryDialog(*given, saved).open())
            self._session.noticed.emit(notice)
            super().reject()
        elif self.error.text() == CANCEL_AGAIN:
            super().reject()
        else:  # a banner could not bring this one back
            self._show_error(CANCEL_AGAIN, "danger")

    def _entry(self, unnamed: bool = False) -> Entry:
        """Return the entry that the form describes, or refuse with its first errors."""
        fields, pack_editor, draft = self.fields.read(), self._pack_editor, self._draft
        if unnamed:
            fields["name"] = fields["name"] or f"New {self._kind}"
        original, shape = draft.original, self._shape
        id = original.id if original else pack_editor.free_id(draft.kind, fields["name"])
        entry, found = validation.read_entry(pack_editor.game, draft.kind, id, fields)
        mentioned = validation.mentions(shape, fields)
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
        """List the packs to save in. An entry of the campaign's own stays in its pack."""
        own, original = self._pack_editor.own_packs(), self._draft.original
        holding = [pack for pack in own if original and original.id in pack.entries][-1:]
        choices = [Choice(str(pack.path), pack.header.name) for pack in holding or own]
        house = next((each for each in choices if each.text == HOUSE_RULES), None)
        if not holding and not house:
            choices.insert(0, house := Choice("", HOUSE_RULES))
        last = self._session.preference("pack")
        current = next((each for each in choices if each.id == last), house or choices[0])
        self.pack.show_choices(choices, current.id)
        self.pack.setEnabled(len(choices) > 1)

    def _show_error(self, text: str, role: str) -> None:
        show_text(self.error, text[:600], role)

    def _reveal_the_focus(self) -> None:
        if (focus := self.focusWidget()) and self.fields.isAncestorOf(focus):
            self.area.ensureWidgetVisible(focus, 0, theme.px(120))

"""Reading what each class or lineage can do, before one is chosen."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from PySide6.QtWidgets import QCheckBox, QWidget

from arpdesk.core.character import Character
from arpdesk.core.content import Entry
from arpdesk.gui.base.forms import Dialog, Form, caption
from arpdesk.gui.characters.controller import AnyController
from arpdesk.gui.widgets.catalogue import origin_tag, source_of
from arpdesk.gui.widgets.rows import Row, RowList

Explain = Callable[[Any], Iterable[Row]]  # gives all that an entry can do, as rows to read


def is_creature(entry: Entry) -> bool:
    """Return whether an entry is meant for the GM's monsters. Only some kinds can say so."""
    return bool(getattr(entry, "creature", False))


class Options(NamedTuple):
    """Names a character's field that holds one entry, and the kind of entry that fits it."""

    controller: AnyController
    field: str
    kind: type[Entry]

    @property
    def chosen(self) -> str:
        return getattr(self.controller.character, self.field) or ""

    def offered(self, on_request: bool = False) -> list[Entry]:
        """Return the entries to choose from. A player character gets creatures only on request."""
        gets_all = on_request or self.controller.character.kind == "npc"
        entries = self.controller.library.of(self.kind)
        return [e for e in entries if gets_all or not is_creature(e) or e.id == self.chosen]

    def choosing(self, id: str) -> Callable[[Character], None]:
        """Return the edit that puts this entry in the field, or that empties it if the id is ""."""
        return lambda character: character.choose(self.field, self.controller.library.get(id))


class Browser(Form):
    """Lists the options for a field, beside all that the one pointed at can do."""

    FORM = "characters/browser"
    entries: RowList
    creatures: QCheckBox
    about: RowList

    def attach(self, options: Options, explain: Explain, has_ticks: bool = True) -> None:
        self._options, self._explain, self._has_ticks = options, explain, has_ticks
        self.entries.pointed.connect(self._show_about)
        self.entries.currentRowChanged.connect(self._show_about)
        self.creatures.toggled.connect(self.refresh)

    def refresh(self) -> None:
        options = self._options
        self.creatures.setVisible(len(options.offered()) < len(options.offered(on_request=True)))
        offered = sorted(options.offered(self.creatures.isChecked()), key=is_creature)
        self.entries.set_rows(map(self._row, offered))
        if not self.entries.current_id:
            ids = [entry.id for entry in offered]
            self.entries.setCurrentRow(ids.index(options.chosen) if options.chosen in ids else 0)
        self._show_about()

    def _row(self, entry: Entry) -> Row:
        return Row(
            entry.id,
            entry.name,
            detail=entry.text,
            tag=origin_tag(entry.origin),
            checked=entry.id == self._options.chosen if self._has_ticks else None,
            tip=source_of(entry),
        )

    def _show_about(self) -> None:
        id = self.entries.pointed_id or self.entries.current_id
        entry = self._options.controller.library.get(id)
        rows = list(self._explain(entry)) if entry else []
        if rows != self.about.rows:
            self.about.setCurrentRow(-1)
            self.about.set_rows(rows)
            self.about.scrollToTop()


class BrowseDialog(Dialog):
    """Shows a `Browser`, and passes the id of the entry that is chosen to `then`."""

    FORM = "characters/browse"
    browser: Browser

    def __init__(
        self, parent: QWidget, options: Options, explain: Explain, then: Callable[[str], object]
    ) -> None:
        super().__init__(parent)
        self._library, entries = options.controller.library, self.browser.entries
        self.browser.attach(options, explain, has_ticks=False)
        self.browser.refresh()
        entries.currentRowChanged.connect(self._name_the_choice)
        entries.chosen.connect(self.accept)
        self.accepted.connect(lambda: then(entries.current_id))
        self._name_the_choice()
        entries.setFocus()

    def _name_the_choice(self) -> None:
        entry = self._library.get(self.browser.entries.current_id)
        self.ok.setText(f"Choose {caption(entry.name, 30)}" if entry else "Choose")
        self.ok.setEnabled(bool(entry))

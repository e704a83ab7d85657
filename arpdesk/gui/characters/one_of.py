"""A drop-down for a field that names one entry, with its tag and its effect."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from PySide6.QtWidgets import QLabel, QToolButton

from arpdesk.core.content import Entry
from arpdesk.gui.base.events import browse_without_choosing
from arpdesk.gui.base.forms import set_tip
from arpdesk.gui.base.screen_readers import set_name
from arpdesk.gui.base.theme import set_role
from arpdesk.gui.characters.browser import BrowseDialog, Explain, Options
from arpdesk.gui.characters.controller import Part
from arpdesk.gui.widgets.catalogue import origin_tag, source_of
from arpdesk.gui.widgets.entry_box import Choice, EntryBox
from arpdesk.gui.widgets.labels import show_text
from arpdesk.gui.widgets.rows import Row

Describe = Callable[[Any], str]  # gives an entry's effect in words


class OneOf(Part):
    """Chooses the entry for one field of a character, and previews the one pointed at."""

    FORM = "characters/one_of"
    title: QLabel
    tag: QLabel
    box: EntryBox
    browse: QToolButton
    effect: QLabel
    is_required = False  # whether the field must always name an entry

    def set_field(
        self,
        title: str,
        field: str,
        kind: type[Entry],
        words: Describe = attrgetter("words"),
        explain: Explain | None = None,
    ) -> None:
        """Set the drop-down up to choose an entry of this kind for this field.

        `explain` is for entries that can do more than their `words` say, such as classes.
        """
        self._options, self._words = Options(self.controller, field, kind), words
        self._explain = explain or (lambda entry: [Row("", entry.name, detail=words(entry))])
        self.browse.setAccessibleName(f"Browse: {title.replace('&', '')}")
        self.browse.clicked.connect(self._browse)
        self.title.setText(title)
        set_name(self.box, title.replace("&", ""))
        self.box.setProperty("problem", field.rstrip("_"))
        browse_without_choosing(self.box)
        self.box.chosen.connect(self._choose)
        self.box.pointed.connect(self._preview)
        self.box.closed.connect(self._end_preview)

    def refresh(self) -> None:
        character, current = self.controller.character, self._options.chosen
        offered = [Choice(e.id, e.name, e.text) for e in self._options.offered()]
        nothing = [] if self.is_required else [Choice("", "Not chosen")]
        self.box.show_choices([*nothing, *offered], current)
        entry = character.content.get(current)
        show_text(self.tag, origin_tag(entry.origin) if entry else "")
        set_tip(self.tag, source_of(entry) if entry else "")
        self.effect.setText(self._words(entry) if entry else "")
        set_role(self.effect, "muted")

    def _browse(self) -> None:
        dialog = BrowseDialog(self, self._options, self._explain, self._choose)
        dialog.setWindowTitle(self.box.accessibleName())
        dialog.open()

    def _choose(self, id: str) -> None:
        name = self.controller.library[id].name if id else f"no {self.box.accessibleName()}"
        self.controller.edit(f"choose {name}", self._options.choosing(id))

    def _preview(self, id: str) -> None:
        if changes := self.controller.preview(self._options.choosing(id)):
            self.effect.setText(changes)
            set_role(self.effect, "change")
        else:
            self.refresh()

    def _end_preview(self) -> None:
        self.controller.preview(None)
        self.refresh()

"""A drop-down for a field that names one entry, with its tag and its effect."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from PySide6.QtWidgets import QLabel

from arpdesk.core.character import Character
from arpdesk.core.content import Entry
from arpdesk.gui.base.forms import tooltip
from arpdesk.gui.base.theme import set_role
from arpdesk.gui.characters.controller import Part
from arpdesk.gui.widgets.catalogue import origin_tag, source_of
from arpdesk.gui.widgets.entry_box import Choice, EntryBox
from arpdesk.gui.widgets.labels import show_text

Describe = Callable[[Any], str]  # gives an entry's effect in words


class OneOf(Part):
    """Chooses the entry for one field of a character, and previews the one pointed at."""

    FORM = "characters/one_of"
    title: QLabel
    tag: QLabel
    box: EntryBox
    effect: QLabel

    def set_field(
        self, title: str, field: str, kind: type[Entry], words: Describe = attrgetter("words")
    ) -> None:
        """Set the drop-down up to choose an entry of this kind for this field."""
        self._field, self._kind, self._words = field, kind, words
        self.title.setText(title)
        self.box.setAccessibleName(title.replace("&", ""))
        self.box.setProperty("problem", field.rstrip("_"))
        self.box.chosen.connect(self._choose)
        self.box.pointed.connect(self._preview)
        self.box.closed.connect(self._end_preview)

    def refresh(self) -> None:
        character = self.controller.character
        current = getattr(character, self._field) or ""
        offered = [Choice(e.id, e.name, e.text) for e in self.controller.library.of(self._kind)]
        self.box.show_choices([Choice("", "Not chosen"), *offered], current)
        entry = character.content.get(current)
        show_text(self.tag, origin_tag(entry.origin) if entry else "")
        self.tag.setToolTip(tooltip(source_of(entry)) if entry else "")
        self.effect.setText(self._words(entry) if entry else "")
        set_role(self.effect, "muted")

    def _edit(self, id: str) -> Callable[[Character], None]:
        return lambda character: character.choose(self._field, self.controller.library.get(id))

    def _choose(self, id: str) -> None:
        name = self.controller.library[id].name if id else f"no {self.box.accessibleName()}"
        self.controller.edit(f"choose {name}", self._edit(id))

    def _preview(self, id: str) -> None:
        if changes := self.controller.preview(self._edit(id)):
            self.effect.setText(changes)
            set_role(self.effect, "change")
        else:
            self.refresh()

    def _end_preview(self) -> None:
        self.controller.preview(None)
        self.refresh()

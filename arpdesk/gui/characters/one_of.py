"""A drop-down for a field that names one entry, with its tag and its effect."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QLabel

from arpdesk.core.content import Entry
from arpdesk.gui.base.forms import tooltip
from arpdesk.gui.base.theme import set_role
from arpdesk.gui.characters.controller import Part
from arpdesk.gui.widgets.catalogue import provenance, tag_of
from arpdesk.gui.widgets.entry_box import Choice, EntryBox

if TYPE_CHECKING:
    pass


class OneOf(Part):
    FORM = "characters/one_of"
    title: QLabel
    tag: QLabel
    box: EntryBox
    effect: QLabel

    def choose(
        self,
        title: str,
        field: str,
        kind: type[Entry],
        words: Callable[[Any], str] = lambda c: c.words,
    ) -> None:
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
        self.tag.setVisible(bool(entry and tag_of(entry.origin)))
        self.tag.setText(entry.origin if entry else "")
        self.tag.setToolTip(tooltip(provenance(entry)) if entry else "")
        self.effect.setText(self._words(entry) if entry else "")
        set_role(self.effect, "muted")

    def _edit(self, id: str) -> Callable[[Any], None]:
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

"""Lineage, Class, Specialties and adjustments by hand."""

from functools import partial

from PySide6.QtWidgets import QLabel

from arpdesk.gui.characters.adjustments import Adjustments
from arpdesk.gui.characters.one_of import OneOf
from arpdesk.gui.characters.parts import connect_choices
from arpdesk.gui.systems.arpijia import choices
from arpdesk.gui.systems.arpijia.choices import HeroPanel
from arpdesk.gui.widgets.labels import show_text
from arpdesk.gui.widgets.rows import RowList
from arpdesk.systems.arpijia.build import levels
from arpdesk.systems.arpijia.content.entries import Class, Lineage, Trait


class BuildTab(HeroPanel):
    """Lets the user choose a Lineage, a Class and Specialties, and adjust numbers by hand."""

    FORM = "arpijia/build"
    lineage: OneOf
    class_: OneOf
    specialty_count: QLabel
    specialties: RowList
    adjustments: Adjustments

    def wire(self) -> None:
        explain = partial(choices.explain, self.controller)
        self.lineage.set_field("&Lineage", "lineage", Lineage, self._words, explain)
        self.class_.set_field("Cl&ass", "class_", Class, self._words, explain)
        connect_choices(
            self.specialties, self.controller, choices.toggle_specialty, self._specialty_label
        )

    def refresh(self) -> None:
        hero = self.character
        taken, allowed = len(hero.its_specialties), levels.specialties_allowed(hero)
        is_settled = taken == allowed or hero.is_creature
        role = "muted" if is_settled else "warning"
        show_text(self.specialty_count, f"{taken} of {allowed} chosen", role)
        self.specialties.set_rows(choices.specialty_rows(self.controller))

    def _words(self, entry: Trait) -> str:
        return next(choice.text for choice in self.sheet.choices if choice.id == entry.id)

    def _specialty_label(self, id: str) -> str:
        has_it = any(specialty.id == id for specialty in self.character.its_specialties)
        return f"{'remove' if has_it else 'add'} Specialty {self.controller.library[id].name}"

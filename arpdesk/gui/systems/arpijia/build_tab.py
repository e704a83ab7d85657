"""Lineage, Class, Specialties and adjustments by hand."""

from PySide6.QtWidgets import QLabel

from arpdesk.gui.base.theme import set_role
from arpdesk.gui.characters.adjustments import Adjustments
from arpdesk.gui.characters.one_of import OneOf
from arpdesk.gui.characters.parts import offer
from arpdesk.gui.systems.arpijia import choices
from arpdesk.gui.systems.arpijia.choices import HeroPanel
from arpdesk.gui.widgets.rows import RowList
from arpdesk.systems.arpijia.build import levels
from arpdesk.systems.arpijia.content.entries import Class, Lineage, Trait


class BuildTab(HeroPanel):
    FORM = "arpijia/build"
    lineage: OneOf
    class_: OneOf
    specialty_count: QLabel
    specialties: RowList
    adjustments: Adjustments

    def wire(self) -> None:
        self.lineage.choose("&Lineage", "lineage", Lineage, self._words)
        self.class_.choose("Cl&ass", "class_", Class, self._words)
        self.specialties.fit_contents()
        offer(self.specialties, self.controller, choices.toggle_specialty, self._specialty_label)

    def refresh(self) -> None:
        hero = self.character
        taken, allowed = len(hero.its_specialties), levels.specialties_allowed(hero)
        self.specialty_count.setText(f"{taken} of {allowed} chosen")
        is_settled = taken == allowed or hero.is_creature
        set_role(self.specialty_count, "muted" if is_settled else "warning")
        self.specialties.set_rows(choices.specialty_rows(self.controller))

    def _words(self, entry: Trait) -> str:
        return next(choice.text for choice in self.sheet.choices if choice.id == entry.id)

    def _specialty_label(self, id: str) -> str:
        has_it = any(specialty.id == id for specialty in self.character.its_specialties)
        return f"{'remove' if has_it else 'add'} Specialty {self.controller.library[id].name}"

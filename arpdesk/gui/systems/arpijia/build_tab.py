"""Lineage, Class, Specialties and adjustments by hand."""

from PySide6.QtWidgets import QComboBox, QLabel, QLineEdit, QPushButton, QSpinBox

from arpdesk.core.character import Adjustment
from arpdesk.core.model import Amount, Line, Model
from arpdesk.core.text import signed
from arpdesk.gui.binding import bind_draft
from arpdesk.gui.catalogue import provenance, tag_of
from arpdesk.gui.forms import tooltip
from arpdesk.gui.systems.arpijia import choices
from arpdesk.gui.systems.arpijia.choices import Edit, HeroPanel, HeroSubject
from arpdesk.gui.theme import set_role
from arpdesk.gui.widgets.entry_box import Choice, EntryBox
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.systems.arpijia import levels
from arpdesk.systems.arpijia.content import Class, Lineage


class _NewAdjustment(Model):
    stat: str = "health"
    amount: Amount = 1
    reason: Line = ""


class _OneOf:
    """The drop-down for the Lineage or the Class, with its tag and its effect."""

    def __init__(
        self,
        subject: HeroSubject,
        field: str,
        kind: type[Lineage | Class],
        widgets: tuple[EntryBox, QLabel, QLabel],
    ) -> None:
        self._subject, self._field, self._kind = subject, field, kind
        self._box, self._tag, self._effect = widgets
        self._box.chosen.connect(self._choose)
        self._box.pointed.connect(self._preview)
        self._box.closed.connect(self._end_preview)

    def refresh(self) -> None:
        entries = self._subject.library.of(self._kind)
        current = getattr(self._subject.character, self._field) or ""
        offered = [Choice(entry.id, entry.name, entry.text) for entry in entries]
        self._box.show_choices([Choice("", "Not chosen"), *offered], current)
        entry = self._subject.character.content.get(current)
        self._tag.setVisible(bool(entry and tag_of(entry.origin)))
        self._tag.setText(entry.origin if entry else "")
        self._tag.setToolTip(tooltip(provenance(entry)) if entry else "")
        described = next((c.text for c in self._subject.sheet.choices if c.id == current), "")
        self._effect.setText(described)
        set_role(self._effect, "muted")

    def _edit(self, id: str) -> Edit:
        return lambda hero: setattr(hero, self._field, id or None)

    def _choose(self, id: str) -> None:
        name = self._subject.library[id].name if id else f"no {self._kind.__name__}"
        self._subject.edit(f"choose {name}", self._edit(id))

    def _preview(self, id: str) -> None:
        if changes := self._subject.preview(self._edit(id)):
            self._effect.setText(changes)
            set_role(self._effect, "change")
        else:
            self.refresh()

    def _end_preview(self) -> None:
        self._subject.preview(None)
        self.refresh()


class BuildTab(HeroPanel):
    FORM = "arpijia/build"
    lineage: EntryBox
    lineage_tag: QLabel
    lineage_effect: QLabel
    class_: EntryBox
    class_tag: QLabel
    class_effect: QLabel
    specialty_count: QLabel
    specialties: RowList
    stat: QComboBox
    amount: QSpinBox
    reason: QLineEdit
    adjust: QPushButton
    adjustments: RowList
    remove_adjustment: QPushButton

    def wire(self) -> None:
        subject = self.subject
        self._one_ofs = [
            _OneOf(
                subject, "lineage", Lineage, (self.lineage, self.lineage_tag, self.lineage_effect)
            ),
            _OneOf(subject, "class_", Class, (self.class_, self.class_tag, self.class_effect)),
        ]
        self.specialties.fit_contents()
        choices.offer(self.specialties, subject, choices.toggle_specialty, self._specialty_label)

        choices.list_stats(self.stat, subject)
        self._new = _NewAdjustment()
        bind_draft(self, self._new, lambda: subject.preview(self._adjustment()))
        self.adjustments.fit_contents()
        self.adjust.clicked.connect(self._adjust)
        self.reason.returnPressed.connect(self._adjust)
        self.remove_adjustment.clicked.connect(self._remove_adjustment)

    def refresh(self) -> None:
        hero, words = self.character, choices.words_for(self.subject)
        for one_of in self._one_ofs:
            one_of.refresh()
        taken, allowed = len(hero.its_specialties), levels.specialties_allowed(hero)
        self.specialty_count.setText(f"{taken} of {allowed} chosen")
        set_role(
            self.specialty_count, "muted" if taken == allowed or hero.is_creature else "warning"
        )
        self.specialties.set_rows(choices.specialty_rows(self.subject))

        choices.list_stats(self.stat, self.subject)
        self.adjustments.set_rows(
            [
                Row(str(place), each.reason, aside=f"{words.name(each.stat)} {signed(each.amount)}")
                for place, each in enumerate(hero.adjustments)
            ]
        )
        if not self.adjustments.current_id:
            self.adjustments.setCurrentRow(len(hero.adjustments) - 1)
        self.adjustments.setVisible(bool(hero.adjustments))
        self.remove_adjustment.setVisible(bool(hero.adjustments))

    def _specialty_label(self, id: str) -> str:
        has_it = any(specialty.id == id for specialty in self.character.its_specialties)
        return f"{'remove' if has_it else 'add'} Specialty {self.subject.library[id].name}"

    def _adjustment(self) -> Edit:
        new = self._new
        adjustment = Adjustment(
            stat=new.stat or "health", amount=new.amount, reason=new.reason or "Adjustment"
        )
        return lambda hero: hero.adjustments.append(adjustment)

    def _adjust(self) -> None:
        if self._new.amount:
            self.subject.edit(f"adjust {self.stat.currentText()}", self._adjustment())

    def _remove_adjustment(self) -> None:
        place = int(self.adjustments.current_id)
        self.subject.edit("remove an adjustment", lambda hero: hero.adjustments.pop(place))

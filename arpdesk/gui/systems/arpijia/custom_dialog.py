"""Making or changing a one-off item or ability."""

from PySide6.QtWidgets import QComboBox, QFormLayout, QLabel, QLineEdit, QWidget

from arpdesk.gui.base.binding import bind_draft
from arpdesk.gui.base.forms import Dialog
from arpdesk.gui.systems.arpijia import choices
from arpdesk.gui.systems.arpijia.choices import HeroController
from arpdesk.gui.widgets.entry_box import list_choices
from arpdesk.systems.arpijia.build import gear
from arpdesk.systems.arpijia.build.character import Hero
from arpdesk.systems.arpijia.content.custom import FIELDS, Custom, What
from arpdesk.systems.arpijia.content.entries import DamageType, Equipment, Trait


class CustomDialog(Dialog):
    """Makes or changes an item or an ability that only this character has."""

    FORM = "arpijia/custom"
    form: QFormLayout
    name: QLineEdit
    what: QComboBox
    slot: QComboBox
    type: QComboBox
    stat: QComboBox
    outcome: QLabel

    def __init__(self, controller: HeroController, parent: QWidget, start: What | Trait) -> None:
        """Start from a kind of thing, or from an entry made here before."""
        super().__init__(parent)
        self._controller, self._is_new = controller, isinstance(start, str)
        self._custom = Custom(what=start) if isinstance(start, str) else Custom.of(start)
        if start == "attack":
            self._custom.ap, self._custom.dm = 1, 1
        self.ok.setText("Add" if self._is_new else "Change")
        self.what.setEnabled(self._is_new)
        self.slot.setEnabled(self._is_new)
        list_choices(self.stat, controller.sheet.adjustable())
        kinds = {kind.id: kind.name for kind in controller.character.entries(DamageType)}
        list_choices(self.type, {"": "", **kinds})
        bind_draft(self, self._custom, self._refresh)
        self.accepted.connect(self._save)
        self._refresh()

    def _refresh(self) -> None:
        shown = {"name", "what", "gm", "secret", *FIELDS[self._custom.what]}
        for row in range(self.form.rowCount()):
            item = self.form.itemAt(row, QFormLayout.ItemRole.LabelRole)
            label = item and item.widget()
            assert isinstance(label, QLabel)
            self.form.setRowVisible(row, label.buddy().property("field") in shown)
        self.type.setItemText(0, "Blunt" if self._custom.what == "weapon" else "The weapon's")
        self.outcome.setText(choices.words_for(self._controller)(self._custom.entry())[:400])
        self.ok.setEnabled(bool(self._custom.name))

    def _save(self) -> None:
        def save(hero: Hero) -> None:
            entry = self._custom.entry()
            hero.keep_copy(entry)
            if self._is_new and isinstance(entry, Equipment):
                gear.acquire(hero, entry)
            elif self._is_new:
                hero.abilities.append(entry.id)

        self._controller.edit(f"{'add' if self._is_new else 'change'} {self._custom.name}", save)

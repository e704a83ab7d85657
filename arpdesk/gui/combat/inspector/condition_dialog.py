"""Putting a condition on the selected combatants."""

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QLabel,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from arpdesk.core.text import fold, named_or_counted
from arpdesk.engine.fight import AnyCombatant
from arpdesk.engine.sheet_commands import Gain
from arpdesk.gui.base.events import connect_search
from arpdesk.gui.base.forms import Dialog, shortened
from arpdesk.gui.combat.inspector.selection import Selection
from arpdesk.gui.widgets.labels import tell
from arpdesk.gui.widgets.rows import Row, RowList

NEW = " new"  # the id of the row for a condition that is made on the spot


class ConditionDialog(Dialog):
    """Gives one condition to everyone selected, as one step. It stays open if that is refused."""

    FORM = "combat/condition"
    who: QLabel
    search: QLineEdit
    known: RowList
    details: QWidget
    details_form: QFormLayout
    effect: QLineEdit
    giver: QComboBox
    turns: QSpinBox
    secret: QCheckBox
    refusal: QLabel

    def __init__(self, selection: Selection, parent: QWidget) -> None:
        super().__init__(parent)
        self._selection, chosen, controller = selection, selection.combatants, selection.controller
        fight, rules = controller.fight, controller.rules
        self._toggles = rules.toggles(fight, chosen[0])
        names = named_or_counted([each.name for each in chosen], "combatant", max_named=4)
        self.who.setText(f"Put a condition on {shortened(names, 200)}")
        self.details.setVisible(rules.has_full_conditions or rules.has_numbered_conditions)
        for box in (self.effect, self.giver):
            self.details_form.setRowVisible(box, rules.has_full_conditions)
        self.secret.setVisible(rules.has_secret_conditions)
        self.giver.addItem("Nobody in this fight", "")
        for combatant in fight.combatants:
            self.giver.addItem(shortened(combatant.name, 40), combatant.id)
        if fight.active_id not in selection.ids:  # whoever's turn it is has most likely done it
            self.giver.setCurrentIndex(self.giver.findData(fight.active_id))
        self.refusal.hide()
        controller.refused.connect(self._refuse)
        connect_search(self.search, self.known, self._refresh)
        self.known.currentRowChanged.connect(self._show_effect)
        self.known.chosen.connect(self.accept)
        self._refresh()
        self.search.setFocus()

    def accept(self) -> None:
        if self.known.current_id and self._selection.do("put a condition on", self._gain):
            super().accept()

    def _gain(self, who: AnyCombatant) -> Gain:
        is_new = self.known.current_id == NEW
        name = self.search.text().strip() if is_new else self.known.current_id
        effect = self.effect.text().strip() if is_new else None
        giver, is_secret = self.giver.currentData(), self.secret.isChecked()
        return Gain(who.id, name, self.turns.value(), "", effect, giver, is_secret)

    def _refresh(self) -> None:
        typed = self.search.text().strip()
        exact = [each for each in self._toggles if fold(typed) in (fold(each.name), fold(each.id))]
        found = dict.fromkeys([*exact, *(t for t in self._toggles if fold(typed) in fold(t.name))])
        rows = [Row(each.id, each.name, detail=each.text) for each in found]
        if typed and not exact:
            rows.append(Row(NEW, typed, detail="Make this one on the spot."))
        self.known.set_rows(rows, "Type a name for the condition.")
        self.known.setCurrentRow(0)
        self._show_effect()

    def _show_effect(self) -> None:
        self.effect.setEnabled(self.known.current_id == NEW)

    def _refuse(self, reason: str) -> None:
        tell(self.refusal, reason[:400])

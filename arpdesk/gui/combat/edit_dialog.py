"""Setting any pool, state or condition of a combatant."""

from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from arpdesk.core.model import LARGEST
from arpdesk.core.sheet import Pool
from arpdesk.core.text import fold
from arpdesk.engine.commands import Edit
from arpdesk.engine.fight import SIDES, AnyCombatant
from arpdesk.gui.base.events import connect_search, focus_and_select
from arpdesk.gui.base.forms import Dialog, keep_tab_order
from arpdesk.gui.base.sum_box import SumBox
from arpdesk.gui.combat.controller import EncounterController
from arpdesk.gui.widgets.rows import Row, RowList


class EditDialog(Dialog):
    """Lets the GM change one combatant by hand, as one step."""

    FORM = "combat/edit"
    form: QFormLayout
    name: QLineEdit
    side: QComboBox
    life: QComboBox
    search: QLineEdit
    toggles: RowList

    def __init__(
        self, controller: EncounterController, parent: QWidget, combatant: AnyCombatant
    ) -> None:
        super().__init__(parent)
        self._controller, self._combatant, rules = controller, combatant, controller.rules
        self._pools = rules.pools(combatant)
        self._known = rules.toggles(controller.fight, combatant)
        self._flipped: dict[str, bool] = {}
        self.name.setText(combatant.name)
        self.side.setCurrentIndex(SIDES.index(combatant.side))
        by_itself = f"Decided by its {next(iter(self._pools.values())).label}"
        self.life.addItems([by_itself, *(life.title() for life in rules.life_states)])
        self.spins = {id: self._add_pool(pool) for id, pool in self._pools.items()}
        keep_tab_order(self.life, *self.spins.values())
        connect_search(self.search, self.toggles, self._refresh)
        self.toggles.chosen.connect(self._flip)
        self.accepted.connect(self._apply)
        self._refresh()
        focus_and_select(next(iter(self.spins.values())))

    def _add_pool(self, pool: Pool) -> QSpinBox:
        minimum = min(self._controller.rules.min_pool_value, pool.current)
        spin = SumBox(self, minimum=minimum, maximum=pool.max, value=pool.current)
        spin.is_pool = True
        spin.setSuffix(f" / {pool.max}" if pool.max < LARGEST else "")
        spin.setAccessibleName(pool.label)
        self.form.addRow(pool.label, spin)
        return spin

    def _flip(self, id: str) -> None:
        self._flipped[id] = not next(row.checked for row in self.toggles.rows if row.id == id)
        self._refresh()

    def _refresh(self) -> None:
        typed = self.search.text().strip()
        rows = [
            Row(each.id, each.name, detail=each.text, checked=self._flipped.get(each.id, each.on))
            for each in self._known
        ]
        known = {row.id for row in rows}
        for name in dict.fromkeys([*self._flipped, typed]):
            if name and name not in known:
                rows.append(Row(name, name, "no rules", checked=self._flipped.get(name, False)))
        self.toggles.set_rows(row for row in rows if fold(typed) in fold(row.title))
        if typed and self.search.hasFocus():
            self.toggles.setCurrentRow(0)

    def _apply(self) -> None:
        if self.focusWidget() is self.search and self.search.text().strip():
            self._flip(self.toggles.current_id)  # Enter takes the condition that was found
        values = {id: spin.value() for id, spin in self.spins.items()}
        pools = {id: value for id, value in values.items() if value != self._pools[id].current}
        life = ["", *self._controller.rules.life_states][self.life.currentIndex()]
        name, side = self.name.text().strip(), SIDES[self.side.currentIndex()]
        command = Edit(self._combatant.id, pools, self._flipped, life, name, side)
        self._controller.do(f"edit {self._combatant.name}", command)

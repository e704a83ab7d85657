"""Setting any pool, state or condition of a combatant."""

from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from arpdesk.core.model import LARGEST
from arpdesk.core.text import fold
from arpdesk.engine.fight import Combatant
from arpdesk.gui.base.events import arrows_move
from arpdesk.gui.base.forms import Dialog
from arpdesk.gui.combat.controller import EncounterController
from arpdesk.gui.widgets.rows import Row, RowList


class OverruleDialog(Dialog):
    FORM = "combat/overrule"
    form: QFormLayout
    name: QLineEdit
    side: QComboBox
    life: QComboBox
    search: QLineEdit
    toggles: RowList

    def __init__(
        self, controller: EncounterController, parent: QWidget, combatant: Combatant
    ) -> None:
        super().__init__(parent)
        self._controller, self._combatant, rules = controller, combatant, controller.rules
        self._pools, self._known = (
            rules.pools(combatant),
            rules.toggles(controller.fight, combatant),
        )
        self._flipped: dict[str, bool] = {}
        self.name.setText(combatant.name)
        self.side.setCurrentText(combatant.side.title())
        by_itself = f"As its {next(iter(self._pools.values())).label} says"
        self.life.addItems([by_itself, *(life.title() for life in rules.lives)])
        self.spins = {}
        before: QWidget = self.life
        for id, pool in self._pools.items():
            spin = self.spins[id] = QSpinBox(
                self, minimum=min(rules.floor, pool.current), maximum=pool.max
            )
            spin.setValue(pool.current)
            spin.setSuffix(f" / {pool.max}" if pool.max < LARGEST else "")
            spin.setAccessibleName(pool.label)
            self.form.addRow(pool.label, spin)
            QWidget.setTabOrder(before, before := spin)
        arrows_move(self.search, self.toggles)
        self.search.textChanged.connect(self._refresh)
        self.toggles.chosen.connect(self._flip)
        self.accepted.connect(self._overrule)
        self._refresh()
        (first := next(iter(self.spins.values()))).setFocus()
        first.selectAll()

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
        new = [
            name for name in dict.fromkeys([*self._flipped, typed]) if name and name not in known
        ]
        rows += [
            Row(name, name, "only a name", checked=self._flipped.get(name, False)) for name in new
        ]
        self.toggles.set_rows([row for row in rows if fold(typed) in fold(row.title)])
        self.toggles.setCurrentRow(
            0 if typed and self.search.hasFocus() else self.toggles.currentRow()
        )

    def _overrule(self) -> None:
        if self.focusWidget() is self.search and self.search.text().strip():
            self._flip(self.toggles.current_id)  # Enter takes the condition that was found
        pools = {
            id: s.value() for id, s in self.spins.items() if s.value() != self._pools[id].current
        }
        self._controller.do(
            f"overrule {self._combatant.name}",
            "overrule",
            id=self._combatant.id,
            pools=pools,
            toggles=self._flipped,
            life=["", *self._controller.rules.lives][self.life.currentIndex()],
            name=self.name.text().strip(),
            side=self.side.currentText().lower(),
        )

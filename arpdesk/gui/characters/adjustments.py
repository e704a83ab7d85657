"""Changes to a sheet's numbers by hand, each with its reason."""

from collections.abc import Callable

from PySide6.QtWidgets import QComboBox, QLineEdit, QPushButton, QSpinBox

from arpdesk.core.character import Adjustment, Character
from arpdesk.core.model import Amount, Line, Model
from arpdesk.core.text import signed
from arpdesk.gui.base.binding import bind_draft
from arpdesk.gui.base.events import on_enter
from arpdesk.gui.characters.controller import Part
from arpdesk.gui.widgets.entry_box import list_choices
from arpdesk.gui.widgets.rows import Row, RowList


class _NewAdjustment(Model):
    """Holds what the form says about the next adjustment."""

    amount: Amount = 1
    reason: Line = ""


class Adjustments(Part):
    """Lists a character's adjustments, and lets the user add or remove one."""

    FORM = "characters/adjustments"
    stat: QComboBox
    amount: QSpinBox
    reason: QLineEdit
    add: QPushButton
    made: RowList
    remove: QPushButton

    def wire(self) -> None:
        self._new = _NewAdjustment()
        bind_draft(self, self._new, lambda: self.controller.preview(self._adjustment()))
        self.add.clicked.connect(self._add)
        on_enter(self.reason, self._add)
        self.remove.clicked.connect(self._remove)

    def refresh(self) -> None:
        adjustments = self.controller.character.adjustments
        stats = self.controller.sheet.adjustable()
        list_choices(self.stat, stats)
        self.made.set_rows(
            Row(str(n), a.reason, aside=f"{stats.get(a.stat, a.stat)} {signed(a.amount)}")
            for n, a in enumerate(adjustments)
        )
        if not self.made.current_id:
            self.made.setCurrentRow(len(adjustments) - 1)
        self.made.setVisible(bool(adjustments))
        self.remove.setVisible(bool(adjustments))

    def _adjustment(self) -> Callable[[Character], None]:
        reason = self._new.reason or "Adjustment"
        made = Adjustment(stat=self.stat.currentData(), amount=self._new.amount, reason=reason)
        return lambda character: character.adjustments.append(made)

    def _add(self) -> None:
        if self._new.amount:
            self.controller.edit(f"adjust {self.stat.currentText()}", self._adjustment())

    def _remove(self) -> None:
        place = int(self.made.current_id)
        self.controller.edit("remove an adjustment", lambda each: each.adjustments.pop(place))

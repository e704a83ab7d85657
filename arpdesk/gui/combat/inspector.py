"""The panel that shows the selected combatants."""

from PySide6.QtWidgets import QLabel

from arpdesk.gui.base.forms import LiveForm
from arpdesk.gui.combat.controller import EncounterController
from arpdesk.gui.combat.order_list import OrderList


class Inspector(LiveForm):
    """Shows who is selected in the order of turns."""

    FORM = "combat/inspector"
    about: QLabel

    def attach(self, controller: EncounterController, order: OrderList) -> None:
        self._controller, self._order = controller, order
        order.itemSelectionChanged.connect(self.refresh_if_shown)

    def refresh(self) -> None:
        selected = self._order.selected
        self.about.setText("\n".join(row.text for row in self._order.rows if row.id in selected))

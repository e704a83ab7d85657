"""A window for a second screen. It is only ever given what the players may know."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from arpdesk.engine import log
from arpdesk.gui.base.forms import LiveForm, fit_the_screen
from arpdesk.gui.combat.controller import EncounterController
from arpdesk.gui.combat.order_list import OrderList
from arpdesk.gui.combat.order_rows import order_rows
from arpdesk.gui.widgets.log_view import LogView


class PlayersWindow(LiveForm):
    """Shows the order of turns and the log, without the GM's secrets."""

    FORM = "combat/players"
    stage: QLabel
    order: OrderList
    log: LogView

    def __init__(self, controller: EncounterController, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowFlag(Qt.WindowType.Window)
        fit_the_screen(self, parent)
        self._controller = controller
        self.log.size_of_text = 17
        self.order.setSelectionMode(OrderList.SelectionMode.NoSelection)
        self.order.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        controller.changed.connect(self.refresh_if_shown)

    def refresh(self) -> None:
        encounter, fight = self._controller.encounter, self._controller.fight
        has_begun = fight.status != "prepared"  # what the GM is preparing is a secret too
        self.stage.setText(fight.stage)
        self.order.show_rows(order_rows(encounter.rules, fight, public=True) if has_begun else [])
        self.log.show_lines(log.public(encounter.log, fight) if has_begun else [])

"""A window for a second screen. It is only ever given what the players may know."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLabel, QWidget

from arpdesk.engine import log
from arpdesk.gui.base.forms import fit_the_screen, load_form
from arpdesk.gui.combat.controller import EncounterController
from arpdesk.gui.combat.log_view import LogView
from arpdesk.gui.combat.order_list import OrderList, entries


class PlayersWindow(QWidget):
    FORM = "combat/players"
    stage: QLabel
    order: OrderList
    log: LogView

    def __init__(self, controller: EncounterController, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        load_form(self, self.FORM)
        fit_the_screen(self, parent)
        self._controller = controller
        self.log.size_of_text = 17
        self.order.setSelectionMode(OrderList.SelectionMode.NoSelection)
        self.order.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        controller.changed.connect(self.refresh)

    def showEvent(self, _event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if self.isVisible():
            controller, fight = self._controller, self._controller.fight
            has_begun = fight.status != "prepared"  # what the GM is preparing is a secret too
            self.stage.setText(fight.stage)
            self.order.show_entries(
                entries(controller.rules, fight, public=True) if has_begun else []
            )
            self.log.show_lines(log.public(controller.encounter.log, fight) if has_begun else [])

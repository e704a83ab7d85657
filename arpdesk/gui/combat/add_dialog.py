"""Adding characters, numbered copies of NPCs, or a foe made up on the spot."""

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QSpinBox,
    QWidget,
)

from arpdesk.core.character import Character
from arpdesk.core.field_io import with_fields
from arpdesk.core.model import LARGEST
from arpdesk.engine.encounter import Encounter
from arpdesk.engine.fight import Side
from arpdesk.gui.base.events import connect_search
from arpdesk.gui.base.forms import Dialog, keep_tab_order
from arpdesk.gui.base.sum_box import SumBox
from arpdesk.gui.base.theme import px
from arpdesk.gui.combat.controller import EncounterController
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.storage.listing import matching

MAX_LISTED = 200  # a search finds the rest
SIDES: tuple[Side | None, ...] = (None, "party", "foes")


class AddDialog(Dialog):
    """Lets the GM tick characters to add, or type a new foe's name and numbers."""

    FORM = "combat/add"
    search: QLineEdit
    party: QPushButton
    roster: RowList
    copies: QSpinBox
    side: QComboBox
    hidden: QCheckBox
    name: QLineEdit
    numbers: QHBoxLayout

    def __init__(self, controller: EncounterController, parent: QWidget) -> None:
        super().__init__(parent)
        self._controller, game = controller, controller.encounter.game
        present = {combatant.character_id for combatant in controller.fight.combatants}
        self._listings = [
            row
            for row in controller.session.campaign.roster()
            if row.system == game.id and not (row.kind == "pc" and row.id in present)
        ]
        self._ticked: set[str] = set()
        fields = controller.rules.quick_foe_fields
        self.spins = {stat: self._add_number(stat, usual) for stat, usual in fields.items()}
        keep_tab_order(self.name, *self.spins.values())
        connect_search(self.search, self.roster, self._refresh)
        self.roster.chosen.connect(lambda id: self._tick(self._ticked ^ {id}))
        party = {row.id for row in self._listings if row.kind == "pc"}
        self.party.setEnabled(bool(party))
        self.party.clicked.connect(lambda: self._tick(self._ticked | party))
        self.accepted.connect(lambda: controller.change(self._add))
        self._refresh()

    def _add_number(self, stat: str, usual: int) -> QSpinBox:
        spin = SumBox(self, minimum=-LARGEST, maximum=LARGEST, value=usual)
        spin.setPrefix(f"{stat.replace('_', ' ').title()} ")
        spin.setAccessibleName(stat.title())
        spin.setFixedWidth(px(116))
        self.numbers.addWidget(spin)
        return spin

    def _tick(self, ids: set[str]) -> None:
        self._ticked = ids
        self._refresh()

    def _refresh(self) -> None:
        self.roster.set_rows(
            Row(r.id, r.name, r.summary, r.life, tag=r.kind.upper(), checked=r.id in self._ticked)
            for r in matching(self._listings, self.search.text())[:MAX_LISTED]
        )
        if self.search.text() and not self.roster.current_id:
            self.roster.setCurrentRow(0)

    def _improvised(self) -> Character:
        encounter = self._controller.encounter
        fields = {stat: str(spin.value()) for stat, spin in self.spins.items()}
        blank = encounter.game.new(self.name.text(), encounter.options)
        made: Character = with_fields(encounter.game, blank, fields | {"kind": "npc"})
        return made

    def _add(self, encounter: Encounter) -> None:
        campaign, is_named = self._controller.session.campaign, bool(self.name.text().strip())
        side, hidden = SIDES[self.side.currentIndex()], self.hidden.isChecked()
        ids = self._ticked or (set() if is_named else {self.roster.current_id})
        chosen = [campaign.character(row.id) for row in self._listings if row.id in ids]
        for group, copies in (
            ([each for each in chosen if each.kind == "pc"], 0),
            ([each for each in chosen if each.kind != "pc"], self.copies.value()),
            ([self._improvised()] if is_named else [], max(1, self.copies.value())),
        ):
            if group:
                self._controller.setup.join(encounter, group, copies, side, hidden)
                self._controller.keep(encounter)

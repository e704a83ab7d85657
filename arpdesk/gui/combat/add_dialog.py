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
from arpdesk.gui.base.events import arrows_move
from arpdesk.gui.base.forms import Dialog
from arpdesk.gui.base.theme import px
from arpdesk.gui.combat.controller import EncounterController
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.storage.listing import matching

MAX_LISTED = 200  # a search finds the rest
SIDES: tuple[Side | None, ...] = (None, "party", "foes")


class AddDialog(Dialog):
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
        present = {combatant.link for combatant in controller.fight.combatants}
        self._listings = [
            row
            for row in controller.session.campaign.roster()
            if row.system == game.id and not (row.kind == "pc" and row.id in present)
        ]
        self._ticked: set[str] = set()
        self.spins = {
            stat: self._add_number(stat, usual)
            for stat, usual in controller.rules.improvised.items()
        }
        arrows_move(self.search, self.roster)
        self.search.textChanged.connect(self._refresh)
        self.roster.chosen.connect(lambda id: self._tick(self._ticked ^ {id}))
        party = {row.id for row in self._listings if row.kind == "pc"}
        self.party.setEnabled(bool(party))
        self.party.clicked.connect(lambda: self._tick(self._ticked | party))
        self.accepted.connect(self._add)
        self._refresh()

    def _add_number(self, stat: str, usual: int) -> QSpinBox:
        spin = QSpinBox(
            self,
            minimum=-LARGEST,
            maximum=LARGEST,
            value=usual,
            prefix=f"{stat.replace('_', ' ').title()} ",
        )
        spin.setAccessibleName(stat.title())
        spin.setFixedWidth(px(116))
        QWidget.setTabOrder(self.name if not self.numbers.count() else self._last_spin, spin)
        self._last_spin: QWidget = spin
        self.numbers.addWidget(spin)
        return spin

    def _tick(self, ids: set[str]) -> None:
        self._ticked = ids
        self._refresh()

    def _refresh(self) -> None:
        self.roster.set_rows(
            [
                Row(
                    row.id,
                    row.name,
                    row.summary,
                    row.life,
                    tag=row.kind.upper(),
                    checked=row.id in self._ticked,
                )
                for row in matching(self._listings, self.search.text())[:MAX_LISTED]
            ]
        )
        if self.search.text() and not self.roster.current_id:
            self.roster.setCurrentRow(0)

    def _improvised(self) -> Character:
        game = self._controller.encounter.game
        fields = {stat: str(spin.value()) for stat, spin in self.spins.items()}
        blank = game.new(self.name.text(), self._controller.encounter.options)
        made: Character = with_fields(game, blank, fields | {"kind": "npc"})
        return made

    def _add(self) -> None:
        def join(encounter: Encounter) -> None:
            named = bool(self.name.text().strip())
            ids = self._ticked or ({self.roster.current_id} if not named else set())
            chosen = [campaign.character(row.id) for row in self._listings if row.id in ids]
            for group, copies in (
                ([each for each in chosen if each.kind == "pc"], 0),
                ([each for each in chosen if each.kind != "pc"], self.copies.value()),
                ([self._improvised()] if named else [], max(1, self.copies.value())),
            ):
                if group:
                    side, hidden = SIDES[self.side.currentIndex()], self.hidden.isChecked()
                    self._controller.setup.join(encounter, group, copies, side, hidden)
                    self._controller.keep(encounter)

        campaign = self._controller.session.campaign
        self._controller.change(join)

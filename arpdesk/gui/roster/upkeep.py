"""Level, rest, repair and award, for a selection of any size and of any games."""

import random

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from arpdesk.core.content import Entry
from arpdesk.core.model import LARGEST
from arpdesk.core.roster import bulk_edits
from arpdesk.core.roster.bulk_edits import BulkEdit
from arpdesk.core.roster.upkeep_rules import upkeep_of
from arpdesk.engine.solo import resting
from arpdesk.gui.base.events import connect_search, ignore_wheel
from arpdesk.gui.base.forms import keep_tab_order
from arpdesk.gui.base.session import Session
from arpdesk.gui.base.sum_box import SumBox
from arpdesk.gui.roster.bulk_edit_dialog import BulkEditDialog, run_bulk_edit
from arpdesk.gui.widgets.catalogue import origin_tag, source_of
from arpdesk.gui.widgets.labels import show_text
from arpdesk.gui.widgets.row_search import matching
from arpdesk.gui.widgets.rows import Row, RowList

MAX_ITEMS = 99
# For each choice in the form: its direction, its verb for Undo and its verb for the status bar.
LEVEL_CHANGES = (
    (+1, "level up", "Levelled up"),
    (-1, "level down", "Levelled down"),
    (0, "level", "Levelled"),
)


def repair(session: Session, parent: QWidget, ids: list[str]) -> None:
    """Repair these characters' armor. There is nothing to ask, so it has no dialog."""
    run_bulk_edit(session, parent, ids, bulk_edits.repairing, "repair", "Repaired")


class LevelDialog(BulkEditDialog):
    """Raises, lowers or sets the level of the selection, in each game's own unit."""

    FORM = "roster/level"
    how: QComboBox
    units: QHBoxLayout
    choose: QCheckBox

    def wire(self) -> None:
        self._seed = random.getrandbits(32)  # kept, so that the preview's choices are those made
        self.amounts: dict[str, QSpinBox] = {}
        for unit in {(m := upkeep_of(game).unit).name: m for game in self._games}.values():
            spin = SumBox(self, maximum=99_999, value=unit.step, singleStep=unit.step)
            spin.setAccessibleName(unit.name)
            spin.valueChanged.connect(self._refresh)
            ignore_wheel(spin)
            self.units.addWidget(QLabel(unit.name))
            self.units.addWidget(spin)
            self.amounts[unit.name] = spin
        keep_tab_order(self.how, *self.amounts.values())
        self.how.currentIndexChanged.connect(self._refresh)
        self.choose.toggled.connect(self._refresh)

    def chosen_edit(self) -> tuple[BulkEdit, str, str]:
        sign, do, did = LEVEL_CHANGES[self.how.currentIndex()]
        amounts = {name: spin.value() for name, spin in self.amounts.items()}
        return bulk_edits.levelling(amounts, sign, self.choose.isChecked(), self._seed), do, did


class RestDialog(BulkEditDialog):
    """Rests the selection, fully or for some minutes."""

    FORM = "roster/rest"
    timing: QWidget
    fully: QCheckBox
    minutes: QSpinBox
    advice: QLabel

    def wire(self) -> None:
        untimed = [game.name for game in self._games if not upkeep_of(game).rests_by_the_minute]
        self.timing.setVisible(len(untimed) < len(self._games))
        advice = f"Any rest refills every pool in: {', '.join(untimed)}."
        show_text(self.advice, advice if untimed else "")
        self.minutes.setEnabled(False)
        self.fully.toggled.connect(self.minutes.setDisabled)
        self.fully.toggled.connect(self._refresh)
        self.minutes.valueChanged.connect(self._refresh)

    def chosen_edit(self) -> tuple[BulkEdit, str, str]:
        minutes = None if self.fully.isChecked() else self.minutes.value()
        return resting(minutes), "rest", "Rested"


class AwardDialog(BulkEditDialog):
    """Gives money or an item to each of the selection, or takes money away."""

    FORM = "roster/award"
    search: QLineEdit
    prizes: RowList
    amount: QSpinBox
    advice: QLabel

    def wire(self) -> None:
        mixed = len(self._games) > 1
        purses: dict[str, list[str]] = {}
        for game in self._games:
            for currency in upkeep_of(game).currencies.values():
                purses.setdefault(currency, []).append(game.name)
        self._rows = [Row(n, n, ", ".join(games) if mixed else "") for n, games in purses.items()]
        self._gifts: dict[str, tuple[str, Entry]] = {}
        for game in self._games:
            for gift, words in upkeep_of(game).gifts(game.library):
                self._gifts[id := f"{game.id} {gift.id}"] = game.id, gift
                note, tag = game.name if mixed else "", origin_tag(gift.origin)
                self._rows.append(Row(id, gift.name, note, "", words, tag, tip=source_of(gift)))
        connect_search(self.search, self.prizes, self._filter)
        self.prizes.currentRowChanged.connect(self._choose)
        self.amount.valueChanged.connect(self._refresh)
        self._filter("")

    def chosen_edit(self) -> tuple[BulkEdit, str, str] | None:
        prize, amount = self.prizes.current_id, self.amount.value()
        if not prize or not amount:
            return None
        if prize in self._gifts:
            game, gift = self._gifts[prize]
            what = f"{gift.name} ×{amount}" if amount > 1 else gift.name
            return bulk_edits.giving(game, gift, amount), f"give {what} to", f"Gave {what} to"
        bulk_edit, what = bulk_edits.paying(prize, amount), f"{abs(amount):,} {prize}"
        if amount < 0:
            return bulk_edit, f"take {what} from", f"Took {what} from"
        return bulk_edit, f"give {what} to", f"Gave {what} to"

    def _filter(self, query: str) -> None:
        self.prizes.set_rows(matching(self._rows, query), "Nothing matches")
        self.prizes.setCurrentRow(0)
        self._choose()

    def _choose(self) -> None:
        is_item = self.prizes.current_id in self._gifts
        if is_item and self.amount.minimum() < 0:
            self.amount.setValue(1)  # or 500 silver would turn into 99 swords
        self.amount.setRange(*((1, MAX_ITEMS) if is_item else (-LARGEST, LARGEST)))
        is_money = bool(self.prizes.current_id) and not is_item
        self.advice.setText("Less than 0 takes it away." if is_money else "")
        self._refresh()

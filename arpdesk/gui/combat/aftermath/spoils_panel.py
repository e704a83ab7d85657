"""The column of the aftermath in which things and money are shared out."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QLabel, QLineEdit, QSpinBox, QWidget

from arpdesk.core.content import Thing
from arpdesk.core.model import LARGEST
from arpdesk.core.roster.thing_names import with_count
from arpdesk.gui.base.events import on_enter
from arpdesk.gui.base.forms import Form
from arpdesk.gui.combat.aftermath.fates_panel import Change
from arpdesk.gui.widgets.chip_row import Chip, ChipRow
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.storage.fights.aftermath import Aftermath
from arpdesk.storage.fights.settlement import Settlement
from arpdesk.storage.fights.spoils import SOLD, Lot

NOTHING = "There is nothing to take."


class SpoilsPanel(Form):
    """Lists the lots. A click on a name hands over the selected one, and selects the next."""

    FORM = "combat/aftermath_spoils"
    lots: RowList
    giving: QWidget
    count: QSpinBox
    takers: ChipRow
    found: QLineEdit
    takes_purses: QCheckBox
    pot: QLabel

    def attach(self, change: Change) -> None:
        self._change = change
        self._lots: dict[str, Lot] = {}
        self.lots.currentRowChanged.connect(self._show_count)
        on_enter(self.found, self._find)

    def show_spoils(self, aftermath: Aftermath) -> None:
        self._aftermath, self._lots = aftermath, aftermath.lots()
        names = {each.character_id: each.name for each in aftermath.sharers}
        rows = [self._row(id, lot, names) for id, lot in self._lots.items()]
        rows += [Row("", detail=reason) for reason in aftermath.unknown]
        self.lots.set_rows(rows, NOTHING)
        if self._lots and not self.lots.current_id:
            self.lots.setCurrentRow(0)
        chips = [Chip(name, partial(self._give, [id])) for id, name in names.items()]
        if names:
            chips.append(Chip("Split", partial(self._give, [*names]), "Split it evenly"))
            chips.append(Chip("Sell", partial(self._give, [SOLD]), "Add its price to the money"))
        chips.append(Chip("Leave", self._leave, "Nobody takes it"))
        if names:
            sell = partial(self._change, aftermath.sell_the_rest)
            chips.append(Chip("Sell the rest", sell, "Sell all that nobody has taken"))
        self.takers.show_chips(chips)
        self._show_count()
        has_things = any(issubclass(kind, Thing) for kind in aftermath.game.entry_kinds.values())
        for widget in (self.giving, self.found):
            widget.setVisible(has_things)
        purses = sum(each.character.money for each in aftermath.purses)
        self.takes_purses.setText(f"Add the foes' purses ({purses:,})")
        self.takes_purses.setVisible(bool(purses))

    def show_pot(self, settlement: Settlement | None) -> None:
        """Say what the money adds up to, and how it is split."""
        if not settlement or not settlement.pot:
            self.pot.setText("There is no money to split.")
        elif not settlement.sharers:
            self.pot.setText("Nobody is ticked to share it.")
        else:
            parts = {"found": self._aftermath.terms.money, "from purses": settlement.purses}
            parts["from sales"] = settlement.sales
            total = " + ".join(f"{amount:,} {what}" for what, amount in parts.items() if amount)
            each = " or ".join(f"{n:,}" for n in sorted({*settlement.shares.values()}))
            self.pot.setText(f"{total} makes {each} each.")

    def _row(self, id: str, lot: Lot, names: dict[str, str]) -> Row:
        claims = self._aftermath.claims_on(id)
        takers = ", ".join(with_count(names.get(to, "Sold"), n) for to, n in claims.items())
        value = lot.value(self._aftermath.game)
        note = f"{lot.source}, sells for {value:,}" if value else lot.source
        return Row(id, with_count(lot.name, lot.count), note, takers, tip=note)

    def _show_count(self, _row: int = 0) -> None:
        lot = self._lots.get(id := self.lots.current_id)
        self.giving.setEnabled(bool(lot))
        most = min(self._aftermath.unclaimed(id, lot) or lot.count, LARGEST) if lot else 1
        self.count.setRange(1, most)
        self.count.setValue(most)

    def _give(self, takers: list[str]) -> None:
        self.count.interpretText()
        id, count = self.lots.current_id, self.count.value()
        self._change(lambda: self._aftermath.claim(id, takers, count))
        if not self._aftermath.unclaimed(id, self._lots[id]):
            self._select_next()

    def _leave(self) -> None:
        self._change(lambda: self._aftermath.claims.pop(self.lots.current_id, None))
        self._select_next()

    def _select_next(self) -> None:
        self.lots.setCurrentRow(min(self.lots.currentRow() + 1, len(self._lots) - 1))

    def _find(self) -> None:
        known = set(self._lots)
        if self._change(lambda: self._aftermath.find(self.found.text())):
            self.found.clear()
            self.lots.select(next((id for id in self._lots if id not in known), ""))

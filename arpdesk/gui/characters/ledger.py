"""Everything that a character has earned and paid, latest first."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QLineEdit, QPushButton

from arpdesk.core.model import LARGEST, Line, Model
from arpdesk.gui.base.binding import bind_draft
from arpdesk.gui.base.events import on_enter
from arpdesk.gui.characters.controller import Part
from arpdesk.gui.characters.purse import amount_text, ledger_row
from arpdesk.gui.widgets.entry_box import list_choices
from arpdesk.gui.widgets.rows import Row, RowList

if TYPE_CHECKING:
    from arpdesk.toolkit.ledger import LedgerCharacter


class _Award(Model):
    """Holds what the form says about the next award."""

    amount: Annotated[float, Field(ge=-LARGEST, le=LARGEST)] = 1
    reason: Line = ""


class Ledger(Part):
    """Lists a character's ledger, and lets the user add an award or remove a line."""

    FORM = "characters/ledger"
    currency: QComboBox
    amount: QDoubleSpinBox
    reason: QLineEdit
    add: QPushButton
    postings: RowList
    strike: QPushButton

    opening: Callable[[Any], list[str]] = staticmethod(lambda _: [])  # what everyone starts with

    def set_currencies(self, currencies: Mapping[str, str], step: float = 1) -> None:
        """Set the ledger up for these currencies, which are labels by id."""
        self._currencies, self._award = currencies, _Award()
        list_choices(self.currency, currencies)
        self.currency.setVisible(len(currencies) > 1)
        self.amount.setDecimals(0 if step == 1 else 1)
        self.amount.setSingleStep(step)
        bind_draft(self, self._award, lambda: None)
        self.add.clicked.connect(self._add)
        on_enter(self.reason, self._add)
        self.strike.clicked.connect(self._strike)
        self.postings.currentRowChanged.connect(self._enable_remove)

    def refresh(self) -> None:
        character: LedgerCharacter = self.controller.character
        rows = [Row("", text, dim=True) for text in self.opening(character)]
        for place, line in enumerate(character.ledger):
            if currency := self._currencies.get(line.currency):
                aside = f"{amount_text(line.amount)} {currency}"
                rows.append(ledger_row(line, aside)._replace(id=str(place)))
        self.postings.set_rows(reversed(rows), "Nothing yet")
        self._enable_remove()

    def _enable_remove(self) -> None:
        """Allow removing only the latest step of a purchase, as each is priced on the last."""
        place, ledger = self.postings.current_id, self.controller.character.ledger
        buys = ledger[int(place)].buys if place and int(place) < len(ledger) else None
        is_built_on = bool(buys) and any(later.buys == buys for later in ledger[int(place) + 1 :])
        self.strike.setEnabled(buys is not None and not is_built_on)

    def _add(self) -> None:
        currency, amount = self.currency.currentData(), self._award.amount
        text = self._award.reason or "Award"
        label = f"award {amount:g} {self._currencies[currency]}"
        self.controller.edit(label, lambda character: character.award(currency, amount, text))

    def _strike(self) -> None:
        place = int(self.postings.current_id)
        label = f"remove “{self.controller.character.ledger[place].text}”"
        self.controller.edit(label, lambda character: character.ledger.pop(place))

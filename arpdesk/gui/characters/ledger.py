"""Everything that a character has earned and paid, latest first."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QLineEdit, QPushButton

from arpdesk.core.model import LARGEST, Line, Model
from arpdesk.gui.base.binding import bind_draft
from arpdesk.gui.base.events import on_enter
from arpdesk.gui.characters.controller import Part
from arpdesk.gui.widgets.entry_box import list_choices
from arpdesk.gui.widgets.rows import Row, RowList

if TYPE_CHECKING:
    from arpdesk.toolkit.ledger import LedgerCharacter


class _Award(Model):
    amount: Annotated[float, Field(ge=-LARGEST, le=LARGEST)] = 1
    reason: Line = ""


class Ledger(Part):
    FORM = "characters/ledger"
    currency: QComboBox
    amount: QDoubleSpinBox
    reason: QLineEdit
    add: QPushButton
    postings: RowList
    strike: QPushButton

    opening: Callable[[Any], list[str]] = staticmethod(lambda _: [])  # what everyone starts with

    def keep(self, currencies: Mapping[str, str], step: float = 1) -> None:
        self._currencies, self._award = currencies, _Award()
        list_choices(self.currency, currencies)
        self.currency.setVisible(len(currencies) > 1)
        self.amount.setDecimals(0 if step == 1 else 1)
        self.amount.setSingleStep(step)
        bind_draft(self, self._award, lambda: None)
        self.postings.fit_contents()
        self.add.clicked.connect(self._add)
        on_enter(self.reason, self._add)
        self.strike.clicked.connect(self._strike)
        self.postings.currentRowChanged.connect(self._offer_striking)

    def refresh(self) -> None:
        member: LedgerCharacter = self.controller.character
        rows = [
            Row(
                str(n),
                p.text,
                aside=f"{p.amount or 0:+g} {self._currencies.get(p.currency, '')}".replace(
                    "-", "−"
                ),
            )
            for n, p in enumerate(member.ledger)
        ]
        rows = [Row("", text, dim=True) for text in self.opening(member)] + rows
        self.postings.set_rows(rows[::-1] or [Row("", "Nothing yet", dim=True)])
        self._offer_striking()

    def _offer_striking(self) -> None:
        """Of the steps of one purchase only the latest, since each is priced on the one before."""
        place, ledger = self.postings.current_id, self.controller.character.ledger
        buys = ledger[int(place)].buys if place and int(place) < len(ledger) else None
        is_built_on = bool(buys) and any(later.buys == buys for later in ledger[int(place) + 1 :])
        self.strike.setEnabled(buys is not None and not is_built_on)

    def _add(self) -> None:
        currency, amount = self.currency.currentData(), self._award.amount
        text = self._award.reason or "Award"
        self.controller.edit(
            f"award {amount:g} {self._currencies[currency]}",
            lambda m: m.award(currency, amount, text),
        )

    def _strike(self) -> None:
        place = int(self.postings.current_id)
        label = f"strike out “{self.controller.character.ledger[place].text}”"
        self.controller.edit(label, lambda member: member.ledger.pop(place))

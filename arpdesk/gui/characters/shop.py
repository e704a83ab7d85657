"""Buying and selling, in any game."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLabel, QLineEdit, QPushButton, QSpinBox, QWidget

from arpdesk.core.character import OwnedPile
from arpdesk.core.content import Thing
from arpdesk.core.errors import Refusal
from arpdesk.core.roster import inventory
from arpdesk.core.roster.thing_names import with_count
from arpdesk.core.roster.upkeep_rules import upkeep_of
from arpdesk.core.text import sentence
from arpdesk.gui.base.events import connect_search, focus_and_select
from arpdesk.gui.base.forms import Dialog
from arpdesk.gui.characters.controller import AnyController
from arpdesk.gui.widgets.catalogue import origin_tag, source_of
from arpdesk.gui.widgets.labels import tell
from arpdesk.gui.widgets.row_search import matching
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.storage import trading


class Shop(Dialog):
    """Lists everything with its price. It stays open, and each purchase is a step of its own."""

    FORM = "characters/shop"
    search: QLineEdit
    purse: QLabel
    entries: RowList
    outcome: QLabel
    count: QSpinBox
    take: QPushButton

    def __init__(self, controller: AnyController, parent: QWidget) -> None:
        super().__init__(parent)
        self._controller = controller
        gifts = upkeep_of(controller.game).gifts(controller.library)
        self._stock = {thing.id: (thing, words) for thing, words in gifts}
        connect_search(self.search, self.entries, lambda _: self._find())
        self.entries.show_hints(self._preview)
        self.entries.currentRowChanged.connect(lambda _: self.count.setValue(1))
        self.entries.currentRowChanged.connect(self._show_total)
        self.count.valueChanged.connect(self._show_total)
        self.entries.chosen.connect(lambda _: self.ok.click())
        self.ok.clicked.disconnect()
        self.ok.clicked.connect(lambda: self._deal("buy", inventory.buy))
        self.take.clicked.connect(lambda: self._deal("get", inventory.add))
        self.finished.connect(lambda: controller.preview(None))
        self._find()

    def _find(self) -> None:
        self._refresh()
        self.entries.setCurrentRow(0)

    def _refresh(self) -> None:
        owned, money = self._controller.character.counts(), self._controller.character.money

        def row(thing: Thing, words: str) -> Row:
            price = inventory.price_of(self._controller.game, thing)
            note = f"{thing.kind}, you have {owned[thing.id]}" if owned[thing.id] else thing.kind
            aside, tag = f"{price:,}" if price else "no price", origin_tag(thing.origin)
            shown = Row(thing.id, thing.name, note, aside, words, tag, tip=source_of(thing))
            return shown._replace(dim=price > money)

        rows = matching((row(*each) for each in self._stock.values()), self.search.text())
        self.entries.set_rows(rows, "Nothing matches")
        self.purse.setText(f"You have {money:,}")
        self._show_total()

    def _show_total(self) -> None:
        thing, _ = self._stock.get(self.entries.current_id, (None, ""))
        total = (
            inventory.price_of(self._controller.game, thing) * self.count.value() if thing else 0
        )
        short = total - self._controller.character.money
        self.ok.setText(
            f"{short:,} short" if short > 0 else f"Buy for {total:,}" if total else "Buy"
        )
        self.ok.setEnabled(total > 0 >= short)
        self.take.setEnabled(bool(thing))

    def _preview(self, id: str) -> str:
        if not id:
            return self._controller.preview(None)
        add = partial(inventory.add, self._controller.game, thing=self._stock[id][0])
        return self._controller.preview(add)

    def _deal(self, verb: str, deal: Callable[[Any, Any, Thing, int], list[str]]) -> None:
        controller, count = self._controller, self.count.value()
        thing, _ = self._stock[self.entries.current_id]
        try:
            lines = trading.trade(
                controller.session.campaign,
                f"{verb} {with_count(thing.name, count)}",
                controller.character.id,
                lambda who: deal(controller.game, who, thing, count),
            )
            tell(self.outcome, sentence(lines[0].text))
        except Refusal as refusal:
            tell(self.outcome, sentence(str(refusal)))
        self.count.setValue(1)
        self._refresh()
        focus_and_select(self.search)


class SellDialog(Dialog):
    """Sells some of a pile, for what a shop pays or for a price that was agreed."""

    FORM = "characters/sell"
    headline: QLabel
    count: QSpinBox
    total: QSpinBox
    advice: QLabel

    def __init__(self, controller: AnyController, parent: QWidget, pile: OwnedPile) -> None:
        super().__init__(parent)
        self._controller, self._pile = controller, pile
        self._thing = controller.character.entry(pile.entry, Thing)
        self.headline.setText(f"Sell {self._thing.name}")
        self.count.setRange(1, pile.count)
        self.count.setSuffix(f" of {pile.count}")
        self.count.valueChanged.connect(self._show_offer)
        self.accepted.connect(controller.session.reported(self._sell))
        self._show_offer()
        focus_and_select(self.count if pile.count > 1 else self.total)

    @property
    def _portions(self) -> list[OwnedPile]:
        return [inventory.portion(self._pile, self.count.value())]

    def _show_offer(self) -> None:
        game, who = self._controller.game, self._controller.character
        self.total.setValue(offer := inventory.resale_value(game, who, self._portions))
        price = inventory.price_of(game, self._thing)
        usual = f"A new one costs {price:,}, and a shop offers {offer:,} in all."
        self.advice.setText(f"{usual if price else 'It has no price.'} Type what the GM agrees to.")

    def _sell(self) -> None:
        game, session = self._controller.game, self._controller.session
        deal = partial(inventory.sell, game, portions=self._portions, total=self.total.value())
        label, id = f"sell {self._thing.name}", self._controller.character.id
        session.said.emit(trading.trade(session.campaign, label, id, deal)[0].text)

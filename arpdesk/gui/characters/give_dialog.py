"""Giving a thing or money to another character."""

from functools import partial

from PySide6.QtWidgets import QLabel, QSpinBox, QWidget

from arpdesk.core.roster import inventory
from arpdesk.core.roster.upkeep_rules import upkeep_of
from arpdesk.gui.base.forms import Dialog
from arpdesk.gui.characters.controller import AnyController
from arpdesk.gui.widgets.entry_box import Choice, EntryBox
from arpdesk.storage import trading

MONEY = ""  # its id among the piles


class GiveDialog(Dialog):
    """Moves some of a pile, or some money, to another character as one step."""

    FORM = "characters/give"
    what: EntryBox
    amount: QSpinBox
    taker: EntryBox
    advice: QLabel

    def __init__(self, controller: AnyController, parent: QWidget, pile_id: str) -> None:
        super().__init__(parent)
        self._controller, who, upkeep = controller, controller.character, upkeep_of(controller.game)
        self._piles = {pile.id: pile for pile in who.piles()}
        self._money = who.money
        gifts = [Choice(MONEY, upkeep.currencies[who.currency])]
        gifts += [Choice(id, who.content[pile.entry].name) for id, pile in self._piles.items()]
        self.what.show_choices(gifts, pile_id)
        others = trading.recipients(controller.session.campaign, who)
        takers = [Choice(row.id, f"{row.name} · {row.summary}") for row in others]
        self.taker.show_choices(takers, takers[0].id if takers else "")
        if not takers:
            self.advice.setText(f"This campaign has no other {controller.game.name} character.")
        self.what.currentIndexChanged.connect(self._show_limit)
        self.accepted.connect(controller.session.reported(self._give))
        self._show_limit()

    def _show_limit(self) -> None:
        pile = self._piles.get(self.what.currentData())
        owned = pile.count if pile else self._money
        self.amount.setRange(min(1, owned), owned)
        self.amount.setSuffix(f" of {owned:,}")
        self.amount.setValue(1)
        self.ok.setEnabled(owned > 0 and self.taker.count() > 0)

    def _give(self) -> None:
        game, session, amount = self._controller.game, self._controller.session, self.amount.value()
        deal = partial(inventory.give_money, game, amount=amount)
        if pile := self._piles.get(self.what.currentData()):
            deal = partial(inventory.give, game, portions=[inventory.portion(pile, amount)])
        id, to = self._controller.character.id, self.taker.currentData()
        lines = trading.hand_over(session.campaign, f"give {self.what.currentText()}", id, to, deal)
        session.said.emit(lines[0].text)

"""The tab that lists the cards that a character owns, with its purse and the store."""

from collections.abc import Callable, Iterator

from PySide6.QtWidgets import QPushButton

from arpdesk.core.content import Thing
from arpdesk.engine.sheet_commands import UseFromSheet
from arpdesk.gui.characters.pack import Pack
from arpdesk.gui.characters.parts import card_row, secret_of
from arpdesk.gui.characters.purse import Purse
from arpdesk.gui.systems.illevar import trading
from arpdesk.gui.systems.illevar.build_tabs import AdventurerPanel, Controller
from arpdesk.gui.widgets.labels import ElidedLabel
from arpdesk.gui.widgets.rows import Row
from arpdesk.systems.illevar.build.character import Adventurer
from arpdesk.systems.illevar.build.derive import items_carried
from arpdesk.systems.illevar.content import CARRIED, EQUIPPED, STASH, Equipment, Item
from arpdesk.toolkit.ledger import Owned, Possession

_NOTES = {EQUIPPED: "equipped", CARRIED: "carried", STASH: "in the stash"}


class CardPack(Pack):
    """Lists the cards that are equipped, carried or in the stash."""

    HINT = "Ticked cards are equipped. Enter on an item uses it."
    controller: Controller

    def wire(self) -> None:
        super().wire()
        self.shop.setText("Store…")
        self.things.setProperty("problem", "gear")
        for button in (self.custom, self.edit_button):  # a new card is made on the Content page
            button.hide()

    @property
    def selected(self) -> Owned | None:
        gear = self.controller.character.gear
        return next((pile for pile in gear if pile.id == self.things.current_id), None)

    def rows(self, is_searching: bool) -> Iterator[Row]:
        for pile, card in self.controller.character.owned(Possession):
            title = card.name + (f" ×{pile.count}" if pile.count > 1 else "")
            tick = pile.place == EQUIPPED if isinstance(card, Equipment) else None
            note, secret = _NOTES.get(pile.place, ""), secret_of(card)
            yield card_row(card, tick)._replace(id=pile.id, title=title, note=note, detail=secret)

    def toggle(self, id: str) -> Callable[[Adventurer], None]:
        def toggle(who: Adventurer) -> None:
            for pile in (pile for pile in who.gear if pile.id == id):
                pile.place = CARRIED if pile.place == EQUIPPED else EQUIPPED

        return toggle

    def can_use(self, thing: Thing) -> bool:
        return isinstance(thing, Item) and self.things.current_id in self.controller.sheet.cards

    def use_one(self, id: str) -> None:
        card, _ = self.controller.sheet.cards[id]
        self.controller.play_and_say(
            f"use {card.name}", UseFromSheet(self.controller.player.me, id)
        )

    def _open_shop(self) -> None:
        trading.open_store(self.controller, self)


class GearTab(AdventurerPanel):
    """Shows the purse and the pack, and moves cards to and from the stash."""

    FORM = "illevar/gear"
    purse: Purse
    summary: ElidedLabel
    stash: QPushButton
    pack: CardPack

    def wire(self) -> None:
        self.stash.clicked.connect(self._move)
        self.pack.things.currentRowChanged.connect(self.refresh)

    def refresh(self) -> None:
        who, pile = self.character, self.pack.selected
        self.summary.setText(f"{items_carried(who)} of {who.options.item_limit} items carried")
        self.stash.setText("Take from the stash" if pile and pile.place == STASH else "Stash")
        self.stash.setEnabled(bool(pile))

    def _move(self) -> None:
        if pile := self.pack.selected:
            trading.move(self.controller, pile, CARRIED if pile.place == STASH else STASH)

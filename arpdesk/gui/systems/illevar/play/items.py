"""The items that a character carries, one to a slot."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLabel, QMenu

from arpdesk.core.text import counted
from arpdesk.engine.sheet_commands import UseFromSheet
from arpdesk.gui.systems.illevar import trading
from arpdesk.gui.systems.illevar.card_painting import draw_empty_slot, draw_item
from arpdesk.gui.systems.illevar.play.part import TablePart
from arpdesk.gui.systems.illevar.tiles import Tile, TileRow, unscaled_width
from arpdesk.gui.widgets.labels import ElidedLabel
from arpdesk.systems.illevar.build.character import Adventurer
from arpdesk.systems.illevar.build.derive import items_carried
from arpdesk.systems.illevar.build.faces import Face
from arpdesk.systems.illevar.content import CARRIED, Item
from arpdesk.toolkit.ledger import Owned

MAX_SHOWN = 30


class Items(TablePart):
    """Shows each item and each free slot. A click on an item uses it."""

    FORM = "illevar/items"
    count: QLabel
    note: ElidedLabel
    quest: ElidedLabel
    cards: TileRow

    played = Signal(str)  # the id of an item's action

    def refresh(self) -> None:
        who: Adventurer = self.controller.character
        carried, limit, owned = items_carried(who), who.options.item_limit, who.owned(Item, CARRIED)
        free = [item for _, item in owned if item.quest and not who.options.quest_items_count]
        names = ", ".join(item.name for item in free)
        lead = "Quest items, take no slot" if free[1:] else "Quest item, takes no slot"
        self.quest.setText(f"{lead}: {names}" if free else "")
        self.count.setText(f"{carried} of {limit}")
        shown = (each for each in owned if each[1] not in free or each[1].is_playable)
        tiles = [tile for each in shown for tile in self._tiles(*each, is_one_pile=carried > limit)]
        store = partial(trading.open_store, self.controller, self, "item")
        empty = Tile(
            draw_empty_slot, "", "Empty item slot", (30, 52), store, tip="Go to the store."
        )
        self.cards.show_tiles([*tiles[:MAX_SHOWN], *[empty] * (limit - carried)])

    def _tiles(self, pile: Owned, item: Item, is_one_pile: bool) -> Iterator[Tile]:
        """Yield a tile for each of a pile or, past the item limit, one for them all."""
        card, count = self.as_it_lies(item), min(pile.count, MAX_SHOWN)
        if is_one_pile and pile.count > 1:
            card, count = (
                card._replace(face=card.face._replace(name=f"{item.name} ×{pile.count}")),
                1,
            )
        card = card._replace(corner=_in_brief(item, card.face))
        words = max(unscaled_width(card.face.name, 12, 600), unscaled_width(card.corner, 11))
        widths = min(words, 50) + 28, min(words, 130) + 48
        use = partial(self.played.emit, pile.id) if item.is_playable else None
        tip = f"{self.sums_of(item)} Click to use it, or right-click for more." if use else ""
        name, menu = f"{card.face.name}: {card.face.words}", partial(self._fill_menu, pile, item)
        yield from [Tile(draw_item, card, name, widths, use, menu, tip)] * count

    def _fill_menu(self, pile: Owned, item: Item, menu: QMenu) -> None:
        if item.is_playable and item.aim == "ally":
            use = UseFromSheet(self.play.me, pile.id, circumstances={"on": "other"})
            menu.addAction("Use on an ally", partial(self.play.do, item.name, use))
        trading.offer_ways_to_part(self.controller, self, pile, menu)


def _in_brief(item: Item, face: Face) -> str:
    """Return the one effect that says most about an item."""
    if item.damage is not None:
        return face.effects[1].bold
    if item.heals or item.restores:
        return f"+{item.heals} HP" if item.heals else f"+{counted(item.restores, 'point')}"
    return str(face.effects[0]) if face.effects else face.text[:40]

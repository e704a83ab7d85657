"""Buying, selling, giving and moving cards, from any of Illevar's tabs."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from arpdesk.core.roster import inventory
from arpdesk.gui.systems.illevar.build_tabs import Controller
from arpdesk.storage import trading
from arpdesk.systems.illevar.build import equipping
from arpdesk.systems.illevar.build.character import Adventurer
from arpdesk.systems.illevar.content import STASH
from arpdesk.toolkit.ledger import Owned


def trade(controller: Controller, label: str, deal: Callable[[Adventurer], list[str]]) -> None:
    """Change a character's cards as one step, which its log and the status bar report."""
    session = controller.session
    with session.reporting():
        lines = trading.trade(session.campaign, label, controller.character.id, deal)
        session.said.emit(lines[0].text)


def move(controller: Controller, pile: Owned, place: str) -> None:
    name = controller.character.content[pile.entry].name
    trade(controller, f"move {name}", lambda who: [equipping.move(who, pile.id, place)])


def open_store(controller: Controller, parent: QWidget, search: str = "") -> None:
    from arpdesk.gui.characters.shop import Shop

    (store := Shop(controller, parent)).setWindowTitle("The store")
    store.search.setText(search)
    store.search.selectAll()
    store.open()


def offer_ways_to_part(controller: Controller, parent: QWidget, pile: Owned, menu: QMenu) -> None:
    """Add to a card's menu each way of getting rid of it."""
    from arpdesk.gui.characters.give_dialog import GiveDialog
    from arpdesk.gui.characters.shop import SellDialog

    name, one = controller.character.content[pile.entry].name, [inventory.portion(pile, 1)]
    discard = partial(trade, controller, f"discard {name}", lambda w: inventory.remove(w, one))
    menu.addAction("Put in the stash", partial(move, controller, pile, STASH))
    menu.addAction("Give…", lambda: GiveDialog(controller, parent, pile.id).open())
    menu.addAction("Sell…", lambda: SellDialog(controller, parent, pile).open())
    menu.addAction("Discard", discard)

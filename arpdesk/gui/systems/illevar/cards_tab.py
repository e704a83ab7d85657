"""The tab that shows a character's abilities, and takes cards from the Storyteller."""

from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from arpdesk.core.text import counted
from arpdesk.gui.characters.parts import card_row
from arpdesk.gui.systems.illevar import trading
from arpdesk.gui.systems.illevar.build_tabs import AdventurerPanel, Controller
from arpdesk.gui.systems.illevar.card_painting import Card, draw_ability
from arpdesk.gui.systems.illevar.tiles import Tile, TileRow
from arpdesk.gui.widgets.catalogue import Catalogue, source_of
from arpdesk.gui.widgets.labels import ElidedLabel
from arpdesk.systems.illevar.build.faces import face_of
from arpdesk.systems.illevar.content import Ability, Playable
from arpdesk.systems.illevar.upkeep import UPKEEP


def ask_for_a_card(controller: Controller, parent: QWidget) -> None:
    """Open a catalogue of every card of every class, and grant the one that is chosen."""
    cards = {card.id: card for card in controller.library.of(Playable)}
    held = {id for card in controller.character.abilities for id in (card.id, card.replaces)}

    def grant(id: str) -> None:
        deal = partial(UPKEEP.grant, card=cards[id])
        trading.trade(controller, f"grant {cards[id].name}", deal)

    rows = [card_row(card) for card in cards.values() if card.id not in held]
    Catalogue(parent, "Grant a card", rows, grant, "Grant").open()


class CardsTab(AdventurerPanel):
    """Lays out the abilities and spells with their own numbers, and where each came from."""

    FORM = "illevar/cards"
    note: ElidedLabel
    grant: QPushButton
    cards: TileRow

    def wire(self) -> None:
        self.cards.set_shape(heights=(226, 226), gap=0)
        self.cards.empty_text = "No cards yet. They come with levels, or from the Storyteller."
        self.grant.clicked.connect(lambda: ask_for_a_card(self.controller, self))

    def refresh(self) -> None:
        granted, abilities = self.character.granted, self.character.abilities
        self.note.setText(f"{counted(len(abilities), 'card')}, {len(granted)} granted")
        self.cards.show_tiles([*map(self._tile, abilities)])

    def _tile(self, ability: Ability) -> Tile:
        is_granted, face = ability.id in self.character.granted, face_of(ability)
        card = Card(face, corner="Granted" if is_granted else "")
        menu = partial(self._fill_menu, ability) if is_granted else None
        tip = f"{ability.words} {ability.text} {source_of(ability)}"
        return Tile(draw_ability, card, f"{face.name}: {face.words}", (136, 162), None, menu, tip)

    def _fill_menu(self, ability: Ability, menu: QMenu) -> None:
        deal = partial(UPKEEP.revoke, id=ability.id)
        label = f"take back {ability.name}"
        menu.addAction("Take this card back", lambda: trading.trade(self.controller, label, deal))

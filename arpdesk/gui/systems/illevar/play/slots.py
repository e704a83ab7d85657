"""The six slots of a character's equipment."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QMenu, QWidget

from arpdesk.gui.base.forms import caption, tooltip
from arpdesk.gui.base.theme import px
from arpdesk.gui.systems.illevar import trading
from arpdesk.gui.systems.illevar.card_painting import Card, draw_empty_slot, draw_equipment
from arpdesk.gui.systems.illevar.play.part import TablePart
from arpdesk.gui.systems.illevar.tiles import Tile, TileRow
from arpdesk.gui.widgets.labels import ElidedLabel
from arpdesk.systems.illevar.build import equipping
from arpdesk.systems.illevar.build.character import Adventurer
from arpdesk.systems.illevar.build.faces import face_of
from arpdesk.systems.illevar.content import BARE_HANDS, CARRIED, EQUIPPED, STASH, Equipment, Weapon
from arpdesk.systems.illevar.rules import SLOTS
from arpdesk.toolkit.ledger import Owned

WIDTHS = 70, 150
ONE_ROW = 540  # in less width, the accessories go under the others
_ADVICE = {"weapon": "Add a weapon", "armor": "Add armor", "accessory": "Add an accessory"}


class Slots(TablePart):
    """Shows each equipped card. A click on a weapon attacks, and one on an empty slot fills it."""

    FORM = "illevar/slots"
    grid: QGridLayout
    accessory_group: QWidget
    weapon: TileRow
    armor: TileRow
    accessory: TileRow
    weapon_count: ElidedLabel
    armor_count: ElidedLabel
    accessory_count: ElidedLabel

    played = Signal(str)  # the id of a weapon's action

    def wire(self) -> None:
        self._groups = {
            "weapon": (self.weapon, self.weapon_count),
            "armor": (self.armor, self.armor_count),
            "accessory": (self.accessory, self.accessory_count),
        }
        self._is_narrow = False

    def set_height(self, height: int) -> None:
        for row, _ in self._groups.values():
            row.set_shape((height, height), gap=6)

    def refresh(self) -> None:
        equipped = self.controller.character.owned(Equipment, EQUIPPED)
        for kind, (row, count) in self._groups.items():
            own = [each for each in equipped if each[1].kind == kind]
            count.setText(f"{len(own)} of {SLOTS[kind]}")
            row.show_tiles([*(self._tile(*each) for each in own), *self._empty(kind, len(own))])

    def attack(self, place: int) -> None:
        """Attack with the weapon in a slot. Bare hands come after the last."""
        cards = self.creature.stats.sheet.cards.items()
        for id in [id for id, (card, _) in cards if isinstance(card, Weapon)][place : place + 1]:
            self.played.emit(id)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        if (is_narrow := self.width() < px(ONE_ROW)) != self._is_narrow:
            self._is_narrow = is_narrow
            self.grid.addWidget(
                self.accessory_group, *((1, 0, 1, 2) if is_narrow else (0, 2, 1, 1))
            )
            self.grid.setColumnStretch(2, 0 if is_narrow else SLOTS["accessory"])

    def _tile(self, pile: Owned, card: Equipment) -> Tile:
        attacks = card.id in self.creature.stats.sheet.cards
        shown = self.as_it_lies(card) if attacks else Card(face_of(card))
        press = partial(self.played.emit, card.id) if attacks else None
        tip = f"{self.sums_of(card)} Click to attack (F8, Shift+F8), or right-click for more."
        name, menu = f"{card.name}: {shown.face.words}", partial(self._fill_card_menu, pile)
        return Tile(draw_equipment, shown, name, WIDTHS, press, menu, tip if attacks else card.text)

    def _empty(self, kind: str, filled: int) -> Iterator[Tile]:
        menu = partial(self._fill_slot_menu, kind)
        for _ in range(SLOTS[kind] - filled):
            yield Tile(draw_empty_slot, _ADVICE[kind], f"Empty {kind} slot", WIDTHS, None, menu)

    def _fill_card_menu(self, pile: Owned, menu: QMenu) -> None:
        menu.addAction("Unequip", partial(trading.move, self.controller, pile, CARRIED))
        trading.offer_ways_to_part(self.controller, self, pile, menu)

    def _fill_slot_menu(self, kind: str, menu: QMenu) -> None:
        who: Adventurer = self.controller.character
        for pile, card in who.owned(Equipment, CARRIED, STASH):
            if card.kind == kind:
                text = caption(f"Equip {card.name}") + " from the stash" * (pile.place == STASH)
                equip = menu.addAction(text, partial(trading.move, self.controller, pile, EQUIPPED))
                equip.setEnabled(not (objection := equipping.objection_to(who, card)))
                equip.setToolTip(tooltip(objection or card.words))
        if kind == "weapon" and BARE_HANDS.id in self.creature.stats.sheet.cards:
            menu.addAction("Attack with bare hands", partial(self.played.emit, BARE_HANDS.id))
        menu.addAction("Go to the store…", partial(trading.open_store, self.controller, self, kind))

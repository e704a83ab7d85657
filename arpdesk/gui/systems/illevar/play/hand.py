"""The hand of abilities and spells, and the bar that plays the chosen one."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QComboBox, QLabel, QLineEdit, QPushButton, QSpinBox

from arpdesk.core.text import counted
from arpdesk.engine.sheet_commands import UseFromSheet
from arpdesk.gui.base.events import leave_undo_to_the_window, on_enter
from arpdesk.gui.base.forms import set_tip
from arpdesk.gui.base.screen_readers import announce
from arpdesk.gui.base.theme import px
from arpdesk.gui.systems.illevar.card_painting import draw_ability
from arpdesk.gui.systems.illevar.play.part import TablePart, prepare_die_box
from arpdesk.gui.systems.illevar.tiles import Tile, TileRow
from arpdesk.gui.widgets.labels import ElidedLabel
from arpdesk.systems.illevar.content import Ability
from arpdesk.systems.illevar.play import actions

LABELLED = 700  # in less width, the boxes for real dice lose their labels


class Hand(TablePart):
    """Shows each ability with its present numbers. A played card stays in the hand."""

    FORM = "illevar/hand"
    count: QLabel
    cards: TileRow
    card_name: ElidedLabel
    outlook: ElidedLabel
    receiver: QComboBox
    enemies: QSpinBox
    hit_label: QLabel
    hit_die: QLineEdit
    damage_label: QLabel
    damage_die: QLineEdit
    play_card: QPushButton

    cost_shown = Signal(int)

    def wire(self) -> None:
        self._hand: dict[str, Ability] = {}
        self._places: dict[str, int] = {}  # of the card that each character had chosen
        self.cards.set_shape((160, 420), gap=0)
        self.cards.aspect = 0.88
        self.cards.empty_text = "No cards yet. They come with levels, or from the Storyteller."
        self.receiver.addItem("On me", "self")
        self.receiver.addItem("On an ally", "other")
        self.play_card.setFixedWidth(px(176))
        self.play_card.clicked.connect(self._play_chosen)
        self.enemies.setFixedWidth(px(112))
        leave_undo_to_the_window(self.enemies)
        for box in (self.hit_die, self.damage_die):
            prepare_die_box(box)
            on_enter(box, self._play_chosen)

    @property
    def _place(self) -> int:
        return min(self._places.get(self.controller.character.id, 0), len(self._hand) - 1)

    @property
    def chosen(self) -> Ability | None:
        return [*self._hand.values()][self._place] if self._hand else None

    def refresh(self) -> None:
        cards = self.creature.stats.sheet.cards.items()
        self._hand = {id: card for id, (card, _) in cards if isinstance(card, Ability)}
        self.count.setText(f"· {counted(len(self._hand), 'card')}")
        self.cards.show_tiles([self._tile(*each) for each in enumerate(self._hand.values())])
        self._show_chosen(self.chosen)

    def choose_place(self, place: int) -> None:
        if place < len(self._hand):
            self._places[self.controller.character.id] = place
            self.refresh()
            announce(self, self.cards.buttons[place].accessibleName())

    def choose_next(self, by: int) -> None:
        self.choose_place((self._place + by) % max(1, len(self._hand)))

    def play_now(self, id: str, how: dict[str, str] | None = None) -> None:
        """Play any card, with whatever real dice are in the bar."""
        card, _ = self.creature.stats.sheet.cards[id]
        hit, damage = self.hit_die.text().strip(), self.damage_die.text().strip()
        dice = "" if card.damage is None else f"{hit or '?'} {damage}" if damage else hit
        use = UseFromSheet(self.play.me, id, circumstances=how or {})
        if self.play.do(card.name, use, dice=dice):
            self.hit_die.clear()
            self.damage_die.clear()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        for label in (self.hit_label, self.damage_label):
            label.setVisible(self.width() >= px(LABELLED))

    def _tile(self, place: int, card: Ability) -> Tile:
        shown = self.as_it_lies(card)._replace(is_chosen=place == self._place)
        name = f"{card.name}, {counted(card.cost, 'point')}: {shown.face.words}"
        name += ", chosen" if shown.is_chosen else ""
        tip = " ".join(
            filter(None, [shown.barred and f"{shown.barred}.", self.sums_of(card), card.text])
        )
        choose = partial(self.choose_place, place)
        return Tile(draw_ability, shown, name, (114, 260), choose, tip=tip)

    def _show_chosen(self, card: Ability | None) -> None:
        self.play_card.setEnabled(bool(card))
        self.receiver.setVisible(bool(card and card.aim == "ally"))
        self.enemies.setVisible(bool(card and card.aim == "enemies" and card.damage is not None))
        self.damage_die.setPlaceholderText(f"d{card.die if card else 10}")
        self.card_name.setText(card.name[:30] if card else "")
        self.play_card.setText(
            f"Play card ({counted(card.cost, 'point')})"
            if card and card.cost < 100
            else "Play card"
        )
        outlook, cost = "", 0
        if card and not (outlook := actions.objection(self.creature, card).sentence):
            cost, sums = card.cost, self.sums_of(card).partition(". ")[2]
            left = counted(self.creature.left["ability_points"] - cost, "ability point")
            outlook = f"{sums} Leaves {left}.".strip()
        self.outlook.setText(outlook)
        set_tip(self.outlook, outlook)
        self.cost_shown.emit(cost)

    def _play_chosen(self) -> None:
        if card := self.chosen:
            how = {"on": self.receiver.currentData()} if self.receiver.isVisible() else {}
            how |= {"targets": str(self.enemies.value())} if self.enemies.isVisible() else {}
            self.play_now(card.id, how)

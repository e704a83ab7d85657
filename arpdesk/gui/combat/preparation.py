"""What the GM prepares for an encounter: its line-up and waves, its notes and its treasure."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import (
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from arpdesk.core.errors import Refusal
from arpdesk.core.roster.treasure import TreasurePile
from arpdesk.engine.commands import SetTreasure
from arpdesk.engine.encounter import Encounter
from arpdesk.gui.base.events import on_enter
from arpdesk.gui.base.forms import Dialog, LiveForm, discard, keep_tab_order
from arpdesk.gui.combat.add_dialog import NEW_WAVE, AddDialog
from arpdesk.gui.combat.controller import EncounterController
from arpdesk.gui.combat.waves import WaveCard
from arpdesk.gui.widgets.chip_row import Chip, ChipRow
from arpdesk.gui.widgets.labels import tell_if_new

MAX_NOTES = 100_000


class Preparation(LiveForm):
    """Edits the open encounter. The lobby shows it and, during the fight, a dialog does."""

    FORM = "combat/preparation"
    line_up_label: QLabel
    card_column: QVBoxLayout
    add_wave: QPushButton
    notes: QPlainTextEdit
    money: QSpinBox
    new_things: QLineEdit
    things: ChipRow
    problem: QLabel

    def attach(self, controller: EncounterController) -> None:
        self._controller = controller
        self.cards: list[WaveCard] = []
        self.add_wave.clicked.connect(lambda: AddDialog(controller, self, NEW_WAVE).open())
        self.notes.textChanged.connect(self._write_notes)
        self.money.valueChanged.connect(lambda money: self._change_treasure(money=money))
        on_enter(self.money, self.money.interpretText)
        on_enter(self.new_things, self._add_things)
        controller.changed.connect(self.refresh_if_shown)
        self.problem.hide()

    def refresh(self) -> None:
        encounter, fight = self._controller.encounter, self._controller.fight
        is_open = fight.status != "ended"
        waves = [None, *fight.waves_to_come] if fight.status == "prepared" else fight.waves_to_come
        self._keep_cards(len(waves) if is_open else 0)
        for card, wave in zip(self.cards, waves, strict=False):
            card.show_wave(wave)
        for widget in (self.line_up_label, self.add_wave, self.new_things):
            widget.setVisible(is_open)
        self.money.setEnabled(is_open)
        self.things.setEnabled(is_open)
        with QSignalBlocker(self.notes), QSignalBlocker(self.money):
            if self.notes.toPlainText() != encounter.notes:
                self.notes.setPlainText(encounter.notes)
            self.money.setValue(encounter.fight.treasure.money)
        piles = encounter.fight.treasure.things
        chips = [Chip(f"{pile}  ✕", partial(self._remove, pile), "Take it out") for pile in piles]
        self.things.show_chips(chips)

    def _keep_cards(self, count: int) -> None:
        while len(self.cards) > count:
            discard(self.cards.pop())
        while len(self.cards) < count:
            self.cards.append(card := WaveCard(self._controller, self))
            self.card_column.addWidget(card)
            keep_tab_order(self.add_wave, *self.cards)

    def _write_notes(self) -> None:
        notes = self.notes.toPlainText()
        if len(notes) > MAX_NOTES:
            tell_if_new(self.problem, f"Notes hold at most {MAX_NOTES:,} characters.")
            self.notes.undo()
        else:
            self._change(lambda encounter: setattr(encounter, "notes", notes))

    def _add_things(self) -> None:
        encounter = self._controller.encounter
        try:
            treasure = encounter.fight.treasure.with_typed(encounter.game, self.new_things.text())
        except Refusal as refusal:
            tell_if_new(self.problem, str(refusal))
        else:
            self.new_things.clear()
            self._change_treasure(things=treasure.things)

    def _remove(self, pile: TreasurePile) -> None:
        things = self._controller.encounter.fight.treasure.things
        self._change_treasure(things=tuple(each for each in things if each != pile))

    def _change_treasure(self, **changes: object) -> None:
        treasure = self._controller.encounter.fight.treasure.model_copy(update=changes)
        self._change(lambda encounter: encounter.do("edit the treasure", SetTreasure(treasure)))

    def _change(self, change: Callable[[Encounter], None]) -> None:
        self.problem.hide()
        self._controller.change(change)


class PreparationDialog(Dialog):
    """Shows the notes, treasure and waves while the turn has the lobby's place."""

    FORM = "combat/preparation_dialog"
    preparation: Preparation

    def __init__(self, controller: EncounterController, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(controller.encounter.name)
        self.preparation.attach(controller)

"""The column of the aftermath that settles who lives."""

from collections.abc import Callable
from functools import partial
from typing import cast

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QLineEdit, QPushButton, QWidget

from arpdesk.engine.encounter import Encounter
from arpdesk.engine.prompts import Roll
from arpdesk.gui.base.events import ignore_wheel, intercept, on_enter
from arpdesk.gui.base.forms import Form, keep_tab_order
from arpdesk.gui.base.screen_readers import announce, set_name
from arpdesk.gui.widgets.chip_row import Chip, ChipRow
from arpdesk.gui.widgets.entry_box import Choice, EntryBox
from arpdesk.gui.widgets.labels import ElidedLabel, tell_if_new
from arpdesk.storage.fights.fates import Fate, Fates

Change = Callable[[Callable[[], object]], bool]  # it makes a choice, and says if it was accepted
MAX_LINES = 6


class FatesPanel(Form):
    """Lists the fallen and the foes, each with its fate, and asks for the rolls of the dying."""

    FORM = "combat/aftermath_fates"
    grid: QGridLayout
    nobody: QLabel
    roll_dying: QPushButton
    take_back: QPushButton
    question: QFrame
    title: QLabel
    dice: QWidget
    roll: QPushButton
    die: QLineEdit
    choices: ChipRow
    rolls: QLabel

    def attach(self, change: Change) -> None:
        self._change = change
        self.rows: list[tuple[QLabel, EntryBox]] = []
        self.roll_dying.clicked.connect(lambda: change(self._fates.roll_for_the_dying))
        self.take_back.clicked.connect(lambda: change(self._fates.take_back))
        self.roll.clicked.connect(lambda: self._play(Encounter.roll))
        on_enter(self.die, self._enter_dice)
        intercept(self.die, [QEvent.Type.KeyPress], self._undoes)

    def show_fates(self, fates: Fates) -> None:
        self._fates, listed = fates, fates.listed
        while len(self.rows) < len(listed):
            self._add_row()
        for place, (label, box) in enumerate(self.rows):
            label.setVisible(place < len(listed))
            box.setVisible(place < len(listed))
        for who, (label, box) in zip(listed, self.rows, strict=False):
            label.setText(who.name)
            set_name(box, f"The fate of {who.name}")
            box.show_choices([Choice(*each) for each in fates.choices(who).items()], fates.of(who))
            box.setEnabled(not fates.trial.state.open)
        self.nobody.setVisible(not listed)
        self.roll_dying.setVisible(bool(fates.dying) and not fates.trial.state.open)
        self.take_back.setVisible(fates.can_take_back)
        tell_if_new(self.rolls, "\n".join(line.text for line in fates.lines[-MAX_LINES:]))
        self._show_question()

    def _show_question(self) -> None:
        state, chips = self._fates.trial.state, []
        was_asking = self.dice.isVisible()
        self.question.setVisible(bool(state.open))
        if state.open:
            question, prompt = state.open.question, state.open.prompt
            self.title.setText(f"{question.title.rstrip('.')}. {question.detail}")
            announce(self, self.title.text())
            self.dice.setVisible(isinstance(prompt, Roll))
            if isinstance(prompt, Roll):
                self.roll.setText(f"Roll {prompt.count if prompt.count > 1 else ''}d{prompt.sides}")
                self.die.setPlaceholderText(f"or type {prompt.count}–{prompt.count * prompt.sides}")
                if not was_asking:
                    self.die.setFocus()
            for choice in filter(None, [*question.choices, question.declines]):
                answer = partial(Encounter.answer, value=choice.value)
                chips.append(Chip(choice.label, partial(self._play, answer)))
        for each in state.offers:
            take = partial(Encounter.take, offer=each)
            chips.append(Chip(each.offer.label, partial(self._play, take)))
        self.choices.show_chips(chips)
        self.choices.setVisible(bool(chips))

    def _add_row(self) -> None:
        place, label, box = len(self.rows), ElidedLabel(), EntryBox()
        label.setTextFormat(Qt.TextFormat.PlainText)
        box.setMinimumContentsLength(5)  # which leaves the room to the name
        ignore_wheel(box)
        box.chosen.connect(partial(self._choose, place))
        self.grid.addWidget(label, place, 0)
        self.grid.addWidget(box, place, 1)
        keep_tab_order(self.rows[-1][1] if self.rows else self.take_back, box)
        self.rows.append((label, box))

    def _choose(self, place: int, fate: str) -> None:
        chosen = {self._fates.listed[place].id: cast(Fate, fate)}
        self._change(lambda: self._fates.chosen.update(chosen))

    def _play(self, move: Callable[[Encounter], object]) -> bool:
        return self._change(lambda: self._fates.play(move))

    def _enter_dice(self) -> None:
        typed = self.die.text().strip()
        if self._play(lambda trial: trial.enter_dice(typed) if typed else trial.roll()):
            self.die.clear()
        self.die.selectAll()

    def _undoes(self, key: QKeyEvent) -> bool:
        """Make Ctrl+Z in the die's box take back the last roll, and return whether it was that."""
        if is_undo := key.matches(QKeySequence.StandardKey.Undo):
            self.take_back.click()
        return is_undo

"""The question that stands open: a choice to make, or dice to roll or call out."""

from functools import partial

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLabel, QLineEdit, QMenu, QPushButton, QWidget

from arpdesk.engine.encounter import Encounter
from arpdesk.engine.replay import Open
from arpdesk.gui.base.events import intercept, on_enter
from arpdesk.gui.base.forms import load_form
from arpdesk.gui.base.theme import px
from arpdesk.gui.combat.controller import EncounterController
from arpdesk.gui.widgets.button_row import Button, ButtonRow

QUICK_KEYS = ("-", "+", "/")


class QuestionPanel(QFrame):
    FORM = "combat/question"
    title: QLabel
    detail: QLabel
    choices: ButtonRow
    dice: QWidget
    roll: QPushButton
    die: QLineEdit
    decline: QPushButton
    habit: QPushButton

    quick_key = Signal(str)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        load_form(self, self.FORM)
        self.die.setFixedWidth(px(72))
        intercept(self.die, [QEvent.Type.ShortcutOverride], self._is_a_shortcut)
        intercept(self.die, [QEvent.Type.KeyPress], self._starts_the_quick_path)

    def attach(self, controller: EncounterController) -> None:
        self._controller = controller
        self.roll.clicked.connect(lambda: controller.change(Encounter.roll))
        on_enter(self.die, self._call_out)
        self.decline.clicked.connect(self._decline)
        self.habit.setMenu(menu := QMenu(self))
        menu.aboutToShow.connect(partial(self._offer_habits, menu))

    def show_question(self, open: Open) -> None:
        question = open.question
        self.title.setText(question.title)
        self.detail.setText(question.detail)
        self.choices.setVisible(bool(question.choices))
        self.choices.show_buttons(
            [
                Button(
                    f"{choice.label} ({key})" if key < 10 else choice.label,
                    partial(self._answer, choice.value),
                )
                for key, choice in enumerate(question.choices, 1)
            ]
        )
        self.decline.setVisible(bool(question.declines))
        self.decline.setText(f"{question.declines.label} (N)" if question.declines else "")
        self.habit.setVisible(self._habit_of(open) in self._controller.rules.habits)
        self.dice.setVisible(bool(question.sides))
        self.roll.setText(f"Roll {question.dice if question.dice > 1 else ''}d{question.sides} (R)")
        self.die.setPlaceholderText(f"{question.dice}–{question.dice * question.sides}")
        self.die.clear()

    def take_digit(self, digit: str) -> None:
        if self.dice.isVisible():
            self.die.setFocus()
            self.die.insert(digit)
        elif 0 < int(digit) <= len(choices := self._open().question.choices):
            self._answer(choices[int(digit) - 1].value)

    def _is_a_shortcut(self, key: QKeyEvent) -> bool:
        """While the die's box is empty, letters are the page's commands."""
        is_command = key.modifiers() & Qt.KeyboardModifier.ControlModifier
        return bool(is_command or (not self.die.text() and key.text().isalpha()))

    def _starts_the_quick_path(self, key: QKeyEvent) -> bool:
        if starts := not self.die.text() and key.text() in QUICK_KEYS:
            self.quick_key.emit(key.text())
        return starts

    def _open(self) -> Open:
        assert self._controller.encounter.scene.open
        return self._controller.encounter.scene.open

    def _habit_of(self, open: Open) -> str:
        return "dice" if open.question.sides else open.what

    def _answer(self, value: object) -> None:
        self._controller.change(lambda encounter: encounter.answer(value))

    def _decline(self) -> None:
        if declines := self._open().question.declines:
            self._answer(declines.value)

    def _call_out(self) -> None:
        typed = self.die.text().strip()
        if not self._controller.change(lambda e: e.call_out(typed) if typed else e.roll()):
            self.die.selectAll()

    def _offer_habits(self, menu: QMenu) -> None:
        menu.clear()
        who, question = self._open().who, self._habit_of(self._open())
        for answer, label in list(self._controller.rules.habits[question].answers.items())[1:]:
            menu.addAction(label).triggered.connect(
                lambda _=False, answer=answer: self._controller.do(
                    f"{who.name}'s standing answer",
                    "habit",
                    ids=[who.id],
                    question=question,
                    answer=answer,
                )
            )

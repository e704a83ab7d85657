"""The prompt that is waiting: a choice to make, or dice to roll or type."""

from functools import partial

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLabel, QLineEdit, QMenu, QPushButton, QWidget

from arpdesk.engine.commands import SetStandingAnswer
from arpdesk.engine.encounter import Encounter
from arpdesk.engine.prompts import Roll
from arpdesk.engine.replay import OpenPrompt
from arpdesk.gui.base.events import intercept, on_enter
from arpdesk.gui.base.forms import Form
from arpdesk.gui.base.menus import set_menu_filler
from arpdesk.gui.base.theme import px
from arpdesk.gui.combat.controller import EncounterController
from arpdesk.gui.widgets.button_row import Button, ButtonRow

QUICK_KEYS = ("-", "+", "/")


class PromptPanel(Form):
    """Shows the open prompt in words, and takes its answer."""

    FORM = "combat/question"
    title: QLabel
    detail: QLabel
    choices: ButtonRow
    dice: QWidget
    roll: QPushButton
    die: QLineEdit
    decline: QPushButton
    standing: QPushButton

    quick_key = Signal(str)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.die.setFixedWidth(px(72))
        intercept(self.die, [QEvent.Type.ShortcutOverride], self._is_a_shortcut)
        intercept(self.die, [QEvent.Type.KeyPress], self._starts_typed_damage)

    def attach(self, controller: EncounterController) -> None:
        self._controller = controller
        self.roll.clicked.connect(lambda: controller.change(Encounter.roll))
        on_enter(self.die, self._enter_dice)
        self.decline.clicked.connect(self._decline)
        set_menu_filler(self.standing, self._fill_standing_answers)

    def show_question(self, open: OpenPrompt) -> None:
        question, prompt = open.question, open.prompt
        self.title.setText(question.title)
        self.detail.setText(question.detail)
        self.choices.setVisible(bool(question.choices))
        buttons = [
            Button(f"{c.label} ({key})" if key < 10 else c.label, partial(self._answer, c.value))
            for key, c in enumerate(question.choices, 1)
        ]
        self.choices.show_buttons(buttons)
        self.decline.setVisible(bool(question.declines))
        self.decline.setText(f"{question.declines.label} (N)" if question.declines else "")
        self.standing.setVisible(self._prompt_id(open) in self._controller.rules.standing_answers)
        self.dice.setVisible(isinstance(prompt, Roll))
        if isinstance(prompt, Roll):
            self.roll.setText(f"Roll {prompt.count if prompt.count > 1 else ''}d{prompt.sides} (R)")
            self.die.setPlaceholderText(f"{prompt.count}–{prompt.count * prompt.sides}")
        self.die.clear()

    def take_digit(self, digit: str) -> None:
        """Type a digit into the die's box, or pick the choice with that number."""
        if self.dice.isVisible():
            self.die.setFocus()
            self.die.insert(digit)
        elif 0 < int(digit) <= len(choices := self._open().question.choices):
            self._answer(choices[int(digit) - 1].value)

    def _is_a_shortcut(self, key: QKeyEvent) -> bool:
        """Return whether a key is the page's, as letters are while the die's box is empty."""
        is_command = key.modifiers() & Qt.KeyboardModifier.ControlModifier
        return bool(is_command or (not self.die.text() and key.text().isalpha()))

    def _starts_typed_damage(self, key: QKeyEvent) -> bool:
        """Hand −, + or / to the page's box for damage, and return whether it was one."""
        if starts := not self.die.text() and key.text() in QUICK_KEYS:
            self.quick_key.emit(key.text())
        return starts

    def _open(self) -> OpenPrompt:
        assert self._controller.encounter.state.open
        return self._controller.encounter.state.open

    def _prompt_id(self, open: OpenPrompt) -> str:
        return "dice" if isinstance(open.prompt, Roll) else open.prompt.id

    def _answer(self, value: int | str) -> None:
        self._controller.change(lambda encounter: encounter.answer(value))

    def _decline(self) -> None:
        if declines := self._open().question.declines:
            self._answer(declines.value)

    def _enter_dice(self) -> None:
        typed = self.die.text().strip()
        if not self._controller.change(lambda e: e.enter_dice(typed) if typed else e.roll()):
            self.die.selectAll()

    def _fill_standing_answers(self, menu: QMenu) -> None:
        who, prompt = self._open().prompt.who, self._prompt_id(self._open())
        _asking, *answers = self._controller.rules.standing_answers[prompt].answers.items()
        for answer, label in answers:
            command = SetStandingAnswer([who.id], prompt, answer)
            menu.addAction(label, partial(self._controller.do, f"answer for {who.name}", command))

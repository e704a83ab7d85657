"""A character's purse, and the list of what went in and out of it."""

from collections.abc import Callable

from PySide6.QtWidgets import QLabel, QLineEdit, QPushButton, QSizePolicy, QWidget

from arpdesk.core.character import Character
from arpdesk.core.errors import Refusal
from arpdesk.core.ledger import LedgerLine, currency_name
from arpdesk.core.purse import typed_change
from arpdesk.core.text import sentence, titled
from arpdesk.gui.base.events import leave_undo_to_the_window, on_enter
from arpdesk.gui.base.forms import Dialog
from arpdesk.gui.base.theme import px
from arpdesk.gui.characters.controller import Part
from arpdesk.gui.widgets.labels import ElidedLabel, show_text, tell_if_new
from arpdesk.gui.widgets.rows import Row, RowList


def amount_text(amount: float, sign: str = "+") -> str:
    """Return an amount of the ledger, as in "−1,200" or "+2.5"."""
    return f"{amount or 0:{sign},.1f}".removesuffix(".0").replace("-", "−")


def ledger_row(line: LedgerLine, aside: str) -> Row:
    return Row(line.id, line.text, line.date.date().isoformat() if line.date else "", aside)


def _money_lines(character: Character) -> list[LedgerLine]:
    return [line for line in character.ledger if line.currency == character.currency]


class LedgerDialog(Dialog):
    """Lists every change of a purse, latest first, with what it left."""

    FORM = "characters/purse_ledger"
    lines: RowList

    def __init__(self, parent: QWidget, character: Character) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"{character.name}'s {currency_name(character.currency)}")
        rows, held = [], 0.0
        for line in _money_lines(character):
            held += line.amount
            rows.append(ledger_row(line, f"{amount_text(line.amount)} → {amount_text(held, '')}"))
        self.lines.set_rows(reversed(rows), "Nothing yet")


class Purse(Part):
    """Shows the character's money, takes a change with its reason, and previews the result."""

    FORM = "characters/purse"
    money: QLabel
    change: QLineEdit
    history: QPushButton
    note: ElidedLabel

    def wire(self) -> None:
        # A Play tab puts its own function here, so that the change is in its log too.
        self.pay: Callable[[str], object] = self._edit
        self.note.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.change.setMinimumWidth(px(190))
        on_enter(self.change, self._enter)
        leave_undo_to_the_window(self.change)
        self.change.textChanged.connect(self.refresh)
        self.history.clicked.connect(lambda: LedgerDialog(self, self.controller.character).open())
        self._owner = self.controller.character.id

    def refresh(self) -> None:
        character: Character = self.controller.character
        if character.id != self._owner:  # what was typed for one is not paid by the next
            self._owner = character.id
            self.change.clear()
        self.money.setText(amount_text(character.money, ""))
        try:
            show_text(self.note, *self._note(character))
        except Refusal as refusal:
            tell_if_new(self.note, sentence(str(refusal)), "warning")

    def _note(self, character: Character) -> tuple[str, str]:
        """Return what Enter would do or, if nothing is typed, the last change, with its look."""
        if self.change.text().strip(" +-−"):
            before, after = character.money, self._paid().money
            sums = f"{amount_text(before, '')} → {amount_text(after, '')}"
            name = titled(currency_name(character.currency))
            return f"{name} {sums} ({amount_text(after - before)}). Press Enter.", "change"
        if lines := _money_lines(character):
            return f"Last: {amount_text(lines[-1].amount)} {lines[-1].text}", "small"
        return "The purse is empty.", "small"

    def _paid(self) -> Character:
        """Return a copy of the character after the typed change, or refuse it."""
        copy: Character = self.controller.character.model_copy()
        _change_money(copy, self.change.text())
        return copy

    def _enter(self) -> None:
        with self.controller.session.reporting():
            if typed := self.change.text().strip():
                self._paid()
                if self.pay(typed):
                    self.change.clear()

    def _edit(self, typed: str) -> bool:
        self.controller.try_edit(f"money {typed}", lambda draft: _change_money(draft, typed))
        return True


def _change_money(character: Character, typed: str) -> None:
    character.transact(character.currency, *typed_change(typed, character.money))

"""A duel between two characters, outside a fight."""

import random

from PySide6.QtWidgets import QComboBox, QLabel, QSpinBox, QWidget

from arpdesk.core.sheet import Sheet
from arpdesk.core.text import number, signed
from arpdesk.gui.base.forms import Dialog
from arpdesk.gui.systems.arpijia.choices import HeroController
from arpdesk.gui.widgets.entry_box import Choice, EntryBox
from arpdesk.gui.widgets.labels import ElidedLabel
from arpdesk.systems.arpijia import rules


def ask_for_duel(controller: HeroController, parent: QWidget) -> None:
    DuelDialog(controller, parent).open()


def _list_attributes(box: QComboBox, sheet: Sheet) -> None:
    wanted = box.currentIndex()
    box.clear()
    for id, value in sheet.attributes.items():
        if id not in rules.NOT_FOR_DUELS:
            box.addItem(f"{value.label} {signed(value.value)}", value.value)
    box.setCurrentIndex(wanted if 0 <= wanted < box.count() else box.count() - 1)


class DuelDialog(Dialog):
    FORM = "arpijia/duel"
    challenger: ElidedLabel
    attribute: QComboBox
    challenger_die: QSpinBox
    defender: EntryBox
    against: QComboBox
    defender_die: QSpinBox
    outcome: QLabel

    def __init__(self, controller: HeroController, parent: QWidget) -> None:
        super().__init__(parent)
        self._controller, hero = controller, controller.character
        roster = [row for row in controller.session.campaign.roster() if row.system == hero.system]
        roster.sort(key=lambda row: row.id == hero.id)
        self.challenger.setText(hero.name)
        _list_attributes(self.attribute, controller.sheet)
        self.defender.show_choices([Choice(row.id, row.name) for row in roster], roster[0].id)
        self.defender.chosen.connect(self._face)
        self._face(roster[0].id)

    def accept(self) -> None:
        """Roll, and stay open for the next."""
        lines, totals = [], []
        names = self.challenger.text(), self.defender.currentText()
        for name, box, die in zip(
            names,
            (self.attribute, self.against),
            (self.challenger_die, self.defender_die),
            strict=True,
        ):
            natural = die.value() or random.randint(1, 20)
            totals.append(natural + box.currentData())
            lines.append(f"{name}: d20 ({natural}), {box.currentText()} = {number(totals[-1])}")
        winner = names[not rules.wins_duel(*totals)]
        self.outcome.setText("\n".join([*lines, f"{winner} wins the duel."]))

    def _face(self, id: str) -> None:
        session = self._controller.session
        with session.reporting():
            _list_attributes(
                self.against, self._controller.game.sheet(session.campaign.character(id))
            )

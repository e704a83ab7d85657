"""A duel between two characters, outside a fight."""

from PySide6.QtWidgets import QComboBox, QLabel, QSpinBox, QWidget

from arpdesk.core.sheet import Sheet
from arpdesk.core.text import signed
from arpdesk.engine.commands import Use
from arpdesk.engine.log import Line, as_stored
from arpdesk.engine.solo import OPPONENT, SELF, play_alone
from arpdesk.gui.base.forms import Dialog
from arpdesk.gui.base.screen_readers import announce
from arpdesk.gui.systems.arpijia.choices import HeroController
from arpdesk.gui.widgets.entry_box import Choice, EntryBox
from arpdesk.gui.widgets.labels import ElidedLabel
from arpdesk.systems.arpijia import rules
from arpdesk.systems.arpijia.build.character import Hero
from arpdesk.systems.arpijia.play.actions import DUEL


def _list_attributes(box: QComboBox, sheet: Sheet) -> None:
    wanted = box.currentIndex()
    box.clear()
    for id, value in sheet.attributes.items():
        if id not in rules.NOT_FOR_DUELS:
            box.addItem(f"{value.label} {signed(value.value)}", id)
    box.setCurrentIndex(wanted if 0 <= wanted < box.count() else box.count() - 1)


class DuelDialog(Dialog):
    """Lets the user pick an opponent, two attributes and any real dice, and rolls the duel."""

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
        controller, lines = self._controller, list[Line]()

        def duel(hero: Hero) -> None:
            lines[:] = play_alone(
                controller.game,
                hero,
                Use(SELF, DUEL, [OPPONENT], allowed_by_gm=True),
                dice=[die.value() or None for die in (self.challenger_die, self.defender_die)],
                decisions=[self.attribute.currentData(), self.against.currentData()],
                opponent=controller.session.campaign.character(self.defender.currentData()),
            )
            hero.log = as_stored(hero.log, lines)

        controller.edit("a duel", duel)
        self.outcome.setText("\n".join(line.text for line in lines if line.kind == "note"))
        announce(self, self.outcome.text())

    def _face(self, id: str) -> None:
        session, game = self._controller.session, self._controller.game
        with session.reporting():
            _list_attributes(self.against, game.sheet(session.campaign.character(id)))

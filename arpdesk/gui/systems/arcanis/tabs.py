"""The tabs on which an Arcanis character buys scores and earns points."""

from functools import partial
from typing import get_args

from PySide6.QtWidgets import QComboBox, QLabel, QPushButton, QWidget

from arpdesk import systems
from arpdesk.core.text import counted, fold, halves
from arpdesk.gui.base.events import browse_without_choosing
from arpdesk.gui.characters.adjustments import Adjustments
from arpdesk.gui.characters.controller import Panel
from arpdesk.gui.characters.ledger import Ledger
from arpdesk.gui.characters.one_of import OneOf
from arpdesk.gui.characters.parts import Score
from arpdesk.gui.characters.purse import Purse
from arpdesk.systems.arcanis import rules
from arpdesk.systems.arcanis.build.character import POINTS, Citizen, Office
from arpdesk.systems.arcanis.build.derive import ArcanisSheet
from arpdesk.systems.arcanis.content import Armor


class BuildTab(Panel[Citizen, ArcanisSheet]):
    """Buys scores, chooses armor and makes appointments."""

    FORM = "arcanis/build"
    notice: QLabel
    office: QComboBox
    other_officer: QLabel
    combat_part: QWidget
    points_left: QLabel
    armor: OneOf
    adjustments: Adjustments

    def wire(self) -> None:
        about = systems.installed()[self.character.system]
        self.notice.setText(f"{about.credit} {about.notice}")
        self.armor.set_field("&Armor", "armor", Armor)
        names = {"hp": "hp", "actions": "actions_", "ac": "ac"}
        self.scores = {
            id: Score(self, name, range(10_000), partial(self._buy, id))
            for id, name in names.items()
        }
        browse_without_choosing(self.office)
        self.office.activated.connect(
            lambda n: self.controller.edit("appoint", lambda who: who.appoint(get_args(Office)[n]))
        )

    def refresh(self) -> None:
        who = self.character
        self.office.setCurrentIndex(get_args(Office).index(who.office))
        self.combat_part.setVisible(who.fights)
        self.points_left.setText(f"{halves(who.points - who.spent(POINTS))} points left")
        for id, score in self.scores.items():
            is_maximum = who.score(id) >= rules.MAXIMUMS.get(id, 10_000)
            price = counted(rules.price(id, who.score(id) + 1), "point")
            score.show(who.score(id), "the maximum" if is_maximum else f"+1 for {price}")
        rivals = self._other_officers() if who.officer and who.player else []
        self.other_officer.setText(
            f"A player has one officer, and {who.player} also has {', '.join(rivals)}."
        )
        self.other_officer.setVisible(bool(rivals))

    def _other_officers(self) -> list[str]:
        """Return the names of the same player's other officers."""
        campaign, me = self.controller.session.campaign, self.character
        rows = (row for row in campaign.roster() if fold(row.player) == fold(me.player))
        theirs = (campaign.get(row.id) for row in rows if row.id != me.id)
        return [each.name for each in theirs if isinstance(each, Citizen) and each.officer]

    def _buy(self, id: str, who: Citizen, score: int) -> None:
        who.set_score(id, score)


class PointsTab(Panel[Citizen, ArcanisSheet]):
    """Shows the points that were earned and spent, and the purse."""

    FORM = "arcanis/points"
    standing: QLabel
    attend: QPushButton
    purse: Purse
    ledger: Ledger

    def wire(self) -> None:
        self.ledger.set_currencies({POINTS: "points"}, step=0.5)
        self.attend.clicked.connect(self._award_an_event)

    def refresh(self) -> None:
        who = self.character
        text = f"{halves(who.points)} earned, {halves(who.points - who.spent(POINTS))} to spend."
        higher = [needed for needed in rules.RANKS if needed > who.points and not who.officer]
        if higher:
            text += f" {rules.RANKS[higher[0]]} needs {halves(higher[0] - who.points)} more."
        self.standing.setText(text)

    def _award_an_event(self) -> None:
        from arpdesk.gui.systems.arcanis.event_dialog import EventDialog

        EventDialog(self.controller.session, self, [self.character.id]).open()

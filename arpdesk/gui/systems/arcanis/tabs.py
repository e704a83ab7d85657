"""The tabs on which an Arcanis character buys scores and earns points, or a ship takes on crew."""

from functools import partial
from typing import get_args

from PySide6.QtWidgets import QCheckBox, QComboBox, QLabel, QPushButton, QSpinBox, QWidget

from arpdesk import systems
from arpdesk.core.text import counted, fold
from arpdesk.gui.base.binding import bind_draft
from arpdesk.gui.base.events import browse_without_choosing
from arpdesk.gui.characters.adjustments import Adjustments
from arpdesk.gui.characters.controller import Panel
from arpdesk.gui.characters.ledger import Ledger
from arpdesk.gui.characters.one_of import OneOf
from arpdesk.gui.characters.parts import Score
from arpdesk.gui.characters.purse import Purse
from arpdesk.gui.widgets.entry_box import Choice, EntryBox
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.systems.arcanis import rules
from arpdesk.systems.arcanis.build.character import POINTS, Citizen, CrewMember, Office
from arpdesk.systems.arcanis.build.derive import ArcanisSheet, halves
from arpdesk.systems.arcanis.content import Armor, Hull


class _Tab(Panel[Citizen, ArcanisSheet]):
    """A tab that can look at the other Arcanis characters of the campaign."""

    def others(self) -> list[Citizen]:
        campaign, me = self.controller.session.campaign, self.character
        found = (campaign.get(row.id) for row in campaign.roster() if row.system == me.system)
        return [other for other in found if isinstance(other, Citizen) and other.id != me.id]


class BuildTab(_Tab):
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
        self.office.setEnabled(not who.hull)
        self.combat_part.setVisible(who.fights and not who.hull)
        self.points_left.setText(f"{halves(who.points - who.spent(POINTS))} points left")
        for id, score in self.scores.items():
            is_maximum = who.score(id) >= rules.MAXIMUMS.get(id, 10_000)
            price = counted(rules.price(id, who.score(id) + 1), "point")
            score.show(who.score(id), "the maximum" if is_maximum else f"+1 for {price}")
        is_officer = who.office != "none" and who.player
        rivals = [
            o.name
            for o in (self.others() if is_officer else [])
            if o.office != "none" and fold(o.player) == fold(who.player)
        ]
        self.other_officer.setText(
            f"A player has one officer, and {who.player} also has {', '.join(rivals)}."
        )
        self.other_officer.setVisible(bool(rivals))

    def _buy(self, id: str, who: Citizen, score: int) -> None:
        who.set_score(id, score)


class PointsTab(_Tab):
    """Awards the points of an event, and shows the ledger."""

    FORM = "arcanis/points"
    event_points: QComboBox
    kills: QSpinBox
    airship: QCheckBox
    attend: QPushButton
    purse: Purse
    ledger: Ledger

    def wire(self) -> None:
        self.ledger.set_currencies({POINTS: "points"}, step=0.5)
        self.airship.toggled.connect(self.kills.setDisabled)
        self.attend.clicked.connect(lambda: self.controller.edit("award an event", self._attend))

    def _attend(self, who: Citizen) -> None:
        who.attend(
            1 - self.event_points.currentIndex() / 2, self.kills.value(), self.airship.isChecked()
        )


class AirshipTab(_Tab):
    """Makes the character an airship, and edits its crew."""

    FORM = "arcanis/airship"
    UNBOUND = ("name",)
    hull: OneOf
    crew: RowList
    remove: QPushButton
    new_hand: QWidget
    sailor: EntryBox
    add: QPushButton

    def wire(self) -> None:
        edit, self._hand = self.controller.edit, CrewMember()
        self.hull.set_field("C&lass of airship", "hull", Hull)
        self._hand_binding = bind_draft(self.new_hand, self._hand, lambda: None)
        self.crew.currentRowChanged.connect(
            lambda: self.remove.setEnabled(bool(self.crew.current_id))
        )
        self.sailor.chosen.connect(self._take_from_the_campaign)
        self.add.clicked.connect(
            lambda: edit(f"add {self._hand.name}", lambda ship: ship.crew.append(self._hand))
        )
        self.remove.clicked.connect(
            lambda: edit("remove a crew member", lambda ship: ship.crew.pop(self.crew.currentRow()))
        )

    def refresh(self) -> None:
        lines = [line for line in self.sheet.lines if line.section == "Crew"]
        self.crew.set_rows(
            [Row(str(n), line.label, line.text) for n, line in enumerate(lines)]
            or [Row("", "Nobody", dim=True)]
        )
        self.remove.setEnabled(bool(self.crew.current_id))
        self.new_hand.setEnabled(self.sheet.is_ship)
        sailors = [Choice(other.id, other.name) for other in self.others() if not other.hull]
        self.sailor.show_choices([Choice("", "Someone new"), *sailors], "")

    def _take_from_the_campaign(self, id: str) -> None:
        """Fill in the new crew member's name and actions from a character."""
        for sailor in (other for other in self.others() if other.id == id):
            actions = self.controller.game.sheet(sailor).attributes["actions"].value
            self._hand.name, self._hand.actions = sailor.name, max(1, actions)
            self._hand_binding.show(self._hand)

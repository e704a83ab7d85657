"""Making an airship, and the tab on which it takes on crew."""

from collections.abc import Callable
from typing import cast, get_args

from PySide6.QtWidgets import QComboBox, QLabel, QPushButton, QWidget

from arpdesk.core.errors import Refusal
from arpdesk.core.text import counted
from arpdesk.gui.base.binding import bind_draft
from arpdesk.gui.base.events import browse_without_choosing
from arpdesk.gui.base.session import Session
from arpdesk.gui.characters.adjustments import Adjustments
from arpdesk.gui.characters.controller import AnyController, Panel
from arpdesk.gui.characters.game_view import GameView
from arpdesk.gui.characters.new_character import FirstPage
from arpdesk.gui.characters.one_of import OneOf
from arpdesk.gui.characters.purse import Purse
from arpdesk.gui.widgets.entry_box import Choice, EntryBox
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.storage.listing import Listing
from arpdesk.systems.arcanis import SYSTEM
from arpdesk.systems.arcanis.build.character import Citizen, CrewMember, Seat
from arpdesk.systems.arcanis.build.derive import ArcanisSheet
from arpdesk.systems.arcanis.content import Hull
from arpdesk.systems.arcanis.rules import LABELS


def is_a_character(row: Listing) -> bool:
    """Return whether a row of the roster is one of this game's people, and no ship or template."""
    return row.system == SYSTEM.id and LABELS["points_spent"] in row.numbers and not row.template


def new_airship(session: Session, ids: list[str]) -> None:
    """Open the dialog for a new airship, with these characters aboard if they fit on one."""
    campaign = session.campaign
    game, rows = campaign.game(SYSTEM.id), campaign.listings
    if not (hulls := game.library.of(Hull)):
        raise Refusal("No pack that is switched on has a class of airship.")
    ids = [id for id in ids if is_a_character(rows[id])]
    roomy = next((hull for hull in hulls if hull.most_crew >= len(ids)), None)

    def fit_out(ship: Citizen) -> None:
        ship.choose("hull", roomy or hulls[0])
        for id in ids if roomy else ():
            ship.link(cast(Citizen, campaign.character(id)))
        if ship.crew and all(rows[id].kind == "npc" for id in ids):
            ship.kind = "npc"

    blank = game.new("New airship", campaign.options(game))
    session.creation_requested.emit(game.edited(blank, fit_out))


class NewAirship(FirstPage):
    """Asks for an airship's name, its side, its class and its crew."""

    def __init__(self, draft: AnyController, parent: QWidget, view: GameView) -> None:
        super().__init__(draft, parent, view)
        self.setWindowTitle("New airship")
        kind = self.who.findChildren(QComboBox)[0]
        for index, text in enumerate(("The players’ ship", "An NPC ship")):
            kind.setItemText(index, text)
        cast(AirshipTab, self.build).extras.hide()


class AirshipTab(Panel[Citizen, ArcanisSheet]):
    """Chooses an airship's class, and edits its crew."""

    FORM = "arcanis/airship"
    UNBOUND = ("name",)
    hull: OneOf
    aboard: QLabel
    crew: RowList
    seat: QComboBox
    remove: QPushButton
    sailor: EntryBox
    new_hand: QWidget
    add: QPushButton
    extras: QWidget
    purse: Purse
    adjustments: Adjustments
    turn_back: QPushButton

    def wire(self) -> None:
        edit, self._hand = self.controller.edit, CrewMember()
        self.hull.is_required = True
        self.hull.set_field("C&lass of airship", "hull", Hull)
        bind_draft(self.new_hand, self._hand, lambda: None)
        self.crew.currentRowChanged.connect(self._show_seat)
        browse_without_choosing(self.seat)
        browse_without_choosing(self.sailor)
        self.seat.activated.connect(self._give_seat)
        self.sailor.chosen.connect(self._link)
        self.add.clicked.connect(
            lambda: self._add(self._hand.name, lambda ship: ship.take_aboard(self._hand))
        )
        self.remove.clicked.connect(
            lambda: edit("remove a crew member", lambda ship: ship.crew.pop(self.crew.currentRow()))
        )
        self.turn_back.clicked.connect(
            lambda: edit("turn back into a character", lambda who: who.choose("hull", None))
        )

    def refresh(self) -> None:
        ship, roster = self.character, self.controller.session.campaign.roster()
        here, members = {row.id for row in roster}, ship.members()

        def row(place: int, hand: CrewMember) -> Row:
            link = "linked" if hand.character_id in here else "not in this campaign"
            aside, tag = counted(hand.actions, "action"), link if hand.character_id else ""
            return Row(str(place), hand.name, hand.seat.title(), aside, tag=tag)

        self.crew.set_rows((row(*each) for each in enumerate(ship.crew)), "Nobody is aboard yet.")
        hull = ship.its_hull
        self.aboard.setText(f"{len(ship.crew)} of {hull.most_crew}" if hull else "")
        ashore = (each for each in roster if each.id not in members)
        choices = [Choice(r.id, r.name) for r in ashore if is_a_character(r)]
        self.sailor.show_choices([Choice("", "Take a character aboard…"), *choices], "")
        self.turn_back.setVisible(ship.has_a_build)  # release 1 let a hull change a character
        self._show_seat()

    def _show_seat(self) -> None:
        place, crew = self.crew.currentRow(), self.character.crew
        for control in (self.seat, self.remove):
            control.setEnabled(0 <= place < len(crew))
        if self.seat.isEnabled():
            self.seat.setCurrentIndex(get_args(Seat).index(crew[place].seat))

    def _give_seat(self, index: int) -> None:
        place, seat = self.crew.currentRow(), get_args(Seat)[index]
        self.controller.edit("change a seat", lambda ship: ship.give_seat(place, seat))

    def _link(self, id: str) -> None:
        if isinstance(sailor := self.controller.session.campaign.get(id), Citizen):
            self._add(sailor.name, lambda ship: ship.link(sailor))

    def _add(self, name: str, change: Callable[[Citizen], object]) -> None:
        self.controller.edit(f"take {name} aboard", change)
        self.crew.setCurrentRow(self.crew.count() - 1)

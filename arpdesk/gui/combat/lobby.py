"""An encounter before it starts and after it ends, and the ways to prepare one."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLabel, QLineEdit, QMenu, QPlainTextEdit, QPushButton, QSpinBox

from arpdesk.core.character import Character
from arpdesk.core.errors import Refusal
from arpdesk.core.system import System
from arpdesk.engine.encounter import Encounter
from arpdesk.gui.base.forms import Form
from arpdesk.gui.base.menus import set_menu_filler
from arpdesk.gui.combat.controller import EncounterController
from arpdesk.gui.combat.join_dialog import JoinDialog
from arpdesk.gui.combat.menus import CombatMenus
from arpdesk.gui.combat.preparation import Preparation

LOBBY = {
    "empty": ("Add the party and its foes. They can join later too.", "Add combatants (Enter)"),
    "prepared": ("It follows your edits of its characters until you start it.", "Start (Enter)"),
    "ended": ("This fight has ended. Its log is kept.", "Run it again"),
}
TAKES_BACK = "Take back the aftermath, with all that it gave, and go on with the fight."
GOES_ON = "Go on with the fight. Everyone keeps what the aftermath gave."


class Lobby(Form):
    """Stands in the turn's place while no fight is running."""

    FORM = "combat/lobby"
    name: QLineEdit
    advice: QLabel
    go: QPushButton
    openings: QPushButton
    reopen: QPushButton
    forecast_now: QPushButton
    preparation: Preparation

    def attach(self, controller: EncounterController, menus: CombatMenus) -> None:
        self._controller, self._menus = controller, menus
        set_menu_filler(self.openings, self._fill_openings_menu)
        self.go.clicked.connect(self.press_go)
        self.reopen.clicked.connect(self._reopen)
        self.name.textEdited.connect(self._rename)
        self.preparation.attach(controller)

    @property
    def is_being_edited(self) -> bool:
        """Whether the GM is typing in one of its boxes, which must then keep the focus."""
        box = self.window().focusWidget()
        is_a_box = isinstance(box, QLineEdit | QPlainTextEdit | QSpinBox)
        return is_a_box and self.isVisible() and self.isAncestorOf(box)

    def refresh(self) -> None:
        encounter, fight = self._controller.encounter, self._controller.fight
        advice, go = LOBBY[fight.status if fight.combatants or fight.status == "ended" else "empty"]
        if self.name.text().strip() != encounter.name:
            self.name.setText(encounter.name)
        self.advice.setText(f"{encounter.game.name}. {advice}")
        self.go.setText(go)
        self.reopen.setVisible(fight.status == "ended")
        self.reopen.setToolTip(TAKES_BACK if encounter.can_cross_end else GOES_ON)
        can_start = fight.status == "prepared" and bool(fight.combatants)
        self.openings.setVisible(can_start and bool(encounter.rules.openings))

    def press_go(self) -> None:
        if self._controller.fight.status == "ended":
            self._menus.again()
        elif self._controller.fight.combatants:
            self._controller.change(self._controller.setup.start)
        else:
            self._menus.add()

    def _reopen(self) -> None:
        from arpdesk.storage.fights.aftermath import reopen

        controller, session = self._controller, self._controller.session
        can_undo = controller.encounter.can_cross_end
        with session.reporting():
            reopen(session.campaign, controller.encounter)
            controller.show(controller.encounter)
            if not can_undo:
                session.said.emit("The fight goes on. Everyone keeps what the aftermath gave.")

    def _fill_openings_menu(self, menu: QMenu) -> None:
        for opening, label in self._controller.rules.openings.items():
            start = partial(self._controller.setup.start, opening=opening)
            menu.addAction(label, partial(self._controller.change, start))

    def _rename(self, name: str) -> None:
        if name.strip():
            self._controller.change(lambda encounter: setattr(encounter, "name", name.strip()))

    def bring_in(self, character: Character) -> None:
        """Add a character from its sheet: a player's as itself, an NPC as a copy."""
        controller = self._controller
        if controller.fight.status == "ended" or controller.encounter.game.id != character.system:
            controller.show_new(character.system)
        copies = 1 if character.kind == "npc" else 0
        controller.setup.join(controller.encounter, [character], copies)
        controller.keep(controller.encounter)
        controller.session.said.emit(f"Added {character.name} to “{controller.encounter.name}”")

    def receive(
        self, ids: list[str], foes: Sequence[Character], then: Callable[[], object]
    ) -> None:
        """Take in what Send to combat sends. If a fight is running, offer to join that first."""
        controller, session = self._controller, self._controller.session
        game, characters = controller.setup.gather(ids)

        def prepare() -> None:
            self.prepare(ids)
            self.add_foes(foes)
            then()

        def join() -> None:
            session.campaign.fights.step(running, add_newcomers)
            controller.keep(running)
            then()

        def add_newcomers(encounter: Encounter) -> None:
            self._join_as_sent(encounter, newcomers)
            if foes:
                controller.setup.join(encounter, foes, 1, "foes")

        fights = [
            s.id for s in controller.summaries() if (s.status, s.system) == ("running", game.id)
        ]
        if not fights:
            prepare()
            return
        is_in_view = controller.encounter.id in fights
        running = controller.encounter if is_in_view else controller.encounters.open(fights[0])
        present = {combatant.character_id for combatant in running.fight.combatants}
        newcomers = [each for each in characters if each.id not in present]
        names = [each.name for each in (*newcomers, *foes)]
        dialog = JoinDialog(self, running, names, session.reported(prepare))
        dialog.accepted.connect(session.reported(join))
        dialog.open()

    def _join_as_sent(self, encounter: Encounter, characters: Sequence[Character]) -> None:
        for copies in (0, 1):
            if joining := [each for each in characters if each.template == copies]:
                self._controller.setup.join(encounter, joining, copies)

    def prepare(self, ids: list[str]) -> None:
        """Make a new encounter of these characters, each as itself. A template joins as a copy."""
        controller = self._controller
        game, characters = controller.setup.gather(ids)
        encounter = controller.setup.new(game, controller.encounter.name if self._is_unused else "")
        try:
            self._join_as_sent(encounter, characters)
        except Refusal:
            controller.encounters.delete(encounter)
            raise
        self._delete_if_unused()
        controller.keep(encounter)

    def add_foes(self, foes: Sequence[Character], instead_of: str = "") -> None:
        """Add copies of foes, or put a scaled stat block in the place of the one with that id."""
        if instead_of:
            self._controller.change(
                lambda each: self._controller.setup.scale(each, instead_of, *foes)
            )
        elif foes:
            self._controller.change(lambda each: self._controller.setup.join(each, foes, 1, "foes"))

    @property
    def _is_unused(self) -> bool:
        encounter = self._controller.encounter
        holds_something = encounter.fight.combatants or encounter.notes or encounter.fight.treasure
        return len(encounter.history) == 1 and not holds_something

    def _delete_if_unused(self) -> bool:
        if is_unused := self._is_unused:
            self._controller.encounters.delete(self._controller.encounter)
        return is_unused

    def follow(self, game: System[Any]) -> None:
        """Switch to this game, if nothing has been done in the open encounter yet."""
        if self._controller.encounter.game.id != game.id and self._delete_if_unused():
            self._controller.show_new(game.id)

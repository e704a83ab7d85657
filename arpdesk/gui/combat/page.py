"""The Combat page: the order on the left, the turn in the middle, the log on the right."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QMenu,
    QPushButton,
    QStackedWidget,
    QToolButton,
    QWidget,
)

from arpdesk.core import dice
from arpdesk.core.character import Character
from arpdesk.core.errors import Refusal
from arpdesk.core.system import System
from arpdesk.engine.encounter import Encounter
from arpdesk.gui.base import theme
from arpdesk.gui.base.events import leave_undo_to_the_window, on_enter
from arpdesk.gui.base.forms import load_form
from arpdesk.gui.combat.action_grid import KEYS
from arpdesk.gui.combat.controller import EncounterController
from arpdesk.gui.combat.log_view import LogView
from arpdesk.gui.combat.menus import CombatMenus
from arpdesk.gui.combat.order_list import OrderList, entries
from arpdesk.gui.combat.players_window import PlayersWindow
from arpdesk.gui.combat.question_panel import QUICK_KEYS
from arpdesk.gui.combat.turn_panel import TurnPanel
from arpdesk.gui.widgets.entry_box import Choice, EntryBox

if TYPE_CHECKING:
    from arpdesk.gui.forecast.panel import ForecastPanel

Key = Qt.Key
LOBBY = {
    "empty": ("Add the party and its foes. They can join later too.", "Add combatants (Enter)"),
    "prepared": ("This encounter is kept as it is until you start it.", "Start (Enter)"),
    "ended": ("This fight has ended. Its log is kept.", "Run it again"),
}


class CombatPage(QWidget):
    FORM = "combat/page"
    across: QHBoxLayout
    left: QFrame
    chooser: EntryBox
    encounter_button: QToolButton
    order: OrderList
    quick: QLineEdit
    add: QPushButton
    overrule: QPushButton
    forecast_button: QToolButton
    selection_button: QToolButton
    stages: QStackedWidget
    lobby: QWidget
    name: QLineEdit
    advice: QLabel
    go: QPushButton
    openings: QPushButton
    forecast_now: QPushButton
    turn: TurnPanel
    over_row: QWidget
    over: QLabel
    finish_now: QPushButton
    finish: QToolButton
    refusal_row: QWidget
    refusal: QLabel
    insist: QPushButton
    right: QFrame
    stage: QLabel
    undo: QToolButton
    copy: QToolButton
    players: QToolButton
    log: LogView
    note: QLineEdit

    def __init__(self, controller: EncounterController, menu: QMenu, parent: QWidget) -> None:
        super().__init__(parent)
        load_form(self, self.FORM)
        self.controller = controller
        self.setMinimumWidth(theme.panel(820))  # the side panels give way; see resizeEvent
        self.turn.attach(controller, self.order)
        self.commands = commands = CombatMenus(self)
        for part in (commands.encounter_menu, commands.turn_menu, commands.selection_menu):
            menu.addMenu(part)
        self._insist: Callable[[], object] | None = None

        self.encounter_button.setMenu(commands.encounter_menu)
        self.selection_button.setMenu(commands.selection_menu)
        self.order.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.order.customContextMenuRequested.connect(
            lambda point: commands.selection_menu.popup(self.order.mapToGlobal(point))
        )
        self.openings.setMenu(openings := QMenu(self))
        openings.aboutToShow.connect(partial(self._offer_openings, openings))
        self.chooser.chosen.connect(controller.open)
        self.add.clicked.connect(commands.add)
        self.overrule.clicked.connect(commands.overrule)
        self.finish.clicked.connect(commands.end)
        self.finish_now.clicked.connect(commands.end)
        self.turn.question.quick_key.connect(self._start_typing)
        self.go.clicked.connect(self._go)
        self.insist.clicked.connect(lambda: self._insist and self._insist())
        self.undo.clicked.connect(lambda: controller.change(Encounter.undo))
        self.copy.clicked.connect(lambda: commands.copy_log())
        self.players.clicked.connect(self.show_players)
        self.forecast_button.toggled.connect(self._show_forecast)
        self.forecast_now.clicked.connect(self.forecast_button.click)
        self.name.textEdited.connect(self._rename)
        on_enter(self.quick, self._take_typed)
        on_enter(self.note, self._take_note)
        on_enter(self.name, self.order.setFocus)
        for box in (self.quick, self.note, self.log):
            leave_undo_to_the_window(box)
        controller.changed.connect(self.refresh)
        controller.refused.connect(self._refuse)

    @cached_property
    def players_window(self) -> PlayersWindow:
        return PlayersWindow(self.controller, self)

    @cached_property
    def forecast(self) -> "ForecastPanel":
        from arpdesk.gui.forecast.panel import ForecastPanel

        self.across.addWidget(
            panel := ForecastPanel(self.controller.session, self.controller.line_up, self)
        )
        panel.foes_found.connect(self.add_foes)
        self.controller.changed.connect(panel.start_over)
        return panel

    def _show_forecast(self, on: bool) -> None:
        """In the place of the log."""
        self.forecast_now.setChecked(on)
        self.right.setVisible(not on)
        self.forecast.setVisible(on)

    def show_players(self) -> None:
        self.players_window.show()
        self.players_window.raise_()

    def bring_in(self, character: Character) -> None:
        """Add a character from its sheet: a player's as itself, an NPC as a copy."""
        controller = self.controller
        if controller.fight.status == "ended" or controller.encounter.game.id != character.system:
            controller.show(
                controller.setup.new(controller.session.campaign.game(character.system))
            )
        controller.setup.join(
            controller.encounter, [character], copies=int(character.kind == "npc")
        )
        controller.keep(controller.encounter)
        controller.session.said.emit(f"Added {character.name} to “{controller.encounter.name}”")

    def prepare(self, ids: list[str]) -> None:
        """A new encounter of these, each as itself. A template joins as a copy."""
        controller = self.controller
        game, characters = controller.setup.muster(ids)
        encounter = controller.setup.new(game, controller.encounter.name * self._is_unused)
        try:
            for copies in (0, 1):
                if joining := [each for each in characters if each.template == copies]:
                    controller.setup.join(encounter, joining, copies)
        except Refusal:
            controller.encounters.delete(encounter)
            raise
        self._drop_if_unused()
        controller.keep(encounter)

    def add_foes(self, foes: Sequence[Character]) -> None:
        if foes:
            self.controller.change(lambda each: self.controller.setup.join(each, foes, 1, "foes"))

    @property
    def _is_unused(self) -> bool:
        return len(self.controller.encounter.timeline) == 1 and not self.controller.fight.combatants

    def _drop_if_unused(self) -> bool:
        if is_unused := self._is_unused:
            self.controller.encounters.delete(self.controller.encounter)
        return is_unused

    def follow(self, game: System[Any]) -> None:
        """An encounter with nobody in it is for the game that is being looked at."""
        if self.controller.encounter.game.id != game.id and self._drop_if_unused():
            self.controller.show(self.controller.setup.new(game))

    def refresh(self) -> None:
        if not self.isVisible():
            return
        encounter, fight = self.controller.encounter, self.controller.fight
        covers = self.controller.summaries()
        self.chooser.show_choices(
            [Choice(c.id, f"{c.name} · {c.status}") for c in covers], encounter.id
        )
        self.order.show_entries(entries(encounter.rules, fight))
        self.quick.setPlaceholderText(f"{encounter.rules.typed_hint}, 2d4+3")
        self.stage.setText(fight.stage)
        self.log.show_lines(encounter.log)
        self.undo.setEnabled(bool(encounter.undoable))
        self.refusal_row.hide()
        self._offer_the_end()
        self.stages.setCurrentWidget(self.turn if fight.status == "running" else self.lobby)
        if fight.status == "running":
            self.turn.refresh()
        else:
            self._show_lobby()
        self.commands.refresh()
        if self.window().focusWidget() is not self.name or not self.name.isVisible():
            self._take_the_keys()

    def showEvent(self, _event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, _event: QHideEvent) -> None:
        self.commands.refresh()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self.left.setFixedWidth(
            max(theme.panel(230), min(theme.panel(340), self.width() * 23 // 100))
        )
        self.right.setFixedWidth(max(theme.panel(200), min(theme.panel(460), self.width() // 4)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, text, turn = event.key(), event.text(), self.turn
        in_a_box = isinstance(self.focusWidget(), QLineEdit)
        is_asking = bool(self.controller.encounter.scene.open)
        if key == Key.Key_Escape:
            self._back_out()
        elif in_a_box:
            event.ignore()
        elif key in (Key.Key_Return, Key.Key_Enter):
            self._enter(insisting=bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier))
        elif text in QUICK_KEYS:
            self._start_typing(text)
        elif len(text) == 1 and text in KEYS and turn.isVisible():
            if is_asking:
                turn.question.take_digit(text)
            elif KEYS.index(text) < len(turn.moves.moves):
                turn.choose(turn.moves.moves[KEYS.index(text)].id)
        elif key in (Key.Key_Left, Key.Key_Right):
            turn.boost.setValue(turn.boost.value() + (1 if key == Key.Key_Right else -1))
        else:
            super().keyPressEvent(event)

    def _offer_the_end(self) -> None:
        fight, rules = self.controller.fight, self.controller.rules
        standing = {f.side for f in fight.combatants if rules.is_up(f) and not f.fled}
        beaten = {combatant.side for combatant in fight.combatants} - standing
        is_running = fight.status == "running"
        self.finish.setEnabled(is_running)
        self.over.setText("The party is down." if "party" in beaten else "No foe is left standing.")
        self.over_row.setVisible(
            is_running and bool(beaten) and not self.controller.encounter.scene.open
        )

    def _start_typing(self, key: str) -> None:
        self.quick.setFocus()
        self.quick.setText(key.strip("/"))

    def _back_out(self) -> None:
        """Of what is being typed, or else of an action that has only just been begun."""
        encounter = self.controller.encounter
        act, answers = encounter.timeline[encounter.at][-2:]
        is_typing = self.focusWidget() in (self.quick, self.note)
        if not is_typing and encounter.scene.open and act and act.name == "use" and not answers:
            self.controller.change(Encounter.undo)
        self.quick.clear()
        self._take_the_keys()

    def _take_the_keys(self) -> None:
        die = self.turn.question.die
        (die if die.isVisible() else self.order).setFocus()

    def _enter(self, insisting: bool) -> None:
        if self.lobby.isVisible():
            if self.controller.fight.status == "prepared":
                self._go()
        elif self.turn.question.roll.isVisible():
            self.turn.question.roll.click()
        elif self.turn.plan.isVisible():
            self.turn.perform(overruled=insisting)
        else:
            self.turn.end_turn.click()

    def _show_lobby(self) -> None:
        encounter, fight = self.controller.encounter, self.controller.fight
        advice, go = LOBBY[fight.status if fight.combatants or fight.status == "ended" else "empty"]
        if self.name.text().strip() != encounter.name:
            self.name.setText(encounter.name)
        self.advice.setText(f"{encounter.game.name}. {advice}")
        self.go.setText(go)
        can_start = fight.status == "prepared" and bool(fight.combatants)
        self.openings.setVisible(can_start and bool(encounter.rules.openings))
        self.order.set_toggling(False)

    def _go(self) -> None:
        if self.controller.fight.status == "ended":
            self.commands.again()
        elif self.controller.fight.combatants:
            self.controller.change(self.controller.setup.start)
        else:
            self.commands.add()

    def _offer_openings(self, menu: QMenu) -> None:
        menu.clear()
        for opening, label in self.controller.rules.openings.items():
            start = partial(self.controller.setup.start, opening=opening)
            menu.addAction(label).triggered.connect(
                lambda _=False, start=start: self.controller.change(start)
            )

    def _rename(self, name: str) -> None:
        if name.strip():
            self.controller.change(lambda encounter: setattr(encounter, "name", name.strip()))

    def _take_typed(self) -> None:
        def act(encounter: Encounter) -> None:
            if text[:1] in "-−–+":
                encounter.do(text, "typed", ids=self.order.selected, text=text)
            elif text.isdecimal():
                raise Refusal(f"Type −{text} for damage, or +{text} to heal.")
            else:
                encounter.do(f"roll {text}", "note", text=f"Rolled {dice.roll(text)[1]}")

        if (text := self.quick.text().strip()) and self.controller.change(act):
            self.quick.clear()

    def _take_note(self) -> None:
        if (text := self.note.text().strip()) and self.controller.do(
            "a note", "note", text=f"Note: {text}"
        ):
            self.note.clear()

    def _refuse(self, reason: str, insist: Callable[[], object] | None) -> None:
        self._insist = insist
        self.refusal.setText(reason[:400])
        self.insist.setVisible(bool(insist))
        self.refusal_row.show()

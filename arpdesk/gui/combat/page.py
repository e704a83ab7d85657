"""The Combat page: the order on the left, the turn in the middle, the log on the right."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QResizeEvent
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
from arpdesk.engine.commands import AddNote, ApplyTyped, Use
from arpdesk.engine.encounter import Encounter
from arpdesk.gui.base import theme
from arpdesk.gui.base.events import ENTER, leave_undo_to_the_window, on_enter
from arpdesk.gui.base.forms import LiveForm
from arpdesk.gui.base.menus import set_context_menu, set_menu_filler
from arpdesk.gui.combat.controller import EncounterController
from arpdesk.gui.combat.menus import CombatMenus
from arpdesk.gui.combat.order_list import OrderList, order_rows
from arpdesk.gui.combat.players_window import PlayersWindow
from arpdesk.gui.combat.prompt_panel import QUICK_KEYS
from arpdesk.gui.combat.turn_panel import TurnPanel
from arpdesk.gui.play.action_grid import KEYS
from arpdesk.gui.play.log_view import LogView
from arpdesk.gui.play.unsettled_bar import UnsettledBar
from arpdesk.gui.widgets.entry_box import Choice, EntryBox

if TYPE_CHECKING:
    from arpdesk.gui.forecast.panel import ForecastPanel

Key = Qt.Key
LOBBY = {
    "empty": ("Add the party and its foes. They can join later too.", "Add combatants (Enter)"),
    "prepared": ("This encounter is kept as it is until you start it.", "Start (Enter)"),
    "ended": ("This fight has ended. Its log is kept.", "Run it again"),
}


class CombatPage(LiveForm):
    """The GM's page for preparing and running fights. It also routes the keys of a turn."""

    FORM = "combat/page"
    across: QHBoxLayout
    left: QFrame
    chooser: EntryBox
    encounter_button: QToolButton
    order: OrderList
    quick: QLineEdit
    add: QPushButton
    edit: QPushButton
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
    unsettled: UnsettledBar
    refusal_row: QWidget
    refusal: QLabel
    allow: QPushButton
    right: QFrame
    stage: QLabel
    undo: QToolButton
    copy: QToolButton
    players: QToolButton
    log: LogView
    note: QLineEdit

    def __init__(self, controller: EncounterController, menu: QMenu, parent: QWidget) -> None:
        super().__init__(parent)
        self.controller = controller
        self.setMinimumWidth(theme.panel(820))  # the side panels give way; see resizeEvent
        self.turn.attach(controller, self.order)
        self.menus = menus = CombatMenus(self)
        for part in (menus.encounter_menu, menus.turn_menu, menus.selection_menu):
            menu.addMenu(part)
        self._allow: Callable[[], object] | None = None

        self.encounter_button.setMenu(menus.encounter_menu)
        self.selection_button.setMenu(menus.selection_menu)
        set_context_menu(self.order, menus.selection_menu)
        set_menu_filler(self.openings, self._fill_openings_menu)
        self.chooser.chosen.connect(controller.open)
        self.add.clicked.connect(menus.add)
        self.edit.clicked.connect(menus.edit)
        self.finish.clicked.connect(menus.end)
        self.finish_now.clicked.connect(menus.end)
        self.turn.question.quick_key.connect(self._start_typing)
        self.go.clicked.connect(self._press_go)
        self.allow.clicked.connect(lambda: self._allow and self._allow())
        self.undo.clicked.connect(lambda: controller.undo_or_redo(back=True))
        self.copy.clicked.connect(lambda: menus.copy_log())
        self.players.clicked.connect(self.show_players)
        self.forecast_button.toggled.connect(self._show_forecast)
        self.forecast_now.clicked.connect(self.forecast_button.click)
        self.name.textEdited.connect(self._rename)
        on_enter(self.quick, self._take_typed)
        on_enter(self.note, self._take_note)
        on_enter(self.name, self.order.setFocus)
        for box in (self.quick, self.note, self.log):
            leave_undo_to_the_window(box)
        controller.changed.connect(self.refresh_if_shown)
        controller.refused.connect(self._refuse)

    @cached_property
    def players_window(self) -> PlayersWindow:
        return PlayersWindow(self.controller, self)

    @cached_property
    def forecast(self) -> "ForecastPanel":
        from arpdesk.gui.forecast.panel import ForecastPanel

        panel = ForecastPanel(self.controller.session, self.controller.line_up, self)
        self.across.addWidget(panel)
        panel.foes_found.connect(self.add_foes)
        self.controller.changed.connect(panel.start_over)
        return panel

    def _show_forecast(self, on: bool) -> None:
        """Show the forecast in the place of the log, or hide it."""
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
            controller.show_new(character.system)
        copies = 1 if character.kind == "npc" else 0
        controller.setup.join(controller.encounter, [character], copies)
        controller.keep(controller.encounter)
        controller.session.said.emit(f"Added {character.name} to “{controller.encounter.name}”")

    def prepare(self, ids: list[str]) -> None:
        """Make a new encounter of these characters, each as itself. A template joins as a copy."""
        controller = self.controller
        game, characters = controller.setup.gather(ids)
        encounter = controller.setup.new(game, controller.encounter.name if self._is_unused else "")
        try:
            for copies in (0, 1):
                if joining := [each for each in characters if each.template == copies]:
                    controller.setup.join(encounter, joining, copies)
        except Refusal:
            controller.encounters.delete(encounter)
            raise
        self._delete_if_unused()
        controller.keep(encounter)

    def add_foes(self, foes: Sequence[Character]) -> None:
        if foes:
            self.controller.change(lambda each: self.controller.setup.join(each, foes, 1, "foes"))

    @property
    def _is_unused(self) -> bool:
        return len(self.controller.encounter.history) == 1 and not self.controller.fight.combatants

    def _delete_if_unused(self) -> bool:
        if is_unused := self._is_unused:
            self.controller.encounters.delete(self.controller.encounter)
        return is_unused

    def follow(self, game: System[Any]) -> None:
        """Switch to this game, if nothing has been done in the open encounter yet."""
        if self.controller.encounter.game.id != game.id and self._delete_if_unused():
            self.controller.show_new(game.id)

    def refresh(self) -> None:
        encounter, fight = self.controller.encounter, self.controller.fight
        choices = [Choice(s.id, f"{s.name} · {s.status}") for s in self.controller.summaries()]
        self.chooser.show_choices(choices, encounter.id)
        self.order.show_rows(order_rows(encounter.rules, fight))
        self.quick.setPlaceholderText(f"{encounter.rules.typed_hint}, 2d4+3")
        self.stage.setText(fight.stage)
        self.log.show_lines(encounter.log)
        self.undo.setEnabled(bool(encounter.undoable))
        self._refuse(encounter.notice, None)
        self.unsettled.show_fight(self.controller.session, encounter)
        self._suggest_ending()
        self.stages.setCurrentWidget(self.turn if fight.status == "running" else self.lobby)
        if fight.status == "running":
            self.turn.refresh()
        else:
            self._show_lobby()
        self.menus.refresh()
        if self.window().focusWidget() is not self.name or not self.name.isVisible():
            self._focus_for_keys()

    def hideEvent(self, _event: QHideEvent) -> None:
        self.menus.refresh()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        width, panel = self.width(), theme.panel
        self.left.setFixedWidth(max(panel(230), min(panel(340), width * 23 // 100)))
        self.right.setFixedWidth(max(panel(200), min(panel(460), width // 4)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, text, turn = event.key(), event.text(), self.turn
        in_a_box = isinstance(self.focusWidget(), QLineEdit)
        is_asking = bool(self.controller.encounter.state.open)
        if key == Key.Key_Escape:
            self._back_out()
        elif in_a_box:
            event.ignore()
        elif key in ENTER:
            self._enter(is_allowed=bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier))
        elif text in QUICK_KEYS:
            self._start_typing(text)
        elif len(text) == 1 and text in KEYS and turn.isVisible():
            if is_asking:
                turn.question.take_digit(text)
            elif KEYS.index(text) < len(turn.cards.actions_shown):
                turn.choose(turn.cards.actions_shown[KEYS.index(text)].id)
        elif key in (Key.Key_Left, Key.Key_Right):
            turn.boost.setValue(turn.boost.value() + (1 if key == Key.Key_Right else -1))
        else:
            super().keyPressEvent(event)

    def _suggest_ending(self) -> None:
        """Suggest ending the fight once one side has nobody standing."""
        fight, rules = self.controller.fight, self.controller.rules
        standing = {f.side for f in fight.combatants if rules.is_up(f) and not f.fled}
        beaten = {combatant.side for combatant in fight.combatants} - standing
        is_running, is_asking = fight.status == "running", self.controller.encounter.state.open
        self.finish.setEnabled(is_running)
        self.over.setText("The party is down." if "party" in beaten else "No foe is left standing.")
        self.over_row.setVisible(is_running and bool(beaten) and not is_asking)

    def _start_typing(self, key: str) -> None:
        self.quick.setFocus()
        self.quick.setText(key.strip("/"))

    def _back_out(self) -> None:
        """Cancel what is being typed, or else an action that has only just been begun."""
        encounter = self.controller.encounter
        is_just_begun = isinstance(encounter.step.command, Use) and not encounter.step.answers
        is_typing = self.focusWidget() in (self.quick, self.note)
        if not is_typing and encounter.state.open and is_just_begun:
            self.controller.undo_or_redo(back=True)
        self.quick.clear()
        self._focus_for_keys()

    def _focus_for_keys(self) -> None:
        die = self.turn.question.die
        (die if die.isVisible() else self.order).setFocus()

    def _enter(self, is_allowed: bool) -> None:
        """Do what Enter means now: start, roll, run the chosen action or end the turn."""
        if self.lobby.isVisible():
            if self.controller.fight.status == "prepared":
                self._press_go()
        elif self.turn.question.roll.isVisible():
            self.turn.question.roll.click()
        elif self.turn.plan.isVisible():
            self.turn.perform(allowed_by_gm=is_allowed)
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

    def _press_go(self) -> None:
        if self.controller.fight.status == "ended":
            self.menus.again()
        elif self.controller.fight.combatants:
            self.controller.change(self.controller.setup.start)
        else:
            self.menus.add()

    def _fill_openings_menu(self, menu: QMenu) -> None:
        for opening, label in self.controller.rules.openings.items():
            start = partial(self.controller.setup.start, opening=opening)
            menu.addAction(label, partial(self.controller.change, start))

    def _rename(self, name: str) -> None:
        if name.strip():
            self.controller.change(lambda encounter: setattr(encounter, "name", name.strip()))

    def _take_typed(self) -> None:
        """Apply typed damage or healing to the selection, or roll typed dice."""

        def act(encounter: Encounter) -> None:
            if text[:1] in "-−–+":
                encounter.do(text, ApplyTyped(self.order.selected, text))
            elif text.isdecimal():
                raise Refusal(f"Type −{text} for damage, or +{text} to heal.")
            else:
                encounter.do(f"roll {text}", AddNote(f"Rolled {dice.roll(text)[1]}"))

        if (text := self.quick.text().strip()) and self.controller.change(act):
            self.quick.clear()

    def _take_note(self) -> None:
        text = self.note.text().strip()
        if text and self.controller.do("a note", AddNote(f"Note: {text}")):
            self.note.clear()

    def _refuse(self, reason: str, allow: Callable[[], object] | None) -> None:
        self._allow = allow
        self.refusal.setText(reason[:400])
        self.allow.setVisible(bool(allow))
        self.refusal_row.setVisible(bool(reason))

"""The Combat page: the order on the left, the turn and log in the middle, then the inspector."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING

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

from arpdesk.engine import gm_lines, posts
from arpdesk.engine.commands import Use
from arpdesk.gui.base import theme
from arpdesk.gui.base.events import ENTER, leave_undo_to_the_window, on_enter
from arpdesk.gui.base.forms import LiveForm, discard
from arpdesk.gui.base.menus import set_context_menu
from arpdesk.gui.base.screen_readers import announce
from arpdesk.gui.combat.controller import EncounterController
from arpdesk.gui.combat.fight_log import FightLog
from arpdesk.gui.combat.inspector.panel import Inspector
from arpdesk.gui.combat.lobby import Lobby
from arpdesk.gui.combat.menus import CombatMenus
from arpdesk.gui.combat.order_list import OrderList
from arpdesk.gui.combat.order_rows import order_rows
from arpdesk.gui.combat.players_window import PlayersWindow
from arpdesk.gui.combat.prompt_panel import QUICK_KEYS
from arpdesk.gui.combat.turn_panel import TurnPanel
from arpdesk.gui.combat.waves import NextWave
from arpdesk.gui.play.action_grid import KEYS
from arpdesk.gui.play.command_box import CommandBox
from arpdesk.gui.play.narrator import Narrator
from arpdesk.gui.play.unsettled_bar import UnsettledBar
from arpdesk.gui.widgets.elided_button import ElidedButton

if TYPE_CHECKING:
    from arpdesk.gui.combat.aftermath.screen import AftermathScreen
    from arpdesk.gui.forecast.panel import ForecastPanel

Key = Qt.Key


class CombatPage(LiveForm):
    """The GM's page for preparing and running fights. It also routes the keys of a turn."""

    FORM = "combat/page"
    across: QHBoxLayout
    left: QFrame
    chooser: ElidedButton
    next_wave: NextWave
    encounter_button: QToolButton
    order: OrderList
    add: QPushButton
    forecast_button: QToolButton
    selection_button: QToolButton
    stages: QStackedWidget
    lobby: Lobby
    turn: TurnPanel
    over_row: QWidget
    over: QLabel
    finish_now: QPushButton
    finish: QToolButton
    unsettled: UnsettledBar
    refusal_row: QWidget
    refusal: QLabel
    allow: QPushButton
    inspector: Inspector
    stage: QLabel
    log: FightLog
    box: CommandBox

    def __init__(self, controller: EncounterController, menu: QMenu, parent: QWidget) -> None:
        super().__init__(parent)
        self.controller = controller
        self.aftermath: AftermathScreen | None = None
        self.setMinimumWidth(theme.panel(820))  # the side panels give way; see resizeEvent
        self.turn.attach(controller, self.order)
        self.menus = menus = CombatMenus(self)
        self.lobby.attach(controller, menus)
        self.inspector.attach(controller, self.order)
        for part in (menus.encounter_menu, menus.turn_menu, menus.selection_menu):
            menu.addMenu(part)
        self._allow: Callable[[], object] | None = None
        self._narrator = Narrator()
        self._shown = ""  # the id of the encounter that was last drawn

        self.encounter_button.setMenu(menus.encounter_menu)
        self.selection_button.setMenu(menus.selection_menu)
        set_context_menu(self.order, menus.selection_menu)
        self.chooser.clicked.connect(menus.library)
        self.next_wave.attach(controller)
        self.add.clicked.connect(menus.add)
        self.finish.clicked.connect(menus.end)
        self.finish_now.clicked.connect(menus.end)
        self.turn.question.quick_key.connect(self._start_typing)
        self.allow.clicked.connect(lambda: self._allow and self._allow())
        self.log.undo.clicked.connect(lambda: controller.undo_or_redo(back=True))
        self.log.copy.clicked.connect(lambda: menus.copy_log())
        self.log.players.clicked.connect(self.show_players)
        self.log.show_all.toggled.connect(self._share_the_room)
        self.forecast_button.toggled.connect(self._show_forecast)
        self.lobby.forecast_now.clicked.connect(self.forecast_button.click)
        self.box.run, self.box.completions = self._run_line, self._completions
        self.box.escaped.connect(self._focus_for_keys)
        self.inspector.done.connect(self._focus_for_keys)
        self.inspector.suggested.connect(self.box.suggest)
        on_enter(self.lobby.name, self.order.setFocus)
        leave_undo_to_the_window(self.log.lines)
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
        panel.foes_found.connect(self.lobby.add_foes)
        self.controller.changed.connect(panel.start_over)
        return panel

    def _show_forecast(self, on: bool) -> None:
        """Show the forecast in the place of the inspector, or hide it."""
        self.lobby.forecast_now.setChecked(on)
        self._share_the_room()
        self.forecast.setVisible(on)

    def show_aftermath(self) -> None:
        """Show the aftermath in this page's place."""
        from arpdesk.gui.combat.aftermath.screen import AftermathScreen

        pages, old = self.parentWidget(), self.aftermath
        assert isinstance(pages, QStackedWidget)
        if not (screen := old) or not screen.is_for(self.controller.encounter):
            self.aftermath = screen = AftermathScreen(self.controller, pages)
            screen.left.connect(lambda: pages.setCurrentWidget(self))
            pages.addWidget(screen)
            if old:
                discard(old)
        pages.setCurrentWidget(screen)

    def show_players(self) -> None:
        self.players_window.show()
        self.players_window.raise_()

    def refresh(self) -> None:
        encounter, fight = self.controller.encounter, self.controller.fight
        self.chooser.show_text(encounter.name)
        self.next_wave.refresh()
        self.order.show_rows(order_rows(encounter.rules, fight))
        self.box.setPlaceholderText(f"{encounter.rules.typed_hint}, gain …, 2d4+3, note …")
        self.stage.setText(fight.stage)
        self.log.show_encounter(encounter)
        asked = encounter.state.open.question if encounter.state.open else None
        self._narrator.follow(self, encounter.id, encounter.log, asked)
        self._refuse(encounter.notice, None)
        self.unsettled.show_fight(self.controller.session, encounter)
        self._suggest_ending()
        self.stages.setCurrentWidget(self.turn if fight.status == "running" else self.lobby)
        if fight.status == "running":
            self.turn.refresh()
        else:
            self.lobby.refresh()
            self.order.set_toggling(False)
        self._share_the_room()
        self.inspector.refresh_if_shown()
        self.menus.refresh()
        self.add.setEnabled(fight.status != "ended")
        is_another, self._shown = encounter.id != self._shown, encounter.id
        if is_another or not (self.lobby.is_being_edited or self.inspector.has_the_keys):
            self._focus_for_keys()

    def showEvent(self, event: QShowEvent) -> None:
        self.controller.catch_up()
        super().showEvent(event)

    def hideEvent(self, _event: QHideEvent) -> None:
        self.menus.refresh()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        width, panel = self.width(), theme.panel
        self.left.setFixedWidth(max(panel(230), min(panel(340), width * 23 // 100)))
        self.inspector.setFixedWidth(max(panel(230), min(panel(400), width // 4)))
        self._share_the_room()

    def _share_the_room(self) -> None:
        """In a low window, the log is only a heading until it is given the whole column.

        In a narrow one, the table of an action on several takes the inspector's place too.
        """
        is_crowded = bool(self.turn.open_table) and self.width() < theme.px(1100)
        self.inspector.setHidden(is_crowded or self.forecast_button.isChecked())
        is_all_log = self.log.show_all.isChecked()
        self.stages.setHidden(is_all_log)
        needed = theme.px(800 if self.turn.open_table else 560)
        self.log.fold(not is_all_log and self.height() < needed)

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
                (turn.open_table or turn.question).take_digit(text)
            elif KEYS.index(text) < len(turn.cards.actions_shown):
                turn.choose(turn.cards.actions_shown[KEYS.index(text)].id)
        elif key in (Key.Key_Left, Key.Key_Right):
            boost = (turn.open_table or turn).boost
            boost.setValue(boost.value() + (1 if key == Key.Key_Right else -1))
        else:
            super().keyPressEvent(event)

    def _suggest_ending(self) -> None:
        """Suggest ending the fight once one side has nobody standing."""
        fight, rules = self.controller.fight, self.controller.rules
        standing = {f.side for f in fight.combatants if rules.is_up(f) and not f.fled}
        standing |= {
            each.side for wave in fight.waves_to_come for each in wave.members if wave.round
        }
        beaten = {combatant.side for combatant in fight.combatants} - standing
        is_running, is_asking = fight.status == "running", self.controller.encounter.state.open
        self.finish.setEnabled(is_running)
        usual = "The party is down." if "party" in beaten else "No foe is left standing."
        self.over.setText(posts.duel_result(rules, fight) or usual)
        self.over_row.setVisible(is_running and bool(beaten) and not is_asking)

    def _start_typing(self, key: str) -> None:
        self.box.suggest(key.strip("/"))

    def _back_out(self) -> None:
        """Cancel an action that has only just been begun."""
        encounter = self.controller.encounter
        is_just_begun = isinstance(encounter.step.command, Use) and not encounter.step.answers
        if self.turn.open_table:
            self.turn.open_table.cancel.click()
        elif encounter.state.open and is_just_begun:
            self.controller.undo_or_redo(back=True)
        self._focus_for_keys()

    def _focus_for_keys(self) -> None:
        die, table = self.turn.question.die, self.turn.open_table
        if not (table and table.isVisible()):
            (die if die.isVisible() else self.order).setFocus()
        elif not table.isAncestorOf(self.window().focusWidget() or self):
            table.go_on()

    def _enter(self, is_allowed: bool) -> None:
        """Do what Enter means now: start, roll, run the chosen action or end the turn."""
        if self.lobby.isVisible():
            if self.controller.fight.status == "prepared":
                self.lobby.press_go()
        elif self.turn.open_table:
            self.turn.open_table.apply.click()
        elif self.turn.question.roll.isVisible():
            self.turn.question.roll.click()
        elif self.turn.plan.isVisible():
            self.turn.perform(allowed_by_gm=is_allowed)
        else:
            self.turn.end_turn.click()

    def _run_line(self, line: str) -> bool:
        if not line and (self.turn.open_table or not self.controller.encounter.state.open):
            self._focus_for_keys()
            return True
        return self.controller.change(
            partial(gm_lines.run, selected=self.order.selected, line=line)
        )

    def _completions(self, typed: str) -> Iterator[str]:
        return gm_lines.completions(self.controller.encounter, self.order.selected, typed)

    def _refuse(self, reason: str, allow: Callable[[], object] | None) -> None:
        self._allow = allow
        self.refusal.setText(reason[:400])
        announce(self, reason)
        self.allow.setVisible(bool(allow))
        self.refusal_row.setVisible(bool(reason))

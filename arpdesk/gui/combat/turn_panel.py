"""The active combatant's turn: its actions, their target and odds, and the open question."""

from collections.abc import Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import (
    QFrame,
    QLabel,
    QPushButton,
    QScrollArea,
    QSlider,
    QVBoxLayout,
    QWidget,
)

from arpdesk.engine.actions import AT_ENEMIES, AT_SEVERAL, AnyAction, Plan
from arpdesk.engine.commands import EndTurn, Use
from arpdesk.engine.encounter import Encounter
from arpdesk.engine.replay import ReplayResult
from arpdesk.gui.base import icons
from arpdesk.gui.base.events import ignore_wheel
from arpdesk.gui.base.forms import Form, caption
from arpdesk.gui.base.theme import px, set_role
from arpdesk.gui.combat import aiming
from arpdesk.gui.combat.controller import EncounterController
from arpdesk.gui.combat.order_list import OrderList
from arpdesk.gui.combat.prompt_panel import PromptPanel
from arpdesk.gui.combat.whole_turn_button import WholeTurnButton
from arpdesk.gui.play.action_grid import ActionGrid
from arpdesk.gui.play.circumstances import Circumstances
from arpdesk.gui.play.odds_table import COLUMNS, OddsTable
from arpdesk.gui.widgets.button_row import Button, ButtonRow
from arpdesk.gui.widgets.labels import ElidedLabel
from arpdesk.gui.widgets.meters import PointsBar

if TYPE_CHECKING:
    from arpdesk.gui.combat.several_table import SeveralTable

HINTS = {
    "self": "",
    "one": "Click in the list, or use ↑ and ↓",
    "several": "Click each in the list, or use ↑ ↓ and Space",
}


class TurnPanel(Form):
    """Lets the GM choose an action, aim it and see its odds, and then runs it."""

    FORM = "combat/turn"
    actor: QLabel
    summary: QLabel
    points_text: QLabel
    points: PointsBar
    whole_turn: WholeTurnButton
    end_turn: QPushButton
    moves_area: QScrollArea
    cards: ActionGrid
    plan: QWidget
    action_text: QLabel
    circumstances: Circumstances
    boost_card: QFrame
    boost_label: QLabel
    boost: QSlider
    odds: OddsTable
    target: ElidedLabel
    target_hint: ElidedLabel
    aim_all: QPushButton
    do: QPushButton
    question: PromptPanel
    offers: ButtonRow

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.question.hide()
        ignore_wheel(self.boost)
        self.boost_label.setFixedWidth(px(144))  # so that the slider stands over its columns
        self.offers.columns = 3
        # What the GM is about to do. None of it is part of the fight.
        self._actions: list[AnyAction] = []
        self._last_action: dict[str, str] = {}
        self._last_targets: dict[str, list[str]] = {}
        self._state: ReplayResult | None = None
        self._turn: object = None
        self.open_table: SeveralTable | None = None
        self._columns: dict[object, dict[str, str]] = {}

    def attach(self, controller: EncounterController, order: OrderList) -> None:
        self._controller, self._order = controller, order
        self.question.attach(controller)
        self.whole_turn.attach(controller)
        self.cards.chosen.connect(self.choose)
        self.boost.valueChanged.connect(self._show_plan)
        self.circumstances.changed.connect(self._show_plan)
        self.odds.chosen.connect(self.boost.setValue)
        self.aim_all.clicked.connect(self.aim_at_all)
        self.do.clicked.connect(lambda: self.perform())
        self.end_turn.clicked.connect(self._end_turn)
        order.itemSelectionChanged.connect(self._show_plan)

    @cached_property
    def _table(self) -> "SeveralTable":
        from arpdesk.gui.combat.several_table import SeveralTable

        layout, table = self.layout(), SeveralTable(self._controller, self)
        assert isinstance(layout, QVBoxLayout)
        layout.insertWidget(layout.indexOf(self.question), table, 1)
        return table

    @property
    def chosen_action(self) -> AnyAction | None:
        return next((action for action in self._actions if action.id == self.cards.current), None)

    def refresh(self) -> None:
        controller, state = self._controller, self._controller.encounter.state
        fight, actor = state.fight, state.fight.active
        self._actions, self._columns = controller.rules.actions(fight, actor) if actor else [], {}
        if state.open:  # or the plan and the question together would stretch a low window
            self.plan.hide()
        self._show_table()
        self._show_actor()
        self.whole_turn.refresh()
        if state.open and state is not self._state:
            self.question.show_question(state.open)
        self.question.setVisible(bool(state.open) and not self.open_table)
        can_act = bool(actor and controller.rules.is_up(actor))
        self.plan.setVisible(can_act and not state.open)
        set_role(self.end_turn, "" if can_act else "primary")
        icons.draw_glyph(self.end_turn)
        self.cards.setEnabled(not state.open)
        self.end_turn.setEnabled(not state.open)
        self.offers.show_buttons(list(self._offers()), "Instants… (I)")

        turn = controller.encounter.id, fight.round, fight.active_id
        is_new_turn, self._turn, self._state = turn != self._turn, turn, state
        self._show_actions(self._last_action.get(fight.active_id, ""))
        if is_new_turn:
            self.boost.setValue(0)
            self.circumstances.ask({}, afresh=True)
        if is_new_turn and (tabled := controller.encounter.tabled):  # as after a restart
            self._show_actions(tabled.action)
            self._order.select(tabled.targets)
        elif is_new_turn or not (state.open or self._is_on_target()):
            self._aim(keep_selection=not is_new_turn)
        self._show_plan()

    def choose(self, id: str) -> None:
        self._show_actions(id)
        self._aim(keep_selection=True)
        self._show_plan()

    def step(self, by: int) -> None:
        """Choose the action that is this many places after the chosen one."""
        if self.chosen_action:
            place = self._actions.index(self.chosen_action) + by
            self.choose(self._actions[place % len(self._actions)].id)

    def aim_at_all(self) -> None:
        if (actor := self._controller.fight.active) and self.chosen_action:
            everyone = aiming.candidates(self._controller.encounter, actor, self.chosen_action)
            self._order.select(combatant.id for combatant in everyone)

    def perform(self, allowed_by_gm: bool = False) -> None:
        """Use the chosen action on the selected targets."""
        if not (actor := self._controller.fight.active) or not (action := self.chosen_action):
            return
        targets = self._order.selected if action.aim != "self" else []
        boost = self.boost.value() if action.max_boost is not None else 0
        if action.aim in AT_ENEMIES:
            self._last_targets[actor.id] = targets
            if action.is_routine:
                self._last_action[actor.id] = action.id
        use = Use(actor.id, action.id, targets, boost, self.circumstances.answers, allowed_by_gm)
        if self._controller.change(lambda e: e.use(use, action.name), partial(self.perform, True)):
            self.boost.setValue(0)

    def _end_turn(self) -> None:
        actor = self._controller.fight.active
        self._controller.do(f"end {actor.name}'s turn" if actor else "next turn", EndTurn())

    def _show_table(self) -> None:
        """Show the table of an action on several in the place of the cards, while it is open."""
        was_open, is_open = self.open_table, bool(self._controller.encounter.tabled)
        self.open_table = self._table if is_open else None
        self.moves_area.setVisible(not is_open)
        if is_open:
            self._table.show_table(self._actions)
        elif was_open:
            self._table.clear()
        if is_open or was_open:
            self._table.setVisible(is_open)

    def _show_actor(self) -> None:
        actor = self._controller.fight.active
        summary = self._controller.rules.summarize(actor) if actor else None
        self.actor.setText(actor.name if actor else "Nobody's turn")
        about = [s.description, s.state, *s.conditions, *s.secrets] if (s := summary) else []
        self.summary.setText(" · ".join(filter(None, about)))
        points = summary.points if summary else None
        left = self.open_table.draft.points if self.open_table else None
        self.points.spent = spent = max(0, points.current - left.current) if points and left else 0
        after = f" → {left.current}" if left and spent else ""
        self.points_text.setText(f"{points.label}: {points.current}{after}" if points else "")
        self.points.setVisible(bool(points))
        if points:
            self.points.show_pool(points)

    def _show_actions(self, wanted: str) -> None:
        ids = [action.id for action in self._actions]
        self.cards.show_actions(self._actions, wanted if wanted in ids else next(iter(ids), ""))
        self._order.set_toggling(bool(self.chosen_action and self.chosen_action.aim in AT_SEVERAL))

    def _is_on_target(self) -> bool:
        """Return whether the selection can stay: it is someone who is still there to be hit."""
        fight, rules = self._controller.fight, self._controller.rules
        aimed_at = self._last_targets.get(fight.active_id, [])
        fallen = [id for id in aimed_at if (f := fight.get(id)) and not rules.is_up(f)]
        return bool(self._order.selected) and not set(fallen) & set(self._order.selected)

    def _aim(self, keep_selection: bool) -> None:
        encounter, action = self._controller.encounter, self.chosen_action
        if (actor := encounter.fight.active) and action and action.aim != "self":
            selected = self._order.selected if keep_selection else []
            last = self._last_targets.get(actor.id, [])
            self._order.select(aiming.likely_targets(encounter, actor, action, selected, last))
            self._order.is_a_guess = len(self._order.selected) == 1

    def _show_plan(self) -> None:
        action = self.chosen_action
        if not action or self._controller.encounter.state is not self._state:
            return
        names = ", ".join(self._controller.fight.combatant(id).name for id in self._order.selected)
        count = {"self": "self", "enemy": "one", "ally": "one"}.get(action.aim, "several")
        self.target.setText("" if count == "self" else f"Target: {names or 'nobody yet'}")
        self.target_hint.setText(HINTS[count])
        self.aim_all.setVisible(count == "several")
        self.circumstances.ask(action.circumstances)
        result = self._column(action, 0) if action.max_boost is None else {}
        chances = " ".join(f"{label}: {value}." for label, value in result.items())
        self.action_text.setText(f"{action.text[:300]} {chances} {action.barred}".strip())
        self.boost_label.setText(f"{self._controller.rules.boost_label} (← →)")
        self.do.setText(f"{caption(action.name, 24)} (Enter)")
        self.boost_card.setVisible(action.max_boost is not None)
        if action.max_boost is not None and self.plan.isVisibleTo(self):
            self._show_odds(action, action.max_boost)

    def _column(self, action: AnyAction, boost: int) -> dict[str, str]:
        """Return the odds of an action with this boost. They are cached until the next change."""
        fight, answers = self._controller.fight, self.circumstances.answers
        ids = self._order.selected[:1]
        key = action.id, boost, *ids, *answers.values()
        if key not in self._columns:
            actor, targets = fight.combatant(fight.active_id), [*map(fight.combatant, ids)]
            plan = Plan(actor, action.id, targets, boost, answers)
            self._columns[key] = self._controller.rules.preview(fight, plan)
        return self._columns[key]

    def _show_odds(self, action: AnyAction, affordable: int) -> None:
        self.boost.setMaximum(max(affordable, COLUMNS - 1))
        first = max(0, min(self.boost.value() - COLUMNS + 2, self.boost.maximum() - COLUMNS + 1))
        columns = {boost: self._column(action, boost) for boost in range(first, first + COLUMNS)}
        self.odds.show_columns(columns, self.boost.value(), affordable)

    def _offers(self) -> Iterator[Button]:
        """Yield a button for each reaction, reroll or Instant that someone may use now."""
        controller, state = self._controller, self._controller.encounter.state
        rerolls = [each for each in state.offers if each.offer.is_reroll]
        for each in state.offers:
            key = " (W)" if rerolls[-1:] == [each] else ""
            take = partial(controller.change, partial(Encounter.take, offer=each))
            yield Button(each.offer.label + key, take, each.offer.detail, each.offer.group)
        for combatant in state.fight.combatants if not state.open else ():
            for action in controller.rules.instants(state.fight, combatant):
                label = f"{combatant.name}: {action.name}"
                use = partial(controller.do, label, Use(combatant.id, action.id))
                yield Button(f"{label} · {action.cost}", use, action.text, "Now")

"""The active combatant's turn: its moves, their target and odds, and the open question."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QSlider, QWidget

from arpdesk.engine.encounter import Encounter
from arpdesk.engine.replay import ReplayResult
from arpdesk.engine.rules import Move, Plan
from arpdesk.gui.base.events import leave_the_wheel
from arpdesk.gui.base.forms import caption, load_form
from arpdesk.gui.base.theme import px, set_role
from arpdesk.gui.combat import aiming
from arpdesk.gui.combat.action_grid import ActionGrid
from arpdesk.gui.combat.circumstances import Circumstances
from arpdesk.gui.combat.controller import EncounterController
from arpdesk.gui.combat.odds_table import COLUMNS, OddsTable
from arpdesk.gui.combat.order_list import OrderList
from arpdesk.gui.combat.question_panel import QuestionPanel
from arpdesk.gui.widgets.button_row import Button, ButtonRow
from arpdesk.gui.widgets.labels import ElidedLabel
from arpdesk.gui.widgets.meters import PointsBar

HINTS = {
    "self": "",
    "one": "Click in the list, or use ↑ and ↓",
    "several": "Click each in the list, or use ↑ ↓ and Space. A takes all",
}


class TurnPanel(QWidget):
    FORM = "combat/turn"
    actor: ElidedLabel
    summary: ElidedLabel
    points_text: QLabel
    points: PointsBar
    end_turn: QPushButton
    moves: ActionGrid
    plan: QWidget
    move_text: QLabel
    circumstances: Circumstances
    boost_card: QFrame
    boost_label: QLabel
    boost: QSlider
    odds: OddsTable
    target: ElidedLabel
    target_hint: ElidedLabel
    do: QPushButton
    question: QuestionPanel
    offers: ButtonRow

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        load_form(self, self.FORM)
        leave_the_wheel(self.boost)
        self.boost_label.setFixedWidth(px(144))  # so that the slider stands over its columns
        self.offers.columns = 3
        # What the GM is about to do. None of it is part of the fight.
        self._moves: list[Move] = []
        self._last_move: dict[str, str] = {}
        self._last_targets: dict[str, list[str]] = {}
        self._scene: ReplayResult | None = None
        self._turn: object = None
        self._columns: dict[object, dict[str, str]] = {}

    def attach(self, controller: EncounterController, order: OrderList) -> None:
        self._controller, self._order = controller, order
        self.question.attach(controller)
        self.moves.chosen.connect(self.choose)
        self.boost.valueChanged.connect(self._show_plan)
        self.circumstances.changed.connect(self._show_plan)
        self.odds.chosen.connect(self.boost.setValue)
        self.do.clicked.connect(lambda: self.perform())
        self.end_turn.clicked.connect(self._end_turn)
        order.itemSelectionChanged.connect(self._show_plan)

    @property
    def chosen_move(self) -> Move | None:
        return next((move for move in self._moves if move.id == self.moves.current), None)

    def refresh(self) -> None:
        controller, scene = self._controller, self._controller.encounter.scene
        fight, actor = scene.fight, scene.fight.active
        self._moves, self._columns = controller.rules.moves(fight, actor) if actor else [], {}
        self._show_actor()
        if scene.open and scene is not self._scene:
            self.question.show_question(scene.open)
        self.question.setVisible(bool(scene.open))
        can_act = bool(actor and controller.rules.is_up(actor))
        self.plan.setVisible(can_act and not scene.open)
        set_role(self.end_turn, "" if can_act else "primary")
        self.moves.setEnabled(not scene.open)
        self.end_turn.setEnabled(not scene.open)
        self.offers.show_buttons(list(self._offers()), "Instants… (I)")

        turn = controller.encounter.id, fight.round, fight.active_id
        is_new_turn, self._turn, self._scene = turn != self._turn, turn, scene
        self._show_moves(self._last_move.get(fight.active_id, ""))
        if is_new_turn:
            self.boost.setValue(0)
            self.circumstances.ask({}, afresh=True)
        if is_new_turn or not (scene.open or self._is_on_target()):
            self._aim(keep_selection=not is_new_turn)
        self._show_plan()

    def choose(self, id: str) -> None:
        self._show_moves(id)
        self._aim(keep_selection=True)
        self._show_plan()

    def step(self, by: int) -> None:
        if self.chosen_move:
            self.choose(
                self._moves[(self._moves.index(self.chosen_move) + by) % len(self._moves)].id
            )

    def aim_at_all(self) -> None:
        if (actor := self._controller.fight.active) and self.chosen_move:
            everyone = aiming.candidates(
                self._controller.rules, self._controller.fight, actor, self.chosen_move
            )
            self._order.select(combatant.id for combatant in everyone)

    def perform(self, overruled: bool = False) -> None:
        if not (actor := self._controller.fight.active) or not (move := self.chosen_move):
            return
        targets = self._order.selected if move.aim != "self" else []
        boost = self.boost.value() if move.max_boost is not None else 0
        if move.aim in ("enemy", "enemies"):
            friends = [
                f.name
                for f in map(self._controller.fight.combatant, targets)
                if f.side == actor.side
            ]
            if friends and not overruled:
                self._controller.refused.emit(
                    f"{friends[0]} is no foe of {actor.name}.", partial(self.perform, True)
                )
                return
            self._last_targets[actor.id] = targets
            if move.is_routine:  # and so likely to be the next one too
                self._last_move[actor.id] = move.id
        plan = {"move": move.id, "targets": targets, "boost": boost, "overruled": overruled}
        plan |= {"actor": actor.id, "how": self.circumstances.answers}
        label = f"{actor.name}'s {move.name}"
        if self._controller.change(
            lambda e: e.do(label, "use", **plan), partial(self.perform, True)
        ):
            self.boost.setValue(0)

    def _end_turn(self) -> None:
        actor = self._controller.fight.active
        self._controller.do(f"end {actor.name}'s turn" if actor else "next turn", "end_turn")

    def _show_actor(self) -> None:
        actor = self._controller.fight.active
        glance = self._controller.rules.glance(actor) if actor else None
        self.actor.setText(actor.name if actor else "Nobody's turn")
        self.summary.setText(
            " · ".join(filter(None, [glance.summary, glance.state, *glance.conditions]))
            if glance
            else ""
        )
        points = glance.points if glance else None
        self.points_text.setText(f"{points.label}: {points.current}" if points else "")
        self.points.setVisible(bool(points))
        if points:
            self.points.show_pool(points)

    def _show_moves(self, wanted: str) -> None:
        ids = [move.id for move in self._moves]
        self.moves.show_moves(self._moves, wanted if wanted in ids else next(iter(ids), ""))
        self._order.set_toggling(
            bool(self.chosen_move and self.chosen_move.aim in ("enemies", "allies"))
        )

    def _is_on_target(self) -> bool:
        """Whether the selection can stay: it is someone who is still there to be hit."""
        fight, rules = self._controller.fight, self._controller.rules
        aimed_at = self._last_targets.get(fight.active_id, [])
        fallen = [id for id in aimed_at if (f := fight.get(id)) and not rules.is_up(f)]
        return bool(self._order.selected) and not set(fallen) & set(self._order.selected)

    def _aim(self, keep_selection: bool) -> None:
        fight, move = self._controller.fight, self.chosen_move
        if fight.active and move and move.aim != "self":
            earlier = [self._order.selected] * keep_selection + [
                self._last_targets.get(fight.active_id, [])
            ]
            self._order.select(
                aiming.likely_targets(self._controller.rules, fight, fight.active, move, *earlier)
            )
            self._order.is_a_guess = len(self._order.selected) == 1

    def _show_plan(self) -> None:
        if not (move := self.chosen_move) or self._controller.encounter.scene is not self._scene:
            return
        names = ", ".join(self._controller.fight.combatant(id).name for id in self._order.selected)
        count = {"self": "self", "enemy": "one", "ally": "one"}.get(move.aim, "several")
        self.target.setText("" if count == "self" else f"Target: {names or 'nobody yet'}")
        self.target_hint.setText(HINTS[count])
        self.circumstances.ask(move.asks)
        outlook = self._column(move, 0) if move.max_boost is None else {}
        chances = " ".join(f"{label}: {value}." for label, value in outlook.items())
        self.move_text.setText(f"{move.text[:300]} {chances} {move.barred}".strip())
        self.boost_label.setText(f"{self._controller.rules.boost_label} (← →)")
        self.do.setText(f"{caption(move.name, 24)} (Enter)")
        self.boost_card.setVisible(move.max_boost is not None)
        if move.max_boost is not None and self.plan.isVisibleTo(self):
            self._show_odds(move, move.max_boost)

    def _column(self, move: Move, boost: int) -> dict[str, str]:
        fight, how, ids = (
            self._controller.fight,
            self.circumstances.answers,
            self._order.selected[:1],
        )
        key = move.id, boost, *ids, *how.values()
        if key not in self._columns:
            plan = Plan(
                fight.combatant(fight.active_id), move.id, [*map(fight.combatant, ids)], boost, how
            )
            self._columns[key] = self._controller.rules.prospects(fight, plan)
        return self._columns[key]

    def _show_odds(self, move: Move, affordable: int) -> None:
        self.boost.setMaximum(max(affordable, COLUMNS - 1))
        first = max(0, min(self.boost.value() - COLUMNS + 2, self.boost.maximum() - COLUMNS + 1))
        columns = {boost: self._column(move, boost) for boost in range(first, first + COLUMNS)}
        self.odds.show_columns(columns, self.boost.value(), affordable)

    def _offers(self) -> Iterator[Button]:
        controller, scene = self._controller, self._controller.encounter.scene
        rerolls = [opening for opening in scene.openings if opening.offer.is_reroll]
        for opening in scene.openings:
            key = " (W)" if rerolls[-1:] == [opening] else ""
            take = partial(controller.change, partial(Encounter.take, opening=opening))
            yield Button(opening.offer.label + key, take, opening.offer.detail, opening.offer.group)
        for combatant in scene.fight.combatants if not scene.open else ():
            for move in controller.rules.instants(scene.fight, combatant):
                label = f"{combatant.name}: {move.name}"
                use = partial(controller.do, label, "use", actor=combatant.id, move=move.id)
                yield Button(f"{label} · {move.cost}", use, move.text, "Now")

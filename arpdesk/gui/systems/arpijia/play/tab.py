"""The tab that a player has open all evening."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut

from arpdesk.engine.actions import AnyAction
from arpdesk.engine.sheet_commands import UseFromSheet
from arpdesk.gui.characters.purse import Purse
from arpdesk.gui.play import state_chips
from arpdesk.gui.play.card_grid import CardGrid
from arpdesk.gui.systems.arpijia import rest
from arpdesk.gui.systems.arpijia.choices import HeroPanel
from arpdesk.gui.systems.arpijia.play.attacked_row import AttackedRow
from arpdesk.gui.systems.arpijia.play.stack_panel import StackPanel
from arpdesk.gui.systems.arpijia.play.vitals import Vitals
from arpdesk.gui.widgets.chip_row import Chip, ChipRow
from arpdesk.gui.widgets.labels import ElidedLabel
from arpdesk.gui.widgets.rows import scroll_into_view
from arpdesk.systems.arpijia import rules
from arpdesk.systems.arpijia.play.actions import GEAR_ACTIONS, MOVE

MAX_KEYS = 9  # Alt+1 to Alt+9 choose an attack


class PlayTab(HeroPanel):
    """Shows what an Arpijia character has left and can do just now. The log is beside it."""

    FORM = "arpijia/play"
    vitals: Vitals
    conditions: ChipRow
    attacked: AttackedRow
    attacks_note: ElidedLabel
    attacks: CardGrid
    stack: StackPanel
    always_on: ElidedLabel
    abilities: CardGrid
    purse: Purse
    items: CardGrid
    counters: ChipRow

    def wire(self) -> None:
        self.play = play = self.controller.player
        self._chosen: dict[str, str] = {}  # the attack that each character had chosen
        for part in (self.vitals, self.attacked, self.stack):
            part.attach(play)
        self.purse.pay = lambda typed: play.run_line(f"money {typed}")
        for cards in (self.attacks, self.abilities, self.items):
            cards.chosen.connect(self._choose)
        self.abilities.card_height, self.items.card_width = 66, 250
        self.vitals.rest.clicked.connect(lambda: rest(self.controller, self.window()))
        for keys, run in self._shortcuts():
            QShortcut(QKeySequence(keys), self).activated.connect(run)

    def follow_changes(self) -> None:
        self.play.changed.connect(self.refresh_if_shown)  # it follows every change of character

    def _shortcuts(self) -> Iterator[tuple[str, Callable[[], object]]]:
        yield "F4", self.attacked.total.setFocus
        yield "F5", self.vitals.start_turn.click
        yield "F6", self.stack.roll.click
        yield "F7", self.vitals.end_turn.click
        yield "F8", self.play.reroll
        yield "Alt+Left", self.stack.extra_ap.stepDown
        yield "Alt+Right", self.stack.extra_ap.stepUp
        yield from ((f"Alt+{n + 1}", partial(self._choose_place, n)) for n in range(MAX_KEYS))

    def refresh(self) -> None:
        sheet, play = self.sheet, self.play
        self.vitals.show_sheet(sheet)
        conditions = state_chips.condition_chips(play, sheet.conditions)
        self.conditions.show_chips([*self._shielding(), *conditions])
        self.counters.show_chips(list(state_chips.counter_chips(play)))
        self.attacked.refresh()
        self._show_actions()
        features = ", ".join(each.name for each in sheet.abilities if each.use == "feature")
        self.always_on.setText(f"Always on: {features}" if features else "")

    def _show_actions(self) -> None:
        who, encounter = self.vitals.who, self.play.sheet.encounter
        actions = [
            replace(action, barred="") if action.is_free_on_a_sheet else action
            for action in encounter.rules.actions(encounter.fight, who)
        ]
        self._actions = {action.id: action for action in actions}
        chosen = self._actions.get(self._chosen.get(self.character.id, ""), actions[0])
        grids: dict[CardGrid, list[AnyAction]] = {
            self.attacks: [],
            self.abilities: [],
            self.items: [],
        }
        for action in actions:
            is_gear = action.id.partition(" ")[0] in GEAR_ACTIONS
            is_attack = action.max_boost is not None and action.id != MOVE
            grids[self.attacks if is_attack else self.items if is_gear else self.abilities].append(
                action
            )
        for cards, own in grids.items():
            cards.show_actions(own, chosen.id)
        self.stack.show_action(chosen)
        doubled = (
            f"Attack {who.attacks + 1} of this turn costs ×{rules.doubled_cost(1, who.attacks)}."
        )
        self.attacks_note.setText(doubled if who.attacks else "")

    def _shielding(self) -> Iterator[Chip]:
        if points := self.sheet.shielding:
            change = partial(self.play.suggested.emit, f"-{points} shielding", f"-{points}")
            yield Chip(
                f"Shielding {points}", change, "It takes damage before armor does.", "condition"
            )

    def _choose(self, id: str) -> None:
        """Use an action at once or, if it can be stacked, show it in the panel for that."""
        if (action := self._actions[id]).max_boost is None:
            self.play.do(action.name, UseFromSheet(self.play.me, id))
        else:
            self._chosen[self.character.id] = id
            self._show_actions()
            half = self.stack.roll.height() // 2  # the page moves only if the button is hidden
            scroll_into_view(self.stack.roll, half, margin=half)

    def _choose_place(self, place: int) -> None:
        for action in self.attacks.actions_shown[place : place + 1]:
            self._choose(action.id)

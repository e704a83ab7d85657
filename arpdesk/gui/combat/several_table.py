"""The table of an action on several: a row for each target, and one Apply."""

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar, cast

from PySide6.QtCore import QEvent, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QFrame,
    QGridLayout,
    QLabel,
    QMenu,
    QPushButton,
    QScrollArea,
    QSpinBox,
    QWidget,
)

from arpdesk.core.errors import Refusal
from arpdesk.engine.actions import AnyAction
from arpdesk.engine.rows import Given, Part, Remark, Row
from arpdesk.engine.several import APPLY, CANCEL, Draft, UseOnSeveral
from arpdesk.engine.targeting import legal_targets
from arpdesk.gui.base import icons, theme
from arpdesk.gui.base.events import focus_and_select, intercept, on_enter
from arpdesk.gui.base.forms import (
    Form,
    caption,
    discard,
    keep_tab_order,
    set_tip,
    shortened,
    tooltip,
)
from arpdesk.gui.base.menus import add_checkable, set_menu_filler
from arpdesk.gui.base.theme import set_role
from arpdesk.gui.combat.controller import EncounterController
from arpdesk.gui.combat.table_cells import Cell, DecisionBox, DiceBox
from arpdesk.gui.widgets.labels import ElidedLabel, plain_label, show_text, tell_if_new

W = TypeVar("W", bound=QWidget)
TARGET, RESULT, OFFERS = "Target", "Result", "…"
HINT = "Nothing changes until you apply."
KEYS = "↑ ↓ go to a row, and 1 to 9 or N answers it."


class SeveralTable(Form):
    """Shows the open action on several as it would turn out, and lets the GM change any of it."""

    FORM = "combat/several"
    title: ElidedLabel
    note: ElidedLabel
    boost_label: QLabel
    boost: QSpinBox
    targets: QPushButton
    rows_area: QScrollArea
    rows: QWidget
    grid: QGridLayout
    again: QPushButton
    hint: QLabel
    cancel: QPushButton
    apply: QPushButton

    def __init__(self, controller: EncounterController, parent: QWidget) -> None:
        super().__init__(parent)
        self._controller, self.draft = controller, Draft({}, {})
        self._action: AnyAction | None = None
        self._is_deciding = False  # the GM is going through the decisions by keyboard
        # What the grid holds, by row and column. It is reused, so that typing is not disturbed.
        self.placed: dict[tuple[str, str], QWidget] = {}
        self._unused: dict[tuple[str, str], QWidget] = {}
        self.boost.valueChanged.connect(lambda n: self._revise(replace(self._command, boost=n)))
        set_menu_filler(self.targets, self._fill_targets)
        self.again.clicked.connect(self._roll_again)
        self.cancel.clicked.connect(self._cancel)
        self.apply.clicked.connect(self._apply)
        for button in (self.targets, self.again, self.cancel):  # or Enter on them would apply
            on_enter(button, button.click)
        on_enter(self.boost, self.apply.setFocus)
        intercept(self.apply, [QEvent.Type.KeyPress], _leave_arrows_to_the_page)
        for widget in (self.apply, self.rows):  # the boxes pass ↑ and ↓ on to the rows
            intercept(widget, [QEvent.Type.KeyPress], self._step)

    @property
    def boxes(self) -> dict[DiceBox | DecisionBox, str]:
        """Return every die and decision in reading order, each with the id of its row."""
        cells = ((row, each) for (row, _), each in self.placed.items() if isinstance(each, Cell))
        return {box: row for row, cell in cells for box in cell.boxes.values()}

    @property
    def dice(self) -> list[DiceBox]:
        return [box for box in self.boxes if isinstance(box, DiceBox)]

    def show_table(self, actions: Sequence[AnyAction]) -> None:
        """Show the encounter's open table. `actions` are those of the combatant that acts."""
        command, problem = self._command, ""
        self._action = next((each for each in actions if each.id == command.action), None)
        try:
            self.draft = self._controller.encounter.draft(command)
        except Refusal as refusal:  # the GM has changed the fight under it
            self.draft, problem = Draft({}, {}), str(refusal)
        self._show_head()
        self._show_rows()
        mistyped = next((box.problem for box in self.dice if box.problem), "")
        others = (f"{name}: {', '.join(changes)}" for name, changes in self.draft.others.items())
        has_decisions = any(isinstance(box, DecisionBox) for box in self.boxes)
        hint = f"{HINT}\n{KEYS}" if has_decisions else HINT
        text = shortened(mistyped or problem or "\n".join([hint, *others]), 240)
        (tell_if_new if mistyped or problem else show_text)(self.hint, text)
        set_role(self.hint, "danger" if mistyped or problem else "small")
        self.apply.setEnabled(not mistyped)

    def clear(self) -> None:
        """Forget the closed table's boxes, with whatever was mistyped in them."""
        self.draft = Draft({}, {})
        self._is_deciding = False
        self._show_rows()

    def go_on(self, after: QWidget | None = None) -> None:
        """Move the keyboard to the next die that is wanted from a real one, or else to Apply.

        Once the GM has answered a decision by key, it stops at the later decisions too.
        """
        boxes = list(self.boxes)
        later = boxes[boxes.index(after) + 1 :] if after in boxes else boxes
        wanted = [*(box for box in self.dice if box.problem), *filter(self._is_wanted, later)]
        self._focus(wanted[0] if wanted else self.apply)

    def take_digit(self, digit: str) -> None:
        """Answer the decision that has the keyboard, or else type over the program's first die."""
        if not self._decide(int(digit)):
            for box in [box for box in self.dice if not box.part.is_typed][:1]:
                focus_and_select(box)
                box.insert(digit)

    def decline(self) -> None:
        self._decide(0)

    def open_offers(self) -> None:
        """Open the rerolls and responses of the row that has the keyboard, or else the first."""
        own = [row for box, row in self.boxes.items() if box is self.focusWidget()]
        buttons = (self.placed.get((row, OFFERS)) for row in own or self.draft.rows)
        if isinstance(button := next(filter(None, buttons), None), QPushButton):
            button.menu().popup(button.mapToGlobal(button.rect().bottomLeft()))

    def _decide(self, number: int) -> bool:
        """Pick a choice of the decision that has the keyboard, and return whether one has it."""
        box = self.focusWidget()
        if isinstance(box, DecisionBox) and box.pick(number):
            self._is_deciding = True
            self.go_on(after=box)
        return isinstance(box, DecisionBox)

    def _is_wanted(self, box: DiceBox | DecisionBox) -> bool:
        if isinstance(box, DecisionBox):
            return self._is_deciding
        return box.part.wants_real_dice and not box.part.is_typed

    def _step(self, event: QKeyEvent) -> bool:
        """Let ↑ and ↓ go round the decisions, the first die of each row without any, and Apply."""
        if not (by := {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(Qt.Key(event.key()))):
            return False
        boxes, firsts = self.boxes, dict[str, QWidget]()
        for box, row in reversed(boxes.items()):
            firsts[row] = box
        asked = {row for box, row in boxes.items() if isinstance(box, DecisionBox)}
        stops = {box for row, box in firsts.items() if row not in asked} | {self.apply}
        ring = list[QWidget]([*boxes, self.apply])[::by]
        place = ring.index(here) + 1 if (here := self.focusWidget()) in ring else 0
        ahead = ring[place:] + ring[:place]
        self._focus(next(each for each in ahead if each in stops or isinstance(each, DecisionBox)))
        return True

    def _focus(self, widget: QWidget) -> None:
        focus_and_select(widget) if isinstance(widget, DiceBox) else widget.setFocus()
        if widget is not self.apply:
            self.rows_area.ensureWidgetVisible(widget)

    @property
    def _command(self) -> UseOnSeveral:
        command = self._controller.encounter.tabled
        assert command
        return command

    def _show_head(self) -> None:
        command, action = self._command, self._action
        self.title.setText(command.name)
        set_tip(self.title, action.text if action else "")
        self.note.setText(action.note if action and not command.boost else "")
        self.targets.setText(f"Targets: {len(command.targets)}")
        self.boost_label.setText(self._controller.rules.boost_label)
        self.boost.setAccessibleName(self._controller.rules.boost_label)
        affordable = action.max_boost if action else None
        for widget in (self.boost_label, self.boost):
            widget.setVisible(affordable is not None)
        with QSignalBlocker(self.boost):
            self.boost.setMaximum(max(affordable or 0, command.boost))
            self.boost.setValue(command.boost)

    def _show_rows(self) -> None:
        self._unused, self.placed = self.placed, {}
        while self.grid.takeAt(0):
            pass
        columns = [TARGET, *self.draft.columns, RESULT] if self.draft.rows else []
        for place in range(max(len(columns), self.grid.columnCount())):
            self.grid.setColumnStretch(place, int(place == len(columns) - 1))
        for place, column in enumerate(columns):
            heading = self._widget("head", column, partial(plain_label, "small", text=column))
            self.grid.addWidget(heading, 0, place)
        for line, (id, row) in enumerate(self.draft.rows.items()):
            self._show_row(2 * line + 2, id, row, columns)
        for widget in self._unused.values():
            discard(widget)
        keep_tab_order(self.targets, self.rows, self.again, self.cancel, self.apply)

    def _show_row(self, line: int, id: str, row: Row, columns: Sequence[str]) -> None:
        set_role(divider := self._widget(id, "divider", QFrame), "divider")
        self.grid.addWidget(divider, line - 1, 0, 1, len(columns) + 1)
        first, *rest = row.changes or ["No change" if id else ""]
        own: dict[str, list[Part]] = {
            TARGET: [Remark(textwrap.fill(row.name, 11, max_lines=3, placeholder="…"))],
            RESULT: [Remark(first, "\n".join(rest))],
        }
        for place, column in enumerate(columns):
            cell = self._widget(id, column, partial(Cell, self.rows, self._give, self._next_die))
            role = "muted" if column == RESULT and not row.changes else "figure"
            cell.show_parts((row.cells | own).get(column, []), row.name, role)
            set_tip(cell, ". ".join([row.name, *row.lines]))
            self.grid.addWidget(cell, line, place, Qt.AlignmentFlag.AlignVCenter)
        if row.offers:
            button = self._widget(id, OFFERS, partial(self._offers_button, id))
            button.setAccessibleName(f"{row.name}: rerolls and responses")
            is_taken = any(each.is_taken for each in row.offers)
            ink = theme.colors.accent if is_taken else theme.colors.text
            button.setIcon(icons.icon("restore" if is_taken else "dots-horizontal", ink))
            self.grid.addWidget(button, line, len(columns))

    def _widget(self, row: str, column: str, make: Callable[[], W]) -> W:
        key = row, column
        widget = self.placed[key] = self._unused.pop(key) if key in self._unused else make()
        if widget.parent() is not self.rows:
            widget.setParent(self.rows)
        widget.show()
        return cast(W, widget)

    def _offers_button(self, id: str) -> QPushButton:
        button = QPushButton()
        button.setToolTip("Rerolls and responses")
        on_enter(button, button.click)
        button.setProperty("role", "row_menu")
        set_menu_filler(button, partial(self._fill_offers, id))
        return button

    def _fill_offers(self, id: str, menu: QMenu) -> None:
        menu.setToolTipsVisible(True)
        group = ""
        for key, offer, is_taken in sorted(self.draft.rows[id].offers, key=lambda o: o.offer.group):
            if offer.group != group:
                menu.addAction(group := offer.group).setEnabled(False)
            toggle = partial(self._give, key, None if is_taken else offer.value)
            item = add_checkable(menu, caption(offer.label), is_taken, toggle)
            item.setToolTip(tooltip(offer.detail))

    def _fill_targets(self, menu: QMenu) -> None:
        command, fight, rules = self._command, self._controller.fight, self._controller.rules
        actor, aim = fight.combatant(command.actor), self._action.aim if self._action else "self"
        legal = {each.id for each in legal_targets(rules, fight, actor, command.action, aim)}
        for each in fight.combatants:
            if each.id in legal or each.id in command.targets:
                wanted = {*command.targets} ^ {each.id}
                ids = [other.id for other in fight.combatants if other.id in wanted]
                toggle = partial(self._revise, replace(command, targets=ids))
                add_checkable(menu, caption(each.name), each.id in command.targets, toggle)

    def _next_die(self) -> None:
        self.go_on(after=self.focusWidget())

    def _give(self, key: str, value: Given | None) -> None:
        self._revise(self._command.giving(key, value))

    def _revise(self, command: UseOnSeveral) -> bool:
        allow = partial(self._revise, replace(command, allowed_by_gm=True))
        return self._controller.change(lambda encounter: encounter.revise(command), allow)

    def _roll_again(self) -> None:
        """Roll the program's dice again. Rerolls and responses to the old ones are dropped."""
        command = self._command
        for each in (each for row in self.draft.rows.values() for each in row.offers):
            command = command.giving(each.key, None)
        self._revise(replace(command, throw=command.throw + 1))

    def _apply(self) -> None:
        allow = partial(self._revise, replace(self._command, allowed_by_gm=True))
        self._controller.change(lambda encounter: encounter.answer(APPLY), allow)

    def _cancel(self) -> None:
        """Close the table. Undo would also take back what the GM has done by hand meanwhile."""
        if self._controller.encounter.step.answers:
            self._controller.change(lambda encounter: encounter.answer(CANCEL))
        else:
            self._controller.undo_or_redo(back=True)


def _leave_arrows_to_the_page(event: QKeyEvent) -> bool:
    """Let ← and → change the stack. A button would take them to move the focus."""
    event.ignore()
    return event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right)

"""The chosen action: its particulars, its odds, and the button that takes it."""

from contextlib import suppress

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QLabel, QLineEdit, QPushButton, QSpinBox

from arpdesk.core.errors import Refusal
from arpdesk.engine import duels, targeting
from arpdesk.engine.actions import AnyAction, Plan
from arpdesk.engine.commands import Use
from arpdesk.engine.sheet_commands import UseFromSheet
from arpdesk.gui.base.events import leave_undo_to_the_window, on_enter
from arpdesk.gui.base.forms import keep_tab_order, set_tip
from arpdesk.gui.base.theme import px
from arpdesk.gui.characters.playing.part import PlayPart
from arpdesk.gui.play.circumstances import Circumstances
from arpdesk.gui.widgets.labels import ElidedLabel, show_text


class ActionPanel(PlayPart):
    """Lets the player set up an action, see what it would do, and take it."""

    FORM = "play/action"
    action_name: ElidedLabel
    figures: QLabel
    circumstances: Circumstances
    boost_label: QLabel
    boost: QSpinBox
    last_row: QHBoxLayout
    die: QLineEdit
    roll: QPushButton

    def wire(self) -> None:
        self.action: AnyAction | None = None
        self.die.setFixedWidth(px(64))
        leave_undo_to_the_window(self.die)
        self.boost.valueChanged.connect(self._show_figures)
        self.circumstances.changed.connect(self._show_figures)
        self.roll.clicked.connect(self._perform)
        on_enter(self.die, self._perform)

    def save_a_row(self) -> None:
        """Put the circumstances beside the dice, which suits a game that asks for only one."""
        self.last_row.insertWidget(1, self.circumstances)
        for widget in (self.die, self.roll):
            self.last_row.setAlignment(widget, Qt.AlignmentFlag.AlignBottom)

    def show_action(self, action: AnyAction | None) -> None:
        is_new = not (action and self.action and action.id == self.action.id)
        self.action = action
        self.setVisible(bool(action))
        if not action:
            return
        self.action_name.setText(" · ".join(filter(None, [action.name, action.barred])))
        set_tip(self.action_name, action.text)
        controls = self.circumstances.controls
        self.circumstances.ask(action.circumstances)
        if self.circumstances.controls is not controls:
            keep_tab_order(self, self)
        self.boost_label.setText(self.rules.boost_label)
        self.boost.setAccessibleName(self.rules.boost_label or "Extra")
        for widget in (self.boost_label, self.boost):
            widget.setVisible(action.max_boost is not None)
        self.boost.setMaximum(action.max_boost or 0)
        if is_new:
            self.boost.setValue(0)
        self._show_figures()

    def _show_figures(self) -> None:
        if action := self.action:
            how = self.circumstances.answers
            plan = Plan(self.who, action.id, (), self.boost.value(), how, from_sheet=True)
            with suppress(Refusal):  # taking the action says why it has no one target
                use = duels.aimed(self.rules, self.fight, UseFromSheet(self.who.id, action.id))
                if isinstance(use, Use) and use.targets:
                    plan = plan._replace(targets=[*map(self.fight.combatant, use.targets)])
            figures = self.rules.preview(self.fight, targeting.with_targets(plan, action))
            words = " · ".join(f"{label}: {value}" for label, value in figures.items())
            show_text(self.figures, words or action.note)

    def _perform(self) -> None:
        if action := self.action:
            how = self.circumstances.answers
            use = UseFromSheet(self.play.me, action.id, (), self.boost.value(), how)
            if self.play.do(action.name, use, dice=self.die.text()):
                self.die.clear()
                self.boost.setValue(0)

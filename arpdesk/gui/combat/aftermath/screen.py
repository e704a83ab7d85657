"""The aftermath, which takes the Combat page's place until the fight ends or the GM goes back."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QCheckBox,
    QFormLayout,
    QLabel,
    QPlainTextEdit,
    QPushButton,
    QScrollArea,
    QSpinBox,
    QWidget,
)

from arpdesk.core.errors import Refusal
from arpdesk.core.model import LARGEST
from arpdesk.core.text import sentence
from arpdesk.engine.encounter import Encounter
from arpdesk.gui.base.binding import bind_draft, control_for
from arpdesk.gui.base.events import ignore_wheel, intercept
from arpdesk.gui.base.forms import LiveForm, keep_tab_order
from arpdesk.gui.base.screen_readers import announce
from arpdesk.gui.base.sum_box import HalvesSumBox, SumBox
from arpdesk.gui.base.theme import px
from arpdesk.gui.combat.aftermath.fates_panel import FatesPanel
from arpdesk.gui.combat.aftermath.spoils_panel import SpoilsPanel
from arpdesk.gui.combat.controller import EncounterController
from arpdesk.gui.play.unsettled_bar import UnsettledBar
from arpdesk.gui.widgets.labels import ElidedLabel, plain_label, show_text
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.storage.fights.aftermath import Aftermath
from arpdesk.storage.fights.settlement import Settlement

NO_SHEETS = "Everyone in this fight is a copy."


class AftermathScreen(LiveForm):
    """Shows one `Aftermath` in four columns: fates, spoils, awards and rest, and the sheets."""

    FORM = "combat/aftermath"
    heading: ElidedLabel
    fates: FatesPanel
    spoils: SpoilsPanel
    terms_area: QScrollArea
    awards: QFormLayout
    recovery: QFormLayout
    prices: QFormLayout
    repair_price: QSpinBox
    writes_journals: QCheckBox
    story: QPlainTextEdit
    unsettled: UnsettledBar
    sheets: RowList
    refusal: QLabel
    back: QPushButton
    finish: QPushButton

    left = Signal()

    def __init__(self, controller: EncounterController, parent: QWidget) -> None:
        super().__init__(parent)
        self._controller = controller
        self.aftermath = Aftermath(controller.session.campaign, controller.encounter)
        self.award_boxes: dict[str, tuple[SumBox | HalvesSumBox, QLabel]] = {}
        self.fates.attach(self._change)
        self.spoils.attach(self._change)
        self._add_recovery()
        for draft in (self.aftermath.terms, self.aftermath.recovery):
            bind_draft(self, draft, self.refresh)
        for box in self.findChildren(QSpinBox):  # or each would be as wide as its largest number
            box.setMinimumWidth(px(64))
        self.terms_area.setMinimumWidth(px(196))
        self.story.setPlainText(self.aftermath.story)
        self.story.textChanged.connect(self._take_story)
        self.sheets.chosen.connect(self._flip)
        self.back.clicked.connect(self.left)
        for button in (self.back, self.finish):
            button.pressed.connect(self._finish_sum)
        self.finish.clicked.connect(self._end)
        intercept(self, [QEvent.Type.ShortcutOverride], self._is_undo)
        controller.changed.connect(self.refresh_if_shown)

    def is_for(self, encounter: Encounter) -> bool:
        """Return whether its choices were made for this fight as it now stands."""
        return encounter is self.aftermath.encounter and self.aftermath.is_current

    def refresh(self) -> None:
        aftermath, encounter = self.aftermath, self._controller.encounter
        is_ours = encounter is aftermath.encounter and encounter.fight.status == "running"
        if not is_ours or encounter.state.open:
            self.left.emit()
            return
        settlement: Settlement | None = None
        try:
            settlement = aftermath.settle()
            objection = settlement.objection
            self.sheets.set_rows([_row(settlement, id) for id in settlement.after], NO_SHEETS)
        except Refusal as refusal:
            objection = sentence(str(refusal))
        self.heading.setText(f"After “{encounter.name}”")
        self.fates.show_fates(aftermath.fates)
        self.spoils.show_spoils(aftermath)
        self.spoils.show_pot(settlement)
        self._show_awards()
        self.story.setEnabled(aftermath.terms.writes_journals)
        self.unsettled.show_fight(self._controller.session, encounter)
        self.refusal.setText(objection[:400])
        self.finish.setEnabled(not objection)
        self._keep()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_undo, fates = self._is_undo(event), self.aftermath.fates
        if is_undo and fates.can_take_back:
            self._change(fates.take_back)
        elif is_undo or event.key() == Qt.Key.Key_Escape:
            self.left.emit()
        else:
            super().keyPressEvent(event)

    def _is_undo(self, event: QKeyEvent) -> bool:
        """Claim Ctrl+Z, which would otherwise take back a step of the fight out of sight."""
        event.setAccepted(is_undo := event.matches(QKeySequence.StandardKey.Undo))
        return is_undo

    def _change(self, choose: Callable[[], object]) -> bool:
        """Make a choice and show its result, or show why it is refused and return False."""
        try:
            choose()
        except Refusal as refusal:
            self.refusal.setText(sentence(str(refusal))[:400])
            announce(self, self.refusal.text())
            return False
        self.refresh()
        return True

    def _add_recovery(self) -> None:
        recovery, controls = self.aftermath.recovery, []
        for name, field in type(recovery).model_fields.items():
            controls.append(control := control_for(name, field))
            if isinstance(control, QCheckBox):
                control.setText(field.title or name)
                self.recovery.addRow(control)
            else:
                self.recovery.addRow(field.title or name, control)
        keep_tab_order(self.spoils.takes_purses, *controls)
        self.prices.setRowVisible(self.repair_price, recovery.repairs)

    def _show_awards(self) -> None:
        rewards = {reward.label: reward for reward in self.aftermath.rewards()}
        for label in (label for label in rewards if label not in self.award_boxes):
            self._add_award(label, rewards[label].in_halves)
        for label, (box, why) in self.award_boxes.items():
            self.awards.setRowVisible(box, label in rewards)
            show_text(why, rewards[label].why if label in rewards else "")
            if label in rewards and box.value() != rewards[label].amount:
                with QSignalBlocker(box):
                    box.setValue(rewards[label].amount)  # type: ignore[arg-type]

    def _add_award(self, label: str, in_halves: bool) -> None:
        halves = {"decimals": 1, "singleStep": 0.5, "keyboardTracking": False}
        box = HalvesSumBox(None, **halves) if in_halves else SumBox()
        why = plain_label("small", wrap=True)
        box.setRange(0, LARGEST)
        box.setMinimumWidth(px(64))
        box.setAccessibleName(f"{label} for each")
        ignore_wheel(box)
        box.valueChanged.connect(partial(self._set_amount, label))
        self.awards.addRow(plain_label(text=label), box)
        self.awards.addRow(why)
        earlier = [self.spoils.takes_purses, *(each for each, _ in self.award_boxes.values())]
        keep_tab_order(earlier[-1], box)
        self.award_boxes[label] = box, why

    def _set_amount(self, label: str, amount: float) -> None:
        amount = round(amount * 2) / 2 if amount % 1 else int(amount)
        self._change(lambda: self.aftermath.amounts.update({label: amount}))

    def _take_story(self) -> None:
        self.aftermath.story = self.story.toPlainText()
        self._keep()

    def _keep(self) -> None:
        if self.aftermath.keep():
            self._controller.session.save_soon()

    def _flip(self, id: str) -> None:
        shares = any(each.character_id == id for each in self.aftermath.sharers)
        shares |= id in self.aftermath.rewarded
        self._change(lambda: self.aftermath.ticks.update({id: not shares}))

    def _finish_sum(self) -> None:
        """Work out a sum being typed, since on macOS a click leaves the focus in its box."""
        if isinstance(box := self.focusWidget(), QAbstractSpinBox):
            box.interpretText()

    def _end(self) -> None:
        if self._change(self.aftermath.end):
            self._controller.show(self.aftermath.encounter)
            self._controller.session.said.emit("The fight has ended. Undo reopens it.")


def _row(settlement: Settlement, id: str) -> Row:
    gains = f"Gets {', '.join(settlement.gains(id))}" if settlement.gains(id) else ""
    lines = [gains, " · ".join(settlement.changes(id)), *settlement.warnings[id]]
    is_dying = settlement.is_left_dying(id)
    lines += ["Still dying. Roll, or choose a fate."] if is_dying else []
    return Row(
        id,
        settlement.after[id].name,
        detail="\n".join(filter(None, lines)) or "Nothing changes.",
        tag="dying" if is_dying else "goes without" if settlement.warnings[id] else "",
        checked=id in (*settlement.sharers, *settlement.rewarded),
    )

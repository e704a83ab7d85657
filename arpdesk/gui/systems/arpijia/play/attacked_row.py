"""The row in which a player types an attack on them, and picks a reaction."""

import re
from dataclasses import replace

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QPushButton,
    QSpinBox,
    QWidget,
)

from arpdesk.core.errors import Refusal
from arpdesk.core.text import number, percent, sum_or_change
from arpdesk.gui.base.events import leave_undo_to_the_window, on_enter
from arpdesk.gui.base.forms import set_tip
from arpdesk.gui.base.theme import px
from arpdesk.gui.play.play_controller import PlayController
from arpdesk.gui.systems.arpijia.play.part import PlayPart
from arpdesk.gui.widgets.labels import ElidedLabel
from arpdesk.systems.arpijia.content.entries import DamageType
from arpdesk.systems.arpijia.play import incoming, quick
from arpdesk.systems.arpijia.play.incoming import Attacked


def _added_up(text: str) -> str:
    """Return a sum such as "12+5" as one number, and anything else, such as dice, as it is."""
    is_sum = re.fullmatch(r"\d+(?: ?[-+−] ?\d+)+", text)
    return str(sum_or_change(text, 0)) if is_sum else text


class AttackedRow(PlayPart):
    """Says whether a typed attack hits, and what each reaction costs and is worth."""

    FORM = "arpijia/attacked"
    total: QLineEdit
    damage: QLineEdit
    type: QComboBox
    natural_20: QCheckBox
    verdict: ElidedLabel
    reactions: QWidget
    outcome: QLabel
    take: QPushButton
    evade: QPushButton
    extra_ap: QSpinBox
    block: QPushButton

    def attach(self, play: PlayController) -> None:
        super().attach(play)
        for box, width in ((self.total, 56), (self.damage, 84), (self.type, 110)):
            box.setFixedWidth(px(width))
        for box in (self.total, self.damage):
            box.textChanged.connect(self.refresh)
            leave_undo_to_the_window(box)
        for signal in (self.type.activated, self.natural_20.toggled, self.extra_ap.valueChanged):
            signal.connect(self.refresh)
        on_enter(self.total, self.damage.setFocus)
        on_enter(self.damage, self.take.click)
        on_enter(self.die, self.take.click)
        self.take.clicked.connect(lambda: self._react(0, 0))
        self.evade.clicked.connect(lambda: self._react(1 + self.extra_ap.value(), None))
        self.block.clicked.connect(lambda: self._react(0, self._block_ap()))

    def refresh(self) -> None:
        kinds = list(quick.harm_kinds(self.who.stats.hero.entries(DamageType)))
        if kinds != [self.type.itemText(n) for n in range(self.type.count())]:
            self.type.clear()
            self.type.addItems(kinds)
        try:
            attacked, advice = self._attacked(), ""
            if attacked:
                self._show_reactions(attacked)
        except Refusal as refusal:
            attacked, advice = None, str(refusal)
        self.reactions.setVisible(bool(attacked))
        self.reactions.setEnabled(bool(attacked))  # Enter would press even a hidden button
        self.verdict.setText(advice or f"My Evasion is {number(self.who.stat('evasion'))}.")

    def _attacked(self) -> Attacked | None:
        """Return the attack as it is typed so far, or None until it has a total."""
        total, damage = self.total.text().strip(), self.damage.text().strip() or "0"
        if not total:
            return None
        total, damage = _added_up(total), _added_up(damage)
        if not re.search(r"[^\W\d]{2}", damage):  # it names no type of its own
            damage += f" {self.type.currentText()}"
        if not (attacked := incoming.parse(self.who, f"{total} for {damage}")):
            raise Refusal("The total is a number.")
        if attacked.evade_ap or attacked.block_ap:
            raise Refusal("Type only the damage here.")
        is_natural_20 = attacked.is_natural_20 or self.natural_20.isChecked()
        return replace(attacked, is_natural_20=is_natural_20)

    def _block_ap(self) -> int:
        return 1 + (self.extra_ap.value() if self.fight.options.block_roll else 0)

    def _show_reactions(self, attacked: Attacked) -> None:
        fight, who, ap = self.fight, self.who, 1 + self.extra_ap.value()
        seen = incoming.preview(
            fight, who, replace(attacked, evade_ap=ap, block_ap=self._block_ap())
        )
        self.outcome.setText(seen.words)
        self.take.setText("Take it" if seen.hits else "Note the miss")
        self.take.setEnabled(bool(self.damage.text().strip()) or not seen.hits)
        self.evade.setText(f"Evade ({ap} AP) {percent(seen.chance_to_evade)}")
        self.block.setText(f"Block ({self._block_ap()} AP) {seen.block}")
        self.block.setVisible(not incoming.block_objection(fight, who))
        evading, blocking = (
            replace(attacked, evade_ap=ap),
            replace(attacked, block_ap=self._block_ap()),
        )
        for button, reaction in ((self.evade, evading), (self.block, blocking)):
            objection = reaction.objection(fight, who)
            button.setEnabled(seen.hits and self.take.isEnabled() and not objection)
            set_tip(button, objection)

    def _react(self, evade_ap: int, block_ap: int | None) -> None:
        attacked = self._attacked()
        assert attacked  # or the buttons would be hidden
        command = replace(attacked, evade_ap=evade_ap, block_ap=block_ap)
        if self.play.do("being attacked", command, dice=self.die.text()):
            self.play.suggested.emit("", "")  # the keyboard goes back to the command box
            for box in (self.total, self.damage, self.die):
                box.clear()
            self.natural_20.setChecked(False)
            self.extra_ap.setValue(0)

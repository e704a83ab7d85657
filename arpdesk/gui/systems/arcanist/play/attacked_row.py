"""The row in which a player answers an attack on them."""

from functools import partial

from PySide6.QtWidgets import QComboBox, QLineEdit, QPushButton, QSizePolicy, QSpinBox, QWidget

from arpdesk.core.text import percent, signed
from arpdesk.gui.base.events import leave_undo_to_the_window, on_enter
from arpdesk.gui.base.forms import set_tip
from arpdesk.gui.base.theme import px
from arpdesk.gui.systems.arcanist.play.part import RollingPart
from arpdesk.gui.widgets.entry_box import list_choices
from arpdesk.gui.widgets.flow import let_wrap
from arpdesk.systems.arcanist.build.state import BLOCKING
from arpdesk.systems.arcanist.play import incoming, numbers


class AttackedRow(RollingPart):
    """Shows each defence with its chance and its penalty, declares one, and takes the damage."""

    FORM = "arcanist/attacked"
    groups: QWidget
    answers: QWidget
    kind: QComboBox
    damage: QLineEdit
    modifier: QSpinBox
    take: QPushButton
    dodge: QPushButton
    block: QPushButton
    parry: QPushButton
    repulse: QPushButton

    def wire(self) -> None:
        super().wire()
        let_wrap(self.groups)
        self.defences = {
            b.objectName(): b for b in (self.dodge, self.block, self.parry, self.repulse)
        }
        list_choices(self.kind, {kind: kind.title() for kind in incoming.KINDS})
        self.answers.setFixedHeight(px(45))
        self.damage.setFixedWidth(px(72))
        leave_undo_to_the_window(self.damage)
        on_enter(self.damage, self.take.click)
        for signal in (
            self.kind.currentIndexChanged,
            self.damage.textChanged,
            self.modifier.valueChanged,
        ):
            signal.connect(self.refresh)
        for defence, button in {"": self.take, **self.defences}.items():
            button.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
            button.clicked.connect(partial(self._answer, defence))

    def refresh(self) -> None:
        who, kind = self.fighter, self.kind.currentData()
        self.take.setEnabled(bool(self.damage.text().strip()))
        self.take.setText(f"Take it,\n{'blocked' if BLOCKING in who.statuses else 'undefended'}")
        self.repulse.setVisible(who.stat("repulse") > 0)
        for defence, button in self.defences.items():
            attempt = numbers.to_defend(who, defence).plus(self.modifier.value())
            chance, penalty = attempt.chance(self.equal_succeeds), numbers.penalty_of(who, defence)
            button.setText(f"{defence.title()} {percent(chance)}\n{signed(penalty)} to hit")
            objection = incoming.objection(who, defence, kind)
            button.setEnabled(not objection)
            set_tip(button, objection or f"3d6 under {attempt.number.explanation}")

    def _answer(self, defence: str, _checked: bool = False) -> None:
        damage, kind = "".join(self.damage.text().split()).lstrip("-−"), self.kind.currentData()
        has_hit = damage or self.die.text().strip()  # a defence is rolled only against a hit
        how = defence, kind, damage, self.modifier.value(), "hit" if has_hit else ""
        if self.do("being attacked", incoming.Attacked(self.play.me, *how)):
            self.damage.clear()
            self.modifier.setValue(0)

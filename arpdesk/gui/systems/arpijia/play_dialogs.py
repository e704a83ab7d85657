"""Damage and recovery for those who would rather pick than type."""

from PySide6.QtWidgets import QCheckBox, QComboBox, QLabel, QSpinBox, QWidget

from arpdesk.core.errors import Refusal
from arpdesk.core.model import LARGEST, Count
from arpdesk.engine.commands import ApplyTyped, Command
from arpdesk.engine.solo import SELF, in_brief, play_alone
from arpdesk.gui.base.binding import bind_draft
from arpdesk.gui.base.forms import Dialog
from arpdesk.gui.systems.arpijia.choices import HeroController
from arpdesk.gui.widgets.entry_box import list_choices
from arpdesk.systems.arpijia.build.character import Hero
from arpdesk.systems.arpijia.build.derive import derive
from arpdesk.systems.arpijia.content.entries import DamageType
from arpdesk.systems.arpijia.play.quick import harm_kinds
from arpdesk.systems.arpijia.play.recovery import RestAndRepair
from arpdesk.systems.arpijia.rules import SLOTS, Slot


class DamageDialog(Dialog):
    """Lets the user pick an amount, a type and a place, and shows what they would do."""

    FORM = "arpijia/damage"
    amount: QSpinBox
    type: QComboBox
    where: QComboBox
    outcome: QLabel

    def __init__(self, controller: HeroController, parent: QWidget, slot: Slot | None) -> None:
        super().__init__(parent)
        self._controller = controller
        self.amount.setRange(0, LARGEST)
        self._rolled = controller.character.options.armor_rules == "advanced"
        self.type.addItems(list(harm_kinds(controller.character.entries(DamageType))))
        anywhere = "Roll a d20" if self._rolled else "The armor as one pool"
        list_choices(self.where, {"": anywhere, **{s: s.title() for s in SLOTS}}, slot or "")
        self.amount.valueChanged.connect(self._refresh)
        self.type.currentIndexChanged.connect(self._refresh)
        self.where.currentIndexChanged.connect(self._refresh)
        self.accepted.connect(self._apply)
        self._refresh()
        self.amount.selectAll()

    def _apply(self) -> None:
        self._controller.play_and_say(f"take {self.amount.value()} damage", self._command())

    def _command(self) -> ApplyTyped:
        words = self.type.currentText(), self.where.currentData()
        return ApplyTyped([SELF], f"-{self.amount.value()} {' '.join(words)}")

    def _refresh(self) -> None:
        if self._rolled and not self.where.currentData():
            self.outcome.setText("A d20 picks the piece that physical damage hits.")
        else:
            game, hero = self._controller.game, self._controller.character.checked_copy()
            self.outcome.setText(in_brief(play_alone(game, hero, self._command()), hero))


class _Recovery(RestAndRepair):
    """Rest and repair, with some healing before them."""

    healing: Count = 0

    def commands(self, character: Hero) -> list[Command]:
        healing = [ApplyTyped([SELF], f"+{self.healing}")] if self.healing else []
        return [*healing, *super().commands(character)]


class RecoverDialog(Dialog):
    """Lets the user rest, heal and repair, and shows what that would do."""

    FORM = "arpijia/recover"
    minutes: QSpinBox
    healing: QSpinBox
    willpower: QCheckBox
    repair: QCheckBox
    outcome: QLabel

    def __init__(self, controller: HeroController, parent: QWidget) -> None:
        super().__init__(parent)
        self._controller, self._recovery = controller, _Recovery()
        bind_draft(self, self._recovery, self._refresh)
        self.accepted.connect(self._apply)
        self._refresh()
        self.minutes.selectAll()

    def _apply(self) -> None:
        commands = self._recovery.commands(self._controller.character)
        self._controller.play_and_say("rest and heal", *commands)

    def _refresh(self) -> None:
        spirit = self._controller.sheet.attributes["spirit"].value
        before, hero = self._controller.sheet, self._controller.character.checked_copy()
        try:
            play_alone(self._controller.game, hero, *self._recovery.commands(hero))
            changes = " · ".join(map(str, before.wear_to(derive(hero))))
            outcome, possible = changes or "No change", True
        except Refusal as refusal:
            outcome, possible = str(refusal), False
        self.outcome.setText(f"Rest restores {max(0, spirit)} Health a minute.\n{outcome}")
        self.ok.setEnabled(possible)

"""Damage and recovery for those who would rather pick than type."""

from PySide6.QtWidgets import QCheckBox, QComboBox, QLabel, QSpinBox, QWidget

from arpdesk.core.errors import Refusal
from arpdesk.core.model import Count, Model
from arpdesk.gui.base.binding import bind_draft
from arpdesk.gui.base.forms import Dialog
from arpdesk.gui.systems.arpijia.choices import HeroController, play_out
from arpdesk.systems.arpijia.build.character import Hero
from arpdesk.systems.arpijia.build.derive import derive
from arpdesk.systems.arpijia.content.entries import DamageType
from arpdesk.systems.arpijia.play import on_sheet
from arpdesk.systems.arpijia.play.quick import Hurt, harm_kinds
from arpdesk.systems.arpijia.play.recovery import Rest
from arpdesk.systems.arpijia.rules import SLOTS, Slot


def ask_for_damage(controller: HeroController, parent: QWidget, slot: Slot | None = None) -> None:
    DamageDialog(controller, parent, slot).open()


def ask_for_recovery(controller: HeroController, parent: QWidget) -> None:
    RecoverDialog(controller, parent).open()


class _Damage(Model):
    amount: Count = 10


class DamageDialog(Dialog):
    FORM = "arpijia/damage"
    amount: QSpinBox
    type: QComboBox
    where: QComboBox
    outcome: QLabel

    def __init__(self, controller: HeroController, parent: QWidget, slot: Slot | None) -> None:
        super().__init__(parent)
        self._controller, self._damage = controller, _Damage()
        self._kinds = harm_kinds(controller.character.entries(DamageType))
        self._rolled = controller.character.options.armor_rules == "advanced"
        self.type.addItems(list(self._kinds))
        self.where.addItem("Roll a d20" if self._rolled else "The armor as one pool", None)
        for each in SLOTS:
            self.where.addItem(each.title(), each)
        self.where.setCurrentIndex(SLOTS.index(slot) + 1 if slot else 0)
        bind_draft(self, self._damage, self._refresh)
        self.type.currentIndexChanged.connect(self._refresh)
        self.where.currentIndexChanged.connect(self._refresh)
        self.accepted.connect(
            lambda: play_out(controller, f"take {self._damage.amount} damage", self._land)
        )
        self._refresh()
        self.amount.selectAll()

    def _land(self, hero: Hero) -> str:
        harm = self._kinds[self.type.currentText()]._replace(amount=self._damage.amount)
        return on_sheet.take_damage(hero, Hurt(harm, self.where.currentData()))

    def _refresh(self) -> None:
        if self._rolled and not self.where.currentData():
            self.outcome.setText("A d20 picks the piece that physical damage hits.")
        else:
            self.outcome.setText(self._land(self._controller.character.checked_copy()))


class _Recovery(Rest):
    healing: Count = 0

    def outcome(self, hero: Hero) -> str:
        before = derive(hero)
        if self.healing:
            on_sheet.heal(hero, self.healing)
        self.apply(hero)
        unchanged = (
            "No change" if hero.life == "up" else f"{hero.name} is {hero.life}, and cannot rest."
        )
        return " · ".join(map(str, before.wear_to(derive(hero)))) or unchanged


class RecoverDialog(Dialog):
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
        self.accepted.connect(lambda: play_out(controller, "rest and heal", self._recovery.outcome))
        self._refresh()
        self.minutes.selectAll()

    def _refresh(self) -> None:
        spirit = self._controller.sheet.attributes["spirit"].value
        try:
            outcome, possible = (
                self._recovery.outcome(self._controller.character.checked_copy()),
                True,
            )
        except Refusal as refusal:
            outcome, possible = str(refusal), False
        self.outcome.setText(f"Rest restores {max(0, spirit)} Health a minute.\n{outcome}")
        self.ok.setEnabled(possible)

"""The row in which a player enters an attack that someone has posted."""

import re
from typing import cast, get_args

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QPushButton, QWidget

from arpdesk.core.text import number, whole_number
from arpdesk.gui.base.events import leave_undo_to_the_window, on_enter
from arpdesk.gui.base.theme import px
from arpdesk.gui.characters.playing.part import PlayPart
from arpdesk.gui.widgets.flow import Flow
from arpdesk.gui.widgets.labels import ElidedLabel
from arpdesk.systems.tainted_arena.play import harm, hitting
from arpdesk.systems.tainted_arena.play.combatant import ArenaFight
from arpdesk.systems.tainted_arena.play.lines import Attacked
from arpdesk.systems.tainted_arena.play.summons import greater_summon_of
from arpdesk.systems.tainted_arena.rules import Edge, Element, damage_name


class AttackedRow(PlayPart):
    """Says what an attack would do, and takes it. A duel has no need of it."""

    FORM = "tainted-arena/attacked"
    controls: QWidget
    total: QLineEdit
    damage: QLineEdit
    edge: QComboBox
    element: QComboBox
    ranged: QCheckBox
    take: QPushButton
    interpose: QPushButton
    outcome: ElidedLabel

    def wire(self) -> None:
        flow = Flow(self.controls)  # they wrap in a narrow window, which Designer cannot express
        for control in (each for each in self.controls.children() if isinstance(each, QWidget)):
            control.setMinimumHeight(self.take.sizeHint().height())
            flow.addWidget(control)
        for box, width in ((self.total, 56), (self.damage, 76)):
            box.setFixedWidth(px(width))
            box.textChanged.connect(self.refresh)
            leave_undo_to_the_window(box)
        for signal in (self.edge.activated, self.element.activated, self.ranged.toggled):
            signal.connect(self.refresh)
        self._owner = self.controller.character.id
        on_enter(self.total, self.damage.setFocus)
        on_enter(self.damage, self.take.click)
        self.take.clicked.connect(lambda: self._take(_typed(self.total)))
        self.interpose.clicked.connect(lambda: self._take(None))

    def refresh(self) -> None:
        if self._owner != (id := self.controller.character.id):  # the attack was on another
            self._owner = id
            self._clear()
        fight, total, damage = cast(ArenaFight, self.fight), _typed(self.total), self._amount
        self.setVisible(not fight.is_duel)
        self.ranged.setVisible(bool(greater_summon_of(fight, fight.combatant(self.who.id))))
        self.take.setEnabled(total is not None and damage is not None)
        self.interpose.setEnabled(damage is not None)
        target = self._attack(total).target(fight)
        eva, words = target.value("eva").value, ""
        if total is not None and not hitting.beats(total, eva):
            words = f"It misses {target.name}'s Eva of {number(eva)}."
        elif damage is not None:
            through, why = harm.damage_to(target, damage, *self._kind)
            words = f"{target.name} takes {damage}{why}" + (f" = {through}." if why else ".")
        self.outcome.setText(words or f"An attack on you goes to {target.name}.")
        self.outcome.setVisible(bool(words) or target is not self.who)

    @property
    def _amount(self) -> int | None:
        return typed if (typed := _typed(self.damage)) is None or typed >= 0 else None

    @property
    def _kind(self) -> tuple[Element, Edge]:
        return get_args(Element)[self.element.currentIndex()], get_args(Edge)[
            self.edge.currentIndex()
        ]

    def _attack(self, total: int | None) -> Attacked:
        element, edge = self._kind
        damage = f"{self._amount} {damage_name(edge, element)}"
        return Attacked(self.who.id, total, damage, self.ranged.isChecked())

    def _take(self, total: int | None) -> None:
        if self.play.do("take an attack", self._attack(total)):
            self._clear()

    def _clear(self) -> None:
        self.total.clear()
        self.damage.clear()
        self.ranged.setChecked(False)


def _typed(box: QLineEdit) -> int | None:
    text = box.text().strip()
    return whole_number(text) if re.fullmatch(r"[-−]?\d{1,6}", text) else None

"""The sheet that is always in view: every total with its sources, and the pools to play with."""

from collections.abc import Callable, Mapping

from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QLabel, QLineEdit, QMenu, QPushButton, QToolButton, QWidget

from arpdesk.core.errors import Refusal
from arpdesk.core.sheet import Change, Pool
from arpdesk.core.text import sentence
from arpdesk.gui.base.events import leave_undo_to_the_window
from arpdesk.gui.base.forms import caption
from arpdesk.gui.base.theme import set_role
from arpdesk.gui.systems.arpijia.choices import (
    HeroController,
    HeroPanel,
    break_piece,
    play_out,
    repair_piece,
)
from arpdesk.gui.systems.arpijia.figure import ArmorFigure
from arpdesk.gui.widgets.labels import ElidedLabel
from arpdesk.gui.widgets.meters import Bar, Pips
from arpdesk.gui.widgets.values import ValueTable, explain
from arpdesk.systems.arpijia.build import gear
from arpdesk.systems.arpijia.build.character import Hero
from arpdesk.systems.arpijia.content.entries import DamageType
from arpdesk.systems.arpijia.play import on_sheet, quick
from arpdesk.systems.arpijia.rules import DEATH_AT, SLOTS, Slot


def ask_for_damage(controller: HeroController, parent: QWidget, slot: Slot | None = None) -> None:
    from arpdesk.gui.systems.arpijia import play_dialogs  # not needed at the start

    play_dialogs.ask_for_damage(controller, parent, slot)


def ask_for_recovery(controller: HeroController, parent: QWidget) -> None:
    from arpdesk.gui.systems.arpijia import play_dialogs

    play_dialogs.ask_for_recovery(controller, parent)


class LiveSheet(HeroPanel):
    FORM = "arpijia/sheet"
    state: QLabel
    health: QLabel
    max_health: QLabel
    health_bar: Bar
    health_sources: QLabel
    dying_row: QWidget
    dying: Pips
    stabilise: QPushButton
    quick: QLineEdit
    rest: QPushButton
    outcome: QLabel
    ap: Pips
    bank: QToolButton
    willpower: Pips
    spend: QToolButton
    values: ValueTable
    armor_total: ElidedLabel
    damage: QPushButton
    repair: QPushButton
    figure: ArmorFigure

    def wire(self) -> None:
        controller, edit = self.controller, self.controller.edit
        self.quick.returnPressed.connect(self._apply_typed)
        leave_undo_to_the_window(self.quick)
        self.rest.clicked.connect(lambda: ask_for_recovery(controller, self))
        self.damage.clicked.connect(lambda: ask_for_damage(controller, self))
        self.repair.clicked.connect(lambda: edit("repair armor", lambda h: gear.repair(h, *SLOTS)))
        self.figure.clicked.connect(self._offer_piece_commands)
        self.stabilise.clicked.connect(
            lambda: edit(self.stabilise.text().lower(), on_sheet.stabilise)
        )
        self.spend.clicked.connect(lambda: self.willpower.setValue(self.willpower.value() - 1))
        self._wire_pips(self.ap, "AP", on_sheet.set_ap)
        self._wire_pips(self.willpower, "Willpower", on_sheet.set_willpower)
        self._wire_pips(self.dying, "Dying points", on_sheet.set_dying_points)
        self.bank.setMenu(menu := QMenu(self))
        menu.addAction("6 seconds: 1d4", lambda: self._bank(6))
        menu.addAction("30 seconds: d20, at least 5", lambda: self._bank(30))
        controller.previewed.connect(self._show_changes)

    def refresh(self) -> None:
        sheet = self.sheet
        self.health.setText(str(sheet.life.current))
        self.max_health.setText(f"/ {sheet.life.max}")
        self.health_bar.show_pool(sheet.life)
        self.state.setText(sheet.state_text)
        self.dying_row.setVisible(sheet.state != "up")
        self.dying.show_pool(Pool("Dying", sheet.dying_points, DEATH_AT))
        self.stabilise.setText("Stabilise" if sheet.state == "dying" else "Revive")
        self.outcome.hide()
        self.ap.show_pool(sheet.pools["ap"])
        self.willpower.show_pool(sheet.pools["willpower"])
        self.spend.setEnabled(sheet.pools["willpower"].current > 0)
        attributes = {id: value for id, value in sheet.attributes.items() if id != "health"}
        bonuses = {id: bonus for id, bonus in sheet.bonuses.items() if bonus.sources}
        self.values.show_values(attributes | bonuses)
        self.repair.setEnabled(sheet.armor_total.current < sheet.armor_total.max)
        self.figure.show_sheet(sheet)
        self._show_changes({})

    def _wire_pips(self, pips: Pips, name: str, set_points: Callable[[Hero, int], None]) -> None:
        def edit(points: int) -> None:
            self.controller.edit(f"set {name} to {points}", lambda hero: set_points(hero, points))

        pips.valueChanged.connect(edit)

    def _bank(self, seconds: int) -> None:
        play_out(self.controller, "bank AP", lambda hero: on_sheet.bank_ap(hero, seconds))

    def _show_changes(self, changes: Mapping[str, Change]) -> None:
        self.values.show_changes(changes)
        explain(self.health_sources, self.sheet.attributes["health"], changes.get("health"))
        total, change = self.sheet.armor_total, changes.get("armor_total")
        self.armor_total.setText(f"{total.max} → {change.after}" if change else total.text)
        set_role(self.armor_total, "change" if change else "muted")

    def _apply_typed(self) -> None:
        outcomes: list[str] = []
        try:
            typed = quick.parse(self.quick.text(), self.character.entries(DamageType))
            self.controller.try_edit(
                typed.label, lambda h: outcomes.append(on_sheet.take(h, typed))
            )
        except Refusal as refusal:
            self._say(sentence(str(refusal)), "danger")
        else:
            self.quick.clear()
            self._say(outcomes[0], "small")

    def _say(self, text: str, role: str) -> None:
        self.outcome.setText(text)
        set_role(self.outcome, role)
        self.outcome.show()

    def _offer_piece_commands(self, slot: Slot) -> None:
        controller, pool = self.controller, self.sheet.pools[slot]
        menu = QMenu(self)
        menu.aboutToHide.connect(menu.deleteLater)
        menu.addAction(f"Damage to the {slot}…", lambda: ask_for_damage(controller, self, slot))
        if piece := self.sheet.armor.get(slot):
            name = caption(piece.name)
            menu.addAction(f"Break {name}", lambda: break_piece(controller, slot)).setEnabled(
                pool.current > 0
            )
            menu.addAction(f"Repair {name}", lambda: repair_piece(controller, slot)).setEnabled(
                pool.current < pool.max
            )
        menu.popup(QCursor.pos())

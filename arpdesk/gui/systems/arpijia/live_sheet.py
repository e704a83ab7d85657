"""The sheet that is always in view: every total with its sources, and the pools to play with."""

from collections.abc import Mapping
from typing import Literal

from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QLabel, QLineEdit, QMenu, QPushButton, QToolButton, QWidget

from arpdesk.core.sheet import Change, Pool
from arpdesk.gui.base.forms import caption
from arpdesk.gui.base.theme import set_role
from arpdesk.gui.characters.typed_damage import take_typed_damage
from arpdesk.gui.systems.arpijia import choices
from arpdesk.gui.systems.arpijia.choices import HeroController, HeroPanel
from arpdesk.gui.systems.arpijia.figure import ArmorFigure
from arpdesk.gui.widgets.labels import ElidedLabel
from arpdesk.gui.widgets.meters import Bar, Pips
from arpdesk.gui.widgets.values import ValueTable, explain
from arpdesk.systems.arpijia.build import gear
from arpdesk.systems.arpijia.rules import DEATH_AT, SLOTS, Slot


def ask_for_damage(controller: HeroController, parent: QWidget, slot: Slot | None = None) -> None:
    from arpdesk.gui.systems.arpijia import play_dialogs  # not needed at the start

    play_dialogs.DamageDialog(controller, parent, slot).open()


def ask_for_recovery(controller: HeroController, parent: QWidget) -> None:
    from arpdesk.gui.systems.arpijia import play_dialogs

    play_dialogs.RecoverDialog(controller, parent).open()


class LiveSheet(HeroPanel):
    """Shows an Arpijia character's pools, totals and armor beside its tabs."""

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
        take_typed_damage(controller, self.quick, self.outcome)
        self.rest.clicked.connect(lambda: ask_for_recovery(controller, self))
        self.damage.clicked.connect(lambda: ask_for_damage(controller, self))
        self.repair.clicked.connect(lambda: edit("repair armor", lambda h: gear.repair(h, *SLOTS)))
        self.figure.clicked.connect(self._open_piece_menu)
        self.stabilise.clicked.connect(self._revive)
        self.spend.clicked.connect(lambda: self.willpower.setValue(self.willpower.value() - 1))
        self._wire_pips(self.ap, "ap", "AP")
        self._wire_pips(self.willpower, "willpower", "Willpower")
        self._wire_pips(self.dying, "dying", "Dying points")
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

    def _wire_pips(self, pips: Pips, pool: str, name: str) -> None:
        pips.valueChanged.connect(lambda n: self.controller.set_pool(f"set {name} to {n}", pool, n))

    def _bank(self, seconds: Literal[6, 30]) -> None:
        from arpdesk.engine.solo import SELF
        from arpdesk.systems.arpijia.play.recovery import BankAp

        self.controller.play_and_say("bank AP", BankAp(SELF, seconds))

    def _revive(self) -> None:
        from arpdesk.engine import commands, solo

        with self.controller.session.reporting():
            self.controller.play(self.stabilise.text().lower(), commands.Revive([solo.SELF]))

    def _show_changes(self, changes: Mapping[str, Change]) -> None:
        self.values.show_changes(changes)
        explain(self.health_sources, self.sheet.attributes["health"], changes.get("health"))
        total, change = self.sheet.armor_total, changes.get("armor_total")
        self.armor_total.setText(f"{total.max} → {change.after}" if change else total.text)
        set_role(self.armor_total, "change" if change else "muted")

    def _open_piece_menu(self, slot: Slot) -> None:
        controller, pool = self.controller, self.sheet.pools[slot]
        menu = QMenu(self)
        menu.aboutToHide.connect(menu.deleteLater)
        menu.addAction(f"Damage to the {slot}…", lambda: ask_for_damage(controller, self, slot))
        if piece := self.sheet.armor.get(slot):
            name = caption(piece.name)
            break_ = menu.addAction(f"Break {name}", lambda: choices.break_piece(controller, slot))
            repair = menu.addAction(
                f"Repair {name}", lambda: choices.repair_piece(controller, slot)
            )
            break_.setEnabled(pool.current > 0)
            repair.setEnabled(pool.current < pool.max)
        menu.popup(QCursor.pos())

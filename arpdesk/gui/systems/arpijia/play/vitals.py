"""The top of the Play tab: Health, AP, Willpower, the turn's buttons, and the armor."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QEvent, QSignalBlocker, QTimer
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QLabel, QMenu, QPushButton, QSpinBox, QWidget

from arpdesk.core.sheet import MAX_IN_A_POOL
from arpdesk.engine.commands import Edit
from arpdesk.engine.sheet_commands import RollDice
from arpdesk.gui.base.events import intercept, leave_undo_to_the_window, on_enter
from arpdesk.gui.base.menus import set_menu_filler
from arpdesk.gui.base.theme import px, set_role
from arpdesk.gui.play.play_controller import PlayController
from arpdesk.gui.systems.arpijia.figure import ArmorFigure
from arpdesk.gui.systems.arpijia.play.part import PlayPart
from arpdesk.gui.widgets.chip_row import Chip, ChipRow
from arpdesk.gui.widgets.labels import ElidedLabel
from arpdesk.gui.widgets.meters import Bar, Pips
from arpdesk.systems.arpijia.build.sheet import HeroSheet
from arpdesk.systems.arpijia.play import editing, turns
from arpdesk.systems.arpijia.rules import NATURAL, NOT_FOR_DUELS, Guard, Slot


class Vitals(PlayPart):
    """Shows the creature's pools, lets each be set by hand, and starts and ends its turn."""

    FORM = "arpijia/vitals"
    health_note: ElidedLabel
    health: QSpinBox
    max_health: QLabel
    health_bar: Bar
    rest: QPushButton
    ap: Pips
    bank: QPushButton
    willpower: Pips
    reroll: QPushButton
    start_turn: QPushButton
    end_turn: QPushButton
    new_fight: QPushButton
    dying_row: QWidget
    state: QLabel
    dying: Pips
    revive: QPushButton
    attributes: ChipRow
    armor_total: ElidedLabel
    repair: QPushButton
    figure: ArmorFigure

    def attach(self, play: PlayController) -> None:
        super().attach(play)
        self.health.setFixedWidth(px(120))
        self.start_turn.setFixedWidth(px(92))  # or it would widen a little when it turns bold
        self.health_bar.setFixedHeight(px(14))
        self.health.setRange(0, MAX_IN_A_POOL)
        self.health.valueChanged.connect(self._type_health)
        leave_undo_to_the_window(self.health)
        select = partial(QTimer.singleShot, 0, self, self.health.selectAll)  # after the click
        intercept(self.health, [QEvent.Type.FocusIn], lambda _: select())
        self._points = {"ap": self.ap, "willpower": self.willpower, "dying": self.dying}
        for pool, pips in self._points.items():
            pips.setMinimumHeight(px(28))
            pips.valueChanged.connect(partial(self._set, pool))
        for button, line in (
            (self.end_turn, "end"),
            (self.new_fight, "new fight"),
            (self.revive, "revive"),
        ):
            button.clicked.connect(lambda _=False, line=line: play.run_line(line))
        self.start_turn.clicked.connect(self._start_turn)
        on_enter(self.die, self._start_turn)
        self.reroll.clicked.connect(play.reroll)
        self.repair.clicked.connect(lambda: self._repair(*self.who.body.armor))
        self.figure.clicked.connect(self._open_piece_menu)
        set_menu_filler(self.bank, self._fill_bank_menu)

    def show_sheet(self, sheet: HeroSheet) -> None:
        who, play, pools = self.who, self.play.sheet, editing.pools(self.who)
        self._show_health()
        self.max_health.setText(f"/ {who.body.max_health}")
        self.health_bar.show_pool(pools["health"])
        self.health_note.setText(sheet.at_half_health)
        self._show_points()
        self.reroll.setEnabled(bool(play.last_reroll))
        is_my_turn = self.fight.active is who and not play.is_starting_turn
        set_role(self.start_turn, "" if is_my_turn else "primary")
        self.end_turn.setEnabled(is_my_turn)
        for button in (self.new_fight, self.bank):
            button.setEnabled(play.is_alone)
        self.die.setPlaceholderText(f"{turns.ap_dice(self.fight, who)}d4" if who.is_up else "d20")
        self.dying_row.setVisible(not who.is_up)
        self.state.setText(sheet.state_text)
        self.revive.setText("Stabilise" if who.body.life == "dying" else "Revive")
        self.attributes.show_chips(list(self._attribute_chips(sheet)))
        natural = f" · natural {pools[NATURAL].current}" if NATURAL in pools else ""
        self.armor_total.setText(sheet.armor_total.text + natural)
        self.repair.setEnabled(sheet.armor_total.current < sheet.armor_total.max)
        self.figure.show_sheet(sheet)

    def _attribute_chips(self, sheet: HeroSheet) -> Iterator[Chip]:
        for id, value in sheet.attributes.items():
            if id not in NOT_FOR_DUELS:
                roll = RollDice(self.play.me, f"d20+{id.replace('-', '_')}")
                tip = f"{value.explanation}. Click to roll a d20 with it."
                yield Chip(
                    f"{value.label} {value.text}", partial(self.play.do, "a roll", roll), tip
                )

    def _show_points(self) -> None:
        pools = editing.pools(self.who)
        for pool, pips in self._points.items():
            pips.show_pool(pools[pool])

    def _start_turn(self) -> None:
        if self.play.run_line("turn", self.die.text()):
            self.die.clear()

    def _set(self, pool: str, value: int) -> None:
        label = editing.pools(self.who)[pool].label
        self.play.do(f"set {label} to {value}", Edit(self.play.me, {pool: value}))
        self._show_points()  # which puts them back if that was refused

    def _show_health(self) -> None:
        with QSignalBlocker(self.health):
            self.health.setValue(min(self.who.body.health, MAX_IN_A_POOL))

    def _type_health(self, health: int) -> None:
        """Set Health itself. Damage that armor might stop goes in the command box."""
        self._set("health", health)
        self._show_health()  # which puts it back if that was refused

    def _repair(self, *slots: Guard) -> None:
        self.play.do("repair armor", Edit(self.play.me, dict.fromkeys(slots, MAX_IN_A_POOL)))

    def _fill_bank_menu(self, menu: QMenu) -> None:
        menu.addAction("6 seconds: 1d4", lambda: self.play.run_line("bank 6"))
        menu.addAction("30 seconds: d20, at least 5", lambda: self.play.run_line("bank 30"))

    def _open_piece_menu(self, slot: Slot) -> None:
        menu, play = QMenu(self), self.play
        menu.aboutToHide.connect(menu.deleteLater)
        menu.addAction(f"Damage to the {slot}…", lambda: play.suggested.emit(f"-10 {slot}", "10"))
        if pool := editing.pools(self.who).get(slot):
            break_ = menu.addAction(
                "Break it", lambda: play.do("break armor", Edit(play.me, {slot: 0}))
            )
            break_.setEnabled(pool.current > 0)
            menu.addAction("Repair it", lambda: self._repair(slot)).setEnabled(
                pool.current < pool.max
            )
        menu.popup(QCursor.pos())

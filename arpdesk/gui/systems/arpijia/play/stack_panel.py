"""The chosen attack or move: what each extra AP gives, and the button that rolls it."""

from PySide6.QtWidgets import QComboBox, QPushButton, QSpinBox

from arpdesk.core.sheet import Value
from arpdesk.core.text import signed
from arpdesk.engine.actions import AnyAction
from arpdesk.engine.lines import MAX_STACK
from arpdesk.engine.sheet_commands import UseFromSheet
from arpdesk.gui.base.events import on_enter
from arpdesk.gui.base.forms import set_tip
from arpdesk.gui.base.theme import px
from arpdesk.gui.play.odds_table import COLUMNS, OddsTable
from arpdesk.gui.play.play_controller import PlayController
from arpdesk.gui.systems.arpijia.play.part import PlayPart
from arpdesk.gui.widgets.labels import ElidedLabel
from arpdesk.systems.arpijia import rules
from arpdesk.systems.arpijia.play import abilities, calling_out, hitting
from arpdesk.systems.arpijia.play.actions import move_cost
from arpdesk.systems.arpijia.play.stand_ins import stand_in
from arpdesk.systems.arpijia.play.strike import Strike


class StackPanel(PlayPart):
    """Lets the player stack AP on an attack or a move, see the result, and then make it."""

    FORM = "arpijia/stack"
    action_name: ElidedLabel
    table: OddsTable
    extra_ap: QSpinBox
    targets: QSpinBox
    target: QComboBox
    roll: QPushButton
    sources: ElidedLabel

    def attach(self, play: PlayController) -> None:
        super().attach(play)
        self.action: AnyAction | None = None
        self.table.label_width = px(64)
        self.roll.setFixedWidth(px(136))
        self.extra_ap.setMaximum(MAX_STACK)
        for state, words in {"unhurt": "unhurt", **calling_out.STATES}.items():
            self.target.addItem(f"Target is {words.removeprefix('at ')}", state)
        self.table.chosen.connect(self.extra_ap.setValue)
        self.extra_ap.valueChanged.connect(self._refresh)
        self.target.currentIndexChanged.connect(self._refresh)
        self.roll.clicked.connect(self._perform)
        on_enter(self.die, self._perform)

    def show_action(self, action: AnyAction) -> None:
        self.action, strike = action, self._strike(action, 0, "unhurt")
        self.action_name.setText(" · ".join([action.name, action.barred or action.note]))
        set_tip(self.action_name, action.text)
        self.die.setEnabled(bool(strike))
        self.targets.setVisible(action.aim == "enemies")
        self.target.setVisible(bool(strike and any(calling_out.variants(strike))))
        self._refresh()

    def _strike(self, action: AnyAction, extra_ap: int, state: str = "") -> Strike | None:
        """Return the action as an attack on a stand-in, or None if it is a move."""
        technique, who = self.who.stats.techniques.get(action.id), self.who
        target = stand_in(who, "", state or self.target.currentData())
        return Strike(who, technique, target, extra_ap) if technique else None

    def _refresh(self) -> None:
        if not self.action:
            return
        extra_ap, strike = self.extra_ap.value(), self._strike(self.action, self.extra_ap.value())
        cost = abilities.price(self.who, strike.technique) if strike else move_cost(self.who)
        first = max(0, extra_ap - COLUMNS + 2)
        columns = {n: self._column(self.action, n, cost) for n in range(first, first + COLUMNS)}
        self.table.show_columns(columns, extra_ap, self.who.ap - cost)
        self.roll.setText(f"{'Roll' if strike else 'Move'} ({cost + extra_ap} AP)")
        bonuses = [source for source in strike.to_hit() if source.amount] if strike else []
        self.sources.setText(f"To hit: {Value('', bonuses).explanation}" if bonuses else "")

    def _column(self, action: AnyAction, extra_ap: int, cost: int) -> dict[str, str]:
        if strike := self._strike(action, extra_ap):
            damage = sum(harm.amount for harm in strike.stacked_harms())
            values = {"To hit": signed(hitting.total_of(strike.to_hit())), "Damage": str(damage)}
        else:
            values = {"Feet": str(rules.stack_feet(self.who.stat("movement"), extra_ap)), "": ""}
        return {"Extra AP": str(extra_ap), **values, "Cost": f"{cost + extra_ap} AP"}

    def _perform(self) -> None:
        if not (action := self.action):
            return
        how = {"targets": str(self.targets.value())}
        how |= {} if self.target.isHidden() else {"target": self.target.currentData()}
        use = UseFromSheet(self.play.me, action.id, (), self.extra_ap.value(), how)
        if self.play.do(action.name, use, dice=self.die.text()):
            self.die.clear()
            self.extra_ap.setValue(0)

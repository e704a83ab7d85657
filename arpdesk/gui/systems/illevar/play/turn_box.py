"""The corner of the Play tab that starts and ends a turn, and says what each will bring."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QLabel, QLineEdit, QMenu, QPushButton, QToolButton

from arpdesk.core.text import sentence
from arpdesk.gui.base.events import on_enter
from arpdesk.gui.base.menus import set_menu_filler
from arpdesk.gui.base.theme import px, set_role
from arpdesk.gui.systems.illevar.play.part import TablePart, prepare_die_box
from arpdesk.gui.widgets.labels import ElidedLabel
from arpdesk.systems.illevar.play.combatant import Creature


class TurnBox(TablePart):
    """Counts the turns and the action, and has a box for real dice against Stun."""

    FORM = "illevar/turn"
    title: QLabel
    state: ElidedLabel
    more: QToolButton
    start_turn: QPushButton
    end_turn: QPushButton
    outlook: QLabel
    die: QLineEdit

    def wire(self) -> None:
        prepare_die_box(self.die, width=62)
        self.outlook.setFixedHeight(px(30))
        self.start_turn.setFixedWidth(px(94))  # or it would widen a little when it turns bold
        self.start_turn.clicked.connect(self._start_turn)
        on_enter(self.die, self._start_turn)
        self.end_turn.clicked.connect(lambda: self.play.run_line("end"))
        set_menu_filler(self.more, self._fill_menu)

    def refresh(self) -> None:
        who = self.creature
        is_my_turn = self.fight.active is who and not self.play.sheet.is_starting_turn
        set_role(self.start_turn, "" if is_my_turn else "primary")
        self.end_turn.setEnabled(is_my_turn)
        self.title.setText(f"Turn {who.turn}" if who.turn else "No turn yet")
        left = "no action left" if "action" in who.done else "one action left"
        state = "out of the fight" if not who.left["hp"] else left if is_my_turn else "over"
        self.state.setText(f"· {state}" if who.turn or not who.left["hp"] else "")
        is_stunned = who.has("Stun") and not is_my_turn
        self.die.setVisible(is_stunned)
        self.die.setPlaceholderText(f"{who.status('Stun').n}d10")
        ending = ", ".join(_at_the_end(who))
        usual = f"At the end: {ending}." if ending else "One action: a weapon, a card or an item."
        self.outlook.setText(sentence(who.status("Stun").effect) if is_stunned else usual)

    def _start_turn(self) -> None:
        if self.play.run_line("turn", self.die.text() if self.die.isVisible() else ""):
            self.die.clear()

    def _fill_menu(self, menu: QMenu) -> None:
        is_alone, is_out = self.play.sheet.is_alone, not self.creature.left["hp"]
        for text, line, is_possible in (
            ("Roll initiative", "initiative", True),
            ("New fight: end all statuses", "new fight", is_alone),
            ("Rest: refill HP and ability points", "rest", is_alone),
            ("Get up with 1 HP", "revive", is_out),
        ):
            menu.addAction(text, partial(self.play.run_line, line)).setEnabled(is_possible)


def _at_the_end(who: Creature) -> Iterator[str]:
    """Yield what the end of its turn will bring."""
    if poison := who.amount("Poison"):
        yield f"Poison deals {poison}"
    if regen := who.amount("Regen"):
        yield f"Regen heals {regen}"
    falling = [name for name, n in who.statuses.items() if n and name not in who.fresh]
    if falling:
        names = "each status" if falling[1:] else falling[0][:20]
        yield f"{'older statuses fall' if who.fresh and falling[1:] else f'{names} falls'} by 1"

"""Arcanis's Play tab, in the order of a post: the defence, and then the turn's actions."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut

from arpdesk.gui.base.events import focus_and_select
from arpdesk.gui.characters.controller import Panel
from arpdesk.gui.characters.playing.pools import Pools
from arpdesk.gui.characters.playing.state_row import StateRow
from arpdesk.gui.characters.playing.tab import MAX_KEYS
from arpdesk.gui.characters.playing.turn_bar import TurnBar
from arpdesk.gui.systems.arcanis.play.attack_row import MAX_CARDS, AttackRow
from arpdesk.gui.systems.arcanis.play.defence_row import DefenceRow
from arpdesk.gui.systems.arcanis.play.other_actions import OtherActions
from arpdesk.systems.arcanis.build.character import Citizen
from arpdesk.systems.arcanis.build.derive import ArcanisSheet


class ArcanisPlayTab(Panel[Citizen, ArcanisSheet]):
    """Plays a character, an airship or a stat block. A click takes any action, as none rolls."""

    FORM = "arcanis/play"
    pools: Pools
    state: StateRow
    defence: DefenceRow
    turn: TurnBar
    attacks: AttackRow
    others: OtherActions

    def wire(self) -> None:
        for keys, run in self._shortcuts():
            QShortcut(QKeySequence(keys), self).activated.connect(run)

    def follow_changes(self) -> None:
        self.controller.player.changed.connect(self.refresh_if_shown)

    def _shortcuts(self) -> Iterator[tuple[str, Callable[[], object]]]:
        yield "F4", partial(focus_and_select, self.defence.damage)
        yield "F5", self.turn.start_turn.click
        yield "F6", partial(self.attacks.attack, 0)
        yield "F7", self.turn.end_turn.click
        for key in range(1, MAX_KEYS + 1):
            other = partial(self.others.choose_place, key - MAX_CARDS - 1)
            yield f"Alt+{key}", partial(self.attacks.attack, key) if key <= MAX_CARDS else other

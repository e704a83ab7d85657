"""Arcanis's Play tab, in the order of a post: the defence, and then the turn's actions."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLabel, QPushButton

from arpdesk.engine.commands import Edit
from arpdesk.gui.base.events import focus_and_select
from arpdesk.gui.characters.controller import Panel
from arpdesk.gui.characters.playing.pools import Pools
from arpdesk.gui.characters.playing.state_row import StateRow
from arpdesk.gui.characters.playing.tab import MAX_KEYS
from arpdesk.gui.characters.playing.turn_bar import TurnBar
from arpdesk.gui.systems.arcanis.play.attack_row import MAX_CARDS, AttackRow
from arpdesk.gui.systems.arcanis.play.defence_row import DefenceRow
from arpdesk.gui.systems.arcanis.play.other_actions import OtherActions
from arpdesk.gui.widgets.meters import PointsBar
from arpdesk.systems.arcanis.build.character import Citizen
from arpdesk.systems.arcanis.build.derive import ArcanisSheet


class ArcanisPlayTab(Panel[Citizen, ArcanisSheet]):
    """Plays a character, an airship or a stat block. A click takes any action, as none rolls."""

    FORM = "arcanis/play"
    pools: Pools
    action_count: QLabel
    actions_left: PointsBar
    repair: QPushButton
    state: StateRow
    defence: DefenceRow
    turn: TurnBar
    attacks: AttackRow
    others: OtherActions

    def wire(self) -> None:
        for keys, run in self._shortcuts():
            QShortcut(QKeySequence(keys), self).activated.connect(run)
        self.turn.shows_points = False
        self.repair.clicked.connect(self._repair)

    def refresh(self) -> None:
        sheet, is_ship = self.controller.player.sheet, self.sheet.is_ship
        if actions := sheet.encounter.rules.summarize(sheet.who).points:
            self.action_count.setText(f"{actions.current} / {actions.max}")
            self.actions_left.show_pool(actions)
        self.turn.rest.setVisible(not is_ship)
        self.repair.setVisible(is_ship)
        self.repair.setEnabled(sheet.is_alone)

    def _repair(self) -> None:
        play = self.controller.player
        play.do("repair", Edit(play.me, {"hp": self.sheet.life.max}))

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

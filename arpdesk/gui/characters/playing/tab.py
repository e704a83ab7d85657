"""The Play tab of any game. The editor puts the log and the command box beside it."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut

from arpdesk.gui.characters.controller import C, Panel, S
from arpdesk.gui.characters.playing.action_cards import ActionCards
from arpdesk.gui.characters.playing.pools import Pools
from arpdesk.gui.characters.playing.state_row import StateRow
from arpdesk.gui.characters.playing.turn_bar import TurnBar
from arpdesk.gui.characters.purse import Purse

MAX_KEYS = 9  # Alt+1 to Alt+9 choose a card


class PlayPanel(Panel[C, S]):
    """The base of a Play tab, for a game that uses none of the usual parts."""

    def wire(self) -> None:
        self.play = play = self.controller.player
        for purse in self.findChildren(Purse):
            purse.pay = lambda typed: play.run_line(f"money {typed}")
        for keys, run in self.shortcuts():
            QShortcut(QKeySequence(keys), self).activated.connect(run)

    def follow_changes(self) -> None:
        self.play.changed.connect(self.refresh_if_shown)  # it follows every change of character

    def shortcuts(self) -> Iterator[tuple[str, Callable[[], object]]]:
        """Yield the keys that work wherever the focus is, each with what it does."""
        return iter(())


class PlayTab(PlayPanel[C, S]):
    """Shows what a character has left and can do just now.

    A game subclasses it with a `FORM` of its own, which holds these parts among its own widgets.
    """

    FORM = "play/tab"
    pools: Pools
    turn: TurnBar
    state: StateRow
    cards: ActionCards

    def shortcuts(self) -> Iterator[tuple[str, Callable[[], object]]]:
        yield "F5", self.turn.start_turn.click
        yield "F6", self.cards.panel.roll.click
        yield "F7", self.turn.end_turn.click
        yield "Alt+Left", self.cards.panel.boost.stepDown
        yield "Alt+Right", self.cards.panel.boost.stepUp
        yield from ((f"Alt+{n + 1}", partial(self.cards.choose_place, n)) for n in range(MAX_KEYS))

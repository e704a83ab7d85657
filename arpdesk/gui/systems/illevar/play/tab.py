"""The tab that an Illevar player has open all evening."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QVBoxLayout

from arpdesk.gui.base.theme import px
from arpdesk.gui.characters.playing.tab import MAX_KEYS, PlayPanel
from arpdesk.gui.systems.illevar.play.checks import Checks
from arpdesk.gui.systems.illevar.play.hand import Hand
from arpdesk.gui.systems.illevar.play.items import Items
from arpdesk.gui.systems.illevar.play.slots import Slots
from arpdesk.gui.systems.illevar.play.turn_box import TurnBox
from arpdesk.gui.systems.illevar.play.vitals import Vitals
from arpdesk.systems.illevar.build.character import Adventurer
from arpdesk.systems.illevar.build.derive import AdventurerSheet

HIGH = 680  # from this height on, the parts are larger and keep further apart


class IllevarPlayTab(PlayPanel[Adventurer, AdventurerSheet]):
    """Lays out a character's pools, statuses, equipment, hand and items. The log is beside it."""

    FORM = "illevar/play"
    column: QVBoxLayout
    vitals: Vitals
    turn: TurnBox
    slots: Slots
    checks: Checks
    hand: Hand
    items: Items

    def wire(self) -> None:
        super().wire()
        for part in (self.turn, self.checks):
            part.setFixedWidth(px(206))
        self.hand.cost_shown.connect(self.vitals.diamonds.show_cost)
        self.slots.played.connect(self.hand.play_now)
        self.items.played.connect(self.hand.play_now)

    def shortcuts(self) -> Iterator[tuple[str, Callable[[], object]]]:
        yield "F4", self.vitals.suggest_an_attack
        yield "F5", self.turn.start_turn.click
        yield "F6", self.hand.play_card.click
        yield "F7", self.turn.end_turn.click
        yield "F8", partial(self.slots.attack, 0)
        yield "Shift+F8", partial(self.slots.attack, 1)
        yield "Alt+Left", partial(self.hand.choose_next, -1)
        yield "Alt+Right", partial(self.hand.choose_next, 1)
        yield from ((f"Alt+{n + 1}", partial(self.hand.choose_place, n)) for n in range(MAX_KEYS))

    def resizeEvent(self, _event: QResizeEvent) -> None:
        room = (self.parentWidget() or self).size()  # its own size depends on the outcome
        is_high = room.height() >= px(HIGH)
        self.column.setSpacing(px(14 if is_high else 7))
        self.checks.reminder.setVisible(is_high)
        self.checks.stats.set_shape((34, 40) if is_high else (26, 40), 4, is_column=True)
        self.slots.set_height(150 if is_high else 98)
        self.items.cards.set_shape((52, 52) if is_high else (42, 42), gap=6)

"""The tab that an Arcanist player has open all evening."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import cast

from arpdesk.core.sheet import ConditionLine
from arpdesk.engine.actions import AnyAction
from arpdesk.gui.base.events import focus_and_select
from arpdesk.gui.characters.playing.pools import Pools
from arpdesk.gui.characters.playing.state_row import StateRow
from arpdesk.gui.characters.playing.tab import PlayTab
from arpdesk.gui.characters.purse import Purse
from arpdesk.gui.play import state_chips
from arpdesk.gui.systems.arcanist.play.attacked_row import AttackedRow
from arpdesk.gui.systems.arcanist.play.checks_row import ChecksRow
from arpdesk.gui.systems.arcanist.play.wound_table import WoundTable, fill_wound_menu
from arpdesk.gui.widgets.chip_row import Chip
from arpdesk.systems.arcanist import rules
from arpdesk.systems.arcanist.build.character import Arcanist
from arpdesk.systems.arcanist.build.derive import ArcanistSheet
from arpdesk.systems.arcanist.build.state import DYING, LASTING_WOUNDS
from arpdesk.systems.arcanist.play import actions
from arpdesk.systems.arcanist.play.fighter import Fighter


class MarkedPools(Pools):
    """Shows Health with its four marks, the energy shield with its recharge, and the points."""

    def refresh(self) -> None:
        super().refresh()
        who, (health, shield, points) = cast(Fighter, self.who), self.meters.values()
        *upper, last = marks = rules.marks(maximum := who.maximum("health"))
        health.label.setText(f"Health · checks at {', '.join(map(str, upper))} and {last}")
        health.bar.marks = [mark / maximum for mark in marks if mark]
        shield.label.setText(f"Energy shield · +{who.stat('recharge')} a turn")
        points.label.setText("Protagonist points")
        shield.bar.is_life = points.bar.is_life = False
        points.bar.marks = [n / rules.MAX_POINTS for n in range(1, rules.MAX_POINTS)]
        for meter, share in ((health, 7), (shield, 5), (points, 4)):
            self.row.setStretchFactor(meter, share)


class ConditionRow(StateRow):
    """Shows the conditions and counters. A click on a wound offers to treat it."""

    def refresh(self) -> None:
        held, play = self.rules.conditions(self.fight, self.who), self.play
        wounds = [line for line in held if line.id in (*LASTING_WOUNDS, DYING)]
        others = state_chips.condition_chips(play, [line for line in held if line not in wounds])
        chips = [*map(self._wound, wounds), *others, *state_chips.counter_chips(play)]
        if cast(Fighter, self.who).left["protagonist"]:
            convert = partial(play.run_line, "convert 1")
            chips.append(Chip(f"Turn a point into {rules.XP_FOR_A_POINT} XP", convert))
        self.chips.show_chips(chips)

    def _wound(self, line: ConditionLine) -> Chip:
        fill = partial(fill_wound_menu, self.play, LASTING_WOUNDS.get(line.id, rules.MORTAL))
        return Chip(line.title, None, f"{line.text} Click to treat it.", "condition", fill)


def _heading(action: AnyAction) -> str:
    """The checks have a row of their own, and all that is no attack shares one heading."""
    if action.group == actions.CHECKS:
        return ""
    return action.group if action.group == actions.ATTACKS else "Moves and other actions"


class ArcanistPlayTab(PlayTab[Arcanist, ArcanistSheet]):
    """Shows the pools, the defences, every attack and check with its chance, and the wounds."""

    FORM = "arcanist/play"
    pools: MarkedPools
    state: ConditionRow
    attacked: AttackedRow
    checks: ChecksRow
    wounds: WoundTable
    purse: Purse

    def wire(self) -> None:
        super().wire()
        self.cards.heading_of = _heading
        self.cards.panel.circumstances.columns = 8
        self.cards.panel.circumstances.remembers = True

    def shortcuts(self) -> Iterator[tuple[str, Callable[[], object]]]:
        yield from super().shortcuts()
        yield "F4", partial(focus_and_select, self.attacked.damage)
        yield "F8", self.play.reroll

"""The tab on which a player composes a turn by its phases, and takes the opponent's."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import cast

from PySide6.QtWidgets import QComboBox, QLabel, QPushButton, QVBoxLayout

from arpdesk.engine.actions import AnyAction
from arpdesk.engine.rules import ASK_NEVER_ALWAYS
from arpdesk.gui.base.forms import caption, keep_tab_order, shortened
from arpdesk.gui.characters.playing.state_row import StateRow
from arpdesk.gui.characters.playing.tab import PlayTab
from arpdesk.gui.characters.purse import Purse
from arpdesk.gui.systems.tainted_arena.attacked_row import AttackedRow
from arpdesk.gui.systems.tainted_arena.summons import Summons
from arpdesk.gui.widgets.chip_row import Chip
from arpdesk.gui.widgets.labels import show_text
from arpdesk.systems.tainted_arena.build.character import Gladiator
from arpdesk.systems.tainted_arena.build.derive import ArenaSheet
from arpdesk.systems.tainted_arena.play.actions import BOOSTING, OFFENSIVE
from arpdesk.systems.tainted_arena.play.combatant import ArenaFight, Duelist
from arpdesk.systems.tainted_arena.play.reactions import COUNTERSPELL, REACTION
from arpdesk.systems.tainted_arena.play.summons import greater_summon_of
from arpdesk.systems.tainted_arena.rules import POOLS

PHASES = {BOOSTING: "Boosting phase", OFFENSIVE: "Offensive phase"}
ANY_TIME = "At any time"


def _heading(action: AnyAction) -> str:
    return PHASES.get(action.cost, ANY_TIME)


class StatsRow(StateRow):
    """Shows the present stats before the conditions, and marks those that a condition changes."""

    def first_chips(self) -> Iterator[Chip]:
        who = cast(Duelist, self.who)
        for id in (id for id in who.stats.sheet.steady if id not in POOLS):
            value = who.value(id)
            if value.value or id != "hit":
                is_changed = value.value != who.stats.sheet.steady[id].value
                line = f"gain +1 {id} for 3 turns"
                yield Chip(
                    f"{value.label} {value.text}",
                    partial(self.play.suggested.emit, line, "+1"),
                    f"{value.explanation or 0}. Click to change it for some turns.",
                    "condition" if is_changed else "chip",
                )


class ArenaPlayTab(PlayTab[Gladiator, ArenaSheet]):
    """Shows EP, LP and SP, the cards of each phase, the summons, and what fires by itself."""

    FORM = "tainted-arena/play"
    state: StatsRow
    actors: QVBoxLayout
    attacked: AttackedRow
    summons: Summons
    passives: QLabel
    reaction_label: QLabel
    reaction: QComboBox
    counterspell_label: QLabel
    counterspell: QComboBox
    purse: Purse
    house_pay: QPushButton

    def wire(self) -> None:
        super().wire()
        self.cards.heading_of, self.cards.panel_under = _heading, PHASES[OFFENSIVE]
        self.cards.headings = (*PHASES.values(), ANY_TIME)
        self.cards.panel.save_a_row()
        self._standing = {REACTION: self.reaction, COUNTERSPELL: self.counterspell}
        for id, box in self._standing.items():
            box.activated.connect(partial(self._set_standing, id))
        self.house_pay.clicked.connect(self._collect_pay)

    def shortcuts(self) -> Iterator[tuple[str, Callable[[], object]]]:
        yield from super().shortcuts()
        yield "F4", self.attacked.total.setFocus

    def refresh(self) -> None:
        who, character = cast(Duelist, self.play.sheet.who), self.character
        fight = cast(ArenaFight, self.play.sheet.encounter.fight)
        first = self.summons if greater_summon_of(fight, who) else self.cards  # it has its place
        if self.actors.indexOf(first):
            self.actors.removeWidget(first)
            self.actors.insertWidget(0, first)
            keep_tab_order(self, self)
        self._show_passives(who)
        self.house_pay.setVisible(bool(character.house and character.house_pay))
        house = shortened(character.house, 30)
        self.house_pay.setText(caption(f"Collect {character.house_pay} silver from {house}"))

    def _show_passives(self, who: Duelist) -> None:
        passive = [each for each in who.abilities.values() if each.use.title() not in PHASES]
        lines = (shortened(f"{each.name}: {each.words}", 200) for each in passive[:20])
        show_text(self.passives, "\n".join(lines), "muted")
        costly = [each for each in passive if each.use == "reaction" and (each.sp or each.counters)]
        is_asked = {
            REACTION: any(not each.counters for each in costly),
            COUNTERSPELL: any(each.counters for each in costly),
        }
        labels = self.reaction_label, self.counterspell_label
        for label, (id, box) in zip(labels, self._standing.items(), strict=True):
            label.setVisible(is_asked[id])
            box.setVisible(is_asked[id])
            answer = who.standing_answers.get(id, "")
            box.setCurrentText(ASK_NEVER_ALWAYS.get(answer, ASK_NEVER_ALWAYS["ask"]))

    def _set_standing(self, id: str, place: int) -> None:
        self.play.run_line(f"{id}s {list(ASK_NEVER_ALWAYS)[place]}")

    def _collect_pay(self) -> None:
        who = self.character
        self.play.run_line(f"money +{who.house_pay} Pay from {shortened(who.house, 100)}")

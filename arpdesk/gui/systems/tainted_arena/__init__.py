"""Tainted Arena's part of the window."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QLabel, QWidget

from arpdesk.gui.characters import ledger_panels
from arpdesk.gui.characters.adjustments import Adjustments
from arpdesk.gui.characters.controller import AnyController, AnyPanel, Panel
from arpdesk.gui.characters.game_view import GameCommand, GameView, open_stat_block, stat_block_tab
from arpdesk.gui.characters.ledger import Ledger
from arpdesk.gui.characters.one_of import OneOf
from arpdesk.gui.characters.parts import Score, class_rows, level_row
from arpdesk.gui.sharing import posting
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.systems.tainted_arena.build.character import ROLES, SILVER, XP, Gladiator, Role
from arpdesk.systems.tainted_arena.content import Ability, Class, Race
from arpdesk.toolkit.ledger import ListedSheet


class BuildTab(Panel[Gladiator, ListedSheet]):
    """Sets the race and the two classes, buys levels, and lists what each level brings."""

    FORM = "tainted-arena/build"
    race: OneOf
    primary: OneOf
    secondary: OneOf
    xp_left: QLabel
    history: RowList
    adjustments: Adjustments

    def wire(self) -> None:
        self.race.set_field("R&ace", "race", Race)
        self.primary.set_field("&Primary class", "primary", Class, explain=self._explain)
        self.secondary.set_field("&Secondary class", "secondary", Class, explain=self._explain)
        self.levels = {
            role: Score(
                self, f"{role}_level", range(role == "primary", 100), partial(self._set_level, role)
            )
            for role in ROLES
        }

    def refresh(self) -> None:
        who = self.character
        self.xp_left.setText(f"{who.balance(XP)} XP to spend")
        for role, level in self.levels.items():
            level.show(
                who.level(role), f"+1 for {who.next_price(role)} XP" if who.class_of(role) else ""
            )
            level.spin.setEnabled(bool(who.class_of(role)))
        self.history.set_rows([row for role in ROLES for row in self._rows(role)])

    def _explain(self, class_: Class) -> Iterator[Row]:
        return class_rows(class_, class_.levels, self.controller.library)

    def _rows(self, role: Role) -> list[Row]:
        """Return a row for each level of one class, with the abilities that it gives."""
        who, reached = self.character, self.character.level(role)
        if not (class_ := who.class_of(role)):
            return []
        gains = {
            n: [who.entry(id, Ability) for id in class_.levels.get(n, ())]
            for n in range(1, max([reached, *class_.levels, *class_.gains]) + 1)
        }
        return [
            level_row(class_, n, reached, cards)._replace(
                id=f"{role} {n}", title=f"{class_.name} {n}"
            )
            for n, cards in gains.items()
        ]

    def _set_level(self, role: Role, who: Gladiator, level: int) -> None:
        who.set_level(role, level)


class AbilitiesTab(ledger_panels.LinesTab):
    """Lists the character's attacks and abilities, and the stat blocks of its summons."""

    SECTIONS = ("Attacks", "Abilities", "Summons")


class LedgerTab(Panel[Gladiator, ListedSheet]):
    """Lists the XP and the silver that were earned and spent."""

    FORM = "tainted-arena/ledger"
    ledger: Ledger

    def wire(self) -> None:
        self.ledger.set_currencies({XP: "XP", SILVER: "silver"})


def _play(controller: AnyController, parent: QWidget) -> AnyPanel:
    from arpdesk.gui.systems.tainted_arena.play_tab import ArenaPlayTab  # it loads the engine

    return ArenaPlayTab(controller, parent)


def _gear(controller: AnyController, parent: QWidget) -> AnyPanel:
    from arpdesk.gui.systems.tainted_arena.gear_tab import GearTab

    return GearTab(controller, parent)


def _copy_sheet(controller: AnyController, _parent: QWidget) -> None:
    posting.copy_sheet(controller.session, controller.sheet, "bbcode")


COPY = GameCommand("Copy as &BBCode", "", _copy_sheet, "content-copy")
STAT_BLOCK_VIEW = GameView(
    play_tab=_play,
    tabs={"Stat block": stat_block_tab, "Gear": _gear},
    live_sheet=ledger_panels.LiveSheet,
    commands=[GameCommand("Ed&it…", "Ctrl+L", open_stat_block, "pencil-outline"), COPY],
    problem_tabs={},
)
VIEW = GameView(
    for_stat_blocks=STAT_BLOCK_VIEW,
    play_tab=_play,
    tabs={"Build": BuildTab, "Gear": _gear, "Abilities": AbilitiesTab, "Ledger": LedgerTab},
    live_sheet=ledger_panels.LiveSheet,
    commands=[COPY],
    problem_tabs={"ledger": LedgerTab, "gear": _gear},
)

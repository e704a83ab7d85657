"""Illevar's part of the window."""

from collections.abc import Iterator
from typing import ClassVar, TypeAlias

from PySide6.QtWidgets import QSpinBox, QWidget

from arpdesk.gui.characters import ledger_panels
from arpdesk.gui.characters.adjustments import Adjustments
from arpdesk.gui.characters.controller import CharacterController, Panel
from arpdesk.gui.characters.game_view import GameCommand, GameView
from arpdesk.gui.characters.one_of import OneOf
from arpdesk.gui.characters.parts import class_rows, level_row
from arpdesk.gui.widgets.rows import Row, RowList
from arpdesk.systems.illevar.build.character import Adventurer
from arpdesk.systems.illevar.build.derive import items_carried
from arpdesk.systems.illevar.content import CARRIED, EQUIPPED, STASH, Class
from arpdesk.toolkit.ledger import ListedSheet

Controller: TypeAlias = CharacterController[Adventurer, ListedSheet]


class BuildTab(Panel[Adventurer, ListedSheet]):
    """Sets the class and the level, and lists what each level brings."""

    FORM = "illevar/build"
    class_: OneOf
    level: QSpinBox
    history: RowList
    adjustments: Adjustments

    def wire(self) -> None:
        self.class_.set_field("Cl&ass", "class_", Class, explain=self._explain)

    def _explain(self, class_: Class) -> Iterator[Row]:
        return class_rows(class_, class_.levels, self.controller.library)

    def refresh(self) -> None:
        who, class_ = self.character, self.character.its_class
        levels = range(1, max([who.level, *class_.levels, *class_.gains]) + 1) if class_ else ()
        self.history.set_rows(
            [level_row(class_, n, who.level, who.gained_at(n)) for n in levels if class_]
        )


class GearTab(ledger_panels.GearTab):
    """Lists the cards that are equipped, carried or in the stash."""

    PLACES: ClassVar = {EQUIPPED: "Equipped", CARRIED: "Carried", STASH: "In the stash"}

    def headline(self) -> str:
        return (
            f"{items_carried(self.character)} of {self.character.options.item_limit} items carried"
        )


class CardsTab(ledger_panels.LinesTab):
    """Lists the attacks and abilities that the character can play."""

    SECTIONS = ("Attacks", "Abilities")


def level_up(controller: Controller, _parent: QWidget) -> None:
    """Raise the level by one, and say in the status bar what that brings."""
    before, level = controller.sheet, controller.character.level + 1
    controller.edit(f"level up to {level}", lambda who: setattr(who, "level", level))
    gains = [
        *map(str, before.changes_to(controller.sheet).values()),
        *(a.name for a in controller.character.gained_at(level)),
    ]
    controller.session.said.emit(", ".join(gains))


VIEW = GameView(
    tabs={"Build": BuildTab, "Gear": GearTab, "Cards": CardsTab},
    live_sheet=ledger_panels.LiveSheet,
    commands=[
        GameCommand("&Level up", "Ctrl+L", level_up, "arrow-up"),
        GameCommand("&Check…", "Ctrl+Shift+K", ledger_panels.roll_a_check),
    ],
    problem_tabs={"gear": GearTab},
)

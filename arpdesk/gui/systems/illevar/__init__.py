"""Illevar's part of the window."""

import random
from typing import Any, ClassVar

from PySide6.QtWidgets import QSpinBox, QWidget

from arpdesk.core.text import signed
from arpdesk.gui.characters import ledger_panels
from arpdesk.gui.characters.adjustments import Adjustments
from arpdesk.gui.characters.check_dialog import CheckDialog
from arpdesk.gui.characters.controller import CharacterController, Panel
from arpdesk.gui.characters.game_view import GameCommand, GameView
from arpdesk.gui.characters.one_of import OneOf
from arpdesk.gui.characters.parts import card_row, level_row
from arpdesk.gui.widgets.catalogue import Catalogue
from arpdesk.gui.widgets.rows import RowList
from arpdesk.systems.illevar import rules
from arpdesk.systems.illevar.build.character import Adventurer
from arpdesk.systems.illevar.build.derive import items_carried
from arpdesk.systems.illevar.content import CARRIED, EQUIPPED, STASH, Class, Item
from arpdesk.toolkit.ledger import ListedSheet


class BuildTab(Panel[Adventurer, ListedSheet]):
    FORM = "illevar/build"
    class_: OneOf
    level: QSpinBox
    history: RowList
    adjustments: Adjustments

    def wire(self) -> None:
        self.class_.choose("Cl&ass", "class_", Class)
        self.history.fit_contents()

    def refresh(self) -> None:
        who, class_ = self.character, self.character.its_class
        levels = range(1, max([who.level, *class_.levels]) + 1) if class_ else ()
        self.history.set_rows(
            [level_row(class_, n, who.level, who.gained_at(n)) for n in levels if class_]
        )


class GearTab(ledger_panels.GearTab):
    PLACES: ClassVar = {EQUIPPED: "Equipped", CARRIED: "Carried", STASH: "In the stash"}

    def headline(self) -> str:
        return (
            f"{items_carried(self.character)} of {self.character.options.item_limit} items carried"
        )


class CardsTab(ledger_panels.LinesTab):
    SECTIONS = ("Attacks", "Abilities")


def level_up(controller: CharacterController[Any, Any], _parent: QWidget) -> None:
    before, level = controller.sheet, controller.character.level + 1
    controller.edit(f"level up to {level}", lambda who: setattr(who, "level", level))
    gains = [
        *map(str, before.changes_to(controller.sheet).values()),
        *(a.name for a in controller.character.gained_at(level)),
    ]
    controller.session.said.emit(", ".join(gains))


def roll_a_check(controller: CharacterController[Any, Any], parent: QWidget) -> None:
    def roll(bonus: int, number: int) -> str:
        die = random.randint(1, 10)
        outcome = "passes" if rules.passes(die, bonus, number) else "fails"
        return f"d10 ({die}) {signed(bonus)} = {die + bonus}: {outcome}"

    stats = (controller.sheet.attributes[name.lower()] for name in rules.CHECKED)
    CheckDialog(
        parent, {stat.label: stat.value for stat in stats}, ("Against", 8), rules.chance, roll
    ).open()


def play_a_card(controller: CharacterController[Any, Any], parent: QWidget) -> None:
    who, points = controller.character, controller.sheet.pools["ability_points"].current
    items = [item for item in who.things(Item, CARRIED) if item.is_playable]
    cards = {card.id: card for card in (*(a for a in who.abilities if a.cost <= points), *items)}

    def play(id: str) -> None:
        controller.edit(
            f"play {cards[id].name}", lambda each: each.play(cards[id], controller.sheet.pools)
        )
        controller.session.said.emit(f"{cards[id].name}: {cards[id].words}")

    Catalogue(
        parent, "Play a card", [card_row(card) for card in cards.values()], play, "Play"
    ).open()


VIEW = GameView(
    tabs={"Build": BuildTab, "Gear": GearTab, "Cards": CardsTab},
    live_sheet=ledger_panels.LiveSheet,
    commands=[
        GameCommand("&Level up", "Ctrl+L", level_up, "arrow-up"),
        GameCommand("&Play a card…", "Ctrl+R", play_a_card),
        GameCommand("&Check…", "Ctrl+K", roll_a_check),
    ],
    problem_tabs={"gear": GearTab},
)

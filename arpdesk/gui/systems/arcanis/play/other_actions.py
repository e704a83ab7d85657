"""The cards for all that is no attack, with one more for each that can go to a teammate."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu

from arpdesk.engine.actions import AT_ENEMIES, AnyAction
from arpdesk.engine.commands import Command, Use
from arpdesk.engine.sheet_commands import UseFromSheet
from arpdesk.gui.base.forms import caption
from arpdesk.gui.play.card_grid import CardGrid
from arpdesk.gui.systems.arcanis.play.part import FighterPart
from arpdesk.systems.arcanis.play.actions import HEAL

FOR_A_TEAMMATE = " for a teammate"


class OtherActions(FighterPart):
    """Takes an action at a click. If there is a choice of teammate or of crew, a menu asks."""

    FORM = "arcanis/other_actions"
    grid: CardGrid

    def wire(self) -> None:
        self.grid.card_height = 66  # which has room for why it cannot be done
        self.grid.chosen.connect(self.choose)

    def refresh(self) -> None:
        self.grid.show_actions([*self._cards()], "")

    def choose_place(self, place: int) -> None:
        for action in self.grid.actions_shown[place : place + 1]:
            self.choose(action.id)

    def choose(self, id: str) -> None:
        place = [each.id for each in self.grid.actions_shown].index(id)
        card, me = self.grid.actions_shown[place], self.play.me
        action = replace(card, id=id.removesuffix(FOR_A_TEAMMATE) if card.aim == "ally" else id)
        if action.id != id and self.fight.is_solo:
            self.play.run_line(f"use {action.id.replace('_', ' ')} on a teammate")
        elif action.id != id:
            mates = self.others_for(action).items()
            self._take_one(place, [(name, Use(me, action.id, [to])) for to, name in mates])
        elif (by := action.circumstances.get("by")) and isinstance(by.choices, Mapping):
            use = partial(UseFromSheet, me, id, (), 0)
            self._take_one(place, [(f"By {n}", use({"by": k})) for k, n in by.choices.items()])
        else:
            self.play.do(card.name, UseFromSheet(me, id))

    def _cards(self) -> Iterator[AnyAction]:
        for action in self.rules.actions(self.fight, self.who):
            if action.aim not in AT_ENEMIES and action.id != HEAL:
                yield action
            if action.aim == "ally" and (self.fight.is_solo or self.others_for(action)):
                name = "Heal a teammate" if action.id == HEAL else action.name
                note = action.note if action.id == HEAL else "for a teammate instead"
                yield replace(action, id=action.id + FOR_A_TEAMMATE, name=name, note=note)

    def _take_one(self, place: int, choices: list[tuple[str, Command]]) -> None:
        take = partial(self.play.do, self.grid.actions_shown[place].name)
        if len(choices) == 1:
            take(choices[0][1])
            return
        menu = QMenu(self)
        menu.aboutToHide.connect(menu.deleteLater)
        for text, command in choices:
            menu.addAction(caption(text), partial(take, command))
        menu.setActiveAction(menu.actions()[0])
        menu.popup(self.grid.mapToGlobal(self.grid.card(place).bottomLeft()))

"""The Combat menu. Its single-letter keys work while no text is being typed."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QPushButton

from arpdesk import systems
from arpdesk.engine import commands, groups, log, posts
from arpdesk.engine.acting import HIDING
from arpdesk.engine.encounter import Encounter
from arpdesk.engine.fight import AnyCombatant
from arpdesk.forecast.whole_turn import choice_of_tactic
from arpdesk.gui.base.menus import add_checkable
from arpdesk.gui.combat.add_dialog import AddDialog
from arpdesk.gui.combat.library import LibraryDialog, Sharing
from arpdesk.gui.combat.preparation import PreparationDialog
from arpdesk.gui.sharing import posting

if TYPE_CHECKING:
    from arpdesk.gui.combat.page import CombatPage


def _press(button: QPushButton) -> None:
    if button.isVisible():
        button.click()


class CombatMenus:
    """Builds the Encounter, Turn and Selected menus, and runs what they offer."""

    def __init__(self, page: "CombatPage") -> None:
        self._page, self._controller = page, page.controller
        self.actions: dict[str, QAction] = {}
        turn = page.turn

        self.encounter_menu = menu = QMenu("&Encounter", page)
        self.sharing = Sharing(self._controller, page)
        self._add(menu, "Enc&ounter library…", "Ctrl+Shift+L", self.library)
        games = menu.addMenu("&New encounter")
        for id, about in systems.installed().items():
            self._add(games, about.name, "", partial(self._controller.show_new, id))
        self._add(menu, "Run it &again", "", self.again)
        self._add(menu, "Notes, treasure and &waves…", "", self.prepare)
        files = menu.addMenu("P&rint, export or import")
        for text, run in self.sharing.ways_out().items():
            self._add(files, text, "", partial(self._on_encounter, run))
        self._add(files, "&Import an encounter…", "", self.sharing.import_files)
        self._add(menu, "&Delete it", "", self._controller.delete)
        menu.addSeparator()
        self._add(menu, "Add co&mbatants…", "Ctrl+Shift+A", self.add)
        self._keeps_order = self._add(menu, "&Keep this order every round", "", self._keep_order)
        self._keeps_order.setCheckable(True)
        self._add(menu, "&Players' window", "Ctrl+Shift+P", page.show_players)
        self._add(menu, "&Copy the log as Markdown", "", self.copy_log)
        self._add(menu, "Copy the players' &log", "", partial(self.copy_log, public=True))
        self._add(menu, "Copy the &turn as a post", "F9", self._copy_post)
        self._add(menu, "Copy the turn for D&iscord", "", partial(self._copy_turn, bbcode=False))
        self._add(menu, "Copy the turn as &BBCode", "", partial(self._copy_turn, bbcode=True))
        self._with_secrets = menu.addAction("… with foes' numbers and the &GM's other lines")
        self._with_secrets.setCheckable(True)
        menu.addSeparator()
        self._add(menu, "&End the fight…", "Ctrl+Shift+W", self.end)

        self.turn_menu = menu = QMenu("&Turn", page)
        self._add(menu, "&End the turn", "E", turn.end_turn.click)
        self._add(menu, "P&lay the whole turn, or take over", "P", turn.whole_turn.click)
        self._add(menu, "Play only &this one", "Shift+P", partial(turn.whole_turn.press, True))
        self._add(menu, "&Next action", "PgDown", partial(turn.step, 1))
        self._add(menu, "&Previous action", "PgUp", partial(turn.step, -1))
        self._add(menu, "&Move", "M", partial(turn.choose, "move"))
        self._add(menu, "Aim at &all", "A", turn.aim_at_all)
        self._add(menu, "&Roll", "R", self._roll)
        self._add(menu, "Answer n&o", "N", self._decline)
        self._add(menu, "Take the latest &Willpower reroll", "W", self._reroll)
        self._add(menu, "&Instants…", "I", self._instants)

        self.selection_menu = menu = QMenu("&Selected", page)
        self._add(menu, "Edit c&ombatant", "O", self.edit)
        self._add(menu, "Add a &condition…", "C", self._add_condition)
        self._add(menu, "Re&vive", "", partial(self._on_selected, "revive", commands.Revive))
        self._add(menu, "&Hide or reveal", "H", self._hide)
        self._add(menu, "&Flee or return", "F", self._flee)
        self._add(menu, "Select the whole &group", "G", page.order.select_groups)
        self._add(menu, "Fo&ld or unfold the group", "Z", page.order.fold_selected)
        self._add(menu, "Act &together", "T", partial(self._tie, True))
        self._add(menu, "Act &alone", "Shift+T", partial(self._tie, False))
        self._add(menu, "Move &up", "Ctrl+Up", partial(self._shift, -1))
        self._add(menu, "Move &down", "Ctrl+Down", partial(self._shift, 1))
        self._add(menu, "&Remove", "Del", partial(self._on_selected, "remove", commands.Remove))
        menu.addSeparator()
        self._standing_menus: list[QMenu] = []
        menu.aboutToShow.connect(self._fill_standing_answers)

    def refresh(self) -> None:
        self._keeps_order.setChecked(self._controller.fight.keeps_order)
        for action in self.actions.values():
            action.setEnabled(self._page.isVisible())
        for action in self.turn_menu.actions():
            action.setEnabled(self._page.turn.isVisible())

    def add(self) -> None:
        AddDialog(self._controller, self._page).open()

    def library(self) -> None:
        LibraryDialog(self._controller, self._page).open()

    def prepare(self) -> None:
        PreparationDialog(self._controller, self._page).open()

    def _on_encounter(self, run: Callable[[Encounter], object]) -> None:
        run(self._controller.encounter)

    def again(self) -> None:
        self._controller.keep(self._controller.setup.again(self._controller.encounter))

    def edit(self) -> None:
        self._page.forecast_button.setChecked(False)  # it has the inspector's place
        self._page.inspector.start_editing()

    def _add_condition(self) -> None:
        self._page.inspector.refresh()  # it lags behind while the forecast hides it
        self._page.inspector.ask_for_a_condition()

    def copy_log(self, public: bool = False) -> None:
        encounter = self._controller.encounter
        lines = log.public(encounter.log, encounter.fight) if public else encounter.log
        title = log.PUBLIC_TITLE if public else encounter.name
        posting.copy(self._controller.session, log.markdown(title, lines))

    def _copy_turn(self, bbcode: bool) -> None:
        lines = posts.turn_post(self._controller.encounter, gm=self._with_secrets.isChecked())
        self._with_secrets.setChecked(False)  # or the next post would give them away too
        posting.copy_log(self._controller.session, "", lines, is_for_a_forum=bbcode)

    def _copy_post(self) -> None:
        self._copy_turn(self._controller.rules.post_style == "bbcode")

    def _add(self, menu: QMenu, text: str, shortcut: str, run: Callable[[], object]) -> QAction:
        action = self._controller.session.command(menu, text, run, shortcut)
        self.actions[text.replace("&", "").removesuffix("…")] = action
        return action

    def end(self) -> None:
        if self._controller.fight.status != "running":
            self._controller.refused.emit("This fight is not running.", None)
        elif self._controller.encounter.state.open:
            self._controller.refused.emit("Answer the open question first, or undo.", None)
        else:
            self._page.show_aftermath()

    def _keep_order(self) -> None:
        keeps = not self._controller.fight.keeps_order
        self._controller.do("keep the order", commands.KeepOrder(keeps))

    def _roll(self) -> None:
        turn = self._page.turn
        _press(turn.open_table.again if turn.open_table else turn.question.roll)

    def _decline(self) -> None:
        turn = self._page.turn
        turn.open_table.decline() if turn.open_table else _press(turn.question.decline)

    def _instants(self) -> None:
        turn = self._page.turn
        turn.open_table.open_offers() if turn.open_table else turn.offers.open_menu()

    def _reroll(self) -> None:
        offers = self._controller.encounter.state.offers
        if table := self._page.turn.open_table:
            table.open_offers()
        elif rerolls := [each for each in offers if each.offer.is_reroll]:
            self._controller.change(partial(Encounter.take, offer=rerolls[-1]))

    def _selected(self) -> list[AnyCombatant]:
        return [self._controller.fight.combatant(id) for id in self._page.order.selected]

    def _on_selected(self, verb: str, command: Callable[[list[str]], commands.Command]) -> None:
        if selected := self._selected():
            label = f"{verb} {', '.join(combatant.name for combatant in selected)}"
            self._controller.do(label, command([combatant.id for combatant in selected]))

    def _hide(self) -> None:
        on = not all(combatant.hidden for combatant in self._selected())
        self._on_selected("hide" if on else "reveal", partial(commands.Hide, on=on))

    def _flee(self) -> None:
        on = not all(combatant.fled for combatant in self._selected())
        self._on_selected("flee" if on else "bring back", partial(commands.Flee, on=on))

    def _tie(self, on: bool) -> None:
        self._on_selected("group" if on else "ungroup", partial(commands.Tie, on=on))

    def _shift(self, by: int) -> None:
        """Move the selection one place. Neighbours, such as a group, move as one."""
        order = self._controller.fight.combatants
        if not (selected := self._selected()):
            return
        first, last = order.index(selected[0]), order.index(selected[-1])
        if last - first >= len(selected):  # they are no neighbours
            last = first
        passed = first - 1 if by < 0 else last + 1
        if 0 <= passed < len(order):
            move = commands.Reorder(order[passed].id, last if by < 0 else first)
            self._controller.do(f"reorder {groups.title(order[first : last + 1])}", move)

    def _fill_standing_answers(self) -> None:
        while self._standing_menus:
            self.selection_menu.removeAction((old := self._standing_menus.pop()).menuAction())
            old.deleteLater()
        rules = self._controller.rules
        for question, standing in {
            **rules.standing_answers,
            **HIDING,
            **choice_of_tactic(rules),
        }.items():
            self._standing_menus.append(menu := self.selection_menu.addMenu(standing.label))
            usual = next(iter(standing.answers))
            held = {each.standing_answers.get(question, usual) for each in self._selected()}
            for answer, label in standing.answers.items():
                command = partial(commands.SetStandingAnswer, prompt=question, answer=answer)
                run = partial(self._on_selected, "answer for", command)
                add_checkable(menu, label, held == {answer}, run)

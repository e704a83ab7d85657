"""The Combat menu. Its single-letter keys work while no text is being typed."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QPushButton

from arpdesk import systems
from arpdesk.engine import log
from arpdesk.engine.fight import Combatant
from arpdesk.gui.combat.add_dialog import AddDialog
from arpdesk.gui.combat.end_dialog import EndDialog
from arpdesk.gui.combat.overrule_dialog import OverruleDialog
from arpdesk.gui.sharing import posting
from arpdesk.printing import chat_formats

if TYPE_CHECKING:
    from arpdesk.gui.combat.page import CombatPage


def _press(button: QPushButton) -> None:
    if button.isVisible():
        button.click()


class CombatMenus:
    def __init__(self, page: "CombatPage") -> None:
        self._page, self._controller = page, page.controller
        self.actions: dict[str, QAction] = {}
        turn, question = page.turn, page.turn.question

        self.encounter_menu = menu = QMenu("&Encounter", page)
        games = menu.addMenu("&New encounter")
        for id, about in systems.installed().items():
            self._add(games, about.name, "", partial(self._new, id))
        self._add(menu, "Run it &again", "", self.again)
        self._add(menu, "&Delete it", "", self._controller.delete)
        menu.addSeparator()
        self._add(menu, "Add co&mbatants…", "Ctrl+Shift+A", self.add)
        self._add(menu, "&Keep this order every round", "", self._keep_order).setCheckable(True)
        self._add(menu, "&Players' window", "Ctrl+Shift+P", page.show_players)
        self._add(menu, "&Copy the log as Markdown", "", self.copy_log)
        self._add(menu, "Copy the players' &log", "", partial(self.copy_log, public=True))
        self._add(menu, "Copy the turn for D&iscord", "", partial(self._copy_turn, bbcode=False))
        self._add(menu, "Copy the turn as &BBCode", "", partial(self._copy_turn, bbcode=True))
        self._with_secrets = menu.addAction("… with foes' numbers and the &GM's other lines")
        self._with_secrets.setCheckable(True)
        menu.addSeparator()
        self._add(menu, "&End the fight…", "Ctrl+Shift+W", self.end)

        self.turn_menu = menu = QMenu("&Turn", page)
        self._add(menu, "&End the turn", "E", turn.end_turn.click)
        self._add(menu, "&Next action", "PgDown", partial(turn.step, 1))
        self._add(menu, "&Previous action", "PgUp", partial(turn.step, -1))
        self._add(menu, "&Move", "M", partial(turn.choose, "move"))
        self._add(menu, "Aim at &all", "A", turn.aim_at_all)
        self._add(menu, "&Roll", "R", partial(_press, question.roll))
        self._add(
            menu,
            "Answer n&o",
            "N",
            partial(_press, question.decline),
        )
        self._add(menu, "Take the latest &Willpower reroll", "W", self._reroll)
        self._add(menu, "&Instants…", "I", turn.offers.open_menu)

        self.selection_menu = menu = QMenu("&Selected", page)
        self._add(menu, "&Overrule…", "O", self.overrule)
        self._add(menu, "Re&vive", "", lambda: self._on_selected("revive", "revive"))
        self._add(menu, "&Hide or reveal", "H", partial(self._flip, "hide", "hidden"))
        self._add(menu, "&Flee or return", "F", partial(self._flip, "flee", "fled"))
        self._add(menu, "Move &up", "Ctrl+Up", partial(self._shift, -1))
        self._add(menu, "Move &down", "Ctrl+Down", partial(self._shift, 1))
        self._add(menu, "&Remove", "Del", lambda: self._on_selected("remove", "remove"))
        menu.addSeparator()
        self._habit_menus: list[QMenu] = []
        menu.aboutToShow.connect(self._offer_habits)

    def refresh(self) -> None:
        self.actions["Keep this order every round"].setChecked(self._controller.fight.keeps_order)
        for action in self.actions.values():
            action.setEnabled(self._page.isVisible())
        for action in self.turn_menu.actions():
            action.setEnabled(self._page.turn.isVisible())

    def add(self) -> None:
        AddDialog(self._controller, self._page).open()

    def again(self) -> None:
        self._controller.keep(self._controller.setup.again(self._controller.encounter))

    def overrule(self) -> None:
        for combatant in (self._selected() or list(filter(None, [self._controller.fight.active])))[
            :1
        ]:
            OverruleDialog(self._controller, self._page, combatant).open()

    def copy_log(self, public: bool = False) -> None:
        encounter = self._controller.encounter
        lines = log.public(encounter.log, encounter.fight) if public else encounter.log
        posting.copy(
            self._controller.session,
            log.markdown(log.PUBLIC_TITLE if public else encounter.name, lines),
        )

    def _copy_turn(self, bbcode: bool) -> None:
        session, fight = self._controller.session, self._controller.fight
        lines = log.latest_turn(self._controller.encounter.log)
        lines = lines if self._with_secrets.isChecked() else log.public(lines, fight)
        self._with_secrets.setChecked(False)  # or the next post would give them away too
        if bbcode:
            posting.copy(session, chat_formats.log_bbcode(lines))
        else:
            posting.copy_for_discord(session, log.markdown(log.PUBLIC_TITLE, lines))

    def _add(self, menu: QMenu, text: str, shortcut: str, run: Callable[[], object]) -> QAction:
        action = self._controller.session.command(menu, text, run, shortcut)
        self.actions[text.replace("&", "").removesuffix("…")] = action
        return action

    def _new(self, game: str) -> None:
        self._controller.show(
            self._controller.setup.new(self._controller.session.campaign.game(game))
        )

    def end(self) -> None:
        if self._controller.fight.status != "running":
            self._controller.refused.emit("This fight is not running.", None)
        elif self._controller.encounter.scene.open:
            self._controller.refused.emit("Answer the open question first, or undo.", None)
        else:
            EndDialog(self._controller, self._page).open()

    def _keep_order(self) -> None:
        self._controller.do(
            "keep the order", "keep_order", on=not self._controller.fight.keeps_order
        )

    def _reroll(self) -> None:
        rerolls = [o for o in self._controller.encounter.scene.openings if o.offer.is_reroll]
        if rerolls:
            self._controller.change(lambda encounter: encounter.take(rerolls[-1]))

    def _selected(self) -> list[Combatant]:
        return [self._controller.fight.combatant(id) for id in self._page.order.selected]

    def _on_selected(self, verb: str, act: str, **arguments: object) -> None:
        if selected := self._selected():
            label = f"{verb} {', '.join(combatant.name for combatant in selected)}"
            self._controller.do(
                label, act, ids=[combatant.id for combatant in selected], **arguments
            )

    def _flip(self, act: str, flag: str) -> None:
        on = not all(getattr(combatant, flag) for combatant in self._selected())
        self._on_selected(act if on else "bring back", act, on=on)

    def _shift(self, by: int) -> None:
        for combatant in self._selected()[:1]:
            place = self._controller.fight.combatants.index(combatant) + by
            self._controller.do(
                f"reorder {combatant.name}", "reorder", id=combatant.id, place=place
            )

    def _offer_habits(self) -> None:
        while self._habit_menus:
            self.selection_menu.removeAction((old := self._habit_menus.pop()).menuAction())
            old.deleteLater()
        for question, habit in self._controller.rules.habits.items():
            self._habit_menus.append(menu := self.selection_menu.addMenu(habit.label))
            held = {f.habits.get(question, next(iter(habit.answers))) for f in self._selected()}
            for answer, label in habit.answers.items():
                action = menu.addAction(label)
                action.setCheckable(True)
                action.setChecked(held == {answer})
                action.triggered.connect(
                    lambda _=False, q=question, a=answer: self._on_selected(
                        "set a standing answer for", "habit", question=q, answer=a
                    )
                )

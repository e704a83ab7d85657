"""The right side of every Play tab: the log, any open question, and the command box."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QLabel, QMenu, QPushButton, QToolButton, QWidget

from arpdesk.engine import posts
from arpdesk.engine.encounter import Encounter
from arpdesk.engine.prompts import Roll
from arpdesk.engine.replay import OpenPrompt
from arpdesk.gui.base.events import leave_undo_to_the_window
from arpdesk.gui.base.forms import LiveForm
from arpdesk.gui.base.screen_readers import announce
from arpdesk.gui.play.command_box import CommandBox
from arpdesk.gui.play.narrator import Narrator
from arpdesk.gui.play.play_controller import PlayController
from arpdesk.gui.play.unsettled_bar import UnsettledBar
from arpdesk.gui.widgets.chip_row import Chip, ChipRow
from arpdesk.gui.widgets.labels import show_text, tell
from arpdesk.gui.widgets.log_view import LogView

MAX_SAID = 4  # lines


class LogPanel(LiveForm):
    """Shows what has happened and what to say aloud, asks the rules' questions, and takes lines."""

    FORM = "play/log"
    real_dice: QToolButton
    copy: QToolButton
    undo: QToolButton
    fight_name: QLabel
    log: LogView
    unsettled: UnsettledBar
    say: QLabel
    question: QFrame
    question_title: QLabel
    question_detail: QLabel
    choices: ChipRow
    offers: ChipRow
    refusal: QLabel
    allow: QPushButton
    box: CommandBox

    undo_wanted = Signal()

    def __init__(self, play: PlayController, parent: QWidget) -> None:
        super().__init__(parent)
        self._play, preferences = play, play.session.preferences
        self._allow: Callable[[], object] | None = None
        self._narrator, self._heard = Narrator(), play.latest
        self.box.run, self.box.completions = self._run, self._completions
        self.box.escaped.connect(play.cancel)
        self.allow.clicked.connect(self._do_it_anyway)
        self.undo.clicked.connect(self.undo_wanted)
        self.real_dice.setChecked(play.session.preference("real_dice") == "on")
        self.real_dice.toggled.connect(lambda on: preferences.setValue("real_dice", "on" * on))
        self.copy.setMenu(menu := QMenu(self))
        for what, is_whole in (("this turn", False), ("the whole log", True)):
            menu.addAction(f"Copy {what} for Discord", partial(self._copy, is_whole, False))
            menu.addAction(f"Copy {what} for a forum", partial(self._copy, is_whole, True))
        self._send = play.session.command(
            menu, "Send the duel to the other player…", self._send_duel
        )
        QShortcut(QKeySequence("F9"), self).activated.connect(self._copy_post)
        leave_undo_to_the_window(self.log)
        play.changed.connect(self.refresh_if_shown)
        play.refused.connect(self._refuse)
        play.suggested.connect(self.box.suggest)

    def refresh(self) -> None:
        sheet, encounter = self._play.sheet, self._play.sheet.encounter
        self.log.show_lines(shown := sheet.log)
        # A purchase is no step of the GM's fight, so that fight's log does not show it.
        latest, logged = self._play.latest, shown[-len(self._play.latest) :]
        said = [line.text for line in latest if line.kind == "say" or line not in logged]
        show_text(self.say, "\n".join(said[-MAX_SAID:]))
        elsewhere = " It waits for the GM." if encounter.state.open and not sheet.waiting else ""
        stage = f"In the GM's fight: {encounter.fight.stage}.{elsewhere}"
        self._send.setVisible(sheet.who.in_duel)
        if sheet.who.in_duel:
            stage = "\n".join(posts.duel_in_brief(encounter))
        show_text(self.fight_name, "" if sheet.is_alone else stage)
        self.unsettled.show_fight(self._play.session, encounter, sheet.id)
        self._show_question(waiting := sheet.waiting)
        asked = waiting.question._replace(detail=self.question_detail.text()) if waiting else None
        self._narrator.follow(self, sheet.id, shown, asked)
        if latest is not self._heard:
            self._heard = latest
            announce(self, "\n".join(line.text for line in latest if line not in logged))
        offers = [(each.offer, partial(Encounter.take, offer=each)) for each in sheet.offers]
        take = self._play.take_offer
        self.offers.show_chips(
            [Chip(o.label, partial(take, o.label, t), o.detail) for o, t in offers]
        )
        self.offers.setVisible(bool(offers))
        self._refuse("", None)

    def _show_question(self, open: OpenPrompt | None) -> None:
        self.question.setVisible(bool(open))
        if not open:
            self.box.setPlaceholderText(self._play.sheet.encounter.rules.line_hint)
            return
        question, answer, is_roll = open.question, self._play.answer, isinstance(open.prompt, Roll)
        chips = [
            Chip(
                f"{choice.label} ({key})",
                partial(answer, partial(Encounter.answer, value=choice.value)),
            )
            for key, choice in (*enumerate(question.choices, 1), ("N", question.declines))
            if choice
        ]
        if isinstance(roll := open.prompt, Roll):
            chips.append(Chip(f"Roll {roll.count}d{roll.sides} for me", lambda: self._run("")))
        if self._play.sheet.is_alone:
            chips.append(Chip("Cancel (Esc)", self._play.cancel))
        self.choices.show_chips(chips)
        self.question_title.setText(question.title)
        everyone = self._play.sheet.encounter.fight.combatants
        is_private = any(each.has_secret_numbers for each in everyone)
        # In the GM's fight, the words for a roll may hold a foe's Evasion.
        show_text(
            self.question_detail,
            "" if is_roll and is_private else question.detail,
        )
        self.box.setPlaceholderText(
            "Type your die, or press Enter to roll" if is_roll else "Type your answer's key"
        )
        self.box.setFocus()

    def _run(self, line: str) -> bool:
        return bool(line or self._play.sheet.waiting) and self._play.run_line(line)

    def _completions(self, typed: str) -> Iterable[str]:
        sheet = self._play.sheet
        return () if sheet.waiting else sheet.completions(typed)

    def _refuse(self, reason: str, allow: Callable[[], object] | None) -> None:
        self._allow = allow
        tell(self.refusal, reason)
        self.allow.setVisible(bool(allow))

    def _do_it_anyway(self) -> None:
        if self._allow and self._allow():
            self.box.clear()
            self.box.setFocus()

    def _send_duel(self) -> None:
        from arpdesk.gui.sharing import posting

        posting.send_duel(self._play.session, self, self._play.sheet.encounter)

    def _copy_post(self) -> None:
        self._copy(False, self._play.sheet.encounter.rules.post_style == "bbcode")

    def _copy(self, is_whole: bool, is_for_a_forum: bool) -> None:
        from arpdesk.gui.sharing import posting  # it is not needed at the start

        sheet = self._play.sheet
        title, copied = (sheet.who.name, sheet.log) if is_whole else ("", sheet.post)
        posting.copy_log(self._play.session, title, copied, is_for_a_forum)

"""Play on the open character's sheet, as the widgets of any game's Play tab see it."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from arpdesk.core.errors import Refusal
from arpdesk.core.text import sentence
from arpdesk.engine.acting import AgainstTheRules
from arpdesk.engine.answering import Answers, answer_typed, is_answer
from arpdesk.engine.commands import Command, Use
from arpdesk.engine.encounter import Encounter
from arpdesk.engine.log import Line
from arpdesk.gui.base.session import Session
from arpdesk.storage.fights.sheet_play import SheetPlay

Step = Callable[[Answers], list[Line]]


class PlayController(QObject):
    """Gives the Play tab's commands to `SheetPlay`, and reports their results and refusals."""

    changed = Signal()
    refused = Signal(str, object)  # the reason, and perhaps a function that does it anyway
    suggested = Signal(str, str)  # a line for the command box, and the part of it to select

    def __init__(self, session: Session, id: str, parent: QObject) -> None:
        super().__init__(parent)
        self.session, self._sheet = session, SheetPlay(session.campaign, id)
        self.latest: list[Line] = []  # what the last step logged, until anything else changes
        self._is_stepping = self.has_real_dice = self._is_stale = False

    @property
    def sheet(self) -> SheetPlay:
        """The character in play. It catches up here, so an edit on another tab is not slowed."""
        if self._is_stale:
            self._is_stale, state = False, self._sheet.encounter.state
            with suppress(Refusal):  # another program has deleted it, which the page reports
                self._sheet.follow()
            if self._sheet.encounter.state is not state:
                self.latest = []
        return self._sheet

    @property
    def me(self) -> str:
        """The character's id as a combatant."""
        return self.sheet.who.id

    def follow(self, id: str) -> None:
        """Show this character as it now stands."""
        if not self._is_stepping:
            self._is_stale = True
            if id != self._sheet.id:
                with suppress(Refusal):
                    self._sheet, self.latest = SheetPlay(self.session.campaign, id), []
            self.changed.emit()

    def do(self, label: str, *commands: Command, dice: str = "") -> bool:
        """Run commands as one step, with any real dice that were typed for them."""
        anyway = None
        if isinstance(commands[0], Use):
            anyway = partial(self.do, label, replace(commands[0], allowed_by_gm=True), dice=dice)
        return self._start(
            lambda answers: self.sheet.do(label, *commands, answers=answers), dice, anyway
        )

    def run_line(self, line: str, dice: str = "") -> bool:
        """Run a typed line or, while a question is open, take the line as its answer."""
        if is_answer(self.sheet.waiting, line):
            return self.answer(partial(answer_typed, line), bool(line.strip()))
        allowed = re.sub(r"(?i)(?= +(?:dice|die) +\d)|$", " anyway", line, count=1)
        anyway = partial(self.run_line, allowed, dice)
        return self._start(partial(self.sheet.run_line, line), dice, anyway)

    def answer(self, answer: Callable[[Encounter], object], is_real: bool = True) -> bool:
        """Answer the open question. If the program rolls one die, it rolls the rest too."""
        self.has_real_dice &= is_real
        return self._step(lambda answers: self.sheet.resume("", answer, answers))

    def take_offer(self, label: str, take: Callable[[Encounter], object]) -> bool:
        return self._step(lambda answers: self.sheet.resume(label, take, answers))

    def reroll(self) -> bool:
        return self._step(self.sheet.reroll)

    def cancel(self) -> None:
        self.sheet.cancel()
        self.latest = []
        self.changed.emit()

    def _start(self, step: Step, dice: str, anyway: Callable[[], object] | None) -> bool:
        if not re.fullmatch(r"\s*(?:(?:\d{1,4}|\?)(?:[\s,+]+|$))*", dice):
            self.refused.emit("Type the faces of your dice, or leave the box empty.", None)
            return False
        self.has_real_dice = False
        typed = re.findall(r"\d+|\?", dice)  # the program rolls a die that is given as ?
        return self._step(step, [None if each == "?" else int(each) for each in typed], anyway)

    def _step(
        self,
        step: Step,
        faces: Sequence[int | None] = (),
        anyway: Callable[[], object] | None = None,
    ) -> bool:
        always = self.session.preference("real_dice") == "on"
        answers = Answers.in_person(faces, always or self.has_real_dice)
        self._is_stepping = True  # the step announces itself, and one refresh is enough
        try:
            self.latest, self.has_real_dice = step(answers), answers.asks_for_dice
        except Refusal as refusal:
            self.refused.emit(
                sentence(str(refusal)), isinstance(refusal, AgainstTheRules) and anyway
            )
            return False
        finally:
            self._is_stepping = False
        if not self.sheet.is_alone:  # a step that changes no sheet still changes the fight
            self.session.announce_step()
        self.changed.emit()
        return True

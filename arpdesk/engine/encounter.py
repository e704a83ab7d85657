"""A fight with its history: the one door through which it changes."""

import re
from collections.abc import MutableSequence, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from arpdesk.core.character import Character, Options
from arpdesk.core.errors import Refusal
from arpdesk.core.model import new_id
from arpdesk.core.system import System
from arpdesk.engine.commands import Act
from arpdesk.engine.fight import Fight
from arpdesk.engine.log import Line
from arpdesk.engine.replay import Answer, Open, Opening, ReplayResult, replay
from arpdesk.engine.rules import rules_of

# What is raised by parts of a saved fight that do not fit together.
MISFITS = (LookupError, TypeError, AttributeError, ValueError, ArithmeticError, AssertionError)


class HistoryStep(NamedTuple):
    """A snapshot from before the latest act, and that act's answers.

    The act stays open to change until the next begins, which is what lets a reroll or an Instant
    reach back into it.
    """

    label: str
    fight: Fight[Any]
    logged: int = 0  # how many lines of the log come before the act
    act: Act | None = None
    answers: tuple[Answer, ...] = ()


@dataclass
class Encounter:
    game: System[Any]
    name: str
    options: Options  # for the acts to come
    id: str = field(default_factory=new_id)
    seed: str = field(default_factory=new_id)
    cast: dict[str, Character] = field(default_factory=dict)
    lines: list[Line] = field(default_factory=list)
    timeline: MutableSequence[HistoryStep] = field(default_factory=list)
    at: int = 0

    def __post_init__(self) -> None:
        self.rules = rules_of(self.game)
        self.timeline = self.timeline or [
            HistoryStep("", Fight(options=self.options, cast=self.cast))
        ]
        self.go_to(self.at)

    @property
    def fight(self) -> Fight[Any]:
        return self.scene.fight

    @property
    def log(self) -> list[Line]:
        return self.lines[: self.timeline[self.at].logged] + self.scene.lines

    @property
    def undoable(self) -> str:
        return self.timeline[self.at].label

    @property
    def redoable(self) -> str:
        try:
            return self.timeline[self.at + 1].label if self.at + 1 < len(self.timeline) else ""
        except Refusal:  # the step is damaged, which Redo will report
            return "the next step"

    def go_to(self, at: int) -> None:
        try:
            self.scene, self.at = self._replay(self.timeline[at]), at
        except MISFITS as error:  # it played once, so its file has been changed since
            raise Refusal(f"That step of the fight is damaged ({error!r}).") from error

    def undo(self) -> None:
        self.go_to(self.at - 1)

    def redo(self) -> None:
        self.go_to(self.at + 1)

    def casting(self, character: Character) -> str:
        """Keep the character as it is now, and return the key under which acts can name it."""
        key = next((key for key, held in self.cast.items() if held is character), new_id())
        self.cast[key] = character
        return key

    def do(self, label: str, act: str, /, **arguments: Any) -> None:
        """A refusal leaves the fight as it was."""
        if self.fight.status == "ended":
            raise Refusal("This fight has ended. Run it again, or start a new encounter.")
        deed, moment = Act(act, arguments), self.timeline[self.at]
        if not (waiting := self.scene.open):
            lines = self.scene.lines
            self._record(HistoryStep(label, self._settled(), moment.logged + len(lines), deed))
            self.lines[moment.logged :] = lines
        elif deed.can_interrupt:
            self._answer(label, [*self.scene.answers, Answer(waiting.key, deed, "interruption")])
        else:
            raise Refusal("Answer the open question first, or undo.")

    def answer(self, value: Any) -> None:
        waiting = self._waiting()
        label = f"{waiting.who.name}'s {waiting.what}"
        self._answer(label, [*self.scene.answers, Answer(waiting.key, value)])

    def roll(self) -> None:
        self.answer(self._waiting().program_roll)

    def call_out(self, typed: str) -> None:
        """Real dice: each face, or their total."""
        question = self._waiting().question
        count, sides = question.dice, question.sides
        called = [int(n) for n in re.findall(r"\d+", typed)] if len(typed) < 500 else []
        if re.fullmatch(r"\d[\d\s,+]*", typed) and (
            (len(called) == count and all(1 <= face <= sides for face in called))
            or (len(called) == 1 and count <= called[0] <= count * sides)
        ):
            self.answer(called)
        elif count == 1:
            raise Refusal(f"A d{sides} shows 1 to {sides}.")
        else:
            raise Refusal(
                f"Type each die, or the total of {count}d{sides}: {count} to {count * sides}."
            )

    def take(self, opening: Opening) -> None:
        taken = Answer(opening.key, opening.offer.value)
        self._answer(opening.offer.label, [*self.scene.answers[: opening.place], taken])

    def close(self) -> None:
        """End the fight for good: its wounds are written back once, so there is no way back in."""
        self.do("", "finish")
        self.lines = self.log
        # The list of combatants and "Run it again" need their sheets, but no portraits.
        keys = dict.fromkeys(combatant.cast for combatant in self.fight.combatants)
        self.cast = {key: self.cast[key].model_copy(update={"portrait": ""}) for key in keys}
        self.timeline = [HistoryStep("", replace(self.fight, cast=self.cast), len(self.lines))]
        self.go_to(0)

    def _waiting(self) -> Open:
        if not self.scene.open:
            raise Refusal("Nothing is being asked.")
        return self.scene.open

    def _answer(self, label: str, answers: Sequence[Answer]) -> None:
        self._record(self.timeline[self.at]._replace(label=label, answers=tuple(answers)))

    def _replay(self, moment: HistoryStep) -> ReplayResult:
        fight = replace(moment.fight, library=self.game.library)
        return replay(self.rules, fight, moment.act, moment.answers, self.seed)

    def _record(self, moment: HistoryStep) -> None:
        scene = self._replay(moment)
        self.scene, self.at = scene, self.at + 1
        self.timeline[self.at :] = [moment._replace(answers=tuple(scene.answers))]

    def _settled(self) -> Fight[Any]:
        """The fight as it stands. It shares with the last snapshot whoever has not changed."""
        old = {combatant.id: combatant for combatant in self.timeline[self.at].fight.combatants}
        combatants = [old[f.id] if old.get(f.id) == f else f for f in self.fight.combatants]
        return replace(self.fight, combatants=combatants, options=self.options)

"""Running a command with the answers given so far, up to the first prompt that has none."""

import random
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, cast

from arpdesk.engine.commands import Command
from arpdesk.engine.fight import AnyCombatant, AnyFight
from arpdesk.engine.log import Line, LogWriter
from arpdesk.engine.prompts import A, AnyPrompt, Offer, Opportunity, Prompt, Question, Roll
from arpdesk.engine.rules import AnyRules
from arpdesk.engine.table import Event, Fields, Table

AT_THE_START = ""  # the key of an interruption that runs before its command
STEP_ENDS = "step ends"  # the key of the mark that `Table.end_step` leaves among the answers


class Answer(NamedTuple):
    """The answer to a prompt, or a command that ran while that prompt was waiting."""

    key: str  # of its prompt: who was asked, the prompt's id, and any dice
    value: int | str | Sequence[int] | Command
    by: Literal["user", "program", "interruption"] = "user"


class OpenPrompt(NamedTuple):
    """The first prompt that has no answer."""

    key: str
    prompt: AnyPrompt
    question: Question[int | str]
    program_roll: Sequence[int] = ()  # what the program rolls, if the user leaves it the dice


class OpenOffer(NamedTuple):
    """An offer that can still be taken, with the place among the answers where that would go."""

    key: str
    place: int
    offer: Offer


@dataclass
class ReplayResult:
    """A fight as far as its latest command has got."""

    fight: AnyFight
    answers: list[Answer] = field(default_factory=list)  # the user's that fitted, and the program's
    lines: list[Line] = field(default_factory=list)
    offers: list[OpenOffer] = field(default_factory=list)  # made since the user last answered
    open: OpenPrompt | None = None


class _Unanswered(Exception):
    """Stops a command at a prompt that only the user can answer."""


def replay(
    rules: AnyRules, fight: AnyFight, command: Command, answers: Sequence[Answer], seed: str
) -> ReplayResult:
    """Run a command on a copy of the fight."""
    table = _ReplayTable(rules, ReplayResult(fight.copy()), answers, seed)
    with suppress(_Unanswered):
        table.run_interruptions(AT_THE_START)
        table.run(command)
    return table.result


class _ReplayTable(LogWriter, Table):
    """A table that hands out saved answers in order, and keeps a log."""

    def __init__(
        self, rules: AnyRules, result: ReplayResult, answers: Sequence[Answer], seed: str
    ) -> None:
        super().__init__(result.fight, result.lines)
        self.result, self._rules, self._given, self._seed = result, rules, list(answers), seed
        self._opportunities, self._asks_for_every_die = 0, False
        self._set_aside: set[str] = set()  # the keys of offers

    def run(self, command: Command) -> None:
        """Run a command, or an interruption inside one, whose log then goes on as it was."""
        outer = self.topic, self._asks_for_every_die
        self._asks_for_every_die = command.from_sheet or self.result.fight.is_solo
        command.run(self._rules, self.result.fight, self)
        self.topic, self._asks_for_every_die = outer

    def emit(self, event: Callable[[*Fields], Event], *fields: *Fields) -> None:
        event(*fields).write(self)

    def dice(self, roll: Roll[AnyCombatant]) -> Sequence[int]:
        # A roll depends only on the seed and on how often this combatant has made it. So Undo
        # does not reroll: with another target or another stack, the die shows the same number.
        who, count, sides = roll.who, roll.count, roll.sides
        who.rolled[roll.id] = nth = who.rolled.get(roll.id, 0) + 1
        chance = random.Random(f"{self._seed} {who.id} {roll.id} {nth}")
        faces = [chance.randint(1, sides) for _ in range(count)]

        self.run_interruptions(key := f"{who.id} {roll.id} {count}d{sides}")
        if answer := self._next(key):
            faces = list(cast(Sequence[int], answer.value))
            if not count <= sum(faces) <= count * sides or min(faces) < 1:
                raise ValueError(f"{count}d{sides} cannot show {faces}")
        elif self._asks_for_every_die or (
            not roll.is_automatic and who.standing_answers.get("dice") != "program"
        ):
            raise self._stop(OpenPrompt(key, roll, roll.question(), faces))
        self._accept(answer or Answer(key, faces, "program"))
        return faces

    def ask(self, prompt: Prompt[AnyCombatant, A]) -> A:
        self.run_interruptions(key := f"{prompt.who.id} {prompt.id}")
        question, answer = prompt.question(), self._next(key)
        possible, standing = question.values, prompt.who.standing_answers.get(prompt.id, "")
        if not answer or answer.value not in possible:
            if len(possible) > 1 and standing not in question.standing:
                raise self._stop(OpenPrompt(key, prompt, question))
            value = question.standing[standing] if len(possible) > 1 else possible[0]
            answer = Answer(key, value, "program")
        self._accept(answer)
        return cast(A, answer.value)

    def offer(self, opportunity: Opportunity) -> str | None:
        self._opportunities += 1
        key, offers = f"{opportunity.id} {self._opportunities}", opportunity.offers()
        if (answer := self._next(key)) and any(answer.value == offer.value for offer in offers):
            self._accept(answer)
            return str(answer.value)
        # Of the same offer made twice, the earlier one stands, since it comes in time for more.
        known = {each.offer.value for each in self.result.offers if each.key not in self._set_aside}
        place = len(self.result.answers)
        self.result.offers += [OpenOffer(key, place, o) for o in offers if o.value not in known]
        return None

    def set_offers_aside(self, group: str) -> None:
        for place, (key, at, offer) in enumerate(self.result.offers):
            if key not in self._set_aside and not offer.is_reroll:
                self.result.offers[place] = OpenOffer(key, at, offer._replace(group=group))
        self._set_aside |= {each.key for each in self.result.offers}

    def end_step(self) -> None:
        self._accept(self._next(STEP_ENDS) or Answer(STEP_ENDS, "", "program"))

    def run_interruptions(self, key: str) -> None:
        """Run the commands that the user gave while this prompt was waiting."""
        while (answer := self._next(key)) and isinstance(answer.value, Command):
            self.result.offers.clear()  # taking one would go back to before this
            self._accept(answer)
            self.run(answer.value)

    def _next(self, key: str) -> Answer | None:
        return self._given[0] if self._given and self._given[0].key == key else None

    def _accept(self, answer: Answer) -> None:
        self.result.answers.append(answer)
        if self._given and self._given[0] is answer:
            del self._given[0]
        if answer.by == "user":
            self.result.offers.clear()

    def _stop(self, open: OpenPrompt) -> _Unanswered:
        self.result.open = open
        return _Unanswered()

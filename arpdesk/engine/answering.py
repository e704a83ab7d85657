"""Answers prompts from dice and decisions that were given beforehand, as a sheet gives them."""

import re
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from arpdesk.core.errors import Refusal
from arpdesk.core.text import fold
from arpdesk.engine.encounter import Encounter
from arpdesk.engine.prompts import Roll
from arpdesk.engine.replay import OpenOffer, OpenPrompt


@dataclass
class Answers:
    """The real dice and the decisions for some commands, and what happens when they run out."""

    faces: deque[int | None]  # the program rolls a die that is None
    decisions: deque[int | str]
    asks_for_dice: bool = False  # or else the program rolls them
    asks_questions: bool = False  # or else it declines, or takes the first choice
    asks_for_surprises: bool = False  # which are rolls that the user could not see coming

    @classmethod
    def unattended(
        cls, faces: Iterable[int | None] = (), decisions: Iterable[int | str] = ()
    ) -> "Answers":
        """Return answers that see every command through, as the command line needs."""
        return cls(deque(faces), deque(decisions))

    @classmethod
    def in_person(cls, faces: Iterable[int | None] = (), asks_for_dice: bool = False) -> "Answers":
        """Return answers for the window. One who types a real die is asked for any others."""
        given = deque[int | None](faces)
        return cls(
            given,
            deque(),
            asks_for_dice or bool(given),
            asks_questions=True,
            asks_for_surprises=True,
        )

    def give(self, encounter: Encounter, who: str = "", until: str | None = None) -> None:
        """Answer prompts while they are `who`'s, and stop at the one whose key is `until`."""
        while (open := encounter.state.open) and (not who or open.prompt.who.is_played_by(who)):
            answer = self.roll if isinstance(open.prompt, Roll) else self._decide
            if open.key == until or not answer(encounter, open):
                return

    def roll(self, encounter: Encounter, open: OpenPrompt) -> bool:
        """Answer an open roll, or return False if its dice have to be asked for."""
        faces, roll = self.faces, open.prompt
        assert isinstance(roll, Roll)
        if faces and ((faces[0] or 0) > roll.sides or (self.asks_for_dice and len(faces) == 1)):
            encounter.enter_dice(str(faces.popleft()))  # it is the total of all the dice
        elif faces:
            given = (faces.popleft() if faces else None for _ in open.program_roll)
            pairs = zip(given, open.program_roll, strict=True)
            encounter.enter_dice(" ".join(str(b if a is None else a) for a, b in pairs))
        elif self.asks_for_dice or (roll.is_a_surprise and self.asks_for_surprises):
            self.asks_for_dice = True
            return False
        else:
            encounter.answer(open.program_roll, by="program")
        return True

    def _decide(self, encounter: Encounter, open: OpenPrompt) -> bool:
        if self.decisions:
            encounter.answer(self.decisions.popleft())
        elif self.asks_questions:
            return False
        else:
            encounter.answer((open.question.declines or open.question.choices[0]).value, "program")
        return True


def offer_named(offers: Sequence[OpenOffer], line: str) -> OpenOffer | None:
    """Return the latest offer that a typed word takes, if there is one."""
    fitting = (each for each in reversed(offers) if line and each.offer.word == line.lower())
    return next(fitting, None)


def is_answer(open: OpenPrompt | None, line: str) -> bool:
    """Return whether a typed line answers an open prompt, rather than giving a command."""
    if not open:
        return False
    return bool(re.fullmatch(r"(?i)[\d ,]*|y|yes|n|no", line.strip())) or fold(line) in _named(open)


def answer_typed(line: str, encounter: Encounter) -> None:
    """Answer with dice, or a choice's number or word. An empty line rolls, or takes the default."""
    if not (open := encounter.state.open):
        raise Refusal("The sheet has changed, so that action was cancelled. Nothing was spent.")
    question, text = open.question, fold(line)
    if isinstance(open.prompt, Roll):
        encounter.enter_dice(text) if text else encounter.answer(open.program_roll, "program")
    elif text in _named(open):
        encounter.answer(_named(open)[text])
    elif text in ("n", "no") or (not text and question.declines):
        encounter.answer(question.values[-1])
    else:
        place = int(text[:9]) if text.isdecimal() else 1 if text in ("", "y", "yes") else 0
        if not 0 < place <= len(question.choices):
            raise Refusal(f"Type a number from 1 to {len(question.choices)}.")
        encounter.answer(question.choices[place - 1].value)


def _named(open: OpenPrompt) -> dict[str, int | str]:
    """Return a question's answers by the words that name them, such as "miss" and "it missed"."""
    choices = filter(None, (*open.question.choices, open.question.declines))
    names = ((fold(str(name)), c.value) for c in choices for name in (c.value, c.label))
    return {name: value for name, value in names if name[:1].isalpha()}

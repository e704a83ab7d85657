"""Reading a fight aloud: what has just happened, and what is asked now."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtWidgets import QWidget

from arpdesk.engine.log import Line
from arpdesk.engine.prompts import Question
from arpdesk.gui.base.screen_readers import announce

MAX_LINES = 12


class Narrator:
    """Announces the lines that a log has gained, and then any new prompt."""

    def __init__(self) -> None:
        self._subject = self._prompt = ""
        self._lines: Sequence[Line] = ()

    def follow(
        self, source: QWidget, subject: str, lines: Sequence[Line], asked: Question[Any] | None
    ) -> None:
        """`subject` says whose log this is. One that has just been opened is not read out."""
        prompt = _in_words(asked) if asked else ""
        before = self._lines if subject == self._subject else lines
        recent = range(max(0, len(lines) - MAX_LINES), len(lines))
        new = [lines[at].text for at in recent if at >= len(before) or lines[at] != before[at]]
        if new or prompt != self._prompt:
            announce(source, "\n".join(new))
            announce(source, prompt)
        self._subject, self._lines, self._prompt = subject, lines, prompt


def _in_words(question: Question[Any]) -> str:
    keyed = (*enumerate(question.choices, 1), ("N", question.declines))
    answers = (f"{choice.label} ({key})" for key, choice in keyed if choice)
    return "\n".join(filter(None, [question.title, question.detail, *answers]))

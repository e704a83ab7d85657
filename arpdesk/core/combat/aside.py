"""Damage and healing away from any fight, by the fight's own rules."""

import random
from collections.abc import Callable, Sequence
from typing import Any

from arpdesk.core.combat.fight import Fight, Fighter
from arpdesk.core.combat.rules import Combat
from arpdesk.core.combat.table import Question, Table, Text
from arpdesk.core.member import Member


class _Aside(Table):
    """Away from any fight, the program rolls, and what can be declined is."""

    def __init__(self) -> None:
        self.notes: list[str] = []

    def dice(self, who: Fighter, what: str, count: int, sides: int, ask: object) -> Sequence[int]:
        return [random.randint(1, sides) for _ in range(count)]

    def choose(self, who: Fighter, what: str, ask: Callable[[], Question], at: Any = None) -> Any:
        question = ask()
        return (question.declines or question.choices[0]).value

    def note(
        self, text: Text, *about: Fighter, private: bool = False, public: Text | None = None
    ) -> None:
        self.notes.append(text())


def type_on_sheet(rules: Combat[Any], character: Member, text: str) -> str:
    """Damage or healing on a sheet is a fight of one, written back at once."""
    fighter, table = rules.enlist(character.checked_copy()), _Aside()
    rules.typed(Fight(options=character.options, fighters=[fighter]), table, fighter, text)
    rules.write_back(fighter, character)
    return " · ".join(filter(None, table.notes)).replace(f"{character.name}: ", "") or "No effect"

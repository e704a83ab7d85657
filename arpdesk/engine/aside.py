"""Damage and healing away from any fight, by the fight's own rules."""

import random
from collections.abc import Callable, Sequence
from typing import Any

from arpdesk.core.character import Character
from arpdesk.engine.fight import Combatant, Fight
from arpdesk.engine.rules import CombatRules
from arpdesk.engine.table import Question, Table, Text


class _Aside(Table):
    """Away from any fight, the program rolls, and what can be declined is."""

    def __init__(self) -> None:
        self.notes: list[str] = []

    def dice(self, who: Combatant, what: str, count: int, sides: int, ask: object) -> Sequence[int]:
        return [random.randint(1, sides) for _ in range(count)]

    def choose(self, who: Combatant, what: str, ask: Callable[[], Question], at: Any = None) -> Any:
        question = ask()
        return (question.declines or question.choices[0]).value

    def note(
        self, text: Text, *about: Combatant, private: bool = False, public: Text | None = None
    ) -> None:
        self.notes.append(text())


def type_on_sheet(rules: CombatRules[Any], character: Character, text: str) -> str:
    """Damage or healing on a sheet is a fight of one, written back at once."""
    combatant, table = rules.make_combatant(character.checked_copy()), _Aside()
    rules.typed(Fight(options=character.options, combatants=[combatant]), table, combatant, text)
    rules.write_back(combatant, character)
    return " · ".join(filter(None, table.notes)).replace(f"{character.name}: ", "") or "No effect"

"""How a side plays when nobody is at the table."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from math import floor
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, TypeAlias

from arpdesk.core.character import Options
from arpdesk.engine.fight import AnyCombatant, AnyFight, C, Fight, Opts, Side
from arpdesk.engine.prompts import A, AnyPrompt, Opportunity, Prompt, Roll
from arpdesk.engine.rules import CombatRules
from arpdesk.engine.table import Table

MAX_TARGETS = 3  # a forecast has no positions, so an area is taken to hold this many
MAX_ACTIONS = 20  # in a turn, in case some cost nothing


class Tactic(ABC, Generic[C, Opts]):
    """Makes one side's choices in a forecast.

    It keeps no memory that changes them, so a fight depends on its dice alone.
    """

    title: ClassVar[str]
    text: ClassVar[str]
    reaches_all: ClassVar[bool] = False  # whether an action on several is on all, by the rules

    def __init__(self, rules: CombatRules[C, Opts, Any]) -> None:
        self.rules = rules

    @abstractmethod
    def take_turn(self, fight: Fight[C, Opts], table: "TacticTable", actor: C) -> None: ...

    def answer(self, fight: Fight[C, Opts], prompt: AnyPrompt) -> int | str:
        """Answer as the standing answer "always" would, or else with the first choice."""
        question = prompt.question()
        return question.standing.get("always", question.values[0])

    def react(self, fight: Fight[C, Opts], opportunity: Opportunity) -> str | None:
        """Return the value of an offer to take, if any."""
        return None

    def enemies(self, fight: Fight[C, Opts], actor: C) -> list[C]:
        """Return those whom the actor still has to beat."""
        return self.rules.standing(fight, actor.side)


AnyTactic: TypeAlias = Tactic[AnyCombatant, Options]


class Tactics(NamedTuple):
    """A game's tactics. Its `tactics` module defines them as TACTICS."""

    kinds: Mapping[str, type[Tactic[Any, Any]]]  # the first is the default
    ignores: str  # what the forecast leaves out, besides the GM's abilities
    keeps_positions: bool = False


class TacticTable(Table):
    """A table that rolls every die, leaves every prompt to a tactic, and keeps no log."""

    def __init__(self, fight: AnyFight, sides: Mapping[Side, AnyTactic], chance: Random) -> None:
        self._fight, self._sides, self._random = fight, sides, chance.random

    def dice(self, roll: Roll[AnyCombatant]) -> Sequence[int]:
        if roll.count == 1:
            return (floor(self._random() * roll.sides) + 1,)
        return [floor(self._random() * roll.sides) + 1 for _ in range(roll.count)]

    def ask(self, prompt: Prompt[AnyCombatant, A]) -> A:
        return self._sides[prompt.who.side].answer(self._fight, prompt)  # type: ignore[return-value]

    def offer(self, opportunity: Opportunity) -> str | None:
        who = opportunity.reactor
        return self._sides[who.side].react(self._fight, opportunity) if who else None

    def within_reach(self, actor: C, enemies: list[C]) -> list[C]:
        """Return the enemies that the actor may go for now, with those that it must go for first.

        A tactic asks before each action, and stops if there are none. In a forecast, all are.
        """
        forced = self._sides[actor.side].rules.must_attack(actor)
        return sorted(enemies, key=lambda enemy: enemy.id not in forced) if forced else enemies

    def any_of(self, combatants: Sequence[C]) -> C:
        return combatants[floor(self._random() * len(combatants))]

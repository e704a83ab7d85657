"""Ready-made rules for a game whose combatants are pools and statuses."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from pydantic import Field

from arpdesk.core.content import Entry
from arpdesk.core.errors import Refusal
from arpdesk.core.model import LARGEST
from arpdesk.core.sheet import ConditionLine, Pool, Sheet
from arpdesk.core.text import look_up, number
from arpdesk.engine.actions import AT_ENEMIES, Action, Plan
from arpdesk.engine.commands import Command, Rest
from arpdesk.engine.fight import AnyCombatant, Combatant, Fight, Opts
from arpdesk.engine.rules import CombatantSummary, CombatRules, Toggle
from arpdesk.engine.solo import SELF, Recovery
from arpdesk.engine.table import Event, Log, Table
from arpdesk.toolkit.ledger import MAX_STATUSES, LedgerCharacter

_TYPED = re.compile(r"\s*(?:[-−–]\s*(\d{1,6})(?![\d.,])(.*)|\+\s*(\d{1,6})\s*)")

Char = TypeVar("Char", bound=LedgerCharacter)
S = TypeVar("S", bound=Sheet)
StatId = TypeVar("StatId", bound=str)  # a Literal of the ids of a game's attributes and pools
E = TypeVar("E", bound=Entry)


class SheetStats(NamedTuple, Generic[Char, S]):
    """The character that a combatant was made from, and its sheet."""

    character: Char
    sheet: S


@dataclass
class PoolChanged(Event):
    """A pool has gone up or down. The players are not told a foe's numbers."""

    who: AnyCombatant
    label: str
    before: int
    after: int

    def write(self, log: Log) -> None:
        text = f"{self.who.name}: {self.label} {number(self.before)} → {number(self.after)}"
        log.note(text, self.who, private=self.who.has_secret_numbers)


@dataclass(slots=True, kw_only=True)
class PoolCombatant(Combatant[SheetStats[Char, S]], Generic[Char, S, StatId]):
    """A combatant with the pools of its sheet, and statuses that each have a number."""

    left: dict[StatId, int] = field(default_factory=dict)  # by pool; the first is its life
    statuses: dict[str, int] = field(default_factory=dict)  # the number is 0 if it has none
    done: dict[str, int] = field(default_factory=dict)  # what it has used of this turn

    def stat(self, id: StatId) -> int:
        return self.stats.sheet.attributes[id].value

    def maximum(self, pool: StatId) -> int:
        return self.stats.sheet.pools[pool].max

    def change(self, table: Table, pool: StatId, by: int, floor: int = 0) -> int:
        """Move a pool within its bounds, and return by how much it moved."""
        before = self.left[pool]
        self.left[pool] = after = max(min(floor, before), min(before + by, self.maximum(pool)))
        if after != before:
            table.emit(PoolChanged, self, self.stats.sheet.pools[pool].label, before, after)
        return abs(after - before)


C = TypeVar("C", bound=PoolCombatant[Any, Any, Any])


class Refill(Recovery):
    """The one choice after a fight in a game that has no rule for rest."""

    refill: bool = Field(default=False, title="Everyone recovers fully")

    def commands(self, character: LedgerCharacter) -> list[Command]:
        return [Rest(SELF)] if self.refill else []


class PoolCombatRules(CombatRules[C, Opts, Char]):
    """Does the bookkeeping of pools and statuses. A game adds its actions and its damage."""

    statuses: ClassVar[Mapping[str, tuple[str, str]]] = {}  # each one's name and effect, by id
    lasting: ClassVar[Sequence[str]]  # the pools whose losses outlast a fight
    passing: ClassVar[Sequence[str]] = ()  # those whose losses a sheet keeps until the fight ends
    outlasting: ClassVar[Sequence[str]] = ()  # the statuses that the end of a fight leaves
    recovery: ClassVar[type[Recovery]] = Refill
    life_states: ClassVar[Sequence[str]] = ("up", "down")
    typed_hint = "−5, +5"

    @abstractmethod
    def list_actions(self, fight: Fight[C, Opts], actor: C) -> Iterable[Action[C]]:
        """Return the actions as they would be if the actor were up."""

    @abstractmethod
    def hurt(self, fight: Fight[C, Opts], table: Table, target: C, amount: int, words: str) -> None:
        """Apply typed damage, with any words that followed its number."""

    @abstractmethod
    def state(self, combatant: C) -> str:
        """Return the word for how the combatant is down, or "" while it is up."""

    def heal(self, table: Table, target: C, amount: int) -> None:
        target.change(table, self.lasting[0], amount)

    def rest(self, table: Table, combatant: C, minutes: int | None) -> None:
        """Refill every pool. These games have no rule for rest, so any rest is enough."""
        if self.is_dead(combatant):
            raise Refusal("The dead cannot rest.")
        for pool in (*self.lasting, *self.passing):
            combatant.change(table, pool, combatant.maximum(pool) - combatant.left[pool])

    def from_sheet(self, character: Char, sheet: Sheet) -> C:
        left = {id: pool.current for id, pool in sheet.pools.items()}
        stats, play = SheetStats(character, sheet), {k: copy(v) for k, v in character.play}
        return self.combatant(name=character.name, stats=stats, left=left, **play)

    def named_attack(self, chosen: Mapping[str, str], attacks: Sequence[E]) -> E:
        """Return the attack that `arpdesk odds` names, or else the first."""
        names = {key: attack for attack in attacks for key in (attack.name, attack.id)}
        return look_up(chosen["attack"], names, "attack") if "attack" in chosen else attacks[0]

    def restore_stats(self, combatant: C, fresh: C) -> None:
        combatant.stats, pools = fresh.stats, fresh.stats.sheet.pools
        if combatant.left.keys() != pools.keys():
            raise ValueError(f"{combatant.name} has other pools than its sheet")
        # Another program may have sorted the keys, and the first is its life.
        combatant.left = {id: combatant.left[id] for id in pools}

    def write_back(self, fight: Fight[C, Opts], combatant: C, character: Char) -> None:
        if len(combatant.statuses) > MAX_STATUSES:
            raise Refusal(f"A sheet holds at most {MAX_STATUSES} conditions.")
        for name in type(character.play).model_fields:
            setattr(character.play, name, copy(getattr(combatant, name)))
        for pool in (*self.lasting, *self.passing):
            if lost := combatant.maximum(pool) - combatant.left[pool]:
                character.lost[pool] = lost
            else:
                character.lost.pop(pool, None)

    def end_fight(self, table: Table, combatant: C) -> None:
        """Clear the state of play, but for the `outlasting` statuses, and refill what passes."""
        kept = {id: n for id, n in combatant.statuses.items() if id in self.outlasting}
        for name, value in type(combatant.stats.character.play)():
            setattr(combatant, name, value)
        combatant.statuses = kept
        combatant.left |= {pool: combatant.maximum(pool) for pool in self.passing}

    def new_fight(self, table: Table, combatant: C) -> None:
        self.end_fight(table, combatant)

    def renew_limits(self, combatant: C) -> None:
        combatant.done = {}

    def renew_turn(self, combatant: C) -> None:
        combatant.done = {}

    def is_up(self, combatant: C) -> bool:
        return not self.state(combatant)

    def takes_turns(self, combatant: C) -> bool:
        return self.is_up(combatant)

    def status_name(self, combatant: C, id: str) -> str:
        """Return a status's name. One that the GM made up is its own id."""
        return self.statuses[id][0] if id in self.statuses else id

    def tags(self, combatant: C) -> list[str]:
        """Return the conditions that the combatant's row shows."""
        named = ((self.status_name(combatant, id), n) for id, n in combatant.statuses.items())
        return [f"{name} {n}" if n else name for name, n in named]

    def summarize(self, combatant: C) -> CombatantSummary:
        life, *others = self.pools(combatant).values()
        points = next((pool for pool in others if pool.max), None)
        state, tags = self.state(combatant), self.tags(combatant)
        return CombatantSummary(combatant.stats.sheet.summary, life, None, points, "", state, tags)

    def initiative(self, combatant: C) -> tuple[int, ...]:
        return (combatant.joined,)

    def start_fight(self, fight: Fight[C, Opts]) -> bool:
        fight.keeps_order = True  # the order is the GM's to arrange
        return False

    def end_turn(self, fight: Fight[C, Opts], table: Table, combatant: C) -> None:
        combatant.done = {}

    def actions(self, fight: Fight[C, Opts], actor: C) -> list[Action[C]]:
        down = "" if self.is_up(actor) else f"{actor.name} cannot act."
        for action in (actions := list(self.list_actions(fight, actor))):
            action.barred = down or action.barred
            action.max_boost = action.max_boost and min(action.max_boost, LARGEST)  # for the file
        return actions

    def perform(self, table: Table, plan: Plan[C], action: Action[C]) -> None:
        actor = plan.actor
        others = ", ".join(target.name for target in plan.targets if target is not actor)
        aim = f" {'at' if action.aim in AT_ENEMIES else 'on'} {others}" if others else ""
        table.heading(f"{actor.name}: {action.name}{aim}", actor, *plan.targets)
        table.count_use(actor, action.name)
        action.perform(table, plan)

    def apply_typed(self, fight: Fight[C, Opts], table: Table, target: C, text: str) -> None:
        if not (match := _TYPED.fullmatch(text)):
            raise Refusal(f"Type {self.typed_hint}.")
        damage, words, healing = match[1], (match[2] or "").strip(), match[3]
        if healing:
            table.heading(f"{target.name} heals {healing}", target)
            self.heal(table, target, int(healing))
        else:
            table.heading(f"{target.name} takes {damage} {words}".strip(), target)
            self.hurt(fight, table, target, int(damage), words)

    def attributes(self, combatant: C) -> dict[str, tuple[str, int]]:
        attributes = combatant.stats.sheet.attributes
        return {id: (value.label, value.value) for id, value in attributes.items()}

    def pools(self, combatant: C) -> dict[str, Pool]:
        pools = combatant.stats.sheet.pools
        return {id: Pool(pools[id].label, n, pools[id].max) for id, n in combatant.left.items()}

    def set_pool(self, fight: Fight[C, Opts], combatant: C, pool: str, value: int) -> None:
        combatant.left[pool] = min(value, combatant.maximum(pool))

    def set_life(self, fight: Fight[C, Opts], combatant: C, life: str) -> None:
        pool = self.lasting[0]
        combatant.left[pool] = max(1, combatant.left[pool]) if life == "up" else 0

    def toggles(self, fight: Fight[C, Opts], combatant: C) -> list[Toggle]:
        held = {id: (self.status_name(combatant, id), "") for id in combatant.statuses}
        return [Toggle(id, *words, id in held) for id, words in {**held, **self.statuses}.items()]

    def conditions(self, fight: Fight[C, Opts], combatant: C) -> list[ConditionLine]:
        return [
            line._replace(name=f"{line.name} {combatant.statuses.get(line.id) or ''}".strip())
            for line in super().conditions(fight, combatant)
        ]

    def toggle(self, fight: Fight[C, Opts], combatant: C, id: str, on: bool) -> None:
        """The GM may also type a status's name, with its number after it, as in "Stun 3"."""
        name, _, count = id.rpartition(" ")
        name, n = (name, int(count)) if name and count.isdecimal() and len(count) < 3 else (id, 0)
        ids = {known.lower(): id for id, (known, _) in self.statuses.items()}
        if on:
            combatant.statuses[ids.get(name.lower(), name)] = n
        else:
            combatant.statuses.pop(id if id in combatant.statuses else name, None)

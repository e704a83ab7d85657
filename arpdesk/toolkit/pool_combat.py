"""A ready frame for a game whose combatants are pools, statuses and a list of deeds."""

import re
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple, TypeVar

from pydantic import Field

from arpdesk.core.content import Entry
from arpdesk.core.errors import Refusal
from arpdesk.core.model import LARGEST, Recovery
from arpdesk.core.sheet import Pool
from arpdesk.core.text import look_up, number
from arpdesk.engine.fight import Combatant, Fight
from arpdesk.engine.rules import CombatantSummary, CombatRules, Move, Plan, Toggle, aimed, check
from arpdesk.engine.table import Table
from arpdesk.toolkit.ledger import LedgerCharacter

_TYPED = re.compile(r"\s*(?:[-−–]\s*(\d{1,6})(?![\d.,])(.*)|\+\s*(\d{1,6})\s*)")


class CombatStats(NamedTuple):
    character: Any
    sheet: Any


@dataclass(slots=True, kw_only=True)
class PoolCombatant(Combatant):
    left: dict[str, int] = field(default_factory=dict)  # by pool; the first is its life
    statuses: dict[str, int] = field(default_factory=dict)  # with a number, or 0
    done: dict[str, int] = field(default_factory=dict)  # in this turn
    consumed: dict[str, int] = field(default_factory=dict)

    def stat(self, id: str) -> int:
        value: int = self.stats.sheet.attributes[id].value
        return value

    def most(self, pool: str) -> int:
        maximum: int = self.stats.sheet.pools[pool].max
        return maximum

    def change(self, table: Table, pool: str, by: int, floor: int = 0) -> int:
        """Move a pool within its bounds, log it, and say by how much it moved."""
        before = self.left[pool]
        self.left[pool] = after = max(min(floor, before), min(before + by, self.most(pool)))
        if after != before:
            label, private = self.stats.sheet.pools[pool].label, self.side == "foes"
            table.note(
                lambda: f"{self.name}: {label} {number(before)} → {number(after)}",
                self,
                private=private,
            )
        return abs(after - before)


C = TypeVar("C", bound=PoolCombatant)
E = TypeVar("E", bound=Entry)


class Deed(NamedTuple):
    move: Move
    do: Callable[[Table, Plan[Any]], object]


class Refill(Recovery):
    refill: bool = Field(default=False, title="Everyone recovers fully")

    def apply(self, character: LedgerCharacter) -> None:
        if self.refill:
            character.refill()


class PoolCombatRules(CombatRules[C]):
    statuses: ClassVar[Mapping[str, str]] = {}  # those that the GM can set, with what they do
    lasting: ClassVar[Sequence[str]]  # the pools whose losses go back to the sheet
    recovery: ClassVar[type[Recovery]] = Refill
    lives: ClassVar[Sequence[str]] = ("up", "down")
    typed_hint = "−5, +5"

    @abstractmethod
    def deeds(self, fight: Fight[C], actor: C) -> Iterable[Deed]: ...

    @abstractmethod
    def hurt(self, fight: Fight[C], table: Table, target: C, amount: int, words: str) -> None:
        """Typed damage, with any words that followed its number."""

    @abstractmethod
    def state(self, combatant: C) -> str:
        """Why it is down, or nothing while it is up."""

    def heal(self, table: Table, target: C, amount: int) -> None:
        target.change(table, self.lasting[0], amount)

    def contender(self, character: LedgerCharacter, sheet: Any) -> C:
        left = {id: pool.current for id, pool in sheet.pools.items()}
        return self.combatant(name=character.name, stats=CombatStats(character, sheet), left=left)

    def named(self, chosen: Mapping[str, str], attacks: Sequence[E]) -> E:
        """The attack that `arpdesk odds` names, or else the first."""
        names = {key: attack for attack in attacks for key in (attack.name, attack.id)}
        return look_up(chosen["attack"], names, "attack") if "attack" in chosen else attacks[0]

    def stats(self, combatant: C, fresh: C) -> Any:
        return fresh.stats

    def check(self, combatant: C) -> None:
        if combatant.left.keys() != combatant.stats.sheet.pools.keys():
            raise ValueError(f"{combatant.name} has other pools than its sheet")
        # Another program may have sorted the keys, and the first is its life.
        combatant.left = {id: combatant.left[id] for id in combatant.stats.sheet.pools}

    def is_up(self, combatant: C) -> bool:
        return not self.state(combatant)

    def takes_turns(self, combatant: C) -> bool:
        return self.is_up(combatant)

    def tags(self, combatant: C) -> list[str]:
        return [f"{name} {n}" if n else name for name, n in combatant.statuses.items()]

    def glance(self, combatant: C) -> CombatantSummary:
        life, *others = self.pools(combatant).values()
        points = next((pool for pool in others if pool.max), None)
        summary = combatant.stats.sheet.summary
        return CombatantSummary(
            summary, life, None, points, "", self.state(combatant), self.tags(combatant)
        )

    def write_back(self, combatant: C, character: Any) -> None:
        for pool in self.lasting:
            character.lost[pool] = combatant.most(pool) - combatant.left[pool]
        for id, count in combatant.consumed.items():
            character.use_up(id, count)

    def initiative(self, combatant: C) -> tuple[int, ...]:
        return (combatant.joined,)

    def open(self, fight: Fight[C], opening: str) -> bool:
        fight.keeps_order = True  # it is the GM's
        return False

    def start_round(self, fight: Fight[C], table: Table) -> None: ...

    def start_turn(self, fight: Fight[C], table: Table, combatant: C) -> None: ...

    def end_turn(self, fight: Fight[C], table: Table, combatant: C) -> None:
        combatant.done = {}

    def moves(self, fight: Fight[C], combatant: C) -> list[Move]:
        down = f"{combatant.name} cannot act." if not self.is_up(combatant) else ""
        return [
            move._replace(
                barred=down or move.barred,
                max_boost=move.max_boost and min(move.max_boost, LARGEST),  # as a file allows
            )
            for move, _ in self.deeds(fight, combatant)
        ]

    def use(self, fight: Fight[C], table: Table, plan: Plan[C]) -> None:
        actor = plan.actor
        deed = next((deed for deed in self.deeds(fight, actor) if deed.move.id == plan.move), None)
        if not deed:
            raise Refusal(f"{actor.name} cannot do that.")
        move = deed.move
        for name, choices in move.asks.items():
            if name in plan.how and plan.how[name] not in map(str, choices):
                raise Refusal(f"{move.name}: {name} cannot be “{plan.how[name]}”.")
        plan = plan._replace(targets=aimed(actor, move.aim, plan.targets))
        check(table, next(self._objections(fight, plan, move), ""), plan.overruled)
        others = ", ".join(target.name for target in plan.targets if target is not actor)
        aim = f" {'at' if move.aim.startswith('enem') else 'on'} {others}" if others else ""
        table.head(lambda: f"{actor.name}: {move.name}{aim}", actor, *plan.targets)
        deed.do(table, plan)

    def _objections(self, fight: Fight[C], plan: Plan[C], move: Move) -> Iterator[str]:
        if not self.is_up(plan.actor):
            yield f"{plan.actor.name} cannot act."
        if move.max_boost is not None and plan.boost > move.max_boost and not move.barred:
            yield f"That is more than {plan.actor.name} has left."
        yield from filter(None, [move.barred, self.objection(fight, plan, move)])

    def typed(self, fight: Fight[C], table: Table, target: C, text: str) -> None:
        if not (match := _TYPED.fullmatch(text)):
            raise Refusal(f"Type {self.typed_hint}.")
        damage, words, healing = match[1], (match[2] or "").strip(), match[3]
        if healing:
            table.head(lambda: f"{target.name} heals {healing}", target)
            self.heal(table, target, int(healing))
        else:
            table.head(lambda: f"{target.name} takes {damage} {words}".strip(), target)
            self.hurt(fight, table, target, int(damage), words)

    def pools(self, combatant: C) -> dict[str, Pool]:
        pools = combatant.stats.sheet.pools
        return {
            id: Pool(pools[id].label, left, pools[id].max) for id, left in combatant.left.items()
        }

    def set_pool(self, fight: Fight[C], combatant: C, pool: str, value: int) -> None:
        combatant.left[pool] = min(value, combatant.most(pool))

    def set_life(self, fight: Fight[C], combatant: C, life: str) -> None:
        pool = self.lasting[0]
        combatant.left[pool] = max(1, combatant.left[pool]) if life == "up" else 0

    def toggles(self, fight: Fight[C], combatant: C) -> list[Toggle]:
        known = {**dict.fromkeys(combatant.statuses, ""), **self.statuses}
        return [
            Toggle(name, name, text, name in combatant.statuses) for name, text in known.items()
        ]

    def toggle(self, fight: Fight[C], combatant: C, id: str, on: bool) -> None:
        """A name may end in the status's number, as in "Stun 3"."""
        name, _, count = id.rpartition(" ")
        name, n = (name, int(count)) if name and count.isdecimal() and len(count) < 3 else (id, 0)
        name = next((known for known in self.statuses if known.lower() == name.lower()), name)
        if on:
            combatant.statuses[name] = n
        else:
            combatant.statuses.pop(name, None)

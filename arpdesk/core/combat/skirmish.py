"""A ready frame for a game whose combatants are pools, statuses and a list of deeds."""

import re
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple, TypeVar

from pydantic import Field

from arpdesk.core.combat.fight import Fight, Fighter
from arpdesk.core.combat.rules import Combat, Glance, Move, Plan, Toggle, aimed, check
from arpdesk.core.combat.table import Table
from arpdesk.core.content import Entry
from arpdesk.core.errors import Refusal
from arpdesk.core.member import Member
from arpdesk.core.model import LARGEST, Recovery
from arpdesk.core.sheet import Pool
from arpdesk.core.text import look_up, number

_TYPED = re.compile(r"\s*(?:[-−–]\s*(\d{1,6})(?![\d.,])(.*)|\+\s*(\d{1,6})\s*)")


class Kit(NamedTuple):
    character: Any
    sheet: Any


@dataclass(slots=True, kw_only=True)
class Contender(Fighter):
    left: dict[str, int] = field(default_factory=dict)  # by pool; the first is its life
    statuses: dict[str, int] = field(default_factory=dict)  # with a number, or 0
    done: dict[str, int] = field(default_factory=dict)  # in this turn
    consumed: dict[str, int] = field(default_factory=dict)

    def stat(self, id: str) -> int:
        value: int = self.kit.sheet.attributes[id].value
        return value

    def most(self, pool: str) -> int:
        maximum: int = self.kit.sheet.pools[pool].max
        return maximum

    def change(self, table: Table, pool: str, by: int, floor: int = 0) -> int:
        """Move a pool within its bounds, log it, and say by how much it moved."""
        before = self.left[pool]
        self.left[pool] = after = max(min(floor, before), min(before + by, self.most(pool)))
        if after != before:
            label, private = self.kit.sheet.pools[pool].label, self.side == "foes"
            table.note(
                lambda: f"{self.name}: {label} {number(before)} → {number(after)}",
                self,
                private=private,
            )
        return abs(after - before)


C = TypeVar("C", bound=Contender)
E = TypeVar("E", bound=Entry)


class Deed(NamedTuple):
    move: Move
    do: Callable[[Table, Plan[Any]], object]


class Refill(Recovery):
    refill: bool = Field(default=False, title="Everyone recovers fully")

    def apply(self, character: Member) -> None:
        if self.refill:
            character.refill()


class Skirmish(Combat[C]):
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
    def state(self, fighter: C) -> str:
        """Why it is down, or nothing while it is up."""

    def heal(self, table: Table, target: C, amount: int) -> None:
        target.change(table, self.lasting[0], amount)

    def contender(self, character: Member, sheet: Any) -> C:
        left = {id: pool.current for id, pool in sheet.pools.items()}
        return self.fighter(name=character.name, kit=Kit(character, sheet), left=left)

    def named(self, chosen: Mapping[str, str], attacks: Sequence[E]) -> E:
        """The attack that `arpdesk odds` names, or else the first."""
        names = {key: attack for attack in attacks for key in (attack.name, attack.id)}
        return look_up(chosen["attack"], names, "attack") if "attack" in chosen else attacks[0]

    def kit(self, fighter: C, fresh: C) -> Any:
        return fresh.kit

    def check(self, fighter: C) -> None:
        if fighter.left.keys() != fighter.kit.sheet.pools.keys():
            raise ValueError(f"{fighter.name} has other pools than its sheet")
        # Another program may have sorted the keys, and the first is its life.
        fighter.left = {id: fighter.left[id] for id in fighter.kit.sheet.pools}

    def is_up(self, fighter: C) -> bool:
        return not self.state(fighter)

    def takes_turns(self, fighter: C) -> bool:
        return self.is_up(fighter)

    def tags(self, fighter: C) -> list[str]:
        return [f"{name} {n}" if n else name for name, n in fighter.statuses.items()]

    def glance(self, fighter: C) -> Glance:
        life, *others = self.pools(fighter).values()
        points = next((pool for pool in others if pool.max), None)
        summary = fighter.kit.sheet.summary
        return Glance(summary, life, None, points, "", self.state(fighter), self.tags(fighter))

    def write_back(self, fighter: C, character: Any) -> None:
        for pool in self.lasting:
            character.lost[pool] = fighter.most(pool) - fighter.left[pool]
        for id, count in fighter.consumed.items():
            character.use_up(id, count)

    def initiative(self, fighter: C) -> tuple[int, ...]:
        return (fighter.joined,)

    def open(self, fight: Fight[C], opening: str) -> bool:
        fight.keeps_order = True  # it is the GM's
        return False

    def start_round(self, fight: Fight[C], table: Table) -> None: ...

    def start_turn(self, fight: Fight[C], table: Table, fighter: C) -> None: ...

    def end_turn(self, fight: Fight[C], table: Table, fighter: C) -> None:
        fighter.done = {}

    def moves(self, fight: Fight[C], fighter: C) -> list[Move]:
        down = f"{fighter.name} cannot act." if not self.is_up(fighter) else ""
        return [
            move._replace(
                barred=down or move.barred,
                most_boost=move.most_boost and min(move.most_boost, LARGEST),  # as a file allows
            )
            for move, _ in self.deeds(fight, fighter)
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
        if move.most_boost is not None and plan.boost > move.most_boost and not move.barred:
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

    def pools(self, fighter: C) -> dict[str, Pool]:
        pools = fighter.kit.sheet.pools
        return {id: Pool(pools[id].label, left, pools[id].max) for id, left in fighter.left.items()}

    def set_pool(self, fight: Fight[C], fighter: C, pool: str, value: int) -> None:
        fighter.left[pool] = min(value, fighter.most(pool))

    def set_life(self, fight: Fight[C], fighter: C, life: str) -> None:
        pool = self.lasting[0]
        fighter.left[pool] = max(1, fighter.left[pool]) if life == "up" else 0

    def toggles(self, fight: Fight[C], fighter: C) -> list[Toggle]:
        known = {**dict.fromkeys(fighter.statuses, ""), **self.statuses}
        return [Toggle(name, name, text, name in fighter.statuses) for name, text in known.items()]

    def toggle(self, fight: Fight[C], fighter: C, id: str, on: bool) -> None:
        """A name may end in the status's number, as in "Stun 3"."""
        name, _, count = id.rpartition(" ")
        name, n = (name, int(count)) if name and count.isdecimal() and len(count) < 3 else (id, 0)
        name = next((known for known in self.statuses if known.lower() == name.lower()), name)
        if on:
            fighter.statuses[name] = n
        else:
            fighter.statuses.pop(name, None)

"""What most games' characters are made of: things in places, a ledger, and pools that wear down."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, Self, TypeVar

from pydantic import Field

from arpdesk.core.character import Character
from arpdesk.core.content import Entry, Modifier, Reference
from arpdesk.core.errors import Refusal
from arpdesk.core.model import LARGEST, Amount, Count, FrozenModel, Id, Line, Lost, Model, new_id
from arpdesk.core.sheet import BASELINE, Fact, Pool, Sheet, Source, Value, as_json, marked
from arpdesk.core.text import sentence, signed

T = TypeVar("T", bound="Possession")


class ModifierEntry(Entry):
    """An entry that modifies stats, and can say in words what it does."""

    labels: ClassVar[Mapping[str, str]] = {}  # of its game's stats
    modifiers: tuple[Modifier, ...] = ()

    def details(self) -> Iterable[str]:
        """What it does besides its modifiers. Empty strings are left out."""
        return ()

    @property
    def words(self) -> str:
        def change(modifier: Modifier) -> str:
            rate = {0: "", 1: " a level"}.get(modifier.every, f" every {modifier.every} levels")
            return (
                f"{self.labels.get(modifier.stat, modifier.stat)} {signed(modifier.amount)}{rate}"
            )

        parts = filter(None, [*self.details(), *map(change, self.modifiers)])
        return sentence(", ".join(parts)) or self.text

    def fact(self, section: str, aside: str = "", count: int = 1) -> Fact:
        name = f"{self.name} ×{count}" if count > 1 else self.name
        return Fact(section, name, f"{sentence(aside)} {self.words}".strip(), origin=self.origin)


class Possession(ModifierEntry):
    piles_up: ClassVar[bool] = False
    price: Count = 0

    @property
    def places(self) -> tuple[str, ...]:
        """Where it can be. A new one goes to the first."""
        raise NotImplementedError


class Owned(Model):
    id: Id = Field(default_factory=new_id)
    entry: Id
    place: Id
    count: Annotated[int, Field(ge=1, le=LARGEST)] = 1


class LedgerLine(FrozenModel):
    """A line of the ledger. It keeps the price that was paid, whatever prices become."""

    text: Line
    currency: Id
    amount: Annotated[float, Field(ge=-1e9, le=1e9, multiple_of=0.5)]  # less than 0 is paid out
    buys: Line = ""  # a stat or an entry; an award buys nothing
    steps: Amount = 0


class LedgerCharacter(Character):
    max_steps: ClassVar[int] = 200  # by which one thing is raised or lowered
    gear: list[Owned] = Field(default_factory=list, max_length=1000)
    ledger: list[LedgerLine] = Field(default_factory=list, max_length=10_000)
    lost: dict[Id, Lost] = Field(default_factory=dict)  # by pool

    def references(self) -> Iterator[Reference]:
        return ((owned.entry, Possession) for owned in self.gear)

    def check_limits(self) -> None:
        steps: dict[str, int] = defaultdict(int)
        for posting in self.ledger:
            steps[posting.buys] += posting.steps * bool(posting.buys)
        for what, count in steps.items():
            self.check_steps(what, count)

    def check_steps(self, what: str, count: int) -> None:
        if abs(count) > self.max_steps:
            raise Refusal(f"“{what}” is changed by more than the limit of {self.max_steps:,}.")

    def owned(self, kind: type[T], *places: str) -> list[tuple[Owned, T]]:
        found = ((owned, self.content[owned.entry]) for owned in self.gear)
        return [
            (o, e) for o, e in found if isinstance(e, kind) and o.place in (places or [o.place])
        ]

    def things(self, kind: type[T], *places: str) -> list[T]:
        return [thing for _, thing in self.owned(kind, *places)]

    def acquire(self, thing: Possession, place: str = "") -> None:
        self.keep_copy(thing)
        self.gear.append(Owned(entry=thing.id, place=place or thing.places[0]))

    def use_up(self, id: str, count: int) -> None:
        for owned in (owned for owned in self.gear if owned.id == id):
            owned.count -= count
        self.gear = [owned for owned in self.gear if owned.count > 0]

    def award(self, currency: str, amount: float, text: str) -> None:
        if amount:
            self.ledger.append(LedgerLine(text=text, currency=currency, amount=amount))

    def pay(self, currency: str, price: float, text: str, buys: str, steps: int = 1) -> None:
        posting = LedgerLine(
            text=text[:500], currency=currency, amount=-price, buys=buys, steps=steps
        )
        self.ledger.append(posting)

    def take_back(self, buys: str) -> None:
        """Strike out the latest purchase of something, which refunds what was paid for it."""
        del self.ledger[max(n for n, posting in enumerate(self.ledger) if posting.buys == buys)]

    def earned(self, currency: str) -> float:
        return sum(p.amount for p in self.ledger if p.currency == currency and not p.buys)

    def spent(self, currency: str) -> int:
        return -int(sum(p.amount for p in self.ledger if p.currency == currency and p.buys))

    def bought(self, what: str) -> int:
        return sum(posting.steps for posting in self.ledger if posting.buys == what)

    def refill(self) -> None:
        self.lost = {}

    def take_wear(self, other: Self) -> None:
        """Become as worn as another version of this character, keeping this one's build."""
        self.lost = dict(other.lost)

    def pool(self, id: str, total: Value, floor: int = 0) -> Pool:
        maximum = max(0, total.value)
        return Pool(total.label, max(floor, maximum - self.lost.get(id, 0)), maximum)


class StatTotals(dict[str, Value]):
    """Values being added up."""

    @classmethod
    def of(cls, labels: Mapping[str, str], baselines: Mapping[str, int]) -> "StatTotals":
        return cls(
            (id, Value(label, [Source(BASELINE, baselines[id])] if id in baselines else []))
            for id, label in labels.items()
        )

    def add(self, card: ModifierEntry, level: int = 1) -> None:
        for id in dict.fromkeys(modifier.stat for modifier in card.modifiers):
            if id in self:
                self[id].add(
                    card.name, sum(m.at_level(level) for m in card.modifiers if m.stat == id)
                )

    def adjust(self, character: Character) -> None:
        for adjustment in character.adjustments:
            if adjustment.stat in self:
                self[adjustment.stat].add(adjustment.reason, adjustment.amount)


@dataclass(slots=True, kw_only=True)
class ListedSheet(Sheet):
    """A sheet whose other contents are lines under headings."""

    lines: list[Fact]
    state: str = ""  # empty while all is well
    used_up: dict[str, str] = field(default_factory=dict)  # wear that is in no pool

    def facts(self) -> Iterator[Fact]:
        yield from Sheet.facts(self)
        if self.state:
            yield Fact("Attributes", "State", self.state)
        yield from (line._replace(label=marked(line.label, line.origin)) for line in self.lines)

    def wear(self) -> dict[str, str]:
        return Sheet.wear(self) | {"State": self.state or "well"} | self.used_up

    def printed(self) -> dict[str, Any]:
        data: dict[str, Any] = as_json(self)
        return data | {"terms": {id: value.terms() for id, value in self.attributes.items()}}

"""The parts of which most games' characters are made: possessions, a ledger and pools."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Annotated, ClassVar, TypeVar, cast

from pydantic import Field

from arpdesk.core import field_types
from arpdesk.core.block_fields import block_of
from arpdesk.core.character import Character, OwnedPile
from arpdesk.core.content import CUSTOM_PREFIX, Entry, Library, Modifier, Reference, Thing
from arpdesk.core.errors import Refusal
from arpdesk.core.ledger import LedgerLine
from arpdesk.core.model import Amount, Count, Id, Line, Lost, Model, new_id
from arpdesk.core.roster.loot import read_loot
from arpdesk.core.sheet import BASELINE, ConditionLine, Fact, Pool, Sheet, Source, Value, marked
from arpdesk.core.text import sentence, signed

T = TypeVar("T", bound="Possession")
MAX_STATUSES = 100


class ModifierEntry(Entry):
    """An entry that modifies stats, and can say in words what it does."""

    labels: ClassVar[Mapping[str, str]] = {}  # of its game's stats
    modifiers: tuple[Modifier, ...] = ()

    def details(self) -> Iterable[str]:
        """Return phrases for what it does besides its modifiers. Empty ones are left out."""
        return ()

    @property
    def words(self) -> str:
        """What it does as one sentence, or its flavour text if it does nothing."""
        changes = [f"{self.labels.get(m.stat, m.stat)} {m.amount_text}" for m in self.modifiers]
        parts = filter(None, [*self.details(), *changes])
        return sentence(", ".join(parts)) or self.text

    def apply_to(self, stats: Mapping[str, Value], level: int = 1) -> None:
        """Add its modifiers to the stats that they name, as one source for each stat."""
        for id, amount in self.amounts_at(level).items():
            if id in stats:
                stats[id].add(self.name, amount)

    def amounts_at(self, level: int) -> Counter[str]:
        """Return what it adds in all to each stat of a character of this level."""
        amounts: Counter[str] = Counter()
        for modifier in self.modifiers:
            amounts[modifier.stat] += modifier.at_level(level)
        return amounts

    def fact(self, section: str, aside: str = "", count: int = 1) -> Fact:
        """Return its line in a section of the sheet, with `aside` before what it does."""
        name = f"{self.name} ×{count}" if count > 1 else self.name
        return Fact(section, name, f"{sentence(aside)} {self.words}".strip(), origin=self.origin)


class LevelledEntry(ModifierEntry):
    """A class, which can raise stats at particular levels as well as at a steady rate."""

    gains: dict[Annotated[int, Field(ge=0, le=99)], dict[Id, Amount]] = Field(default_factory=dict)

    def amounts_at(self, level: int) -> Counter[str]:
        amounts = super().amounts_at(level)
        for gained in (gained for at, gained in self.gains.items() if at <= level):
            amounts.update(gained)
        return amounts

    def numbers_in_words(self, amounts: Mapping[str, int]) -> str:
        """Return amounts as one text, such as "HP +5, Speed +1"."""
        return ", ".join(f"{self.labels.get(id, id)} {signed(n)}" for id, n in amounts.items() if n)

    def level_lines(
        self, abilities: Mapping[int, Iterable[str]], library: Library
    ) -> Iterator[tuple[str, str]]:
        """Yield a label and a text for each level that gives these abilities, or its own gains."""
        for level in sorted({*abilities, *self.gains}):
            names = library.names(abilities.get(level, ()))
            numbers = self.numbers_in_words(self.gains.get(level, {}))
            yield f"Level {level}", ". ".join(filter(None, [names, numbers]))


class Possession(ModifierEntry, Thing):
    """An entry that a character can own, such as a weapon."""

    allowed_places: ClassVar[tuple[str, ...]]

    @property
    def places(self) -> tuple[str, ...]:
        """Where it can be kept. A new one goes to the first of these."""
        return self.allowed_places


class Owned(OwnedPile):
    """One possession of a character, or a pile of the same, and the place where it is kept."""

    place: Id


class PlayState(Model):
    """What a sheet remembers of a fight in progress, besides its pools. The fight's end clears it.

    Each field is copied to and from the combatant's field of the same name. To keep more, a game
    subclasses this, and narrows the type of its character's `play`.
    """

    statuses: dict[Line, Count] = Field(default_factory=dict, max_length=MAX_STATUSES)
    done: dict[Line, Count] = Field(default_factory=dict, max_length=MAX_STATUSES)

    def conditions(self, known: Mapping[str, tuple[str, str]] | None = None) -> list[ConditionLine]:
        """Return the statuses as a sheet lists them. `known` gives names and effects by id."""
        lines = []
        for id, count in self.statuses.items():
            name, text = (known or {}).get(id, (id[:1].upper() + id[1:].replace("_", " "), ""))
            lines.append(ConditionLine(id, f"{name} {count or ''}".strip(), text=text))
        return lines


class LedgerCharacter(Character):
    """A character with gear in places, purchases in its ledger, and pools.

    The small games build on it. What a character has bought is worked out from its ledger,
    so removing a line takes the purchase back.
    """

    wear_fields: ClassVar[tuple[str, ...]] = ("lost", "play")
    max_steps: ClassVar[int] = 200  # how far one stat can be raised or lowered
    gear: list[Owned] = Field(default_factory=list, max_length=1000)
    lost: dict[Id, Lost] = Field(default_factory=dict)  # the points lost from each pool
    play: PlayState = Field(default_factory=PlayState)

    def references(self) -> Iterator[Reference]:
        yield from ((owned.entry, Possession) for owned in self.gear)
        yield from super().references()

    def check_limits(self) -> None:
        steps: Counter[str] = Counter()
        for line in (line for line in self.ledger if line.buys):
            steps[line.buys] += line.steps
        for what, count in steps.items():
            self.check_steps(what, count)

    def check_steps(self, what: str, count: int) -> None:
        """Refuse to raise or lower one thing by more than `max_steps`."""
        if abs(count) > self.max_steps:
            raise Refusal(f"“{what}” is changed by more than the limit of {self.max_steps:,}.")

    def owned(self, kind: type[T], *places: str) -> list[tuple[Owned, T]]:
        """Return its gear of this kind, each with its entry, in these places or else in any."""
        there = (owned for owned in self.gear if not places or owned.place in places)
        return [(o, entry) for o in there if isinstance(entry := self.content[o.entry], kind)]

    def things(self, kind: type[T], *places: str) -> list[T]:
        """Return only the entries of the gear that `owned` gives."""
        return [thing for _, thing in self.owned(kind, *places)]

    def acquire(self, thing: Possession, place: str = "", count: int = 1) -> None:
        """Add a thing to its gear without paying, in this place or else in the thing's first."""
        self.keep_copy(thing)
        self.gear.append(Owned(entry=thing.id, place=place or thing.places[0], count=count))

    def piles(self) -> list[Owned]:
        return self.gear

    def pay(self, currency: str, price: float, text: str, buys: str, steps: int = 1) -> None:
        """Record a purchase of `steps` steps of the stat or entry that `buys` names."""
        line = LedgerLine(text=text[:500], currency=currency, amount=-price, buys=buys, steps=steps)
        self.record(line)

    def take_back(self, buys: str) -> None:
        """Strike out the latest purchase of something, which refunds what was paid for it."""
        del self.ledger[max(n for n, line in enumerate(self.ledger) if line.buys == buys)]

    def earned(self, currency: str) -> float:
        return sum(p.amount for p in self.ledger if p.currency == currency and not p.buys)

    def spent(self, currency: str) -> int:
        return -int(sum(p.amount for p in self.ledger if p.currency == currency and p.buys))

    def bought(self, what: str) -> int:
        """Return how many steps of a stat or an entry it has bought, less those sold."""
        return sum(line.steps for line in self.ledger if line.buys == what)

    def refill(self) -> None:
        """Restore every pool to its maximum, and end what a fight has left behind."""
        self.lost, self.play = {}, type(self.play)()

    def pool(self, id: str, total: Value, floor: int = 0) -> Pool:
        """Return a pool whose maximum is this total, less what is lost, down to `floor`."""
        maximum = max(0, total.value)
        return Pool(total.label, max(floor, maximum - self.lost.get(id, 0)), maximum)


def base_stats(labels: Mapping[str, str], baselines: Mapping[str, int]) -> dict[str, Value]:
    """Return a value for each label's stat, with its baseline as the first source if it has one."""
    return {
        id: Value(label, [Source(BASELINE, baselines[id])] if id in baselines else [])
        for id, label in labels.items()
    }


@dataclass(slots=True, kw_only=True)
class ListedSheet(Sheet):
    """A sheet whose other contents are lines under headings."""

    lines: list[Fact]
    state: str = ""  # empty while all is well
    used_up: dict[str, str] = field(default_factory=dict)  # the counts of items that play uses up

    def facts(self) -> Iterator[Fact]:
        yield from Sheet.facts(self)
        if self.state:
            yield Fact("Attributes", "State", self.state)
        yield from (line._replace(label=marked(line.label, line.origin)) for line in self.lines)

    def wear(self) -> dict[str, str]:
        names = (each.name for each in self.conditions if each.name not in self.state.split(", "))
        held = ", ".join(sorted(names))
        conditions = {"Conditions": held} if held else {}
        return Sheet.wear(self) | {"State": self.state or "well"} | conditions | self.used_up


def gear_field(
    kind: type[Possession], place: str, but: tuple[type[Possession], ...] = ()
) -> field_types.Field:
    """Return the field for things of one kind in one place. Setting it keeps those still listed."""

    def owned(who: LedgerCharacter) -> list[tuple[Owned, Possession]]:
        return [each for each in who.owned(kind, place) if not isinstance(each[1], but)]

    def get(who: LedgerCharacter) -> list[field_types.Pile]:
        return [(thing, pile.count) for pile, thing in owned(who)]

    def set_(who: LedgerCharacter, text: str, library: Library) -> None:
        wanted = field_types.piles(text, kind, library)
        for pile, thing in owned(who):
            pile.count = wanted[thing.id] if thing.piles_up else min(1, wanted[thing.id])
            wanted[thing.id] -= pile.count
        who.gear = [pile for pile in who.gear if pile.count]
        for id, count in (+wanted).items():
            thing = cast(Possession, library[id])
            for size in field_types.pile_sizes(count, thing.piles_up):
                who.acquire(thing, place, size)

    return field_types.Field(get, set_, clears=True)


def loot_field(place: str, plain_item: type[Possession]) -> field_types.Field:
    """Return the field for what a stat block keeps in one place. Money in it fills the purse."""

    def get(who: LedgerCharacter) -> list[field_types.Pile]:
        counts: Counter[str] = Counter()
        for pile, _ in who.owned(Possession, place) if who.block else ():
            counts[pile.entry] += pile.count
        return [(who.content[id], count) for id, count in counts.items()]

    def new_item(name: str) -> Possession:
        return plain_item(kind="item", id=CUSTOM_PREFIX + new_id(), name=name, origin="homebrew")

    def set_(who: LedgerCharacter, text: str, library: Library) -> None:
        loot = read_loot(text, [*who.entries(Possession), *library.of(Possession)], new_item)
        block_of(who)
        wanted = Counter({thing.id: count for thing, count in loot.things})
        for pile, _ in who.owned(Possession, place):
            pile.count = min(pile.count, wanted[pile.entry])
            wanted[pile.entry] -= pile.count
        who.gear = [pile for pile in who.gear if pile.count]
        for thing, _ in loot.things:
            for size in filter(None, field_types.pile_sizes(wanted[thing.id], thing.piles_up)):
                who.acquire(cast(Possession, thing), place, size)
        if loot.money is not None:
            field_types.money().set(who, str(loot.money), library)

    return field_types.Field(get, set_, clears=True)

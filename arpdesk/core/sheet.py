"""The sheet, which holds every number of a character with its sources. Views only read it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, fields, is_dataclass
from typing import Any, NamedTuple

from arpdesk.core.text import number

BASELINE = "Baseline"
MAX_IN_A_POOL = 999_999_999  # so that a spin box can hold it
UNPUBLISHED = {"json": False}  # field metadata: kept out of the JSON form of a sheet


class Source(NamedTuple):
    """One named part of a total, such as the +10 Health of a Dwarf."""

    name: str
    amount: int


@dataclass(slots=True)
class Value:
    """A total that is, by construction, the sum of its sources."""

    label: str
    sources: list[Source] = field(default_factory=list)
    pattern: str = "{}"  # how the total is written, as in "{} ft"

    @property
    def value(self) -> int:
        total = 0
        for _, amount in self.sources:  # a sheet asks this often, and `sum` takes twice as long
            total += amount
        return total

    @property
    def text(self) -> str:
        return self.pattern.format(self.value).replace("-", "−")

    def add(self, name: str, amount: int) -> None:
        """Add a source, unless its amount is 0."""
        if amount:
            self.sources.append(Source(name, amount))

    def terms(self) -> list[str]:
        """Return the sum as it is read out, such as "50 base" and "+ 10 Dwarf"."""
        terms: list[str] = []
        for name, amount in self.sources:
            sign = "−" if amount < 0 else "+"
            written = f"{sign} {abs(amount)}" if terms else number(amount)
            terms.append(f"{written} {'base' if name == BASELINE else name}")
        return terms

    @property
    def explanation(self) -> str:
        return " ".join(self.terms())


@dataclass(slots=True, unsafe_hash=True)  # nothing changes a pool once it is made
class Pool:
    """Points that play uses up, such as Health, with how many there are now and at most."""

    label: str
    current: int
    max: int

    def __post_init__(self) -> None:
        if self.max > MAX_IN_A_POOL or abs(self.current) > MAX_IN_A_POOL:
            self.max = min(self.max, MAX_IN_A_POOL)
            self.current = max(-MAX_IN_A_POOL, min(self.current, self.max))

    @property
    def text(self) -> str:
        return f"{number(self.current)}/{self.max}"

    @property
    def share(self) -> float:
        """How full it is, from 0 to 1."""
        return max(0, self.current) / self.max if self.max else 0.0


class Problem(NamedTuple):
    """A broken rule or an open choice. `text` says how to mend it, and `field` says where."""

    text: str
    field: str


class Fact(NamedTuple):
    """One line of a stat block."""

    section: str
    label: str
    text: str
    sources: str = ""
    origin: str = "published"


class ConditionLine(NamedTuple):
    """A condition as a sheet shows it."""

    id: str
    name: str
    lasts: str = ""  # such as "2 turns left"
    giver: str = ""
    text: str = ""

    @property
    def title(self) -> str:
        """Its name, with who gave it and when it ends."""
        giver = f" from {self.giver}" if self.giver else ""
        return ", ".join(filter(None, [self.name + giver, self.lasts]))


class Change(NamedTuple):
    """One difference between two sheets, in words."""

    label: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.label} {self.before} → {self.after}"

    @property
    def short_form(self) -> str:
        """The change without the clauses with which both texts start or end."""
        old, new = (re.split(r"(?<=[,.]) ", text) for text in (self.before, self.after))
        for end in (0, -1):
            while len(old) > 1 < len(new) and old[end] == new[end]:
                del old[end], new[end]
        return " → ".join(" ".join(clauses).rstrip(",.") for clauses in (old, new))


@dataclass(slots=True, kw_only=True)
class Sheet:
    """Everything that is worked out from a character. Each game adds to it.

    A game's `derive` function makes it. The window, the PDF and the JSON output read it, and do no
    arithmetic of the rules themselves.
    """

    name: str
    system: str
    summary: str
    attributes: dict[str, Value]
    pools: dict[str, Pool]  # the first is the character's life
    problems: list[Problem]
    conditions: list[ConditionLine] = field(default_factory=list)
    dead: bool = False  # whether the game's rules say so, whatever the roster's status
    counters: dict[str, int] = field(default_factory=dict, metadata=UNPUBLISHED)  # the user's own

    @property
    def life(self) -> Pool:
        return next(iter(self.pools.values()))

    @property
    def inner_life(self) -> Pool | None:
        """The pool that takes damage once `life` is empty, in a game that has one."""
        return None

    def values(self) -> dict[str, Value]:
        """Return every total that a choice or an adjustment can change."""
        return self.attributes

    def listed(self) -> dict[str, int]:
        """Return the numbers for the roster's columns, by label."""
        return {value.label: value.value for value in self.values().values() if value.sources}

    def adjustable(self) -> dict[str, str]:
        """Return the label of each stat that can be adjusted by hand.

        The amount that has been spent cannot be, as it comes from the ledger.
        """
        return {id: v.label for id, v in self.attributes.items() if not id.endswith("_spent")}

    def other_facts(self) -> Iterator[Fact]:
        """Yield the lines of the stat block that come after the attributes."""
        return (fact for fact in self.facts() if fact.section != "Attributes")

    def facts(self) -> Iterator[Fact]:
        """Yield the lines of the stat block, section by section."""
        for id, value in self.attributes.items():
            if value.sources:
                shown = self.pools[id].text if id in self.pools else value.text
                yield Fact("Attributes", value.label, shown, value.explanation)

    def printed(self) -> dict[str, Any]:
        """Return the sheet as plain data for a print template, with the terms of each total."""
        return {**as_json(self), "terms": {id: v.terms() for id, v in self.values().items()}}

    def wear(self) -> dict[str, str]:
        """Return the present state of everything that play uses up, by label."""
        return {pool.label: number(pool.current) for pool in self.pools.values()}

    def wear_to(self, after: "Sheet") -> list[Change]:
        """Return how a later sheet differs in what play uses up."""
        old, new = self.wear(), after.wear()
        changes = (Change(key, old.get(key, "none"), new.get(key, "none")) for key in old | new)
        return [change for change in changes if change.before != change.after]

    def changes_to(self, after: "Sheet") -> dict[str, Change]:
        """Return each total that differs on a later sheet, by its id."""
        old = self.values()
        return {
            id: Change(new.label, old[id].text, new.text)
            for id, new in after.values().items()
            if id in old and old[id].value != new.value
        }


def as_json(item: object) -> Any:
    """Return a sheet, or any part of one, as plain data."""
    match item:
        case Value():
            sources = as_json(item.sources)
            return {"label": item.label, "value": item.value, "text": item.text, "sources": sources}
        case Problem():
            return item.text
        case Fact() | Source() | ConditionLine():
            return item._asdict()
        case dict():
            return {key: as_json(value) for key, value in item.items()}
        case list() | tuple():
            return [as_json(value) for value in item]
    if is_dataclass(item):
        names = [part.name for part in fields(item) if part.metadata != UNPUBLISHED]
        return {name: as_json(getattr(item, name)) for name in names}
    return item


def explain_all(*values: Value) -> str:
    """Return the sums behind several values, as in "AP = 1 Slash; To hit = 2 Dagger"."""
    return "; ".join(f"{value.label} = {value.explanation}" for value in values if value.sources)


def marked(name: str, origin: str) -> str:
    """Return a name, with "(starter)" after it if its numbers are arpdesk's own."""
    return f"{name} (starter)" if origin == "starter" else name

"""The Sheet: every number of a character, with its sources. All views read it; none calculates."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, fields, is_dataclass
from typing import Any, NamedTuple

from arpdesk.core.text import number

BASELINE = "Baseline"
MAX_IN_A_POOL = 999_999_999  # so that a spin box can hold it
UNPUBLISHED = {"json": False}  # field metadata: kept out of the JSON form of a sheet


class Source(NamedTuple):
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
        return sum(source.amount for source in self.sources)

    @property
    def text(self) -> str:
        return self.pattern.format(self.value).replace("-", "−")

    def add(self, name: str, amount: int) -> None:
        if amount:
            self.sources.append(Source(name, amount))

    def terms(self) -> list[str]:
        """The sum as it is read out: "50 base", "+ 10 Dwarf"."""
        terms: list[str] = []
        for name, amount in self.sources:
            sign = "−" if amount < 0 else "+"
            written = f"{sign} {abs(amount)}" if terms else number(amount)
            terms.append(f"{written} {'base' if name == BASELINE else name}")
        return terms

    @property
    def explanation(self) -> str:
        return " ".join(self.terms())


@dataclass(slots=True)
class Pool:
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
        return max(0, self.current) / self.max if self.max else 0.0


class Problem(NamedTuple):
    """A broken rule or an open choice. The text says how to mend it, and the field where."""

    text: str
    field: str


class Fact(NamedTuple):
    """One line of a stat block."""

    section: str
    label: str
    text: str
    sources: str = ""
    origin: str = "published"


class Change(NamedTuple):
    label: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.label} {self.before} → {self.after}"

    @property
    def short_form(self) -> str:
        """Without the clauses that both start or end with."""
        old, new = (re.split(r"(?<=[,.]) ", text) for text in (self.before, self.after))
        for end in (0, -1):
            while len(old) > 1 < len(new) and old[end] == new[end]:
                del old[end], new[end]
        return " → ".join(" ".join(clauses).rstrip(",.") for clauses in (old, new))


@dataclass(slots=True, kw_only=True)
class Sheet:
    name: str
    system: str
    summary: str
    attributes: dict[str, Value]
    pools: dict[str, Pool]  # the first is the character's life
    problems: list[Problem]
    dead: bool = False  # by the game's rules

    @property
    def life(self) -> Pool:
        return next(iter(self.pools.values()))

    def values(self) -> dict[str, Value]:
        """Every total that a choice or an adjustment can change."""
        return self.attributes

    def adjustable(self) -> dict[str, str]:
        """What can be adjusted by hand, with its label. What has been spent is the ledger's."""
        return {id: v.label for id, v in self.attributes.items() if not id.endswith("_spent")}

    def facts(self) -> Iterator[Fact]:
        for id, value in self.attributes.items():
            if value.sources:
                shown = self.pools[id].text if id in self.pools else value.text
                yield Fact("Attributes", value.label, shown, value.explanation)

    def wear(self) -> dict[str, str]:
        """What play uses up."""
        return {pool.label: number(pool.current) for pool in self.pools.values()}

    def wear_to(self, after: "Sheet") -> list[Change]:
        old, new = self.wear(), after.wear()
        changes = (Change(key, old.get(key, "none"), new.get(key, "none")) for key in old | new)
        return [change for change in changes if change.before != change.after]

    def changes_to(self, after: "Sheet") -> dict[str, Change]:
        old = self.values()
        return {
            id: Change(new.label, old[id].text, new.text)
            for id, new in after.values().items()
            if id in old and old[id].value != new.value
        }


def as_json(item: Any) -> Any:
    """A sheet, or any part of one, as plain data."""
    match item:
        case Value():
            sources = [source._asdict() for source in item.sources]
            return {"label": item.label, "value": item.value, "text": item.text, "sources": sources}
        case Problem():
            return item.text
        case Fact():
            return item._asdict()
        case dict():
            return {key: as_json(value) for key, value in item.items()}
        case list() | tuple():
            return [as_json(value) for value in item]
    if is_dataclass(item):
        names = [part.name for part in fields(item) if part.metadata != UNPUBLISHED]
        return {name: as_json(getattr(item, name)) for name in names}
    return item


def marked(name: str, origin: str) -> str:
    return f"{name} (starter)" if origin == "starter" else name

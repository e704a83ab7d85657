"""Entries, the pieces of content that packs hold and characters embed."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Annotated, ClassVar, Literal, Self, TypeAlias, TypeVar, cast, get_args

import tomli
from pydantic import Field

from arpdesk.core.errors import about
from arpdesk.core.model import Amount, Count, FrozenModel, Id, Line, Model, Prose
from arpdesk.core.text import look_up, signed, split_list

Origin = Literal["published", "starter", "homebrew"]
Reference: TypeAlias = tuple[str, type["Entry"]]
E = TypeVar("E", bound="Entry")
T = TypeVar("T")
_PILE = re.compile(r"(.+?)(?:(?: ?×| x) ?([1-9]\d{0,5}))?")
CUSTOM_PREFIX = "custom-"  # of the id of an entry that was made on a sheet, and is in no pack


class Modifier(FrozenModel):
    """An amount added to a stat.

    It counts once, or once for `every` so many levels. With `when`, it counts only in that
    circumstance.
    """

    stat: Id
    amount: Amount
    every: Annotated[int, Field(ge=0, le=100)] = 0
    when: Id | None = None

    def at_level(self, level: int) -> int:
        """Return how much it adds to a character of this level."""
        return self.amount * (level // self.every) if self.every else self.amount

    @property
    def amount_text(self) -> str:
        """The amount in words, such as "+5" or "+1 every 4 levels"."""
        rate = {0: "", 1: " a level"}.get(self.every, f" every {self.every} levels")
        return signed(self.amount) + rate


class Entry(FrozenModel):
    """One piece of content, such as a class or a weapon. Each game defines its kinds of entry."""

    # A declaration, such as an attribute or a damage type, is part of every character.
    is_declaration: ClassVar[bool] = False
    # What an entry that is only a name has for the fields that have no default.
    unstated: ClassVar[Mapping[str, object]] = {}

    kind: str
    id: Id
    name: Annotated[Line, Field(min_length=1)]
    origin: Origin
    text: Prose = ""
    published: Line = ""  # of a starter entry, the part that is the publisher's
    secret: Prose = ""  # for the GM alone: no rule reads it, and no sheet shows it

    def with_secret(self, secret: str) -> Self:
        """Return this entry with another secret."""
        if secret == self.secret:
            return self
        with about(self.name):
            return self.model_validate(dict(self) | {"secret": secret})

    def or_secret_of(self, other: "Entry | None") -> Self:
        """Return this entry, with the secret of another copy if it has none of its own."""
        return self.with_secret(other.secret) if other and not self.secret else self

    def references(self) -> Iterator[Reference]:
        """Yield the id and kind of each other entry that this one needs."""
        return iter(())


class Thing(Entry):
    """An entry that can be owned, bought and given away."""

    piles_up: ClassVar[bool] = False  # whether several of it make one pile
    price: Count = 0  # 0 if it has none

    @property
    def is_loot(self) -> bool:
        """Whether it can be taken from one of the fallen."""
        return True


def of_kind(entries: Iterable[Entry], kind: type[E]) -> list[E]:
    # On a pydantic model, `isinstance` takes several times as long.
    return cast(list[E], [entry for entry in entries if kind in type(entry).__mro__])


class Library(dict[str, Entry]):
    """A collection of entries by id, such as everything that a campaign offers in one game."""

    def of(self, kind: type[E]) -> list[E]:
        """Return the entries of one kind."""
        return of_kind(self.values(), kind)

    def find(self, text: str, kind: type[E]) -> E:
        """Return the entry of this kind with this name or id, or refuse with a suggestion."""
        return self.pick(text, self.by_name(kind), kind.__name__, kind)

    def by_name(self, kind: type[E]) -> Mapping[str, E]:
        """Return the entries of one kind under their names, and under their ids too."""
        return {key: entry for entry in self.of(kind) for key in (entry.name, entry.id)}

    def pick(
        self, text: str, choices: Mapping[str, T], what: str, kind: type[E], **fields: object
    ) -> T | E:
        """Return the choice that the text names, or refuse.

        The library of an import may instead make a one-off of this `kind`, with these `fields`.
        """
        return look_up(text, choices, what)

    def counted(self, text: str, kind: type[Entry]) -> list[tuple[str, int]]:
        """Return each name in a list of things, with its count. "Rope ×3" names three."""
        items = map(_PILE.fullmatch, split_list(text))
        return [(item[1], int(item[2] or 1)) for item in items if item]

    def names(self, ids: Iterable[str | None], separator: str = ", ") -> str:
        """Return the names of these entries as one text. An unknown id stands for itself."""
        return separator.join(self[id].name if id in self else id for id in ids if id)


class Pack(Model):
    """The header of a pack of entries."""

    format: Literal["arpdesk-pack"]
    version: Literal[1, 2]
    id: Id
    system: Id
    name: Annotated[Line, Field(min_length=1)]
    origin: Origin = "homebrew"  # of every entry that does not name its own


def distinct(entries: Iterable[E]) -> list[E]:
    """Return each entry once, in the order in which they first come."""
    return list({entry.id: entry for entry in entries}.values())


def kinds_of(union: object) -> dict[str, type[Entry]]:
    """Return the model of each kind of entry by name, from a game's annotated union of them."""
    kinds = get_args(get_args(union)[0])
    return {get_args(kind.model_fields["kind"].annotation)[0]: kind for kind in kinds}


def read_pack(path: Path, kinds: Iterable[str]) -> tuple[Pack, dict[str, dict[str, object]]]:
    """Return a bundled pack's header, and the unvalidated fields of each entry by id.

    The pack is a TOML file with a `[kind.id]` table for each entry.
    """
    data = tomli.loads(path.read_text(encoding="utf-8"))
    tables = {kind: data.pop(kind, {}) for kind in kinds}
    pack = Pack.model_validate(data)
    return pack, {
        id: {"kind": kind, "id": id, "origin": pack.origin, **fields}
        for kind, entries in tables.items()
        for id, fields in entries.items()
    }

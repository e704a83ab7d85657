"""Entries, the pieces of content that packs hold and characters embed."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, Self, TypeAlias, TypeVar, get_args

import tomli
from pydantic import Field

from arpdesk.core.errors import about
from arpdesk.core.model import Amount, FrozenModel, Id, Line, Model, Prose
from arpdesk.core.text import look_up

Origin = Literal["published", "starter", "homebrew"]
Reference: TypeAlias = tuple[str, type["Entry"]]
E = TypeVar("E", bound="Entry")


class Modifier(FrozenModel):
    """Adds to a stat: once, or once for `every` so many levels; always, or only `when`."""

    stat: Id
    amount: Amount
    every: Annotated[int, Field(ge=0, le=100)] = 0
    when: Id | None = None

    def at_level(self, level: int) -> int:
        return self.amount * (level // self.every) if self.every else self.amount


class Entry(FrozenModel):
    # A declaration, such as an attribute or a damage type, is part of every character.
    is_declaration: ClassVar[bool] = False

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
        """The other entries that this one needs."""
        return iter(())


class Library(dict[str, Entry]):
    """Entries by id."""

    def of(self, kind: type[E]) -> list[E]:
        return [entry for entry in self.values() if isinstance(entry, kind)]

    def find(self, text: str, kind: type[E]) -> E:
        """The entry with this name or id."""
        choices = {key: entry for entry in self.of(kind) for key in (entry.name, entry.id)}
        return look_up(text, choices, kind.__name__)

    def names(self, ids: Iterable[str | None], separator: str = ", ") -> str:
        """Return the names of these entries as one text. An unknown id stands for itself."""
        return separator.join(self[id].name if id in self else id for id in ids if id)


class Pack(Model):
    format: Literal["arpdesk-pack"]
    version: Literal[1, 2]
    id: Id
    system: Id
    name: Annotated[Line, Field(min_length=1)]
    origin: Origin = "homebrew"  # of every entry that does not name its own


def kinds_of(union: Any) -> dict[str, type[Entry]]:
    """Each kind's name, from a game's annotated union of entries."""
    kinds = get_args(get_args(union)[0])
    return {get_args(kind.model_fields["kind"].annotation)[0]: kind for kind in kinds}


class Contents(dict[str, dict[str, Any]]):
    """The fields of each entry of a pack, by id."""

    pack: Pack


def read_pack(path: Path, kinds: Iterable[str]) -> Contents:
    """A bundled pack, which is a TOML file with a `[kind.id]` table for each entry."""
    data: dict[str, Any] = tomli.loads(path.read_text(encoding="utf-8"))
    tables = {kind: data.pop(kind, {}) for kind in kinds}
    pack = Pack.model_validate(data)
    contents = Contents(
        (id, {"kind": kind, "id": id, "origin": pack.origin, **fields})
        for kind, entries in tables.items()
        for id, fields in entries.items()
    )
    contents.pack = pack
    return contents

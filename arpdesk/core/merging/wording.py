"""A conflict in words: what it is about, and each side's version."""

from collections.abc import Mapping
from itertools import takewhile
from typing import NamedTuple

from pydantic import BaseModel

from arpdesk.core.character import Character
from arpdesk.core.merging.merge import Conflict
from arpdesk.core.merging.parts import VALUE, Part
from arpdesk.core.sheet import Sheet

MAX_QUOTED = 200
_UNSHOWN = ("id", "kind")


class Worded(NamedTuple):
    """A conflict as people read it."""

    subject: str
    ours: str
    theirs: str


def names_in(characters: list[Character], sheet: Sheet) -> dict[str, str]:
    """Return the name for each id that a conflict between these copies may mention."""
    names = {id: pool.label for id, pool in sheet.pools.items()}
    for character in characters:
        names |= {id: entry.name for id, entry in character.content.items()}
        names |= {pile.id: character.content[pile.entry].name for pile in character.piles()}
    return names


def worded(conflict: Conflict, names: Mapping[str, str]) -> Worded:
    """Word a conflict, as in ("Gear, Healing Potion, count", "2", "5")."""
    field, *keys = conflict.path
    ours, theirs = conflict.ours, conflict.theirs
    known = (names.get(key, _spaced(key)) for key in keys if key != VALUE)
    is_line = isinstance(_data(ours or theirs), BaseModel) and keys[:1] and keys[0] not in names
    subject = ", ".join([_spaced(field).capitalize(), *([] if is_line else known)])
    if field == "portrait":
        return Worded(subject, "your picture", "their picture")
    if not ours or not theirs:
        sides = (_said(part.data, None, names) if part else "not there" for part in (ours, theirs))
        return Worded(subject, *sides)
    a, b = ours.data, theirs.data
    sides = (_said(one, other, names) for one, other in ((a, b), (b, a)))
    return Worded(subject, *(side.removeprefix(f"{subject.lower()} ") for side in sides))


def excerpt(text: str, other: str) -> str:
    """Quote a text from just before it differs from the other, as notes mostly grow at the end."""
    words = text.split()
    same = takewhile(bool, map(str.__eq__, words, other.split()))
    start = max(0, sum(same) - 3)
    rest = " ".join(words[start:])
    return f"“{'…' if start else ''}{rest[:MAX_QUOTED]}{'…' if len(rest) > MAX_QUOTED else ''}”"


def _data(part: Part | None) -> object:
    return part and part.data


def _spaced(name: str) -> str:
    return name.replace("_", " ").strip()


def _said(value: object, other: object, names: Mapping[str, str]) -> str:
    """Word a value. Of one that has fields, give those in which it differs from the other."""
    match value:
        case bool():
            return "yes" if value else "no"
        case None | "" | [] | ():
            return "none"
        case str():
            return names.get(value) or excerpt(value, other if isinstance(other, str) else "")
        case list() | tuple():
            return "; ".join(_said(each, None, names) for each in value)
        case BaseModel() | dict():
            against = dict(other) if isinstance(other, BaseModel | dict) else {}
            return ", ".join(
                f"{names.get(key, _spaced(str(key)))} {_said(inner, against.get(key), names)}"
                for key, inner in dict(value).items()
                if key not in _UNSHOWN and (inner != against.get(key) if against else inner)
            )
    return f"{value:g}" if isinstance(value, float) else str(value)

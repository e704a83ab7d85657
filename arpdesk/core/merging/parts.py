"""A character as a tree of parts, each of which is stamped and merged by itself."""

import hashlib
import json
from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from pydantic_core import to_jsonable_python

from arpdesk.core.character import Character
from arpdesk.core.content import Entry
from arpdesk.core.model import Model
from arpdesk.core.stamps import Stamps

# Each campaign keeps its own value of these fields, and `storage/importing.py` says how.
LOCAL = ("system", "id", "template", "in_trash", "options", "gm_notes", "secret_tags", "stamps")
VALUE = "="  # the key of a member's value, which is stamped apart from the member's being there


@dataclass(slots=True)
class Part:
    """A single value, or a holder of other parts.

    A "record" always has the same keys. The members of a "list" or a "dict" come and go, and a
    "box" is such a member that holds one value.
    """

    shape: Literal["value", "box", "record", "list", "dict"]
    value: object = None
    inside: dict[str, "Part"] = field(default_factory=dict)
    stamp: str = field(default="", compare=False)

    @property
    def data(self) -> object:
        """What the part stands for, in a form that a character can be validated from."""
        match self.shape:
            case "value":
                return self.value
            case "box":
                return self.inside[VALUE].value
            case "list":
                return [part.data for part in self.inside.values()]
        return {key: part.data for key, part in self.inside.items()}

    def is_known_to(self, stamps: Stamps) -> bool:
        """Say whether a copy has seen this part, and every edit inside it."""
        return stamps.has_seen(self.stamp) and all(
            part.is_known_to(stamps) for part in self.inside.values()
        )


@cache
def field_groups(kind: type[Character]) -> dict[str, tuple[str, ...]]:
    """Return the fields that are merged. Those that merge as one are listed under the first."""
    together = {group[0]: group for group in kind.merged_as_one}
    skipped = {*LOCAL, *(name for group in kind.merged_as_one for name in group[1:])}
    return {name: together.get(name, (name,)) for name in kind.model_fields if name not in skipped}


def part_of(character: Character, name: str) -> Part:
    """Return one of the `field_groups` as a tree that has no stamps yet."""
    if any(group[0] == name for group in character.merged_as_one):
        group = field_groups(type(character))[name]
        return Part("value", {each: getattr(character, each) for each in group})
    if name == "log":  # each step of play changes it, and to stamp every line would slow that
        return Part("value", character.log)
    return _tree(getattr(character, name))


def stamped_part(character: Character, name: str, stamps: Stamps) -> Part:
    """Return one of the `field_groups` as a tree in which every part has its stamp."""
    stored = stamps.parts.get(name, {})

    def mark(part: Part, path: str, inherited: str) -> Part:
        part.stamp = stored.get(path, inherited)
        for key, inner in part.inside.items():
            mark(inner, f"{path}/{key}", part.stamp)
        return part

    return mark(part_of(character, name), "", f"{stamps.origin}:0")


def stamps_of(character: Character) -> Stamps:
    """Return a character's stamps. One that was never edited gets them from what it holds.

    So two copies that start out the same have a common past, although neither was told of the
    other. Tags are left out, since an export may hide some.
    """
    if character.stamps:
        return character.stamps
    names = field_groups(type(character)).keys() - {"tags"}
    origin = digest({name: part_of(character, name).data for name in names})
    return Stamps(origin=origin, seen={origin: 0})


def digest(value: object) -> str:
    """Return a short name that depends only on the value."""
    text = json.dumps(to_jsonable_python(value), sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _tree(value: object) -> Part:
    match value:
        case Model():
            return Part("record", inside={key: _tree(inner) for key, inner in value})
        case dict():
            return Part("dict", inside={str(key): _member(inner) for key, inner in value.items()})
        case list():
            return Part("list", inside=dict(zip(_keys(value), map(_member, value), strict=True)))
        case Entry():
            return Part("value", value.with_secret(""))
    return Part("value", value)


def _member(value: object) -> Part:
    part = _tree(value)
    return Part("box", inside={VALUE: part}) if part.shape == "value" else part


def _keys(members: list[object]) -> list[str]:
    """Return a key for each member of a list that does not depend on its position."""
    keys, counts = [], Counter[str]()
    for member in members:
        names = (getattr(member, name, "") for name in ("id", "entry", "name"))
        key = member if isinstance(member, str) else next(filter(None, names), "") or digest(member)
        counts[key] += 1
        keys.append(f"{key}#{counts[key]}" if counts[key] > 1 else key)
    return keys

"""Quicker ways for Python to make enums and other classes, of which a start needs hundreds.

They reach into the standard library, so they are used only on Python 3.11, which the bundles hold
and whose library no longer changes. tests/gui/test_start.py compares them with Python's own ways.
"""

import dataclasses
import enum
import sys
import typing
from collections.abc import Callable
from functools import cache, partial
from typing import Any


def install() -> None:
    if sys.version_info[:2] == (3, 11):
        enums: Any = enum.EnumType
        classes: Any = dataclasses
        enums._create_ = _with_plain_members(enums._create_)
        classes._create_fn = partial(_compile_late, classes._create_fn)
        # pydantic writes its types as text, and `typing` would compile "str" hundreds of times.
        vars(typing)["compile"] = cache(compile)


def _with_plain_members(create: Callable[..., Any]) -> Callable[..., Any]:
    """Fill an enum of numbers without the checks that Python makes of each member.

    PySide hands each of Qt's enums over as a list of names and numbers: 3,600 members in all.
    """
    bases = enum.Enum, enum.IntEnum
    blanks: dict[type, Any] = {base: dict(vars(create(base, "Blank", []))) for base in bases}

    def quick(base: type, name: str, members: Any, **settings: Any) -> Any:
        is_plain = base in blanks and not (settings["type"] or settings["module"])
        if not (is_plain and isinstance(members, list) and all(map(_is_numbered, members))):
            return create(base, name, members, **settings)
        by_value: dict[int, Any] = {}
        own = {"_member_names_": [], "_member_map_": {}, "_value2member_map_": by_value}
        made: Any = type.__new__(enum.EnumType, name, (base,), blanks[base] | own)
        for key, value in members:
            if value not in by_value:  # or else it is another name for an earlier member
                by_value[value] = new = (
                    object.__new__(made) if base is enum.Enum else int.__new__(made, value)
                )
                new._value_, new._name_, new.__objclass__ = value, key, made
                new._sort_order_ = len(made._member_names_)
                made._member_names_.append(key)
            made._member_map_[key] = by_value[value]
            type.__setattr__(made, key, by_value[value])
        return made

    return quick


def _is_numbered(member: object) -> bool:
    return type(member) is tuple and type(member[1]) is int and member[0][0].isupper()


def _compile_late(compile_: Callable[..., Any], name: str, *source: Any, **settings: Any) -> Any:
    """Compile a dataclass's method when it is first called. Most, such as __repr__, never are."""
    compiled = cache(partial(compile_, name, *source, **settings))

    def method(self: object, /, *arguments: object, **named: object) -> object:
        for owner in type(self).__mro__:
            if vars(owner).get(name) is method:  # later calls go straight to the real one
                compiled().__qualname__ = method.__qualname__
                setattr(owner, name, compiled())
        return compiled()(self, *arguments, **named)

    method.__name__ = name
    return method

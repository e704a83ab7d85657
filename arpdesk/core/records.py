"""Dataclasses that are quick to define.

`dataclass` compiles up to six methods for each class. The start defines dozens of commands, prompts
and events, so these get only an `__init__` of their own, and share the rest.
"""

from dataclasses import dataclass, field, fields
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(field_specifiers=(field,), frozen_default=True)
def record(cls: type[T]) -> type[T]:
    """Make a dataclass that compares by value. It is frozen for mypy, and not at run time."""
    for name, method in (("__eq__", _equals), ("__hash__", _hash), ("__repr__", _text)):
        setattr(cls, name, method)
    return dataclass(cls, eq=False, repr=False)


def _values(self: Any) -> dict[str, object]:
    return {each.name: getattr(self, each.name) for each in fields(self)}


def _equals(self: object, other: object) -> bool:
    return _values(self) == _values(other) if type(other) is type(self) else NotImplemented


def _hash(self: object) -> int:
    return hash(tuple(_values(self).values()))


def _text(self: object) -> str:
    values = ", ".join(f"{name}={value!r}" for name, value in _values(self).items())
    return f"{type(self).__name__}({values})"

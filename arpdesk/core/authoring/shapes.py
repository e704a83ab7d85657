"""Describes a game's entry models as plain shapes, which forms, checks and schemas all follow."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias, Union, get_args, get_origin

from pydantic import BaseModel

from arpdesk.core.authoring.guide import Guide, Hint, IdChoices
from arpdesk.core.text import titled

LONGEST_LINE = 500  # a text that may be longer can have several lines

Place = tuple[str | int, ...]  # as pydantic writes it: a variant's tag is a step of its own


class Text(NamedTuple):
    """Free text of a limited length."""

    min_length: int
    max_length: int


class Number(NamedTuple):
    """A number within a range."""

    minimum: int
    maximum: int
    whole: bool


class Flag:
    """A value that is true or false."""


class OneOf(NamedTuple):
    """One of a fixed set of values, each with its label."""

    words: Mapping[Any, str]


@dataclass
class OptionalOf:
    """A value of another shape, which may be left out."""

    shape: "Shape"


@dataclass
class ListOf:
    """A list whose items all have one shape."""

    item: "Shape"


@dataclass
class Table:
    """A mapping, such as from levels to abilities."""

    key: "Shape"
    value: "Shape"


@dataclass
class Part:
    """A field of a record."""

    hint: Hint
    shape: "Shape"
    required: bool
    default: object


@dataclass
class Record:
    """A set of named fields, such as an entry or an effect."""

    name: str
    parts: Mapping[str, Part]


@dataclass
class Variant:
    """One of several records, told apart by the field `tag`."""

    tag: str
    cases: Mapping[str, Record]


Shape: TypeAlias = (
    Text | Number | Flag | OneOf | IdChoices | OptionalOf | ListOf | Table | Record | Variant
)


@cache
def record_of(model: type[BaseModel], guide: Guide) -> Record:
    """Return the shape of a model, with the guide's hint for each field."""
    parts = {}
    for name, hint in guide.fields(model).items():
        field = model.model_fields[name]
        shape = _shape(field.annotation, field.metadata, hint, guide)
        default = None if field.is_required() else field.get_default(call_default_factory=True)
        parts[name] = Part(hint, shape, field.is_required(), default)
    return Record(model.__name__, parts)


def _shape(kind: Any, rules: Sequence[object], hint: Hint, guide: Guide) -> Shape:
    """Return the shape of a type annotation. `rules` are pydantic's limits on it."""

    def inner(of: object) -> Shape:
        return _shape(of, (), hint, guide)

    def limit(name: str, default: int = 0) -> int:
        return next((getattr(rule, name) for rule in rules if hasattr(rule, name)), default)

    origin, args = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return _shape(args[0], [rule for field in args[1:] for rule in field.metadata], hint, guide)
    if origin is Literal:
        return OneOf({value: hint.words.get(value, titled(value)) for value in args})
    if origin in (Union, UnionType):
        return OptionalOf(inner(args[0])) if NoneType in args else _variant(args, guide)
    if origin is tuple:
        return ListOf(inner(args[0]))
    if origin is dict:
        return Table(*map(inner, args))
    if kind is str:
        return hint.refers or Text(limit("min_length"), limit("max_length", LONGEST_LINE))
    if kind in (int, float):
        return Number(limit("ge"), limit("le"), kind is int)
    return Flag() if kind is bool else record_of(kind, guide)


def _variant(models: Sequence[type[BaseModel]], guide: Guide) -> Variant:
    """Return the shape of a union of models. Its tag is the one field that all of them require."""
    [tag] = set.intersection(
        *({name for name, f in model.model_fields.items() if f.is_required()} for model in models)
    )
    cases = {value: m for m in models for value in get_args(m.model_fields[tag].annotation)}
    return Variant(tag, {value: record_of(model, guide) for value, model in cases.items()})


def walk(shape: Shape, data: object, place: Place = ()) -> Iterator[tuple[Place, Shape, Any]]:
    """Yield every value with its place and shape, but nothing inside a malformed one."""
    yield place, shape, data
    match shape, data:
        case OptionalOf(), _ if data is not None:
            yield from walk(shape.shape, data, place)
        case ListOf(), list() | tuple():
            for index, item in enumerate(data):
                yield from walk(shape.item, item, (*place, index))
        case Table(), dict():
            for key, value in data.items():
                yield from walk(shape.key, key, (*place, key, "[key]"))
                yield from walk(shape.value, value, (*place, key))
        case Record(), dict():
            for name in (name for name in shape.parts if name in data):
                yield from walk(shape.parts[name].shape, data[name], (*place, name))
        case Variant(), dict() if (tag := str(data.get(shape.tag))) in shape.cases:
            yield from walk(shape.cases[tag], data, (*place, tag))


def follow(shape: Shape, place: Place) -> tuple[Shape, str, str]:
    """Return the shape at a place, and the path there as a file spells it and a form labels it."""
    spelled, labelled, key = "", "", shape
    for step in place:
        match shape:
            case _ if step == "[key]":
                shape = key
            case Record() if isinstance(step, str) and (part := shape.parts.get(step)):
                shape = part.shape.shape if isinstance(part.shape, OptionalOf) else part.shape
                spelled, labelled = f"{spelled}.{step}", f"{labelled} › {part.hint.label}"
            case ListOf() if isinstance(step, int):
                shape = shape.item
                spelled, labelled = f"{spelled}[{step + 1}]", f"{labelled} {step + 1}"
            case Variant():
                shape = shape.cases[str(step)]
            case _:
                if isinstance(shape, Table):
                    key, shape = shape.key, shape.value
                spelled, labelled = f"{spelled}.{step}", f"{labelled} › {step}"
    return shape, spelled.removeprefix("."), labelled.removeprefix(" › ")

"""What is wrong with an entry, as a pack or a form gives it: every flaw, each with its place."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from arpdesk.core.authoring import shapes
from arpdesk.core.authoring.guide import IdChoices, guide_of
from arpdesk.core.authoring.shapes import Place, Record, Shape
from arpdesk.core.content import Entry, Library
from arpdesk.core.system import System
from arpdesk.core.text import suggest

MAX_ITEMS = 200  # of a list or a table within an entry


class FieldError(NamedTuple):
    field: str  # as a file spells it
    label: str  # as a form labels it
    message: str


class Mention(NamedTuple):
    place: Place
    refers: IdChoices
    id: str


def shape_of(game: System[Any], kind: str) -> Record:
    return shapes.record_of(game.entry_kinds[kind], guide_of(game))


def mentions(shape: Record, fields: Mapping[str, Any]) -> list[Mention]:
    """Every id that an entry's fields name."""
    found = shapes.walk(shape, fields)
    return [
        Mention(p, s, id) for p, s, id in found if isinstance(s, IdChoices) and isinstance(id, str)
    ]


def mentions_of(game: System[Any], entry: Entry) -> list[Mention]:
    return mentions(shape_of(game, entry.kind), entry.model_dump())


def read_entry(
    game: System[Any], kind: str, id: str, fields: Mapping[str, Any]
) -> tuple[Entry | None, list[FieldError]]:
    """The entry, if its fields are sound by themselves. `dangling` checks what they name."""
    shape = shape_of(game, kind)
    errors = list(_structure_errors(shape, fields))
    try:
        entry = game.entry_kinds[kind].model_validate({**fields, "kind": kind, "id": id})
    except ValidationError as error:
        details = (each for each in error.errors() if each["type"] != "extra_forbidden")
        return None, [*errors, *(_from_pydantic(shape, each) for each in details)]
    return None if errors else entry, errors


def unknown_ids(shape: Record, named: list[Mention], library: Library) -> Iterator[FieldError]:
    for place, refers, id in named:
        if not refers.accepts(id, library):
            other = f"It is an entry of the kind {library[id].kind}." if id in library else ""
            nearest = other or suggest(id, refers.choices(library))
            yield _error_at(shape, place, f"there is no {refers.noun} “{id[:100]}”. {nearest}")


def _structure_errors(shape: Record, fields: Mapping[str, Any]) -> Iterator[FieldError]:
    for place, inner, data in shapes.walk(shape, fields):
        if isinstance(inner, Record) and isinstance(data, dict):
            for name in (name for name in data if name not in inner.parts):
                message = f"is not a known field. {suggest(name, inner.parts)}"
                yield _error_at(shape, (*place, name), message)
        elif isinstance(data, list | dict) and len(data) > MAX_ITEMS:
            yield _error_at(shape, place, f"must have at most {MAX_ITEMS} items.")


def _error_at(shape: Record, place: Place, message: str) -> FieldError:
    return FieldError(*shapes.follow(shape, place)[1:], message.strip())


def _from_pydantic(shape: Record, error: ErrorDetails) -> FieldError:
    if error["type"] == "missing":
        message = "is missing."
    elif error["type"] == "value_error":
        message = f"{error['ctx']['error']}."
    elif error["loc"] == ("id",):
        message = "must be 1 to 100 characters long."
    else:
        message = _expected(shapes.follow(shape, error["loc"])[0], error["input"])
    return _error_at(shape, error["loc"], message)


def _expected(shape: Shape, given: Any) -> str:
    match shape:
        case shapes.Number(minimum, maximum, whole):
            return f"must be a {'whole ' * whole}number from {minimum:,} to {maximum:,}."
        case shapes.Text(_, maximum):
            text = f"must be text in quotes, of at most {maximum:,} characters."
            return "must not be empty." if given == "" else text
        case shapes.Flag():
            return "must be true or false."
        case shapes.OneOf(words):
            return f"cannot be “{str(given)[:100]}”. {suggest(str(given), map(str, words))}"
        case shapes.Variant(tag, cases) if isinstance(given, dict):
            named = str(given.get(tag, ""))[:100]
            wrong = f"{tag} cannot be “{named}”" if named else f"{tag} is missing"
            return f"{wrong}. {suggest(named, cases)}"
        case IdChoices():
            return f"must be the {shape.noun}'s id, in quotes."
        case shapes.ListOf():
            return "must be a list, in [ ]."
    return "must be a table, in { }."

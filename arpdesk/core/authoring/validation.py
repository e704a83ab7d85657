"""Checks an entry's fields, from a pack or a form, and reports every error with its place."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from arpdesk.core.authoring import shapes
from arpdesk.core.authoring.guide import IdChoices, guide_of
from arpdesk.core.authoring.shapes import Place, Record, Shape
from arpdesk.core.content import Entry, Library
from arpdesk.core.system import C, System
from arpdesk.core.text import suggest

MAX_ITEMS = 200  # of a list or a table within an entry


class FieldError(NamedTuple):
    """What is wrong with one field of an entry."""

    field: str  # as a file spells it
    label: str  # as a form labels it
    message: str


class Mention(NamedTuple):
    """An id in an entry's fields, with its place and what it may name."""

    place: Place
    refers: IdChoices
    id: str


def shape_of(game: System[C], kind: str) -> Record:
    """Return the shape of one of a game's kinds of entry."""
    return shapes.record_of(game.entry_kinds[kind], guide_of(game))


def mentions(shape: Record, fields: Mapping[str, object]) -> list[Mention]:
    """Return every id that these fields name, whether or not the fields are valid."""
    found = (each for each in shapes.walk(shape, fields) if isinstance(each[2], str))
    return [Mention(place, inner, id) for place, inner, id in found if isinstance(inner, IdChoices)]


def mentions_of(game: System[C], entry: Entry) -> list[Mention]:
    """Return every id that an entry names."""
    return mentions(shape_of(game, entry.kind), entry.model_dump())


def read_entry(
    game: System[C], kind: str, id: str, fields: Mapping[str, object]
) -> tuple[Entry | None, list[FieldError]]:
    """Return the entry, or None, and its fields' errors. `unknown_ids` checks what they name."""
    shape = shape_of(game, kind)
    errors = list(_structure_errors(shape, fields))
    try:
        entry = game.entry_kinds[kind].model_validate({**fields, "kind": kind, "id": id})
    except ValidationError as error:
        details = (each for each in error.errors() if each["type"] != "extra_forbidden")
        return None, [*errors, *(_from_pydantic(shape, each) for each in details)]
    return None if errors else entry, errors


def unknown_ids(shape: Record, named: list[Mention], library: Library) -> Iterator[FieldError]:
    """Yield an error for each mention of an id that the library lacks, or has as another kind."""
    for place, refers, id in named:
        if not refers.accepts(id, library):
            other = f"It is an entry of the kind {library[id].kind}." if id in library else ""
            nearest = other or suggest(id, refers.choices(library))
            yield _error_at(shape, place, f"there is no {refers.noun} “{id[:100]}”. {nearest}")


def _structure_errors(shape: Record, fields: Mapping[str, object]) -> Iterator[FieldError]:
    """Yield an error for each unknown field, and for each list or table that is too long."""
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


def _expected(shape: Shape, given: object) -> str:
    """Return the words that say what a field of this shape must hold."""
    match shape:
        case shapes.Number(minimum, maximum, whole):
            return f"must be a {'whole ' if whole else ''}number from {minimum:,} to {maximum:,}."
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

"""Reads a character as named fields, and sets those fields from text."""

from collections.abc import Mapping
from typing import get_args

from pydantic import ValidationError

from arpdesk.core.block_fields import NPCS_ONLY
from arpdesk.core.character import Character, Options, Status
from arpdesk.core.content import Entry, Library
from arpdesk.core.errors import Faults, Refusal, about
from arpdesk.core.field_types import Field, FieldValue, flag, plain, word
from arpdesk.core.sheet import Value
from arpdesk.core.system import C, System
from arpdesk.core.text import NotANumber, fold, join_list, look_up, split_list, whole_number

Cell = str | float

SHARED = {
    "id": plain("id"),
    "name": plain("name", lambda text: " ".join(text.splitlines())),
    "kind": word("kind", ("pc", "npc")),
    "status": word("status", get_args(Status)),
    "template": flag("template"),
    "player": plain("player", clears=True),
    "tags": plain("tags", split_list, clears=True),
    "secret_tags": plain("secret_tags", split_list, clears=True),
    "notes": plain("notes", clears=True),
    "gm_notes": plain("gm_notes", clears=True),
}


def _fields(game: System[C]) -> dict[str, Field]:
    """Return the shared fields and the game's own, in the order in which they are set."""

    def check(_character: Character, text: str, _library: Library) -> None:
        look_up(text, {game.id: game, game.name: game}, "matching game")

    return {"system": Field(lambda _: game.id, check), **SHARED, **game.fields}


def _totals(game: System[C], character: C) -> dict[str, Value]:
    """Return the attributes whose total can be typed, except those that have a field."""
    if game.attributes:
        totals = game.attributes(character)
    else:
        sheet = game.sheet(character)
        totals = {id: sheet.attributes[id] for id in sheet.adjustable() if id in sheet.attributes}
    return {id: total for id, total in totals.items() if id not in game.fields}


def field_names(game: System[C], character: C) -> list[str]:
    """Return every name that `with_fields` accepts for this character."""
    return [*_fields(game), *_totals(game, character)]


def cells_of(game: System[C], character: C) -> dict[str, Cell]:
    """Return the value of every field, in the form that `with_fields` accepts."""
    library = character.available_entries(game.library)
    cells = {name: _cell(field.get(character), library) for name, field in _fields(game).items()}
    totals = _totals(game, character)
    final = character.block.numbers if character.block else {}  # which no phase has changed
    return cells | {id: final.get(id, total.value) for id, total in totals.items() if total.sources}


def _cell(value: FieldValue | tuple[Entry, int], library: Library) -> Cell:
    """Return a field's value as a spreadsheet's cell holds it."""
    match value:
        case list():
            return join_list(str(_cell(item, library)) for item in value)
        case (entry, count):
            return f"{_cell(entry, library)} ×{count}" if count > 1 else _cell(entry, library)
        case Entry():  # by id where the name would find another, or be read as a count
            namesakes = [each for each in library.values() if each.name == value.name]
            return value.name if len(namesakes) == 1 and "×" not in value.name else value.id
        case float() if value.is_integer():
            return int(value)
        case str() | int() | float():
            return value
    return ""


def number_units(game: System[C], character: C) -> dict[str, str]:
    """Return the names of the fields that hold a number, each with its unit if it has one."""
    units = {id: _unit(total) for id, total in _totals(game, character).items()}
    for name, field in game.fields.items():
        try:
            field.set(character.checked_copy(), "?", Library())
        except NotANumber:
            units[name] = ""
        except (Refusal, ValueError):
            continue
    return units


def _unit(total: Value) -> str:
    return total.pattern.replace("{}", "").strip()  # as in 30 ft, or 2d4


def with_fields(
    game: System[C], character: C, given: Mapping[str, str], library: Library | None = None
) -> C:
    """Return a copy of the character with these fields set, or refuse with every fault."""
    draft, faults = try_fields(game, character, given, library)
    faults.refuse()
    return draft


def updated(
    game: System[C], character: C, given: Mapping[str, str], library: Library | None = None
) -> C:
    """Do as `with_fields` for a character that is not new, for which some fields are settled."""
    result = with_fields(game, character, given, library)
    for name, field in game.fields.items():
        if field.settled and field.get(result) != field.get(character):
            with about(name):
                field.settled(character)
    return result


def try_fields(
    game: System[C], character: C, given: Mapping[str, str], library: Library | None = None
) -> tuple[C, Faults]:
    """Return a copy with the fields that can be set, and the faults of the others.

    Each line of a fault starts with its field's name. Entries are looked up in `library`, which by
    default holds all that the character can choose from.
    """
    fields = _fields(game)
    names = {} if given.keys() <= fields.keys() else {fold(name): name for name in fields}
    texts = {names.get(fold(name), name): text.strip() for name, text in given.items()}
    # Empty ones go first, so that an empty `head` does not undo `armor`.
    order = sorted((name for name in fields if name in texts), key=lambda n: bool(texts[n]))
    steps = [(name, fields[name], texts[name]) for name in order]
    library = character.available_entries(game.library) if library is None else library
    try:
        draft, faults = _set_together(character, steps, library), Faults()
    except (Refusal, ValidationError):  # only now is it worth checking each field by itself
        draft, faults = character.checked_copy(), Faults()
        for step in steps:
            with faults.collecting(step[0]):
                draft = _set_together(draft, [step], library)

    draft.hide_tags()
    if numbers := {name: text for name, text in texts.items() if name not in fields}:
        _set_totals(game, draft, numbers, faults)
    if draft.block and "pc" in (draft.kind, texts.get("kind", "").lower()):
        faults.append(f"kind: {NPCS_ONLY}")
    return draft, faults


class _Borrowing(dict[str, Entry]):
    """A draft's entries. It takes any other from the library at the moment when it is read."""

    def __init__(self, held: Mapping[str, Entry], library: Library) -> None:
        super().__init__(held)
        self._library = library

    def __missing__(self, id: str) -> Entry:
        return self.setdefault(id, self._library[id])


def _set_together(character: C, steps: list[tuple[str, Field, str]], library: Library) -> C:
    """Return a validated copy with each of these fields set to its text, or refuse."""
    draft, is_rebuilt = character.checked_copy(), False
    for name, field, text in steps:
        if (text or field.clears) and text != str(_cell(field.get(draft), library)).strip():
            if name not in SHARED and not isinstance(draft.content, _Borrowing):
                # A field may read what the one before has chosen, and embedding each is slow.
                draft.content, is_rebuilt = _Borrowing(draft.content, library), True
            field.set(draft, text, library)
    if is_rebuilt and _uses_other_entries(draft, character):
        draft.embed(library)
    elif is_rebuilt:
        draft.check_limits()
    return draft.checked_copy()


def _uses_other_entries(draft: Character, before: Character) -> bool:
    is_alike = draft.content.keys() == before.content.keys()
    return not is_alike or list(draft.references()) != list(before.references())


def _set_totals(game: System[C], draft: C, given: Mapping[str, str], faults: Faults) -> None:
    """Adjust each stat to its typed total. One can depend on another, so repeat until all hold."""
    totals, numbers = _totals(game, draft), {}
    for name, text in given.items():
        with faults.collecting():
            known = () if name in totals else (*totals, *_fields(game))
            numbers[look_up(name, {id: id for id in known}, "field") if known else name] = text
    numbers = {stat: text for stat, text in numbers.items() if text}
    for lap in range(len(numbers)):
        totals, before = _totals(game, draft) if lap else totals, list(draft.adjustments)
        for stat, text in numbers.items():
            with faults.collecting(stat):
                wanted = whole_number(text.lower().removesuffix(_unit(totals[stat])))
                draft.set_total(stat, wanted, totals[stat].value)
        if draft.adjustments == before or faults:
            return


def with_options(options: Options, given: Mapping[str, str]) -> Options:
    """Return the options with the changes that `--option` gives."""
    names = {name: name for name in type(options).model_fields}
    with about("--option"):
        changes = {
            look_up(name, names, "option"): text.strip().lower() for name, text in given.items()
        }
        return options.model_validate(options.model_dump() | changes)

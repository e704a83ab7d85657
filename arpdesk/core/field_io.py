"""Reads a character as named fields, and sets those fields from text."""

from collections.abc import Mapping
from typing import get_args

from arpdesk.core.block_fields import NPCS_ONLY
from arpdesk.core.character import Character, Options, Status
from arpdesk.core.content import Entry, Library
from arpdesk.core.errors import Faults, about
from arpdesk.core.field_types import Field, FieldValue, flag, plain, word
from arpdesk.core.sheet import Sheet, Value
from arpdesk.core.system import C, System
from arpdesk.core.text import join_list, look_up, split_list, whole_number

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


def _totals(game: System[C], sheet: Sheet) -> dict[str, Value]:
    """Return the attributes whose total can be typed, except those that have a field."""
    stats = (id for id in sheet.adjustable() if id in sheet.attributes and id not in game.fields)
    return {id: sheet.attributes[id] for id in stats}


def field_names(game: System[C], character: C) -> list[str]:
    """Return every name that `with_fields` accepts for this character."""
    return [*_fields(game), *_totals(game, game.sheet(character))]


def cells_of(game: System[C], character: C) -> dict[str, Cell]:
    """Return the value of every field, in the form that `with_fields` accepts."""
    library = character.available_entries(game.library)
    cells = {name: _cell(field.get(character), library) for name, field in _fields(game).items()}
    totals = _totals(game, game.sheet(character))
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


def with_fields(game: System[C], character: C, given: Mapping[str, str]) -> C:
    """Return a copy of the character with these fields set, or refuse with every fault."""
    draft, faults = try_fields(game, character, given)
    faults.refuse()
    return draft


def try_fields(game: System[C], character: C, given: Mapping[str, str]) -> tuple[C, Faults]:
    """Return a copy with the fields that can be set, and the faults of the others.

    Each line of a fault starts with its field's name.
    """
    faults, fields = Faults(), _fields(game)
    names = {name: name for name in field_names(game, character)}
    texts = {}
    for name, text in given.items():
        with faults.collecting():
            texts[look_up(name, names, "field")] = text.strip()

    draft, library = character.checked_copy(), character.available_entries(game.library)
    # Empty ones go first, so that an empty `head` does not undo `armor`.
    for name in sorted((name for name in fields if name in texts), key=lambda n: bool(texts[n])):
        field, text = fields[name], texts[name]
        if (text or field.clears) and text != str(_cell(field.get(draft), library)).strip():
            with faults.collecting(name):
                attempt = draft.checked_copy()
                field.set(attempt, text, library)
                if name not in SHARED:
                    attempt.embed(library)
                draft = attempt.checked_copy()

    draft.hide_tags()
    numbers = {name: text for name, text in texts.items() if text and name not in fields}
    _set_totals(game, draft, numbers, faults)
    if draft.block and "pc" in (draft.kind, texts.get("kind", "").lower()):
        faults.append(f"kind: {NPCS_ONLY}")
    return draft, faults


def _set_totals(game: System[C], draft: C, numbers: Mapping[str, str], faults: Faults) -> None:
    """Adjust each stat to its typed total. One can depend on another, so repeat until all hold."""
    for _ in numbers:
        totals, before = game.sheet(draft).attributes, list(draft.adjustments)
        for stat, text in numbers.items():
            unit = totals[stat].pattern.replace("{}", "").strip()  # as in 30 ft, or 2d4
            with faults.collecting(stat):
                wanted = whole_number(text.lower().removesuffix(unit))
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

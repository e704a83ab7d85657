"""Characters to and from named fields."""

from collections.abc import Mapping
from typing import Any, get_args

from arpdesk.core.character import Adjustment, Character, Options, Status
from arpdesk.core.content import Entry, Library
from arpdesk.core.errors import Faults, about
from arpdesk.core.field_types import Field, Held, flag, plain, word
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


def _fields(game: System[Any]) -> dict[str, Field]:
    """In the order that they apply."""

    def check(_character: Character, text: str, _library: Library) -> None:
        look_up(text, {game.id: game, game.name: game}, "matching game")

    return {"system": Field(lambda _: game.id, check), **SHARED, **game.fields}


def _totals(game: System[Any], sheet: Sheet) -> dict[str, Value]:
    """What a number makes the total of. A game that sells an attribute has a field for it."""
    stats = (id for id in sheet.adjustable() if id in sheet.attributes and id not in game.fields)
    return {id: sheet.attributes[id] for id in stats}


def field_names(game: System[C], character: C) -> list[str]:
    return [*_fields(game), *_totals(game, game.sheet(character))]


def cells_of(game: System[C], character: C) -> dict[str, Cell]:
    """Every field that can be read, as `with_fields` would take it."""
    library = character.available_entries(game.library)
    cells = {name: _cell(field.get(character), library) for name, field in _fields(game).items()}
    totals = _totals(game, game.sheet(character))
    return cells | {id: total.value for id, total in totals.items() if total.sources}


def _cell(held: Held | tuple[Entry, int], library: Library) -> Cell:
    match held:
        case list():
            return join_list(str(_cell(item, library)) for item in held)
        case (entry, count):
            return f"{_cell(entry, library)} ×{count}" if count > 1 else _cell(entry, library)
        case Entry():  # by id where the name would find another, or be read as a count
            namesakes = [each for each in library.values() if each.name == held.name]
            return held.name if len(namesakes) == 1 and "×" not in held.name else held.id
        case float() if held.is_integer():
            return int(held)
        case str() | int() | float():
            return held
    return ""


def with_fields(game: System[C], character: C, given: Mapping[str, str]) -> C:
    """The character with these fields set. A refusal lists every fault at once."""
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
    faults.refuse()
    return draft


def _set_totals(game: System[C], draft: C, numbers: Mapping[str, str], faults: Faults) -> None:
    """One total can depend on another, so they are set again until all of them hold."""
    for _ in numbers:
        totals, before = game.sheet(draft).attributes, list(draft.adjustments)
        for stat, text in numbers.items():
            unit = totals[stat].pattern.replace("{}", "").strip()  # as in 30 ft, or 2d4
            with faults.collecting(stat):
                _adjust(draft, stat, whole_number(text.lower().removesuffix(unit)), totals[stat])
        if draft.adjustments == before or faults:
            return


def _adjust(character: Character, stat: str, wanted: int, total: Value) -> None:
    """Every number typed for a stat shares one line among its sources."""
    if amount := wanted - total.value:
        line = Adjustment(stat=stat, amount=0)
        earlier = [a for a in character.adjustments if (a.stat, a.reason) == (stat, line.reason)]
        character.adjustments = [a for a in character.adjustments if a not in earlier]
        if amount := amount + sum(adjustment.amount for adjustment in earlier):
            character.adjustments.append(Adjustment(stat=stat, amount=amount))


def with_options(options: Options, given: Mapping[str, str]) -> Options:
    names = {name: name for name in type(options).model_fields}
    with about("--option"):
        changes = {
            look_up(name, names, "option"): text.strip().lower() for name, text in given.items()
        }
        return options.model_validate(options.model_dump() | changes)

"""Characters from named fields, as `arpdesk new` and the examples give them."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from arpdesk.core.character import Adjustment, Options
from arpdesk.core.content import Entry, Library
from arpdesk.core.errors import Refusal, about
from arpdesk.core.system import C, System
from arpdesk.core.text import look_up, split_list, whole_number

Setter = Callable[[Any, str, Library], None]


def setter(field: str, read: Callable[[str], object] = str) -> Setter:
    return lambda character, text, _library: setattr(character, field, read(text))


def entry_setter(field: str, kind: type[Entry]) -> Setter:
    return lambda character, text, library: setattr(character, field, library.find(text, kind).id)


def gear_setter(kind: type[Entry], place: str = "") -> Setter:
    def acquire(member: Any, text: str, library: Library) -> None:
        for name in split_list(text):
            member.acquire(library.find(name, kind), place)

    return acquire


def bounded(text: str, least: int, most: int) -> int:
    if not least <= (value := whole_number(text)) <= most:
        raise Refusal(f"it must be from {least} to {most}.")
    return value


def yes_or_no(text: str) -> bool:
    return look_up(text, {"yes": True, "no": False}, "answer")


SHARED: dict[str, Setter] = {
    "id": setter("id", str.strip),
    "name": setter("name"),
    "kind": setter("kind", lambda text: look_up(text, {"pc": "pc", "npc": "npc"}, "kind")),
    "player": setter("player", str.strip),
    "tags": setter("tags", split_list),
    "notes": setter("notes"),
    "gm_notes": setter("gm_notes"),
}


def _setters(system: System[C], character: C) -> dict[str, Setter]:
    """Every field, in the order that they apply. Numbers come last: each sets a total."""

    def check_system(_character: C, text: str, _library: Library) -> None:
        look_up(text, {system.id: system, system.name: system}, "matching game")

    def set_total(stat: str, character: C, text: str, _library: Library) -> None:
        total = system.sheet(character).attributes[stat]
        unit = total.pattern.replace("{}", "").strip()  # as the sheet writes it: 30 ft, 2d4
        if amount := whole_number(text.strip().lower().removesuffix(unit)) - total.value:
            character.adjustments.append(Adjustment(stat=stat, amount=amount))

    # A game that sells an attribute has its own field for it.
    stats = (stat for stat in system.sheet(character).adjustable() if stat not in system.fields)
    attributes = system.sheet(character).attributes
    totals = {stat: partial(set_total, stat) for stat in stats if stat in attributes}
    return {"system": check_system, **SHARED, **system.fields, **totals}


def with_fields(system: System[C], character: C, fields: Mapping[str, str]) -> C:
    """The character with these fields set. A refusal lists every fault at once."""
    setters = _setters(system, character)
    given, faults = {}, []
    for name, text in fields.items():
        try:
            given[look_up(name, {field: field for field in setters}, "field")] = text
        except Refusal as fault:
            faults.append(str(fault))
    for field, set_field in setters.items():
        if given.get(field, "").strip():
            try:
                with about(field):
                    draft = character.checked_copy()
                    set_field(draft, given[field], draft.on_offer(system.library))
                    draft.embed(system.library)
                    character = draft.checked_copy()
            except Refusal as fault:
                faults.append(str(fault))
    if faults:
        raise Refusal("\n".join(faults))
    return character


def with_options(options: Options, given: Mapping[str, str]) -> Options:
    names = {name: name for name in type(options).model_fields}
    with about("--option"):
        changes = {
            look_up(name, names, "option"): text.strip().lower() for name, text in given.items()
        }
        return options.model_validate(options.model_dump() | changes)

"""What can be known of one pack without the others. It is worked out once for each text."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from pydantic import ValidationError

from arpdesk import systems
from arpdesk.core.authoring import validation
from arpdesk.core.authoring.guide import guide_of
from arpdesk.core.content import Entry, Library, Pack
from arpdesk.core.errors import Refusal, explain
from arpdesk.core.system import System
from arpdesk.core.text import fold, suggest
from arpdesk.storage.content import pack_file


class Use(NamedTuple):
    """One entry's mention of another."""

    user: Entry
    is_needed: bool  # or else the user works without it


@dataclass(eq=False)
class CheckedPack:
    """A pack, read by itself. It is shared between stacks, and must not be changed.

    A flawed entry has a stand-in, so that it is not also reported as missing.
    """

    game: System[Any]
    pack: Pack | None = None
    entries: Library = field(default_factory=Library)
    faults: list[str] = field(default_factory=list)
    # By entry, what it names that neither this pack nor a bundled one has.
    unmet: dict[str, list[validation.Mention]] = field(default_factory=dict)

    @cached_property
    def uses(self) -> dict[str, list[Use]]:
        """For each id, the entries of this pack that name it."""
        uses = defaultdict(list)
        for entry in self.entries.values():
            for _, refers, id in validation.mentions_of(self.game, entry):
                if id not in refers.built_in:
                    uses[id].append(Use(entry, refers.required))
        return dict(uses)

    @cached_property
    def by_name(self) -> dict[str, list[Entry]]:
        """The entries under their folded names."""
        named = defaultdict(list)
        for entry in self.entries.values():
            named[fold(entry.name)].append(entry)
        return dict(named)


# A reading is remembered only for as long as something else holds it.
_readings: WeakValueDictionary[tuple[str, str], CheckedPack] = WeakValueDictionary()


def read(game: System[Any], text: str) -> CheckedPack | None:
    """Return the reading of a text, or None if it is not a pack of this game."""
    if reading := _readings.get((game.id, text)):
        return reading
    try:
        parsed = pack_file.parse(text)
    except Refusal:  # the campaign's packs name such a file among their faults
        return None
    if parsed.system != game.id:
        return None
    _readings[game.id, text] = reading = _read(game, parsed)
    return reading


@cache
def bundled(game_id: str) -> list[CheckedPack]:
    game = systems.system(game_id)
    return [CheckedPack(game, pack, entries) for pack, entries in game.bundled_packs]


def clash(kind: str, id: str, other: Entry, source: str) -> str:
    return f"{kind}.{id}: {source} has {other.kind}.{id}, and two kinds cannot share an id."


def _read(game: System[Any], parsed: pack_file.Parsed) -> CheckedPack:
    reading, kinds = CheckedPack(game), game.entry_kinds
    try:
        reading.pack = Pack.model_validate(parsed.header)
    except ValidationError as error:
        reading.faults.append(explain(error))
    for kind, table in parsed.tables.items():
        if kind not in kinds:
            known = kinds if isinstance(table, dict | list) else Pack.model_fields
            words = f"{game.name} has no such kind or field. {suggest(kind, known)}"
            reading.faults.append(f"{kind}: {words}".strip())
        elif not isinstance(table, dict) or not all(type(f) is dict for f in table.values()):
            reading.faults.append(f"{kind}: give each entry a table and an id: [{kind}.my-id]")
        else:
            for id, fields in table.items():
                _read_entry(reading, kind, id, fields)
    at_hand = Library(reading.entries | game.bundled)
    for id, entry in reading.entries.items():
        named = validation.mentions(
            validation.shape_of(game, entry.kind), parsed.tables[entry.kind][id]
        )
        if unmet := [each for each in named if not each.refers.accepts(each.id, at_hand)]:
            reading.unmet[id] = unmet
    return reading


def _read_entry(reading: CheckedPack, kind: str, id: str, fields: dict[str, Any]) -> None:
    game, origin = reading.game, reading.pack.origin if reading.pack else "homebrew"
    entry, found = validation.read_entry(game, kind, id, {"origin": origin, **fields})
    reading.faults += [f"{kind}.{id}: {error.field}: {error.message}" for error in found]
    if id in reading.entries:
        reading.faults.append(clash(kind, id, reading.entries[id], "this pack"))
        return
    old = game.bundled.get(id)
    if entry and old and old.kind == kind and (why := guide_of(game).replacement_error(old, entry)):
        reading.faults.append(f"{kind}.{id}: {why}")
    reading.entries[id] = entry or Entry.model_construct(kind=kind, id=id, name=id, origin=origin)

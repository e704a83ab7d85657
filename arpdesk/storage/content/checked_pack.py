"""What can be known of one pack without the others. It is worked out once for each text."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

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
    is_needed: bool  # whether the entry cannot work without the other


@dataclass(eq=False)
class CheckedPack:
    """A pack, read by itself. It is shared between stacks, and must not be changed.

    A flawed entry has a stand-in, so that it is not also reported as missing.
    """

    game: System[Any]
    header: Pack | None = None  # None if it is invalid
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


class Checker:
    """Checks a campaign's packs. It keeps its latest results, to read only what has changed."""

    def __init__(self) -> None:
        self._latest: dict[str, dict[str, CheckedPack | None]] = {}  # by game, then by text

    def check_all(self, game: System[Any], texts: Mapping[Path, str]) -> dict[Path, CheckedPack]:
        """Check those of the texts that are packs of this game, in their order of precedence."""
        known = self._latest.get(game.id, {})
        self._latest[game.id] = known = {t: known.get(t) or _check(game, t) for t in texts.values()}
        paths = sorted(texts, key=lambda path: path.stem.casefold())
        return {path: checked for path in paths if (checked := known[texts[path]])}


@cache
def bundled(game_id: str) -> list[CheckedPack]:
    game = systems.system(game_id)
    return [CheckedPack(game, pack, entries) for pack, entries in game.bundled_packs]


def clash(kind: str, id: str, other: Entry, source: str) -> str:
    """Return the message for an id that two kinds of entry both use."""
    return f"{kind}.{id}: {source} has {other.kind}.{id}, and two kinds cannot share an id."


def _check(game: System[Any], text: str) -> CheckedPack | None:
    """Check one pack by itself. Return None if the text is not a pack of this game."""
    try:
        parsed = pack_file.parse(text)
    except Refusal:  # the PackStore names such a file among its faults
        return None
    if parsed.system != game.id:
        return None
    pack, kinds = CheckedPack(game), game.entry_kinds
    try:
        pack.header = Pack.model_validate(parsed.header)
    except ValidationError as error:
        pack.faults.append(explain(error))
    for kind, table in parsed.tables.items():
        if kind not in kinds:
            known = kinds if isinstance(table, dict | list) else Pack.model_fields
            words = f"{game.name} has no such kind or field. {suggest(kind, known)}"
            pack.faults.append(f"{kind}: {words}".strip())
        elif not isinstance(table, dict) or not all(type(f) is dict for f in table.values()):
            pack.faults.append(f"{kind}: give each entry a table and an id: [{kind}.my-id]")
        else:
            for id, fields in table.items():
                _read_entry(pack, kind, id, fields)
    at_hand = Library(pack.entries | game.bundled)
    for id, entry in pack.entries.items():
        shape = validation.shape_of(game, entry.kind)
        named = validation.mentions(shape, parsed.tables[entry.kind][id])
        if unmet := [each for each in named if not each.refers.accepts(each.id, at_hand)]:
            pack.unmet[id] = unmet
    return pack


def _read_entry(pack: CheckedPack, kind: str, id: str, fields: Mapping[str, object]) -> None:
    """Add an entry and its faults to a pack. A faulty entry leaves a placeholder for its id."""
    game, origin = pack.game, pack.header.origin if pack.header else "homebrew"
    entry, found = validation.read_entry(game, kind, id, {"origin": origin, **fields})
    pack.faults += [f"{kind}.{id}: {error.field}: {error.message}" for error in found]
    if id in pack.entries:
        pack.faults.append(clash(kind, id, pack.entries[id], "this pack"))
        return
    old = game.bundled.get(id)
    if entry and old and old.kind == kind and (why := guide_of(game).replacement_error(old, entry)):
        pack.faults.append(f"{kind}.{id}: {why}")
    pack.entries[id] = entry or Entry.model_construct(kind=kind, id=id, name=id, origin=origin)

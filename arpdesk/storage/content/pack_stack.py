"""One game's packs, checked and laid over each other: the bundled ones, then the campaign's."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from arpdesk.core.authoring import flaws
from arpdesk.core.content import Entry, Library, Pack
from arpdesk.core.errors import Refusal, explain
from arpdesk.core.system import System
from arpdesk.core.text import suggest
from arpdesk.storage.content import pack_file

MOST_FAULTS_NAMED = 100


class Layer(NamedTuple):
    pack: Pack
    entries: Library
    path: Path | None = None  # a bundled pack has none

    @property
    def key(self) -> str:
        """Its name in `Settings.packs_off`."""
        return f"{self.pack.system}/{self.pack.id}"

    @property
    def is_essential(self) -> bool:
        """The game's own rules cannot be switched off."""
        return not self.path and self.pack.origin == "published"

    def is_on(self, off: Collection[str]) -> bool:
        return self.is_essential or self.key not in off


@dataclass
class _Reading:
    """A pack, read by itself. A flawed entry has a stand-in, so that it is not also missed."""

    pack: Pack | None = None
    entries: Library = field(default_factory=Library)
    mentions: dict[str, list[flaws.Mention]] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)


class Stack:
    def __init__(self, game: System[Any], texts: Mapping[Path, str]) -> None:
        self.game = game
        self.faults: dict[Path, str] = {}
        self._libraries: dict[frozenset[str], Library] = {}
        self._named: dict[str, tuple[Entry, set[str]]] = {}
        readings = {}
        for path in sorted(texts, key=lambda path: path.stem.casefold()):
            with suppress(Refusal):  # Packs.faults names a file that is no game's pack
                if (parsed := pack_file.parse(texts[path])).system == game.id:
                    readings[path] = self._read(parsed)
        # Leaving one pack out may leave another without what it needs.
        while found := self._find_faults(readings):
            self.faults |= found
            readings = {path: each for path, each in readings.items() if path not in found}
        self.layers = [Layer(*bundled) for bundled in game.bundled_packs]
        self.layers += [Layer(r.pack, r.entries, path) for path, r in readings.items() if r.pack]
        self.everything = Library(item for each in self.layers for item in each.entries.items())

    def library(self, off: Collection[str]) -> Library:
        """Of a pack that is off, the publisher's bundled entries stay, and what others need."""
        if (key := frozenset(off)) not in self._libraries:
            library = Library(
                (id, entry)
                for layer in self.layers
                for id, entry in layer.entries.items()
                if layer.is_on(off) or (not layer.path and entry.origin == "published")
            )
            entries = list(library.values()) if len(library) < len(self.everything) else []
            for entry in entries:  # the list grows as it is read
                for _, refers, id in flaws.mentions_of(self.game, entry):
                    if refers.needs and id not in library and id not in refers.fixed:
                        library[id] = self.everything[id]
                        entries.append(library[id])
            self._libraries[key] = library
        return self._libraries[key]

    def holders(self, id: str, off: Collection[str]) -> list[Layer]:
        """The packs that offer an entry. The last one's is used."""
        holding = [layer for layer in self.layers if id in layer.entries]
        offered = self.library(off).get(id)
        return [
            each for each in holding if each.is_on(off) or each.entries[id] is offered
        ] or holding

    def named_by(self, entry: Entry) -> set[str]:
        """The ids of the entries that this one names."""
        if entry.id not in self._named or self._named[entry.id][0] is not entry:
            mentions = flaws.mentions_of(self.game, entry)
            self._named[entry.id] = entry, {m.id for m in mentions if m.id not in m.refers.fixed}
        return self._named[entry.id][1]

    def _read(self, parsed: pack_file.Parsed) -> _Reading:
        reading, kinds = _Reading(), self.game.entry_kinds
        try:
            reading.pack = Pack.model_validate(parsed.header)
        except ValidationError as error:
            reading.faults.append(explain(error))
        for kind, table in parsed.tables.items():
            if kind not in kinds:
                known = kinds if isinstance(table, dict | list) else Pack.model_fields
                words = f"{self.game.name} has no such kind or field. {suggest(kind, known)}"
                reading.faults.append(f"{kind}: {words}".strip())
            elif not isinstance(table, dict) or not all(type(f) is dict for f in table.values()):
                reading.faults.append(f"{kind}: give each entry a table and an id: [{kind}.my-id]")
            else:
                for id, fields in table.items():
                    self._read_entry(reading, kind, id, fields)
        return reading

    def _read_entry(self, reading: _Reading, kind: str, id: str, fields: dict[str, Any]) -> None:
        origin = reading.pack.origin if reading.pack else "homebrew"
        entry, found = flaws.read_entry(self.game, kind, id, {"origin": origin, **fields})
        reading.faults += [f"{kind}.{id}: {flaw.field}: {flaw.words}" for flaw in found]
        if id in reading.entries:
            reading.faults.append(_clash(kind, id, reading.entries[id], "this pack"))
            return
        old = self.game.bundled.get(id)
        if entry and old and old.kind == kind and (why := self.game.guide().objection(old, entry)):
            reading.faults.append(f"{kind}.{id}: {why}")
        stand_in = Entry.model_construct(kind=kind, id=id, name=id, origin=origin)
        reading.entries[id] = entry or stand_in
        reading.mentions[id] = flaws.mentions(flaws.shape_of(self.game, kind), fields)

    def _find_faults(self, readings: Mapping[Path, _Reading]) -> dict[Path, str]:
        """Whatever was there first keeps its id."""
        packs = {pack.id: "a bundled pack" for pack, _ in self.game.bundled_packs}
        known, sources = Library(self.game.bundled), dict.fromkeys(self.game.bundled, "arpdesk")
        # A pack that is flawed by itself takes no id from a sound one.
        for path, reading in sorted(readings.items(), key=lambda item: bool(item[1].faults)):
            if reading.pack:
                packs.setdefault(reading.pack.id, path.name)
            for id, entry in reading.entries.items():
                known.setdefault(id, entry)
                sources.setdefault(id, path.name)

        def faults_of(path: Path, reading: _Reading) -> Iterator[str]:
            if reading.pack and (other := packs[reading.pack.id]) != path.name:
                yield f"id: “{reading.pack.id}” is the id of {other} too. Give this pack another."
            yield from reading.faults
            for id, entry in reading.entries.items():
                if known[id].kind != entry.kind:
                    yield _clash(entry.kind, id, known[id], sources[id])
                shape = flaws.shape_of(self.game, entry.kind)
                for flaw in flaws.dangling(shape, reading.mentions[id], known):
                    yield f"{entry.kind}.{id}: {flaw.field}: {flaw.words}"

        found = {path: _listed(path, faults_of(path, each)) for path, each in readings.items()}
        return {path: message for path, message in found.items() if message}


def _clash(kind: str, id: str, other: Entry, source: str) -> str:
    return f"{kind}.{id}: {source} has {other.kind}.{id}, and two kinds cannot share an id."


def _listed(path: Path, faults: Iterator[str]) -> str:
    lines = list(islice(faults, MOST_FAULTS_NAMED))
    lines += ["there are more faults than these."] if next(faults, None) else []
    return "\n".join(f"{path.name}: {line}" for line in lines)

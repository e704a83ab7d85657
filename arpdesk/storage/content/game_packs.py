"""One game's packs, checked and laid over each other: the bundled ones, then the campaign's."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Set
from functools import cache, cached_property, partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from arpdesk.core.authoring import validation
from arpdesk.core.content import Entry, Library, Pack
from arpdesk.core.system import System
from arpdesk.core.text import fold
from arpdesk.storage.content import checked_pack
from arpdesk.storage.content.checked_pack import CheckedPack, Use

MAX_FAULTS_NAMED = 100


class LoadedPack(NamedTuple):
    header: Pack
    entries: Library
    path: Path | None = None  # a bundled pack has none

    @property
    def key(self) -> str:
        """Its name in `Settings.packs_off`."""
        return f"{self.header.system}/{self.header.id}"

    @property
    def is_essential(self) -> bool:
        """The game's own rules cannot be switched off."""
        return not self.path and self.header.origin == "published"

    def is_on(self, off: Collection[str]) -> bool:
        return self.is_essential or self.key not in off

    def offered(self, off: Collection[str]) -> Mapping[str, Entry]:
        """Return its entries, or if it is off only the publisher's bundled ones."""
        if self.is_on(off):
            return self.entries
        bundled = {} if self.path else self.entries
        return {id: entry for id, entry in bundled.items() if entry.origin == "published"}


# For each game, the readings of its latest stack. Holding them lets the next stack, after a change,
# read only the pack that changed.
_latest: dict[str, list[CheckedPack]] = {}


class GamePacks:
    """The packs of one game as they are at one moment, with the faults of those left out."""

    def __init__(self, game: System[Any], texts: Mapping[Path, str]) -> None:
        self.game = game
        self.faults: dict[Path, str] = {}
        self._libraries: dict[frozenset[str], Library] = {}
        paths = sorted(texts, key=lambda path: path.stem.casefold())
        readings = {path: each for path in paths if (each := checked_pack.read(game, texts[path]))}
        _latest[game.id] = list(readings.values())
        # Leaving one pack out may leave another without what it needs.
        while found := self._find_faults(readings):
            self.faults |= found
            readings = {path: each for path, each in readings.items() if path not in found}
        bundled = checked_pack.bundled(game.id)
        self._readings = [*bundled, *readings.values()]
        sources = [*((None, each) for each in bundled), *readings.items()]
        self.loaded = [
            LoadedPack(each.pack, each.entries, path) for path, each in sources if each.pack
        ]

    @cached_property
    def everything(self) -> Library:
        """The entries of every pack, whether it is on or off."""
        return _merged(pack.entries for pack in self.loaded)

    def library(self, off: Collection[str]) -> Library:
        """Of a pack that is off, the publisher's bundled entries stay, and what others need."""
        if (key := frozenset(off)) not in self._libraries:
            if all(pack.is_on(off) for pack in self.loaded):
                return self._libraries.setdefault(key, self.everything)
            library = _merged(pack.offered(off) for pack in self.loaded)
            while needed := self._needed_by(library):
                library.update({id: self.everything[id] for id in sorted(needed)})
            self._libraries[key] = library
        return self._libraries[key]

    def holders(self, id: str, off: Collection[str]) -> list[LoadedPack]:
        """The packs that offer an entry. The last one's is used."""
        holding = [pack for pack in self.loaded if id in pack.entries]
        offered = self.library(off).get(id)
        return [
            each for each in holding if each.is_on(off) or each.entries[id] is offered
        ] or holding

    def users_of(self, ids: Set[str], library: Library) -> list[Entry]:
        """Return the other entries of a library that name any of these."""
        users = {use.user.id: use.user for _, use in self._uses(ids, library)}
        return [user for id, user in users.items() if id not in ids]

    def called(self, name: str, library: Library) -> list[Entry]:
        """Return the entries of a library that have this name."""
        folded = fold(name)
        found = (entry for each in self._readings for entry in each.by_name.get(folded, ()))
        return [entry for entry in found if library.get(entry.id) is entry]

    def _uses(self, ids: Set[str], library: Library) -> Iterator[tuple[str, Use]]:
        for reading in self._readings:
            for id in sorted(reading.uses.keys() & ids):
                uses = reading.uses[id]
                yield from ((id, use) for use in uses if library.get(use.user.id) is use.user)

    def _needed_by(self, library: Library) -> set[str]:
        """Return the ids that a library's entries need, and that it lacks."""
        lacking = self.everything.keys() - library.keys()
        return {id for id, use in self._uses(lacking, library) if use.is_needed}

    def _find_faults(self, readings: Mapping[Path, CheckedPack]) -> dict[Path, str]:
        """Whatever was there first keeps its id."""
        packs = {pack.id: "a bundled pack" for pack, _ in self.game.bundled_packs}
        known = Library(self.game.bundled)
        sources = {"arpdesk": self.game.bundled}
        clashes: dict[Path, list[str]] = {}
        # A pack that is flawed by itself takes no id from a sound one.
        for path, reading in sorted(readings.items(), key=lambda item: bool(item[1].faults)):
            if reading.pack:
                packs.setdefault(reading.pack.id, path.name)
            first = {id: known[id] for id in sorted(known.keys() & reading.entries.keys())}
            clashes[path] = [id for id in first if first[id].kind != reading.entries[id].kind]
            known.update(reading.entries)
            known.update(first)
            sources[path.name] = reading.entries

        shape_of = cache(partial(validation.shape_of, self.game))

        def faults_of(path: Path, reading: CheckedPack) -> Iterator[str]:
            if reading.pack and (other := packs[reading.pack.id]) != path.name:
                yield f"id: “{reading.pack.id}” is the id of {other} too. Give this pack another."
            yield from reading.faults
            for id in clashes[path]:
                source = next(name for name, entries in sources.items() if id in entries)
                yield checked_pack.clash(reading.entries[id].kind, id, known[id], source)
            for id, unmet in reading.unmet.items():
                kind = reading.entries[id].kind
                for error in validation.unknown_ids(shape_of(kind), unmet, known):
                    yield f"{kind}.{id}: {error.field}: {error.message}"

        found = {path: _listed(path, faults_of(path, each)) for path, each in readings.items()}
        return {path: message for path, message in found.items() if message}


def _merged(libraries: Iterable[Mapping[str, Entry]]) -> Library:
    merged = Library()
    for library in libraries:
        merged.update(library)
    return merged


def _listed(path: Path, faults: Iterator[str]) -> str:
    lines = list(islice(faults, MAX_FAULTS_NAMED))
    lines += ["there are more faults than these."] if next(faults, None) else []
    return "\n".join(f"{path.name}: {line}" for line in lines)

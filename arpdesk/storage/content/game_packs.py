"""One game's packs, checked and laid over each other: the bundled ones, then the campaign's."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Set
from functools import cache, cached_property, partial, reduce
from itertools import islice
from operator import ior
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
    """A pack that has no faults, so that its entries can be offered."""

    header: Pack
    entries: Library
    path: Path | None = None  # a bundled pack has none

    @property
    def key(self) -> str:
        """Return the pack's name in `Settings.packs_off`."""
        return f"{self.header.system}/{self.header.id}"

    @property
    def is_essential(self) -> bool:
        """Say whether the pack holds the game's own rules, which cannot be switched off."""
        return not self.path and self.header.origin == "published"

    def is_on(self, off: Collection[str]) -> bool:
        return self.is_essential or self.key not in off

    def offered(self, off: Collection[str]) -> Mapping[str, Entry]:
        """Return its entries, or if it is off only the publisher's bundled ones."""
        if self.is_on(off):
            return self.entries
        bundled = {} if self.path else self.entries
        return {id: entry for id, entry in bundled.items() if entry.origin == "published"}


class GamePacks:
    """The packs of one game as they are at one moment, with the faults of those left out."""

    def __init__(self, game: System[Any], checked: Mapping[Path, CheckedPack]) -> None:
        self.game = game
        self.faults: dict[Path, str] = {}
        self._libraries: dict[frozenset[str], Library] = {}
        # Leaving one pack out may leave another without what it needs.
        while found := self._find_faults(checked):
            self.faults |= found
            checked = {path: each for path, each in checked.items() if path not in found}
        bundled = checked_pack.bundled(game.id)
        self._checked = [*bundled, *checked.values()]
        packs = [*((None, each) for each in bundled), *checked.items()]
        self.loaded = [LoadedPack(p.header, p.entries, path) for path, p in packs if p.header]

    @cached_property
    def everything(self) -> Library:
        """Return the entries of every pack, whether it is on or off."""
        return _merged(pack.entries for pack in self.loaded)

    def library(self, off: Collection[str]) -> Library:
        """Return the entries on offer while these packs are off.

        A pack that is off still gives the publisher's bundled entries, and those that others need.
        """
        if (key := frozenset(off)) not in self._libraries:
            is_whole = all(pack.is_on(off) for pack in self.loaded)
            self._libraries[key] = self.everything if is_whole else self._without(off)
        return self._libraries[key]

    def _without(self, off: Collection[str]) -> Library:
        library = _merged(pack.offered(off) for pack in self.loaded)
        while needed := self._needed_by(library):
            library.update({id: self.everything[id] for id in sorted(needed)})
        return library

    def holders(self, id: str, off: Collection[str]) -> list[LoadedPack]:
        """Return the packs that offer an entry. The last one's version is in use."""
        holding = [pack for pack in self.loaded if id in pack.entries]
        offered = self.library(off).get(id)
        in_use = [pack for pack in holding if pack.is_on(off) or pack.entries[id] is offered]
        return in_use or holding

    def users_of(self, ids: Set[str], library: Library) -> list[Entry]:
        """Return the other entries of a library that name any of these."""
        users = {use.user.id: use.user for _, use in self._uses(ids, library)}
        return [user for id, user in users.items() if id not in ids]

    def has_namesake(self, entry: Entry, library: Library) -> bool:
        """Return whether a library has an entry of the same kind and name."""
        folded = fold(entry.name)
        found = (other for each in self._checked for other in each.by_name.get(folded, ()))
        return any(other.kind == entry.kind and library.get(other.id) is other for other in found)

    def _uses(self, ids: Set[str], library: Library) -> Iterator[tuple[str, Use]]:
        for pack in self._checked:
            for id in sorted(pack.uses.keys() & ids):
                uses = pack.uses[id]
                yield from ((id, use) for use in uses if library.get(use.user.id) is use.user)

    def _needed_by(self, library: Library) -> set[str]:
        """Return the ids that a library's entries need, and that it lacks."""
        lacking = self.everything.keys() - library.keys()
        return {id for id, use in self._uses(lacking, library) if use.is_needed}

    def _find_faults(self, checked: Mapping[Path, CheckedPack]) -> dict[Path, str]:
        """Return the faults of each pack. Where two claim one id, the earlier pack keeps it."""
        packs = {pack.id: "a bundled pack" for pack, _ in self.game.bundled_packs}
        known = Library(self.game.bundled)
        sources = {"arpdesk": self.game.bundled}
        clashes: dict[Path, list[str]] = {}
        # A pack that is flawed by itself takes no id from a sound one.
        for path, pack in sorted(checked.items(), key=lambda item: bool(item[1].faults)):
            if pack.header:
                packs.setdefault(pack.header.id, path.name)
            first = {id: known[id] for id in sorted(known.keys() & pack.entries.keys())}
            clashes[path] = [id for id in first if first[id].kind != pack.entries[id].kind]
            known.update(pack.entries)
            known.update(first)
            sources[path.name] = pack.entries

        shape_of = cache(partial(validation.shape_of, self.game))

        def faults_of(path: Path, pack: CheckedPack) -> Iterator[str]:
            if pack.header and (other := packs[pack.header.id]) != path.name:
                yield f"id: “{pack.header.id}” is the id of {other} too. Give this pack another."
            yield from pack.faults
            for id in clashes[path]:
                source = next(name for name, entries in sources.items() if id in entries)
                yield checked_pack.clash(pack.entries[id].kind, id, known[id], source)
            for id, unmet in pack.unmet.items():
                kind = pack.entries[id].kind
                for error in validation.unknown_ids(shape_of(kind), unmet, known):
                    yield f"{kind}.{id}: {error.field}: {error.message}"

        found = {path: _listed(path, faults_of(path, each)) for path, each in checked.items()}
        return {path: message for path, message in found.items() if message}


def _merged(libraries: Iterable[Mapping[str, Entry]]) -> Library:
    return reduce(ior, libraries, Library())


def _listed(path: Path, faults: Iterator[str]) -> str:
    lines = list(islice(faults, MAX_FAULTS_NAMED))
    lines += ["there are more faults than these."] if next(faults, None) else []
    return "\n".join(f"{path.name}: {line}" for line in lines)

"""A campaign's folder of character files. Lists them from an index, and loads them when needed."""

from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from pydantic_core import from_json, to_json

from arpdesk import __version__
from arpdesk.core.character import Character
from arpdesk.core.errors import Refusal
from arpdesk.core.model import new_id
from arpdesk.core.sheet import Sheet
from arpdesk.core.text import named_or_counted
from arpdesk.storage import character_file, error_log
from arpdesk.storage.disk import files
from arpdesk.storage.disk.backups import Fault
from arpdesk.storage.disk.saver import Saver, other_version
from arpdesk.storage.listing import Listing
from arpdesk.systems import installed, sheet_of

_INDEX_KEY = " ".join([__version__, *Listing._fields])


class _File(NamedTuple):
    name: str
    stamp: files.Stamp | None


def _listed_as(id: str, character: Character) -> Character:
    """Two files with one id are both shown, the second under an id and a name of its own."""
    if character.id == id:
        return character
    return character.model_copy(update={"id": id, "name": other_version(character.name)})


class Shelf:
    def __init__(self, folder: Path, saver: Saver) -> None:
        self.folder, self._saver = folder, saver
        self.listings: dict[str, Listing] = {}
        self.faults: list[Fault] = []
        self.unsaved: dict[str, Character | None] = {}
        self._files: dict[str, _File] = {}
        self._loaded: dict[str, Character] = {}
        self._latest: tuple[Character, Sheet] | None = None
        self.news: set[str] = set()  # changed outside, and not yet shown
        self._index = folder.parent / "index.json"
        self._index_is_stale = False
        self._read_index()
        self._scan()
        self.news.clear()

    def get(self, id: str) -> Character | None:
        if id in self.unsaved:
            return self.unsaved[id]
        if id in self._files and self._changed_outside(id):
            self.scan()
        if id in self._files and id not in self._loaded:
            self._loaded[id] = _listed_as(id, character_file.read_json(self.path(id)))
        return self._loaded.get(id)

    def sheet(self, character: Character) -> Sheet:
        """The latest is remembered: an edit's sheet is wanted for its listing, then to be shown."""
        if not self._latest or self._latest[0] is not character:
            self._latest = character, sheet_of(character)
        return self._latest[1]

    def put(self, id: str, character: Character | None) -> None:
        if character:
            self.listings[id] = Listing.of(character, self.sheet(character))
        else:
            del self.listings[id]
        self.unsaved[id] = character

    def path(self, id: str) -> Path:
        return self.folder / self._files[id].name

    def saved_path(self, id: str) -> Path | None:
        return self.path(id) if id in self._files else None

    def unsaved_files(self) -> dict[Path, bytes | None]:
        return {self.folder / self._file(id).name: self._encoded(id) for id in self.unsaved}

    def save(self, until: float | None = None) -> None:
        """With a time to stop at, some may stay unsaved, and the index is left for later."""
        for id, character in list(self.unsaved.items()):
            name, seen = self._file(id)
            path, data = self.folder / name, self._encoded(id)
            files.check_size(path, data, character_file.MOST_JSON_MEGABYTES)
            stamp = self._saver.save(path, data, seen)
            if character:
                self._files[id], self._loaded[id] = _File(name, stamp), character
            else:
                self._forget(id)
            del self.unsaved[id]
            self._index_is_stale = True
            if until and monotonic() > until:
                return
        if self._index_is_stale and not until:
            self._write_index()

    def scan(self) -> None:
        """Take in what something else has written, and tell of what it has removed."""
        before, known = dict(self.listings), dict(self._files)
        self._scan()
        gone = [
            row.name
            for id, row in before.items()
            if id not in self.listings
            and not (row.in_trash or files.is_file(self.folder / known[id].name))
        ]
        if gone:
            who = named_or_counted(gone, "character", most=4)
            self._saver.warn(f"Another program has removed {who} from {self.folder}.")

    def _scan(self) -> None:
        before, stamps = dict(self._files), files.stamps(self.folder, ".json")
        for id, file in before.items():
            if stamps.get(file.name) != file.stamp and id not in self.unsaved:
                self._forget(id)
        self.faults = []
        # Shortest first: a sync program's conflict copy has a longer name than its original.
        new = stamps.keys() - {file.name for file in self._files.values()}
        for name in sorted(new, key=lambda name: (len(name), name)):
            try:
                self._take_in(_File(name, stamps[name]))
            except Refusal as error:
                self.faults.append(Fault.of(self.folder / name, error, self._read))
        if self._files != before:
            self.news |= {id for id, _ in self._files.items() ^ before.items()}
            self._write_index()

    def _file(self, id: str) -> _File:
        """The one that it has, or would get."""
        name = character.name if (character := self.unsaved[id]) else ""
        return self._files.get(id) or _File(f"{files.ascii_slug(name)}-{new_id()}.json", None)

    def _encoded(self, id: str) -> bytes | None:
        return character_file.encode(character) if (character := self.unsaved[id]) else None

    def _read(self, path: Path) -> Character:
        with error_log.refusing(path.name):  # whatever is wrong with one, the others must open
            self.sheet(character := character_file.read_json(path))
        return character

    def _take_in(self, file: _File) -> None:
        character = self._read(path := self.folder / file.name)
        if character.id in self.listings:
            self._saver.warn_of_two(self.saved_path(character.id) or path, path)
            character = _listed_as(new_id(), character)
        self._files[character.id] = file
        self.listings[character.id] = Listing.of(character, self.sheet(character))

    def _changed_outside(self, id: str) -> bool:
        return files.stamp(self.path(id)) != self._files[id].stamp

    def _forget(self, id: str) -> None:
        for known in (self._files, self._loaded, self.listings):
            known.pop(id, None)

    def _read_index(self) -> None:
        # The index is only a cache: whatever is wrong with it, the files are read again.
        with suppress(OSError, ValueError, TypeError, LookupError):
            rows = from_json(self._index.read_bytes())[_INDEX_KEY]
            found = [(_File(name, (size, time)), Listing(*row)) for name, size, time, row in rows]
            for file, listing in found:
                if listing.system in installed():
                    self._files[listing.id], self.listings[listing.id] = file, listing

    def _write_index(self) -> None:
        rows = [
            [file.name, *file.stamp, self.listings[id]]
            for id, file in self._files.items()
            if file.stamp and id not in self.unsaved
        ]
        self._index_is_stale = False
        with suppress(OSError, ValueError):
            self._index.write_bytes(to_json({_INDEX_KEY: rows}))

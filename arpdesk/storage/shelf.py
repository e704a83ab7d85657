"""A campaign's folder of character files. Lists them from an index, and loads them when needed."""

from collections.abc import Callable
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
from arpdesk.storage import backups, character_file, files
from arpdesk.storage.listing import Listing
from arpdesk.systems import installed, sheet_of

_INDEX_KEY = " ".join([__version__, *Listing._fields])


class Fault(NamedTuple):
    """A file that could not be opened. It is left as it is."""

    path: Path
    message: str
    has_backup: bool

    @classmethod
    def of(cls, path: Path, error: Refusal, read: Callable[[Path], object]) -> "Fault":
        try:
            read(backups.backup_of(path))
        except Refusal:
            return cls(path, str(error), False)
        return cls(path, str(error), True)


class _File(NamedTuple):
    name: str
    stamp: files.Stamp | None


class Shelf:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.listings: dict[str, Listing] = {}
        self.faults: list[Fault] = []
        self.unsaved: dict[str, Character | None] = {}
        self._files: dict[str, _File] = {}
        self._loaded: dict[str, Character] = {}
        self._latest: tuple[Character, Sheet] | None = None
        self._news = False  # of a scan that nobody has been told of
        self._index = folder.parent / "index.json"
        self._index_is_stale = False
        self._read_index()
        self.scan()

    def get(self, id: str) -> Character | None:
        if id in self.unsaved:
            return self.unsaved[id]
        if id in self._files and self._changed_outside(id):
            self._news = self.scan()
        if id in self._files and id not in self._loaded:
            self._loaded[id] = character_file.read_json(self.path(id))
            self._loaded[id].id = id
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

    def file_name(self, id: str) -> str:
        return self._files[id].name if id in self._files else "a character's file"

    def save(self, until: float | None = None) -> None:
        """With a time to stop at, some may stay unsaved, and the index is left for later."""
        for id, character in list(self.unsaved.items()):
            if id in self._files and self._changed_outside(id):
                files.set_aside(self.path(id))
            if character:
                path = self.path(id) if id in self._files else self._new_path(character)
                backups.save(path, character_file.encode(character))
                self._files[id] = _File(path.name, files.stamp(path))
                self._loaded[id] = character
            elif id in self._files:
                backups.save(self.path(id), None)
                self._forget(id)
            del self.unsaved[id]
            self._index_is_stale = True
            if until and monotonic() > until:
                return
        if self._index_is_stale and not until:
            self._write_index()

    def scan(self) -> bool:
        """Take in what something else has written, and say whether there was anything."""
        before = dict(self._files), self.faults
        stamps = files.stamps(self.folder, ".json")
        for id, file in before[0].items():
            if stamps.get(file.name) != file.stamp and id not in self.unsaved:
                self._forget(id)
        self.faults = []
        # Shortest first: a sync program's conflict copy has a longer name than its original.
        new = stamps.keys() - {file.name for file in self._files.values()}
        for name in sorted(new, key=lambda name: (len(name), name)):
            self._take_in(self.folder / name)
        if self._files != before[0]:
            self._write_index()
        news, self._news = self._news, False
        return news or (self._files, self.faults) != before

    def _new_path(self, character: Character) -> Path:
        return self.folder / f"{files.ascii_slug(character.name)}-{new_id()}.json"

    def _take_in(self, path: Path) -> None:
        stamp = files.stamp(path)
        try:
            character = character_file.read_json(path)
        except Refusal as error:
            self.faults.append(Fault.of(path, error, character_file.read_json))
            return
        if character.id in self.listings:  # two files with one id are both shown
            character.id = new_id()
        self._files[character.id] = _File(path.name, stamp)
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

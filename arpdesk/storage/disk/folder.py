"""A folder with one file for each document. Every kind of file in a campaign is kept in one."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from time import time_ns
from typing import Generic, TypeVar

from arpdesk.core.errors import Refusal, about
from arpdesk.core.model import new_id
from arpdesk.core.text import named_or_counted
from arpdesk.storage.disk import backups, files
from arpdesk.storage.disk.faults import FileFault
from arpdesk.storage.disk.formats import is_too_new
from arpdesk.storage.disk.index import Index
from arpdesk.storage.disk.saver import Saver
from arpdesk.storage.disk.transaction import Transaction

T = TypeVar("T")  # a document
S = TypeVar("S")  # what is known of one without loading it

CLOCK_TICK = 2  # seconds. On some drives, two writes this close together get the same stamp
SYNC_SECONDS = 10  # for which a damaged file may be one that a sync program is still writing


@dataclass(slots=True)
class _File:
    """What a file held when this program last read or wrote it."""

    name: str
    digest: str | None = None  # None until it is first saved
    stamp: files.Stamp | None = None  # while this stays the same, the file need not be read
    our_save: tuple[bytes, int] | None = None  # with its time, in case a sync program replaces it


def other_version(name: str) -> str:
    """Return the name under which the second of two files with one id is listed."""
    return f"{name[:480]} (other version)"


class DocumentFolder(ABC, Generic[T, S]):
    """Lists, reads and saves the documents of one folder, and notices what others do to them.

    A subclass says how its documents are encoded and summarised. Each document has a key, such as
    a character's id. It is loaded when `get` first wants it, and `put` hands it to the Saver.

    A file counts as changed only if its content has. A file that is missing takes its document
    with it. One that is unreadable or damaged becomes a fault and is tried again at each `scan`;
    if its document was loaded, that stays in use meanwhile.
    """

    suffix = ".json"
    max_megabytes: int

    def __init__(self, folder: Path, saver: Saver, index: Index[S] | None = None) -> None:
        self.folder, self.saver, self._index = folder, saver, index
        self.summaries: dict[str, S] = {}
        self.unsaved: dict[str, T | None] = {}  # None is a document to remove
        self.folder_fault: FileFault | None = None
        self.changed_outside: set[str] = set()  # keys whose latest change was another program's
        self.unseen: set[str] = set()  # keys and faults that have changed, and are not yet shown
        self._files: dict[str, _File] = {}
        self._loaded: dict[str, T] = {}
        self._faults: dict[str, tuple[_File, FileFault]] = {}  # by file name
        self._staged: dict[str, tuple[T | None, bytes | None, str | None]] = {}
        self._edited_since_staging: set[str] = set()
        self._rescued: list[str] = []
        for key, name, digest, stamp, summary in index.rows if index else ():
            self._files[key], self.summaries[key] = _File(name, digest, stamp), summary
        self._scan()
        self.changed_outside.clear()
        self.unseen.clear()

    # What a subclass defines

    @abstractmethod
    def encode(self, document: T) -> bytes: ...

    @abstractmethod
    def decode(self, raw: bytes) -> T: ...

    @abstractmethod
    def summarize(self, document: T) -> S: ...

    def summarize_new(self, document: T) -> S:
        """Return the summary of a document that this program has made, perhaps among thousands."""
        return self.summarize(document)

    def identify(self, name: str, raw: bytes) -> tuple[str, S]:
        """Return the key and the summary of a file. By default, its name is its key."""
        return name, self.summarize(self.decode(raw))

    def check(self, raw: bytes) -> None:
        """Refuse a file that could not be used."""
        self.summarize(self.decode(raw))

    def file_name(self, key: str, document: T) -> str:
        """Return the name for a new document's file."""
        return key

    def with_key(self, key: str, document: T) -> T:
        """Return a document as it is under this key, which is not its own if two files had one."""
        return document

    def is_document(self, name: str) -> bool:
        return name.lower().endswith(self.suffix)

    def on_change(self) -> None:
        """Drop what was worked out from the summaries, since one has changed."""

    def on_removed(self, summaries: list[S]) -> None:
        """Tell the user that another program has removed these documents."""

    # Reading and changing

    @property
    def faults(self) -> list[FileFault]:
        return self._file_faults()

    @property
    def has_loaded_any(self) -> bool:
        """Say whether any document is in memory."""
        return bool(self._loaded or self.unsaved)

    def check_folder(self) -> None:
        if self.folder_fault:
            raise Refusal(self.folder_fault.message)

    def path(self, key: str) -> Path | None:
        """Return the path of a document's file, once it has one."""
        file = self._files.get(key)
        return self.folder / file.name if file and file.digest else None

    def digest(self, key: str) -> str | None:
        return self._files[key].digest

    def get(self, key: str) -> T | None:
        """Return a document as it is now, with whatever another program has just done to it."""
        if key in self.unsaved:
            return self.unsaved[key]
        if key in self._files and not self._load(key):
            self.scan()
            if key in self._files:
                self._load(key)
        if key not in self._loaded:
            self.check_folder()
        return self._loaded.get(key)

    def in_memory(self, key: str) -> T | None:
        """Return a document if it is loaded, without looking at the disk."""
        return self.unsaved[key] if key in self.unsaved else self._loaded.get(key)

    def put(self, key: str, document: T | None, *, keep_theirs: bool = False) -> None:
        """Change a document, or with None remove it. The next save writes its file.

        With `keep_theirs`, what the file now holds is another program's, to be kept beside it.
        """
        if document is None:
            del self.summaries[key]
        else:
            summarize = self.summarize if key in self.summaries else self.summarize_new
            self.summaries[key] = summarize(document)
            if key not in self._files:
                self._files[key] = _File(self.file_name(key, document))
        if keep_theirs:
            self._files[key].digest = None
        self.unsaved[key] = document
        self._edited_since_staging.add(key)
        self.changed_outside.discard(key)
        self.saver.add(self, key)
        self.on_change()

    def scan(self) -> None:
        """Take in what other programs have written, and warn of what they have taken away."""
        before = dict(self.summaries)
        self._scan()
        gone = [key for key in before if key not in self.summaries and key in self.changed_outside]
        if gone:
            self.on_removed([before[key] for key in gone])
        rescued, self._rescued = self._rescued, []
        if rescued:
            self.saver.warn(
                f"Another program has replaced or removed {named_or_counted(rescued, 'file')} "
                f"since you saved. Your version is kept in {self.folder / 'backups'}. "
                "To get a character back, use Character > Earlier versions, or import that file."
            )

    def contents(self, *, skip_unreadable: bool = False) -> dict[str, Callable[[], bytes]]:
        """Return the files as a save would leave them: by name, a function that reads each."""
        self.scan()
        if not skip_unreadable:
            self.check_folder()
        names = [*self._faults, *(file.name for file in self._files.values())]
        readers: dict[str, Callable[[], bytes]] = {
            name: (self.folder / name).read_bytes
            for name in names
            if not skip_unreadable or self._can_read(name)
        }
        for key, file in self._files.items():
            is_behind = key in self.unsaved or self.folder_fault or file.name in self._faults
            if (document := self.in_memory(key)) is not None and is_behind:
                readers[file.name] = partial(self.encode, document)
            elif key in self.unsaved:
                readers.pop(file.name, None)
        return readers

    def write_index(self) -> None:
        if self._index and not self.folder_fault:
            self._index.write(
                [
                    (key, file.name, file.digest, file.stamp, self.summaries[key])
                    for key, file in self._files.items()
                    if file.digest and key not in self.unsaved
                ]
            )

    def damage(self, path: Path, error: Refusal, digest: str | None) -> FileFault:
        """Describe a damaged file, with its newest backup that opens."""
        # A newer arpdesk's file is not damaged, and an older one must not replace it.
        candidates = () if is_too_new(error) else backups.of(path)
        sound = (backup.path for backup in candidates if self._opens(backup.path))
        return FileFault("damaged", path, str(error), digest, next(sound, None))

    # What the Saver calls

    def stage(self, key: str, change: Transaction) -> None:
        """Add an unsaved document to a transaction, or refuse if it cannot be saved now."""
        file, document = self._files[key], self.unsaved[key]
        path, data = self.folder / file.name, None if document is None else self.encode(document)
        if data and len(data) > self.max_megabytes * 2**20:  # it could not be read back
            raise Refusal(
                f"Could not save {file.name}: it would be larger than the limit of "
                f"{self.max_megabytes} MB."
            )
        if self._is_being_written(file, path):
            raise Refusal(f"Could not save {file.name} yet: another program is writing it.")
        if not self.folder.is_dir():
            self._list()  # refuses with the cause, unless the folder was simply never made
        digest = change.stage(path, data, file.digest)
        self._staged[key] = document, data, digest
        self._edited_since_staging.discard(key)

    def mark_saved(self, key: str) -> bool:
        """Note that what was staged is on the disk, and return whether that is the latest."""
        (document, data, digest), name = self._staged.pop(key), self._files[key].name
        self._faults.pop(name, None)
        self._files[key] = _File(name)
        if document is not None and data is not None:
            self._files[key] = _File(name, digest, our_save=(data, time_ns()))
            self._loaded[key] = document
        if key in self._edited_since_staging:
            return False
        if self.unsaved.pop(key) is None:
            self._forget(key)
        return True

    # Looking at the disk

    def _list(self) -> dict[str, files.Stamp | None]:
        self.saver.check_root()
        return files.stamps(self.folder, self.is_document)

    def _scan(self) -> None:
        faults = self._file_faults()
        try:
            stamps, self.folder_fault = self._list(), None
        except Refusal as error:
            self.folder_fault = FileFault("folder", self.folder, str(error))
        else:
            self._compare_with(stamps)
            self.write_index()
        self.unseen |= {fault.message for fault in set(faults) ^ set(self._file_faults())}

    def _compare_with(self, stamps: dict[str, files.Stamp | None]) -> None:
        """Drop the documents whose files have gone, and read each file whose stamp is new."""
        keys = {file.name: key for key, file in self._files.items()}
        for name in keys.keys() - stamps.keys():
            if keys[name] not in self.unsaved:
                self._drop_replaced(keys[name])
        self._faults = {name: known for name, known in self._faults.items() if name in stamps}
        changed = []
        for name, stamp in stamps.items():
            key = keys.get(name, "")
            file = self._faults[name][0] if name in self._faults else self._files.get(key)
            if key not in self.unsaved and not (file and stamp and file.stamp == stamp):
                changed.append(name)
        # A sync program's conflict copy has a longer name than its original, which goes first.
        for name in sorted(changed, key=lambda name: (len(name), name)):
            self._look_at(name, keys.get(name, ""), stamps[name])

    def _look_at(self, name: str, key: str, stamp: files.Stamp | None) -> None:
        """Read a file that may have changed. `key` is that of the document it held, if any."""
        path = self.folder / name
        try:
            raw = files.read(path, self.max_megabytes)
        except Refusal as error:
            self._set_fault(key, _File(name), FileFault("unreadable", path, str(error)))
            return
        is_settled = stamp and files.age(stamp) > CLOCK_TICK
        found = _File(name, files.digest(raw), stamp if is_settled else None)
        _, fault = self._faults.pop(name, (None, None))
        if fault and fault.digest == found.digest:
            self._faults[name] = found, fault
        elif (file := self._files.get(key)) and file.digest == found.digest:
            file.stamp = found.stamp
        else:
            try:
                with about(name):
                    self._take_in(key, found, raw)
            except Refusal as error:
                self._rescue(key)  # first, so that our own save is the backup on offer
                self._set_fault(key, found, self.damage(path, error, found.digest))

    def _take_in(self, old_key: str, file: _File, raw: bytes) -> None:
        """List a file's new content. A second file with the same key gets a key of its own."""
        key, summary = self.identify(file.name, raw)
        if key != old_key and (original := self._files.get(key)):  # both are listed
            self.saver.warn_of_conflict(self.folder / original.name, self.folder / file.name)
            key = old_key or new_id()
            summary = self.summarize(self.with_key(key, self.decode(raw)))
        if old_key:
            self._drop_replaced(old_key)
        self._files[key], self.summaries[key] = file, summary
        self._note_outside_change(key)

    def _load(self, key: str) -> bool:
        """Load a document, and return whether its file still holds what it did."""
        file, raw = self._files[key], None
        path = self.folder / file.name
        with suppress(Refusal):
            raw = files.read(path, self.max_megabytes)
        if raw is None or files.digest(raw) != file.digest:
            file.stamp = None
            return False
        if key not in self._loaded:
            try:
                with about(file.name):
                    self._loaded[key] = self.with_key(key, self.decode(raw))
            except Refusal as error:  # its summary is sound, and the rest is not
                self._set_fault(key, file, self.damage(path, error, file.digest))
                raise
        return True

    def _file_faults(self) -> list[FileFault]:
        if self.folder_fault:
            return [self.folder_fault]
        return [fault for _, fault in self._faults.values()]

    def _set_fault(self, key: str, file: _File, fault: FileFault) -> None:
        self._faults[file.name] = file, fault
        if key in self._files and key not in self._loaded:
            self._forget(key)
            self.changed_outside.discard(key)  # it has not been removed

    def _drop_replaced(self, key: str) -> None:
        """Forget a document that another program has replaced or removed."""
        if self._rescue(key):
            self._rescued.append(self._files[key].name)
        self._forget(key)
        self._note_outside_change(key)

    def _rescue(self, key: str) -> bool:
        """Back up our own save of a file that has lost it, and return whether there was need."""
        if (file := self._files.get(key)) and file.our_save:
            try:
                return backups.rescue(self.folder / file.name, *file.our_save)
            except Refusal as refusal:
                self.saver.warn(f"Another program has replaced your {file.name}. {refusal}")
        return False

    def _note_outside_change(self, key: str) -> None:
        self.changed_outside.add(key)
        self.unseen.add(key)
        self.on_change()

    def _forget(self, key: str) -> None:
        for known in (self._files, self._loaded, self.summaries):
            known.pop(key, None)
        self.on_change()

    def _opens(self, path: Path) -> bool:
        with suppress(Refusal):
            files.read_with(self.check, path, self.max_megabytes)
            return True
        return False

    def _can_read(self, name: str) -> bool:
        fault = self.folder_fault or self._faults.get(name, (None, None))[1]
        return not fault or fault.kind == "damaged"

    def _is_being_written(self, file: _File, path: Path) -> bool:
        """Say whether a file has just become damaged, as when a sync program is writing it."""
        if not (stamp := files.stamp(path)) or abs(files.age(stamp)) > SYNC_SECONDS:
            return False
        return files.digest_of(path) != file.digest and not self._opens(path)

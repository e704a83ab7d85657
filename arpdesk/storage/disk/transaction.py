"""Changing several files so that a crash leaves all of them changed, or none.

A transaction takes three steps:

1. It marks its start with `.change-ID.tmp`, and stages each new file beside its place.
2. It records its intent, by renaming a list of those files to `.change-ID.json`.
3. It renames the staged files into their places, and removes the record.

After a crash, `recover` drops a transaction that had not recorded its intent, and finishes one that
had. A transaction of one file needs no record, since one rename is all or nothing already.
"""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated

from pydantic import Field

from arpdesk.core.errors import Refusal, about
from arpdesk.core.model import FrozenModel, new_id
from arpdesk.storage.disk import backups, files

MAX_WAIT = 5  # seconds, for another arpdesk to finish a save
FILES_IN_A_BATCH = 128  # few enough that the window does not stall while they are flushed
_PREFIX = ".change-"
OnConflict = Callable[[Path, Path], None]


class _Write(FrozenModel):
    """One file that a transaction replaces, adds or removes."""

    # A record may come from a synced folder, so it can name nothing outside the campaign.
    name: Annotated[str, Field(pattern=r"^([a-z]+/)?[^./\\][^/]*$")]
    old: str | None  # the digest that the file is expected to have, or None for a new file
    new: str | None  # the digest that it will have, or None to remove it


class _Intent(FrozenModel):
    """The record from which a transaction is finished after a crash."""

    writes: list[_Write]


class Transaction:
    """One all-or-nothing change to the files of a campaign. Its maker holds the campaign's lock.

    A file that another program has changed meanwhile is never overwritten. It is moved aside, and
    `on_conflict` is called with the file's path and the place to which it was moved.
    """

    def __init__(self, root: Path, on_conflict: OnConflict, id: str = "") -> None:
        self._root, self._on_conflict, self._id = root, on_conflict, id or new_id()
        self._marker = root / f"{_PREFIX}{self._id}.tmp"
        self._record = self._marker.with_suffix(".json")
        self._writes: list[_Write] = []
        # By place in that list: the file's path, and that of its staged copy.
        self._paths: dict[int, tuple[Path, Path]] = {}
        self._folders: set[str] = set()  # those that are known to exist
        self._unflushed: list[Path] = []
        self._placed: set[int] = set()  # after a commit, the writes that left nothing staged
        self._backups: dict[int, Path] = {}  # by place in the list of writes

    def stage(self, path: Path, data: bytes | None, expected: str | None) -> str | None:
        """Get ready to replace a file, or with no data to remove it. What it holds is backed up.

        Return the digest of the data.
        """
        place, name = len(self._writes), path.relative_to(self._root).as_posix()
        new = None if data is None else files.digest(data)
        self._writes.append(_Write.model_construct(name=name, old=expected, new=new))
        with files.failing("save", path):
            if place == 1:
                self._marker.touch()
            if files.digest_of(path) not in (None, new):
                self._backups[place] = backups.keep(path)
            if data is not None:
                if (folder := name.rpartition("/")[0]) not in self._folders:
                    self._folders.add(folder)
                    files.make_folder(path.parent)
                staged = self._beside(files.behind_links(path), place)
                self._paths[place] = path, staged
                self._write(staged, data)
        return new

    def commit(self) -> None:
        """Put every staged file in its place. If one is refused, the others are put back."""
        if len(self._writes) > 1:
            self._record_intent()
        done: list[int] = []
        try:
            done.extend(place for place in range(len(self._writes)) if self._put_in_place(place))
        except Refusal:
            for place in done:
                self._put_back(place)  # if even this fails, the record stays for `recover`
            files.remove_quietly(self._record)
            raise
        self._placed = set(done)
        if len(self._writes) > 1:
            self._remove_record()

    def clean_up(self) -> None:
        """Remove what is still staged, unless a recorded intent needs it."""
        if not files.is_file(self._record):
            for place in set(range(len(self._writes))) - self._placed:
                with suppress(Refusal):
                    files.remove_quietly(self._staged(place))
            files.remove_quietly(self._marker)

    def finish(self) -> None:
        """Finish this transaction from its record, or drop it if it has none."""
        if files.is_file(self._record):
            with about(self._record.name):
                self._writes = _Intent.model_validate_json(files.read(self._record, 100)).writes
            for place, write in enumerate(self._writes):
                # A staged file that is gone was put in place before the crash.
                if files.digest_of(self._staged(place)) == write.new:
                    self._put_in_place(place)
            self._remove_record()
        for pattern in (f".{self._id}-*.tmp", f"*/.{self._id}-*.tmp", self._marker.name):
            for leftover in self._root.glob(pattern):
                files.remove_quietly(leftover)

    def _write(self, staged: Path, data: bytes) -> None:
        """Write a staged file. After the first, they are flushed to the disk in batches."""
        if len(self._writes) == 1:
            files.write_to_disk(staged, data)
            return
        staged.write_bytes(data)
        self._unflushed.append(staged)
        if len(self._unflushed) == FILES_IN_A_BATCH:
            self._flush_files()

    def _flush_files(self) -> None:
        files.flush_files(self._unflushed)
        self._unflushed.clear()

    def _staged(self, place: int) -> Path:
        return self._beside(files.behind_links(self._root / self._writes[place].name), place)

    def _beside(self, real: Path, place: int) -> Path:
        return real.with_name(f".{self._id}-{place}.tmp")

    def _record_intent(self) -> None:
        intent = _Intent.model_construct(writes=self._writes)
        self._flush_files()
        self._flush_folders()
        with files.failing("save in", self._root):
            files.write_to_disk(self._marker, intent.model_dump_json().encode())
            files.replace(self._marker, self._record)
        files.flush_folder(self._root)

    def _remove_record(self) -> None:
        self._flush_folders()
        files.remove_quietly(self._record)

    def _flush_folders(self) -> None:
        for folder in {write.name.rpartition("/")[0] for write in self._writes}:
            files.flush_folder(self._root / folder)

    def _put_in_place(self, place: int) -> bool:
        """Carry out one write, and return whether the file needed it."""
        write = self._writes[place]
        path, staged = self._paths.get(place) or (self._root / write.name, None)
        found = files.digest_of(path)  # at the last moment, since sync programs know no lock
        if found == write.new:
            return False
        with files.failing("save", path):
            real = files.behind_links(path)
            if found not in (write.old, None):
                aside = path.with_stem(f"{path.stem[:58]}-conflict-{new_id()}")
                self._on_conflict(path, Path(shutil.move(real, aside)))
            if write.new:
                files.replace(staged or self._beside(real, place), real)
            else:
                files.once_free(lambda: path.unlink(missing_ok=True))
        return True

    def _put_back(self, place: int) -> None:
        """Undo one write, from the backup that staging made."""
        path = self._root / self._writes[place].name
        with files.failing("put back", path):
            if self._writes[place].new:  # it is staged again, in case of a crash right now
                files.replace(files.behind_links(path), self._staged(place))
            if backup := self._backups.get(place):
                files.write(path, backup.read_bytes())


def recover(root: Path, on_conflict: OnConflict) -> None:
    """Finish or drop each transaction that a crash has left."""
    if left := sorted(root.glob(f"{_PREFIX}*")):
        # A transaction that is still staging has changed nothing, so it is not worth waiting for.
        wait = MAX_WAIT if any(path.suffix == ".json" for path in left) else 0
        with suppress(Busy), locked(root, wait):
            for path in left:
                Transaction(root, on_conflict, path.stem.removeprefix(_PREFIX)).finish()


class Busy(Refusal):
    """Another arpdesk is saving the same campaign."""


@contextmanager
def locked(root: Path, wait: float = MAX_WAIT) -> Iterator[None]:
    """Keep every other arpdesk from saving in this campaign."""
    from filelock import FileLock, Timeout

    lock = FileLock(files.make_folder(root) / ".lock")
    with files.failing("save in", root):
        try:
            lock.acquire(wait)
        except Timeout as error:
            raise Busy(f"Could not save in {root}: another arpdesk is saving there.") from error
    try:
        yield
    finally:
        lock.release()

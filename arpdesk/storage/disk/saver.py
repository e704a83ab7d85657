"""Saving a campaign's files while other programs may be saving them too."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from arpdesk.core.errors import Refusal
from arpdesk.core.model import new_id
from arpdesk.core.text import named_or_counted
from arpdesk.storage.disk import backups, files

MOST_WAIT = 5  # seconds, for another arpdesk to finish a save


def other_version(name: str) -> str:
    """The name under which the second of two files with one id is listed."""
    return f"{name[:480]} (other version)"


class Saver:
    def __init__(self) -> None:
        self._warnings: list[str] = []
        self._written: dict[Path, tuple[files.Stamp, bytes]] = {}
        self._rescued: list[Path] = []

    def save(self, path: Path, data: bytes | None, seen: files.Stamp | None) -> files.Stamp | None:
        """Replace a file, or with no data remove it. What it held becomes a backup."""
        with _locked(path):
            self._rescue(path)
            if path.exists():
                backups.keep(path)
            if data is None:
                self._make_way(path, seen)
                path.unlink(missing_ok=True)
                self._written.pop(path, None)
                return None
            with files.beside(path, data) as draft:
                stamp = files.stamp(draft)
                self._make_way(path, seen)  # at the last moment: sync programs know no lock
                draft.replace(path)
            if stamp:
                self._written[path] = stamp, data
            return stamp

    def rescue(self) -> None:
        """Back up each of our saves that is gone from the disk. A sync program keeps no backup."""
        for path in list(self._written):
            with suppress(Refusal):  # it stays in memory until the folder can be written
                self._rescue(path)

    def warn(self, text: str) -> None:
        self._warnings.append(text)

    def warn_of_two(self, ours: Path, theirs: Path) -> None:
        self.warn(
            f"Another program has changed {ours.name} too. Both versions are kept: "
            f"the other is {theirs.name}."
        )

    def take_warnings(self) -> list[str]:
        """What the user has yet to be told."""
        if rescued := self._rescued:
            self._rescued = []
            what = named_or_counted([each.name for each in rescued], "file")
            self.warn(
                f"Another program has replaced or removed {what} since "
                f"you saved. Your version is kept in {rescued[0].parent / 'backups'}. "
                "Character > Earlier versions, or importing it, brings back a character's."
            )
        warnings, self._warnings = self._warnings, []
        return list(dict.fromkeys(warnings))

    def _rescue(self, path: Path) -> None:
        if path not in self._written or files.stamp(path) == self._written[path][0]:
            return
        (_, saved), data = self._written[path]
        with suppress(OSError):
            if path.read_bytes() == data:  # only its time has changed
                return
        if backups.rescue(path, data, saved):
            self._rescued.append(path)
        del self._written[path]

    def _make_way(self, path: Path, seen: files.Stamp | None) -> None:
        if files.stamp(path) not in (seen, None):
            aside = path.rename(path.with_stem(f"{path.stem[:100]}-conflict-{new_id()}"))
            self.warn_of_two(path, aside)


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    from filelock import FileLock

    with files.failing("save", path), FileLock(files.make_folder(path.parent) / ".lock", MOST_WAIT):
        yield

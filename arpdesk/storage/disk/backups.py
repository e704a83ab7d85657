"""Earlier saves of each file, in `backups/<its name>/` beside it. They thin out as they age."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from math import inf
from pathlib import Path
from time import time_ns
from typing import NamedTuple

from arpdesk.core.errors import Refusal
from arpdesk.core.model import new_id
from arpdesk.storage.disk import files
from arpdesk.storage.disk.formats import is_too_new

MINUTE, HOUR, DAY = 60, 3600, 86400
# Up to each age, the last save of each such span is kept.
SPANS = {10 * MINUTE: MINUTE, 2 * HOUR: 10 * MINUTE, 2 * DAY: HOUR, 60 * DAY: DAY, inf: 30 * DAY}
_NAME = "%Y-%m-%dT%H-%M-%S.%fZ"
_RESCUED = "-rescued"


class Backup(NamedTuple):
    saved: datetime
    path: Path


class Fault(NamedTuple):
    """A file that could not be opened. It is left as it is."""

    path: Path
    message: str
    backup: Path | None  # the newest that opens
    stamp: files.Stamp | None

    @classmethod
    def of(cls, path: Path, error: Refusal, read: Callable[[Path], object]) -> "Fault":
        # A newer arpdesk's file is not damaged, and an older one must not replace it.
        for backup in () if is_too_new(error) else of(path):
            with suppress(Refusal):
                read(backup.path)
                return cls(path, str(error), backup.path, files.stamp(path))
        return cls(path, str(error), None, files.stamp(path))

    @property
    def is_past(self) -> bool:
        """As when a sync program has finished writing the file."""
        return files.stamp(self.path) != self.stamp

    def restore(self) -> None:
        """The damaged file is kept among the backups, and is never thinned out."""
        assert self.backup
        if self.is_past:
            raise Refusal(f"{self.path.name} has changed since then, so it was left as it is.")
        with files.failing("restore", self.path):
            files.write(self.backup.with_stem(f"damaged-{new_id()}"), self.path.read_bytes())
            files.write(self.path, self.backup.read_bytes())


def of(path: Path) -> list[Backup]:
    """Newest first."""
    found = []
    for name in files.stamps(folder := _folder(path), path.suffix):
        with suppress(ValueError):
            saved = datetime.strptime(name.removesuffix(path.suffix).removesuffix(_RESCUED), _NAME)
            found.append(Backup(saved.replace(tzinfo=UTC), folder / name))
    return sorted(found, reverse=True)


def keep(path: Path) -> None:
    """Copy a file among its backups, under the time at which it was saved."""
    with files.failing("back up", path):
        files.make_folder(_folder(path))
        files.write(copy := _place(path, path.stat().st_mtime_ns), path.read_bytes())
    spans, now = set(), datetime.now(UTC).timestamp()
    for backup in (each for each in of(path) if not each.path.stem.endswith(_RESCUED)):
        span = _span(backup.saved.timestamp(), now)
        if span in spans and backup.path != copy:
            with suppress(OSError):
                backup.path.unlink()
        spans.add(span)


def rescue(path: Path, data: bytes, saved_ns: int) -> bool:
    """Keep for good what a file held, unless it has its backup. Say whether there was need."""
    if files.is_file(usual := _place(path, saved_ns)):
        return False
    files.make_folder(usual.parent)
    files.write(usual.with_stem(usual.stem + _RESCUED), data)
    return True


def _place(path: Path, saved_ns: int) -> Path:
    """Of the backup of what was saved at that time."""
    # A file from a machine whose clock runs ahead would otherwise stay the newest for ever.
    saved = datetime.fromtimestamp(min(max(0, saved_ns), time_ns()) / 1e9, UTC)
    return _folder(path) / f"{saved:{_NAME}}{path.suffix}"


def _span(time: float, now: float) -> tuple[int, float]:
    length = next(length for age, length in SPANS.items() if now - time < age)
    return length, time // length


def _folder(path: Path) -> Path:
    return path.parent / "backups" / path.stem

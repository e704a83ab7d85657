"""Earlier saves of each file, in `backups/<its name>/` beside it. They thin out as they age."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from math import inf
from pathlib import Path
from typing import NamedTuple

from arpdesk.core.errors import Refusal
from arpdesk.core.model import new_id
from arpdesk.storage import files
from arpdesk.storage.formats import is_too_new

MINUTE, HOUR, DAY = 60, 3600, 86400
# Up to each age, the last save of each such span is kept.
SPANS = {10 * MINUTE: MINUTE, 2 * HOUR: 10 * MINUTE, 2 * DAY: HOUR, 60 * DAY: DAY, inf: 30 * DAY}
_NAME = "%Y-%m-%dT%H-%M-%S.%fZ"


class Backup(NamedTuple):
    saved: datetime
    path: Path


class Fault(NamedTuple):
    """A file that could not be opened. It is left as it is."""

    path: Path
    message: str
    backup: Path | None  # the newest that opens

    @classmethod
    def of(cls, path: Path, error: Refusal, read: Callable[[Path], object]) -> "Fault":
        # A newer arpdesk's file is not damaged, and an older one must not replace it.
        for backup in () if is_too_new(error) else of(path):
            with suppress(Refusal):
                read(backup.path)
                return cls(path, str(error), backup.path)
        return cls(path, str(error), None)

    def restore(self) -> None:
        """The damaged file is kept among the backups, and is never thinned out."""
        assert self.backup
        with files.failing("restore", self.path):
            files.write(self.backup.with_stem(f"damaged-{new_id()}"), self.path.read_bytes())
            files.write(self.path, self.backup.read_bytes())


def of(path: Path) -> list[Backup]:
    """Newest first."""
    found = []
    for name in files.stamps(folder := _folder(path), path.suffix):
        with suppress(ValueError):
            saved = datetime.strptime(name.removesuffix(path.suffix), _NAME)
            found.append(Backup(saved.replace(tzinfo=UTC), folder / name))
    return sorted(found, reverse=True)


def keep(path: Path) -> None:
    """Copy a file among its backups, under the time at which it was saved."""
    now = datetime.now(UTC).timestamp()
    with files.failing("back up", path):
        # A file from a machine whose clock runs ahead would otherwise stay the newest for ever.
        saved = datetime.fromtimestamp(min(max(0, path.stat().st_mtime), now), UTC)
        copy = files.make_folder(_folder(path)) / f"{saved:{_NAME}}{path.suffix}"
        files.write(copy, path.read_bytes())
    spans = set()
    for backup in of(path):
        span = _span(backup.saved.timestamp(), now)
        if span in spans and backup.path != copy:
            with suppress(OSError):
                backup.path.unlink()
        spans.add(span)


def _span(time: float, now: float) -> tuple[int, float]:
    length = next(length for age, length in SPANS.items() if now - time < age)
    return length, time // length


def _folder(path: Path) -> Path:
    return path.parent / "backups" / path.stem

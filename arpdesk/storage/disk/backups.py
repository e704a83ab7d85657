"""Earlier saves of each file, in `backups/<its name>/` beside it. They thin out as they age."""

from contextlib import suppress
from datetime import UTC, datetime
from math import inf
from pathlib import Path
from time import time_ns
from typing import NamedTuple

from arpdesk.core.errors import Refusal
from arpdesk.storage.disk import files

MINUTE, HOUR, DAY = 60, 3600, 86400
# Up to each age, the last save of each such span is kept.
SPANS = {10 * MINUTE: MINUTE, 2 * HOUR: 10 * MINUTE, 2 * DAY: HOUR, 60 * DAY: DAY, inf: 30 * DAY}
_NAME = "%Y-%m-%dT%H-%M-%S.%fZ"
_RESCUED = "-rescued"


class Backup(NamedTuple):
    """One earlier save of a file. A rescued one is never thinned out."""

    saved: datetime
    path: Path

    @property
    def is_rescued(self) -> bool:
        return self.path.stem.endswith(_RESCUED)


def of(path: Path) -> list[Backup]:
    """Return the backups of a file, newest first."""
    found, folder = [], _folder(path)
    with suppress(Refusal):
        for name in files.stamps(folder, lambda name: name.endswith(path.suffix)):
            time = name.removesuffix(path.suffix).removesuffix(_RESCUED)
            with suppress(ValueError):
                saved = datetime.strptime(time, _NAME).replace(tzinfo=UTC)
                found.append(Backup(saved, folder / name))
    return sorted(found, reverse=True)


def keep(path: Path) -> Path:
    """Copy a file among its backups, under the time at which it was saved, and return the copy."""
    with files.failing("back up", path):
        files.make_folder(_folder(path))
        files.write(copy := _place(path, path.stat().st_mtime_ns), path.read_bytes())
    spans, now = set(), datetime.now(UTC).timestamp()
    for backup in (each for each in of(path) if not each.is_rescued):
        span = _span(backup.saved.timestamp(), now)
        if span in spans and backup.path != copy:
            files.remove_quietly(backup.path)
        spans.add(span)
    return copy


def rescue(path: Path, data: bytes, saved_ns: int) -> bool:
    """Keep for good what a file held, and return whether that is the only copy of it.

    It is not when another arpdesk replaced the file, since that one made a backup first.
    """
    for backup in of(path):
        stamp = files.stamp(backup.path)
        if stamp and stamp[0] == len(data) and files.digest_of(backup.path) == files.digest(data):
            return backup.is_rescued
    usual = _place(path, saved_ns)
    files.make_folder(usual.parent)
    files.write(usual.with_stem(usual.stem + _RESCUED), data)
    return True


def _place(path: Path, saved_ns: int) -> Path:
    """Return the path for a backup of what was saved at that time."""
    # A file from a machine whose clock runs ahead would otherwise stay the newest for ever.
    saved = datetime.fromtimestamp(min(max(0, saved_ns), time_ns()) / 1e9, UTC)
    return _folder(path) / f"{saved:{_NAME}}{path.suffix}"


def _span(time: float, now: float) -> tuple[int, float]:
    """Return the span of time that a backup falls in. One backup is kept for each span."""
    length = next(length for age, length in SPANS.items() if now - time < age)
    return length, time // length


def _folder(path: Path) -> Path:
    return path.parent / "backups" / path.stem

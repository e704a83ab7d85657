"""Saving a campaign's files while other programs may be saving them too."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from arpdesk.core.model import new_id
from arpdesk.storage import backups, files

MOST_WAIT = 5  # seconds, for another arpdesk to finish a save


def other_version(name: str) -> str:
    """The name under which the second of two files with one id is listed."""
    return f"{name[:480]} (other version)"


class Saver:
    def __init__(self) -> None:
        self._warnings: list[str] = []

    def save(self, path: Path, data: bytes | None, seen: files.Stamp | None) -> files.Stamp | None:
        """Replace a file, or with no data remove it. What it held becomes a backup."""
        with _locked(path):
            if path.exists():
                backups.keep(path)
            if data is None:
                self._make_way(path, seen)
                path.unlink(missing_ok=True)
                return None
            with files.beside(path, data) as draft:
                stamp = files.stamp(draft)
                self._make_way(path, seen)  # at the last moment: sync programs know no lock
                draft.replace(path)
            return stamp

    def warn(self, text: str) -> None:
        self._warnings.append(text)

    def warn_of_two(self, ours: Path, theirs: Path) -> None:
        self.warn(
            f"Another program has changed {ours.name} too. Both versions are kept: "
            f"the other is {theirs.name}."
        )

    def take_warnings(self) -> list[str]:
        """What the user has yet to be told."""
        warnings, self._warnings = self._warnings, []
        return list(dict.fromkeys(warnings))

    def _make_way(self, path: Path, seen: files.Stamp | None) -> None:
        if files.stamp(path) not in (seen, None):
            aside = path.rename(path.with_stem(f"{path.stem[:100]}-conflict-{new_id()}"))
            self.warn_of_two(path, aside)


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    from filelock import FileLock

    with files.failing("save", path), FileLock(files.make_folder(path.parent) / ".lock", MOST_WAIT):
        yield

"""A cache of what a folder's files hold, so that thousands can be listed without being read."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

from pydantic_core import from_json, to_json

from arpdesk import __version__
from arpdesk.storage.disk.files import Stamp

S = TypeVar("S")

# A document's key, its file's name, digest and stamp, and its summary.
Row = tuple[str, str, str, Stamp | None, S]


class Index(Generic[S]):
    """The file that caches a DocumentFolder's summaries. If it is damaged, nothing is lost.

    `shape` holds words that change whenever the summaries would, such as the names of their fields.
    An index with another shape, or from another version of arpdesk, is ignored.
    """

    def __init__(self, path: Path, shape: Iterable[str], make_summary: Callable[[Any], S]) -> None:
        self._path, self._version = path, " ".join([__version__, *shape])
        self.rows: list[Row[S]] = []
        with suppress(OSError, ValueError, TypeError, LookupError):
            stored = from_json(path.read_bytes())
            if stored["version"] == self._version:
                self.rows = [
                    (key, name, digest, stamp and tuple(stamp), make_summary(summary))
                    for key, name, digest, stamp, summary in stored["rows"]
                ]

    def write(self, rows: list[Row[S]]) -> None:
        """Write the rows, unless the file holds them already."""
        if rows != self.rows:
            self.rows = rows
            with suppress(OSError, ValueError):
                self._path.write_bytes(to_json({"version": self._version, "rows": rows}))

"""A cache of what a folder's files hold, so that thousands can be listed without being read."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic_core import from_json, to_json

from arpdesk import __version__
from arpdesk.storage.disk.files import Stamp

S = TypeVar("S")

# A document's key, its file's name, digest and stamp, and its summary.
Row = tuple[str, str, str, Stamp | None, S]


class Index(NamedTuple, Generic[S]):
    """The file that holds a folder's summaries. Whatever is wrong with it, nothing is lost."""

    path: Path
    shape: Iterable[str]  # words that change whenever summaries would, such as their fields
    make_summary: Callable[[Any], S]

    @property
    def _version(self) -> str:
        """Another arpdesk may work out other summaries from the same files."""
        return " ".join([__version__, *self.shape])

    def read(self) -> list[Row[S]]:
        with suppress(OSError, ValueError, TypeError, LookupError):
            stored = from_json(self.path.read_bytes())
            if stored["version"] == self._version:
                return [
                    (key, name, digest, stamp and tuple(stamp), self.make_summary(summary))
                    for key, name, digest, stamp, summary in stored["rows"]
                ]
        return []

    def write(self, rows: list[Row[S]]) -> None:
        with suppress(OSError, ValueError):
            self.path.write_bytes(to_json({"version": self._version, "rows": rows}))

"""The log of errors that arpdesk did not expect."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from arpdesk import __version__
from arpdesk.core.errors import Refusal
from arpdesk.storage.disk import files
from arpdesk.storage.home import home

MOST_BYTES = 500_000  # of earlier errors

_logged: set[tuple[Path, str]] = set()


def path() -> Path:
    return home() / "errors.log"


def record(error: BaseException) -> str:
    """Log it, and return a sentence that says where. One that keeps coming is logged once."""
    import traceback

    heading = f"{time.strftime('%Y-%m-%d %H:%M:%S')}, arpdesk {__version__} on {sys.platform}"
    log, trace = path(), "".join(traceback.format_exception(error))
    if (log, trace) not in _logged:
        try:
            _append(log, f"{heading}\n{trace}\n")
        except Refusal as refusal:
            return f"{refusal} The error was {error!r}."
        _logged.add((log, trace))
    return f"The details are in {log}."


def _append(log: Path, entry: str) -> None:
    with files.failing("write", log):
        files.make_folder(log.parent)
        earlier = log.read_bytes()[-MOST_BYTES:] if log.exists() else b""
        files.write(log, earlier + entry.encode(errors="backslashreplace"))


@contextmanager
def refusing(subject: str) -> Iterator[None]:
    """Turn an unexpected error into a refusal, so that the rest of the work goes on."""
    try:
        yield
    except Refusal:
        raise
    except Exception as error:
        raise Refusal(f"{subject}: it caused an unexpected error. {record(error)}") from error

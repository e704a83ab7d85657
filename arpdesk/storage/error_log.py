"""The log that a bug report can quote: messages that were shown, and unexpected errors."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from arpdesk import __version__
from arpdesk.core.errors import Refusal
from arpdesk.storage.disk import files
from arpdesk.storage.home import home

MAX_BYTES = 250_000  # then the log becomes errors.log.1, in place of the one before
MAX_ENTRY_LETTERS = 20_000

_logged: set[tuple[Path, str]] = set()


def path() -> Path:
    return home() / "errors.log"


def note(text: str) -> None:
    """Log a message that the user was shown.

    This never fails, and never makes the data folder, whose absence may be what the message is
    about.
    """
    with suppress(OSError):
        _append("INFO", text)


def record(error: BaseException) -> str:
    """Log an error, and return a sentence that says where. A repeated error is logged once."""
    import traceback

    log, trace = path(), "".join(traceback.format_exception(error))
    if (log, trace) not in _logged:
        try:
            files.make_folder(log.parent)
            with files.failing("write", log):
                _append("ERROR", trace)
        except Refusal as refusal:
            return f"{refusal} The error was {error!r}."
        _logged.add((log, trace))
    return f"The details are in {log}."


@contextmanager
def refusing(subject: str) -> Iterator[None]:
    """Turn an unexpected error into a refusal, so that the rest of the work goes on."""
    try:
        yield
    except Refusal:
        raise
    except Exception as error:
        raise Refusal(f"{subject}: it caused an unexpected error. {record(error)}") from error


def _append(level: str, text: str) -> None:
    """Add an entry to the log. A log that would grow too large is put aside first."""
    log, body = path(), _shortened(_without_secrets(text)).rstrip()
    entry = f"{datetime.now():%Y-%m-%d %H:%M:%S} {level} {_versions()}\n{body}\n\n"
    data = entry.encode(errors="backslashreplace")
    if log.is_file() and log.stat().st_size + len(data) > MAX_BYTES:
        log.replace(f"{log}.1")
    with log.open("ab") as file:
        file.write(data)


def _versions() -> str:
    """Name the versions in use. Every entry has them, so that any one makes a bug report."""
    import platform

    qt = sys.modules.get("PySide6.QtCore")  # the command line does not load it
    return (
        f"arpdesk {__version__}, {platform.system()} {platform.release()} {platform.machine()}, "
        f"Python {platform.python_version()}, {f'Qt {qt.qVersion()}' if qt else 'no window'}"
    )


def _without_secrets(text: str) -> str:
    """Leave out what messages quote or suggest, the values that pydantic shows, and the login."""
    text = re.sub(r"“[^”]*”", "“…”", text)
    text = re.sub(r"(input_value=|Did you mean |Choose from: ).*", r"\1…", text)
    return re.sub(rf"{re.escape(str(Path.home()))}(?=[/\\])", "~", text)


def _shortened(text: str) -> str:
    half = MAX_ENTRY_LETTERS // 2
    return f"{text[:half]}\n…\n{text[-half:]}" if len(text) > MAX_ENTRY_LETTERS else text

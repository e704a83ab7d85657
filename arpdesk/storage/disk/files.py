"""Reading and writing files so that nothing is lost and every failure has a message."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path

from arpdesk.core.errors import Refusal
from arpdesk.core.model import new_id
from arpdesk.core.text import fold

Stamp = tuple[int, int]


def stamp(path: Path) -> Stamp | None:
    """Size and modification time: enough to tell that something else has written a file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns


def stamps(folder: Path, suffix: str) -> dict[str, Stamp]:
    """Of the files in a folder, by name. It is quick enough for thousands."""
    found = {}
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.endswith(suffix) and not entry.name.startswith("."):
                with suppress(OSError):
                    status = entry.stat()
                    found[entry.name] = status.st_size, status.st_mtime_ns
    return found


def is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 - Path.is_file raises on a name that is too long


@contextmanager
def failing(action: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(f"Could not {action} {path}: {error.strerror or error}.") from error


def read(path: Path, most_megabytes: int) -> bytes:
    with failing("read", path), path.open("rb") as file:
        data = file.read(most_megabytes * 2**20 + 1)
    if len(data) > most_megabytes * 2**20:
        raise Refusal(f"{path.name}: it is larger than the limit of {most_megabytes} MB.")
    return data


def check_size(path: Path, data: bytes | None, most_megabytes: int) -> None:
    """A file that could not be read back must not replace one that can."""
    if data and len(data) > most_megabytes * 2**20:
        raise Refusal(
            f"Could not save {path.name}: it would be larger than the limit of {most_megabytes} MB."
        )


@contextmanager
def beside(path: Path, data: bytes) -> Iterator[Path]:
    """A hidden file that is safely on the disk, ready to be renamed into place."""
    draft = path.parent / f".{new_id()}.tmp"
    try:
        with failing("write", path):
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            # The system's own clock for files ticks too slowly to tell two quick saves apart.
            os.utime(draft, ns=(now := time.time_ns(), now))
            yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def write(path: Path, data: bytes) -> None:
    """A crash leaves the old file or the new one."""
    with beside(path, data) as draft:
        draft.replace(path)


def make_folder(path: Path) -> Path:
    with failing("make the folder", path):
        path.mkdir(parents=True, exist_ok=True)
    return path


def slug(name: str) -> str:
    """A short piece of a file name that every system accepts."""
    words = re.sub(r"[\W_]+", "-", fold(name)).strip("-")[:40].strip("-")
    reserved = re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d|", words)
    return f"character-{words}".strip("-") if reserved else words


def ascii_slug(name: str) -> str:
    """In ASCII, which every file system, locale and sync program leaves alone."""
    return slug(fold(name).encode("ascii", "ignore").decode())


def unused(path: Path) -> Path:
    """The path, or the same with a number if something is there already."""
    numbered = (path.with_stem(f"{path.stem}-{n}") for n in count(2))
    return next(each for each in chain([path], numbered) if not each.exists())

"""Reading and writing files so that nothing is lost and every failure has a message."""

import hashlib
import os
import re
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import TypeVar

from arpdesk.core.errors import Refusal, about
from arpdesk.core.model import new_id
from arpdesk.core.text import fold

T = TypeVar("T")
# A file's size, and the times in nanoseconds at which its content and its status last changed.
Stamp = tuple[int, int, int]
# What some system refuses in a file's name, or takes for a device.
UNSAFE_IN_A_NAME = re.compile(
    r'[\x00-\x1f\ud800-\udfff<>:"/\\|?*]|[ .]$|^(con|prn|aux|nul|com\d|lpt\d)(?= *(\.|$))', re.I
)
_IS_WINDOWS = os.name == "nt"
# On Windows, a file that another program has open cannot be replaced or removed. A virus scanner
# or a sync program lets go in a moment, so these are the seconds to wait before each new try.
_WAITS = (0.02, 0.05, 0.1, 0.2, 0.4) if _IS_WINDOWS else ()
_FLUSHED_AT_ONCE = 8
# A save looks at a file's old and new content several times, and comparing is quicker than hashing.
_last_digests: deque[tuple[bytes, str]] = deque(maxlen=2)


def stamp(path: Path | os.DirEntry[str]) -> Stamp | None:
    """Return a file's stamp, or None if the system will not give it."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


def age(stamp: Stamp) -> float:
    """Return the seconds since a file changed. They are negative if another clock runs ahead."""
    return (time.time_ns() - max(stamp[1:])) / 1e9


def stamps(folder: Path, wanted: Callable[[str], bool]) -> dict[str, Stamp | None]:
    """List the files of a folder whose names are wanted, leaving out hidden ones.

    A folder that was never made is empty, but one that cannot be read is refused.
    """
    with failing("read the folder", folder):
        try:
            with os.scandir(folder) as entries:
                return {e.name: stamp(e) for e in entries if e.name[0] != "." and wanted(e.name)}
        except FileNotFoundError:
            check_links(folder)
            return {}


def check_links(folder: Path) -> None:
    """Refuse if a folder is missing because it, or one above it, is a link that leads nowhere."""
    for link in (folder, *folder.parents):
        if link.is_symlink() and not link.exists():
            raise Refusal(
                f"Could not read {link}: it is a link to {link.readlink()}, which is not there. "
                "If that is on another drive, connect the drive."
            )


def digest(data: bytes) -> str:
    """Return a short text that differs whenever the content does."""
    for known, text in tuple(_last_digests):
        if known == data:
            return text
    _last_digests.append((data, text := hashlib.sha1(data, usedforsecurity=False).hexdigest()))
    return text


def digest_of(path: Path) -> str | None:
    """Return the digest of a file's content, or None if there is no file."""
    with failing("read", path), suppress(FileNotFoundError):
        return digest(path.read_bytes())
    return None


def is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 - Path.is_file raises on a name that is too long


@contextmanager
def failing(action: str, path: Path) -> Iterator[None]:
    """Turn the system's error into a refusal that says what could not be done to which file."""
    try:
        yield
    except OSError as error:
        cause = error.strerror or error
        if _IS_WINDOWS and isinstance(error, PermissionError):  # which has either cause there
            cause = "another program has it open, or you do not have permission"
        raise Refusal(f"Could not {action} {path}: {cause}.") from error


def once_free(change: Callable[[], T]) -> T:
    """Rename or remove a file, waiting a moment if another program has it open."""
    for seconds in _WAITS:
        with suppress(PermissionError):
            return change()
        time.sleep(seconds)
    return change()


def replace(source: Path, target: Path) -> None:
    """Rename a file or a folder, in place of any file that has the new name."""
    once_free(lambda: source.replace(target))


def read(path: Path, max_megabytes: int) -> bytes:
    """Return a file's content, or refuse it if it is unreadable or too large."""
    limit = max_megabytes * 2**20
    with failing("read", path), path.open("rb") as file:
        size = os.fstat(file.fileno()).st_size  # a pipe has none
        if size <= limit and len(data := file.read(-1 if size else limit + 1)) <= limit:
            return data
    raise Refusal(f"{path.name}: it is larger than the limit of {max_megabytes} MB.")


def read_with(decode: Callable[[bytes], T], path: Path, max_megabytes: int) -> T:
    """Read a file and decode it. Any refusal starts with the file's name."""
    raw = read(path, max_megabytes)
    with about(path.name):
        return decode(raw)


def behind_links(path: Path) -> Path:
    """Return the file that a path leads to. Renaming onto a link would replace the link."""
    if not os.path.lexists(path):
        return path
    real = Path(os.path.realpath(path)) if os.path.islink(path) else path  # noqa: PTH114
    if os.path.lexists(real) and not is_file(real):
        raise Refusal(f"Could not write {path}: it is a folder or a device, and not a file.")
    return real


def write_to_disk(path: Path, data: bytes) -> None:
    """Write a new file, and wait until it would survive a power cut."""
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def flush_files(paths: Sequence[Path]) -> None:
    """Wait until these files would survive a power cut. A disk takes several at once far sooner."""
    from concurrent.futures import ThreadPoolExecutor

    def flush_a_share(first: int) -> None:
        for path in paths[first::_FLUSHED_AT_ONCE]:
            with failing("save", path), once_free(partial(path.open, "r+b", 0)) as file:
                os.fsync(file.fileno())

    with ThreadPoolExecutor(_FLUSHED_AT_ONCE) as threads:
        list(threads.map(flush_a_share, range(min(len(paths), _FLUSHED_AT_ONCE))))


def flush_folder(folder: Path) -> None:
    """Wait until the folder's new names would survive a power cut, where the system can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def write(path: Path, data: bytes) -> None:
    """Write one file, so that a crash leaves either the old content or the new."""
    if _IS_WINDOWS and UNSAFE_IN_A_NAME.search(path.name):
        raise Refusal(f"Could not write {path}: Windows does not allow a file to have that name.")
    real = behind_links(path)
    draft = real.parent / f".{new_id()}.tmp"
    try:
        with failing("write", path):
            write_to_disk(draft, data)
            replace(draft, real)
    finally:
        remove_quietly(draft)


def remove_quietly(path: Path) -> None:
    """Remove a file that does no harm if it stays."""
    with suppress(OSError):
        once_free(path.unlink)


def make_folder(path: Path) -> Path:
    with failing("make the folder", path):
        path.mkdir(parents=True, exist_ok=True)
    return path


def slug(name: str) -> str:
    """Turn a name into a short piece of a file name that every system accepts."""
    words = re.sub(r"[\W_]+", "-", fold(name)).strip("-")[:40].strip("-")
    is_reserved = not words or UNSAFE_IN_A_NAME.search(words)
    return f"character-{words}".strip("-") if is_reserved else words


def ascii_slug(name: str) -> str:
    """Return a slug in ASCII, which every file system, locale and sync program leaves alone."""
    return slug(fold(name).encode("ascii", "ignore").decode())


def numbered(stem: str) -> Iterator[str]:
    """Yield "stem", "stem-2", "stem-3" and so on, from which to pick a name that is free."""
    return (f"{stem}-{n}" if n > 1 else stem for n in count(1))


def unused(path: Path) -> Path:
    """Return the path, or the same with a number if something is there already."""
    return next(each for each in map(path.with_stem, numbered(path.stem)) if not each.exists())

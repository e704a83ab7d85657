"""Opening the zip files that backups and workbooks are."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from arpdesk.core.errors import Refusal

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError)


@contextmanager
def opened(file: IO[bytes], what: str) -> Iterator[zipfile.ZipFile]:
    """Open a zip file, and turn any damage that is met inside the block into a refusal."""
    try:
        with zipfile.ZipFile(file) as archive:
            # Python unpacks the other methods whole, whatever size a part claims to have.
            usual = zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED
            if any(part.compress_type not in usual for part in archive.infolist()):
                raise Refusal("it is packed in an unusual way. Zip it again, with Deflate.")
            yield archive
    except _DAMAGE as error:
        raise Refusal(f"it is damaged, locked, or not {what} ({error}).") from error


def read(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bytes:
    """Unpack one file, but no further than the size that it claims, which may be false."""
    with archive.open(part) as file:
        return file.read(part.file_size + 1)

"""Files and folders that could not be opened, and restoring a damaged file from its backup."""

from pathlib import Path
from typing import Literal, NamedTuple

from arpdesk.core.errors import Refusal
from arpdesk.core.model import new_id
from arpdesk.storage.disk import files


class FileFault(NamedTuple):
    """A file or folder that is left out of the campaign, and left as it is."""

    # A "folder" is missing or cannot be listed. The system would not hand over an "unreadable"
    # file. A "damaged" one was read, and makes no sense. A "copy" is a sync program's.
    kind: Literal["folder", "unreadable", "damaged", "copy"]
    path: Path
    message: str
    digest: str | None = None  # of the damaged content
    backup: Path | None = None  # the newest that opens

    def restore(self) -> None:
        """Put the backup in the file's place. The damaged file is kept for good beside it."""
        assert self.backup
        if files.digest_of(self.path) != self.digest:  # a sync program has finished writing it
            raise Refusal(f"{self.path.name} has changed since then, so it was left as it is.")
        with files.failing("restore", self.path):
            files.write(self.backup.with_stem(f"damaged-{new_id()}"), self.path.read_bytes())
            files.write(self.path, self.backup.read_bytes())

"""The previous save of each file, kept in a `backups` folder beside it."""

from pathlib import Path

from arpdesk.core.model import new_id
from arpdesk.storage import files


def backup_of(path: Path) -> Path:
    return path.parent / "backups" / path.name


def save(path: Path, data: bytes | None) -> None:
    """Replace a file, or with no data remove it. What it held becomes its backup."""
    files.make_folder(backup_of(path).parent)
    if path.exists():
        with files.failing("back up", path):
            files.write(backup_of(path), path.read_bytes())
    if data is not None:
        files.write(path, data)
    else:
        with files.failing("remove", path):
            path.unlink(missing_ok=True)


def restore(path: Path) -> None:
    """Put the backup in a damaged file's place. The damaged file is kept among the backups."""
    backup = backup_of(path)
    with files.failing("restore", path):
        files.write(backup.with_suffix(f".damaged-{new_id()}"), path.read_bytes())
        files.write(path, backup.read_bytes())

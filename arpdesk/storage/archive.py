"""A whole campaign as one zip file."""

import io
import shutil
import zipfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path, PurePosixPath

from arpdesk.core.errors import Refusal, about
from arpdesk.core.model import new_id
from arpdesk.core.text import fold
from arpdesk.storage import home
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.disk import files, zips
from arpdesk.storage.settings import FILE_NAME, Settings

SUFFIX_BY_FOLDER = {"characters": ".json", "encounters": ".json", "packs": ".toml"}
MAX_FILES = 50_000
MAX_MEGABYTES = 2000  # unpacked
MAX_MEGABYTES_EACH = 100
MAX_NAME_BYTES = 80  # so that the paths of a file's backups stay within Windows' 260 characters
Progress = Callable[[Sequence[str]], Iterable[str]]  # yields the names that it is given, or cancels


def back_up(
    campaign: Campaign, progress: Progress = iter, *, skip_unreadable: bool = False
) -> bytes:
    """Zip a campaign as it stands, saved or not, without the earlier versions of its files.

    What cannot be read is refused, unless this is a last chance to save what is in memory.
    """
    readers = {}
    for store in (campaign.characters, campaign.encounters, campaign.packs):
        contents = store.contents(skip_unreadable=skip_unreadable)
        for name, read in zip(_portable(list(contents)), contents.values(), strict=True):
            readers[f"{store.folder.name}/{name}"] = read
    if not skip_unreadable:
        campaign.check_settings()
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(FILE_NAME, campaign.settings.encode())
        for name in progress(list(readers)):
            with files.failing("read", campaign.folder / name):
                archive.writestr(name, readers[name]())
    return data.getvalue()


def restore(path: Path, progress: Progress = iter) -> Path:
    """Make a new campaign of a zip, and return its folder. No other campaign is touched."""
    staging = home.home() / "campaigns" / f".{new_id()}"
    try:
        with files.failing("restore", path):
            with about(path.name):
                folder = home.new_folder(_unpack(path, staging, progress))
            files.replace(staging, folder)
    finally:
        shutil.rmtree(staging, ignore_errors=True)
    return folder


def _unpack(path: Path, staging: Path, progress: Progress) -> str:
    """Write a zip's files into the staging folder, and return the new campaign's name."""
    with path.open("rb") as file, zips.opened(file, "a zip file") as archive:
        parts = _parts(archive)
        with about(FILE_NAME):
            settings = Settings.decode(zips.read(archive, parts.pop(FILE_NAME)))
        for name in progress(list(parts)):
            files.make_folder((staging / name).parent)
            (staging / name).write_bytes(zips.read(archive, parts[name]))
    if settings.name in (known.name for known in home.campaigns()):
        settings.name = f"{settings.name[:480]} (restored)"
    files.write(files.make_folder(staging) / FILE_NAME, settings.encode())
    return settings.name


def _parts(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """Return the zip's files by where each goes. If zipped by hand, they are inside a folder."""
    listed = {PurePosixPath(i.filename.replace("\\", "/")): i for i in archive.infolist()}
    roots = [name for name in listed if name.name == FILE_NAME and name.parent.name != "backups"]
    if len(roots) != 1:
        raise Refusal(f"it holds {len(roots) or 'no'} {FILE_NAME} files, and a backup holds one.")
    parts = {FILE_NAME: listed[roots[0]]}
    for folder, suffix in SUFFIX_BY_FOLDER.items():
        place = roots[0].parent / folder
        ours = [p for p in listed if p.parent == place and p.suffix.lower() == suffix]
        ours = [path for path in ours if not path.name.startswith(".")]
        names = _portable([path.name for path in ours])
        parts |= {f"{folder}/{name}": listed[path] for name, path in zip(names, ours, strict=True)}
    sizes = [info.file_size / 2**20 for info in parts.values()]
    if len(sizes) > MAX_FILES or sum(sizes) > MAX_MEGABYTES or max(sizes) > MAX_MEGABYTES_EACH:
        raise Refusal(
            f"it is past the limit of {MAX_FILES:,} files, {MAX_MEGABYTES_EACH} MB for one, "
            f"or {MAX_MEGABYTES:,} MB in all."
        )
    return parts


def _portable(names: list[str]) -> list[str]:
    """Return names for the files of one folder that every system accepts and tells apart.

    Packs override each other in the order of their names. So if one name has to change, all are
    numbered in that order.
    """
    paths = [PurePosixPath(name) for name in names]
    safe = [_safe_stem(path.stem) + path.suffix for path in paths]
    if safe == names and len(set(map(fold, names))) == len(names):
        return names
    in_order = sorted(paths, key=lambda path: (path.stem.casefold(), path.name))
    numbers = {path: number for number, path in enumerate(in_order, 1)}
    return [f"{numbers[path]:05}-{name}" for path, name in zip(paths, safe, strict=True)]


def _safe_stem(stem: str) -> str:
    return files.UNSAFE_IN_A_NAME.sub("_", stem).encode()[:MAX_NAME_BYTES].decode(errors="ignore")

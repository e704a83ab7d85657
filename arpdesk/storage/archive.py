"""A whole campaign as one zip file."""

import io
import re
import shutil
import zipfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path, PurePosixPath
from typing import Any

from arpdesk.core.errors import Refusal, about
from arpdesk.core.model import new_id
from arpdesk.storage import home
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.disk import files, zips
from arpdesk.storage.fights.encounters import Encounters
from arpdesk.storage.settings import FILE_NAME, FORMAT, Settings

KEPT = {"characters": ".json", "encounters": ".json", "packs": ".toml"}
MOST_FILES = 50_000
MOST_MEGABYTES = 2000  # unpacked
MOST_MEGABYTES_EACH = 100
Watch = Callable[[Sequence[Any]], Iterable[Any]]  # shows progress, and may cancel


def back_up(campaign: Campaign, watch: Watch = iter, encounters: Encounters | None = None) -> bytes:
    """As it stands, saved or not. The folders of earlier versions are left out."""
    folder, data = campaign.folder, io.BytesIO()
    unsaved = campaign.unsaved_files() | (encounters.unsaved_files() if encounters else {})
    paths = {p for part, end in KEPT.items() for p in (folder / part).glob(f"[!.]*{end}")}
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(FILE_NAME, campaign.settings.encode())
        for path in watch(sorted(paths | unsaved.keys())):
            with files.failing("read", path):
                if (held := unsaved[path] if path in unsaved else path.read_bytes()) is not None:
                    archive.writestr(path.relative_to(folder).as_posix(), held)
    return data.getvalue()


def restore(path: Path, watch: Watch = iter) -> Path:
    """Make a new campaign of a zip, and return its folder. No other campaign is touched."""
    staging = home.home() / "campaigns" / f".{new_id()}"
    try:
        with files.failing("restore", path):
            with about(path.name):
                folder = home.new_folder(_unpack(path, staging, watch))
            staging.rename(folder)
    finally:
        shutil.rmtree(staging, ignore_errors=True)
    return folder


def _unpack(path: Path, staging: Path, watch: Watch) -> str:
    with path.open("rb") as file, zips.opened(file, "a zip file") as archive:
        parts = _parts(archive)
        with about(FILE_NAME):
            raw = zips.read(archive, parts.pop(FILE_NAME))
            settings = Settings.model_validate(FORMAT.decode(raw))
        for name in watch(list(parts)):
            files.make_folder((staging / name).parent)
            (staging / name).write_bytes(zips.read(archive, parts[name]))
    if settings.name in (known.name for known in home.campaigns()):
        settings.name = f"{settings.name[:480]} (restored)"
    files.write(files.make_folder(staging) / FILE_NAME, settings.encode())
    return settings.name


def _parts(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """By where each goes. The campaign may be inside a folder, as it is when zipped by hand."""
    listed = {PurePosixPath(i.filename.replace("\\", "/")): i for i in archive.infolist()}
    roots = [name for name in listed if name.name == FILE_NAME and name.parent.name != "backups"]
    if len(roots) != 1:
        raise Refusal(f"it holds {len(roots) or 'no'} {FILE_NAME} files, and a backup holds one.")
    parts = {FILE_NAME: listed[roots[0]]}
    taken: set[str] = set()
    for name, info in listed.items():
        ours = name.parent.parent == roots[0].parent and not name.name.startswith(".")
        if ours and KEPT.get(name.parent.name) == name.suffix:
            # A name from elsewhere is kept only if it is plainly safe on every system.
            stem = name.stem if re.fullmatch(r"[a-z0-9-]{5,100}", name.stem) else ""
            stem = (
                stem if stem and stem not in taken else f"{files.ascii_slug(name.stem)}-{new_id()}"
            )
            taken.add(stem)
            parts[f"{name.parent.name}/{stem}{name.suffix}"] = info
    sizes = [info.file_size / 2**20 for info in parts.values()]
    if len(sizes) > MOST_FILES or sum(sizes) > MOST_MEGABYTES or max(sizes) > MOST_MEGABYTES_EACH:
        raise Refusal(
            f"it is past the limit of {MOST_FILES:,} files, {MOST_MEGABYTES_EACH} MB for one, "
            f"or {MOST_MEGABYTES:,} MB in all."
        )
    return parts

"""The user's data folder, and the campaigns in it."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import platformdirs

from arpdesk.core.errors import Refusal, about
from arpdesk.core.model import new_id
from arpdesk.core.text import fold, suggest
from arpdesk.storage.disk import files
from arpdesk.storage.settings import FILE_NAME, MAX_MEGABYTES, Settings

_FIRST = "default"


class CampaignFolder(NamedTuple):
    """A campaign's name and folder, as the list of campaigns shows them."""

    name: str
    folder: Path


def home() -> Path:
    """Return the user's data folder, which `ARPDESK_HOME` may set."""
    chosen = os.environ.get("ARPDESK_HOME")
    return Path(chosen).expanduser() if chosen else _usual_home()


def _usual_home() -> Path:
    """Return the system's place for data, unless Python from the Microsoft Store would hide it.

    What that Python writes there goes to a folder that no other program sees, and that Windows
    deletes along with it. So it gets a folder in plain view, which other copies then use too.
    """
    usual, in_view = platformdirs.user_data_path("arpdesk", False), Path.home() / "arpdesk data"
    if (usual / "campaigns").exists():
        return usual
    return in_view if "WindowsApps" in sys.base_prefix or in_view.exists() else usual


def current_folder() -> Path:
    """Return the folder of the campaign that opens, even if that folder has gone missing."""
    return home() / "campaigns" / (chosen_name() or _FIRST)


def chosen_name() -> str:
    """Return the name of the folder of the campaign that was last in use, if any."""
    path = home() / "current.txt"
    if not files.is_file(path):
        return ""
    name = files.read(path, max_megabytes=1).decode("utf-8-sig", "replace").strip()
    return name if re.fullmatch(r"([^./\\\0][^/\\\0]{0,200})?", name) else files.ascii_slug(name)


def make_current(folder: Path) -> None:
    if folder != current_folder():
        files.write(files.make_folder(home()) / "current.txt", folder.name.encode())


def remember_current() -> None:
    """Note that the first campaign exists, so that it is missed if its folder ever goes."""
    with suppress(Refusal):
        if not chosen_name() and current_folder().is_dir():
            files.write(home() / "current.txt", _FIRST.encode())


def campaigns() -> list[CampaignFolder]:
    folders = {current_folder(), *filter(Path.is_dir, home().glob("campaigns/[!.]*"))}
    return sorted(map(_named, folders), key=lambda each: (fold(each.name), each.folder))


def find(text: str) -> Path:
    """Return the folder of the campaign that has this name, or this name for its folder."""
    known = campaigns()
    by_folder = [each for each in known if each.folder.name == text]
    found = by_folder or [each for each in known if fold(each.name) == fold(text)]
    if len(found) > 1:
        folders = ", ".join(each.folder.name for each in found)
        raise Refusal(f"{len(found)} campaigns are called “{text}”. Use a folder's name: {folders}")
    if not found:
        raise Refusal(f"There is no campaign “{text}”. {suggest(text, (k.name for k in known))}")
    return found[0].folder


def new_folder(name: str) -> Path:
    return home() / "campaigns" / f"{files.ascii_slug(name)}-{new_id()[:6]}"


def create(name: str, main_game: str = "") -> Path:
    """Make an empty campaign, and return its folder."""
    with about("The new campaign"):
        settings = Settings(name=name, main_game=main_game)
    folder = files.make_folder(new_folder(settings.name))
    files.write(folder / FILE_NAME, settings.encode())
    return folder


def _named(folder: Path) -> CampaignFolder:
    try:
        settings = files.read_with(Settings.decode, folder / FILE_NAME, MAX_MEGABYTES)
        return CampaignFolder(settings.name, folder)
    except Refusal:  # it has no file yet, or a damaged one, which is reported when it opens
        return CampaignFolder(Settings().name if folder.name == _FIRST else folder.name, folder)

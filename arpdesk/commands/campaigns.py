"""Listing, making, switching, renaming, backing up and restoring campaigns."""

from argparse import Namespace as Arguments
from pathlib import Path

from arpdesk.core.errors import about
from arpdesk.storage import archive, home
from arpdesk.storage.campaign import SETTINGS, Campaign
from arpdesk.storage.disk import files


def list_(campaign: Campaign, _arguments: Arguments) -> None:
    for name, folder in home.campaigns():
        print(f"{'*' if folder == campaign.folder else ' '} {name}  ({folder.name})")


def new(_campaign: Campaign, arguments: Arguments) -> None:
    _switch(home.create(arguments.name))


def use(_campaign: Campaign, arguments: Arguments) -> None:
    _switch(home.find(arguments.name))


def rename(campaign: Campaign, arguments: Arguments) -> None:
    with about("The campaign"):
        settings = campaign.settings.model_copy(update={"name": arguments.name}).checked_copy()
    campaign.change("rename the campaign", {SETTINGS: settings})
    campaign.save()


def backup(campaign: Campaign, arguments: Arguments) -> None:
    files.write(arguments.zip, archive.back_up(campaign))
    print(f"Wrote {arguments.zip}")


def restore(_campaign: Campaign, arguments: Arguments) -> None:
    _switch(archive.restore(arguments.zip))


def _switch(folder: Path) -> None:
    home.make_current(folder)
    print(f"The current campaign is {Campaign().settings.name}.")

"""Listing, making, switching, renaming, backing up and restoring campaigns."""

from argparse import Namespace as Arguments
from pathlib import Path

from arpdesk import systems
from arpdesk.core.errors import about
from arpdesk.storage import archive, home
from arpdesk.storage.campaign import SETTINGS, Campaign
from arpdesk.storage.disk import files


def list_(campaign: Campaign, _arguments: Arguments) -> None:
    for name, folder in home.campaigns():
        print(f"{'*' if folder == campaign.folder else ' '} {name}  ({folder.name})")


def new(_campaign: Campaign, arguments: Arguments) -> None:
    _switch(home.create(arguments.name, arguments.game and systems.system(arguments.game).id))


def use(_campaign: Campaign, arguments: Arguments) -> None:
    _switch(home.find(arguments.name))


def rename(campaign: Campaign, arguments: Arguments) -> None:
    with about("The campaign"):
        settings = campaign.settings.model_copy(update={"name": arguments.name}).checked_copy()
    campaign.change("rename the campaign", {SETTINGS: settings})
    campaign.save()


def game(campaign: Campaign, arguments: Arguments) -> None:
    """Name the campaign's main game if one is given, and say which it is."""
    if wanted := arguments.game:
        campaign.name_main_game("" if wanted.lower() == "none" else wanted)
        campaign.save()
    named = campaign.named_game and campaign.main_game.name
    print(f"The main game is {named}." if named else "The campaign names no main game.")


def backup(campaign: Campaign, arguments: Arguments) -> None:
    files.write(arguments.zip, archive.back_up(campaign))
    print(f"Wrote {arguments.zip}")


def restore(_campaign: Campaign, arguments: Arguments) -> None:
    _switch(archive.restore(arguments.zip))


def _switch(folder: Path) -> None:
    home.make_current(folder)
    print(f"The current campaign is {Campaign().settings.name}.")

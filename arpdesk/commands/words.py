"""Turns the words on the command line into fields and characters."""

import sys
from collections.abc import Sequence
from pathlib import Path

from arpdesk.core.character import Character
from arpdesk.core.errors import Refusal
from arpdesk.core.text import fold
from arpdesk.storage import character_file
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.disk import files


def pairs(words: Sequence[str], form: str = "NAME=VALUE") -> dict[str, str]:
    """Return NAME=VALUE words as a dictionary, and refuse a name that is given twice."""
    given: dict[str, str] = {}
    for word in words:
        name, equals, value = word.partition("=")
        if not equals:
            raise Refusal(f"“{word}” is not {form}. Put quotes round a value with spaces.")
        if fold(name) in map(fold, given):
            raise Refusal(f"“{name}” is given twice. Separate a list's items with commas.")
        given[name] = value
    return given


def warn(text: str) -> None:
    print(text, file=sys.stderr)


def characters_named(campaign: Campaign, name: str) -> list[Character]:
    """Return the campaign's character of this name or id, or else those in that file."""
    in_campaign = any(name in (row.id, row.name) for row in campaign.roster())
    if not in_campaign and files.is_file(Path(name)):
        return character_file.read(Path(name), warn)
    return [campaign.find(name)]


def character_named(campaign: Campaign, name: str) -> Character:
    """Return the one character that a word names, and refuse a file that holds several."""
    found = characters_named(campaign, name)
    if len(found) > 1:
        raise Refusal(f"{name} holds {len(found)} characters. Import it, then name one.")
    return found[0]

"""Characters whose copy of a game's options differs from the campaign's.

That happens when a sync program brings `campaign.json` from one computer and a character from
another. The sheet would then follow one set of rules, and a fight the other.
"""

import json
from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

from arpdesk import systems
from arpdesk.core.character import Options
from arpdesk.core.errors import Refusal
from arpdesk.core.sheet import Change
from arpdesk.core.text import named_or_counted
from arpdesk.storage.campaign import Campaign


class Mismatch(NamedTuple):
    """A game in which characters' options differ from the campaign's, and the message about it."""

    game: str
    message: str


def find(campaign: Campaign) -> list[Mismatch]:
    """Return a mismatch for each game that has one, without opening any character."""
    names: dict[tuple[str, str], list[str]] = defaultdict(list)
    for row in campaign.listings.values():
        if not row.in_trash:
            names[row.system, row.options].append(row.name)
    found = []
    for (system, options), group in sorted(names.items()):
        if (held := json.loads(options)) == campaign.settings.options.get(system, {}):
            continue  # without loading the game, which is slow
        with suppress(Refusal):  # options that cannot be read are named when they are used
            game = systems.system(system)
            if differing := changes(game.options.model_validate(held), campaign.options(game)):
                who = named_or_counted(sorted(group), "character", max_named=4)
                titles = ", ".join(change.label for change in differing)
                message = f"The campaign's options differ from those of {who} in: {titles}."
                found.append(Mismatch(system, message))
    return found


def mend(campaign: Campaign, system: str) -> None:
    """Give every character of a game the campaign's options, as one step."""
    game = campaign.game(system)
    documents = campaign.with_options(game, campaign.options(game))
    campaign.change("give everyone the campaign's options", documents)


def changes(before: Options, after: Options) -> list[Change]:
    """Return each option that differs, under its title."""
    return [
        Change(field.title or name, _word(old), _word(new))
        for name, field in type(after).model_fields.items()
        if (old := getattr(before, name)) != (new := getattr(after, name))
    ]


def _word(value: object) -> str:
    return {True: "on", False: "off"}[value] if isinstance(value, bool) else str(value)

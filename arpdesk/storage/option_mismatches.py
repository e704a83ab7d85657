"""Characters whose copy of a game's options differs from the campaign's.

That happens when a sync program brings `campaign.json` from one computer and a character from
another. The sheet would then follow one set of rules, and a fight the other.
"""

import json
from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

from arpdesk import systems
from arpdesk.core.errors import Refusal
from arpdesk.core.text import named_or_counted
from arpdesk.storage.campaign import Campaign


class Mismatch(NamedTuple):
    game: str
    message: str


def find(campaign: Campaign) -> list[Mismatch]:
    """Return a mismatch for each game that has one, without opening any character."""
    names: dict[tuple[str, str], list[str]] = defaultdict(list)
    for row in campaign.listings.values():
        if not row.in_trash:
            names[row.system, row.options].append(row.name)
    found = []
    for (game, options), group in sorted(names.items()):
        with suppress(Refusal):  # options that cannot be read are named when they are used
            if titles := _differences(campaign, game, json.loads(options)):
                who = named_or_counted(sorted(group), "character", max_named=4)
                message = f"The campaign's options differ from those of {who} in: {titles}."
                found.append(Mismatch(game, message))
    return found


def mend(campaign: Campaign, system: str) -> None:
    """Give every character of a game the campaign's options, as one step."""
    game = campaign.game(system)
    documents = campaign.with_options(game, campaign.options(game))
    campaign.change("give everyone the campaign's options", documents)


def _differences(campaign: Campaign, system: str, held: dict[str, object]) -> str:
    if held == campaign.settings.options.get(system, {}):  # the game need not be loaded
        return ""
    game = systems.system(system)
    ours, theirs = dict(campaign.options(game)), dict(game.options.model_validate(held))
    fields = game.options.model_fields.items()
    return ", ".join(field.title or name for name, field in fields if ours[name] != theirs[name])

"""The `new`, `list` and `show` commands."""

import json
from argparse import Namespace as Arguments

from arpdesk import systems
from arpdesk.commands.words import character_named, pairs
from arpdesk.core import statblock
from arpdesk.core.errors import Refusal
from arpdesk.core.field_io import with_fields
from arpdesk.core.sheet import as_json
from arpdesk.core.text import fold
from arpdesk.storage import secret_tags
from arpdesk.storage.campaign import Campaign


def new(campaign: Campaign, arguments: Arguments) -> None:
    """Add a character to the campaign, and print what is still wrong with its build."""
    system, name, fields = arguments.system, arguments.name, arguments.pairs
    is_a_game = fold(system) in map(fold, systems.installed())
    if campaign.named_game and not is_a_game and (name is None or "=" in name):
        system, name, fields = campaign.named_game, system, [*filter(None, [name]), *fields]
    game = campaign.game(system)
    if name is None:
        raise Refusal(f"Give a name after the game, as in: arpdesk new {game.id} Wren")
    blank = game.new(name, campaign.options(game))
    character = with_fields(game, blank, pairs(fields))
    character.hide_tags(secret_tags.of(campaign))
    if taken := campaign.get(character.id):
        raise Refusal(f"The id “{character.id}” is already {taken.name}'s.")
    campaign.add(f"add {character.name}", [character])
    campaign.save()
    sheet = game.sheet(character)
    print(f"Added {character.name}, {sheet.summary} (id {character.id})")
    for problem in sheet.problems:
        print(f"  {problem.text}")


def list_(campaign: Campaign, arguments: Arguments) -> None:
    """Print the campaign's characters, as a table or as JSON."""
    columns = ("id", "name", "system", "kind", "status", "summary", "life")
    rows = [{column: getattr(row, column) for column in columns} for row in campaign.roster()]
    if arguments.json:
        print(json.dumps(rows, indent=1))
        return
    widths = {column: max((len(row[column]) for row in rows), default=0) for column in columns}
    for row in rows:
        print("  ".join(row[column].ljust(min(40, widths[column])) for column in columns).rstrip())


def show(campaign: Campaign, arguments: Arguments) -> None:
    """Print one character's sheet as players may see it."""
    [whole] = secret_tags.marked(campaign, [character_named(campaign, arguments.character)])
    character = whole.for_players()
    sheet = systems.sheet_of(character)
    if arguments.json:
        about = character.model_dump(
            include={"id", "kind", "status", "player", "tags", "notes", "counters"}
        )
        print(json.dumps(as_json(sheet) | about, indent=1))
    elif arguments.markdown:
        print(statblock.markdown(sheet), end="")
    else:
        problems = "".join(f"  {problem.text}\n" for problem in sheet.problems)
        print(statblock.plain_text(sheet, sources=True), end="")
        print(f"\nProblems\n{problems}" if problems else "", end="")

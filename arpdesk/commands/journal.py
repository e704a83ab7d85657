"""The `journal` command."""

import json
import sys
from argparse import Namespace as Arguments
from datetime import date
from textwrap import indent

from arpdesk.commands.words import character_named
from arpdesk.core import journal
from arpdesk.core.errors import Refusal
from arpdesk.core.timeline import Happening, matching, timeline
from arpdesk.storage.campaign import SETTINGS, Campaign
from arpdesk.storage.disk import files
from arpdesk.storage.journals import StoredJournal


def journal_(campaign: Campaign, arguments: Arguments) -> None:
    """List, print or change a character's journal, or the GM's."""
    if arguments.gm:
        campaign.check_settings()
    if arguments.date is not None and arguments.add is None and arguments.edit is None:
        raise Refusal("--date goes with --add or --edit. To list one day, use --search.")
    if (arguments.edit is None) != (arguments.text is None) and not (
        arguments.edit and arguments.date
    ):
        raise Refusal("To change an entry, give --edit ID with --text, --date or both.")
    if (arguments.add, arguments.edit, arguments.delete) != (None, None, None):
        key = SETTINGS if arguments.gm else campaign.find(arguments.character).id
        _change(StoredJournal(campaign, key), arguments)
        return
    keeper = campaign.settings if arguments.gm else character_named(campaign, arguments.character)
    rows = matching(timeline(keeper), arguments.search)
    if arguments.output:
        _print(keeper.name, rows, arguments)
    elif arguments.json:
        print(json.dumps({"entries": [row.printed() for row in rows]}, indent=1))
    else:
        print("\n".join(map(_listed, rows)) or "There are no entries.")


def _change(stored: StoredJournal, arguments: Arguments) -> None:
    day = None if arguments.date is None else _day(arguments.date)

    def change(keeper: journal.Keeper) -> None:
        if arguments.add is not None:
            journal.write(keeper, arguments.add, day)
        elif arguments.edit is not None:
            journal.rewrite(keeper, arguments.edit, arguments.text, day)
        else:
            journal.remove(keeper, arguments.delete)

    before = timeline(stored.keeper)
    stored.edit("change the journal", change)
    stored.campaign.save()
    after = timeline(stored.keeper)
    rows = [*(set(before) - set(after) if arguments.delete else set(after) - set(before))]
    if arguments.json:
        print(json.dumps({"entries": [row.printed() for row in rows]}, indent=1))
    else:
        for row in rows:
            print("Deleted " * bool(arguments.delete) + _listed(row))


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise Refusal(f"“{text[:100]}” is not a date. Write it as 2026-03-14.") from None


def _listed(row: Happening) -> str:
    start = f"{row.day}  {'(automatic)' if row.is_automatic else row.id:12}  "
    return start + indent(row.text, " " * len(start)).lstrip()


def _print(owner: str, rows: list[Happening], arguments: Arguments) -> None:
    from arpdesk.printing.journal import JournalDocument

    if arguments.output.suffix.lower() != ".pdf":
        raise Refusal(f"{arguments.output.name}: the name must end in .pdf.")
    document = JournalDocument(owner, rows, arguments.paper, arguments.search)
    files.write(arguments.output, document.pdf())
    if warning := document.warning():
        print(warning, file=sys.stderr)
    print(f"Wrote {arguments.output}")

"""Importing packs, characters, spreadsheets and encounters. If any is bad, nothing is saved."""

import sys
from argparse import Namespace as Arguments
from collections.abc import Iterator
from pathlib import Path

from arpdesk import systems
from arpdesk.commands import content_tables
from arpdesk.commands.words import warn
from arpdesk.core.errors import Faults, Refusal
from arpdesk.core.text import counted
from arpdesk.storage import character_file, importing
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.content.pack_import import import_packs
from arpdesk.storage.fights.exchange import import_encounter, is_encounter_file
from arpdesk.storage.spreadsheets import grid
from arpdesk.storage.spreadsheets.spreadsheet_import import SpreadsheetImport, fields_of

NOTHING = "Nothing was imported."
_SUFFIXES = (".json", ".pdf", *grid.SUFFIXES, ".toml")
_ADVICE = {
    "sheet": "--sheet NAME chooses another.",
    "totals": "--totals reads them so.",
    "keep_as_flavour": "--keep-unknown keeps such columns in the flavour text.",
    "encoding": "If that is wrong, give --encoding NAME, such as cp1254 or mac-roman.",
    "trust_ids": "--trust-ids updates those characters instead.",
}


def import_(campaign: Campaign, arguments: Arguments) -> None:
    """Import every file, or refuse with all of their faults."""

    def ending_in(*suffixes: str) -> list[Path]:
        return [path for path in arguments.files if path.suffix.lower() in suffixes]

    faults, lines = Faults(), []
    known = ending_in(*_SUFFIXES)
    for path in (path for path in arguments.files if path not in known):
        faults.append(f"{path.name}: it must be a {', '.join(_SUFFIXES[:-1])} or {_SUFFIXES[-1]}.")
    if packs := ending_in(".toml"):  # first, as the rows may name their entries
        with faults.collecting():
            lines += import_packs(campaign, packs)
    encounters = list(filter(is_encounter_file, arguments.files))
    if sent := [path for path in ending_in(".json", ".pdf") if path not in encounters]:
        with faults.collecting():
            lines += _characters(campaign, sent, arguments)
    for path in ending_in(*grid.SUFFIXES):
        with faults.collecting():
            lines += _spreadsheet(campaign, path, arguments)
    for path in encounters:  # last, as they may hold those characters
        with faults.collecting():
            lines.append(import_encounter(campaign, path)[1])
    if faults and not faults[-1].endswith(NOTHING):
        faults.append(NOTHING)
    faults.refuse()
    campaign.save()
    print("\n".join(lines))


def _characters(campaign: Campaign, paths: list[Path], arguments: Arguments) -> list[str]:
    """Import character files, and return the lines that report it."""
    characters, lines = character_file.read_all(paths, warn), []
    for character in characters:
        if arguments.system and character.system != systems.system(arguments.system).id:
            raise Refusal(f"{character.name} is for {character.system}, not {arguments.system}.")
    imports = importing.plan(campaign, characters)
    for incoming in imports:
        incoming.take = "copy" if arguments.keep_both else arguments.take
    for incoming, result in zip(imports, importing.apply(campaign, imports), strict=True):
        updated = incoming.existing and incoming.take != "copy"
        lines.append(f"{'Updated' if updated else 'Added'} {result.name} (id {result.id})")
        lines += [f"  {change}" for change in (*incoming.option_changes, *incoming.changes)]
        lines += [f"  {line}" for line in _conflicts(incoming)]
    return lines


def _conflicts(incoming: importing.CharacterImport) -> Iterator[str]:
    """Yield a line for each conflict of a merge, in which the file's value has won."""
    conflicts = incoming.conflicts
    if conflicts and not incoming.merge.has_common_past:
        yield f"{importing.NO_COMMON_PAST} The file's value was taken wherever they differ."
    for _, (subject, ours, theirs) in conflicts:
        yield f"Conflict in {subject}: yours was {ours}, and the file's is {theirs}, which wins."


def _spreadsheet(campaign: Campaign, path: Path, arguments: Arguments) -> list[str]:
    """Import one spreadsheet, and return the lines that report it."""
    game = campaign.game(arguments.system) if arguments.system else campaign.main_game
    is_content = content_tables.is_asked_for(arguments)
    headers = content_tables.usual_headers(campaign, game) if is_content else fields_of(game)
    try:
        table = grid.read(path, headers, arguments.sheet, arguments.encoding)
    except grid.SheetRefusal as refusal:
        sheets = ", ".join(refusal.sheets.values())
        raise Refusal(f"{refusal} --sheet NAME chooses one of its sheets: {sheets}.") from refusal
    if is_content:
        lines, told = content_tables.import_table(campaign, game, table, path, arguments)
        for text, setting in told:
            print(f"{path.name}: {text} {_ADVICE.get(setting, '')}".strip(), file=sys.stderr)
        return lines
    if not arguments.as_kind:
        content_tables.refuse_content(campaign, game, table)
    plan = SpreadsheetImport(campaign, table, game, arguments.kind, trusts_ids=arguments.trust_ids)
    plan.check_all()
    remarks = (f"{remark.text} {_ADVICE.get(remark.setting, '')}" for remark in plan.remarks)
    for line in filter(None, [plan.columns.guesses, *remarks]):
        print(f"{path.name}: {line.strip()}", file=sys.stderr)
    campaign.add(f"import {path.name}", plan.characters())
    updates = [(each.before, each.after) for each in plan.outcomes if each.before and each.after]
    added = f"{path.name}: added {counted(len(plan.outcomes) - len(updates), 'character')}"
    return [
        f"{added}, updated {len(updates)}" if updates else added,
        *(f"  Renamed {a.name} to {b.name} (id {b.id})" for a, b in updates if a.name != b.name),
    ]

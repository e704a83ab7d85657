"""Importing packs, character files and spreadsheets. If any is bad, nothing is saved."""

import sys
from argparse import Namespace as Arguments
from pathlib import Path

from arpdesk import systems
from arpdesk.core.errors import Faults, Refusal
from arpdesk.core.text import counted
from arpdesk.storage import character_file, importing
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.content.pack_import import import_packs
from arpdesk.storage.spreadsheets import grid
from arpdesk.storage.spreadsheets.intake import Intake, fields_of, usual_game

NOTHING = "Nothing was imported."


def import_(campaign: Campaign, arguments: Arguments) -> None:
    def ending_in(*suffixes: str) -> list[Path]:
        return [path for path in arguments.files if path.suffix.lower() in suffixes]

    faults, lines = Faults(), []
    known = ending_in(".toml", ".json", ".pdf", *grid.SUFFIXES)
    for path in (path for path in arguments.files if path not in known):
        faults.append(f"{path.name}: it must be a .json, .pdf, .csv, .tsv, .xlsx, .ods or .toml.")
    if packs := ending_in(".toml"):  # first, as the rows may name their entries
        with faults.noting():
            lines += import_packs(campaign, packs)
    if sent := ending_in(".json", ".pdf"):
        with faults.noting():
            lines += _characters(campaign, sent, arguments)
    for path in ending_in(*grid.SUFFIXES):
        with faults.noting():
            lines += _spreadsheet(campaign, path, arguments)
    if faults and not faults[-1].endswith(NOTHING):
        faults.append(NOTHING)
    faults.refuse()
    campaign.save()
    print("\n".join(lines))


def _characters(campaign: Campaign, paths: list[Path], arguments: Arguments) -> list[str]:
    characters, lines = character_file.read_all(paths), []
    for character in characters:
        if arguments.system and character.system != systems.system(arguments.system).id:
            raise Refusal(f"{character.name} is for {character.system}, not {arguments.system}.")
    arrivals = importing.plan(campaign, characters)
    for arrival in arrivals:
        arrival.take = "copy" if arguments.keep_both else arguments.take
    for arrival, result in zip(arrivals, importing.carry_out(campaign, arrivals), strict=True):
        updated = arrival.existing and arrival.take != "copy"
        lines.append(f"{'Updated' if updated else 'Added'} {result.name} (id {result.id})")
        lines += [f"  {change}" for change in (*arrival.option_changes, *arrival.changes)]
    return lines


def _spreadsheet(campaign: Campaign, path: Path, arguments: Arguments) -> list[str]:
    game = campaign.game(arguments.system) if arguments.system else usual_game(campaign)
    intake = Intake(campaign, grid.read(path, fields_of(game)), game, arguments.kind)
    for remark in intake.remarks:
        print(f"{path.name}: {remark}", file=sys.stderr)
    characters = intake.characters()
    updated = sum(character.id in campaign.listings for character in characters)
    campaign.add(f"import {path.name}", characters)
    added = counted(len(characters) - updated, "character")
    return [f"{path.name}: added {added}" + f", updated {updated}" * bool(updated)]

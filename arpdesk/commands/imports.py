"""Importing packs, characters, spreadsheets and encounters. If any is bad, nothing is saved."""

from argparse import Namespace as Arguments
from collections.abc import Iterator
from pathlib import Path

from arpdesk import systems
from arpdesk.commands.lists import ListImport
from arpdesk.commands.words import warn
from arpdesk.core.errors import Faults, Refusal
from arpdesk.storage import character_file, importing
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.content.pack_import import import_packs
from arpdesk.storage.fights.exchange import import_encounter, is_encounter_file
from arpdesk.storage.spreadsheets import grid

NOTHING = "Nothing was imported."
_SUFFIXES = (".json", ".pdf", *grid.SUFFIXES, ".toml")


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
    lists = ListImport(campaign, arguments)
    for path in ending_in(*grid.SUFFIXES):
        with faults.collecting():
            lines += lists.add(path)
    for path in encounters:  # last, as they may hold those characters
        with faults.collecting():
            lines.append(import_encounter(campaign, path)[1])
    if faults and not faults[-1].endswith(NOTHING):
        faults.append(NOTHING)
    faults.refuse()
    campaign.save()
    lists.remember_columns()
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

"""Importing and exporting entries as tables, which `--as KIND` asks for."""

from argparse import Namespace as Arguments
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from arpdesk.core.errors import Refusal, about
from arpdesk.core.system import System
from arpdesk.core.text import counted, fold, look_up, natural_order, titled
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.content.pack_editor import HOUSE_RULES, PackEditor
from arpdesk.storage.content.pack_import import outdated_lines
from arpdesk.storage.content_tables import matching, table_export
from arpdesk.storage.content_tables.names import Names
from arpdesk.storage.content_tables.table_import import TableImport
from arpdesk.storage.disk import files
from arpdesk.storage.spreadsheets import export
from arpdesk.storage.spreadsheets.grid import Grid, Remark


def is_asked_for(arguments: Arguments) -> bool:
    """Return whether the rows of an import are to be entries."""
    is_content = fold(arguments.as_kind or "") not in ("", "character", "characters")
    if not is_content and (arguments.totals or arguments.pack):
        raise Refusal("--totals and --pack are for a list of content. Give --as KIND too.")
    return is_content


def usual_headers(campaign: Campaign, game: System[Any]) -> list[str]:
    return matching.usual_headers(Names(PackEditor(campaign, game)))


def refuse_content(campaign: Campaign, game: System[Any], grid: Grid) -> None:
    """Refuse to make characters of a list that is plainly of content, and name the flag for it."""
    if content := matching.recognised(campaign, game, grid):
        totals = ", and --totals if its numbers are totals" if content.is_levels else ""
        raise Refusal(
            f"{grid.name}: it holds {content.words}, and not characters. "
            f"Give --as {content.kind}{totals}. If they are characters, give --as character."
        )


def import_table(
    campaign: Campaign,
    game: System[Any],
    grid: Grid,
    arguments: Arguments,
    columns: Mapping[int, str],
    matches: Mapping[str, str],
) -> tuple[list[str], list[Remark]]:
    """Import a list of entries or levels, and return the lines that report it and its remarks."""
    game = game if arguments.system else matching.game_of(campaign, grid, game)
    planned = partial(
        TableImport,
        PackEditor(campaign, game),
        grid,
        matching.kind_named(game, arguments.as_kind),
        arguments.totals,
        keeps_unknown=arguments.keep_unknown,
        class_name=titled(Path(grid.name).stem),
        matches=matches,
    )
    plan = planned()
    if columns:
        with about(f"{grid.name}: --column"):
            chosen = {place: text and plan.key_named(text) for place, text in columns.items()}
        plan = planned(chosen=chosen)
    saved = plan.save(arguments.pack or HOUSE_RULES, arguments.skip_bad_rows)
    remarks = [*plan.remarks, *(Remark(f"Skipped {fault}") for fault in plan.faults)]
    if plan.looks_like_totals and not plan.totals:
        remarks.append(Remark("Read the numbers as gains, though they look like totals.", "totals"))
    stale = outdated_lines(campaign, game, [entry.id for entry in saved])
    return [f"{grid.name}: {plan.summary()}", *stale], remarks


def export_table(campaign: Campaign, arguments: Arguments) -> None:
    """Write every entry of one kind, or every level of every class."""
    output, suffix = arguments.output, arguments.output.suffix.lower()
    if suffix not in export.SUFFIXES:
        raise Refusal(f"{output.name}: with --as, the name must end in .csv, .tsv or .xlsx.")
    game = campaign.game(arguments.system) if arguments.system else campaign.main_game
    names, kind = Names(PackEditor(campaign, game)), matching.kind_named(game, arguments.as_kind)
    offered = names.library
    if arguments.pack:
        packs = {pack.header.name: pack.entries for pack in names.pack_editor.packs.loaded}
        offered = look_up(arguments.pack, packs, "pack")
    entries = [entry for id, entry in names.library.items() if entry.kind == kind and id in offered]
    entries.sort(key=lambda entry: natural_order(entry.name))
    if not entries:
        raise Refusal(f"There are no {matching.plural(kind)} to export.")
    if not (arguments.totals or arguments.gains):
        rows = table_export.entry_rows(names, kind, entries, arguments.gm_notes)
    elif matching.has_levels(game, kind):
        rows = table_export.level_rows(names, entries, arguments.totals)
    else:
        raise Refusal("--gains and --totals are for the levels of classes. Give --as class.")
    files.write(output, export.as_file(rows, suffix, kind))
    print(f"Wrote {output} ({counted(len(rows) - 1, 'row')})")

"""Importing lists of characters or content, from spreadsheets and from tables in notes."""

from argparse import Namespace as Arguments
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from arpdesk.commands import content_tables
from arpdesk.commands.words import pairs, warn
from arpdesk.core.errors import Faults, Refusal, about
from arpdesk.core.system import System
from arpdesk.core.text import counted, fold, look_up
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.spreadsheets import grid
from arpdesk.storage.spreadsheets.headers import JOINED
from arpdesk.storage.spreadsheets.remembered import recall, remember
from arpdesk.storage.spreadsheets.row_import import RowChoices
from arpdesk.storage.spreadsheets.spreadsheet_import import SpreadsheetImport, fields_of

_ADVICE = {
    "sheet": "--sheet NAME chooses another.",
    "encoding": "If that is wrong, give --encoding NAME, such as cp1254 or mac-roman.",
    "trust_ids": "--trust-ids updates those characters instead.",
    "has_header": "So the columns are called “Column 1”, “Column 2” and so on.",
    "keep_unknown": "--keep-unknown keeps what is unknown.",
    "column": "--column HEADER=FIELD matches it.",
    "totals": "--totals reads them so.",
    "keep_as_flavour": "--keep-unknown keeps such columns in the flavour text.",
    "average_hp": "--average-hp takes their average.",
    "match": "--match NAME=ENTRY uses an entry instead.",
}


class ListImport:
    """Adds the lists of one command to the campaign, as its flags say."""

    def __init__(self, campaign: Campaign, arguments: Arguments) -> None:
        self._campaign, self._flags = campaign, arguments
        with about("--column"):
            self._columns = pairs(arguments.column, "HEADER=FIELD")
        with about("--match"):
            matches = pairs(arguments.match, "NAME=ENTRY")
        self._matches = {("", fold(name)): entry for name, entry in matches.items()}
        self._added: list[SpreadsheetImport] = []

    def add(self, path: Path) -> list[str]:
        """Add one list to the campaign, unsaved, and return the lines that report it."""
        campaign, flags = self._campaign, self._flags
        game = campaign.game(flags.system) if flags.system else campaign.main_game
        if content_tables.is_asked_for(flags):
            table = self._read(path, content_tables.usual_headers(campaign, game))
            with about(f"{path.name}: --column"):
                columns = self._chosen(table)
            matches = {name: entry for (_, name), entry in self._matches.items()}
            lines, remarks = content_tables.import_table(
                campaign, game, table, flags, columns, matches
            )
            _tell(path, remarks)
            return lines
        table = self._read(path, fields_of(game))
        if not (flags.as_kind or flags.stat_blocks or flags.templates):
            content_tables.refuse_content(campaign, game, table)
        return self._add_characters(path, self._checked(path, table, game))

    def _add_characters(self, path: Path, plan: SpreadsheetImport) -> list[str]:
        characters, faults = plan.characters(), Faults(f"{path.name}: {f}" for f in plan.faults)
        if not (self._flags.skip_bad_rows and characters):
            faults.refuse(*_remedies(plan))
        for fault in faults:
            warn(fault)
        self._campaign.add(f"import {path.name}", characters)
        self._added.append(plan)
        updates = [
            (each.before, each.after) for each in plan.outcomes if each.before and each.after
        ]
        counts = [f"added {counted(len(characters) - len(updates), 'character')}"]
        counts += [f"updated {len(updates)}"] if updates else []
        if bad := [each.row for each in plan.outcomes if each.faults]:
            counts.append(f"skipped {grid.rows_in_words(bad)}")
        renamed = [(old, new) for old, new in updates if old.name != new.name]
        return [
            f"{path.name}: {', '.join(counts)}",
            *(f"  Renamed {old.name} to {new.name} (id {new.id})" for old, new in renamed),
        ]

    def remember_columns(self) -> None:
        """Keep what `--column` chose, once everything is saved."""
        for plan in self._added if self._columns else ():
            remember(plan.game.id, plan.grid, plan.matched)

    def _checked(self, path: Path, table: grid.Grid, game: System[Any]) -> SpreadsheetImport:
        """Work out what a list would do, and say how it was read."""
        campaign, flags = self._campaign, self._flags
        if flags.stat_blocks and not game.blocks:
            raise Refusal(f"--stat-blocks: {game.name} has none.")
        with about(f"{path.name}: --column"):
            matched = self._matched(table, game)
        recalled = recall(game.id, table, fields_of(game))
        recalled = {
            place: name
            for place, name in recalled.items()
            if place not in matched and (name in (*JOINED, "") or name not in matched.values())
        }
        choices = RowChoices(
            flags.kind,
            makes_stat_blocks=flags.stat_blocks,
            makes_templates=flags.templates,
            keeps_unknown=flags.keep_unknown,
            averages_life=flags.average_hp,
            matches=self._matches,
        )
        plan = SpreadsheetImport(
            campaign, table, game, choices, recalled | matched, trusts_ids=flags.trust_ids
        )
        plan.check_all()
        how = filter(None, [plan.columns.as_last_time(recalled), plan.columns.guesses])
        _tell(path, [*map(grid.Remark, how), *plan.remarks])
        return plan

    def _read(self, path: Path, fields: list[str]) -> grid.Grid:
        flags, headers = self._flags, [each for each in self._columns if not each.isdigit()]
        has_header = False if flags.no_header else None
        try:
            return grid.read(path, [*fields, *headers], flags.sheet, flags.encoding, has_header)
        except grid.SheetRefusal as refusal:
            sheets = ", ".join(refusal.sheets.values())
            advice = f"--sheet NAME chooses one of its sheets: {sheets}."
            raise Refusal(f"{refusal} {advice}") from refusal

    def _matched(self, table: grid.Grid, game: System[Any]) -> dict[int, str]:
        fields = {name: name for name in fields_of(game)}
        chosen = self._chosen(table).items()
        return {place: name and look_up(name, fields, "field") for place, name in chosen}

    def _chosen(self, table: grid.Grid) -> dict[int, str]:
        """Return what `--column` gives for each column that it names by its header or number."""
        places = {text: place for place, text in reversed(list(enumerate(table.header))) if text}
        numbers = {str(n + 1): n for n in range(max(len(row.cells) for row in table.rows))}
        matched = {}
        for header, name in self._columns.items():
            if header in numbers and header not in places:
                place = numbers[header]
            elif self._flags.files[1:] and fold(header) not in map(fold, places):
                warn(f"{table.name}: It has no column “{header}” to match.")  # another file may
                continue
            else:
                place = look_up(header, places, "column")
            matched[place] = name.strip()
        return matched


def _tell(path: Path, remarks: list[grid.Remark]) -> None:
    for text, setting in remarks:
        warn(f"{path.name}: {text} {_ADVICE.get(setting, '')}".strip())


def _remedies(plan: SpreadsheetImport) -> Iterator[str]:
    """Yield a line for each flag that would get past a list's faults."""
    if plan.columns.faults:
        yield "--column HEADER=FIELD says which field a column fills, as in --column 1=name."
    if not plan.choices.keeps_unknown and any(
        each.unknown and each.faults for each in plan.outcomes
    ):
        yield "--keep-unknown keeps what no pack has, and --match NAME=ENTRY uses an entry for it."
    if plan.characters():
        yield "--skip-bad-rows imports the other rows."

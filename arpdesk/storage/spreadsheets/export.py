"""Characters as the rows of a CSV file or an Excel workbook."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from arpdesk.core.character import Character
from arpdesk.core.errors import Refusal
from arpdesk.core.field_io import Cell, cells_of
from arpdesk.storage import secret_tags
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.spreadsheets.grid import FORMULA

SUFFIXES = (".csv", ".tsv", ".xlsx")
MAX_IN_A_CELL = 32_767  # Excel's limit
_FIRST, _LAST = ("name", "system"), ("notes", "gm_notes", "id")


def export(
    campaign: Campaign, characters: Iterable[Character], suffix: str, gm_notes: bool = False
) -> bytes:
    """Return a file with a row for each character, in the format that the suffix names."""
    shared = (each.shared(gm_notes) for each in secret_tags.marked(campaign, characters))
    rows = [cells_of(campaign.game(character.system), character) for character in shared]
    names = dict.fromkeys([*_FIRST, *(name for row in rows for name in row)])
    header = [*(name for name in names if name not in _LAST), *_LAST]
    if not gm_notes:
        # An empty column would clear the GM's own when the file is imported again.
        header = [name for name in header if name not in ("gm_notes", "secret_tags")]
    table: list[Sequence[Cell]] = [header, *([row.get(n, "") for n in header] for row in rows)]
    return as_file(table, suffix, "Roster")


def as_file(table: Sequence[Sequence[Cell]], suffix: str, title: str) -> bytes:
    """Return a row of headers and the rows below it, in the format that the suffix names."""
    if suffix == ".xlsx":
        return _workbook(table, title)
    return _text(table, "\t" if suffix == ".tsv" else ",")


def _text(table: Sequence[Sequence[Cell]], separator: str) -> bytes:
    """Return a CSV file, with an apostrophe before any text that would run as a formula."""

    def escaped(cell: Cell) -> Cell:
        return f"'{cell}" if isinstance(cell, str) and re.match(FORMULA, cell) else cell

    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(map(escaped, row) for row in table)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def _workbook(table: Sequence[Sequence[Cell]], title: str) -> bytes:
    import xlsxwriter

    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        sheet, bold = book.add_worksheet(title), book.add_format({"bold": True})
        for r, row in enumerate(table):
            for c, cell in enumerate(row):
                if not isinstance(cell, str):
                    sheet.write_number(r, c, cell)
                elif len(cell) > MAX_IN_A_CELL:
                    raise Refusal(
                        f"{row[0]}: {table[0][c]} is longer than the {MAX_IN_A_CELL:,} characters "
                        "that Excel allows in a cell. Export a .csv instead."
                    )
                elif cell:
                    sheet.write_string(r, c, cell, None if r else bold)
        sheet.freeze_panes(1, 1)
        sheet.autofit(260)
    return data.getvalue()

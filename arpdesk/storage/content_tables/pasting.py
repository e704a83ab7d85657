"""Pasted text that is a whole table with its headers, and not just a block of cells."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from arpdesk.core.errors import Faults, Refusal
from arpdesk.storage.content_tables import level_table, matching
from arpdesk.storage.content_tables.entry_table import Column
from arpdesk.storage.content_tables.level_table import LevelTable
from arpdesk.storage.content_tables.matching import ID, KIND, LEVEL, NAME, NUMBERS, SYSTEM, TOTALS
from arpdesk.storage.spreadsheets import grid
from arpdesk.storage.spreadsheets.cells import cell_at


class PastedLevels(NamedTuple):
    """One class's table of levels, as it was pasted."""

    name: str
    texts: dict[int, dict[str, str]]  # by level, and then by column
    are_totals: bool  # which is a guess, unless the table says
    remarks: list[str]


def with_headers(
    text: str, columns: Iterable[Column], kind: str
) -> tuple[grid.Grid, dict[int, str]] | None:
    """Return the table in a text with the key of each column, if any header names one of these."""
    columns = list(columns)
    with suppress(Refusal):  # a single row is no table
        found = grid.from_text(grid.CLIPBOARD, text, matching.headers_of(columns))
        if found.has_header and (read := matching.matched(found.header, columns, kind)):
            return found, read
    return None


def pasted_levels(
    table: LevelTable, text: str, first_level: int, are_totals: bool
) -> PastedLevels | None:
    """Read a table of levels by its headers. Rows that name no level count up from the first."""
    columns = NAME, LEVEL, *table.columns.values(), NUMBERS, ID, KIND, SYSTEM
    if not (headed := with_headers(text, columns, level_table.KIND)):
        return None
    found, read = headed
    name, texts, remarks = "", dict[int, dict[str, str]](), Faults()
    for count, row in enumerate(found.rows):
        given = {key: cell_at(row, place) for place, key in read.items()}
        if name and given.get(NAME.key) not in ("", name):
            remarks.append(f"Took only the rows of {name}. Import the list to take every class.")
            break
        name = name or given.get(NAME.key, "")
        with remarks.collecting(f"Left out row {row.number}"):
            if (level := table.level_in(given.get(LEVEL.key, str(first_level + count)))) in texts:
                raise Refusal(f"level {level} is there twice.")
            texts[level] = {key: cell for key, cell in given.items() if key in table.columns}
    if unknown := [
        f"“{h[:40]}”" for place, h in enumerate(found.header) if h and place not in read
    ]:
        remarks.insert(
            0, f"Ignored the {'columns' if unknown[1:] else 'column'} {', '.join(unknown)}."
        )
    stated = matching.stated(found, NUMBERS)
    return PastedLevels(
        name,
        texts,
        TOTALS in stated if stated else are_totals or table.looks_like_totals(texts),
        remarks,
    )

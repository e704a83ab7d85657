"""Entries, or the levels of classes, as the rows of a file that can be imported again."""

from collections.abc import Sequence

from arpdesk.core.content import Entry
from arpdesk.core.field_io import Cell
from arpdesk.storage.content_tables.entry_table import SOURCE, EntryTable
from arpdesk.storage.content_tables.level_table import LevelTable
from arpdesk.storage.content_tables.matching import (
    GAINS,
    ID,
    KIND,
    LEVEL,
    NAME,
    NUMBERS,
    SYSTEM,
    TOTALS,
)
from arpdesk.storage.content_tables.names import Names

Rows = list[Sequence[Cell]]


def entry_rows(names: Names, kind: str, entries: Sequence[Entry], gm_notes: bool) -> Rows:
    """Return a row of headers, and a row for each entry.

    Whose numbers they are is left out, so that editing a row cannot pass it off as the publisher's.
    """
    table, left_out = EntryTable(names, kind), SOURCE if gm_notes else (*SOURCE, "secret")
    columns = [column for column in table.columns_for(entries) if column.key not in left_out]
    rows = ([*table.row(each, columns), each.id, kind, names.game.id] for each in entries)
    return [[column.title for column in (*columns, ID, KIND, SYSTEM)], *rows]


def level_rows(names: Names, classes: Sequence[Entry], totals: bool) -> Rows:
    """Return a row of headers, and a row for each level of each class."""
    table = LevelTable(names)
    columns = table.columns_for(classes)
    numbers = TOTALS if totals else GAINS  # or importing it again could take one for the other
    rows: Rows = [[each.title for each in (NAME, LEVEL, *columns, NUMBERS, ID, KIND, SYSTEM)]]
    for entry in classes:
        levels = range(table.levels[0], table.last_level(entry) + 1)
        for level, row in zip(levels, table.rows(entry, levels, columns, totals), strict=True):
            rows.append([entry.name, level, *row, numbers, entry.id, entry.kind, names.game.id])
    return rows

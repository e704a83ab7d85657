"""The limits of a spreadsheet, and what is known of a workbook's sheet before it is read.

Calamine makes room for every cell up to the farthest, and copies a text for each cell that shares
it. So one stray value, or a note filled down a column, could take all the memory there is. It also
reads some formulas as empty cells. A survey of the file finds both beforehand.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from arpdesk.core.errors import Refusal

MAX_ROWS = 20_000
MAX_COLUMNS = 200
MAX_SHEETS = 50
MAX_CELLS = MAX_ROWS * MAX_COLUMNS  # of the sheets that are read, the empty ones between included
MAX_LETTERS = 50_000_000
_FARTHEST_ROW = 2 * MAX_ROWS  # empty rows and titles count too
TOO_LARGE = f"it is past the limit of {MAX_ROWS:,} rows or {MAX_COLUMNS} columns."
# This text stands in the cell of a formula whose result the file does not hold.
NOT_CALCULATED = "#NOT CALCULATED"

Place = tuple[int, int]  # a row and a column, counted from 0


class Row(NamedTuple):
    """One row of a spreadsheet that is not empty."""

    number: int  # as the spreadsheet shows it
    cells: list[str]


@dataclass
class SheetSurvey:
    """How far a sheet's cells reach, how much they hold, and what calamine would miss."""

    height: int = 0
    width: int = 0
    letters: int = 0
    missed: dict[Place, str] = field(default_factory=dict)  # texts for cells that it leaves empty
    merged: list[tuple[Place, Place]] = field(default_factory=list)  # opposite corners

    def reach(self, height: int, width: int) -> None:
        """Note that the sheet has a cell this far down and across."""
        self.height, self.width = max(height, self.height), max(width, self.width)

    @property
    def limit_error(self) -> str:
        """Name the limit that this sheet alone is past, if there is one."""
        if self.height > _FARTHEST_ROW or self.width > MAX_COLUMNS:
            return TOO_LARGE
        return shared_limit_error([self])


def shared_limit_error(sheets: list[SheetSurvey]) -> str:
    """Name the limit that these sheets are past together, if there is one."""
    if sum(sheet.height * sheet.width for sheet in sheets) > MAX_CELLS:
        return f"it spans more than the limit of {MAX_CELLS:,} cells."
    if sum(sheet.letters for sheet in sheets) > MAX_LETTERS:
        return f"its cells hold more than the limit of {MAX_LETTERS:,} characters."
    return ""


def check_sheet_count(count: int) -> None:
    if count > MAX_SHEETS:
        raise Refusal(f"it has more than the limit of {MAX_SHEETS} sheets.")

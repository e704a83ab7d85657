"""How far a workbook's cells reach and how much they hold, found before it is read.

The reader makes room for every cell up to the farthest, and copies a text for each cell that shares
it. So one stray value, or a note filled down a column, could take all the memory there is.
"""

import io
import re
from xml.parsers import expat

from arpdesk.core.errors import Refusal
from arpdesk.storage.disk import zips

MOST_ROWS = 20_000
MOST_COLUMNS = 200
MOST_UNPACKED_MEGABYTES = 200
_FARTHEST_ROW = 2 * MOST_ROWS  # empty rows and titles count too
_MOST_SHEETS = 50
_MOST_CELLS = MOST_ROWS * MOST_COLUMNS  # of all its sheets, the empty ones between included
_MOST_LETTERS = 50_000_000
CELL_PARTS = re.compile(r"content\.xml|.*(sharedStrings|worksheets/[^/]*)\.xml", re.IGNORECASE)


def too_large() -> Refusal:
    return Refusal(f"it is past the limit of {MOST_ROWS:,} rows or {MOST_COLUMNS} columns.")


def check_extent(raw: bytes) -> None:
    with zips.opened(io.BytesIO(raw), "a workbook") as book:
        if sum(part.file_size for part in book.infolist()) > MOST_UNPACKED_MEGABYTES * 2**20:
            raise Refusal(f"it unpacks to more than the limit of {MOST_UNPACKED_MEGABYTES} MB.")
        cursor = _Cursor()
        # The shared texts come first, for the sheets to refer to.
        names = filter(CELL_PARTS.fullmatch, book.namelist())
        for name in sorted(names, key=lambda name: "sheets/" in name):
            parser = expat.ParserCreate()
            parser.StartElementHandler, parser.CharacterDataHandler = cursor.step, cursor.text
            try:
                parser.ParseFile(book.open(name))
            except (expat.ExpatError, LookupError) as error:
                raise ValueError(error) from error
        if not cursor.areas:
            raise Refusal("it has no sheet. Save it as an .xlsx or an .ods workbook.")


class _Cursor:
    """Follows the rows and cells of an .xlsx or an .ods sheet."""

    row = column = height = width = letters = 0
    rows = columns = 1  # how often an .ods cell is repeated
    is_shared = False  # an .xlsx cell that holds the number of a text

    def __init__(self) -> None:
        self.areas: list[int] = []
        self.shared: list[int] = []  # the length of each text

    def step(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "sst" if int(attributes.get("uniqueCount", 0)) > _MOST_CELLS:
                raise too_large()
            case "si":
                self.shared.append(0)
            case "sheetData" | "table":
                self.row = self.height = self.width = 0
                self.areas.append(0)
                if len(self.areas) > _MOST_SHEETS:
                    raise Refusal(f"it has more than the limit of {_MOST_SHEETS} sheets.")
            case "row":
                self.row, self.column = int(attributes.get("r", self.row + 1)), 0
            case "table-row":
                self.rows = abs(int(attributes.get("table:number-rows-repeated", 1)))
                self.row, self.column = self.row + self.rows, 0
            case "c":
                self._go_to(attributes.get("r", ""))
                self.is_shared = attributes.get("t") == "s"
            case "table-cell" | "covered-table-cell":
                self.columns = abs(int(attributes.get("table:number-columns-repeated", 1)))
                self.column += self.columns
                if any(name.startswith("office:") or "formula" in name for name in attributes):
                    self._hold_a_value()
                    self._hold_letters(max(map(len, attributes.values())))
            case "s":  # a run of spaces
                self._hold_letters(abs(int(attributes.get("text:c", 1))))
            case "v" | "is" | "f":
                self._hold_a_value()

    def text(self, text: str) -> None:
        if self.shared and not self.areas:
            self.shared[-1] += len(text)
        elif self.is_shared and text.isdecimal():
            self._hold_letters(self.shared[int(text)])
        elif text.strip():
            self._hold_letters(len(text))

    def _go_to(self, address: str) -> None:
        if not (match := re.fullmatch(r"([A-Z]+)(\d+)", address.upper())):
            self.column += 1
            return
        self.row, self.column = int(match[2]), 0
        for letter in match[1][:9]:
            self.column = self.column * 26 + ord(letter) - ord("A") + 1

    def _hold_a_value(self) -> None:
        if self.row > self.height or self.column > self.width:
            self.height, self.width = max(self.row, self.height), max(self.column, self.width)
            self.areas[-1] = self.height * self.width
            if self.row > _FARTHEST_ROW or self.width > MOST_COLUMNS:
                raise too_large()
            if sum(self.areas) > _MOST_CELLS:
                raise Refusal(f"its sheets span more than the limit of {_MOST_CELLS:,} cells.")

    def _hold_letters(self, count: int) -> None:
        self.letters += count * self.rows * self.columns
        if self.letters > _MOST_LETTERS:
            raise Refusal(f"its cells hold more than the limit of {_MOST_LETTERS:,} characters.")

"""How far a workbook's cells reach, found before it is read.

The reader makes room for every cell up to the farthest, so one stray value in a far corner of a
small file would take all the memory there is.
"""

import io
import re
import zipfile
import zlib
from xml.parsers import expat

from arpdesk.core.errors import Refusal

MOST_ROWS = 20_000
MOST_COLUMNS = 200
MOST_UNPACKED_MEGABYTES = 200
_FARTHEST_ROW = 2 * MOST_ROWS  # empty rows and titles count too
_MOST_SHEETS = 50


def too_large() -> Refusal:
    return Refusal(f"it is past the limit of {MOST_ROWS:,} rows or {MOST_COLUMNS} columns.")


def check_extent(raw: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(raw)) as book:
        if sum(part.file_size for part in book.infolist()) > MOST_UNPACKED_MEGABYTES * 2**20:
            raise Refusal(f"it unpacks to more than the limit of {MOST_UNPACKED_MEGABYTES} MB.")
        cursor = _Cursor()
        for name in book.namelist():
            if re.fullmatch(r"content\.xml|.*worksheets/[^/]*\.xml", name, re.IGNORECASE):
                parser = expat.ParserCreate()
                parser.StartElementHandler = cursor.step
                try:
                    parser.ParseFile(book.open(name))
                except (expat.ExpatError, zlib.error, RuntimeError, EOFError, ValueError) as error:
                    raise zipfile.BadZipFile(error) from error


class _Cursor:
    """Follows the rows and cells of an .xlsx or an .ods sheet."""

    row = column = sheets = 0

    def step(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "sheetData" | "table":
                self.row, self.sheets = 0, self.sheets + 1
                if self.sheets > _MOST_SHEETS:
                    raise Refusal(f"it has more than the limit of {_MOST_SHEETS} sheets.")
            case "row":
                self.row, self.column = int(attributes.get("r", self.row + 1)), 0
            case "table-row":
                self.row += int(attributes.get("table:number-rows-repeated", 1))
                self.column = 0
            case "c":
                self._go_to(attributes.get("r", ""))
            case "table-cell" | "covered-table-cell":
                self.column += int(attributes.get("table:number-columns-repeated", 1))
                if "office:value-type" in attributes:
                    self._hold_a_value()
            case "v" | "is" | "f":
                self._hold_a_value()

    def _go_to(self, address: str) -> None:
        if not (match := re.fullmatch(r"([A-Z]+)(\d+)", address.upper())):
            self.column += 1
            return
        self.row, self.column = int(match[2]), 0
        for letter in match[1][:9]:
            self.column = self.column * 26 + ord(letter) - ord("A") + 1

    def _hold_a_value(self) -> None:
        if self.row > _FARTHEST_ROW or self.column > MOST_COLUMNS:
            raise too_large()

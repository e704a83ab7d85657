"""A spreadsheet's cells as text, whatever kind of file they came in."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from arpdesk.core.errors import Refusal, about
from arpdesk.core.text import fold, look_up
from arpdesk.storage.disk import files
from arpdesk.storage.spreadsheets.decoding import decode
from arpdesk.storage.spreadsheets.headers import SYNONYMS
from arpdesk.storage.spreadsheets.survey import MAX_COLUMNS, MAX_ROWS, NOT_CALCULATED, TOO_LARGE
from arpdesk.storage.spreadsheets.workbook import Lines, Workbook

TEXT, WORKBOOKS = (".csv", ".tsv", ".txt"), (".xlsx", ".xlsm", ".xls", ".ods")
SUFFIXES = (*TEXT, *WORKBOOKS)
MAX_MEGABYTES = 20
HEADER_WITHIN = 30  # rows that are not empty
# Spreadsheet programs run text that starts like this, unless an apostrophe comes first.
FORMULA = r"'*\s*[-=+@]"
_ESCAPED = re.compile("'" + FORMULA)
_MAX_LINES = 1_100_000  # a whole Excel sheet, empty rows and all
_TOTALS = re.compile(rf"(grand )?(totals?|sum):?( +([-\d.,]+|{NOT_CALCULATED}))+", re.IGNORECASE)
_END = "\0end"  # a last line that we add, which an unclosed quotation mark would swallow


class Row(NamedTuple):
    """One row of a spreadsheet that is not empty."""

    number: int  # as the spreadsheet shows it
    cells: list[str]


class Remark(NamedTuple):
    """Something that the user should know of an import, though it is no fault."""

    text: str
    setting: str = ""  # the control or flag that lets the user decide otherwise, such as "sheet"


class Grid(NamedTuple):
    """The header and rows of a spreadsheet, and what the user should know of how it was read."""

    name: str
    header: list[str]
    rows: list[Row]
    remarks: Sequence[Remark] = ()
    sheet: str = ""  # of a workbook, the one that was read
    sheets: Mapping[str, str] = {}  # a label for each that holds anything, by name


class SheetRefusal(Refusal):
    """One sheet of a workbook cannot be read, but the user may choose another."""

    def __init__(self, message: str, sheets: Mapping[str, str]) -> None:
        super().__init__(message)
        self.sheets = sheets


def read(path: Path, fields: Collection[str], sheet: str = "", encoding: str = "") -> Grid:
    """Read a file, whose header is the row that names the most of these fields.

    A workbook's sheet and a text file's encoding are guessed, unless they are given.
    """
    raw = files.read(path, MAX_MEGABYTES)
    if path.suffix.lower() in WORKBOOKS:
        return _from_workbook(path.name, raw, fields, sheet)
    with about(path.name):
        text, warning = decode(raw, encoding)
        grid = from_text(path.name, text, fields)
    return _with_remark(grid, warning, "encoding")


def from_text(name: str, text: str, fields: Collection[str]) -> Grid:
    """Read CSV text or pasted cells, with the separator that gives the best header."""
    if len(text) > MAX_MEGABYTES * 2**20:
        raise Refusal(f"it is larger than the limit of {MAX_MEGABYTES} MB.")
    if max(map(text.count, "\r\n")) > _MAX_LINES:
        raise Refusal(TOO_LARGE)
    try:
        separator = max(",;\t", key=lambda s: _best_score(_top_rows(_lines(text, s)), fields))
        *rows, last = _numbered(_lines(f"{text}\n{_END}", separator), MAX_ROWS + 1)
    except csv.Error as error:
        raise Refusal("a cell is too long, or a quotation mark is never closed.") from error
    if last.cells != [_END]:
        raise Refusal(f"row {last.number} opens a quotation mark that is never closed.")
    return _grid(name, rows, fields)


def _lines(text: str, separator: str) -> Iterator[list[str]]:
    """Yield the cells of each line, without the apostrophes that escape formulas."""
    source = io.StringIO(text, newline=None)
    for cells in csv.reader(source, delimiter=separator, skipinitialspace=True):
        if any(cells):  # Excel may save a million empty rows
            cells = [cell[1:] if "'" in cell and _ESCAPED.match(cell) else cell for cell in cells]
        yield cells


def _from_workbook(name: str, raw: bytes, fields: Collection[str], sheet: str) -> Grid:
    with about(name):
        book = Workbook(raw)
    labels = {each: f"{each} (hidden)" if each in book.hidden else each for each in book.sheets}
    try:
        with about(name):
            if sheet and sheet not in labels:
                sheet = look_up(sheet, {each: each for each in labels}, "filled sheet")
            best, lines = _best_sheet(book, [sheet] if sheet else book.sheets, fields)
            with about(f"sheet “{best}”") if len(labels) > 1 else nullcontext():
                if best in book.skipped:
                    raise Refusal(book.skipped[best])
                grid = _grid(name, list(_numbered(lines, MAX_ROWS)), fields)
    except Refusal as refusal:
        if len(labels) < 2:
            raise
        raise SheetRefusal(str(refusal), labels) from refusal
    remark = "" if sheet else _sheets_in_words(book, best)
    return _with_remark(grid._replace(sheet=best, sheets=labels), remark, "sheet")


def _with_remark(grid: Grid, text: str, setting: str) -> Grid:
    return grid._replace(remarks=[Remark(text, setting), *grid.remarks]) if text else grid


def _best_sheet(book: Workbook, names: list[str], fields: Collection[str]) -> tuple[str, Lines]:
    """Choose the sheet with the best header. A hidden one counts only if no other has a table."""
    sheets: dict[str, Lines] = {}
    for hidden in (False, True):
        sheets |= book.read(name for name in names if (name in book.hidden) == hidden)
        tops = {name: top for name, lines in sheets.items() if len(top := _top_rows(lines)) > 1}
        scores = {name: _best_score(top, fields) for name, top in tops.items()}
        if book.skipped and not any(named for named, _ in scores.values()):
            return next(iter(book.skipped)), []  # the list is likely there
        if scores:
            return (best := max(scores, key=lambda name: scores[name])), sheets[best]
    return next(iter(sheets), ""), []


def _sheets_in_words(book: Workbook, best: str) -> str:
    """Say which sheet was read and which were not, if the workbook has several."""

    def called(name: str) -> str:
        return f"the {'hidden ' if name in book.hidden else ''}sheet “{name}”"

    others = [
        f"{called(name)} (too large)" if name in book.skipped else called(name)
        for name in book.sheets
        if name != best
    ]
    return f"Read {called(best)}. Ignored {', '.join(others)}." if others else ""


def _numbered(lines: Iterable[list[str]], maximum: int) -> Iterator[Row]:
    """Number the rows, and skip empty ones and the fences round a table copied from a chat."""
    filled = (
        Row(n, cells) for n, cells in enumerate(lines, 1) if "".join(cells).strip().strip("`")
    )
    for count, (number, cells) in enumerate(filled):
        if count > maximum + HEADER_WITHIN or "".join(cells[MAX_COLUMNS:]).strip():
            raise Refusal(TOO_LARGE)
        yield Row(number, [cell.strip() for cell in cells[:MAX_COLUMNS]])


def _top_rows(lines: Iterable[list[str]]) -> list[list[str]]:
    return list(islice((cells for cells in lines if "".join(cells).strip()), HEADER_WITHIN))


def _header_score(cells: list[str], fields: Collection[str]) -> tuple[int, int]:
    """Rate a row as the header: by how many fields it names, or else by its width."""
    known, words = set(map(fold, fields)), set(map(fold, cells[:MAX_COLUMNS]))
    synonyms = len(words & SYNONYMS.keys() - known)  # one alone may be a title, or a value
    named = len(words & known) + (synonyms if synonyms > 1 else 0)
    return named, 0 if named else sum(bool(cell.strip()) for cell in cells)


def _best_score(rows: list[list[str]], fields: Collection[str]) -> tuple[int, int]:
    return max((_header_score(cells, fields) for cells in rows), default=(0, 0))


def _grid(name: str, rows: list[Row], fields: Collection[str]) -> Grid:
    """Split the rows into the header and those below it, leaving out a last row of totals."""
    header = max(rows[:HEADER_WITHIN], key=lambda r: _header_score(r.cells, fields), default=None)
    if not header or header is rows[-1]:
        raise Refusal("it has no characters. It needs a row of headers, and a row for each.")
    body = [row for row in rows if row.number > header.number and row.cells != header.cells]
    if len(body) > MAX_ROWS:
        raise Refusal(TOO_LARGE)
    if len(body) > 1 and _TOTALS.fullmatch(" ".join(body[-1].cells).strip()):
        remark = Remark(f"Ignored row {body[-1].number}, which holds totals.")
        return Grid(name, header.cells, body[:-1], [remark])
    return Grid(name, header.cells, body)

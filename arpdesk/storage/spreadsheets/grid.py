"""A spreadsheet's cells as text, whatever kind of file they came in."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from arpdesk.core.errors import Refusal, about
from arpdesk.core.text import fold
from arpdesk.storage.disk import files, zips
from arpdesk.storage.spreadsheets.extent import (
    CELL_PARTS,
    MOST_COLUMNS,
    MOST_ROWS,
    check_extent,
    too_large,
)
from arpdesk.storage.spreadsheets.headers import SYNONYMS

TEXT, WORKBOOKS = (".csv", ".tsv", ".txt"), (".xlsx", ".ods")
SUFFIXES = (*TEXT, *WORKBOOKS)
MOST_MEGABYTES = 20
HEADER_WITHIN = 30  # rows that are not empty
# Spreadsheet programs run text that starts like this, unless an apostrophe comes first.
FORMULA = r"'*\s*[-=+@]"
_INERT = re.compile("'" + FORMULA)
_MOST_LINES = 1_100_000  # a whole Excel sheet, empty rows and all
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1250", "cp1251")  # that Excel writes
_TOTALS = re.compile(r"(grand )?(totals?|sum):?( +[-\d.,]+)+", re.IGNORECASE)
_END = "\0end"


class Row(NamedTuple):
    number: int  # as the spreadsheet shows it
    cells: list[str]


class Grid(NamedTuple):
    name: str
    header: list[str]
    rows: list[Row]
    unread: Sequence[str] = ()  # what else it holds


def read(path: Path, fields: Collection[str]) -> Grid:
    """The header is the row that names the most of these fields."""
    raw = files.read(path, MOST_MEGABYTES)
    with about(path.name):
        if path.suffix.lower() in WORKBOOKS:
            return _from_workbook(path.name, raw, fields)
        return from_text(path.name, _decoded(raw), fields)


def from_text(name: str, text: str, fields: Collection[str]) -> Grid:
    """The separator is the one under which the best header appears."""

    def header_under(separator: str) -> tuple[int, int]:
        return max(map(_likeness(fields), _top(_lines(text, separator))), default=(0, 0))

    if len(text) > MOST_MEGABYTES * 2**20:
        raise Refusal(f"it is larger than the limit of {MOST_MEGABYTES} MB.")
    if max(map(text.count, "\r\n")) > _MOST_LINES:
        raise too_large()
    try:
        lines = _lines(f"{text}\n{_END}", max(",;\t", key=header_under))
        *rows, last = _numbered(lines, MOST_ROWS + 1)
    except csv.Error as error:
        raise Refusal("a cell is too long, or a quotation mark is never closed.") from error
    if last.cells != [_END]:
        raise Refusal(f"row {last.number} opens a quotation mark that is never closed.")
    return _grid(name, rows, fields)


def _decoded(raw: bytes) -> str:
    import chardet

    if encoding := chardet.detect(raw, include_encodings=_ENCODINGS, max_bytes=2**30)["encoding"]:
        return raw.decode(encoding, "replace").replace("\0", "")
    raise Refusal("it is not text. Save it as CSV, or give a workbook its .xlsx or .ods ending.")


def _lines(text: str, separator: str) -> Iterator[list[str]]:
    source = io.StringIO(text, newline=None)
    for cells in csv.reader(source, delimiter=separator, skipinitialspace=True):
        if any(cells):  # Excel may save a million empty rows
            cells = [cell[1:] if "'" in cell and _INERT.match(cell) else cell for cell in cells]
        yield cells


def _from_workbook(name: str, raw: bytes, fields: Collection[str]) -> Grid:
    import python_calamine

    check_extent(raw)
    try:
        book = python_calamine.CalamineWorkbook.from_filelike(_with_errors_as_text(raw))
        sheets = {
            title: book.get_sheet_by_name(title).to_python(skip_empty_area=False)
            for title in book.sheet_names
        }
    except python_calamine.CalamineError as error:
        raise Refusal(f"it is damaged, locked, or not a workbook ({error}).") from error
    texts = {title: [list(map(_text, row)) for row in rows] for title, rows in sheets.items()}
    filled = {title: top for title, rows in texts.items() if (top := _top(rows))}
    best = max(filled, key=lambda title: max(map(_likeness(fields), filled[title])), default="")
    grid = _grid(name, list(_numbered(texts.get(best, ()), MOST_ROWS)), fields)
    others = (f"the sheet “{title}”" for title in filled if title != best)
    return grid._replace(unread=[*grid.unread, *others])


def _with_errors_as_text(raw: bytes) -> io.BytesIO:
    """The reader would take a formula's #REF! for an empty cell."""
    mended = io.BytesIO()
    with zips.opened(io.BytesIO(raw), "a workbook") as book, zipfile.ZipFile(mended, "w") as copy:
        for name in dict.fromkeys(book.namelist()):
            data = zips.read(book, book.getinfo(name))
            if CELL_PARTS.fullmatch(name):
                data = re.sub(rb'(<c [^<>]{0,99}t=)"e"', rb'\1"str"', data)
                data = data.replace(b' office:string-value=""', b"")
            copy.writestr(name, data)
    mended.seek(0)
    return mended


def _text(value: object) -> str:
    whole = isinstance(value, float) and value.is_integer()
    return f"{value:.0f}" if whole else str(value).replace("\r\n", "\n")


def _numbered(lines: Iterable[list[str]], most: int) -> Iterator[Row]:
    """Without the empty ones, or the fences round a table that was copied from a chat."""
    filled = (
        Row(n, cells) for n, cells in enumerate(lines, 1) if "".join(cells).strip().strip("`")
    )
    for count, (number, cells) in enumerate(filled):
        if count > most + HEADER_WITHIN or "".join(cells[MOST_COLUMNS:]).strip():
            raise too_large()
        yield Row(number, [cell.strip() for cell in cells[:MOST_COLUMNS]])


def _top(lines: Iterable[list[str]]) -> list[list[str]]:
    return list(islice((cells for cells in lines if "".join(cells).strip()), HEADER_WITHIN))


def _likeness(fields: Collection[str]) -> Callable[[list[str]], tuple[int, int]]:
    """How much a row looks like the header: the fields that it names, and else its width."""
    known = set(map(fold, fields))

    def likeness(cells: list[str]) -> tuple[int, int]:
        words = set(map(fold, cells[:MOST_COLUMNS]))
        alike = len(words & SYNONYMS.keys() - known)
        named = len(words & known) + alike * (alike > 1)  # one alone may be a title, or a value
        return named, 0 if named else sum(bool(cell.strip()) for cell in cells)

    return likeness


def _grid(name: str, rows: list[Row], fields: Collection[str]) -> Grid:
    likeness = _likeness(fields)
    header = max(rows[:HEADER_WITHIN], key=lambda row: likeness(row.cells), default=None)
    if not header or header is rows[-1]:
        raise Refusal("it has no characters. It needs a row of headers, and a row for each.")
    body = [row for row in rows if row.number > header.number and row.cells != header.cells]
    if len(body) > MOST_ROWS:
        raise too_large()
    if len(body) > 1 and _TOTALS.fullmatch(" ".join(body[-1].cells).strip()):
        return Grid(name, header.cells, body[:-1], [f"row {body[-1].number}, which holds totals"])
    return Grid(name, header.cells, body)

"""A spreadsheet's cells as text, whatever kind of file they came in."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from itertools import dropwhile
from pathlib import Path
from typing import NamedTuple

from arpdesk.core.errors import Refusal, about
from arpdesk.core.text import fold, look_up
from arpdesk.storage.disk import files
from arpdesk.storage.spreadsheets.decoding import decode
from arpdesk.storage.spreadsheets.header_row import (
    HEADER_WITHIN,
    HEADING,
    best_score,
    has_names,
    header_score,
    is_like_the_rest,
    top_rows,
)
from arpdesk.storage.spreadsheets.markdown import tables_in
from arpdesk.storage.spreadsheets.survey import MAX_COLUMNS, MAX_ROWS, NOT_CALCULATED, TOO_LARGE
from arpdesk.storage.spreadsheets.survey import Row as Row
from arpdesk.storage.spreadsheets.workbook import Lines, Workbook

MARKDOWN = (".md", ".markdown")
TEXT, WORKBOOKS = (".csv", ".tsv", ".txt", *MARKDOWN), (".xlsx", ".xlsm", ".xls", ".ods")
SUFFIXES = (*TEXT, *WORKBOOKS)
CLIPBOARD = "The clipboard"  # the name of a list that is pasted
MAX_MEGABYTES = 20
MAX_ROWS_NAMED = 5
_EMPTY = "it has no characters or entries. It needs a row of headers, and a row for each."
# Spreadsheet programs run text that starts like this, unless an apostrophe comes first.
FORMULA = r"'*\s*[-=+@]"
_ESCAPED = re.compile("'" + FORMULA)
_MAX_LINES = 1_100_000  # a whole Excel sheet, empty rows and all
_TOTALS = re.compile(rf"(grand )?(totals?|sum):?( +([-\d.,]+|{NOT_CALCULATED}))+", re.IGNORECASE)
_TYPES = {"str", "string", "text", "int", "integer", "float", "number", "bool", "boolean"}
_END = "\0end"  # a last line that we add, which an unclosed quotation mark would swallow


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
    sheet: str = ""  # of a workbook's sheets or the tables in notes, the one that was read
    sheets: Mapping[str, str] = {}  # a label for each that holds anything, by name
    has_header: bool = True  # or else the headers are "Column 1", "Column 2" and so on

    def with_cell(self, number: int, place: int, text: str) -> "Grid":
        """Return this grid with another text in one cell."""

        def mended(cells: list[str]) -> list[str]:
            return [*cells[:place], *[""] * (place - len(cells)), text.strip(), *cells[place + 1 :]]

        rows = [Row(number, mended(r.cells)) if r.number == number else r for r in self.rows]
        return self._replace(rows=rows)


class SheetRefusal(Refusal):
    """One sheet of a workbook cannot be read, but the user may choose another."""

    def __init__(self, message: str, sheets: Mapping[str, str]) -> None:
        super().__init__(message)
        self.sheets = sheets


def read(
    path: Path,
    fields: Collection[str],
    sheet: str = "",
    encoding: str = "",
    has_header: bool | None = None,
) -> Grid:
    """Read a file, whose header is the row that names the most of these fields.

    The sheet, a text file's encoding and whether there is a header are guessed, unless given.
    """
    raw, suffix = files.read(path, MAX_MEGABYTES), path.suffix.lower()
    if suffix in WORKBOOKS:
        return _from_workbook(path.name, raw, fields, sheet, has_header)
    with about(path.name):
        text, warning = decode(raw, encoding)
    return _with_remark(from_text(path.name, text, fields, sheet, has_header), warning, "encoding")


def from_text(
    name: str, text: str, fields: Collection[str], sheet: str = "", has_header: bool | None = None
) -> Grid:
    """Read Markdown notes, or else CSV or pasted cells with the separator that suits them best."""
    with about(name):
        if len(text) > MAX_MEGABYTES * 2**20:
            raise Refusal(f"it is larger than the limit of {MAX_MEGABYTES} MB.")
        if max(map(text.count, "\r\n")) > _MAX_LINES:
            raise Refusal(TOO_LARGE)
        if name.lower().endswith(MARKDOWN):
            if not (tables := tables_in(text)):
                raise Refusal("it has no table. One needs a line like |---|---| under its headers.")
        else:
            scores = {each: best_score(top_rows(_lines(text, each)), fields) for each in ",;\t|"}
            # A list's own cells may hold Markdown, so a row of headers without bars comes first.
            is_csv = "|" not in text or any(scores[each][0] for each in ",;\t")
            if not (tables := {} if is_csv else tables_in(text)):
                separator = max(scores, key=lambda each: scores[each])
                return _grid(name, _separated(text, separator), fields, has_header)
    return _from_tables(name, tables, fields, sheet)


def block_in(text: str, max_cells: int) -> list[list[str]]:
    """Return the rows of some copied cells, even empty ones. One line without tabs is a cell."""
    if sum(map(text.count, "\t\n")) > max_cells:
        raise Refusal(f"it holds more than the limit of {max_cells:,} cells.")
    if len(text.splitlines()) == 1 and "\t" not in text and not text.rstrip().endswith('"'):
        return [[(text[1:] if _ESCAPED.match(text) else text).strip()]]
    return [[cell.strip() for cell in cells or [""]] for cells in _lines(text, "\t")]


def _separated(text: str, separator: str) -> list[Row]:
    *rows, last = _numbered(_lines(f"{text}\n{_END}", separator), MAX_ROWS + 1)
    if last.cells != [_END]:
        raise Refusal(f"row {last.number} opens a quotation mark that is never closed.")
    return rows


def _lines(text: str, separator: str) -> Iterator[list[str]]:
    """Yield the cells of each line, without the apostrophes that escape formulas."""
    source = io.StringIO(text, newline=None)
    try:
        for cells in csv.reader(source, delimiter=separator, skipinitialspace=True):
            if any(cells):  # Excel may save a million empty rows
                cells = [c[1:] if "'" in c and _ESCAPED.match(c) else c for c in cells]
            yield cells
    except csv.Error as error:
        raise Refusal("a cell is too long, or a quotation mark is never closed.") from error


def _from_tables(
    name: str, tables: Mapping[str, list[Row]], fields: Collection[str], chosen: str
) -> Grid:
    """Read the chosen table of some notes, or else the one with the best header."""

    def score(title: str) -> tuple[bool, int, int]:
        header = tables[title][0].cells
        return has_names(header), header_score(header, fields)[0], len(tables[title])

    labels = {title: title for title in tables}
    with _offering(labels), about(name):
        is_chosen = chosen and len(tables) > 1
        best = look_up(chosen, labels, "table") if is_chosen else max(tables, key=score)
        header, *rows = tables[best]
        grid = _under(name, header, rows)._replace(sheet=best, sheets=labels)
    others = ", ".join(f"“{title}”" for title in tables if title != best)
    remark = f"Read the table “{best}”. Ignored {others}." if others and not chosen else ""
    return _with_remark(grid, remark, "sheet")


@contextmanager
def _offering(sheets: Mapping[str, str]) -> Iterator[None]:
    """Let a refusal that is raised inside offer these sheets, if there are several."""
    try:
        yield
    except Refusal as refusal:
        if len(sheets) < 2:
            raise
        raise SheetRefusal(str(refusal), sheets) from refusal


def _from_workbook(
    name: str, raw: bytes, fields: Collection[str], sheet: str, has_header: bool | None
) -> Grid:
    with about(name):
        book = Workbook(raw)
    labels = {each: f"{each} (hidden)" if each in book.hidden else each for each in book.sheets}
    with _offering(labels), about(name):
        if sheet and sheet not in labels:
            sheet = look_up(sheet, {each: each for each in labels}, "filled sheet")
        best, lines = _best_sheet(book, [sheet] if sheet else book.sheets, fields)
        with about(f"sheet “{best}”") if len(labels) > 1 else nullcontext():
            if best in book.skipped:
                raise Refusal(book.skipped[best])
            grid = _grid(name, list(_numbered(lines, MAX_ROWS)), fields, has_header)
    remark = "" if sheet else _sheets_in_words(book, best)
    return _with_remark(grid._replace(sheet=best, sheets=labels), remark, "sheet")


def _with_remark(grid: Grid, text: str, setting: str) -> Grid:
    return grid._replace(remarks=[Remark(text, setting), *grid.remarks]) if text else grid


def _best_sheet(book: Workbook, names: list[str], fields: Collection[str]) -> tuple[str, Lines]:
    """Choose the sheet with the best header. A hidden one counts only if no other has a table."""
    sheets: dict[str, Lines] = {}
    for hidden in (False, True):
        sheets |= book.read(name for name in names if (name in book.hidden) == hidden)
        tops = {name: top for name, lines in sheets.items() if len(top := top_rows(lines)) > 1}
        scores = {name: best_score(top, fields) for name, top in tops.items()}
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


def _grid(name: str, rows: list[Row], fields: Collection[str], has_header: bool | None) -> Grid:
    """Split the rows into the header and those below it."""

    def score(row: Row) -> tuple[int, int]:
        named, width = header_score(row.cells, fields)
        return named, 0 if HEADING.match(row.cells[0]) else width

    if not (header := max(rows[:HEADER_WITHIN], key=score, default=None)):
        raise Refusal(_EMPTY)
    below = [row for row in rows if row.number > header.number]
    if has_header or (has_header is None and not is_like_the_rest(header, below, fields)):
        return _under(name, header, below)
    rows = list(dropwhile(lambda row: HEADING.match(row.cells[0]), rows))
    width = max((len(row.cells) for row in rows), default=0)
    grid = _under(name, Row(0, [f"Column {n + 1}" for n in range(width)]), rows)
    remark = "" if has_header is False else "Found no row of headers, and so read every row."
    return _with_remark(grid._replace(has_header=False), remark, "has_header")


def _under(name: str, header: Row, rows: list[Row]) -> Grid:
    """Return the grid of these rows, without headings, repeated headers, types or totals."""
    body, headings, remarks = list[Row](), list[Row](), []
    for row in (row for row in rows if row.cells != header.cells):
        first, *others = filter(None, row.cells)
        (headings if HEADING.match(first) and not others else body).append(row)
    if not body:
        raise Refusal(_EMPTY)
    if len(body) > MAX_ROWS:
        raise Refusal(TOO_LARGE)
    if headings:
        what = "which are headings" if headings[1:] else "which is a heading"
        remarks.append(Remark(f"Ignored {rows_in_words(headings)}, {what}."))
    if len(body) > 1 and len(types := set(map(fold, body[0].cells)) - {""}) > 1 and types <= _TYPES:
        remarks.append(Remark(f"Ignored row {body.pop(0).number}, which holds the columns' types."))
    if len(body) > 1 and _TOTALS.fullmatch(" ".join(body[-1].cells).strip()):
        remarks.append(Remark(f"Ignored row {body.pop().number}, which holds totals."))
    return Grid(name, header.cells, body, remarks)


def rows_in_words(rows: Sequence[Row]) -> str:
    """Name some rows, as in "row 2" or "rows 2, 5, 6 and 40 more"."""
    numbers = [str(row.number) for row in rows[:MAX_ROWS_NAMED]]
    if more := len(rows) - len(numbers):
        numbers.append(f"{more:,} more")
    *others, last = numbers
    return f"rows {', '.join(others)} and {last}" if others else f"row {last}"

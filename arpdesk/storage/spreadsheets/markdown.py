"""The tables in Markdown notes, as rows of plain text."""

import html
import re
from collections.abc import Iterator
from itertools import pairwise

from arpdesk.core.errors import Refusal
from arpdesk.core.text import fold
from arpdesk.storage.spreadsheets.survey import (
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_SHEETS,
    TOO_LARGE,
    Row,
)

MAX_LINE = 131_072  # characters in a row, as in a cell of a CSV file
_RULE = re.compile(r":?[-–—]+:?")  # a cell of the line under the headers
_HEADING = re.compile(r"#{1,6} +(.{1,200})")
# A bar divides cells unless it is escaped, or is inside a wiki link such as [[Oda|the sergeant]].
_BAR = re.compile(r"\\.|\[\[[^\[\]]{1,300}\]\]|\|")
_TAGS = "a|b|i|u|s|em|strong|del|ins|mark|small|span|font|sub|sup|code|img|center|div|p"
_TARGET = r"\((?:[^()]|\([^()]{0,300}\)){0,2000}\)"


def _emphasis(mark: str) -> tuple[str, str]:
    edge, letter = re.escape(mark), re.escape(mark[0])
    apart = rf"[\w{letter}]" if mark in ("*", "_", "__") else r"\0"  # as in 2*3*4, or snake_case
    return rf"(?<!{apart}){edge}(?=\S)([^{letter}]+)(?<=\S){edge}(?!{apart})", r"\1"


# Each pattern of markup, with what is left of it. The bounds keep a damaged file quick to read.
_MARKUP = [
    (re.compile(pattern), kept)
    for pattern, kept in (
        (rf"!\[\[[^\[\]]{{1,300}}\]\]|!\[[^\[\]]{{0,300}}\]{_TARGET}|\[\^\w{{1,30}}\]", ""),
        (r"\[\[[^\[\]|]{0,300}\|([^\[\]]{1,300})\]\]", r"\1"),
        (r"\[\[(?:[^\[\]]{0,300}[/#])?([^\[\]]{1,300})\]\]", r"\1"),
        (rf"\[([^\[\]]{{0,300}})\]{_TARGET}", r"\1"),
        (r"(?i) ?<br ?/?> ?", "\n"),
        (rf"(?i)</?(?:{_TAGS})(?: [^<>]{{0,500}})?/?>", ""),
        # Emphasis may be nested either way round, so the single marks are tried twice.
        *map(_emphasis, ("*", "**", "*", "_", "__", "_", "~~", "==", "`")),
    )
]
_MAX_MARKS = 500  # in a cell whose markup is removed


def tables_in(text: str) -> dict[str, list[Row]]:
    """Return the tables, each named after the heading above it, with its headers as its first row.

    Tables that have the same headers are one list, as when notes have a table for each town.
    """
    by_header: dict[tuple[str, ...], tuple[str, list[Row]]] = {}
    count = 0
    for heading, header, row in _rows(text):
        key = tuple(map(fold, header.cells))
        by_header.setdefault(key, (heading, [header]))[1].append(row)
        if (count := count + 1) > 2 * MAX_ROWS:
            raise Refusal(TOO_LARGE)
        if len(by_header) > MAX_SHEETS:
            raise Refusal(f"it has more than the limit of {MAX_SHEETS} different tables.")
    tables: dict[str, list[Row]] = {}
    for heading, rows in by_header.values():
        is_usable = heading and heading not in tables
        tables[heading if is_usable else f"{heading} line {rows[0].number}".strip()] = rows
    return tables


def _rows(text: str) -> Iterator[tuple[str, Row, Row]]:
    """Yield each row of each table, after that table's heading and headers."""
    # A table may be inside a quotation or a callout. An empty line ends none, since rows that are
    # spaced out would be lost in silence.
    lines = (line.lstrip("> \t").rstrip() for line in re.split(r"\r\n?|\n", text))
    filled = [(number, line) for number, line in enumerate(lines, 1) if line]
    heading, header, last = "", None, 0
    for (number, line), (_, following) in pairwise([*filled, (0, "")]):
        is_apart, last = number > last + 1, number
        if "|" in line and _is_rule(following) and (is_apart or not header):
            header = Row(number, _cells(line))
        elif "|" not in line or (is_apart and not line.startswith("|") and not _is_rule(line)):
            header = None
            if title := _HEADING.fullmatch(line):
                heading = plain_text(title[1].rstrip("# "))
        elif header and not _is_rule(line) and any(cells := _cells(line)):
            yield heading, header, Row(number, cells)


def _is_rule(line: str) -> bool:
    """Tell whether this is the line of dashes under a table's headers."""
    if "|" not in line or line.strip("|:-–— \t\xa0"):
        return False
    return all(_RULE.fullmatch(cell.strip()) for cell in line.strip("|").split("|"))


def _cells(line: str) -> list[str]:
    if len(line) > MAX_LINE:
        raise Refusal(f"a row is longer than the limit of {MAX_LINE:,} characters.")
    line = line.removeprefix("|")
    bars = [mark.start() for mark in _BAR.finditer(line) if mark[0] == "|"]
    cells = [line[start + 1 : end] for start, end in pairwise([-1, *bars, len(line)])]
    if "".join(cells[MAX_COLUMNS:]).strip():
        raise Refusal(TOO_LARGE)
    return [plain_text(cell) for cell in (cells if cells[-1] else cells[:-1])[:MAX_COLUMNS]]


def plain_text(cell: str) -> str:
    """Return what a reader of the notes sees in a cell, without its links and emphasis."""
    if 0 < len(re.findall(r"[\\*_`~=<\[&]", cell)) <= _MAX_MARKS:
        # An escaped mark becomes an entity, which no pattern takes for markup.
        cell = re.sub(r"\\([^\w\s|]|_)", lambda mark: f"&#{ord(mark[1])};", cell)
        cell = cell.replace("\\|", "|")
        for pattern, kept in _MARKUP:
            cell = pattern.sub(kept, cell)
        cell = re.sub(r"&#?\w{1,10};", lambda entity: html.unescape(entity[0]), cell)
    return cell.strip()

"""Telling which row of a list holds its headers, if any does."""

import re
from collections.abc import Collection, Iterable
from itertools import islice

from arpdesk.core.text import fold
from arpdesk.storage.spreadsheets.headers import SYNONYMS, synonym_of
from arpdesk.storage.spreadsheets.survey import MAX_COLUMNS, Row

HEADER_WITHIN = 30  # rows that are not empty
HEADING = re.compile(r"#{1,6} +\S")
_NUMBER = re.compile(r"[-+]?\d[\d.,]*")


def top_rows(lines: Iterable[list[str]]) -> list[list[str]]:
    return list(islice((cells for cells in lines if "".join(cells).strip()), HEADER_WITHIN))


def header_score(cells: list[str], fields: Collection[str]) -> tuple[int, int]:
    """Rate a row as the header: by how many fields it names, or else by its width."""
    known, words = set(map(fold, fields)), set(map(fold, cells[:MAX_COLUMNS]))
    synonyms = len(words & SYNONYMS.keys() - known)  # one alone may be a title, or a value
    named = len(words & known) + (synonyms if synonyms > 1 else 0)
    if named and _has_numbers(cells) and not has_names(cells):  # such as "Orc, shield, 15"
        named = 0
    return named, 0 if named else sum(bool(cell.strip()) for cell in cells)


def best_score(rows: list[list[str]], fields: Collection[str]) -> tuple[int, int]:
    return max((header_score(cells, fields) for cells in rows), default=(0, 0))


def has_names(cells: list[str]) -> bool:
    return any(synonym_of(cell, ["name"]) or fold(cell) == "id" for cell in cells[:MAX_COLUMNS])


def _has_numbers(cells: list[str]) -> bool:
    return any(_NUMBER.fullmatch(cell.strip()) for cell in cells[:MAX_COLUMNS])


def is_like_the_rest(first: Row, below: list[Row], fields: Collection[str]) -> bool:
    """Tell whether a row is no header: it names no field, and has a number or a repeated value."""
    if (
        any(synonym_of(cell, fields) for cell in first.cells)
        or best_score([first.cells], fields)[0]
    ):
        return False
    others = (row.cells for row in below[:HEADER_WITHIN] if row.cells != first.cells)
    pairs = (pair for cells in others for pair in zip(first.cells, cells, strict=False))
    return _has_numbers(first.cells) or any(ours and ours == theirs for ours, theirs in pairs)

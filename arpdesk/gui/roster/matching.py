"""Searching a list of rows."""

from collections.abc import Iterable

from arpdesk.core.text import fold
from arpdesk.gui.widgets.rows import Row


def matching(rows: Iterable[Row], query: str) -> list[Row]:
    """The rows that hold every word. A match in the title comes first."""

    def holds(*texts: str) -> bool:
        text = fold(" ".join(texts))
        return all(word in text for word in fold(query).split())

    found = (row for row in rows if holds(row.title, row.note, row.detail, row.tag))
    return sorted(found, key=lambda row: not holds(row.title))

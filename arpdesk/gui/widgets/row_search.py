"""Searching a list of rows."""

from collections.abc import Iterable

from arpdesk.core.text import fold, singular
from arpdesk.gui.widgets.rows import Row


def matching(rows: Iterable[Row], query: str) -> list[Row]:
    """Return the rows that have every word or its singular. A match in the title comes first."""
    texts = [(r, fold(f"{r.title} {r.note} {r.aside} {r.detail} {r.tag}")) for r in rows]
    words = [
        word if any(word in text for _, text in texts) else singular(word)
        for word in fold(query).split()
    ]

    def rank(row: Row) -> tuple[bool, bool]:
        title = fold(row.title)
        return not all(word in title for word in words), not title.startswith(" ".join(words))

    return sorted((row for row, text in texts if all(word in text for word in words)), key=rank)

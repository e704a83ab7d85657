"""The Content page's list, which may have many thousands of rows."""

from collections.abc import Iterable
from heapq import nlargest
from itertools import takewhile
from operator import eq

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from arpdesk.gui.widgets import painting as paint
from arpdesk.gui.widgets.rows import Row, RowList

TITLES_MEASURED = 30  # the longest, among which the widest will be


class EntryList(RowList):
    """A list whose rows are all one line high, so that a change measures and moves no others."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setUniformItemSizes(True)

    def set_rows(self, rows: Iterable[Row], if_none: str = "") -> None:
        if (rows := list(rows)) == self.rows:
            return
        old, current, place = self.rows, self.current_id, self.currentRow()
        start = _count_alike(old, rows)
        end = _count_alike(reversed(old[start:]), reversed(rows[start:]))
        with QSignalBlocker(self):  # until the items and the rows agree again
            self.model().removeRows(start, len(old) - start - end)
            self.rows = rows
            self.insertItems(start, [f"{r.title}, {r.note}" for r in rows[start : len(rows) - end]])
        longest = nlargest(TITLES_MEASURED, [row.title for row in rows], key=len)
        self.title_width = max((paint.width_of(title, 13, 600) for title in longest), default=0)
        if current != self.current_id:
            self.setCurrentRow(min(place, len(rows) - 1))
            self.select(current)


def _count_alike(old: Iterable[Row], new: Iterable[Row]) -> int:
    """Return how many rows are the same before the first difference."""
    return sum(takewhile(bool, map(eq, old, new)))

"""Differences between two versions of a character, as the rows of a list."""

from arpdesk.core.sheet import Change
from arpdesk.gui.widgets.rows import Row


def _row(id: str, change: Change) -> Row:
    if "none" not in (change.before, change.after):
        return Row(id, change.label, aside=change.short_form)
    tag, text = ("new", change.after) if change.before == "none" else ("gone", change.before)
    return Row(id, change.label, detail="" if text == "yes" else text, tag=tag)


def change_rows(changes: list[Change], dim: bool = False) -> list[Row]:
    """Return a row for each change, or one that says that there are none."""
    rows = [_row(str(place), change)._replace(dim=dim) for place, change in enumerate(changes)]
    return rows or [Row("same", "No changes", dim=True)]

"""Where a list comes from: a file, or cells that were copied in a spreadsheet or on a web page."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtGui import QGuiApplication

from arpdesk.core.errors import about
from arpdesk.storage.spreadsheets import grid, web_table


class ListSource(NamedTuple):
    """A list that a preview can read again with other settings."""

    # It takes the usual headers, a sheet, an encoding, and whether there is a row of headers.
    read: Callable[[list[str], str, str, bool | None], grid.Grid]
    stem: str = ""  # of its file's name
    has_encoding: bool = False


def of_file(path: Path) -> ListSource:
    return ListSource(partial(grid.read, path), path.stem, path.suffix.lower() in grid.TEXT)


def of_clipboard() -> ListSource:
    def read(headers: list[str], sheet: str, _encoding: str, has_header: bool | None) -> grid.Grid:
        return grid.from_text(grid.CLIPBOARD, copied_cells(), headers, sheet, has_header)

    return ListSource(read)


def copied_cells() -> str:
    """Return the clipboard's text. A browser's plain text loses cells, so its table comes first."""
    clipboard = QGuiApplication.clipboard()
    data = clipboard.mimeData()
    with about(grid.CLIPBOARD):
        return web_table.as_text(data.html() if data else "") or clipboard.text()

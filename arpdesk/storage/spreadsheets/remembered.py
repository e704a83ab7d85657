"""The user's own matching of columns, kept for the next file that has the same headers."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from arpdesk.core.errors import Refusal
from arpdesk.core.text import fold
from arpdesk.storage import home
from arpdesk.storage.disk import files
from arpdesk.storage.spreadsheets.grid import Grid

MAX_REMEMBERED = 100
_Stored = dict[str, dict[str, str]]  # for each game and set of headers, the field of a header
_STORED = TypeAdapter(_Stored)


def recall(game_id: str, grid: Grid, fields: Collection[str]) -> dict[int, str]:
    """Return the fields that the user last chose for these headers, in whatever order they come."""
    chosen = _read().get(_key(game_id, grid), {})
    known = {header: name for header, name in chosen.items() if name in fields or not name}
    return {place: known[each] for place, each in enumerate(_names(grid.header)) if each in known}


def remember(game_id: str, grid: Grid, matched: Mapping[int, str]) -> None:
    """Keep the choices of an import that has succeeded. If they cannot be kept, it still stands."""
    if matched and grid.has_header:  # "Column 1" means something else in every file
        stored, key, names = _read(), _key(game_id, grid), _names(grid.header)
        stored.pop(key, None)
        stored[key] = {name: matched[place] for place, name in enumerate(names) if place in matched}
        with suppress(Refusal):
            files.make_folder(_path().parent)
            files.write(_path(), _STORED.dump_json(dict(list(stored.items())[-MAX_REMEMBERED:])))


def _names(header: Sequence[str]) -> list[str]:
    """Return a name for each column, which tells apart those that have the same header."""
    folded = [fold(title[:100]) for title in header]
    return [f"{title} {folded[:place].count(title) + 1}" for place, title in enumerate(folded)]


def _key(game_id: str, grid: Grid) -> str:
    return files.digest(ascii([game_id, sorted(filter(None, map(fold, grid.header)))]).encode())


def _path() -> Path:
    return home.home() / "columns.json"


def _read() -> _Stored:
    """Return what is remembered. A file that is missing or damaged remembers nothing."""
    with suppress(Refusal, ValidationError):
        return _STORED.validate_json(files.read(_path(), max_megabytes=5))
    return {}

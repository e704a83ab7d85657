"""A pack's file, as far as it can be read without loading its game."""

import io
import json
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import tomli

from arpdesk.core.content import Pack
from arpdesk.core.errors import Refusal, about
from arpdesk.core.text import look_up
from arpdesk.storage.disk import files
from arpdesk.storage.disk.formats import Format
from arpdesk.systems import installed

# Version 2 adds the secrets of entries, which a file may leave out.
FORMAT = Format("pack", [lambda data: data])
MAX_MEGABYTES = 1
MAX_ENTRIES = 2000
MAX_DEPTH = 12
_TOO_DEEP = f"it nests more than {MAX_DEPTH} deep, which no entry needs."


class Parsed(NamedTuple):
    system: str
    header: dict[str, Any]
    tables: dict[str, Any]  # by kind


def read(path: Path) -> str:
    raw = files.read(path, MAX_MEGABYTES)
    with about(path.name):
        return decode(raw)


def decode(raw: bytes) -> str:
    try:
        return io.TextIOWrapper(io.BytesIO(raw), json.detect_encoding(raw)).read()
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise Refusal(f"line {line} is not UTF-8 text. Save it as UTF-8.") from error


@lru_cache(maxsize=256)
def parse(text: str) -> Parsed:
    """The result is shared, and must not be changed."""
    data = _load(text)
    if data.get("format") != FORMAT.name:
        raise Refusal(f'it is not a pack, which starts with format = "{FORMAT.name}".')
    data = FORMAT.wrap(FORMAT.unwrap(data))  # migrated
    system = look_up(str(data.get("system", "")), {id: id for id in installed()}, "supported game")
    header = {key: data.pop(key) for key in Pack.model_fields if key in data}
    if sum(len(table) for table in data.values() if isinstance(table, dict)) > MAX_ENTRIES:
        raise Refusal(f"it has more than the limit of {MAX_ENTRIES:,} entries. Split it in two.")
    return Parsed(system, header | {"system": system}, data)


def _load(text: str) -> dict[str, Any]:
    try:
        data: dict[str, Any] = tomli.loads(text)
    except RecursionError as error:
        raise Refusal(_TOO_DEEP) from error
    except ValueError as error:
        raise Refusal(f"it is not valid TOML: {error}.") from error
    layer: list[Any] = [data]
    for _ in range(MAX_DEPTH + 1):
        layer = [inner for outer in layer for inner in _within(outer)]
    if layer:
        raise Refusal(_TOO_DEEP)
    return data


def _within(value: Any) -> Iterable[Any]:
    return value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()

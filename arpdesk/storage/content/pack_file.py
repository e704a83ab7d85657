"""A pack's file, as far as it can be read without loading its game."""

import io
import json
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import tomli

from arpdesk.core.content import Pack
from arpdesk.core.errors import Refusal
from arpdesk.core.text import look_up
from arpdesk.storage.disk import files
from arpdesk.storage.disk.formats import Data, Format
from arpdesk.systems import installed

# Version 2 adds the secrets of entries, which a file may leave out.
FORMAT = Format("pack", [lambda data: data])
MAX_MEGABYTES = 1
MAX_ENTRIES = 2000
MAX_DEPTH = 12
_TOO_DEEP = f"it nests more than {MAX_DEPTH} deep, which no entry needs."


class ParsedPack(NamedTuple):
    """The data of a pack's file, before its entries are checked."""

    system: str
    header: Data
    tables: Data  # by kind


def read(path: Path) -> str:
    return files.read_with(decode, path, MAX_MEGABYTES)


def decode(raw: bytes) -> str:
    try:
        return io.TextIOWrapper(io.BytesIO(raw), json.detect_encoding(raw)).read()
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise Refusal(f"line {line} is not UTF-8 text. Save it as UTF-8.") from error


@lru_cache(maxsize=256)
def parse(text: str) -> ParsedPack:
    """Parse a pack, or refuse it. The result is cached, so callers must not change it."""
    if len(text.encode()) > MAX_MEGABYTES * 2**20:  # as it would be saved
        raise Refusal(f"it would outgrow the limit of {MAX_MEGABYTES} MB. Split it in two.")
    data = _load(text)
    if data.get("format") != FORMAT.name:
        raise Refusal(f'it is not a pack, which starts with format = "{FORMAT.name}".')
    data = FORMAT.wrap(FORMAT.unwrap(data))  # migrated
    system = look_up(str(data.get("system", "")), {id: id for id in installed()}, "supported game")
    header = {key: data.pop(key) for key in Pack.model_fields if key in data}
    if sum(len(table) for table in data.values() if isinstance(table, dict)) > MAX_ENTRIES:
        raise Refusal(f"it has more than the limit of {MAX_ENTRIES:,} entries. Split it in two.")
    return ParsedPack(system, header | {"system": system}, data)


def _load(text: str) -> Data:
    """Parse TOML, and refuse it if it nests too deeply."""
    try:
        data: Data = tomli.loads(text)
    except RecursionError as error:
        raise Refusal(_TOO_DEEP) from error
    except ValueError as error:
        raise Refusal(f"it is not valid TOML: {error}.") from error
    level: list[object] = [data]
    for _ in range(MAX_DEPTH + 1):
        level = [inner for outer in level for inner in _within(outer)]
    if level:
        raise Refusal(_TOO_DEEP)
    return data


def _within(value: object) -> Iterable[object]:
    return value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()

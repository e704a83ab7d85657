"""Checking a large JSON file a record at a time, because parsing junk whole can take gigabytes."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import zip_longest

from arpdesk.core.errors import Refusal, about

# These two bound the time and memory that parsing takes, whatever is parsed.
MAX_LIGHT_MEGABYTES = 20
MAX_LIGHT_VALUES = 3_000_000
MAX_RECORD_VALUES = 100_000
_RECORD_SIZES = (2**11, 2**15, 2**19, 2**21, 6 * 2**20)  # the last holds any sheet
_BETWEEN_RECORDS = re.compile(rb'\s*,?\s*(?:"[^"]{0,200}"\s*:\s*)?')
_DECODER = json.JSONDecoder()

Checks = Mapping[str, Callable[[bytes], object]]  # by key, what raises if a record is unsound


def is_light(raw: bytes, max_values: int = 0) -> bool:
    """Say whether this can be parsed whole, whatever it holds."""
    max_values = max_values or MAX_LIGHT_VALUES
    return len(raw) <= max_values or (
        len(raw) <= MAX_LIGHT_MEGABYTES * 2**20 and sum(map(raw.count, b",[{")) <= max_values
    )


def check(raw: bytes, lists: Checks, objects: Checks) -> None:
    """Check each record in these lists and objects, and that the rest of the file is light.

    The keys take turns, so that many sound records under one do not delay a refusal under another.
    """
    if not raw.rstrip().endswith(b"}"):
        raise Refusal("it is damaged: its end is missing.")
    starts = {key: _start_of(raw, key, b"[") for key in lists}
    starts |= {key: _start_of(raw, key, b"{") for key in objects}
    checks, ends = {**lists, **objects}, dict(starts)

    def checking(key: str) -> Iterator[None]:
        with about(key):
            for record, ends[key] in _records(raw, starts[key]):  # noqa: B020
                checks[key](record)
                yield

    for _ in zip_longest(*map(checking, checks)):
        pass
    gaps = zip([0, *sorted(ends.values())], [*sorted(starts.values()), len(raw)], strict=True)
    if not is_light(b"".join(raw[start:end].translate(None, b" \t\r\n") for start, end in gaps)):
        raise Refusal("it is damaged: it holds far more than a fight can.")


def _start_of(raw: bytes, key: str, bracket: bytes) -> int:
    if not (match := re.search(rb'"%b"\s*:\s*\%b' % (key.encode(), bracket), raw)):
        raise Refusal(f"it is damaged: its “{key}” is missing.")
    return match.end()


def _records(raw: bytes, place: int) -> Iterator[tuple[bytes, int]]:
    """Yield each value of the list or object that opens just before a place, with its end."""
    while (gap := _BETWEEN_RECORDS.match(raw, place)) and raw[
        gap.end() : gap.end() + 1
    ] not in b"]}":
        record = _record_at(raw, gap.end())
        yield record, (place := gap.end() + len(record))


def _record_at(raw: bytes, place: int) -> bytes:
    for size in _RECORD_SIZES:
        piece, length = raw[place : place + size], None
        with suppress(ValueError, RecursionError):  # the record may only be longer than the piece
            # As Latin-1, each byte is one letter, so the length comes out in bytes.
            _, length = _DECODER.raw_decode(piece.decode("latin-1"))
        if not is_light(piece[:length], MAX_RECORD_VALUES):
            break
        if length:
            return piece[:length]
    raise Refusal(f"it is damaged at byte {place:,}.")

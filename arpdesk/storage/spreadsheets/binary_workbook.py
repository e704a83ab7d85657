"""The survey of an .xls workbook: a stream of records, inside a small file system."""

import struct
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate

from arpdesk.core.errors import Refusal
from arpdesk.storage.spreadsheets.survey import SheetSurvey, check_sheet_count, shared_limit_error

SIGNATURE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_END, _SHEET, _TEXTS, _CONTINUE, _DIMENSIONS = 0x0A, 0x85, 0xFC, 0x3C, 0x200
_FORMULA, _NUMBERS, _SHARED_TEXT, _BOOLEAN_OR_ERROR = 0x06, 0xBD, 0xFD, 0x205
_CELLS = (_FORMULA, _NUMBERS, _SHARED_TEXT, _BOOLEAN_OR_ERROR, 0xD6, 0x203, 0x204, 0x27E)
_ERRORS = {0: "#NULL!", 7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!"}
_NO_SECTOR = 0xFFFFFFFA  # this number, and any above it, ends a chain
_SMALL_STREAM, _SMALL_SECTOR, _DIRECTORY_ENTRY = 4096, 64, 128  # bytes


def survey_xls(raw: bytes) -> list[SheetSurvey]:
    """Survey the sheets in order. Calamine loads them all, so they must fit the limits together."""
    try:
        stream = _workbook_stream(raw)
        head = list(_records(stream, 0))
        starts = [_number("I", data) for kind, data in head if kind == _SHEET]
        check_sheet_count(len(starts))
        lengths = _text_lengths(head)
        sheets = [_survey(stream, start, lengths) for start in starts]
    except (struct.error, LookupError, ValueError) as error:
        raise Refusal("it is damaged, locked, or not a workbook.") from error
    if too_large := shared_limit_error(sheets):
        raise Refusal(f"{too_large} Save it as .xlsx, whose sheets can be read one by one.")
    return sheets


def _number(form: str, data: bytes, offset: int = 0) -> int:
    return int(struct.unpack_from(f"<{form}", data, offset)[0])


def _numbers(data: bytes) -> list[int]:
    return [number for (number,) in struct.iter_unpack("<I", data)]


def _chain(sectors: Sequence[bytes], following: Sequence[int], sector: int) -> bytes:
    """Join the sectors of one stream, where `following` gives the next of each."""
    chain: list[bytes] = []
    while sector < _NO_SECTOR:
        if len(chain) > len(sectors):
            raise ValueError("a chain of sectors loops")
        chain.append(sectors[sector])
        sector = following[sector]
    return b"".join(chain)


def _cut(data: bytes, size: int) -> list[bytes]:
    return [data[start : start + size] for start in range(0, len(data), size)]


def _workbook_stream(raw: bytes) -> bytes:
    """Return the one stream of the compound file that holds the sheets."""
    sectors = _cut(raw, {9: 512, 12: 4096}[_number("H", raw, 30)])[1:]
    tables, more = _numbers(raw[76:512]), _number("I", raw, 68)
    while more < _NO_SECTOR:
        *listed, more = _numbers(sectors[more])
        tables += listed
        if len(tables) > len(sectors) + 2000:
            raise ValueError("the list of tables loops")
    if max(_number("I", raw, offset) for offset in (40, 44, 64, 72)) > len(sectors):
        raise ValueError("it counts more sectors than it has")
    following = _numbers(b"".join(sectors[table] for table in tables if table < _NO_SECTOR))
    entries = _cut(_chain(sectors, following, _number("I", raw, 48)), _DIRECTORY_ENTRY)
    named = {each[:64].decode("utf-16-le", "replace").split("\0")[0]: each for each in entries}
    start, size = struct.unpack_from("<II", named.get("Workbook") or named["Book"], 116)
    if max(size, _number("I", entries[0], 120)) > len(raw):
        raise ValueError("a stream is larger than the file")
    small = _cut(_chain(sectors, following, _number("I", entries[0], 116)), _SMALL_SECTOR)
    small_following = _numbers(_chain(sectors, following, _number("I", raw, 60)))
    if size < _SMALL_STREAM:
        return _chain(small, small_following, start)
    return _chain(sectors, following, start)


def _records(stream: bytes, offset: int) -> Iterator[tuple[int, bytes]]:
    """Yield the kind and the data of each record, from an offset to the end of that part."""
    while (kind := _number("H", stream, offset)) != _END:
        start, offset = offset + 4, offset + 4 + _number("H", stream, offset + 2)
        yield kind, stream[start:offset]


def _text_lengths(records: list[tuple[int, bytes]]) -> list[int]:
    """Return the length of each text that cells share. A text may run over several records."""
    pieces: list[bytes] = []
    for kind, piece in records:
        if kind == _TEXTS or (pieces and kind == _CONTINUE):
            pieces.append(piece)
        elif pieces:
            break
    data, ends = b"".join(pieces), list(accumulate(map(len, pieces)))
    if pieces and _number("I", data, 4) > len(data):
        raise ValueError("it counts more texts than it has")
    lengths, at = [], 8
    while at < len(data):
        left, flags = struct.unpack_from("<HB", data, at)
        lengths.append(left)
        at, styling = at + 3, 0
        if flags & 8:
            at, styling = at + 2, 4 * _number("H", data, at)
        if flags & 4:
            at, styling = at + 4, styling + _number("I", data, at)
        while left:
            if ends[bisect_left(ends, at)] == at:  # each record says anew how wide a letter is
                flags, at = data[at], at + 1
            width = 2 if flags & 1 else 1
            taken = max(1, min(left, (ends[bisect_left(ends, at)] - at) // width))
            at, left = at + taken * width, left - taken
        at += styling
    return lengths


def _survey(stream: bytes, offset: int, text_lengths: list[int]) -> SheetSurvey:
    """Survey the sheet whose records start at this offset."""
    sheet = SheetSurvey()
    for kind, data in _records(stream, offset):
        if kind == _DIMENSIONS:  # calamine reserves as many cells as this claims
            top, bottom, left, right = struct.unpack_from("<IIHH" if data[12:] else "<4H", data)
            if not (top <= bottom <= 65_536 and left <= right <= 257):
                raise ValueError("a sheet claims an impossible size")
        elif kind in _CELLS:
            row, column = struct.unpack_from("<HH", data)
            last = _number("H", data[-2:]) if kind == _NUMBERS else column
            sheet.reach(row + 1, max(column, last) + 1)
            if kind == _SHARED_TEXT:
                sheet.letters += text_lengths[_number("I", data, 6)]
            elif kind == _BOOLEAN_OR_ERROR and data[7]:
                sheet.missed[row, column] = _ERRORS.get(data[6], "#N/A")
            elif kind == _FORMULA and data[6] == 2 and data[12:14] == b"\xff\xff":
                sheet.missed[row, column] = _ERRORS.get(data[8], "#N/A")
    return sheet

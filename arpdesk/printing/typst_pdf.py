"""Editing a PDF that typst has just written.

Loading pypdf takes longer than typesetting a sheet. typst's own output needs no parser, as it has
one table of objects and a fixed spelling. So this is for that output alone, and for no user's file.
"""

import re
import zlib

_REFERENCE = re.compile(rb"(\d+) 0 R\b")
_STREAM = b"\nstream\n"


def text(words: str) -> bytes:
    """Return any text as a PDF's string, in a form that needs no escapes."""
    is_plain = words.isascii() and words.isprintable()
    raw = words.encode() if is_plain else f"\ufeff{words}".encode("utf-16-be")
    return b"<%b>" % raw.hex().encode()


def references(numbers: list[int]) -> bytes:
    return b" ".join(b"%d 0 R" % number for number in numbers)


def stream(entries: bytes, data: bytes) -> bytes:
    """Return the source of a stream that has these entries in its dictionary."""
    return b"<<%b/Length %d>>%b%b\nendstream" % (entries, len(data), _STREAM, data)


class TypstPdf:
    """A PDF as the source of each of its objects, by number."""

    def __init__(self, pdf: bytes) -> None:
        end = int(pdf.rpartition(b"startxref")[2].split()[0])
        table, _, rest = pdf[end:].partition(b"trailer")
        starts = sorted(map(int, re.findall(rb"(\d{10}) \d{5} n", table)))
        self._header, self._trailer = pdf[: starts[0]], rest.partition(b"startxref")[0].strip()
        self.objects: dict[int, bytes] = {}
        for start, stop in zip(starts, [*starts[1:], end], strict=True):
            number, _, source = pdf[start:stop].partition(b" 0 obj")
            self.objects[int(number)] = source.rpartition(b"endobj")[0].strip()
        self._last = max(self.objects)
        [self.root] = _referred(self._trailer, b"Root")
        [self.info] = _referred(self._trailer, b"Info")

    @property
    def pages(self) -> list[int]:
        [tree] = self.referred(self.root, b"Pages")
        return self.referred(tree, b"Kids")

    def referred(self, number: int, key: bytes) -> list[int]:
        """Return the objects to which one key of a dictionary refers."""
        return _referred(self.objects[number], key)

    def data(self, number: int) -> bytes:
        """Return what a compressed stream holds."""
        return zlib.decompressobj().decompress(self.objects[number].partition(_STREAM)[2])

    def add(self, source: bytes) -> int:
        """Add an object, and return its number."""
        self._last += 1
        self.objects[self._last] = source
        return self._last

    def extend(self, number: int, entries: bytes) -> None:
        """Add entries to a dictionary."""
        self.objects[number] = b"%b%b>>" % (self.objects[number].removesuffix(b">>"), entries)

    def copy(self, other: "TypstPdf", number: int, copied: dict[int, int]) -> int:
        """Add another PDF's object, with all that it refers to and that is not yet `copied`."""

        def renumbered(reference: re.Match[bytes]) -> bytes:
            return references([self.copy(other, int(reference[1]), copied)])

        if number not in copied:
            copied[number] = self.add(b"")
            entries, mark, data = other.objects[number].partition(_STREAM)
            self.objects[copied[number]] = _REFERENCE.sub(renumbered, entries) + mark + data
        return copied[number]

    def __bytes__(self) -> bytes:
        pdf, size = bytearray(self._header), self._last + 1
        table = [b"xref\n0 %d\n0000000000 65535 f \n" % size]
        for number in range(1, size):
            table.append(b"%010d 00000 n \n" % len(pdf))
            pdf += b"%d 0 obj\n%b\nendobj\n" % (number, self.objects[number])
        trailer = re.sub(rb"/Size \d+", b"/Size %d" % size, self._trailer, count=1)
        ending = b"trailer\n%b\nstartxref\n%d\n%%%%EOF\n" % (trailer, len(pdf))
        return b"".join([pdf, *table, ending])


def _referred(source: bytes, key: bytes) -> list[int]:
    found = re.search(rb"/%b[ \[]((?:\d+ 0 R ?)+)" % key, source)
    return [int(number) for number in _REFERENCE.findall(found[1])] if found else []

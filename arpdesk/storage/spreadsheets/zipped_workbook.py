"""The survey of an .xlsx, .xlsm or .ods workbook, each of which is a zip of XML files."""

import io
import re
import zipfile
from collections.abc import Collection
from contextlib import suppress
from xml.parsers import expat

from arpdesk.core.errors import Refusal
from arpdesk.storage.disk import zips
from arpdesk.storage.spreadsheets.survey import (
    MAX_CELLS,
    NOT_CALCULATED,
    TOO_LARGE,
    Place,
    SheetSurvey,
    check_sheet_count,
)

MAX_UNPACKED_MEGABYTES = 200
_ODS_CELLS = "content.xml"
Attributes = dict[str, str]


class ZippedWorkbook:
    """Surveys each sheet, and makes the copy of the file that calamine can safely read."""

    def __init__(self, raw: bytes) -> None:
        with zips.opened(io.BytesIO(raw), "a workbook") as book:
            if sum(part.file_size for part in book.infolist()) > MAX_UNPACKED_MEGABYTES * 2**20:
                raise Refusal(f"it unpacks to more than the limit of {MAX_UNPACKED_MEGABYTES} MB.")
            self._parts = {name: zips.read(book, book.getinfo(name)) for name in book.namelist()}
            self._ods = _OdsScanner()
            if _ODS_CELLS in self._parts:
                self._ods.scan(self._parts[_ODS_CELLS])
            self.is_ods = bool(self._ods.sheets)
            self.sheets = self._ods.sheets or self._survey_xlsx()

    def readable(self, wanted: Collection[str]) -> bytes:
        """Return the file with formulas' errors as text, which calamine would take for empty."""
        with zipfile.ZipFile(data := io.BytesIO(), "w") as copy:
            for name, part in self._parts.items():
                if name == _ODS_CELLS:  # calamine loads every sheet of an .ods
                    part = self._ods.keeping(wanted, part).replace(b' office:string-value=""', b"")
                elif name.endswith(".xml"):
                    part = re.sub(rb'(<(?:\w+:)?c [^<>]{0,99}t=)"e"', rb'\1"str"', part)
                copy.writestr(name, part)
        return data.getvalue()

    def _survey_xlsx(self) -> dict[str, SheetSurvey]:
        parts = {name.lower().replace("\\", "/"): part for name, part in self._parts.items()}
        index, sheets = _XlsxIndex(), {}
        for ending in ("workbook.xml", "workbook.xml.rels", "sharedstrings.xml"):
            for name in (name for name in parts if name.rpartition("/")[2] == ending):
                index.scan(parts[name])
        for title, id in index.ids.items():
            target = "/" + index.targets.get(id, "").lower().lstrip("/")
            scanner = _XlsxScanner(index.text_lengths)
            for name in (name for name in parts if f"/{name}".endswith(target)):
                with suppress(_PastALimit):
                    scanner.scan(parts[name])
            sheets[title] = scanner.sheet
        return sheets


class _PastALimit(Exception):
    """This ends the scan of a sheet that will not be read."""


class _Scanner:
    """Follows an XML file's elements. A subclass says what to do at each."""

    def scan(self, xml: bytes) -> None:
        self.parser = parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = lambda tag, given: self.start(tag.rpartition(":")[2], given)
        parser.EndElementHandler = lambda tag: self.end(tag.rpartition(":")[2])
        parser.CharacterDataHandler = self.text
        try:
            parser.Parse(xml, True)
        except (expat.ExpatError, LookupError) as error:
            raise ValueError(error) from error

    def start(self, tag: str, attributes: Attributes) -> None: ...

    def end(self, tag: str) -> None: ...

    def text(self, text: str) -> None: ...


class _XlsxIndex(_Scanner):
    """Finds the file of each sheet, and the length of each text that cells share."""

    def __init__(self) -> None:
        self.ids: dict[str, str] = {}  # by the sheet's name
        self.targets: dict[str, str] = {}  # by id
        self.text_lengths: list[int] = []

    def start(self, tag: str, attributes: Attributes) -> None:
        match tag:
            case "sheet":
                ids = (value for name, value in attributes.items() if name.endswith(":id"))
                self.ids[attributes["name"]] = next(ids, "")
                check_sheet_count(len(self.ids))
            case "Relationship":
                self.targets[attributes["Id"]] = attributes["Target"]
            case "sst" if int(attributes.get("uniqueCount", 0)) > MAX_CELLS:
                raise Refusal(TOO_LARGE)
            case "si":
                self.text_lengths.append(0)

    def text(self, text: str) -> None:
        if self.text_lengths:
            self.text_lengths[-1] += len(text)


class _XlsxScanner(_Scanner):
    """Follows the cells of one sheet of an .xlsx."""

    row = column = 0  # counted from 1
    type = tag = ""  # of the present cell, and of the present element in it
    lacks_result = False

    def __init__(self, text_lengths: list[int]) -> None:
        self.sheet, self._text_lengths = SheetSurvey(), text_lengths

    def start(self, tag: str, attributes: Attributes) -> None:
        self.tag = tag
        match tag:
            case "row":
                self.row, self.column = int(attributes.get("r", self.row + 1)), 0
            case "c":
                self._go_to(attributes.get("r", ""))
                self.type, self.lacks_result = attributes.get("t", ""), False
            case "v" | "is" | "f" if self.column:
                self.sheet.reach(self.row, self.column)
                if tag == "f":
                    self.lacks_result = True
                elif self.type in ("str", "inlineStr"):  # a result may be the empty text
                    self.lacks_result = False

    def text(self, text: str) -> None:
        if self.tag == "v" and text.strip():
            self.lacks_result = False
        is_shared = self.tag == "v" and self.type == "s" and text.isdecimal()
        self.sheet.letters += self._text_lengths[int(text)] if is_shared else len(text.strip())

    def end(self, tag: str) -> None:
        if tag == "c" and self.lacks_result:
            self.sheet.missed[self.row - 1, self.column - 1] = NOT_CALCULATED
        elif tag == "row":
            self.column = 0
            if self.sheet.limit_error:
                raise _PastALimit

    def _go_to(self, address: str) -> None:
        if not (match := re.fullmatch(r"([A-Z]+)(\d+)", address.upper())):
            self.column += 1
            return
        self.row, self.column = int(match[2]), 0
        for letter in match[1][:9]:
            self.column = self.column * 26 + ord(letter) - ord("A") + 1


class _OdsScanner(_Scanner):
    """Follows the cells of all the sheets of an .ods, which share one file."""

    row = column = 0  # the last that the present cell covers, counted from 1
    rows = columns = 1  # how often it is repeated
    lacks_result = False

    def __init__(self) -> None:
        self.sheets: dict[str, SheetSurvey] = {}
        self._sheet, self._name = SheetSurvey(), ""
        self._spans: dict[str, list[int]] = {}  # where each sheet's rows start and end in the file

    def keeping(self, wanted: Collection[str], xml: bytes) -> bytes:
        """Return the file with every other sheet emptied."""
        cuts = [at for name, span in self._spans.items() if name not in wanted for at in span]
        edges = [0, *cuts, len(xml)]
        return b"".join(xml[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))

    def start(self, tag: str, attributes: Attributes) -> None:
        def count(name: str) -> int:
            return abs(int(attributes.get(name, 1)))

        if tag == "table" and "table:name" in attributes:
            self._start_sheet(attributes["table:name"])
            return
        if self._name and not self._spans[self._name]:
            self._spans[self._name].append(self.parser.CurrentByteIndex)
        match tag:
            case "table-row":
                self.rows = count("table:number-rows-repeated")
                self.row, self.column = self.row + self.rows, 0
            case "table-cell" | "covered-table-cell":
                self.columns = count("table:number-columns-repeated")
                self.column += self.columns
                self._start_cell(attributes, count("table:number-rows-spanned"))
            case "s":  # a run of spaces
                self._count_letters(count("text:c"))
            case "p":
                self.lacks_result = False

    def text(self, text: str) -> None:
        self._count_letters(len(text.strip()))

    def end(self, tag: str) -> None:
        if tag == "table-cell" and self.lacks_result and not self._sheet.limit_error:
            self._sheet.missed |= dict.fromkeys(self._places(), NOT_CALCULATED)
        elif tag == "table" and self._name:
            if span := self._spans[self._name]:
                span.append(self.parser.CurrentByteIndex)
            self._sheet, self._name = SheetSurvey(), ""

    def _start_sheet(self, name: str) -> None:
        if self._name or not name or name in self.sheets:
            raise ValueError("its sheets are not distinct")
        self.sheets[name] = self._sheet = SheetSurvey()
        self._name, self._spans[name], self.row = name, [], 0
        check_sheet_count(len(self.sheets))

    def _start_cell(self, attributes: Attributes, rows_spanned: int) -> None:
        is_formula = "table:formula" in attributes
        self.lacks_result = is_formula and not any(name.endswith("value") for name in attributes)
        if is_formula or any(name.startswith("office:") for name in attributes):
            self._sheet.reach(self.row, self.column)
            self._count_letters(max(map(len, attributes.values())))
            if rows_spanned > 1:
                row, column = self.row - 1, self.column - 1
                self._sheet.merged.append(((row, column), (row + rows_spanned - 1, column)))

    def _places(self) -> list[Place]:
        columns = range(self.column - self.columns, self.column)
        return [(r, c) for r in range(self.row - self.rows, self.row) for c in columns]

    def _count_letters(self, letters: int) -> None:
        self._sheet.letters += letters * self.rows * self.columns

"""From the cells of one row to the text of each field."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from arpdesk.core.errors import Refusal
from arpdesk.storage.spreadsheets.columns import NOTES, Columns
from arpdesk.storage.spreadsheets.headers import JOINED, SYNONYMS
from arpdesk.storage.spreadsheets.numbers import average_of, number_in
from arpdesk.storage.spreadsheets.survey import NOT_CALCULATED, Row

NOTHING = ("", "-", "--", "–", "—", "n/a", "null", "nan")  # for a cell that does not apply
_FREE_TEXT = ("id", "name", "player", *JOINED)
LIFE = {word.replace(" ", "_") for word in SYNONYMS["health"]}  # its field, in any game
_LEVELS = {word.replace(" ", "_") for word in SYNONYMS["level"]}
NEARLY_WHOLE = re.compile(r"-?\d{1,9}[.,](9{9}|0{9})\d*")  # as a computed 5 may be saved
_LIKE_A_REMARK = re.compile(
    r"(?i:(?:see|notes?|todo|tbd|nb)[: ])|[(\[*=>]|//|--|.*[:!?…]$"  # by how it starts or ends
    r"|[a-z]\S*(?: \S+){3}|(?:\S+ ){3,}\S+\.$|(?:\S+ ){7}"  # or it is like a sentence
)
NO_RESULT = (
    "its formula has no stored result. Open the file in a spreadsheet program, and save it again."
)


class CellFault(NamedTuple):
    """What is wrong with one cell of a row."""

    place: int | None  # of the column, if the file has one for it
    column: str  # as the file calls it
    text: str


@dataclass
class RowTexts:
    """Reads one row. `texts` has what it gives for each field, and `faults` what is unreadable."""

    row: Row
    columns: Columns
    units: Mapping[str, str]  # of the fields that hold a number
    as_notes: Collection[int] = ()  # the places of the cells that are not to fill their fields
    also_notes: Collection[int] = ()  # and of those that fill them, and are noted as well
    averages_life: bool = False  # whether a roll of hit points is read as its average
    texts: dict[str, str] = field(default_factory=dict)
    more_notes: dict[str, list[str]] = field(default_factory=dict)  # lines to add to either notes
    faults: list[CellFault] = field(default_factory=list)
    has_level_zero: bool = False

    def __post_init__(self) -> None:
        self.faults += self._unreadable()
        for place, name in self.columns.read.items():
            cell = cell_at(self.row, place)
            cell = "" if cell == NOT_CALCULATED else cell
            if place in self.columns.own_notes:
                has_heading = self.columns.own_notes[place]
                self._join(name, self._headed(place, cell) if has_heading else cell)
            elif name in NOTES or place in self.as_notes:
                self._note(place, cell, name if name in NOTES else "")
            elif name in _FREE_TEXT:
                is_no_tag = name in JOINED and place in self.columns.guessed and cell in NOTHING
                self._join(name, "" if is_no_tag else cell)
            elif cell.lower() in NOTHING:
                self.texts[name] = ""
            else:
                self.texts[name] = self._number(place, name, cell) if name in self.units else cell
                if place in self.also_notes:
                    self._note(place, cell)

    def _join(self, name: str, text: str) -> None:
        self.texts[name] = JOINED.get(name, " ").join(filter(None, [self.texts.get(name), text]))

    def _headed(self, place: int, cell: str) -> str:
        heading = self.columns.header[place].rstrip(":")
        return "" if cell.lower() in NOTHING else f"{heading}: {cell}" if heading else cell

    def _note(self, place: int, cell: str, notes: str = "") -> None:
        if line := self._headed(place, cell):
            self.more_notes.setdefault(notes or self.columns.notes_for(place), []).append(line)

    def _number(self, place: int, name: str, cell: str) -> str:
        if NEARLY_WHOLE.fullmatch(cell):
            return str(round(float(cell.replace(",", "."))))
        average = average_of(cell) if self.averages_life and name in LIFE else None
        try:
            text, says_more = average or number_in(cell, name, self.units[name])
        except Refusal as refusal:
            self.faults.append(CellFault(place, self.columns.title(place), str(refusal)))
            return ""
        if says_more:
            self._note(place, cell)
        if name in _LEVELS and re.fullmatch(r"0+(\.0+)?", text):
            self.has_level_zero = True
            return "1"
        return text

    def _unreadable(self) -> Iterator[CellFault]:
        """Find the cells that are under no header, and the formulas that have no result."""
        columns = self.columns
        for place, text in enumerate(self.row.cells):
            if text == NOT_CALCULATED and place in columns.read and place not in columns.kept:
                yield CellFault(place, columns.title(place), NO_RESULT)
            elif text and not columns.header[place] and place not in columns.matched:
                yield CellFault(
                    place,
                    columns.title(place),
                    f"“{text[:40]}” is under no header. Give the column one, "
                    "or put quotation marks round a value that holds the separator.",
                )


def cell_at(row: Row, place: int | None) -> str:
    return row.cells[place] if place is not None and place < len(row.cells) else ""


def is_filled(row: Row, place: int) -> bool:
    return cell_at(row, place).lower() not in NOTHING


def reads_like_a_remark(row: Row, name: str) -> bool:
    """Tell whether a row holds only a name, which is more like a note to the reader."""
    return "".join(row.cells) == name and bool(_LIKE_A_REMARK.match(name[:500]))

"""From a spreadsheet's rows to characters, or to a list of everything that is wrong with them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from arpdesk.core.character import Character
from arpdesk.core.errors import Faults
from arpdesk.core.field_io import field_names
from arpdesk.core.system import System
from arpdesk.core.text import fold
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.spreadsheets.cells import (
    LIFE,
    CellFault,
    cell_at,
    is_filled,
    reads_like_a_remark,
)
from arpdesk.storage.spreadsheets.columns import NOTES, Columns, field_label
from arpdesk.storage.spreadsheets.grid import Grid, Remark, Row, rows_in_words
from arpdesk.storage.spreadsheets.numbers import average_of
from arpdesk.storage.spreadsheets.row_import import RowChoices, RowImport, RowOutcome
from arpdesk.storage.spreadsheets.unknown_names import Unknown

SAMPLE = 40  # rows, after which a column that does not fit its field is given up early
MAX_NAMED = 8  # unknown names in a remark
_CATALOGUE = " Choose from: "


def fields_of(game: System[Any]) -> list[str]:
    """Return the names of the fields that a column can fill in this game."""
    return field_names(game, game.new("Anyone"))


@dataclass
class SpreadsheetImport:
    """Works out what each row of a grid would do, and changes nothing.

    The command line and the window's preview both run `check`, and then show its results:
    `outcomes`, `columns`, `remarks`, `unknown` and `faults`.
    """

    campaign: Campaign
    grid: Grid
    game: System[Any]  # of the rows that name none
    choices: RowChoices = field(default_factory=RowChoices)
    matched: Mapping[int, str] = field(default_factory=dict)  # see Columns
    is_previewed: bool = False  # a user who sees the guesses before importing gets bolder ones
    trusts_ids: bool = False  # even those that look like row numbers

    def __post_init__(self) -> None:
        self._rows = RowImport(self.campaign, self.game, self.choices)
        self.outcomes: list[RowOutcome] = []
        self.columns = Columns(
            _headers(self.grid, self.choices.keeps_unknown),
            self._rows.fields,
            self.matched,
            guesses_spelling=self.is_previewed,
            keeps_unknown=self.choices.keeps_unknown,
        )
        if self.is_previewed and "id" not in self.columns.read.values():
            self.columns = replace(self.columns, likely_names=_likely_names(self.grid))
        self._look_at_ids()
        for named, id in {(self._text(row, "system"), self._id(row)) for row in self.grid.rows}:
            with Faults().collecting():  # it is reported with its row
                self._rows.game_of(named, id)
        self.columns = replace(self.columns, fields=self._rows.fields)
        lives = [place for place, name in self.columns.read.items() if name in LIFE]
        cells = {cell_at(row, place) for row in self.grid.rows for place in lives}
        self.has_rolled_life = any(average_of(cell) for cell in cells if not cell.isdigit())

    def check(self) -> Iterator[int]:
        """Fill `outcomes`, and yield how many rows are done. Giving up a column starts it again."""
        self.outcomes, rows = [], self.grid.rows
        while len(self.outcomes) < len(rows) and not self.columns.faults:
            self.outcomes.append(self._outcome(rows[len(self.outcomes)]))
            if len(self.outcomes) in (SAMPLE, len(rows)) and (bad := self._misfitting_columns()):
                self.columns = replace(self.columns, given_up={**self.columns.given_up, **bad})
                self.outcomes = []
                self._look_at_ids()
            yield len(self.outcomes)

    def check_all(self) -> None:
        for _ in self.check():
            pass

    def check_again(self, mended: Grid) -> None:
        """Take the checked grid with some cells changed, and work out only the rows they touch."""
        old = self.grid.rows
        ids = [self._id(row) for row in old]
        self.grid = mended
        self._look_at_ids()
        has_other_ids = ids != [self._id(row) for row in mended.rows]
        for n, row in enumerate(mended.rows):
            if row != old[n] or (has_other_ids and ids[n]):
                self.outcomes[n] = self._outcome(row)

    def as_new(self, row: Row) -> RowOutcome:
        """Return what the row would do if it had no id."""
        return self._rows.outcome(row, self.columns, id="")

    # The results

    @property
    def remarks(self) -> list[Remark]:
        """List what was not read, or was read in a way that the user may not expect."""
        remarks = [*self.grid.remarks, *self.columns.remarks(), *self._remarks_on_rows()]
        if self.has_rolled_life and not self.choices.averages_life:
            remarks.insert(0, Remark("The list gives hit points as dice.", "average_hp"))
        if self.has_row_numbers and not self.trusts_ids:
            text = (
                "The ids look like row numbers, as they belong to characters with other names. "
                "So every row is a new character."
            )
            remarks.insert(0, Remark(text, "trust_ids"))
        return remarks

    @property
    def unknown(self) -> dict[Unknown, list[Row]]:
        """Return each name that no entry has, with the rows that hold it."""
        first: dict[tuple[str, str], Unknown] = {}
        rows: dict[Unknown, list[Row]] = defaultdict(list)
        for outcome in self.outcomes:
            for key, each in {each.key: each for each in outcome.unknown}.items():
                rows[first.setdefault(key, each)].append(outcome.row)
        return dict(rows)

    @property
    def faults(self) -> list[str]:
        """List the faults. Each list of what could be chosen is given only once."""
        faults, offered = list(self.columns.faults), set()
        for message in (line for outcome in self.outcomes for line in outcome.messages):
            fault, _, catalogue = message.partition(_CATALOGUE)
            faults.append(fault if catalogue in offered else message)
            offered.add(catalogue)
        return faults

    def characters(self) -> list[Character]:
        """Return what the rows without faults make."""
        return [outcome.after for outcome in self.outcomes if outcome.after]

    def is_like_a_remark(self, outcome: RowOutcome) -> bool:
        return bool(outcome.after and reads_like_a_remark(outcome.row, outcome.after.name))

    def _remarks_on_rows(self) -> Iterator[Remark]:
        made = [outcome for outcome in self.outcomes if outcome.after]
        if odd := [outcome.row for outcome in made if self.is_like_a_remark(outcome)]:
            name = "".join(odd[0].cells)[:60]
            rows = rows_in_words(odd)
            yield Remark(f"Check {rows}: “{name}” is taken for a name, but reads like a remark.")
        if zero := [outcome.row for outcome in made if outcome.has_level_zero]:
            yield Remark(f"Read level 0 as level 1 in {rows_in_words(zero)}.")
        for place, (misfits, reason) in _by_column(made, with_faults=False).items():
            title, label = self.columns.title(place), field_label(self.columns.read[place])
            what = f"“{title}” of {rows_in_words(misfits)}"
            yield Remark(f"Kept {what} in the notes, and not as {label}: {reason}")
        if kept := [each for each in self.unknown if self.is_kept(each)]:
            names = "; ".join(map(_with_likely_name, kept[:MAX_NAMED]))
            more = f"; and {len(kept) - MAX_NAMED:,} more" if kept[MAX_NAMED:] else ""
            yield Remark(f"Kept as one-offs, since no pack has them: {names}{more}.", "match")

    def is_kept(self, unknown: Unknown) -> bool:
        """Tell whether an unknown name becomes a one-off."""
        matches = self.choices.matches
        is_matched = matches.get(unknown.key) or matches.get(("", unknown.key[1]))
        return self.choices.keeps_unknown and unknown.can_be_kept and not is_matched

    # Ids

    def _text(self, row: Row, name: str) -> str:
        return next((cell_at(row, place) for place in self.columns.places_of(name)), "")

    def _id(self, row: Row) -> str:
        return "" if self.has_row_numbers and not self.trusts_ids else self._text(row, "id")

    def _look_at_ids(self) -> None:
        """Note where each id first comes, and whether the ids look like row numbers.

        They do if all are numbers, and several meet characters, all with other names.
        """
        listings = self.campaign.listings
        rows = [(id, row) for row in self.grid.rows if (id := self._text(row, "id"))]
        self._first_rows = {id: row.number for id, row in reversed(rows)}
        met = [(self._text(row, "name"), listings[id].name) for id, row in rows if id in listings]
        self.has_row_numbers = (
            all(re.fullmatch(r"\d+(\.0*)?", id) for id, _ in rows)
            and len(met) > 1
            and all(name and fold(name) != fold(theirs) for name, theirs in met)
        )

    def _outcome(self, row: Row) -> RowOutcome:
        outcome = self._rows.outcome(row, self.columns, id := self._id(row))
        if not id or (first := self._first_rows[id]) == row.number:
            return outcome
        [place], text = self.columns.places_of("id"), f"row {first} has the id “{id}” too."
        fault = CellFault(place, self.columns.title(place), f"{text} Empty one of them.")
        return outcome._replace(after=None, faults=[fault, *outcome.faults])

    def _misfitting_columns(self) -> dict[int, str]:
        """Return the columns in which most cells do not fit their field, each with the reason.

        Such a column means something else, as "Damage" does when it holds dice. One that is headed
        by a field's own name is given up only in a preview.
        """
        columns, bad = self.columns, {}
        is_early = len(self.outcomes) < len(self.grid.rows)
        for place, (rows, reason) in _by_column(self.outcomes, with_faults=True).items():
            filled = sum(is_filled(outcome.row, place) for outcome in self.outcomes)
            name = columns.read.get(place, "name")
            is_open = place in columns.guessed or (self.is_previewed and len(rows) > 1)
            is_plain = 2 * len(rows) > filled and not (is_early and len(rows) < SAMPLE / 4)
            if is_open and is_plain and name not in ("name", *NOTES) and place not in self.matched:
                bad[place] = f"as row {rows[0].number} does not fit {field_label(name)}: {reason}"
        return bad


def _by_column(
    outcomes: Iterable[RowOutcome], with_faults: bool
) -> dict[int, tuple[list[Row], str]]:
    """Return for each column the rows whose cell does not fit, and why the first does not."""
    found: dict[int, tuple[list[Row], str]] = {}
    for outcome in outcomes:
        misfits = [*outcome.set_aside, *(outcome.faults if with_faults else ())]
        for place, fault in {fault.place: fault for fault in reversed(misfits)}.items():
            if place is not None:
                reason = fault.text.partition(_CATALOGUE)[0]  # a remark has no room for that
                found.setdefault(place, ([], reason))[0].append(outcome.row)
    return found


def _with_likely_name(unknown: Unknown) -> str:
    likely = unknown.likely
    return f"{unknown.what} “{unknown.name}”" + (f" (did you mean {likely}?)" if likely else "")


def _headers(grid: Grid, keeps_unknown: bool) -> Sequence[str]:
    """Return a header for every column. To be kept, one that has none is called by its number.

    That is not done for a few cells past the last header, which stray commas have pushed there.
    """
    width = max(len(row.cells) for row in grid.rows)
    headers = [*grid.header, *[""] * (width - len(grid.header))]
    if keeps_unknown and not all(headers):
        filled = Counter(place for row in grid.rows for place, c in enumerate(row.cells) if c)
        for place, count in filled.items():
            if not headers[place] and (any(grid.header[place:]) or count > len(grid.rows) / 2 > 1):
                headers[place] = f"Column {place + 1}"
    return headers


def _likely_names(grid: Grid) -> int | None:
    """Return the place of the first column in which nearly every row has other words."""
    rows = grid.rows[:SAMPLE]
    for place in range(len(grid.header)):
        cells = {cell_at(row, place) for row in rows}
        names = [cell for cell in cells if len(cell) < 80 and re.search(r"[^\W\d]{2}", cell)]
        if len(names) > 0.8 * len(rows):
            return place
    return None

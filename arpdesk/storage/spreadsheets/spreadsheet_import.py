"""From a spreadsheet's rows to characters, or to a list of everything that is wrong with them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, NamedTuple

from arpdesk.core.character import Character
from arpdesk.core.errors import Faults, Refusal, about
from arpdesk.core.field_io import SHARED, field_names, with_fields
from arpdesk.core.model import new_id
from arpdesk.core.roster.upkeep_rules import upkeep_of
from arpdesk.core.system import System
from arpdesk.core.text import fold
from arpdesk.storage import secret_tags
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.spreadsheets.columns import Columns, field_label
from arpdesk.storage.spreadsheets.grid import Grid, Remark, Row
from arpdesk.storage.spreadsheets.survey import NOT_CALCULATED

_NO_NAME = "it is empty."
_NO_RESULT = (
    "its formula has no stored result. Open the file in a spreadsheet program, and save it again."
)


class CellFault(NamedTuple):
    """What is wrong with one cell of a row."""

    place: int | None  # of the column, if the file has one for it
    column: str  # as the file calls it
    text: str


class RowOutcome(NamedTuple):
    """What one row would do to the campaign."""

    row: Row
    before: Character | None  # the character that it would replace
    after: Character | None
    faults: list[CellFault]

    @property
    def messages(self) -> list[str]:
        return [f"row {self.row.number}, column {f.column}: {f.text}" for f in self.faults]

    @property
    def renames(self) -> bool:
        return bool(self.before and self.after and self.before.name != self.after.name)


def fields_of(game: System[Any]) -> list[str]:
    """Return the names of the fields that a column can fill in this game."""
    return field_names(game, game.new("Anyone"))


@dataclass
class SpreadsheetImport:
    """Works out what each row of a grid would do, and changes nothing.

    The command line and the window's preview both run `check`, and then show its results:
    `outcomes`, `columns`, `remarks` and `faults`.
    """

    campaign: Campaign
    grid: Grid
    game: System[Any]  # of the rows that name none
    kind: str = "pc"  # likewise
    matched: Mapping[int, str] = field(default_factory=dict)  # see Columns
    guesses_spelling: bool = False  # for a user who sees the guesses before importing
    makes_choices: bool = False  # whatever a new NPC's row leaves open
    trusts_ids: bool = False  # even those that look like row numbers

    def __post_init__(self) -> None:
        self._blanks: dict[str, tuple[Character, list[str]]] = {}
        self.outcomes: list[RowOutcome] = []
        fields = self._blank(self.game)[1]
        self.columns = Columns(self.grid.header, fields, self.matched, self.guesses_spelling)
        rows = [self.columns.texts(row.cells) for row in self.grid.rows]
        self.has_row_numbers = self._are_row_numbers(rows)
        self._uses_ids = self.trusts_ids or not self.has_row_numbers
        self._first_rows: dict[str, int] = {}  # by id
        for row, texts in zip(self.grid.rows, rows, strict=True):
            self._first_rows.setdefault(texts.get("id", ""), row.number)
            with Faults().collecting():  # it is reported with its row
                self._blank(self._game_of(texts, texts.get("id", "") if self._uses_ids else ""))
        of_all_games = (name for _, names in self._blanks.values() for name in names)
        self.columns = replace(self.columns, fields=list(dict.fromkeys(of_all_games)))

    def check(self) -> Iterator[int]:
        """Fill `outcomes`, and yield how many rows are done. A wrong guess starts it again."""
        self.outcomes, rows = [], self.grid.rows
        while len(self.outcomes) < len(rows) and not self.columns.faults:
            outcome = self._outcome(rows[len(self.outcomes)], self.columns, self._uses_ids)
            if bad := self._bad_guesses(outcome):
                self.columns = replace(
                    self.columns, bad_guesses={**self.columns.bad_guesses, **bad}
                )
                self.outcomes = []
            else:
                self.outcomes.append(outcome)
            yield len(self.outcomes)

    def check_all(self) -> None:
        for _ in self.check():
            pass

    def as_new(self, row: Row) -> RowOutcome:
        """Return what the row would do if it had no id."""
        return self._outcome(row, self.columns, uses_id=False)

    @property
    def remarks(self) -> list[Remark]:
        """List what was not read, or was read in a way that the user may not expect."""
        remarks = [*self.grid.remarks, *map(Remark, self.columns.ignored())]
        if not self._uses_ids:
            text = (
                "The ids look like row numbers, as they belong to characters with other names. "
                "So every row is a new character."
            )
            remarks.insert(0, Remark(text, "trust_ids"))
        return remarks

    @property
    def faults(self) -> list[str]:
        return [*self.columns.faults, *(line for each in self.outcomes for line in each.messages)]

    def characters(self) -> list[Character]:
        """Return what the checked rows make, or raise one refusal that lists every fault."""
        Faults(f"{self.grid.name}: {fault}" for fault in self.faults).refuse()
        return [outcome.after for outcome in self.outcomes if outcome.after]

    def _are_row_numbers(self, rows: list[dict[str, str]]) -> bool:
        """Tell whether all ids are numbers, and several meet characters, all with other names."""
        listings = self.campaign.listings
        named = [(row["id"], fold(row.get("name", ""))) for row in rows if row.get("id")]
        met = [(name, fold(listings[id].name)) for id, name in named if id in listings]
        return (
            all(re.fullmatch(r"\d+(\.0*)?", id) for id, _ in named)
            and len(met) > 1
            and all(name and name != theirs for name, theirs in met)
        )

    def _bad_guesses(self, outcome: RowOutcome) -> dict[int, str]:
        """Return the guessed columns that are to blame for a row's faults, each with the reason."""
        guessed = self.columns.guessed
        faults = [fault for fault in outcome.faults if fault.text != _NO_NAME]
        blamed = {
            f.place: f for f in reversed(faults) if f.place is not None and f.place in guessed
        }
        if faults and guessed and not blamed:  # a guess may spoil another column, as in joined tags
            others = [place for place, name in guessed.items() if name != "name"]
            for suspects in (*([place] for place in others), others):
                without = replace(
                    self.columns, matched=self.columns.read | dict.fromkeys(suspects, "")
                )
                if not self._outcome(outcome.row, without, self._uses_ids).faults:
                    blamed = dict.fromkeys(suspects, faults[0])
                    break
        return {
            place: f"as row {outcome.row.number} does not fit {field_label(guessed[place])}: "
            + fault.text.partition(" Choose from: ")[0]  # a remark has no room for a catalogue
            for place, fault in blamed.items()
        }

    def _blank(self, game: System[Any]) -> tuple[Character, list[str]]:
        """Return a new character of a game, and the names of its fields."""
        if game.id not in self._blanks:
            blank = game.new("Unnamed", self.campaign.options(game))
            self._blanks[game.id] = blank, field_names(game, blank)
        return self._blanks[game.id]

    def _game_of(self, texts: Mapping[str, str], id: str) -> System[Any]:
        """Return a row's game: the one it names, or its character's, or else the default."""
        if named := texts.get("system"):
            with about("system"):
                return self.campaign.game(named)
        listing = self.campaign.listings.get(id)
        return self.campaign.game(listing.system) if listing else self.game

    def _outcome(self, row: Row, columns: Columns, uses_id: bool) -> RowOutcome:
        cell_faults = list(_unreadable(row, columns))
        texts = columns.texts(["" if cell == NOT_CALCULATED else cell for cell in row.cells])
        if not uses_id:
            texts.pop("id", None)
        faults, before, after = Faults(), None, None
        with faults.collecting():
            before, after = self._apply_row(row, texts, faults)
        faulty = {fault.place for fault in cell_faults}
        found = (_cell_fault(line, columns) for fault in faults for line in fault.splitlines())
        cell_faults += [fault for fault in found if fault.place not in faulty]
        return RowOutcome(row, before, after, cell_faults)

    def _apply_row(
        self, row: Row, texts: Mapping[str, str], faults: Faults
    ) -> tuple[Character | None, Character]:
        """Return the character before and after. Each fault starts with its field's name."""
        game = self._game_of(texts, id := texts.get("id", ""))
        before, (blank, known) = self.campaign.get(id), self._blank(game)
        if id and (first := self._first_rows.get(id, row.number)) != row.number:
            faults.append(f"id: row {first} has the id “{id}” too. Empty one of them.")
        if before and before.system != game.id:
            raise Refusal(f"system: {before.name} is for {before.system}, and stays so.")
        if not before and not texts.get("name"):
            faults.append(f"name: {_NO_NAME}")
        for name in (name for name, text in texts.items() if text and name not in known):
            faults.append(f"{name}: {game.name} has no such field. Leave it empty.")
        # A players' file lacks the tags that are secret, and must not take them away.
        kept = before and next(secret_tags.marked(self.campaign, [before]))
        start = kept or blank.model_copy(update={"id": new_id(), "kind": self.kind})
        after = with_fields(game, start, {name: texts[name] for name in texts if name in known})
        if self.makes_choices and not before and after.kind == "npc" and not after.template:
            after = _completed(game, after, texts, Random(f"{row.number} {after.name}"))
        after.in_trash = False
        return before, after


def _unreadable(row: Row, columns: Columns) -> Iterator[CellFault]:
    """Find the cells that are under no header, and the formulas that have no result."""
    for place, text in enumerate(row.cells):
        if text == NOT_CALCULATED and place in columns.read:
            yield CellFault(place, columns.title(place), _NO_RESULT)
        elif text and not any(columns.header[place : place + 1]) and place not in columns.matched:
            yield CellFault(
                place,
                columns.title(place),
                f"“{text[:40]}” is under no header. Give the column one, "
                "or put quotation marks round a value that holds the separator.",
            )


def _cell_fault(line: str, columns: Columns) -> CellFault:
    """Turn “level: …” or “level must be …” into a fault of that field's column."""
    name, _, text = line.partition(" ")
    name, text = (name[:-1], text) if name.endswith(":") else (name, f"it {text}")
    places = [place for place, field in columns.read.items() if field == name]
    if len(places) == 1:
        return CellFault(places[0], columns.title(places[0]), text)
    return CellFault(None, name, text)


def _completed(
    game: System[Any], npc: Character, texts: Mapping[str, str], chance: Random
) -> Character:
    """Return the NPC with its open choices made, and its totals still those of its row."""
    fill = upkeep_of(game).fill
    npc = game.edited(npc, lambda draft: fill(draft, draft.available_entries(game.library), chance))
    totals = {n: text for n, text in texts.items() if text and n not in {*SHARED, *game.fields}}
    completed: Character = with_fields(game, npc, totals)
    return completed

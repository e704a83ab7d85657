"""From a spreadsheet's rows to characters, or to a list of everything that is wrong with them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from arpdesk import systems
from arpdesk.core.character import Character
from arpdesk.core.errors import Faults, Refusal
from arpdesk.core.fields import SHARED, field_names, with_fields
from arpdesk.core.model import new_id
from arpdesk.core.roster.keeper import keeper_of
from arpdesk.core.system import System
from arpdesk.core.text import fold, nearest
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.spreadsheets.grid import Grid, Row
from arpdesk.storage.spreadsheets.headers import JOINED, meant_by

_NOTHING = ("-", "–", "—", "n/a")  # what people put in a cell that does not apply
_FREE_TEXT = ("id", "name", "player", *JOINED)


class Outcome(NamedTuple):
    row: Row
    before: Character | None  # in the campaign, with the row's id
    after: Character | None
    faults: list[str]


def usual_game(campaign: Campaign) -> System[Any]:
    """For rows that name none: the one game that the campaign plays, or else the main one."""
    played = {listing.system for listing in campaign.roster()}
    return campaign.game(played.pop() if len(played) == 1 else next(iter(systems.installed())))


def fields_of(game: System[Any]) -> list[str]:
    return field_names(game, game.new("Anyone"))


@dataclass
class Intake:
    campaign: Campaign
    grid: Grid
    game: System[Any]  # of the rows that name none
    kind: str = "pc"  # likewise
    # Fields for columns, by place, that the user has matched. An empty one ignores its column.
    matched: Mapping[int, str] = field(default_factory=dict)
    guesses: bool = False  # at the other headers, for a user who sees them before importing
    chooses: bool = False  # whatever a new NPC's row leaves open

    def __post_init__(self) -> None:
        self._blanks: dict[str, tuple[Character, list[str]]] = {}
        self._ids: dict[str, int] = {}

    @cached_property
    def fields(self) -> list[str]:
        """Those of every game that a row is for."""
        shared = self._columns(self._blank(self.game)[1])
        games = {self.game.id: self.game}
        for row in self.grid.rows:
            with Faults().noting():  # it is reported with its row
                game = self._game_of(self._cells(row, shared))
                games[game.id] = game
        return list(dict.fromkeys(name for g in games.values() for name in self._blank(g)[1]))

    @cached_property
    def columns(self) -> dict[int, str]:
        """The field of each column that is read."""
        return dict(sorted((self._columns(self.fields) | self.guessed).items()))

    @cached_property
    def guessed(self) -> dict[int, str]:
        """A guess never takes a field from another column."""
        sure, guessed = self._columns(self.fields), dict[int, str]()
        for place, header in enumerate(self.grid.header if self.guesses else ()):
            name = place not in {*sure, *self.matched} and meant_by(header, self.fields)
            if name and (name in JOINED or name not in (sure | guessed).values()):
                guessed[place] = name
        return guessed

    @property
    def remarks(self) -> list[str]:
        """What is not read."""
        remarks = [f"Ignored {what}." for what in self.grid.unread]
        unknown, free = [], [name for name in self.fields if name not in self.columns.values()]
        for place, header in enumerate(self.grid.header):
            if header and place not in self.columns:
                guess = meant_by(header, [*free, *JOINED]) or nearest(header, free, 0.7)
                if guess and place not in self.matched:
                    remarks.append(f"Ignored the column “{header}”. Did you mean {guess}?")
                else:
                    unknown.append(f"“{header}”")
        if unknown:
            remarks.append(f"Ignored the column{'s' * (len(unknown) > 1)} {', '.join(unknown)}.")
        return remarks

    @property
    def faults(self) -> list[str]:
        """Of the header. While there are any, no row is read."""
        names = list(self.columns.values())
        twice = [
            name for name in dict.fromkeys(names) if names.count(name) > 1 and name not in JOINED
        ]
        faults = [f"Two columns are both “{name}”. Rename or remove one." for name in twice]
        if "name" not in names and "id" not in names:
            faults.append("No column is headed “name”.")
        return faults

    def outcomes(self) -> Iterator[Outcome]:
        for row in self.grid.rows:
            faults, before, after = Faults(self._strays(row)), None, None
            with faults.noting():
                before, after = self._take(row, faults)
            lines = [self._headed(line) for fault in faults for line in fault.splitlines()]
            yield Outcome(row, before, after, [f"row {row.number}, {line}" for line in lines])

    def characters(self) -> list[Character]:
        """Or one refusal that lists every fault."""
        outcomes = [] if self.faults else list(self.outcomes())
        faults = [*self.faults, *(fault for outcome in outcomes for fault in outcome.faults)]
        Faults(f"{self.grid.name}: {fault}" for fault in faults).refuse()
        return [outcome.after for outcome in outcomes if outcome.after]

    def _columns(self, fields: list[str]) -> dict[int, str]:
        known = {fold(name): name for name in fields}
        found = {place: known.get(fold(text), "") for place, text in enumerate(self.grid.header)}
        return {place: name for place, name in (found | dict(self.matched)).items() if name}

    def _cells(self, row: Row, columns: Mapping[int, str]) -> dict[str, str]:
        cells: dict[str, str] = {}
        for place, name in columns.items():
            texts = filter(None, [cells.get(name), *row.cells[place : place + 1]])
            text = JOINED.get(name, "").join(texts)
            cells[name] = "" if text.lower() in _NOTHING and name not in _FREE_TEXT else text
        return cells

    def _headed(self, fault: str) -> str:
        """With its column called what the file calls it."""
        for place, name in self.columns.items():
            header, start = self.grid.header[place], f"column {name}:"
            if fault.startswith(start):
                return f"column {header[:40] or place + 1}:{fault.removeprefix(start)}"
        return fault

    def _strays(self, row: Row) -> Iterator[str]:
        header = self.grid.header
        for place, text in enumerate(row.cells):
            if text and not "".join(header[place : place + 1]) and place not in self.matched:
                yield (
                    f"column {place + 1}: “{text[:40]}” is under no header. Give the column one, "
                    "or put quotation marks round a value that holds the separator."
                )

    def _blank(self, game: System[Any]) -> tuple[Character, list[str]]:
        if game.id not in self._blanks:
            blank = game.new("Unnamed", self.campaign.options(game))
            self._blanks[game.id] = blank, field_names(game, blank)
        return self._blanks[game.id]

    def _game_of(self, cells: Mapping[str, str]) -> System[Any]:
        if named := cells.get("system"):
            try:
                return self.campaign.game(named)
            except Refusal as refusal:
                raise Refusal(f"column system: {refusal}") from refusal
        listing = self.campaign.listings.get(cells.get("id", ""))
        return self.campaign.game(listing.system) if listing else self.game

    def _take(self, row: Row, faults: Faults) -> tuple[Character | None, Character]:
        cells = self._cells(row, self.columns)
        game, id = self._game_of(cells), cells.get("id", "")
        before, (blank, known) = self.campaign.get(id), self._blank(game)
        if id and (first := self._ids.setdefault(id, row.number)) != row.number:
            faults.append(f"column id: row {first} has the id “{id}” too. Empty one of them.")
        if before and before.system != game.id:
            raise Refusal(f"column system: {before.name} is for {before.system}, and stays so.")
        if not before and not cells.get("name"):
            faults.append("column name: it is empty.")
        for name in (name for name, text in cells.items() if text and name not in known):
            faults.append(f"column {name}: {game.name} has no such field. Leave it empty.")
        start = before or blank.model_copy(update={"id": new_id(), "kind": self.kind})
        try:
            after = with_fields(game, start, {n: cells[n] for n in cells if n in known})
            if self.chooses and not before and after.kind == "npc" and not after.template:
                after = _completed(game, after, cells, Random(f"{row.number} {after.name}"))
        except Refusal as refusal:
            lines = (f"column {line}" for line in str(refusal).splitlines())
            raise Refusal("\n".join(lines)) from refusal
        after.in_trash = False
        return before, after


def _completed(
    game: System[Any], npc: Character, cells: Mapping[str, str], chance: Random
) -> Character:
    """With its open choices made, and its totals still those of its row."""
    fill = keeper_of(game).fill
    npc = game.edited(npc, lambda draft: fill(draft, draft.on_offer(game.library), chance))
    totals = {n: text for n, text in cells.items() if text and n not in {*SHARED, *game.fields}}
    completed: Character = with_fields(game, npc, totals)
    return completed

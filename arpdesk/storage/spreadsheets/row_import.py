"""From one row of a spreadsheet to a character, or to what is wrong with its cells."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from arpdesk.core.character import Character
from arpdesk.core.errors import Faults, Refusal, about
from arpdesk.core.field_io import SHARED, field_names, number_units, updated, with_fields
from arpdesk.core.model import new_id
from arpdesk.core.roster.upkeep_rules import upkeep_of
from arpdesk.core.system import System
from arpdesk.storage import secret_tags
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.spreadsheets.cells import CellFault, RowTexts, cell_at, is_filled
from arpdesk.storage.spreadsheets.columns import Columns
from arpdesk.storage.spreadsheets.survey import Row
from arpdesk.storage.spreadsheets.unknown_names import ListLibrary, Matches, Unknown

_OF_STAT_BLOCKS = ("powers", "phases", "loot")  # the fields that nothing else can have
_UNKNOWN = "there is no "


class RowOutcome(NamedTuple):
    """What one row would do to the campaign."""

    row: Row
    before: Character | None  # the character that it would replace
    after: Character | None  # None if the row has faults
    faults: Sequence[CellFault]
    set_aside: Sequence[CellFault] = ()  # the cells that fit no field, and are kept in the notes
    unknown: Sequence[Unknown] = ()
    has_level_zero: bool = False

    @property
    def messages(self) -> list[str]:
        places = (f", column {fault.column}" if fault.column else "" for fault in self.faults)
        texts = (fault.text for fault in self.faults)
        return [f"row {self.row.number}{p}: {text}" for p, text in zip(places, texts, strict=True)]

    @property
    def renames(self) -> bool:
        return bool(self.before and self.after and self.before.name != self.after.name)


@dataclass
class RowChoices:
    """What the user has chosen for all rows of a list."""

    kind: str = "pc"  # of the rows that name none
    makes_choices: bool = False  # whatever a new NPC's row leaves open
    makes_stat_blocks: bool = False
    makes_templates: bool = False
    keeps_unknown: bool = False  # entries as one-offs, and columns as notes
    averages_life: bool = False  # where a row gives hit points as dice
    matches: Matches = field(default_factory=dict)


class _Game(NamedTuple):
    """What the new characters of one game start from."""

    blank: Character
    fields: list[str]
    units: Mapping[str, str]
    library: ListLibrary


class RowImport:
    """Makes or updates a character from each row that it is given, and changes no campaign."""

    def __init__(self, campaign: Campaign, game: System[Any], choices: RowChoices) -> None:
        self._campaign, self._default, self._choices = campaign, game, choices
        self._games: dict[str, _Game] = {}
        self._secret_tags = secret_tags.of(campaign)
        self._prepared(game)

    @property
    def fields(self) -> list[str]:
        """The fields of every game that has been met."""
        return list(dict.fromkeys(name for game in self._games.values() for name in game.fields))

    def game_of(self, named: str, id: str) -> System[Any]:
        """Return a row's game: the one it names, or its character's, or else the default."""
        listing = self._campaign.listings.get(id)
        with about("system"):
            game = self._campaign.game(named or (listing.system if listing else self._default.id))
        self._prepared(game)
        return game

    def outcome(self, row: Row, columns: Columns, id: str) -> RowOutcome:
        """Work out a row, which is the character with this id if the id is not empty.

        A cell that does not fit is a fault, unless its field was only a guess, or it names what
        cannot be kept as a one-off. Then the cell is set aside for the notes.
        """
        aside: dict[int, CellFault] = {}
        unknown: list[Unknown] = []
        while True:
            outcome = self._attempt(row, columns, id, aside)
            unknown += outcome.unknown
            found = (self._misfit(fault, row, columns, aside) for fault in outcome.faults[::-1])
            if not (misfits := {f.place: f for f in found if f and f.place is not None}):
                return outcome._replace(set_aside=list(aside.values()), unknown=unknown)
            aside |= misfits

    def _misfit(
        self, fault: CellFault, row: Row, columns: Columns, aside: Collection[int]
    ) -> CellFault | None:
        """Return the cell to set aside for a fault, if there is one."""
        name = fault.column if fault.place is None else columns.read.get(fault.place, "")
        is_kept = self._choices.keeps_unknown and name not in SHARED and _UNKNOWN in fault.text
        places = [
            place
            for place in columns.places_of(name)
            if (is_kept or place in columns.guessed)
            and place not in aside
            and is_filled(row, place)
        ]
        if not places or name == "name":
            return None
        place = max(places, key=lambda place: len(cell_at(row, place)))  # of several with tags
        return CellFault(place, columns.title(place), fault.text)

    def _attempt(self, row: Row, columns: Columns, id: str, aside: Collection[int]) -> RowOutcome:
        faults, cell_faults, before, after = Faults(), [], None, None
        unknown: list[Unknown] = []
        has_level_zero = False
        with faults.collecting():
            named = (cell_at(row, p) for p in columns.places_of("system") if is_filled(row, p))
            game = self.game_of(next(named, ""), id)
            before = self._campaign.get(id) if id else None
            lost = [] if before else self._lost_in_a_stat_block(game, row, columns)
            units = self._prepared(game).units
            read = RowTexts(row, columns, units, aside, lost, self._choices.averages_life)
            cell_faults, has_level_zero = read.faults, read.has_level_zero
            library = self._library(game, before) if before else self._prepared(game).library
            unknown = library.start_row()
            after = self._made(game, before, read, id, library, faults)
        faulty = {fault.place for fault in cell_faults}
        found = (_cell_fault(line, columns) for fault in faults for line in fault.splitlines())
        cell_faults += [fault for fault in found if fault.place not in faulty]
        after = None if cell_faults else after
        return RowOutcome(row, before, after, cell_faults, (), unknown, has_level_zero)

    def _made(
        self,
        game: System[Any],
        before: Character | None,
        read: RowTexts,
        id: str,
        library: ListLibrary,
        faults: Faults,
    ) -> Character:
        """Return the character as the row leaves it. Each fault starts with its field's name."""
        known = self._prepared(game).fields
        if before and before.system != game.id:
            raise Refusal(f"system: {before.name} is for {before.system}, and stays so.")
        if not before and not read.texts.get("name"):
            faults.append("name: it is empty.")
        for name in (name for name, text in read.texts.items() if text and name not in known):
            faults.append(f"{name}: {game.name} has no such field. Leave it empty.")
        texts = {name: text for name, text in read.texts.items() if name in known} | {"id": id}
        for name, lines in read.more_notes.items():
            notes = texts.get(name, getattr(before, name, ""))
            new = (line for line in lines if f"\n{line}\n" not in f"\n{notes}\n")
            texts[name] = "\n".join([notes, *new])
        if not before:
            return self._new(game, texts, library, f"{read.row.number} {texts.get('name')}")
        start = before.model_copy(update={"in_trash": False})
        start.hide_tags(self._secret_tags)  # a players' file lacks these, and takes none away
        after: Character = updated(game, start, texts, library)
        return after

    def _new(
        self, game: System[Any], texts: Mapping[str, str], library: ListLibrary, seed: str
    ) -> Character:
        choices = self._choices
        is_npc = choices.makes_stat_blocks or choices.makes_templates
        usual = {"kind": "npc" if is_npc else choices.kind, "template": choices.makes_templates}
        start = self._prepared(game).blank.model_copy(update={"id": new_id(), **usual})
        later = _OF_STAT_BLOCKS if choices.makes_stat_blocks else ()
        made: Character = with_fields(
            game, start, {name: text for name, text in texts.items() if name not in later}, library
        )
        if choices.makes_choices and made.kind == "npc" and not made.template:
            made = _completed(game, made, texts, Random(seed))
        if choices.makes_stat_blocks and made.kind == "npc":
            if not game.blocks:
                raise Refusal(f"system: {game.name} has no stat blocks.")
            made = game.edited(made, game.blocks.convert)
        if rest := {name: texts[name] for name in later if texts.get(name)}:
            made = with_fields(game, made, rest)
        return made

    def _lost_in_a_stat_block(self, game: System[Any], row: Row, columns: Columns) -> list[int]:
        """Return the cells, such as a Lineage, whose names a stat block keeps only as notes."""
        has_attacks = any(is_filled(row, place) for place in columns.places_of("attacks"))
        if not (self._choices.makes_stat_blocks or has_attacks):
            return []
        chosen = (name.rstrip("_") for name, _ in game.character.chosen_fields)
        return [place for name in chosen for place in columns.places_of(name)]

    def _prepared(self, game: System[Any]) -> _Game:
        if game.id not in self._games:
            blank = game.new("Unnamed", self._campaign.options(game))
            fields, units = field_names(game, blank), number_units(game, blank)
            self._games[game.id] = _Game(blank, fields, units, self._library(game, blank))
        return self._games[game.id]

    def _library(self, game: System[Any], start: Character) -> ListLibrary:
        return ListLibrary(game, start, self._choices.matches, self._choices.keeps_unknown)


def _cell_fault(line: str, columns: Columns) -> CellFault:
    """Turn “level: …” or “level must be …” into a fault of that field's column."""
    name, _, text = line.partition(" ")
    name, text = (name[:-1], text) if name.endswith(":") else (name, f"it {text}")
    if len(places := columns.places_of(name)) == 1:
        return CellFault(places[0], columns.title(places[0]), text)
    return CellFault(None, name, text) if name in columns.fields else CellFault(None, "", line)


def _completed(
    game: System[Any], npc: Character, texts: Mapping[str, str], chance: Random
) -> Character:
    """Return the NPC with its open choices made, and its totals still those of its row."""
    fill = upkeep_of(game).fill
    npc = game.edited(npc, lambda draft: fill(draft, draft.available_entries(game.library), chance))
    totals = {n: text for n, text in texts.items() if text and n not in {*SHARED, *game.fields}}
    completed: Character = with_fields(game, npc, totals)
    return completed

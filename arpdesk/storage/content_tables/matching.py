"""Which column of a table each header of a file means, and whether a list is of content at all."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from arpdesk.core.authoring.guide import guide_of
from arpdesk.core.errors import Refusal
from arpdesk.core.field_io import field_names
from arpdesk.core.system import System
from arpdesk.core.text import fold, look_up
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.content.pack_editor import PackEditor
from arpdesk.storage.content_tables import cells, level_table
from arpdesk.storage.content_tables.entry_table import SOURCE, Column, EntryTable
from arpdesk.storage.content_tables.level_table import LevelTable
from arpdesk.storage.content_tables.names import Names
from arpdesk.storage.spreadsheets.cells import cell_at
from arpdesk.storage.spreadsheets.grid import Grid
from arpdesk.storage.spreadsheets.headers import is_secret, synonym_of
from arpdesk.systems import installed

NAME, LEVEL = Column("name", "Name"), Column("level", "Level", is_number=True)
# An export ends with these columns. `numbers` says whether those of levels are gains or totals.
NUMBERS, ID, KIND, SYSTEM = (Column(key, key) for key in ("numbers", "id", "kind", "system"))
GAINS, TOTALS = "gains", "totals"
ROWS_TRIED = 10  # to see whether a column holds what its header suggests
MIN_LEVELS = 5  # fewer rows than this, of one name and rising levels, may well be NPCs

# The usual headers of a field, besides its name and its label.
_USUAL = {
    "text": "description, flavor, flavor text, flavour text, notes, details, effect, comments",
    "price": "cost, value, gp, gold, silver",
    "level": "lvl, lv, class level",
    "grants": "gives, gains, features, feature, class features, abilities, ability, special",
    "choose": "choice, choices, choice of one, choose one, pick, pick one",
}


def plural(kind: str) -> str:
    """Return a kind of entry in the plural, such as "abilities" or "damage types"."""
    word = kind.replace("_", " ")
    if word.endswith(("armor", "gear")):
        return word
    return re.sub(r"(?<=[^aeiou])y$", "ie", word) + ("es" if word.endswith("s") else "s")


def kind_named(game: System[Any], text: str) -> str:
    """Return the kind of entry that the text names, in the singular or the plural."""
    kinds = {kind: kind for kind in game.entry_kinds}
    plurals = {plural(kind): kind for kind in kinds}
    return plurals.get(fold(text)) or look_up(text, kinds, f"kind of entry in {game.name} called")


def has_levels(game: System[Any], kind: str) -> bool:
    return kind == level_table.KIND and bool(guide_of(game).class_fields)


def usual_headers(names: Names) -> list[str]:
    """Return the headers by which the first row of any table of this game's content is known."""
    tables = (EntryTable(names, kind) for kind in names.game.entry_kinds)
    return headers_of(column for table in tables for column in table.columns.values())


def headers_of(columns: Iterable[Column]) -> list[str]:
    words = {word for column in columns for word in (column.key.lstrip("+"), column.title)}
    return [*words, *_USUAL, "id", "cost", "features"]


def matched(
    header: Sequence[str], columns: Iterable[Column], kind: str, chosen: Mapping[int, str] = {}
) -> dict[int, str]:
    """Return the key of each header's column by place: as chosen, by its title, or by a guess."""
    # A list's "Source" is a book or a page, and no claim that its numbers are the publisher's.
    columns = [column for column in columns if column.key not in SOURCE]
    stats = {column.stat: column for column in columns if column.stat}
    titles = {fold(column.title): column.key for column in columns}
    keys = {fold(column.key.lstrip("+")): column.key for column in [*stats.values(), *columns]}
    keys |= {fold(column.key): column.key for column in columns if not column.stat}
    usual = {word: c.key for c in columns for word in _USUAL.get(c.key, "").split(", ") if word}
    usual |= dict.fromkeys([fold(kind), plural(kind), f"{fold(kind)} name"], NAME.key)
    for stat, column in stats.items():
        for word in (fold(stat), fold(column.title).removesuffix(" modifier")):
            usual |= dict.fromkeys([f"{word} {end}" for end in ("modifier", "bonus")], column.key)
    found = dict(chosen)
    for place, text in enumerate(header):
        if place not in found and (key := titles.get(fold(text))):
            found[place] = key
    for known in (titles, usual | keys, usual):
        for place, text in enumerate(header):
            word = fold(re.sub(r"\(.*\)$", "", text[:200]).strip(" .:"))  # as in "Price (gp)"
            meant = synonym_of(word, stats) if known is usual else None
            key = known.get(word) or (stats[meant].key if meant else "")
            key = titles.get("secret", "") if is_secret(text) else key
            if key and place not in found and key not in found.values():
                found[place] = key
    return {place: key for place, key in sorted(found.items()) if key}


def cells_under(grid: Grid, place: int) -> Iterator[str]:
    return (cell for row in grid.rows for cell in row.cells[place : place + 1] if cell)


def holds_dice(grid: Grid, place: int) -> bool:
    """Tell whether most of a column's cells start with a roll, as "1d6 piercing" does."""
    filled = [cell for cell in cells_under(grid, place) if not cells.is_empty(cell)]
    return 2 * sum(bool(re.match(r"\d*[dD]\d", cell)) for cell in filled) > len(filled)


def stated(grid: Grid, column: Column) -> set[str]:
    """Return the values, folded, of a column such as the `kind` that an export has."""
    places = [place for place, text in enumerate(grid.header) if fold(text) == column.key]
    return {fold(cell) for place in places for cell in cells_under(grid, place)}


def game_of(campaign: Campaign, grid: Grid, usual: System[Any]) -> System[Any]:
    """Return the one game that a list's `system` column names, or else the usual one."""
    named = stated(grid, SYSTEM)
    ids = [id for id, about in installed().items() if named & {fold(id), fold(about.name)}]
    return campaign.game(ids[0]) if len(ids) == 1 else usual


class Content(NamedTuple):
    """What a list of content is taken to hold."""

    kind: str
    is_levels: bool = False

    @property
    def words(self) -> str:
        return "the levels of a class" if self.is_levels else plural(self.kind)


def recognised(campaign: Campaign, game: System[Any], grid: Grid) -> Content | None:
    """Return what a list holds if it is plainly of content, and None if it may be of characters."""
    game, kinds = game_of(campaign, grid, game), stated(grid, KIND)
    fields = field_names(game, game.new("Anyone"))
    known = {fold(name) for name in fields}
    personal = {  # the columns that a character has
        place
        for place, text in enumerate(grid.header)
        if (fold(text) in known or synonym_of(text, fields)) and fold(text) != KIND.key
    }
    if kinds & {"pc", "npc"} or not grid.has_header:
        return None
    names = Names(PackEditor(campaign, game))
    exported = [kind for kind in game.entry_kinds if kinds == {fold(kind)}]
    if has_levels(game, level_table.KIND) and _is_of_levels(names, grid, personal, exported):
        return Content(level_table.KIND, is_levels=True)
    if exported:
        return Content(exported[0])
    if len(personal) == len(grid.header):
        return None
    scores = {kind: _score(EntryTable(names, kind), grid, personal) for kind in game.entry_kinds}
    best = max(scores, key=lambda kind: scores[kind])
    return Content(best) if scores[best][0] else None


def _is_of_levels(names: Names, grid: Grid, personal: set[int], exported: list[str]) -> bool:
    """Tell whether each name, if there are any, has a run of rising levels."""
    table = LevelTable(names)
    columns = [NAME, LEVEL, ID, KIND, SYSTEM, *table.columns.values()]
    read = matched(grid.header, columns, level_table.KIND)
    places = {key: place for place, key in read.items()}
    if LEVEL.key not in places or exported:
        return LEVEL.key in places and exported == [level_table.KIND]
    runs: dict[str, list[int]] = {}
    name = ""
    for row in grid.rows:
        texts = {key: cell_at(row, place) for key, place in places.items()}
        name = texts.get(NAME.key) or name
        with suppress(Refusal):
            level = table.level_in(texts[LEVEL.key])
            runs.setdefault(name, []).append(level)
    gives = any(
        key in table.columns and not table.columns[key].stat and place not in personal
        for place, key in read.items()
    )
    return (
        bool(runs)
        and personal <= read.keys()
        and (gives or ID.key not in places)
        and all(run == sorted(set(run)) for run in runs.values())
        and (gives or all(run[0] <= 1 for run in runs.values()))
        and min(map(len, runs.values())) >= (2 if gives else MIN_LEVELS)
    )


def _score(table: EntryTable, grid: Grid, personal: set[int]) -> tuple[int, bool, bool]:
    """Rate a list as one of this kind by the columns that no character has. 0 means it is none."""
    read = matched(grid.header, [*table.columns.values(), ID, SYSTEM], table.kind)
    if NAME.key not in read.values() or not personal <= read.keys():
        return 0, False, False
    own = [
        key
        for place, key in read.items()
        if place not in personal
        and key not in ("text", "secret")
        and not key.startswith("+")
        and _holds_its_values(table, key, list(cells_under(grid, place))[:ROWS_TRIED])
    ]
    # A price, or names under the header "Weapon", say the most. Without one, Health means an NPC.
    telling = sum(key in ("price", NAME.key) for key in own)
    stats = sum(place in personal and key.startswith("+") for place, key in read.items())
    weight = len(own) + telling
    is_plain = len(own) > stats if telling else len(own) > 1 and not stats
    is_named = plural(table.kind)[:-3] in fold(grid.name + " " + grid.sheet)
    model = table.names.game.entry_kinds[table.kind]
    return weight if is_plain else 0, is_named, getattr(model, "piles_up", False)


def _holds_its_values(table: EntryTable, key: str, texts: list[str]) -> bool:
    """Tell whether at least half of some cells can be read as this column."""
    filled = [text for text in texts if not cells.is_empty(text)]
    good = sum(key not in table.edited(None, "trial", {key: text})[1] for text in filled)
    return bool(filled) and 2 * good >= len(filled)

"""A class as a table, with a row for each level, and columns for its stats and its abilities."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from arpdesk.core.authoring import shapes, validation
from arpdesk.core.authoring.guide import guide_of
from arpdesk.core.content import Entry, Library, Modifier
from arpdesk.core.errors import Refusal
from arpdesk.core.field_io import Cell
from arpdesk.core.model import LARGEST
from arpdesk.core.sheet import Value
from arpdesk.core.text import counted, titled
from arpdesk.storage.content_tables import cells
from arpdesk.storage.content_tables.cells import Cells
from arpdesk.storage.content_tables.entry_table import (
    Column,
    Fields,
    fields_of,
    is_unconditional,
    stat_labels,
)
from arpdesk.storage.content_tables.names import Names

KIND = "class"
FIELDS = ("levels", "gains")  # those of a class that this table edits
GRANTS = "grants"
_DRAFT_ID = "the class of a table"
Texts = Mapping[int, Mapping[str, str]]  # by level, and then by column
LevelFaults = dict[tuple[int, str], str]  # likewise


class LevelTable:
    """Shows a class's levels as cells, and applies edited cells to it.

    A stat's cell holds the gain at that level or, with `totals`, what a character of that class
    alone has in all. The class's own modifiers are counted in both, and are never changed: a typed
    number is stored as its difference from them.
    """

    def __init__(self, names: Names) -> None:
        self.names, self.cells, self._game = names, Cells(names), names.game
        self.shape = validation.shape_of(self._game, KIND)
        table = self.shape.parts["levels"].shape
        assert isinstance(table, shapes.Table) and isinstance(table.key, shapes.Number)
        self.levels = range(table.key.minimum, table.key.maximum + 1)
        # A level is a record with its own modifiers, or else just a list beside the class's gains.
        self.record = table.value if isinstance(table.value, shapes.Record) else None
        parts = self.record.parts if self.record else {}
        self._lists = {n: p.shape for n, p in parts.items() if n != "modifiers"} or {
            GRANTS: table.value
        }
        stats = stat_labels(self.shape, names).items()
        columns = [Column(f"+{id}", label, True) for id, label in stats]
        columns += [Column(name, titled(name), tip=_TIPS.get(name, "")) for name in self._lists]
        self.columns = {column.key: column for column in columns}
        self._rest: dict[tuple[str, int], Counter[str]] = {}

    # Showing

    @cached_property
    def _blank(self) -> Any:
        return self._game.new("Anyone")

    @cached_property
    def attributes(self) -> dict[str, Value]:
        """The attributes of a character that has no class, if a class can raise them."""
        attributes = self._game.sheet(self._blank).attributes
        return {id: value for id, value in attributes.items() if f"+{id}" in self.columns}

    def columns_for(self, entries: Iterable[Entry], also: Iterable[str] = ()) -> list[Column]:
        """Return the columns of the stats that are in use or `also` wanted, and then the lists."""
        used = set(also)
        for fields in map(fields_of, entries):
            used |= {f"+{stat}" for stat in self._own(fields, self.levels[-1])}
        return [each for each in self.columns.values() if not each.stat or each.key in used]

    def starter_classes(self) -> list[Entry]:
        """Return the bundled classes that are meant for players."""
        classes = (entry for entry in self._game.bundled.values() if entry.kind == KIND)
        return [entry for entry in classes if not getattr(entry, "creature", False)]

    def last_level(self, entry: Entry) -> int:
        """Return the last level at which the class stores anything."""
        fields = fields_of(entry)
        return max([1, *(level for name in FIELDS for level in fields.get(name, ()))])

    def rows(
        self, entry: Entry, levels: Iterable[int], columns: Sequence[Column], totals: bool
    ) -> Iterator[list[Cell]]:
        """Yield the cells of each level. A gain of 0 is empty, unless it is stored."""

        def cell(level: int, numbers: Counter[str], column: Column) -> Cell:
            if not (stat := column.stat):
                ids = self._list(fields, level, column.key)
                return self.cells.write(self._lists[column.key], ids)
            is_shown = totals or numbers[stat] or self._stored(fields, level)[stat]
            return numbers[stat] if is_shown else ""

        fields = fields_of(entry)
        for level in levels:
            numbers = self._numbers(fields, level, totals)
            yield [cell(level, numbers, column) for column in columns]

    def totals(self, entry: Entry, levels: Iterable[int]) -> list[Counter[str]]:
        """Return what a character of this class alone has in each stat, at each of the levels."""
        fields = fields_of(entry)
        return [self._numbers(fields, level, totals=True) for level in levels]

    def stored_gains(self, entry: Entry, levels: Iterable[int]) -> list[Counter[str]]:
        """Return what each level adds by itself, apart from the class's own modifiers."""
        fields = fields_of(entry)
        return [self._stored(fields, level) for level in levels]

    def hidden_parts(self, entry: Entry) -> dict[int, str]:
        """Say what each level has that no cell shows, if it has any such thing."""
        rows = fields_of(entry).get("levels", {}) if self.record else {}
        counts = {at: sum(not _is_plain(m) for m in rows[at].get("modifiers", ())) for at in rows}
        return {level: counted(count, "modifier") for level, count in counts.items() if count}

    def suggestions(self, column: Column) -> Sequence[str]:
        return () if column.stat else self.cells.suggestions(self._lists[column.key])

    def looks_like_totals(self, texts: Texts) -> bool:
        """Guess whether these numbers are totals: they never fall, and start near the baselines."""
        columns: dict[str, list[int]] = {}
        for level in sorted(texts):
            for key, text in texts[level].items():
                if (stat := self.columns[key].stat) and not cells.is_empty(text):
                    with suppress(Refusal):
                        columns[stat] = [*columns.get(stat, ()), self._number(stat, text)]
        base = {id: value.value for id, value in self.attributes.items()}
        return any(numbers[-1] > numbers[0] for numbers in columns.values()) and all(
            numbers == sorted(numbers) and base.get(stat, 0) <= min(numbers[-1], numbers[0] * 1.5)
            for stat, numbers in columns.items()
        )

    # Editing

    def level_in(self, text: str) -> int:
        """Return the level that a cell names, such as "3", "3rd" or "Level 3"."""
        if cells.is_empty(text):
            raise Refusal("it needs a level.")
        if (level := self.cells.number(text, "level")) not in self.levels:
            raise Refusal(f"a level must be from {self.levels[0]} to {self.levels[-1]}.")
        return level

    def edited(self, entry: Entry, texts: Texts, totals: bool) -> tuple[Entry, LevelFaults]:
        """Return the class with every text that can be read, and the faults of the others."""
        fields, faults = fields_of(entry), LevelFaults()
        # The abilities come first, since one may add to a total.
        edits = [
            (level, self.columns[key], t) for level in texts for key, t in texts[level].items()
        ]
        for level, column, text in sorted(edits, key=lambda e: (bool(e[1].stat), e[0])):
            try:
                if column.stat:
                    self._put_number(fields, level, column.stat, text.strip(), totals)
                else:
                    self._put_list(fields, level, column.key, text.strip())
            except Refusal as refusal:
                faults[level, column.key] = str(refusal)
        return self._entry(entry.id, fields), faults

    def new_class(self, fields: Fields) -> Entry:
        """Return a class with these fields, to stand in for one that is still being written."""
        return self._entry(_DRAFT_ID, {"name": "Class", "origin": "homebrew", **fields})

    def without(self, entry: Entry, levels: Iterable[int]) -> Entry:
        """Return the class with nothing stored at these levels."""
        fields, gone = fields_of(entry), set(levels)
        for name in (name for name in FIELDS if name in fields):
            fields[name] = {at: each for at, each in fields[name].items() if at not in gone}
        return self._entry(entry.id, fields)

    def _entry(self, id: str, fields: Fields) -> Entry:
        ordered = {name: dict(sorted(fields[name].items())) for name in FIELDS if name in fields}
        model = self._game.entry_kinds[KIND]
        return model.model_validate({**fields, **ordered, "kind": KIND, "id": id})

    def _put_list(self, fields: Fields, level: int, key: str, text: str) -> None:
        shape = self._lists[key]
        if not cells.is_same(text, self.cells.write(shape, self._list(fields, level, key))):
            ids = tuple(() if cells.is_empty(text) else self.cells.read(shape, text))
            row = _with(fields.get("levels", {}).get(level, {}), key, ids) if self.record else ids
            fields["levels"] = _with(fields.get("levels", {}), level, row)

    def _put_number(self, fields: Fields, level: int, stat: str, text: str, totals: bool) -> None:
        """Set a gain or a total. A later total that was typed stays, and the others follow."""
        if cells.is_empty(text):
            change = -self._stored(fields, level)[stat]
        else:
            change = self._number(stat, text) - self._numbers(fields, level, totals)[stat]
        if not change:
            return
        later = (at for at in self.levels if at > level and self._stored(fields, at)[stat])
        changes = {level: change} | ({at: -change} if totals and (at := next(later, 0)) else {})
        amounts = {at: self._stored(fields, at)[stat] + each for at, each in changes.items()}
        if any(abs(amount) > LARGEST for amount in amounts.values()):
            raise Refusal(f"a level can add or take at most {LARGEST:,}.")
        for at, amount in amounts.items():
            self._store(fields, at, stat, amount)

    def _number(self, stat: str, text: str) -> int:
        """Read a number that may be written as the sheet writes it, such as "2d4"."""
        pattern = self.attributes[stat].pattern if stat in self.attributes else ""
        return self.cells.number(text, stat, pattern.partition("}")[2].strip())

    # What is stored

    def _list(self, fields: Fields, level: int, key: str) -> Sequence[str]:
        row = fields.get("levels", {}).get(level, {})
        return list(row.get(key, ()) if self.record else row)

    def _stored(self, fields: Fields, level: int) -> Counter[str]:
        if not self.record:
            return Counter(fields.get("gains", {}).get(level, {}))
        stored: Counter[str] = Counter()
        for each in filter(_is_plain, fields.get("levels", {}).get(level, {}).get("modifiers", ())):
            stored[each["stat"]] += each["amount"]
        return stored

    def _store(self, fields: Fields, level: int, stat: str, amount: int) -> None:
        name = "levels" if self.record else "gains"
        row = fields.get(name, {}).get(level, {})
        if self.record:
            kept = [m for m in row.get("modifiers", ()) if not (_is_plain(m) and m["stat"] == stat)]
            added = [{"stat": stat, "amount": amount}] if amount else []
            row = _with(row, "modifiers", kept + added)
        else:
            row = _with(row, stat, amount)
        fields[name] = _with(fields.get(name, {}), level, row)

    # What is worked out

    def _numbers(self, fields: Fields, level: int, totals: bool) -> Counter[str]:
        numbers = self._own(fields, level)
        if totals:
            numbers.update(self._from_the_rest(fields, level))
        elif level > self.levels[0]:
            numbers.subtract(self._own(fields, level - 1))
        return numbers

    def _own(self, fields: Fields, level: int) -> Counter[str]:
        """Return what the class's plain numbers add up to at a level."""
        own: Counter[str] = Counter()
        for each in filter(is_unconditional, fields.get("modifiers", ())):
            own[each["stat"]] += Modifier.model_construct(**each).at_level(level)
        for at in fields.get("levels" if self.record else "gains", ()):
            if at <= level:
                own.update(self._stored(fields, at))
        return own

    def _from_the_rest(self, fields: Fields, level: int) -> Counter[str]:
        """Return the baselines and what the abilities add, from a real character's sheet."""
        bare = {name: value for name, value in fields.items() if name not in (*FIELDS, "secret")}
        bare |= {"name": "Class", "text": "", "levels": {}}
        bare["modifiers"] = [m for m in fields.get("modifiers", ()) if not is_unconditional(m)]
        for at, row in sorted(fields.get("levels", {}).items()):
            if self.record:
                others = [each for each in row.get("modifiers", ()) if not _is_plain(each)]
                row = _with(row, "modifiers", others)
            bare["levels"] |= {at: row} if row and at <= level else {}
        if (key := (repr(bare), level)) not in self._rest:
            self._rest[key] = self._sheet_numbers(self.new_class(bare), level)
        return self._rest[key]

    def _sheet_numbers(self, entry: Entry, level: int) -> Counter[str]:
        who, own, game = self._blank.checked_copy(), Library({entry.id: entry}), self._game
        class_field, level_field = guide_of(game).class_fields
        game.fields[class_field].set(who, entry.id, own)
        game.fields[level_field].set(who, str(max(1, level)), own)
        who.embed(self.names.needed_by(entry))
        values = game.sheet(who).values().items()
        return Counter({id: value.value for id, value in values})


_TIPS = {
    GRANTS: "The abilities that are gained, with commas between them.",
    "choose": "The abilities of which one is chosen, with commas between them.",
}


def _is_plain(modifier: Mapping[str, object]) -> bool:
    return modifier.keys() == {"stat", "amount"}


def _with(table: Mapping[Any, Any], key: object, value: object) -> dict[Any, Any]:
    """Return a table with this value in it, or without the key if the value is empty."""
    return {k: v for k, v in {**table, key: value}.items() if v or k != key}

"""From a spreadsheet's rows to entries, or to a list of everything that is wrong with them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from arpdesk.core.content import Entry
from arpdesk.core.errors import Faults, Refusal
from arpdesk.core.text import counted, fold, look_up, nearest
from arpdesk.storage.content.pack_editor import PackEditor
from arpdesk.storage.content.pack_file import MAX_ENTRIES
from arpdesk.storage.content_tables import cells, matching
from arpdesk.storage.content_tables.entry_table import Column, EntryTable, as_homebrew
from arpdesk.storage.content_tables.level_table import LevelTable
from arpdesk.storage.content_tables.matching import (
    GAINS,
    ID,
    KIND,
    LEVEL,
    NAME,
    NUMBERS,
    SYSTEM,
    TOTALS,
)
from arpdesk.storage.content_tables.names import Names
from arpdesk.storage.spreadsheets.cells import NO_RESULT, cell_at
from arpdesk.storage.spreadsheets.grid import Grid, Remark, Row
from arpdesk.storage.spreadsheets.headers import is_secret
from arpdesk.storage.spreadsheets.survey import NOT_CALCULATED

MAX_FAULTS_NAMED = 100
MAX_LEVEL_ROWS = 2000
MAX_EXAMPLES = 3
KEPT = "?"  # in `chosen`, for a column that is to be kept as an unknown one is


class CellFault(NamedTuple):
    """What is wrong with one cell, or with a whole row if it has no place."""

    row: int  # as the spreadsheet numbers it
    place: int | None
    text: str


class Outcome(NamedTuple):
    """What some rows would do to one entry. A class has a row for each level."""

    rows: list[Row]
    before: Entry | None
    after: Entry

    @property
    def effect(self) -> str:
        return "same" if self.before == self.after else "update" if self.before else "new"


@dataclass
class TableImport:
    """Works out what a grid of entries or of levels would do, and changes nothing until `save`.

    The command line and the window's preview both show its `outcomes`, `remarks` and `faults`.
    """

    pack_editor: PackEditor
    grid: Grid
    kind: str
    totals: bool = False  # whether a level's numbers are totals, or else gains
    chosen: Mapping[int, str] = field(default_factory=dict)  # columns by place. "" ignores one.
    keeps_unknown: bool = False  # whether the other columns become lines of the flavour text
    class_name: str = ""  # for levels that have no column of names
    matches: Mapping[str, str] = field(default_factory=dict)  # see Names

    def __post_init__(self) -> None:
        self.names, header = Names(self.pack_editor, self.matches), self.grid.header
        self.table: EntryTable | LevelTable = EntryTable(self.names, self.kind)
        self.columns = self._with_markers(*self.table.columns.values())
        if matching.has_levels(self.names.game, self.kind):
            levels = LevelTable(self.names)
            columns = self._with_markers(NAME, LEVEL, *levels.columns.values(), NUMBERS)
            read = matching.matched(header, columns.values(), self.kind, self.chosen)
            if LEVEL.key in read.values():
                self.table, self.columns = levels, columns
            else:
                self.columns[LEVEL.key] = LEVEL  # so that a column can be chosen for it
        chosen = {place: key if key in self.columns else "" for place, key in self.chosen.items()}
        self.read = matching.matched(header, self.columns.values(), self.kind, chosen)
        self._of_dice = self._columns_of_dice() if self.keeps_unknown and not self.is_levels else []
        self.read = {place: key for place, key in self.read.items() if place not in self._of_dice}
        stated = matching.stated(self.grid, NUMBERS) if self.is_levels else set()
        self.states_numbers = stated in ({GAINS}, {TOTALS})
        self.totals = stated == {TOTALS} if self.states_numbers else self.totals
        self._levels: dict[str, dict[int, dict[str, str]]] = {}  # the texts, by class and level
        self.outcomes: list[Outcome] = []
        self.cell_faults: list[CellFault] = []
        self.header_faults = list(self._header_faults())
        self._by_name = {
            fold(e.name): e for e in self.names.library.values() if e.kind == self.kind
        }
        if not self.header_faults:
            self._check_levels() if self.is_levels else self._check_entries()
        self.cell_faults.sort(key=lambda fault: (fault.row, fault.place or 0))

    def _with_markers(self, *columns: Column) -> dict[str, Column]:
        """Add an export's last columns. A GM's own "Kind", such as "sword", is not one of them."""
        kinds = {fold(kind) for kind in self.names.game.entry_kinds}
        kind = [KIND] if matching.stated(self.grid, KIND) <= kinds else []
        return {column.key: column for column in (*columns, ID, *kind, SYSTEM)}

    def _columns_of_dice(self) -> list[int]:
        """Return the columns that mostly hold rolls where a number belongs, unless chosen."""
        return [
            place
            for place, key in self.read.items()
            if self.columns[key].is_number and place not in self.chosen
            if matching.holds_dice(self.grid, place)
        ]

    @property
    def is_levels(self) -> bool:
        return isinstance(self.table, LevelTable)

    def key_named(self, text: str) -> str:
        """Return the column that `--column` names, by its title or its field."""
        found = matching.matched([text], self.columns.values(), self.kind)
        return found.get(0) or look_up(
            text, {c.title: c.key for c in self.columns.values()}, "field"
        )

    # The results

    @property
    def faults(self) -> list[str]:
        """List every fault. Those of cells do not stand in the way if their rows are skipped."""

        def line(fault: CellFault) -> str:
            column = "" if fault.place is None else f", column {self._title(fault.place)}"
            return f"row {fault.row}{column}: {fault.text}"

        return [*self.header_faults, *map(line, self.cell_faults)]

    @property
    def changed(self) -> list[Entry]:
        return [each.after for each in self.outcomes if each.effect != "same"]

    @property
    def remarks(self) -> list[Remark]:
        """List what was not read, or was read in a way that the user may not expect."""
        guesses = [
            f"“{self._title(place)}” as {self.columns[key].title}"
            for place, key in self.read.items()
            if place not in self.chosen
            and fold(self._title(place))
            not in (fold(self.columns[key].title), fold(key.lstrip("+")))
        ]
        worded = [f"“{text}” as {n}" for text, n in self.table.cells.worded.items()]
        more = ", and so on" if worded[MAX_EXAMPLES:] else ""
        texts = [
            *(f"“{self._title(p)}” holds dice, so it fills no field." for p in self._of_dice),
            f"Read {', '.join(guesses)}." if guesses else "",
            f"Left out the words of numbers, and read {', '.join(worded[:MAX_EXAMPLES])}{more}."
            if worded
            else "",
            self.names.stubs_in_words(self.names.stubs_for(self.changed)),
            *self.pack_editor.warnings(self.changed),
        ]
        return [*self.grid.remarks, *self._unknown_remarks(), *map(Remark, filter(None, texts))]

    @property
    def looks_like_totals(self) -> bool:
        """Whether the numbers may be totals, if the file does not say."""
        if not isinstance(self.table, LevelTable) or self.states_numbers:
            return False
        return any(map(self.table.looks_like_totals, self._levels.values()))

    def changes(self, outcome: Outcome) -> str:
        """Say which cells of an entry a row would change, as in "Price: 10 → 12"."""
        if not outcome.before or not isinstance(table := self.table, EntryTable):
            return ""
        columns = table.columns_for([outcome.before, outcome.after])
        pairs = zip(
            columns,
            table.row(outcome.before, columns),
            table.row(outcome.after, columns),
            strict=True,
        )
        return "; ".join(
            f"{column.title}: {old if old != '' else 'none'} → {new if new != '' else 'none'}"
            for column, old, new in pairs
            if old != new
        )

    def summary(self) -> str:
        """Say what the import did, as in "added 2 weapons, updated 1"."""
        counts = Counter(outcome.effect for outcome in self.outcomes)
        words = self.kind.replace("_", " "), matching.plural(self.kind)
        parts = [
            f"added {counted(counts['new'], *words)}",
            f"updated {counts['update']}" if counts["update"] else "",
            f"left {counts['same']} unchanged" if counts["same"] else "",
        ]
        return ", ".join(filter(None, parts))

    def save(self, pack: Path | str, skips_bad_rows: bool = False) -> list[Entry]:
        """Save the entries that change as one step and return them, or refuse with every fault."""
        faults = self.faults if not (skips_bad_rows and self.outcomes) else []
        if len(faults) > MAX_FAULTS_NAMED:
            faults[MAX_FAULTS_NAMED:] = [
                f"there are {len(faults) - MAX_FAULTS_NAMED:,} more faults."
            ]
        Faults(f"{self.grid.name}: {fault}" for fault in faults).refuse()
        for each in self.outcomes:
            if self.pack_editor.library.get(each.after.id) != each.before:
                raise Refusal(f"Another program changed {each.after.name} meanwhile. Import again.")
        if changed := self.changed:
            entries = [*changed, *self.names.stubs_for(changed)]
            self.pack_editor.save(entries, pack, f"import {matching.plural(self.kind)}")
        return changed

    # The header

    def _title(self, place: int) -> str:
        return "".join(self.grid.header[place : place + 1])[:40] or str(place + 1)

    def _header_faults(self) -> Iterator[str]:
        keys = list(self.read.values())
        for key in (key for key in dict.fromkeys(keys) if keys.count(key) > 1):
            yield f"Two columns are both “{self.columns[key].title}”. Rename or remove one."
        if not (NAME.key in keys or ID.key in keys or (self.is_levels and self.class_name)):
            yield "No column is headed “Name”."
        if self.totals and not self.is_levels:
            yield "Totals are for the levels of a class, and no column is headed “Level”."
        if len(self.grid.rows) > (maximum := MAX_LEVEL_ROWS if self.is_levels else MAX_ENTRIES):
            yield f"It has more than the limit of {maximum:,} rows of content. Split it in two."

    @property
    def unknown(self) -> list[int]:
        """The places of the columns that mean nothing here, unless the user has set them aside."""
        taken = {*self.read, *(place for place, key in self.chosen.items() if key != KEPT)}
        return [place for place, text in enumerate(self.grid.header) if text and place not in taken]

    def _unknown_remarks(self) -> Iterator[Remark]:
        if not self.unknown:
            return
        free = [each.title for key, each in self.columns.items() if key not in self.read.values()]
        named = ", ".join(
            f"“{title}”" + (f" (did you mean {meant}?)" if meant else "")
            for title in map(self._title, self.unknown)
            for meant in [nearest(title, [each for each in free if each != title], 0.8)]
        )
        what = f"the {'columns' if self.unknown[1:] else 'column'} {named}"
        if self.keeps_unknown and not self.is_levels:
            has_secrets = any(is_secret(self.grid.header[place]) for place in self.unknown)
            or_secret = ", or in the secret if it is the GM's" if has_secrets else ""
            yield Remark(f"Kept {what} in the flavour text{or_secret}.")
        else:
            yield Remark(f"Ignored {what}.", "" if self.is_levels else "keep_as_flavour")

    # The rows

    def _fault(self, row: Row, key: str, text: str) -> None:
        place = next((place for place, each in self.read.items() if each == key), None)
        if place is None and key:
            title = self.columns[key].title if key in self.columns else key
            text = f"{title}: {text}"
        self.cell_faults.append(CellFault(row.number, place, text))

    def _texts(self, row: Row) -> dict[str, str] | None:
        """Return a row's text for each column, or None after noting why it cannot be used."""
        count = len(self.cell_faults)
        for place, text in enumerate(row.cells):
            why = ""
            if text == NOT_CALCULATED and place in self.read:
                why = NO_RESULT
            elif text and not any(self.grid.header[place : place + 1]):
                why = "" if place in self.chosen else f"“{text[:40]}” is under no header."
            self.cell_faults += [CellFault(row.number, place, why)] if why else []
        texts = {key: cell_at(row, place) for place, key in self.read.items()}
        game = self.names.game
        markers = {
            NUMBERS: [TOTALS if self.totals else GAINS],
            KIND: [self.kind],
            SYSTEM: [game.id, game.name],
        }
        for column, wanted in markers.items():
            if (text := texts.pop(column.key, "")) and fold(text) not in map(fold, wanted):
                self._fault(row, column.key, f"it is “{text[:40]}”, and not {wanted[-1]}.")
        return None if self.cell_faults[count:] else texts

    def _identify(self, id: str, name: str) -> tuple[str, Entry | None]:
        """Return a row's id, and the entry that it replaces. An unknown row number is no id."""
        found = self.names.library.get(id) or self.pack_editor.packs.everything.get(id)
        if not found and id.replace(".", "").isdigit():
            id = ""
        found = found if id else self._by_name.get(fold(name))
        if found and found.kind != self.kind:
            raise Refusal(f"the id “{id}” is that of {found.name}, of the kind {found.kind}.")
        if found:
            return found.id, self.pack_editor.library.get(found.id)
        if not name:
            raise Refusal("it needs a name.")
        if id in self.pack_editor.reserved_ids:
            raise Refusal(f"the id “{id}” is that of a stat or a field. Empty it.")
        id = id or self.names.free_id(self.kind, name)
        # It stands in for the entry until its row is read.
        self.names.add(
            new := Entry.model_construct(kind=self.kind, id=id, name=name, origin="homebrew")
        )
        self._by_name.setdefault(fold(name), new)
        return id, None

    def _check_entries(self) -> None:
        assert isinstance(self.table, EntryTable)
        rows: dict[str, tuple[Row, dict[str, str], Entry | None]] = {}
        for row in self.grid.rows:  # every new entry is named first, as one may refer to another
            if (texts := self._texts(row)) is None:
                continue
            try:
                id, before = self._identify(texts.pop(ID.key, ""), texts.get(NAME.key, ""))
                if id in rows:
                    raise Refusal(
                        f"row {rows[id][0].number} is the same entry. Rename one of them."
                    )
            except Refusal as refusal:
                self._fault(row, "", str(refusal))
            else:
                rows[id] = row, texts, before
        for id, (row, texts, before) in rows.items():
            if before and not texts.get(NAME.key):
                texts.pop(NAME.key, None)
            for place in self.unknown if self.keeps_unknown else ():
                key = "secret" if is_secret(self.grid.header[place]) else "text"
                text = texts.get(key, getattr(before, key, ""))
                texts[key] = _with_line(text, self._title(place), cell_at(row, place))
            after, faults = self.table.edited(before, id, texts)
            for key, text in faults.items():
                self._fault(row, key, text)
            self.outcomes += [Outcome([row], before, after)] if after else []

    def _check_levels(self) -> None:
        assert isinstance(self.table, LevelTable)
        rows: dict[str, dict[int, Row]] = {}
        id, name = "", self.class_name
        for row in self.grid.rows:
            if (texts := self._texts(row)) is None:
                continue
            given = texts.pop(ID.key, ""), texts.pop(NAME.key, "")
            id, name = given if any(given) else (id, name)  # it may be written only once
            key = LEVEL.key
            try:
                level, key = self.table.level_in(texts.pop(LEVEL.key)), ""
                class_id, _ = self._identify(id, name)
                if other := rows.setdefault(class_id, {}).get(level):
                    raise Refusal(f"row {other.number} is level {level} too.")
            except Refusal as refusal:
                self._fault(row, key, str(refusal))
            else:
                rows[class_id][level] = row
                self._levels.setdefault(class_id, {})[level] = texts
        for class_id, its_rows in rows.items():
            self._check_class(self.table, class_id, its_rows)

    def _check_class(self, table: LevelTable, id: str, rows: Mapping[int, Row]) -> None:
        before, texts = self.pack_editor.library.get(id), self._levels[id]
        start, faults = before, dict[str, str]()
        if not start:
            named = {NAME.key: self.names.library[id].name}
            start, faults = EntryTable(self.names, self.kind).edited(None, id, named)
        for key, text in faults.items():
            self._fault(next(iter(rows.values())), key, text)
        if not start:
            return
        after, bad_cells = table.edited(start, texts, self.totals)
        for (level, key), text in bad_cells.items():
            self._fault(rows[level], key, text)
        if bad := {level for level, _ in bad_cells}:
            good = {level: each for level, each in texts.items() if level not in bad}
            after, _ = table.edited(start, good, self.totals)
        if used := [row for level, row in rows.items() if level not in bad]:
            self.outcomes.append(
                Outcome(used, before, after if after == before else as_homebrew(after))
            )


def _with_line(text: str, heading: str, cell: str) -> str:
    """Return the text with a line such as "Weight: 2", in place of any that has this heading."""
    lines, start = text.splitlines(), f"{heading}: "
    place = next((n for n, line in enumerate(lines) if line.startswith(start)), len(lines))
    lines[place : place + 1] = [] if cells.is_empty(cell) else [start + " ".join(cell.split())]
    return "\n".join(lines)

"""One kind of entry as a table. Its columns come from the entry's shape, so none is listed here."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from arpdesk.core.authoring import shapes, validation
from arpdesk.core.authoring.guide import IdChoices, guide_of
from arpdesk.core.content import Entry
from arpdesk.core.errors import Refusal
from arpdesk.core.field_io import Cell
from arpdesk.core.text import counted, fold, titled
from arpdesk.storage.content_tables import cells
from arpdesk.storage.content_tables.cells import Cells
from arpdesk.storage.content_tables.names import Names

Fields = dict[str, Any]
SOURCE = ("origin", "published")  # the fields that say whose numbers an entry has
_RATE = re.compile(r"(.{1,20}?) ?(?:a|per|each|every|/) ?(?:(\d{1,3}) )?le?ve?ls?", re.IGNORECASE)


class Column(NamedTuple):
    """One column of a table: a field of the entries, or what they add to one stat."""

    key: str  # the field's name, or "+" and the stat's id
    title: str
    is_number: bool = False
    tip: str = ""

    @property
    def stat(self) -> str:
        return self.key[1:] if self.key.startswith("+") else ""


def fields_of(entry: Entry) -> Fields:
    """Return an entry's fields as a pack holds them, without those that have their defaults."""
    return entry.model_dump(exclude_defaults=True, exclude={"kind", "id"})


def is_unconditional(modifier: Mapping[str, object]) -> bool:
    return modifier.keys() <= {"stat", "amount", "every"}


def modifier_shape(record: shapes.Record) -> shapes.Record | None:
    """Return the shape of an entry's modifiers, if it can have any."""
    part = record.parts.get("modifiers")
    shape = part.shape.item if part and isinstance(part.shape, shapes.ListOf) else None
    return shape if isinstance(shape, shapes.Record) else None


def stat_labels(record: shapes.Record, names: Names) -> dict[str, str]:
    """Return the label of each stat that such an entry can modify, by id."""
    stat = modifier.parts["stat"].shape if (modifier := modifier_shape(record)) else None
    return stat.choices(names.library) if isinstance(stat, IdChoices) else {}


class EntryTable:
    """Shows entries of one kind as cells, and applies edited cells to them.

    The Content page's table, the import and the export all go through it. An edit changes only the
    cells whose text differs, so whatever a table cannot show is kept.
    """

    def __init__(self, names: Names, kind: str) -> None:
        self.names, self.kind, self.cells = names, kind, Cells(names)
        self._shape = validation.shape_of(names.game, kind)
        self._parts = {n: part for n, part in self._shape.parts.items() if cells.fits(part.shape)}
        self._parts.pop("modifiers", None)  # which have a column for each stat
        self.columns = {column.key: column for column in self._columns()}

    def _columns(self) -> Iterator[Column]:
        """Yield the name and the game's fields, then the stats, and last the long texts."""
        labels = Counter(part.hint.label for part in self._parts.values())
        own = {
            name: Column(
                name,
                part.hint.label if labels[part.hint.label] == 1 else titled(name),
                cells.is_number(part.shape),
                part.hint.tip,
            )
            for name, part in self._parts.items()
        }
        taken = {fold(word) for column in own.values() for word in (column.key, column.title)}
        last = [own.pop(name) for name in ("text", "secret", *SOURCE)]
        yield from own.values()
        for id, label in stat_labels(self._shape, self.names).items():
            title = f"{label} modifier" if fold(label) in taken else label
            yield Column(f"+{id}", title, True, f"What it adds to {label}.")
        yield from last

    def columns_for(self, entries: Iterable[Entry], also: Iterable[str] = ()) -> list[Column]:
        """Return a column for each field, and for each stat that is in use or `also` wanted."""
        modifiers = (m for entry in entries for m in fields_of(entry).get("modifiers", ()))
        used = {*also, *(f"+{m['stat']}" for m in modifiers if is_unconditional(m))}
        return [each for each in self.columns.values() if not each.stat or each.key in used]

    def columns_in_use(self, also: Iterable[str] = ()) -> list[Column]:
        """Return the columns without those of the texts, lists and flags that no entry has set."""
        entries = [entry for entry in self.names.library.values() if entry.kind == self.kind]
        used = {"text", *also, *(name for entry in entries for name in fields_of(entry))}
        columns = self.columns_for(entries, used)
        return [each for each in columns if each.is_number or each.key in used or not entries]

    def row(self, entry: Entry, columns: Iterable[Column]) -> list[Cell]:
        fields = fields_of(entry)
        return [self._cell(fields, column) for column in columns]

    def suggestions(self, column: Column) -> Sequence[str]:
        return () if column.stat else self.cells.suggestions(self._parts[column.key].shape)

    def hidden_parts(self, entry: Entry) -> str:
        """Say what an entry has that no cell shows, as in "2 effects, 1 trigger"."""
        fields = fields_of(entry)
        fields["modifiers"] = [m for m in fields.get("modifiers", ()) if not is_unconditional(m)]
        parts = self._shape.parts.items()
        return ", ".join(
            counted(len(fields[name]), part.hint.item) if part.hint.item else part.hint.label
            for name, part in parts
            if name not in self._parts and fields.get(name)
        )

    def first_values(self) -> dict[str, str]:
        """Return a text for each cell that a new entry cannot leave empty, as the form starts."""

        def first(shape: shapes.Shape) -> str:
            if isinstance(shape, shapes.Number):
                return str(max(0, shape.minimum))
            if isinstance(shape, shapes.ListOf):
                return ""
            return next(iter(self.cells.suggestions(shape)), "none")

        needed = (n for n, part in self._parts.items() if part.required)
        return {n: first(self._parts[n].shape) for n in needed if n not in ("name", "origin")}

    def edited(
        self, entry: Entry | None, id: str, texts: Mapping[str, str], resets: bool = False
    ) -> tuple[Entry | None, dict[str, str]]:
        """Return the entry with these texts in its columns, or None and the faults by column.

        An empty cell leaves a number or a choice as it is, unless it `resets` them.
        """
        old = fields_of(entry) if entry else {"origin": "homebrew"}
        fields, faults = dict(old), {}
        for key, text in texts.items():
            if not entry or not cells.is_same(text, self._cell(old, self.columns[key])):
                try:
                    self._put(fields, self.columns[key], text.strip(), resets)
                except Refusal as refusal:
                    faults[key] = str(refusal)
        new, errors = validation.read_entry(self.names.game, self.kind, id, fields)
        for error in errors:
            faults.setdefault(self._column_of(error, fields), f"it {error.message}")
        if new and entry and not faults:
            game = self.names.game
            if id in game.bundled and (
                why := guide_of(game).replacement_error(game.bundled[id], new)
            ):
                faults[""] = why
            if new.origin == entry.origin and _numbers(new) != _numbers(entry):
                new = as_homebrew(new)
        return None if faults else new, faults

    def _column_of(self, error: validation.FieldError, fields: Fields) -> str:
        """Return the key of the column that holds a faulty field."""
        if modifier := re.match(r"modifiers\[(\d+)\]", error.field):
            return f"+{fields['modifiers'][int(modifier[1]) - 1]['stat']}"
        return re.split(r"[.\[]", error.field)[0]

    def _cell(self, fields: Fields, column: Column) -> Cell:
        if not column.stat:
            part = self._parts[column.key]
            return self.cells.write(part.shape, fields.get(column.key, part.default))
        own = [m for m in fields.get("modifiers", ()) if _is_in(m, column)]
        if len(own) == 1 and "every" not in own[0]:
            return int(own[0]["amount"])
        rates = {0: "", 1: " a level"}
        return ", ".join(
            f"{m['amount']}{rates.get(every := m.get('every', 0), f' every {every} levels')}"
            for m in own
        )

    def _put(self, fields: Fields, column: Column, text: str, resets: bool) -> None:
        if column.stat:
            old = list(fields.get("modifiers", ()))
            place = next((n for n, m in enumerate(old) if _is_in(m, column)), len(old))
            others = [m for m in old if not _is_in(m, column)]
            fields["modifiers"] = [*others[:place], *self._modifiers(column, text), *others[place:]]
            return
        part = self._parts[column.key]
        is_none = cells.is_empty(text) or fold(text) == fold(part.hint.words.get(None, ""))
        if isinstance(part.shape, shapes.Text) and text:
            is_line = part.shape.max_length <= shapes.LONGEST_LINE
            fields[column.key] = (" " if is_line else "\n").join(text.splitlines())
        elif not is_none:
            fields[column.key] = self.cells.read(part.shape, text)
        elif isinstance(part.shape, shapes.ListOf):
            fields[column.key] = []
        elif resets or cells.can_be_empty(part.shape):
            fields.pop(column.key, None)

    def _modifiers(self, column: Column, text: str) -> Iterator[Fields]:
        """Yield the modifiers in a stat's cell, such as "5" or "20, 30 a level"."""
        shape = modifier_shape(self._shape)
        for part in () if cells.is_empty(text) else re.split(r", +|; *", text):
            rate = _RATE.fullmatch(part)
            if rate and not (shape and "every" in shape.parts):
                raise Refusal(f"{self.names.game.name} has no levels, so give one number.")
            if amount := self.cells.number(rate[1] if rate else part):
                every = {"every": int(rate[2] or 1)} if rate else {}
                yield {"stat": column.stat, "amount": amount, **every}


def as_homebrew(entry: Entry) -> Entry:
    """Return an edited entry, whose numbers are no longer the publisher's or the starter ones."""
    return entry.model_copy(update={"origin": "homebrew", "published": ""})


def _numbers(entry: Entry) -> Fields:
    return entry.model_dump(exclude={"secret", *SOURCE})


def _is_in(modifier: Fields, column: Column) -> bool:
    return modifier["stat"] == column.stat and is_unconditional(modifier)

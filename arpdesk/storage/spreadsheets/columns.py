"""Which field each column of a spreadsheet fills."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product

from arpdesk.core.text import fold, nearest
from arpdesk.storage.spreadsheets.grid import Remark
from arpdesk.storage.spreadsheets.headers import (
    JOINED,
    NAME_PARTS,
    guess_field,
    is_secret,
    may_be_names,
    synonym_of,
)

NOTES = ("notes", "gm_notes")
MAX_NAMED = 12  # columns in one remark


@dataclass(frozen=True)
class Columns:
    """Matches headers to fields: first as the user chose, then by name, and last by a guess."""

    header: Sequence[str]
    fields: Sequence[str]
    matched: Mapping[int, str]  # by the user, for columns by place. An empty field ignores one.
    guesses_spelling: bool = False  # whether “Levle” is taken for level, or only suggested
    keeps_unknown: bool = False  # whether the other columns go into the notes, or are ignored
    likely_names: int | None = None  # the place of the names, if no header says where they are
    given_up: Mapping[int, str] = field(default_factory=dict)  # why each column fits no field

    @cached_property
    def read(self) -> dict[int, str]:
        """Return the field of each column that is read, by its place."""
        return dict(sorted((self._certain | self.guessed | self.kept).items()))

    @cached_property
    def _certain(self) -> dict[int, str]:
        known = {fold(name): name for name in self.fields}
        found = {place: known.get(fold(text), "") for place, text in enumerate(self.header)}
        found |= dict.fromkeys(self.given_up, "") | dict(self.matched)
        return {place: name for place, name in found.items() if name}

    @cached_property
    def guessed(self) -> dict[int, str]:
        """Return the guesses, none of which takes a field from another column."""
        guessers = [synonym_of, guess_field] if self.guesses_spelling else [synonym_of]
        guessed: dict[int, str] = {}
        settled = {*self._certain, *self.matched, *self.given_up}
        free = {place: text for place, text in enumerate(self.header) if place not in settled}
        for guess, (place, header) in product(guessers, free.items()):  # the usual headers first
            name = place not in guessed and guess(header, self.fields)
            rivals = [p for p, taken in (self._certain | guessed).items() if taken == name]
            if name and (not rivals or self._can_join(name, [place, *rivals])):
                guessed[place] = name
        if "name" not in (self._certain | guessed).values():
            headed = [p for p, text in free.items() if may_be_names(text) and p not in guessed]
            if (first := next(iter(headed), self.likely_names)) in free and first is not None:
                guessed[first] = "name"
        return dict(sorted(guessed.items()))

    @cached_property
    def kept(self) -> dict[int, str]:
        """Return the columns that fill no field of their own, and so go into the notes."""
        settled = {*self._certain, *self.matched, *self.guessed}
        others = (place for place, text in enumerate(self.header) if text and place not in settled)
        return {place: self.notes_for(place) for place in others if self.keeps_unknown}

    def notes_for(self, place: int) -> str:
        """Return the notes that keep a column's text: the GM's, if its header sounds secret."""
        return NOTES[is_secret(self.header[place])]

    def _can_join(self, name: str, places: Iterable[int]) -> bool:
        return name in JOINED or all(fold(self.header[place]) in NAME_PARTS for place in places)

    def places_of(self, name: str) -> list[int]:
        return [place for place, each in self.read.items() if each == name]

    @cached_property
    def own_notes(self) -> dict[int, bool]:
        """Return the columns that are notes by their header, each with whether it has a heading.

        They replace a character's notes, while any other column only adds a line to them.
        """
        return {
            place: fold(self.header[place]) != fold(name) and len(self.places_of(name)) > 1
            for place, name in self.read.items()
            if name in NOTES and synonym_of(self.header[place], NOTES)
        }

    def _in_words(self, fields: Mapping[int, str]) -> str:
        """Say how some columns are read, as in "“HP” as health, “Mood” not at all"."""
        return ", ".join(
            f"“{self.title(place)}” " + (f"as {field_label(name)}" if name else "not at all")
            for place, name in fields.items()
        )

    def as_last_time(self, recalled: Mapping[int, str]) -> str:
        """Say which columns are read as they were in the last file with these headers."""
        return f"Read {self._in_words(recalled)}, as you chose last time." if recalled else ""

    @property
    def guesses(self) -> str:
        """Say what was guessed and what was kept in the notes, if anything was."""
        sentences = [f"Read {self._in_words(self.guessed)}."] if self.guessed else []
        for name, label in zip(NOTES, ("notes", "GM notes"), strict=True):
            if places := [place for place, notes in self.kept.items() if notes == name]:
                sentences.append(f"Kept {self._named(places)} in the {label}.")
        return " ".join(sentences)

    def remarks(self) -> Iterator[Remark]:
        """Name the columns that are ignored, and those that were given up."""
        unknown, free = [], [name for name in self.fields if name not in self.read.values()]
        for place, header in enumerate(self.header):
            if reason := self.given_up.get(place):
                if place in self.kept:
                    yield Remark(f"The column “{header}” is only notes, {reason}")
                else:
                    yield Remark(f"Ignored the column “{header}”, {reason}", "keep_unknown")
            elif header and place not in self.read and place not in self.matched:
                if guess := guess_field(header, [*free, *JOINED]) or nearest(header, free, 0.7):
                    yield Remark(f"Ignored the column “{header}”. Did you mean {guess}?", "column")
                else:
                    unknown.append(place)
        if unknown:
            what = "columns" if unknown[1:] else "column"
            yield Remark(f"Ignored the {what} {self._named(unknown)}.", "keep_unknown")

    def _named(self, places: Sequence[int]) -> str:
        names = ", ".join(f"“{self.title(place)}”" for place in places[:MAX_NAMED])
        return f"{names} and {len(places) - MAX_NAMED} more" if places[MAX_NAMED:] else names

    @cached_property
    def faults(self) -> list[str]:
        """List what is wrong with the header. While anything is, no row is read."""
        places = {name: self.places_of(name) for name in self.read.values()}
        twice = [n for n, each in places.items() if each[1:] and not self._can_join(n, each)]
        faults = [f"Two columns are both “{name}”. Rename or remove one." for name in twice]
        if "name" not in places and "id" not in places:
            faults.append("No column is headed “name”.")
        return faults

    def title(self, place: int) -> str:
        """Return what the file calls a column: its header, or else its number."""
        return "".join(self.header[place : place + 1])[:40] or str(place + 1)


def field_label(field_name: str) -> str:
    return field_name.replace("_", " ")

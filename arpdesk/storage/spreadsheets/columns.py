"""Which field each column of a spreadsheet fills."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from arpdesk.core.text import fold, nearest
from arpdesk.storage.spreadsheets.headers import JOINED, guess_field, synonym_of

_NOTHING = ("-", "–", "—", "n/a")  # what people put in a cell that does not apply
_FREE_TEXT = ("id", "name", "player", *JOINED)
_NEARLY_WHOLE = re.compile(r"-?\d{1,9}[.,](9{9}|0{9})\d*")  # as a computed 5 may be saved


@dataclass(frozen=True)
class Columns:
    """Matches headers to fields: first as the user chose, then by name, and last by a guess."""

    header: Sequence[str]
    fields: Sequence[str]
    matched: Mapping[int, str]  # by the user, for columns by place. An empty field ignores one.
    guesses_spelling: bool = False  # whether “Levle” is taken for level, or only suggested
    bad_guesses: Mapping[int, str] = field(default_factory=dict)  # why each guess was given up

    @cached_property
    def read(self) -> dict[int, str]:
        """Return the field of each column that is read, by its place."""
        return dict(sorted((self._certain | self.guessed).items()))

    @cached_property
    def _certain(self) -> dict[int, str]:
        known = {fold(name): name for name in self.fields}
        found = {place: known.get(fold(text), "") for place, text in enumerate(self.header)}
        return {place: name for place, name in (found | dict(self.matched)).items() if name}

    @cached_property
    def guessed(self) -> dict[int, str]:
        """Return the guesses, none of which takes a field from another column."""
        guess, guessed = guess_field if self.guesses_spelling else synonym_of, dict[int, str]()
        settled = {*self._certain, *self.matched, *self.bad_guesses}
        for place, header in enumerate(self.header):
            name = place not in settled and guess(header, self.fields)
            if name and (name in JOINED or name not in (self._certain | guessed).values()):
                guessed[place] = name
        return guessed

    @property
    def guesses(self) -> str:
        """Say in a sentence what was guessed, if anything was."""
        each = [f"“{self.header[p]}” as {field_label(name)}" for p, name in self.guessed.items()]
        return f"Read {', '.join(each)}." if each else ""

    def ignored(self) -> Iterator[str]:
        """Name the columns that are not read."""
        unknown, free = [], [name for name in self.fields if name not in self.read.values()]
        for place, header in enumerate(self.header):
            if place in self.bad_guesses:
                yield f"Ignored the column “{header}”, {self.bad_guesses[place]}"
            elif header and place not in self.read:
                guess = guess_field(header, [*free, *JOINED]) or nearest(header, free, 0.7)
                if guess and place not in self.matched:
                    yield f"Ignored the column “{header}”. Did you mean {guess}?"
                else:
                    unknown.append(f"“{header}”")
        if unknown:
            yield f"Ignored the {'columns' if unknown[1:] else 'column'} {', '.join(unknown)}."

    @property
    def faults(self) -> list[str]:
        """List what is wrong with the header. While anything is, no row is read."""
        names = list(self.read.values())
        twice = [n for n in dict.fromkeys(names) if names.count(n) > 1 and n not in JOINED]
        faults = [f"Two columns are both “{name}”. Rename or remove one." for name in twice]
        if "name" not in names and "id" not in names:
            faults.append("No column is headed “name”.")
        return faults

    def title(self, place: int) -> str:
        """Return what the file calls a column: its header, or else its number."""
        return "".join(self.header[place : place + 1])[:40] or str(place + 1)

    def texts(self, cells: Sequence[str]) -> dict[str, str]:
        """Return the text that a row gives for each field."""
        texts: dict[str, str] = {}
        for place, name in self.read.items():
            parts = filter(None, [texts.get(name), *cells[place : place + 1]])
            text = JOINED.get(name, "").join(parts)
            texts[name] = text if name in _FREE_TEXT else _value(text)
        return texts


def _value(text: str) -> str:
    """Tidy a number or a choice: round a computed whole number, and read a dash as empty."""
    if _NEARLY_WHOLE.fullmatch(text):
        return str(round(float(text.replace(",", "."))))
    return "" if text.lower() in _NOTHING else text


def field_label(field_name: str) -> str:
    return field_name.replace("_", " ")

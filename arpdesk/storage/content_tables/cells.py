"""The value of a field as the text of one cell, for every shape that fits in one."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from arpdesk.core.authoring.guide import IdChoices
from arpdesk.core.authoring.shapes import (
    Flag,
    ListOf,
    Number,
    OneOf,
    OptionalOf,
    Record,
    Shape,
    Table,
    Text,
)
from arpdesk.core.authoring.validation import MAX_ITEMS
from arpdesk.core.errors import Refusal
from arpdesk.core.field_io import Cell
from arpdesk.core.text import fold, join_list, look_up, split_list, whole_number
from arpdesk.storage.content_tables.names import Names
from arpdesk.storage.spreadsheets.cells import NEARLY_WHOLE, NOTHING
from arpdesk.storage.spreadsheets.numbers import number_in

_ANSWERS = dict.fromkeys(("yes", "y", "true", "1", "x", "✓", "✔"), True)
_ANSWERS |= dict.fromkeys(("no", "n", "false", "0", "✗"), False)
_SPELLED = {"one": 1, "two": 2}  # as in "Two-handed"
_TRAILING_NUMBER = re.compile(r"(.*\S) +([-+−]?\d{1,9})%?")


def fits(shape: Shape) -> bool:
    """Return whether a cell can hold any value of this shape."""
    match shape:
        case OptionalOf(inner):
            return fits(inner)
        case ListOf(Record(parts=parts)):  # each a name with some numbers, such as "Poison 3"
            first, *numbers = (_bare(part.shape) for part in parts.values())
            return _is_word(first) and all(_is_whole(number) for number in numbers)
        case ListOf(item):
            return _is_word(item) or _is_whole(item)
        case Table(key, value):
            return _is_word(key) and _is_whole(value)
    return isinstance(shape, Flag | Number) or _is_word(shape)


def is_number(shape: Shape) -> bool:
    shape = _bare(shape)
    is_numbered = isinstance(shape, OneOf) and all(isinstance(each, int) for each in shape.words)
    return is_numbered or isinstance(shape, Number)


def can_be_empty(shape: Shape) -> bool:
    """Return whether a value of this shape is ever written as an empty cell."""
    return isinstance(shape, Text | ListOf | Table | OptionalOf)


def is_empty(text: str) -> bool:
    return text.strip().lower() in NOTHING


def is_same(typed: str, cell: Cell) -> bool:
    """Return whether a text is this cell, as a spreadsheet program may have saved it."""
    return typed.strip().splitlines() == str(cell).strip().splitlines()


def _bare(shape: Shape) -> Shape:
    return shape.shape if isinstance(shape, OptionalOf) else shape


def _is_word(shape: Shape) -> bool:
    return isinstance(shape, Text | OneOf | IdChoices)


def _is_whole(shape: Shape) -> bool:
    return isinstance(shape, Number) and shape.whole


class Cells:
    """Writes values as cells and reads them back."""

    def __init__(self, names: Names) -> None:
        self.names = names
        self.worded: dict[str, int] = {}  # the texts from which only a number was taken

    def write(self, shape: Shape, value: Any) -> Cell:
        match _bare(shape):
            case _ if value is None:
                return ""
            case Flag():
                return "yes" if value else "no"
            case OneOf(words):
                return value if isinstance(value, int) else words[value]
            case IdChoices() as refers:
                return self.names.name(refers, value)
            case ListOf(item):
                return join_list(str(self.write(item, each)) for each in value)
            case Table(key):
                return join_list(f"{self.write(key, name)} {n}" for name, n in value.items())
            case Record(parts=parts):
                last = max(n for n, name in enumerate(parts) if name in value)
                given = list(parts.items())[: last + 1]
                cells = (self.write(p.shape, value.get(name, p.default)) for name, p in given)
                return " ".join(map(str, cells))
        cell: Cell = int(value) if isinstance(value, float) and value.is_integer() else value
        return cell

    def read(self, shape: Shape, text: str) -> Any:
        """Return the value in a cell that is not empty, or refuse. Its range is checked later."""
        match _bare(shape):
            case Number(whole=False):
                with suppress(ValueError):
                    return float(text.replace(",", ".").replace("−", "-"))
                return self.number(text)
            case Number():
                return self.number(text)
            case Flag():
                if text.lower() not in _ANSWERS:
                    raise Refusal(f"“{text[:100]}” is neither yes nor no.")
                return _ANSWERS[text.lower()]
            case OneOf() as choice:
                return self._choice(choice, text)
            case IdChoices() as refers:
                return self.names.id(refers, text)
            case ListOf(item):
                return [self.read(item, each) for each in self._items(item, text)]
            case Table(key):
                return dict(self._pair(key, each) for each in self._items(key, text))
            case Record(parts=parts):
                name, numbers = _name_and_numbers(text, len(parts) - 1)
                first = self.read(next(iter(parts.values())).shape, name)
                return dict(zip(parts, [first, *numbers], strict=False))
        return text

    def suggestions(self, shape: Shape) -> Sequence[str]:
        """Return the words that can be typed in a cell, if there is only a set of them."""
        match _bare(shape):
            case Flag():
                return "yes", "no"
            case OneOf(words):
                return list(words.values())
            case IdChoices() as refers:
                return [self.names.name(refers, id) for id in refers.choices(self.names.library)]
            case ListOf(inner) | Table(inner):
                return self.suggestions(inner)
            case Record(parts=parts):
                return self.suggestions(next(iter(parts.values())).shape)
        return ()

    def number(self, text: str, field: str = "", unit: str = "") -> int:
        """Return the one whole number in a text, which may have words around it."""
        if NEARLY_WHOLE.fullmatch(text):
            return round(float(text.replace(",", ".")))
        tidy = re.sub(r"^[$£€] ?", "", " ".join(text.split()).replace("–", "-"))
        if re.search(r"\d[-−]$", tidy):
            raise Refusal(f"“{text[:100]}” has a minus sign at its end. Put it first.")
        digits, says_more = number_in(tidy, field, unit)
        number = whole_number(digits.lower().removesuffix(unit))
        return self.worded.setdefault(text, number) if says_more else number

    def _choice(self, choice: OneOf, text: str) -> Any:
        by_word = {str(value): value for value in choice.words}
        by_word |= {word: value for value, word in choice.words.items()}
        if is_number(choice):
            text = str(_SPELLED.get(fold(text).partition(" ")[0]) or self.number(text))
        return look_up(text, by_word, "choice")

    def _pair(self, key: Shape, text: str) -> tuple[Any, int]:
        name, numbers = _name_and_numbers(text, 1)
        if not numbers:
            raise Refusal(f"“{text[:100]}” needs a number after it.")
        return self.read(key, name), numbers[0]

    def _items(self, item: Shape, text: str) -> list[str]:
        """Split a list at commas, semicolons, line ends and "or", but not within a known name."""

        def is_known(name: str) -> bool:
            return isinstance(item, IdChoices) and self.names.knows(item, name)

        def split(part: str) -> list[str]:
            is_whole = is_known(part) or isinstance(item, Text)
            return [part] if is_whole else re.split(r"; *| or |^or | / ", part)

        listed = [text] if is_known(text) else split_list(", ".join(text.splitlines()))
        items = [each.strip() for part in listed for each in split(part) if not is_empty(each)]
        if len(items) > MAX_ITEMS:
            raise Refusal(f"must have at most {MAX_ITEMS} items.")
        return items


def _name_and_numbers(text: str, maximum: int) -> tuple[str, list[int]]:
    """Split a text like "Poison 3" into the name and at most so many numbers that follow it."""
    numbers: list[int] = []
    while len(numbers) < maximum and (found := _TRAILING_NUMBER.fullmatch(text[:600])):
        text, numbers = found[1], [whole_number(found[2]), *numbers]
    return text, numbers

"""The named fields of a character, which `arpdesk new` and a spreadsheet's columns set."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from arpdesk.core.character import Character
from arpdesk.core.content import E, Entry, Library
from arpdesk.core.errors import Faults, Refusal
from arpdesk.core.ledger import MAX_MONEY
from arpdesk.core.text import look_up, split_list, whole_number

MAX_ONE_BY_ONE = 100
Pile = tuple[Entry, int]
FieldValue = str | float | Entry | list[str] | list[Entry] | list[Pile] | None


class Field(NamedTuple):
    """How one named field of a character is read, and how it is set from text."""

    get: Callable[[Any], FieldValue]
    set: Callable[[Any, str, Library], None]  # replaces what was there
    clears: bool = False  # whether an empty cell empties it, or leaves it as it is
    # It refuses if this character, which is no longer new, must keep the value that it has.
    settled: Callable[[Any], None] | None = None


def plain(name: str, read: Callable[[str], object] = str, clears: bool = False) -> Field:
    """Return a field for the attribute `name`, whose text `read` turns into its value."""

    def set_(character: Character, text: str, _library: Library) -> None:
        character.__pydantic_validator__.validate_assignment(character, name, read(text))

    return Field(lambda character: getattr(character, name), set_, clears)


def word(name: str, words: Iterable[str]) -> Field:
    """Return a field that holds one of these words."""
    return plain(name, lambda text: look_up(text, {each: each for each in words}, name))


def flag(name: str) -> Field:
    """Return a field that holds yes or no."""
    answers = {"yes": True, "no": False, "true": True, "false": False}
    setter = plain(name, lambda text: look_up(text, answers, "answer")).set
    return Field(lambda character: "yes" if getattr(character, name) else "no", setter)


def one_of(name: str, kind: type[Entry]) -> Field:
    """Return a field that holds the id of one entry of this kind, or nothing."""

    def choose(character: Character, text: str, library: Library) -> None:
        character.choose(name, library.find(text, kind) if text else None)

    return Field(lambda character: character.content.get(getattr(character, name)), choose, True)


def money() -> Field:
    """Return the field for the purse. Setting it writes a line for the difference."""

    def set_(character: Character, text: str, _library: Library) -> None:
        change = number_between(text, 0, MAX_MONEY) - character.money
        character.transact(character.currency, change, "In the purse")

    return Field(lambda character: character.money, set_)


def entries(text: str, kind: type[E], library: Library) -> list[E]:
    """Return the entries that a list of names or ids, separated by commas, names."""
    return _find_all(split_list(text), kind, library)


def piles(text: str, kind: type[Entry], library: Library) -> Counter[str]:
    """Return how many of each entry a list names, by id. "Rope ×3" names three."""
    named = library.counted(text, kind)
    found = _find_all([name for name, _ in named], kind, library)
    counts: Counter[str] = Counter()
    for entry, (_, count) in zip(found, named, strict=True):
        counts[entry.id] += count
    return counts


def _find_all(names: list[str], kind: type[E], library: Library) -> list[E]:
    """Return the entry of each name, or refuse with every name that is unknown."""
    found, faults = [], Faults()
    for name in names:
        with faults.collecting():
            found.append(library.find(name, kind))
    faults.refuse()
    return found


def pile_sizes(count: int, piles_up: bool) -> list[int]:
    """Return how `count` new things are stored: as one pile, or else one by one."""
    if not piles_up and count > MAX_ONE_BY_ONE:
        raise Refusal(f"at most {MAX_ONE_BY_ONE} of one thing can be given.")
    return [count] if piles_up else [1] * count


def number_between(text: str, minimum: int, maximum: int) -> int:
    """Return the whole number in the text, and refuse one outside the range."""
    if not minimum <= (value := whole_number(text)) <= maximum:
        raise Refusal(f"it must be from {minimum} to {maximum}.")
    return value

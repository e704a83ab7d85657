"""A named field of a character, as `arpdesk new` and a spreadsheet's column give it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeVar, cast

from arpdesk.core.content import Entry, Library
from arpdesk.core.errors import Faults, Refusal
from arpdesk.core.text import look_up, split_list, whole_number

E = TypeVar("E", bound=Entry)
Pile = tuple[Entry, int]
Held = str | float | Entry | list[str] | list[Entry] | list[Pile] | None
_PILE = re.compile(r"(.+?)(?:(?: ?×| x) ?([1-9]\d{0,5}))?")


class Field(NamedTuple):
    get: Callable[[Any], Held]
    set: Callable[[Any, str, Library], None]  # replaces what was there
    clears: bool = False  # whether an empty cell empties it, or leaves it as it is


def plain(name: str, read: Callable[[str], object] = str, clears: bool = False) -> Field:
    def set_(character: Any, text: str, _library: Library) -> None:
        character.__pydantic_validator__.validate_assignment(character, name, read(text))

    return Field(lambda character: getattr(character, name), set_, clears)


def word(name: str, words: Iterable[str]) -> Field:
    return plain(name, lambda text: look_up(text, {each: each for each in words}, name))


def flag(name: str) -> Field:
    answers: Mapping[str, bool] = {"yes": True, "no": False, "true": True, "false": False}
    setter = plain(name, lambda text: look_up(text, answers, "answer")).set
    return Field(lambda character: "yes" if getattr(character, name) else "no", setter)


def one_of(name: str, kind: type[Entry]) -> Field:
    def choose(character: Any, text: str, library: Library) -> None:
        character.choose(name, library.find(text, kind) if text else None)

    return Field(lambda character: character.content.get(getattr(character, name)), choose, True)


def entries(text: str, kind: type[E], library: Library) -> list[E]:
    return _found(split_list(text), kind, library)


def piles(text: str, kind: type[Entry], library: Library) -> Counter[str]:
    """How many of each entry a list names. "Rope ×3" is three."""
    items = [_PILE.fullmatch(item) for item in split_list(text)]
    named = [(item[1], int(item[2] or 1)) for item in items if item]
    counts: Counter[str] = Counter()
    for entry, (_, count) in zip(_found([n for n, _ in named], kind, library), named, strict=True):
        counts[entry.id] += count
    return counts


def _found(names: list[str], kind: type[E], library: Library) -> list[E]:
    found, faults = [], Faults()
    for name in names:
        with faults.collecting():
            found.append(library.find(name, kind))
    faults.refuse()
    return found


def one_by_one(count: int) -> range:
    """For things that do not pile up, and so are held one by one."""
    if count > 100:
        raise Refusal("at most 100 of one thing can be given.")
    return range(count)


def gear(kind: type[Entry], place: str, but: tuple[type[Entry], ...] = ()) -> Field:
    """A `LedgerCharacter`'s things of one kind in one place. Those that it has already are kept."""

    def held(member: Any) -> list[tuple[Any, Any]]:
        return [each for each in member.owned(kind, place) if not isinstance(each[1], but)]

    def own(member: Any, text: str, library: Library) -> None:
        wanted = piles(text, kind, library)
        for owned, thing in held(member):
            owned.count = wanted[thing.id] if thing.piles_up else min(1, wanted[thing.id])
            wanted[thing.id] -= owned.count
        member.gear = [owned for owned in member.gear if owned.count]
        for id, count in (+wanted).items():
            thing = cast(Any, library[id])
            for each in [count] if thing.piles_up else [1 for _ in one_by_one(count)]:
                member.acquire(thing, place)
                member.gear[-1].count = each

    return Field(lambda member: [(t, o.count) for o, t in held(member)], own, True)


def number_between(text: str, minimum: int, maximum: int) -> int:
    if not minimum <= (value := whole_number(text)) <= maximum:
        raise Refusal(f"it must be from {minimum} to {maximum}.")
    return value

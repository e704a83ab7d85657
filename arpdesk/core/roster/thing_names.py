"""Reads how people name things and say how many, as in "3 wolf pelts" or "Rope ×2"."""

import re
from collections.abc import Iterable

from arpdesk.core.errors import Refusal
from arpdesk.core.model import LARGEST
from arpdesk.core.text import fold, whole_number

# It matches a count and the space after it. A sign is taken too, so that it can be refused.
COUNT_FIRST = re.compile(r"(?i)(?P<count>[-−+]?\d[\d,.]*|an?|all)(?: ?[x×])? ")
_COUNT_LAST = re.compile(r"(?i)(?: ?×| x) ?(?P<count>\d+)$")
# What follows a number that is a size, as in "10 foot pole" or "50 ft of rope". A plural after the
# unit, as in "3 pound cakes", makes the number a count.
_UNITS = "foot|feet|ft|inch|yard|yd|meter|metre|m|cm|pound|lbs?|ounce|oz|kg|gallon|pint|liter|litre"
_MEASURE = re.compile(rf"(?i)(?:{_UNITS})\.? (?:of .+|.*(?:[^s]|ss))")
_PLURALS = (("s$", ""), ("(?<=[sxzho])es$", ""), ("ies$", "y"), ("ves$", "f"), ("ves$", "fe"))


def with_count(name: str, count: int) -> str:
    """Return a name as lists show it, such as "Rope" or "Rope ×2"."""
    return f"{name} ×{count}" if count > 1 else name


def split_count(text: str, names: Iterable[str]) -> tuple[str, int | None]:
    """Return the name and the count in a text. The count is None for "all".

    A text that is one of `names` has no count, so that "7 league boots" can be one pair.
    """
    text, names = " ".join(text.split()), list(names)
    match, last = COUNT_FIRST.match(text), _COUNT_LAST.search(text)
    if not match or (last and "×" in last[0]) or _is_a_size(match, names):
        match = last
    if not match or same_names(text, names):
        return text, 1
    name, typed = text[: match.start()] + text[match.end() :], match["count"].lower()
    if typed.isalpha():
        return name, None if typed == "all" else 1
    if not 1 <= (count := whole_number(typed)) <= LARGEST:
        raise Refusal(f"A count must be from 1 to {LARGEST:,}.")
    return name, count


def _is_a_size(number: re.Match[str], names: Iterable[str]) -> bool:
    rest = number.string[number.end() :]
    is_bare = number[0].strip()[-1].isdecimal()
    return is_bare and bool(_MEASURE.fullmatch(rest)) and not same_names(rest, names)


def same_names(text: str, names: Iterable[str]) -> list[str]:
    """Return the names that the text spells out: exactly, or else apart from plurals."""
    wanted, distinct = _words(text), dict.fromkeys(names)
    return [name for name in distinct if fold(name) == fold(text)] or [
        name
        for name in distinct
        if len(words := _words(name)) == len(wanted) and all(map(set.intersection, words, wanted))
    ]


def names_with(text: str, names: Iterable[str]) -> list[str]:
    """Return the names that hold every word of the text, as "Healing potion" holds "potions"."""
    wanted = _words(text)
    forms = {name: set().union(*_words(name)) for name in names}
    return [name for name in forms if wanted and all(word & forms[name] for word in wanted)]


def _words(text: str) -> list[set[str]]:
    """Return each word of a text, together with whatever it could be the plural of."""
    return [
        {word, *(re.sub(plural, singular, word) for plural, singular in _PLURALS)}
        if word.endswith("s")
        else {word}
        for word in re.sub("['’]", "", fold(text)).split()
    ]

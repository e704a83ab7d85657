"""Small helpers for reading and writing what people type."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

from arpdesk.core.errors import Refusal

T = TypeVar("T")

_ACCENTS = re.compile("[\u0300-\u036f]")
_WHOLE_NUMBER = re.compile(r"([-+]?(?:\d{1,9}|\d{1,3}(?:[,\s]\d{3}){1,2}))(?:[.,]0{1,2})?")


class NotANumber(Refusal):
    """A refusal of text where a whole number belongs."""


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Return text as it is compared: without case or accents, and with _ and - as spaces."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return " ".join(bare.replace("_", " ").replace("-", " ").split())


def singular(word: str) -> str:
    """Return enough of a plural to search for its singular: "wolves" leaves "wol"."""
    return re.sub(r"(?<=..)([vi]?e)?s$", "", word)


def natural_order(name: str) -> list[tuple[int, str]]:
    """Return a key that sorts "Room 2" before "room 10"."""
    parts = re.split(r"([0-9]+)", fold(name))
    digits = (part.lstrip("0") for part in parts)
    return [(len(d), d) if n % 2 else (0, parts[n]) for n, d in enumerate(digits)]


def number(value: int) -> str:
    """Return a number as text, with a true minus sign."""
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    """Return a number as text with its sign, as in "+2"."""
    return f"{value:+}".replace("-", "−")


def counted(count: int, noun: str, plural: str = "") -> str:
    """Return a count with its noun, as in "1 round" or "3 rounds"."""
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def named_or_counted(names: Sequence[str], noun: str, max_named: int = 1) -> str:
    """Return the names if there are only a few, or else their count, as in "7 characters"."""
    return ", ".join(names) if 0 < len(names) <= max_named else counted(len(names), noun)


def titled(word: object) -> str:
    """Return an id as a label: "damage_type" becomes "Damage type"."""
    text = str(word).replace("_", " ")
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    """Return the text with a capital letter and a full stop. Empty text stays empty."""
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) or not text else ".")


def whole_number(text: str) -> int:
    """Return the number that a person or a spreadsheet wrote, such as "1,200" or "12.0"."""
    if text.isdecimal() and len(text) < 10:
        return int(text)
    cleaned = text.strip().replace("−", "-")
    if re.fullmatch(r"-?\d(\.\d{1,15})?[eE]\+0\d", cleaned):  # as a spreadsheet may save it
        cleaned = str(Fraction(cleaned))
    if not (match := _WHOLE_NUMBER.fullmatch(cleaned)):
        raise NotANumber(f"“{text[:100]}” is not a whole number of at most nine digits.")
    return int(re.sub(r"[,\s]", "", match[1]))


def sum_or_change(text: str, present: int) -> int:
    """Return what was typed in a number box: "120", a sum like "150-35", or a change like "-35"."""
    terms = re.findall(r"([-+]?)([^-+]*)", typed := text.replace("−", "-").strip())[:-1]
    if not terms or len(terms) > 20:
        raise Refusal("Type a number, a sum such as 150-35, or a change such as -35.")
    total = sum(whole_number(sign + digits.strip()) for sign, digits in terms)
    return present + total if typed[0] in "-+" else total


def split_list(text: str) -> list[str]:
    """Return the items of a list that commas separate. An item may be in quotes."""
    if len(text) > 60_000:
        raise Refusal("the list is too long.")
    [items] = csv.reader([" ".join(text.splitlines())], skipinitialspace=True)
    return [item.strip() for item in items if item.strip()]


def join_list(items: Iterable[str]) -> str:
    """Return the items as one text that `split_list` reads back."""

    def quoted(item: str) -> str:
        return '"{}"'.format(item.replace('"', '""')) if "," in item or '"' in item else item

    return ", ".join(map(quoted, items))


def look_up(text: str, choices: Mapping[str, T], what: str) -> T:
    """Return the choice that the text names, or refuse and suggest the nearest one."""
    wanted = fold(text)
    for name, choice in choices.items():
        if fold(name) == wanted:
            return choice
    raise Refusal(f"there is no {what} “{text[:100]}”. {suggest(text, choices)}".strip())


def nearest(text: str, names: Iterable[str], alike: float = 0.6) -> str | None:
    """Return the name most like the text, or None if none is as `alike` as that."""
    import difflib

    known = {fold(name): name for name in reversed(list(names))}
    close = difflib.get_close_matches(fold(text[:200]), known, 1, alike)
    return known[close[0]] if close else None


def suggest(text: str, names: Iterable[str]) -> str:
    """Return a sentence that offers the nearest name, or all of them if there are few."""
    known: dict[str, str] = {}
    for name in names:
        known.setdefault(fold(name), name)
    if guess := nearest(text, known.values()):
        return f"Did you mean {guess}?"
    return f"Choose from: {', '.join(known.values())}." if 0 < len(known) <= 30 else ""


def escape_markdown(text: str) -> str:
    """Return the text as one line that Markdown shows literally."""
    line = re.sub(r"([\\`*_\[\]<>#|~&@$])", r"\\\1", " ".join(text.splitlines()).strip())
    return re.sub(r"^(\d{1,9}(?=[.)](?: |$))|(?=[-+]+(?: |$)))", r"\1\\", line)  # or a list starts


def percent(chance: Fraction | float) -> str:
    """Return a chance as a percentage. Only a certainty is written as 0% or 100%."""
    rounded = round(chance * 100)
    if chance and not rounded:
        return "<1%"
    return ">99%" if chance < 1 and rounded == 100 else f"{rounded}%"


def halves(amount: float) -> str:
    """Return an amount that may end in a half, such as "4½"."""
    whole, half = divmod(round(abs(amount) * 2), 2)
    return ("−" if amount < 0 else "") + (f"{whole:,}" if whole or not half else "") + "½" * half

"""The number in a cell that also has words, such as "68 (8d10 + 24)", "30 ft." or "Lvl 4"."""

import re
from contextlib import suppress
from typing import NamedTuple

from arpdesk.core import dice
from arpdesk.core.errors import Refusal
from arpdesk.core.text import fold, whole_number
from arpdesk.storage.spreadsheets.headers import SYNONYMS

_NUMBER = r"[-−+]?(?:\d{1,3}(?:[, ]\d{3})+(?!\d)|\d+)(?:\.0+(?!\d))?"
_PARTS = re.compile(rf"(?s)(?P<before>[^\d]{{0,30}}?)(?P<number>{_NUMBER})(?P<after>.*)")
_AVERAGE = re.compile(r"(?i)\d*d\d+[-−+\dd ]* \((\d+) ?[a-z]{0,3}\)")  # as in "4d8+4 (22 hp)"
_POINTED = re.compile(r"[1-9]\d{0,2}\.\d{3}")  # as in "1.200"
_NOT_ONE_NUMBER = {
    "a roll": re.compile(r"(?i) ?d ?\d"),
    "a range": re.compile(r"(?i) ?[^\W\d]{0,4}\.? ?(?:[-–—~]|\.\.|to|or) ?\d"),
    "a fraction, or two numbers": re.compile(r"[.,]\d| ?[/½¼¾]|[,;]? +\d"),
    "a sum": re.compile(r"(?i) ?[+*×x] ?\d"),
    "a share or a multiple": re.compile(r"(?i) ?(?:%|(?:k|hundred|thousand|million|dozen|hd)\b)"),
}
_LENGTHS = {
    "ft": ("ft", "feet", "foot", "'", "’", "′"),
    "m": ("m", "meter", "meters", "metre", "metres"),
    "squares": ("sq", "square", "squares", "hexes"),
    "yards": ("yd", "yds", "yards"),
}
_ORDINALS = ("", "st", "nd", "rd", "th")
_HEDGES = ("~", "≈", "about", "approx", "ca", "avg", "average", "max", "walk", "fly", "swim")


class Number(NamedTuple):
    """The number that a cell gives."""

    text: str
    says_more: bool = False  # whether the cell says anything besides the number and its unit


def number_in(cell: str, field: str, unit: str) -> Number:
    """Return a cell's plain number, or refuse if it could mean several.

    A cell with no plain number comes back as it is, for its field to read or refuse.
    """
    if cell.isdigit():
        return Number(cell)
    with suppress(Refusal):
        whole_number(cell.lower().removesuffix(unit))
        return Number(cell)
    if _POINTED.fullmatch(cell):
        raise Refusal(f"“{cell}” is ambiguous, as its point may mark thousands. Give only digits.")
    cell = " ".join(cell.split())  # a web page's spaces may be of another kind
    if average := _AVERAGE.fullmatch(cell):
        return Number(average[1], says_more=True)
    if not (parts := _PARTS.fullmatch(cell)) or re.fullmatch(r"[\d.,]*½?", cell):
        return Number(cell)
    before, number, after = parts.groups()
    if before.lower() == "d":
        before, after = "", cell
    elif after.replace(" ", "") == f"/{number}":  # as in "45/45", at full health
        after = ""
    labels = {fold(field), *SYNONYMS.get(fold(field), ()), *_LENGTHS.get(unit, ()), ""}
    if _bare(before) not in (*labels, *_HEDGES):
        return Number(cell)
    for what, pattern in _NOT_ONE_NUMBER.items():
        if pattern.match(after):
            raise Refusal(f"“{cell[:100]}” is ambiguous, as it is {what}. Give one number.")
    _check_unit(cell, after, unit)
    words = _bare(re.sub(rf"(?i)^(?:{'|'.join(_ORDINALS)})\b", "", after))
    return Number(number, _bare(before) not in labels or words not in (*labels, *_ORDINALS))


def average_of(cell: str) -> Number | None:
    """Return the average of a roll such as "2d8+2", rounded down, if the cell is one."""
    with suppress(Refusal):
        terms = dice.parse(cell)
        if any(term.sides for term in terms):
            doubled = sum(t.sign * t.size * (t.sides + 1 if t.sides else 2) for t in terms)
            return Number(str(max(1, doubled // 2)), says_more=True)
    return None


def _bare(words: str) -> str:
    return fold(words.strip(" .:=")).strip(" .")


def _check_unit(cell: str, after: str, unit: str) -> None:
    """Refuse a length in another unit than the field's, which would give the wrong number."""
    word = re.split(r"[ .,;(]", after.strip().lower())[0]
    if unit in _LENGTHS and any(word in words for each, words in _LENGTHS.items() if each != unit):
        raise Refusal(f"“{cell[:100]}” is not in {unit}. Give the number of {unit}.")

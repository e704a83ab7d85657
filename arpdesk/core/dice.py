"""Dice notation: sums of dice and numbers, such as 2d4+3 or d20 - 1d6."""

import random
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

from arpdesk.core.errors import Refusal
from arpdesk.core.text import look_up, number

MAX_LETTERS = 100
MAX_DICE = 100
MAX_SIDES = 1000
_TERM = r"(?:(\d{0,6}) *d(\d{1,6}|%)|(\d{1,6}))"


class Term(NamedTuple):
    """One part of a sum: some dice, or a plain number if `sides` is 0."""

    sign: int
    size: int  # how many dice, or the number itself
    sides: int = 0
    name: str = ""  # of the attribute that the number is


def parse(notation: str) -> list[Term]:
    """Return the terms of a sum such as "2d4+3", and refuse anything else."""
    if len(notation) > MAX_LETTERS:
        raise Refusal(f"Dice notation is at most {MAX_LETTERS} characters long.")
    text = notation.strip().lower().replace("−", "-")
    if not re.fullmatch(rf"[-+]? *{_TERM}(?: *[-+] *{_TERM})*", text):
        raise Refusal("Write dice as a sum, such as 2d4+3.")
    terms = []
    for sign, count, sides, constant in re.findall(rf"([-+]?) *{_TERM}", text):
        if sides and not 1 <= (faces := 100 if sides == "%" else int(sides)) <= MAX_SIDES:
            raise Refusal(f"A die has from 1 to {MAX_SIDES} sides.")
        size = int(constant or count or 1)
        terms.append(Term(-1 if sign == "-" else 1, size, faces if sides else 0))
    return _within_the_limit(terms)


def parse_with_names(notation: str, attributes: Mapping[str, tuple[str, int]]) -> list[Term]:
    """Return the terms of a sum such as "d20+strength", given each name's label and value."""
    if not 0 < len(notation.strip()) <= MAX_LETTERS:
        return parse(notation)  # which refuses it
    terms = []
    for sign, part in re.findall(r"([-+−]?)([^-+−]*)", notation.strip())[:-1]:
        if re.fullmatch(r"(?i) *(?:\d.*|d[\d%].*)?", part):
            terms += parse(sign + part)
        else:
            label, value = look_up(part.strip(), attributes, "attribute")
            terms.append(Term(-1 if (value < 0) != (sign not in "+") else 1, abs(value), 0, label))
    return _within_the_limit(terms)


def _within_the_limit(terms: list[Term]) -> list[Term]:
    if sum(term.size for term in terms if term.sides) > MAX_DICE:
        raise Refusal(f"At most {MAX_DICE} dice are rolled at once.")
    return terms


def roll(notation: str, chance: random.Random | None = None) -> tuple[int, str]:
    """Return the total, and the sum written out, as in "2d4 (2, 3) + 3 = 8"."""
    return total_of(
        parse(notation), lambda n, sides: [(chance or random).randint(1, sides) for _ in range(n)]
    )


def total_of(terms: Iterable[Term], dice: Callable[[int, int], Sequence[int]]) -> tuple[int, str]:
    """Return a total and its sum in words. `dice` gives the faces of so many dice of a size."""
    total, parts = 0, []
    for sign, size, sides, name in terms:
        faces = dice(size, sides) if sides and size else []
        total += sign * (sum(faces) if sides else size)
        written = f"{size}d{sides} ({', '.join(map(str, faces))})" if sides else f"{size} {name}"
        parts.append(f"{'−' if sign < 0 else '+'} {written.strip()}")
    return total, f"{' '.join(parts).removeprefix('+ ')} = {number(total)}"


@cache
def chances(count: int, sides: int) -> dict[int, Fraction]:
    """Return the exact chance of each total when `count` dice are rolled."""
    ways = Counter({0: 1})
    for _ in range(count):
        before, ways = ways, Counter()
        for total, face in product(before, range(1, sides + 1)):
            ways[total + face] += before[total]
    return {total: Fraction(n, sides**count) for total, n in ways.items()}

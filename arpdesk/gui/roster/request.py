"""A search of the bestiary may be a whole order: "six goblins, levels 2 to 4"."""

import re
from typing import NamedTuple

_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_COUNTS = {word: count for count, word in enumerate(_WORDS.split(), 1)}
_COUNT = re.compile(rf"\s*(\d{{1,6}}|{'|'.join(_COUNTS)})\s*[x×]?\s")
_SPAN = re.compile(r"(?:\b(?:of|at) )?\b(?:levels?|lvl|xp|points?)\b\s*(\d{0,6})\D*(\d{0,6})")


class Request(NamedTuple):
    words: str
    how_many: int | None
    span: tuple[int, int] | None


def request_in(text: str) -> Request:
    rest, how_many, span = text[:200].lower(), None, None
    if counted := _COUNT.match(rest):
        rest, how_many = rest[counted.end() :], _COUNTS.get(counted[1]) or int(counted[1])
    if spanned := _SPAN.search(rest):
        rest = rest[: spanned.start()]
        span = (int(spanned[1]), int(spanned[2] or spanned[1])) if spanned[1] else None
    return Request(rest.partition(",")[0], how_many, span)

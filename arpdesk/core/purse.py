"""Reading what is typed into a purse, such as "-35 potions"."""

import re

from arpdesk.core.errors import Refusal
from arpdesk.core.text import sum_or_change

_NUMBER = r"\d[\d,.]*+(?:\s\d{3}\b)*+"
_TYPED = re.compile(
    rf"(?P<sum>[-+−]?\s*+{_NUMBER}(?:\s*+[-+−]\s*+{_NUMBER})*+)"
    r"(?::?\s++(?![*/×x]\s*\d|[-+−]$)[-:\s]*(?P<reason>.*))?"
)


def typed_change(text: str, present: int) -> tuple[int, str]:
    """Return the change and the reason in "+40", "-35 potions", "150-35" or "150"."""
    if not (typed := _TYPED.fullmatch(text := " ".join(text.split()))):
        raise Refusal(
            f"“{text[:100]}” is not an amount. Type a change such as +40 or -35 potions, "
            "or a new total such as 150 or 150-35."
        )
    if typed["reason"] and (spaced := re.search(r"(\d+) (\d{3})$", typed["sum"])):
        first, second = spaced.groups()
        raise Refusal(
            f"“{spaced[0]}” could be one number or two. "
            f"Type {first},{second} or “{first} for {second}”."
        )
    return sum_or_change(typed["sum"].rstrip(",."), present) - present, typed["reason"] or ""

"""Reads a list of loot, such as "Dagger, 3 wolf pelts, 35 coins"."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from arpdesk.core.content import Thing
from arpdesk.core.errors import Faults, Refusal
from arpdesk.core.roster.thing_names import same_names, split_count
from arpdesk.core.text import split_list, whole_number

MAX_NAME = 100
MAX_THINGS = 200
_MONEY = re.compile(r"(?i)(\d[\d,. ]*?) ?(?:money|silver|coins?|gold(?: coins?| pieces?)?|gp)?")


class Loot(NamedTuple):
    """Things with their counts, and an amount of money if the list names one."""

    things: list[tuple[Thing, int]]
    money: int | None


def read_loot(text: str, things: Iterable[Thing], new_item: Callable[[str], Thing]) -> Loot:
    """Read loot. A name that none of `things` has becomes a plain item, which `new_item` makes."""
    known: dict[str, Thing] = {}
    for thing in things:
        known.setdefault(thing.name, thing)
        known.setdefault(thing.id, thing)
    # The comma of "1,200 coins" separates nothing.
    items = split_list(re.sub(r"(?<=\d),(?=\d{3}\b)", "", text))
    if len(items) > MAX_THINGS:
        raise Refusal(f"it has more than the limit of {MAX_THINGS} different things.")
    found, money, faults = dict[str, tuple[Thing, int]](), None, Faults()
    for item in items:
        with faults.collecting():
            if item not in known and (coins := _MONEY.fullmatch(item)):
                money = (money or 0) + whole_number(coins[1])
                continue
            name, count = split_count(item, known)
            if not count or len(name) > MAX_NAME or not any(map(str.isalpha, name)):
                raise Refusal(f"“{item[:40]}” needs a count and a short name, like “3 wolf pelts”.")
            if not (same := same_names(name, known)):
                known[name] = new_item(name[0].upper() + name[1:])
            thing = known[same[0] if same else name]
            found[thing.id] = thing, count + found.get(thing.id, (thing, 0))[1]
    faults.refuse()
    return Loot(list(found.values()), money)

"""Combatants' names, which must not tell the players who is hidden or disguised."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from arpdesk.core.combat.fight import Fight, Fighter


def number_in(name: str, sheet_name: str) -> int:
    """Return 2 for "Goblin 2" of the sheet "Goblin", and 0 for a name of any other shape."""
    match = re.fullmatch(re.escape(sheet_name) + r" (\d{1,9})", name)
    return int(match[1]) if match else 0


def next_numbered(fight: Fight[Any], sheet_name: str) -> str:
    highest = max((number_in(other.name, sheet_name) for other in fight.fighters), default=0)
    return f"{sheet_name} {highest + 1}"


def renumbering(fight: Fight[Any], appearing: Collection[str]) -> Iterator[tuple[Fighter, str]]:
    """Yield the new names that give hidden copies the highest numbers, so that no gap shows.

    A combatant that the players have already met keeps its number.
    """
    copies: dict[str, list[tuple[int, Fighter]]] = defaultdict(list)
    for fighter in fight.fighters:
        is_new = fight.status == "prepared" or fighter.hidden or fighter.id in appearing
        sheet_name = fight.cast[fighter.cast].name
        if is_new and not fighter.was_seen and (number := number_in(fighter.name, sheet_name)):
            copies[sheet_name].append((number, fighter))
    for sheet_name, numbered in copies.items():
        numbered.sort(key=lambda each: (each[1].hidden, each[0]))
        for new, (old, fighter) in zip(sorted(n for n, _ in numbered), numbered, strict=True):
            if new != old:
                yield fighter, f"{sheet_name} {new}"


def rename(fight: Fight[Any], names: Iterable[tuple[Fighter, str]]) -> None:
    """Give combatants new names. A summon such as "Orc's Wolf" follows its owner's."""
    owners = {}
    for fighter, name in names:
        owners[fighter.name], fighter.name = name, name
    for other in fight.fighters:
        owner, _, rest = other.name.rpartition("'s ")
        if owner in owners and other.name not in owners.values():
            other.former_names += (other.name,)
            other.name = f"{owners[owner]}'s {rest}"


def with_present_names(text: str, fighters: Iterable[Fighter]) -> str:
    """Replace these combatants' former names in a text with the names that they have now."""
    fighters = list(fighters)
    names = {former: each.name for each in fighters for former in each.former_names}
    if not names:
        return text
    names |= {each.name: each.name for each in fighters}  # so "Orc" is not found in "Orc 2"
    any_name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{any_name})(?!\w)", lambda match: names[match[0]], text)

"""Combatants' names, which must not tell the players who is hidden or disguised."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

from arpdesk.engine.fight import AnyCombatant, AnyFight
from arpdesk.engine.table import Log

_NUMBER = re.compile(r" (\d{1,9})$")


@lru_cache(maxsize=1024)  # a forecast asks for each name in each fight
def stem(name: str) -> str:
    """Return a name without its number, so "Goblin" for both "Goblin 2" and "Goblin"."""
    return _NUMBER.sub("", name)


def number_in(name: str, sheet_name: str) -> int:
    """Return 2 for "Goblin 2" of the sheet "Goblin", and 0 for a name of any other shape."""
    match = _NUMBER.search(name)
    return int(match[1]) if match and name[: match.start()] == stem(sheet_name) else 0


def for_a_copy(fight: AnyFight, sheet_name: str, is_alone: bool) -> str:
    """Return the name of a new copy. The only one of its kind keeps its sheet's name."""
    plain = stem(sheet_name)
    kin = [other for other in fight.combatants if stem(other.name) == plain]
    is_free = all(other.name != sheet_name for other in kin)
    if is_free if plain != sheet_name else is_alone and not kin:
        return sheet_name
    # A copy without a number is about to become the first.
    numbers = (number_in(other.name, plain) or int(not other.character_id) for other in kin)
    return f"{plain} {max(numbers, default=0) + 1}"


def following(name: str, old_sheet_name: str, new_sheet_name: str) -> str:
    """Return a combatant's name after its sheet's has changed. A number or a disguise stays."""
    if name == old_sheet_name:
        return new_sheet_name
    number = number_in(name, old_sheet_name)
    return f"{stem(new_sheet_name)} {number}" if number else name


def _firsts(fight: AnyFight) -> Iterator[tuple[AnyCombatant, str]]:
    """Yield "Goblin 1" for a copy that is no longer alone, unless that would betray the others."""
    names = {each.name for each in fight.combatants}
    copies = [each for each in fight.combatants if not each.character_id]
    for first in copies:
        if first.name == fight.sources[first.source_key].name and f"{first.name} 1" not in names:
            others = (other for other in copies if number_in(other.name, first.name))
            if stem(first.name) == first.name and any(first.hidden or not o.hidden for o in others):
                yield first, f"{first.name} 1"


def _renumbering(fight: AnyFight, appearing: Collection[str]) -> Iterator[tuple[AnyCombatant, str]]:
    """Yield the new names that give hidden copies the highest numbers, so that no gap shows.

    A combatant that the players have already met keeps its number.
    """
    copies: dict[str, list[tuple[int, AnyCombatant]]] = defaultdict(list)
    for combatant in fight.combatants:
        is_new = fight.status == "prepared" or combatant.hidden or combatant.id in appearing
        sheet_name = stem(fight.sources[combatant.source_key].name)
        may_change = is_new and not combatant.was_seen and not combatant.character_id
        if may_change and (number := number_in(combatant.name, sheet_name)):
            copies[sheet_name].append((number, combatant))
    for sheet_name, numbered in copies.items():
        numbered.sort(key=lambda each: (each[1].hidden, each[0]))
        for new, (old, combatant) in zip(sorted(n for n, _ in numbered), numbered, strict=True):
            if new != old:
                yield combatant, f"{sheet_name} {new}"


def renumber(fight: AnyFight, log: Log, appearing: Collection[str]) -> None:
    """Renumber the copies after someone joins, hides or appears."""
    if firsts := list(_firsts(fight)):
        rename(fight, firsts)
    if any(combatant.hidden for combatant in fight.combatants):
        names = list(_renumbering(fight, appearing))
        if fight.status == "running":
            log.note(", ".join(f"{c.name} is now {name}" for c, name in names), private=True)
        rename(fight, names)


def rename(fight: AnyFight, names: Iterable[tuple[AnyCombatant, str]]) -> None:
    """Give combatants new names. A summon such as "Orc's Wolf" follows its owner's."""
    owners = {}
    for combatant, name in names:
        owners[combatant.name], combatant.name = name, name
    for other in fight.combatants:
        owner, _, rest = other.name.rpartition("'s ")
        if owner in owners and other.name not in owners.values():
            other.former_names += (other.name,)
            other.name = f"{owners[owner]}'s {rest}"


def with_present_names(text: str, combatants: Iterable[AnyCombatant]) -> str:
    """Replace these combatants' former names in a text with the names that they have now."""
    combatants = list(combatants)
    names = {former: each.name for each in combatants for former in each.former_names}
    if not names:
        return text
    names |= {each.name: each.name for each in combatants}  # so "Orc" is not found in "Orc 2"
    any_name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{any_name})(?!\w)", lambda match: names[match[0]], text)

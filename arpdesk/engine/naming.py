"""Combatants' names, which must not tell the players who is hidden or disguised."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from arpdesk.engine.fight import AnyCombatant, AnyFight
from arpdesk.engine.table import Log


def number_in(name: str, sheet_name: str) -> int:
    """Return 2 for "Goblin 2" of the sheet "Goblin", and 0 for a name of any other shape."""
    match = re.fullmatch(re.escape(sheet_name) + r" (\d{1,9})", name)
    return int(match[1]) if match else 0


def next_numbered(fight: AnyFight, sheet_name: str) -> str:
    highest = max((number_in(other.name, sheet_name) for other in fight.combatants), default=0)
    return f"{sheet_name} {highest + 1}"


def _renumbering(fight: AnyFight, appearing: Collection[str]) -> Iterator[tuple[AnyCombatant, str]]:
    """Yield the new names that give hidden copies the highest numbers, so that no gap shows.

    A combatant that the players have already met keeps its number.
    """
    copies: dict[str, list[tuple[int, AnyCombatant]]] = defaultdict(list)
    for combatant in fight.combatants:
        is_new = fight.status == "prepared" or combatant.hidden or combatant.id in appearing
        sheet_name = fight.sources[combatant.source_key].name
        if is_new and not combatant.was_seen and (number := number_in(combatant.name, sheet_name)):
            copies[sheet_name].append((number, combatant))
    for sheet_name, numbered in copies.items():
        numbered.sort(key=lambda each: (each[1].hidden, each[0]))
        for new, (old, combatant) in zip(sorted(n for n, _ in numbered), numbered, strict=True):
            if new != old:
                yield combatant, f"{sheet_name} {new}"


def renumber(fight: AnyFight, log: Log, appearing: Collection[str]) -> None:
    """Renumber the copies after someone joins, hides or appears."""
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

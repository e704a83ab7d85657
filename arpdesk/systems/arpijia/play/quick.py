"""Damage and healing as they are typed: -35, -35 blade head, -30 blade 12 necrotic, +20."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from arpdesk.core.errors import Refusal
from arpdesk.core.text import fold, suggest
from arpdesk.systems.arpijia.content.entries import DamageType
from arpdesk.systems.arpijia.play.body import Harm
from arpdesk.systems.arpijia.rules import SLOTS, TYPE_NICKNAMES, Slot

HOW = "Type −35, −35 blade, −35 blade head, or +20 to heal."
_PART = re.compile(r"\s*([-−–+]?)\s*(\d{1,6})(?![\d.]|,\d)((?:[^-−–+\d]|(?<=\w)-(?=[^\W\d]))*)")
_JOINS = ("and", "damage")
_PLACES: dict[str, Slot] = {slot: slot for slot in SLOTS}
_PLACES |= {"helm": "head", "arm": "arms", "chest": "torso", "leg": "legs", "buckler": "shield"}


class Hurt(NamedTuple):
    """Typed damage. With no slot, the campaign's armor rules decide where it lands."""

    harm: Harm
    slot: Slot | None = None


def harm_kinds(types: Iterable[DamageType]) -> dict[str, Harm]:
    """Return what can be named as the type of some damage."""
    kinds = {"Physical": Harm(0), "Magical": Harm(0, "magical", True)}
    return kinds | {kind.name: Harm(0, kind.id, kind.magical) for kind in types}


def parse(text: str, types: Sequence[DamageType]) -> list[Hurt | int]:
    """Return each amount of damage, and each amount of healing as a plain number."""
    matches = list(_PART.finditer(text))
    if not matches or not matches[0][1] or "".join(match[0] for match in matches) != text:
        raise Refusal(HOW)
    parts: list[Hurt | int] = []
    for sign, amount, typed in (match.groups() for match in matches):
        words = [word for word in fold(typed.replace(",", " ")).split() if word not in _JOINS]
        if sign != "+" or (words and parts):  # "-30 blade + 12 necrotic" is all damage
            parts.append(_hurt(int(amount), words, types))
        elif words:
            raise Refusal(f"Healing is only a number, and “{typed.strip()}” is no pool or counter.")
        else:
            parts.append(int(amount))
    return parts


def _hurt(amount: int, words: list[str], types: Iterable[DamageType]) -> Hurt:
    slots = {_PLACES[word] for word in words if word in _PLACES}
    if len(slots) > 1:
        raise Refusal("Name one piece of armor at most.")
    kinds = harm_kinds(types)
    name = " ".join(word for word in words if word not in _PLACES) or "physical"
    matching = {kind: harm for kind, harm in kinds.items() if fold(kind) == name} or {
        kind: harm
        for kind, harm in kinds.items()
        if fold(kind).startswith(TYPE_NICKNAMES.get(name, name))
    }
    if len(matching) > 1:
        raise Refusal(f"Is that {' or '.join(matching)}?")
    if not matching:
        word = next((word for word in name.split() if fold(word) not in map(fold, kinds)), name)
        names = (*kinds, *SLOTS, "evade", "block", "AP", "Willpower", "shielding")
        raise Refusal(f"There is no damage type “{word}”. {suggest(word, names)}")
    harm = next(iter(matching.values()))
    return Hurt(harm._replace(amount=amount), slots.pop() if slots else None)

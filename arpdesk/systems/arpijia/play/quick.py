"""Damage and healing as they are typed: -35, -35 blade, -35 blade head, +20."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from arpdesk.core.errors import Refusal
from arpdesk.core.text import fold, look_up
from arpdesk.systems.arpijia.content.entries import DamageType
from arpdesk.systems.arpijia.play.body import Harm
from arpdesk.systems.arpijia.rules import SLOTS, Slot

HOW = "Type −35, −35 blade, −35 blade head, or +20 to heal."
_TYPED = re.compile(r"\s*([-−–+])\s*(\d{1,6})(?![\d.,])(.*)")
_PLACES: dict[str, Slot] = {slot: slot for slot in SLOTS}
_PLACES |= {"helm": "head", "arm": "arms", "chest": "torso", "leg": "legs", "buckler": "shield"}
_OTHER_NAMES = {"fire": "burning", "cold": "freezing", "ice": "freezing", "slashing": "blade"}


class Hurt(NamedTuple):
    """Typed damage. With no slot, the campaign's armor rules decide where it lands."""

    harm: Harm
    slot: Slot | None = None


def harm_kinds(types: Iterable[DamageType]) -> dict[str, Harm]:
    """Return what can be named as the type of some damage."""
    kinds = {"Physical": Harm(0), "Magical": Harm(0, "magical", True)}
    return kinds | {kind.name: Harm(0, kind.id, kind.magical) for kind in types}


def parse(text: str, types: Iterable[DamageType]) -> Hurt | int:
    """Return the damage, or the amount of healing."""
    if not (match := _TYPED.fullmatch(text)):
        raise Refusal(HOW)
    amount, words = int(match[2]), fold(match[3]).split()
    if match[1] == "+":
        if words:
            raise Refusal("Healing is only a number, such as +20.")
        return amount
    slots = {_PLACES[word] for word in words if word in _PLACES}
    if len(slots) > 1:
        raise Refusal("Name one piece of armor at most.")
    kinds = harm_kinds(types)
    name = " ".join(word for word in words if word not in _PLACES) or "physical"
    matching = {kind: harm for kind, harm in kinds.items() if fold(kind) == name} or {
        kind: harm
        for kind, harm in kinds.items()
        if fold(kind).startswith(_OTHER_NAMES.get(name, name))
    }
    if len(matching) > 1:
        raise Refusal(f"Is that {' or '.join(matching)}?")
    harm = next(iter(matching.values())) if matching else look_up(name, kinds, "damage type")
    return Hurt(harm._replace(amount=amount), slots.pop() if slots else None)

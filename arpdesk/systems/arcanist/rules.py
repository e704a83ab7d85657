"""The game's fixed figures, and its small pieces of arithmetic."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from arpdesk.core import dice
from arpdesk.core.text import number as written
from arpdesk.core.text import percent

PHYSICAL = ("strength", "dexterity", "constitution")
MENTAL = ("intelligence", "perception", "willpower")
SIX = (*PHYSICAL, *MENTAL)
PHYSICAL_SKILLS = ("ranged", "melee", "block", "dodge")
LOWEST_SOLD = 6
REPULSE = 3
XP_FOR_A_POINT = 10
MAX_POINTS = 10
GRADES = {"trained": 2, "mastered": 4}

LABELS = {
    **{id: id.title() for id in (*SIX, "health", "fitness", "mental")},
    **{id: id.title() for id in ("ranged", "melee", "cast", "block", "dodge", "repulse")},
    "critical_range": "Critical range",
    "range": "Range",
    "encumbrance_limit": "Can carry",
    "speed": "Speed",  # listed after the stats that it depends on, as fields are set in this order
    "wound_check": "Wound check",
    "dr": "Armor DR",
    "block_dr": "Blocking DR",
    "energy": "Energy shield",
    "recharge": "Recharge",
    "attacks": "To attacks",
    "physical_checks": "To physical checks",
    "xp_spent": "XP spent",
}
BASELINES = {
    **dict.fromkeys(SIX, 10),
    **dict.fromkeys((*PHYSICAL_SKILLS, "cast"), 7),
    **{"health": 20, "speed": 5, "critical_range": 3, "wound_check": 6},
    **dict.fromkeys(("fitness", "mental", "xp_spent"), 0),
}

COVER = {"none": 0, "light": -2, "medium": -3, "heavy": -5, "full": None}
CONCEALMENT = {"none": 0, "light": -1, "medium": -2, "heavy": -4, "full": -7}
DEFENCE_PENALTIES = {"block": -1, "dodge": -2, "repulse": -2, "parry": -1}
STAGGERED_BLOCK = -3


class Wound(NamedTuple):
    """One result of the wound table, with its penalty to some stats."""

    name: str
    text: str
    penalty: int = 0
    stats: tuple[str, ...] = ()  # those that take the penalty
    brief: str = ""  # for a small card, if the text is too long for that


_PHYSICAL_ROLLS = (*PHYSICAL_SKILLS, "physical_checks")
STUNNED, KNOCKED_DOWN, BROKEN_RIBS, BROKEN_LEG, UNCONSCIOUS, MORTAL = 1, 3, 4, 6, 8, 10
PASSING = (STUNNED, KNOCKED_DOWN)  # these last a turn, and are kept as statuses
BROKEN_BONES, FOR_GOOD = (2, 4, 5, 6), (7, 9)
TURNS_TO_LIVE = 4
WOUNDS = {
    1: Wound("Stunned", "Loses the next turn."),
    2: Wound("Fractured ribs", "−1 to physical rolls and casting.", -1, (*_PHYSICAL_ROLLS, "cast")),
    3: Wound("Knocked down", "Loses the next move."),
    4: Wound(
        "Broken ribs",
        "−2 to physical rolls and casting, and 1 damage for each move, action or defence.",
        -2,
        (*_PHYSICAL_ROLLS, "cast"),
        "−2 physical and casting. Acting costs 1 Health.",
    ),
    5: Wound("Broken arm", "−4 to attacks.", -4, ("attacks",)),
    6: Wound("Broken leg", "Speed becomes 2, and −2 to physical rolls.", -2, _PHYSICAL_ROLLS),
    7: Wound("Arm destroyed", "The arm is gone: −6 to attacks.", -6, ("attacks",)),
    8: Wound("Unconscious", "For half an hour or more."),
    9: Wound("Brain trauma", "−1 to each mental attribute, for good.", -1, MENTAL),
    10: Wound(
        "Mortal injury",
        "Dies in 4 turns, or 2 minutes, unless a medic treats it.",
        brief="Dies in 4 turns, unless a medic treats it.",
    ),
}


def modifier(score: int) -> int:
    return score - 10


def raise_price(score: int, price_from: str) -> int:
    """Return the XP to raise this score by one: (score − 5) × 5, and at least 5."""
    return max(5, (score + (price_from == "new") - 5) * 5)


def succeeds(roll: int, number: int, equal_succeeds: bool) -> bool:
    """Return whether a roll of 3d6 passes a check against this number."""
    return roll < number + equal_succeeds


@lru_cache(maxsize=256)
def chance(number: int, equal_succeeds: bool) -> Fraction:
    """Return the chance that 3d6 passes a check against this number."""
    rolls = dice.chances(3, 6).items()
    return sum((p for roll, p in rolls if succeeds(roll, number, equal_succeeds)), Fraction(0))


@lru_cache(maxsize=256)
def with_chance(number: int, equal_succeeds: bool) -> str:
    """Return a number to roll under with its chance, such as "7 (16%)"."""
    return f"{written(number)} ({percent(chance(number, equal_succeeds))})"


def marks(maximum: int) -> list[int]:
    """Return the Health at or below which each of the four marks has been crossed."""
    return [maximum * quarters // 4 for quarters in (3, 2, 1, 0)]


def wound_checks(before: int, after: int, maximum: int) -> int:
    """Return the checks that a hit calls for: one a quarter of Health crossed, or one at 0."""
    if not before:
        return 1
    return sum(after <= mark < before for mark in marks(maximum))

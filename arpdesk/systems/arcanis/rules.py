"""The game's fixed figures, and its small pieces of arithmetic."""

from fractions import Fraction
from typing import NamedTuple

from arpdesk.core.text import counted, fold, halves

LABELS = {"hp": "HP", "actions": "Actions", "ac": "AC", "points_spent": "Points spent"}
STARTS = {"hp": 25, "actions": 1, "ac": 6}
MAXIMUMS = {"actions": 5, "ac": 14}
RANKS = {
    0: "Off The Docks",
    5: "Established Citizen",
    15: "Valued Citizen",
    30: "Budding Hero",
    50: "City Hero",
}


class Officer(NamedTuple):
    """An office, with the points to which an appointment raises a character."""

    title: str
    points: int


OFFICERS = {
    "elite": Officer("Arcanum Elite", 100),
    "aristocracy": Officer("Arcanum Aristocracy", 110),
    "royalty": Officer("Arcanum Royalty", 120),
}
DAMAGE = HEALING = REPAIR = SHIELD_SPELL = 5
RESISTANCE = 2
SHIELD, BLOCK = 2, 1
SHROUD, SHROUD_ROUNDS = 25, 5
LOWEST_HP = -10
LETHAL_FLOOR = -999  # where counting stops in a lethal fight
UNHITTABLE = 20
WEAPON = "weapon"  # it stands for the damage type of an attack that has none


def price(stat: str, new_score: int) -> int:
    """Return the price of the one step that reaches this score. Up to the start it is 0."""
    if new_score <= STARTS[stat]:
        return 0
    return {"hp": 1, "ac": 5, "actions": 5 if new_score <= 3 else 10}[stat]


def rank(points: float) -> str:
    """Return the name of the rank that so many earned points give."""
    return RANKS[max(needed for needed in RANKS if needed <= max(0, points))]


def event_points(attending: float, kills: int, is_airship_battle: bool) -> tuple[float, str]:
    """Return what an event gives each who took part, and that sum in words."""
    extra, why = kills / 2, f"{counted(kills, 'NPC')} killed"
    if is_airship_battle:
        extra, why = 1, "an airship battle"
    terms = [f"{halves(attending)} for the event", f"{halves(extra)} for {why}" if extra else ""]
    return attending + extra, " + ".join(filter(None, terms))


def is_hit(d20: int, ac: int) -> bool:
    """Return whether the defender's roll is a hit, which it is on 20 − AC or less."""
    return d20 <= 20 - ac


def chance_to_be_hit(ac: int) -> Fraction:
    return Fraction(sum(is_hit(face, ac) for face in range(1, 21)), 20)


def same_type(one: str, other: str) -> bool:
    """Return whether two names mean the same damage, as "Arcane" and "arcane energy" do."""
    return fold(one).removesuffix(" energy") == fold(other).removesuffix(" energy")

"""The game's fixed figures, and its small pieces of arithmetic."""

from typing import Literal, NamedTuple

Element = Literal["none", "fire", "water", "sky", "earth", "darkness", "light", "energy"]
Edge = Literal["sharp", "blunt"]

LABELS = {
    "ep": "EP",
    "lp": "LP",
    "sp": "SP",
    "atk": "Atk",
    "acc": "Acc",
    "eva": "Eva",
    "dr": "DR",
    "hit": "Hit roll",
}
HUMAN = {"ep": 30, "lp": 10, "sp": 0, "atk": 10, "acc": 5, "eva": 15}
CLOTHING = {"dr": 1, "eva": 2}
STARTING_SILVER = 100
MIN_DAMAGE = 2
BLEEDING = 2


class Affinity(NamedTuple):
    opposite: str
    status: str
    die: int = 0  # for the status's effect


ELEMENTS = {
    "fire": Affinity("water", "Burned"),
    "water": Affinity("fire", "Poisoned", 10),
    "sky": Affinity("earth", "Paralyzed"),
    "earth": Affinity("sky", "Petrified", 8),
    "darkness": Affinity("light", "Confused"),
    "light": Affinity("darkness", "Blinded"),
}
ELEMENT_NAMES: dict[str, Element] = {
    "none": "none",
    "physical": "none",
    "fire": "fire",
    "water": "water",
    "sky": "sky",
    "earth": "earth",
    "darkness": "darkness",
    "light": "light",
    "energy": "energy",
    "ice": "water",
    "steam": "water",
    "wind": "sky",
    "lightning": "sky",
}


def damage_dealt(rolled: int, element: str, dr: int, defender: str) -> tuple[int, str]:
    """With the reason. Physical damage loses DR; an element ignores it. The least is 2."""
    if element == "none":
        amount, why = rolled - dr, f" − {dr} DR" * bool(dr)
    elif element in ELEMENTS and defender == ELEMENTS[element].opposite:
        amount, why = rolled * 2, f", doubled on {defender.title()}"
    elif element in ELEMENTS and defender == element:
        amount, why = rolled // 2, f", halved on {defender.title()}"
    else:
        amount, why = rolled, ""
    return max(MIN_DAMAGE, amount), why + f", at least {MIN_DAMAGE}" * (amount < MIN_DAMAGE)

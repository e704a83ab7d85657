"""The game's fixed figures, and its small pieces of arithmetic."""

from typing import Final, Literal, NamedTuple, get_args

Element = Literal["none", "fire", "water", "sky", "earth", "darkness", "light", "energy"]
Edge = Literal["sharp", "blunt"]
StatId = Literal["ep", "lp", "sp", "atk", "acc", "eva", "dr", "hit"]

POOLS: tuple[StatId, ...] = ("ep", "lp", "sp")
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
# These are ids of statuses. A character's file spells the first two so, and they must not change.
WOUNDED: Final = "Wounded"
STUNNED: Final = "Critical Stunned"
FREE = "broken_free"


class Affinity(NamedTuple):
    """An element's opposite, and the status that the element can inflict."""

    opposite: str
    status: str
    die: int = 0  # the sides of the die that the status rolls, if it rolls one


ELEMENTS = {
    "fire": Affinity("water", "Burned"),
    "water": Affinity("fire", "Poisoned", 10),
    "sky": Affinity("earth", "Paralyzed"),
    "earth": Affinity("sky", "Petrified", 8),
    "darkness": Affinity("light", "Confused"),
    "light": Affinity("darkness", "Blinded"),
}
# What may be typed for an element: its own name, or another word for it.
ELEMENT_NAMES: dict[str, Element] = {element: element for element in get_args(Element)}
ELEMENT_NAMES |= {"physical": "none", "ice": "water", "steam": "water"}
ELEMENT_NAMES |= {"wind": "sky", "lightning": "sky"}
# The name and the effect of each status that the game itself has, by id.
STATUSES = {
    WOUNDED: (WOUNDED, "Loses 2 LP as its turn ends."),
    STUNNED: (STUNNED, "Loses its turns."),
    **{a.status: (a.status, "The game does not say what it does.") for a in ELEMENTS.values()},
    FREE: ("Broken free", "Attacks anyone at random."),
}


def damage_dealt(
    rolled: int, element: str, dr: int, defender: str, percent: int = 100
) -> tuple[int, str]:
    """Return the damage that gets through, and the working in words.

    Physical damage loses DR. An element ignores DR, doubles on its opposite and halves on itself.
    A resistance then leaves its `percent`. The result is at least 2, unless the defender is immune.
    """
    if not percent:
        return 0, ", immune"
    if element == "none":
        amount, why = rolled - dr, f" − {dr} DR" if dr else ""
    elif element in ELEMENTS and defender == ELEMENTS[element].opposite:
        amount, why = rolled * 2, f", doubled on {defender.title()}"
    elif element in ELEMENTS and defender == element:
        amount, why = rolled // 2, f", halved on {defender.title()}"
    else:
        amount, why = rolled, ""
    if percent != 100:
        amount, why = amount * percent // 100, f"{why}, at {percent}%"
    return (amount, why) if amount >= MIN_DAMAGE else (MIN_DAMAGE, f"{why}, at least {MIN_DAMAGE}")


def damage_name(edge: str, element: str) -> str:
    """Return a kind of damage as it is said, such as "Sharp" or "Blunt Fire"."""
    return (edge if element == "none" else f"{edge} {element}").title()

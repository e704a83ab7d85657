"""The game's fixed figures, and its small pieces of arithmetic."""

from fractions import Fraction
from typing import Literal

StatId = Literal["hp", "ability_points", "strength", "agility", "speed", "hit_score", "reduction"]
# Packs and saved fights spell these ids with a capital, so they must stay as they are.
StatusId = Literal[
    "Stun", "Poison", "Freeze", "Silence", "Weak", "Regen", "Target", "Defense", "Brawn"
]
STATUSES: dict[str, str] = {
    "Stun": "Rolls N d10, and acts only if each is at least N + 1.",
    "Poison": "Takes damage as its turn ends.",
    "Freeze": "No action, and extra damage taken, until damage ends it.",
    "Silence": "No ability or spell cards.",
    "Weak": "Deals less damage, and takes more.",
    "Regen": "Regains HP as its turn ends.",
    "Target": "Enemies must aim at it.",
    "Defense": "Takes less damage.",
    "Brawn": "Deals more damage.",
}
STATUS_EFFECTS = {  # with a status's present numbers
    "Stun": "{chance:g}% to act: {n}d10, each {needed}+",
    "Poison": "{amount} damage a turn",
    "Freeze": "No action, and +{amount} damage taken",
    "Silence": "No abilities or spells",
    "Weak": "−{amount} damage dealt, +{amount} taken",
    "Regen": "+{amount} HP a turn",
    "Target": "Enemies must aim here",
    "Defense": "−{amount} damage taken",
    "Brawn": "+{amount} damage dealt",
}
STATUS_PICTURES = {
    "Stun": "stars",
    "Poison": "skull",
    "Freeze": "frost",
    "Silence": "silence",
    "Weak": "weakness",
    "Regen": "pulse",
    "Target": "target",
    "Defense": "shield",
    "Brawn": "muscle",
}
CAN_BE_SHRUGGED: tuple[StatusId, ...] = ("Poison", "Silence", "Weak")  # with `roll_against_all`
MAX_N = 20
POOLS = ("hp", "ability_points")
FREEZE = 2  # the extra damage that the frozen take
LABELS = {
    "hp": "HP",
    "ability_points": "Ability points",
    "strength": "Strength",
    "agility": "Agility",
    "speed": "Speed",
    "hit_score": "Hit score",
    "reduction": "Damage reduction",
}
BASELINES = {"hp": 20, "ability_points": 5, "hit_score": 2, "strength": 0, "agility": 0, "speed": 0}
CHECKED = {stat: LABELS[stat] for stat in ("strength", "agility", "speed")}
ATTACKS_WITH = {"martial": "strength", "ranged": "agility"}  # by the type of weapon
SLOTS = {"weapon": 2, "armor": 1, "accessory": 3}
ONE_OF_EACH = ("headgear", "necklace")


def passes(die: int, bonus: int, number: int) -> bool:
    """Return whether a check passes: it must reach the number, and the die must not be a 1."""
    return die != 1 and die + bonus >= number


def chance(bonus: int, number: int) -> Fraction:
    """Return the chance that a d10 with this bonus passes a check against the number."""
    return Fraction(sum(passes(die, bonus, number) for die in range(1, 11)), 10)


def shakes_off(die: int, n: int) -> bool:
    """Return whether one die passes against a status of N, such as Stun 3."""
    return die >= n + 1


def amount_of(status: str, n: int, given: int | None) -> int:
    """Return how much a status adds or takes: the amount that its card gives, or else its N."""
    if given is None or status == "Stun":  # whose strength is the number of dice
        return FREEZE if status == "Freeze" else n
    return given

"""The game's fixed figures, and its small pieces of arithmetic."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

Slot = Literal["head", "arms", "torso", "legs", "shield"]
Weight = Literal["light", "medium", "heavy"]

BODY: tuple[Slot, ...] = ("head", "arms", "torso", "legs")
SLOTS: tuple[Slot, ...] = (*BODY, "shield")
WEIGHTS: tuple[Weight, ...] = ("light", "medium", "heavy")
DRAIN_ORDER: tuple[Slot, ...] = ("torso", "arms", "legs", "head", "shield")
HIT_LOCATIONS: dict[Slot, range] = {
    "legs": range(1, 3),
    "torso": range(3, 9),
    "arms": range(9, 20),
    "head": range(20, 21),
}
ALL_LIGHT_EVASION = 1
ANY_HEAVY_EVASION = -2
AP_CEILING = 20
DEATH_AT = 3
BARE_HANDS = "blunt"


class Stat(NamedTuple):
    label: str
    baseline: int = 0
    pattern: str = "{}"


ATTRIBUTES = {
    "health": Stat("Health", 50),
    "damage": Stat("Damage", 1),
    "evasion": Stat("Evasion", 5),
    "movement": Stat("Movement", 25, "{} ft"),
    "spirit": Stat("Spirit", 1),
    "willpower": Stat("Willpower", 0),
    "ap_max": Stat("AP Max", 10),
    "ap_dice": Stat("AP dice", 1, "{}d4"),
}

NOT_FOR_DUELS = ("health", "movement", "ap_max", "ap_dice")

# What else a modifier can change, besides the points of each armor piece. All start at 0.
BONUSES = {
    "hit": Stat("To hit"),
    "attack_damage": Stat("Attack damage"),
    "critical": Stat("Critical faces"),  # 1 makes a natural 19 count as a 20
    "exposed": Stat("To be hit"),
    "evade": Stat("Evasion Rolls"),
    "block": Stat("Rolled blocks"),
    "dying": Stat("Dying rolls"),
    "ap_ceiling": Stat("AP ceiling"),
    "armor": Stat("Each armor piece"),
}
MAX_AP = 99  # however far the ceiling is lifted: each AP of a stack doubles its bonus


def multiplied(times: float, attribute: int) -> int:
    """n×DM is n × 10 × Damage, and n×SM is n × 10 × Spirit."""
    return round(times * 10) * max(0, attribute)


def ap_limit(ap_max: int, ceiling_lift: int) -> int:
    """A creature holds at most its AP Max, and never over 20 unless an effect lifts that."""
    return max(0, min(ap_max, AP_CEILING + ceiling_lift, MAX_AP))


def doubled_cost(cost: int, earlier: int) -> int:
    """Each further attack, or move, in a turn costs double."""
    return cost << earlier


def stack_bonus(extra_ap: int) -> int:
    """Bonus to hit or evade: +1, +2, +4, +8 and so on."""
    return 1 << (extra_ap - 1) if extra_ap else 0


def stack_damage(damage: int, extra_ap: int) -> int:
    """Each step adds half the step before, at least 10. No damage gains none."""
    total = step = damage
    for _ in range(extra_ap if damage else 0):
        step = max(10, step // 2)
        total += step
    return total


def stack_feet(feet: int, extra_ap: int) -> int:
    """Each step adds half the step before, rounded down to a multiple of 5, at least 5."""
    total = step = max(0, feet)
    for _ in range(extra_ap):
        step = max(5, step // 10 * 5)
        total += step
    return total


def stack_parts(parts: Sequence[int], extra_ap: int) -> list[int]:
    """The gain is shared among the damage types in proportion, the remainder to the first."""
    total = sum(parts)
    gain = stack_damage(total, extra_ap) - total
    if not gain:
        return list(parts)
    stacked = [part + gain * part // total for part in parts]
    stacked[0] += total + gain - sum(stacked)
    return stacked


def with_bonus(parts: Sequence[int], bonus: int) -> list[int]:
    """A bonus goes to the first damage type. A penalty takes from each in turn, down to 0."""
    changed = []
    for part in parts:
        changed.append(max(0, part + bonus))
        bonus = min(0, part + bonus)
    return changed


def wins_duel(challenger: int, defender: int) -> bool:
    """The defender wins ties."""
    return challenger > defender


def hit_location(d20: int) -> Slot:
    return next(slot for slot, faces in HIT_LOCATIONS.items() if d20 in faces)


def faces_of(slot: Slot) -> str:
    faces = HIT_LOCATIONS[slot]
    return f"{faces[0]}–{faces[-1]}" if len(faces) > 1 else str(faces[0])

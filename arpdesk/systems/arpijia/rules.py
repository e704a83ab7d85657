"""The game's fixed figures, and its small pieces of arithmetic."""

from collections.abc import Sequence
from typing import Final, Literal, NamedTuple

Slot = Literal["head", "arms", "torso", "legs", "shield"]
Guard = Literal[Slot, "natural_armor"]  # each pool of armor points
Weight = Literal["light", "medium", "heavy"]

NATURAL: Final = "natural_armor"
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
TYPE_NICKNAMES = {"fire": "burning", "cold": "freezing", "ice": "freezing", "slashing": "blade"}
# What a modifier or an ability can require of the gear in use, each with the words after "while".
GEAR_STATES = {
    "shield": "holding a shield",
    "weapon": "holding a weapon",
    "one_handed": "holding a one-handed weapon",
    "two_handed": "holding a two-handed weapon",
    "two_weapons": "holding two weapons",
    "no_weapon": "holding no weapon",
    "no_armor": "wearing no armor",
    "light_armor": "wearing only light armor",
    "heavy_armor": "wearing any heavy armor",
}


class Stat(NamedTuple):
    """A stat's label, its starting value, and how its total is written."""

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

NATURAL_ARMOR = Stat("Natural armor")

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
NOT_ATTRIBUTES = {*BONUSES, *SLOTS, NATURAL}  # the stats that a sheet shows apart from attributes
MAX_AP = 99  # however far the ceiling is lifted: each AP of a stack doubles its bonus


def multiplied(times: float, attribute: int) -> int:
    """Return n×DM or n×SM, which is n × 10 × the Damage or Spirit attribute."""
    return round(times * 10) * attribute if attribute > 0 else 0


def ap_limit(ap_max: int, ceiling_lift: int) -> int:
    """Return the most AP that can be held: AP Max, up to 20 unless an effect lifts that."""
    return max(0, min(ap_max, AP_CEILING + ceiling_lift, MAX_AP))


def doubled_cost(cost: int, earlier: int) -> int:
    """Return the cost of an attack or a move, which doubles for each earlier one in the turn."""
    return cost << earlier


def stack_bonus(extra_ap: int) -> int:
    """Return the bonus to hit or evade for stacked AP: +1, +2, +4, +8 and so on."""
    return 1 << (extra_ap - 1) if extra_ap else 0


def stack_damage(damage: int, extra_ap: int) -> int:
    """Return damage with stacked AP. Each adds half the step before, at least 10; 0 stays 0."""
    total = step = damage
    for _ in range(extra_ap if damage else 0):
        step = max(10, step // 2)
        total += step
    return total


def stack_feet(feet: int, extra_ap: int) -> int:
    """Return a move with stacked AP. Each adds half the step before, in fives, at least 5."""
    total = step = max(0, feet)
    for _ in range(extra_ap):
        step = max(5, step // 10 * 5)
        total += step
    return total


def stack_parts(parts: Sequence[int], extra_ap: int) -> list[int]:
    """Stack the total damage, and share the gain among its parts, any remainder to the first."""
    total = sum(parts)
    gain = stack_damage(total, extra_ap) - total
    if not gain:
        return list(parts)
    stacked = [part + gain * part // total for part in parts]
    stacked[0] += total + gain - sum(stacked)
    return stacked


def with_bonus(parts: Sequence[int], bonus: int) -> list[int]:
    """Add a bonus to the first part of the damage, or take a penalty from each in turn."""
    changed = []
    for part in parts:
        changed.append(max(0, part + bonus))
        bonus = min(0, part + bonus)
    return changed


def wins_duel(challenger: int, defender: int) -> bool:
    """Return whether the challenger wins. The defender wins ties."""
    return challenger > defender


def hit_location(d20: int) -> Slot:
    return next(slot for slot, faces in HIT_LOCATIONS.items() if d20 in faces)


def faces_of(slot: Slot) -> str:
    """Return the faces of the location die that hit this slot, such as "3–8"."""
    faces = HIT_LOCATIONS[slot]
    return f"{faces[0]}–{faces[-1]}" if len(faces) > 1 else str(faces[0])

"""An Arcanist combatant, and the arithmetic of an attack on it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from arpdesk.core import dice
from arpdesk.core.sheet import Value
from arpdesk.core.text import look_up
from arpdesk.engine.rules import Odds, whole_choice
from arpdesk.systems.arcanist import rules
from arpdesk.systems.arcanist.build.derive import damage_bonus
from arpdesk.systems.arcanist.content import READY, Armor, Gear, Weapon
from arpdesk.toolkit.pool_combat import PoolCombatant

METRES = range(1000)
GM_MODIFIERS = range(-20, 21)
FULL_COVER = "Full cover"


class Penalty(NamedTuple):
    defence: str
    amount: int
    parried: str = ""  # against whom it does not count
    fresh: bool = False  # taken in its bearer's own turn, so it outlasts that turn


@dataclass(slots=True, kw_only=True)
class Agent(PoolCombatant):
    wounds: list[int] = field(default_factory=list)
    penalties: list[Penalty] = field(default_factory=list)
    moved: int = 0
    reacted: tuple[str, ...] = ()  # since its last turn
    dead: bool = False


class Shot(NamedTuple):
    """The circumstances of an attack."""

    cover: str = "none"
    concealment: str = "none"
    distance: int = 0
    moved: int = 0
    other: int = 0

    @classmethod
    def of(cls, how: Mapping[str, str], target: Agent) -> "Shot":
        grades = {grade: grade for grade in rules.COVER}
        usual = "full" if FULL_COVER in target.statuses else "none"
        cover = look_up(how.get("cover", "as it is"), grades | {"as it is": usual}, "cover")
        charging = how.get("it moved") == "straight at me"
        moved = (
            whole_choice(how, "moved", METRES) if "moved" in how else target.moved * (not charging)
        )
        return cls(
            cover,
            look_up(how.get("concealment", "none"), grades, "concealment"),
            whole_choice(how, "distance", METRES),
            moved,
            whole_choice(how, "other", GM_MODIFIERS),
        )


def to_hit(attacker: Agent, weapon: Weapon, target: Agent, shot: Shot) -> Value | None:
    """The number to roll under, or nothing where full cover allows no hit."""
    number = Value("")
    number.add(weapon.skill.title(), attacker.stat(weapon.skill))
    number.sources += attacker.stats.sheet.attributes["attacks"].sources
    for penalty in attacker.penalties:
        number.add(
            penalty.defence, penalty.amount * (penalty.parried != target.id or not target.id)
        )
    if weapon.skill != "melee":
        cover = (rules.CONCEALMENT if weapon.penetrating else rules.COVER)[shot.cover]
        if cover is None and weapon.area:  # full cover bars only a direct hit
            cover = rules.COVER["heavy"]
        if cover is None:
            return None
        number.add("cover" + ", penetrated" * weapon.penetrating, cover)
    number.add("concealment", rules.CONCEALMENT[shot.concealment])
    number.add("its move", -shot.moved)
    if weapon.skill == "ranged":
        number.add("range", min(0, attacker.stat("range") - shot.distance))
    number.add("GM", shot.other)
    return number


def defences(defender: Agent, weapon: Weapon) -> dict[str, int]:
    """Those that work against this weapon, each with its number."""
    repulsable = (weapon.skill == "cast" or weapon.ethi) and not weapon.unrepulsable
    works = {
        "block": not weapon.unblockable,
        "dodge": True,
        "repulse": repulsable and weapon.skill != "melee" and defender.stat("repulse") > 0,
        "parry": weapon.skill == "melee",
    }
    return {d: defender.stat("melee" if d == "parry" else d) for d in works if works[d]}


def is_critical(who: Agent, roll: int) -> bool:
    """Of a success."""
    return roll <= who.stat("critical_range")


def raw_damage(attacker: Agent, weapon: Weapon, rolled: int) -> int:
    return max(0, rolled + weapon.bonus + damage_bonus(weapon, attacker.stat("strength")))


def stopped(target: Agent, damage: int, melee: bool, blocked: bool) -> dict[str, int]:
    """What each layer takes off, in turn: the block, the energy shield, the armor."""
    ready = target.stats.character.things(Gear, READY)
    # Something in the hand blocks before armor that is as good, which then still counts.
    item = max(ready, key=lambda gear: (gear.dr, not isinstance(gear, Armor)), default=None)
    item = item if blocked else None
    layers = {
        "block": 2 * item.dr if item else 0,
        "energy shield": 0 if melee else target.left["energy"],
        "armor": 0 if isinstance(item, Armor) else max(0, target.stat("dr")),
    }
    for layer, most in layers.items():
        layers[layer] = min(damage, most)
        damage -= layers[layer]
    return layers


def _landings(target: Agent, weapon: Weapon, defence: str, equal: bool) -> dict[bool, Fraction]:
    """The chance that a hit lands against this defence, by whether it was blocked."""
    lands = {False: Fraction(0), True: Fraction(0)}
    for roll, chance in dice.chances(3, 6).items():
        if not defence or not rules.succeeds(roll, defences(target, weapon)[defence], equal):
            lands[False] += chance
        elif defence == "block" and not is_critical(target, roll):
            lands[True] += chance
    return lands


def odds(
    attacker: Agent, weapon: Weapon, target: Agent, shot: Shot, defence: str, equal: bool
) -> Odds:
    number = to_hit(attacker, weapon, target, shot)
    hit = rules.chance(number.value, equal) if number else Fraction(0)

    def loss(rolled: int, blocked: bool) -> int:
        damage = raw_damage(attacker, weapon, rolled)
        through = damage - sum(stopped(target, damage, weapon.skill == "melee", blocked).values())
        return min(through, target.left["health"])

    return Odds.of(
        (loss(rolled, blocked), hit * landing * chance)
        for blocked, landing in _landings(target, weapon, defence, equal).items()
        for rolled, chance in dice.chances(weapon.dice, weapon.sides).items()
    )

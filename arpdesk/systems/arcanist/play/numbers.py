"""An Arcanist combatant, and the arithmetic of an attack on it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from arpdesk.core import dice
from arpdesk.core.sheet import Value
from arpdesk.core.text import look_up
from arpdesk.engine.fight import Fight
from arpdesk.engine.odds import Odds, whole_choice
from arpdesk.systems.arcanist import rules
from arpdesk.systems.arcanist.build.character import Arcanist, ArcanistOptions
from arpdesk.systems.arcanist.build.derive import ArcanistSheet, damage_bonus
from arpdesk.systems.arcanist.content import READY, Armor, Gear, Weapon
from arpdesk.toolkit.pool_combat import PoolCombatant

METRES, GM_MODIFIERS = range(1000), range(-20, 21)
FULL_COVER = "full_cover"
Skill = Literal["melee", "ranged", "cast", "block", "dodge", "repulse", "wound_check"]
PoolId = Literal["health", "energy", "protagonist"]
StatId = Literal[Skill, PoolId, "strength", "dexterity", "speed", "range", "critical_range", "dr"]


class Penalty(NamedTuple):
    """What a declared defence takes from the defender's own attacks."""

    defence: str
    amount: int
    parried: str = ""  # against whom it does not count
    fresh: bool = False  # taken in its bearer's own turn, so it outlasts that turn


@dataclass(slots=True, kw_only=True)
class Fighter(PoolCombatant[Arcanist, ArcanistSheet, StatId]):
    """A character in a fight. Its `stats` are derived again whenever its wounds change."""

    wounds: list[int] = field(default_factory=list)  # each by its face of the d10
    penalties: list[Penalty] = field(default_factory=list)
    moved: int = 0  # in metres, since its last turn began
    reacted: tuple[str, ...] = ()  # how it has answered moves since its last turn
    dead: bool = False

    @property
    def is_up(self) -> bool:
        return not self.dead and rules.UNCONSCIOUS not in self.wounds


ArcanistFight: TypeAlias = Fight[Fighter, ArcanistOptions]


class Shot(NamedTuple):
    """The circumstances of an attack."""

    cover: str = "none"
    concealment: str = "none"
    distance: int = 0
    moved: int = 0
    other: int = 0

    @classmethod
    def of(cls, chosen: Mapping[str, str], target: Fighter) -> "Shot":
        """Read the circumstances of a plan, or the choices of `arpdesk odds`."""
        grades = {grade: grade for grade in rules.COVER}
        usual = "full" if FULL_COVER in target.statuses else "none"
        moved = 0 if chosen.get("approach") == "straight" else target.moved
        return cls(
            look_up(chosen.get("cover", "as_it_is"), grades | {"as it is": usual}, "cover"),
            look_up(chosen.get("concealment", "none"), grades, "concealment"),
            whole_choice(chosen, "distance", METRES),
            whole_choice(chosen, "moved", METRES) if "moved" in chosen else moved,
            whole_choice(chosen, "other", GM_MODIFIERS),
        )


def to_hit(attacker: Fighter, weapon: Weapon, target: Fighter, shot: Shot) -> Value | None:
    """Return the number to roll under, or None where full cover allows no hit."""
    number = Value("")
    number.add(weapon.skill.title(), attacker.stat(weapon.skill))
    number.sources += attacker.stats.sheet.attributes["attacks"].sources
    for penalty in attacker.penalties:
        if not penalty.parried or penalty.parried != target.id:
            number.add(penalty.defence, penalty.amount)
    if weapon.skill != "melee":
        cover = (rules.CONCEALMENT if weapon.penetrating else rules.COVER)[shot.cover]
        if cover is None and weapon.area:  # full cover bars only a direct hit
            cover = rules.COVER["heavy"]
        if cover is None:
            return None
        number.add("cover, penetrated" if weapon.penetrating else "cover", cover)
    number.add("concealment", rules.CONCEALMENT[shot.concealment])
    number.add("its move", -shot.moved)
    if weapon.skill == "ranged":
        number.add("range", min(0, attacker.stat("range") - shot.distance))
    number.add("GM", shot.other)
    return number


def defences(defender: Fighter, weapon: Weapon) -> dict[str, int]:
    """Return the defences that work against this weapon, each with its number."""
    repulsable = (weapon.skill == "cast" or weapon.ethi) and not weapon.unrepulsable
    works: dict[Skill, bool] = {
        "block": not weapon.unblockable,
        "dodge": True,
        "repulse": repulsable and weapon.skill != "melee" and defender.stat("repulse") > 0,
        "melee": weapon.skill == "melee",
    }
    return {"parry" if s == "melee" else s: defender.stat(s) for s in works if works[s]}


def is_critical(who: Fighter, roll: int) -> bool:
    """Return whether a roll that succeeded is also a critical."""
    return roll <= who.stat("critical_range")


def raw_damage(attacker: Fighter, weapon: Weapon, rolled: int) -> int:
    """Return the damage of a hit before any block, energy shield or armor."""
    return max(0, rolled + weapon.bonus + damage_bonus(weapon, attacker.stat("strength")))


def stopped(target: Fighter, damage: int, melee: bool, blocked: bool) -> dict[str, int]:
    """Return what each layer takes off, in turn: the block, the energy shield, the armor."""
    ready = target.stats.character.things(Gear, READY)
    # Something in the hand blocks before armor that is as good, which then still counts.
    item = max(ready, key=lambda gear: (gear.dr, not isinstance(gear, Armor)), default=None)
    item = item if blocked else None
    layers = {
        "block": 2 * item.dr if item else 0,
        "energy_shield": 0 if melee else target.left["energy"],
        "armor": 0 if isinstance(item, Armor) else max(0, target.stat("dr")),
    }
    for layer, maximum in layers.items():
        layers[layer] = min(damage, maximum)
        damage -= layers[layer]
    return layers


def _landings(target: Fighter, weapon: Weapon, defence: str, equal: bool) -> dict[bool, Fraction]:
    """Return the chance that a hit lands against this defence, by whether it was blocked."""
    lands = {False: Fraction(0), True: Fraction(0)}
    for roll, chance in dice.chances(3, 6).items():
        if not defence or not rules.succeeds(roll, defences(target, weapon)[defence], equal):
            lands[False] += chance
        elif defence == "block" and not is_critical(target, roll):
            lands[True] += chance
    return lands


def odds(
    attacker: Fighter, weapon: Weapon, target: Fighter, shot: Shot, defence: str, equal: bool
) -> Odds:
    """Return the exact odds of one attack. `equal` says whether an equal roll succeeds."""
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

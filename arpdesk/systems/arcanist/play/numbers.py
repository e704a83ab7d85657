"""The arithmetic of an attack: the number to hit, the defences, and what stops the damage."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from arpdesk.core import dice
from arpdesk.core.blocks.model import DEGREES
from arpdesk.core.sheet import Value
from arpdesk.core.text import look_up
from arpdesk.engine.actions import Circumstance
from arpdesk.engine.circumstances import YES_OR_NO
from arpdesk.engine.odds import Odds, whole_choice
from arpdesk.systems.arcanist import rules
from arpdesk.systems.arcanist.build.attacks import Attack
from arpdesk.systems.arcanist.build.state import GRAPPLED, STAGGERED
from arpdesk.systems.arcanist.play.fighter import MAX_METRES, POSITION, Fighter
from arpdesk.systems.arcanist.play.rolling import MODIFIER, Attempt, is_critical, modifier_in

METRES = range(MAX_METRES + 1)
# What can be said of a target for one attack. In a fight, this replaces what is kept for it.
SHOT = POSITION | {
    "distance": Circumstance("Distance (m)", METRES),
    "moved": Circumstance("Moved across (m)", METRES),
    "straight": Circumstance("Straight at me", YES_OR_NO),
    "parried": Circumstance("I parried it", YES_OR_NO),
    **MODIFIER,
}
SOMEONE = "someone"  # stands for the id of an attacker who is not in the program
_YES = dict.fromkeys(("yes", "y", "true", "on", "1"), True)
_NO = dict.fromkeys(("no", "n", "false", "off", "0"), False)


class Shot(NamedTuple):
    """The circumstances of an attack."""

    cover: str = "none"
    is_flimsy: bool = False
    concealment: str = "none"
    distance: int = 0
    moved: int = 0  # the metres that count against this attacker
    parried: str = ""  # the target's id, against whom a parry's penalty does not count
    modifier: int = 0

    @classmethod
    def between(cls, attacker: Fighter, target: Fighter) -> "Shot":
        """Return the circumstances as the fight keeps them."""
        position = target.position
        moved = 0 if target.straight_at == attacker.id else target.moved
        hiding = position.get("flimsy") == "yes", position.get("concealment", "none")
        return cls(target.cover, *hiding, attacker.metres_to(target), moved, target.id)

    def given(self, chosen: Mapping[str, str]) -> "Shot":
        """Return them with a plan's circumstances, or with the choices of `arpdesk odds`."""

        def grade(id: str, kept: str) -> str:
            return look_up(chosen.get(id) or kept, {each: each for each in rules.COVER}, id)

        def is_so(id: str) -> bool:
            return look_up(chosen.get(id) or "no", _YES | _NO, f"answer to {id} like")

        def metres(id: str, kept: int) -> int:
            return whole_choice(chosen, id, METRES) if id in chosen else kept

        if not chosen:
            return self
        return Shot(
            grade("cover", self.cover),
            is_so("flimsy") if "flimsy" in chosen else self.is_flimsy,
            grade("concealment", self.concealment),
            metres("distance", self.distance),
            0 if is_so("straight") else metres("moved", self.moved),
            SOMEONE if is_so("parried") else self.parried,
            modifier_in(chosen),
        )


def to_hit(attacker: Fighter, attack: Attack, shot: Shot) -> Attempt | None:
    """Return the attack's roll, or None where full cover allows no hit."""
    number = Value("", list(attack.number.sources))
    for penalty in attacker.penalties:
        if not penalty.parried or shot.parried not in (penalty.parried, SOMEONE):
            number.add(penalty.defence, penalty.amount)
    if attack.skill != "melee":
        is_passed = shot.is_flimsy and "penetrating" in attack.marks
        cover = (rules.CONCEALMENT if is_passed else rules.COVER)[shot.cover]
        if cover is None and "area" in attack.marks:  # full cover bars only a direct hit
            cover = rules.COVER["heavy"]
        if cover is None:
            return None
        number.add("cover, penetrated" if is_passed else "cover", cover)
    number.add("concealment", rules.CONCEALMENT[shot.concealment])
    number.add("its move", -shot.moved)
    if attack.skill == "ranged":
        number.add("range", min(0, attacker.stat("range") - shot.distance))
    number.add("modifier", shot.modifier)
    return Attempt(attacker, number, ("attacks", attack.skill))


def in_the_open(attacker: Fighter, attack: Attack) -> Attempt:
    """Return the roll against a target that stands still and in plain sight."""
    attempt = to_hit(attacker, attack, Shot())
    assert attempt
    return attempt


def defence_objection(defender: Fighter, defence: str, skill: str, marks: tuple[str, ...]) -> str:
    """Return why a defence does not work against an attack of this skill with these marks."""
    match defence:
        case "block" if "unblockable" in marks:
            return "That attack cannot be blocked."
        case "dodge" if GRAPPLED in defender.statuses:
            return f"{defender.name} is grappled, and cannot step aside."
        case "parry" if skill != "melee":
            return "Only a melee attack can be parried."
        case "repulse" if defender.stat("repulse") <= 0:
            return f"{defender.name} has no talent or item that grants Repulse."
        case "repulse" if skill == "melee" or (skill == "ranged" and "ethi" not in marks):
            return "Repulse stops only magic and ranged ethi weapons."
        case "repulse" if "unrepulsable" in marks:
            return "That attack cannot be repulsed."
    return ""


def defences(defender: Fighter, attack: Attack) -> list[str]:
    """Return the defences that work against an attack."""
    known, against = rules.DEFENCE_PENALTIES, (attack.skill, attack.marks)
    return [each for each in known if not defence_objection(defender, each, *against)]


def to_defend(defender: Fighter, defence: str) -> Attempt:
    skill = defender.stats.sheet.attributes["melee" if defence == "parry" else defence]
    return Attempt(defender, skill, ("defences", defence))


def penalty_of(defender: Fighter, defence: str) -> int:
    """Return what declaring a defence takes from the defender's own attacks."""
    is_staggered = defence == "block" and STAGGERED in defender.statuses
    return rules.STAGGERED_BLOCK if is_staggered else rules.DEFENCE_PENALTIES[defence]


def resisted(target: Fighter, damage: int, skill: str) -> int:
    """Return the damage after any resistance to attacks of this skill, rounded down."""
    for degree, skills in target.stats.sheet.resistances.items():
        damage = damage * DEGREES[degree] // 100 if skill in skills else damage
    return damage


def stopped(target: Fighter, damage: int, skill: str, blocked: bool) -> dict[str, int]:
    """Return what each layer takes off, in turn: the block, the energy shield, the armor."""
    has_blocked_with_armor = blocked and target.stats.sheet.blocks_with_armor
    layers = {
        "block": 2 * target.stat("block_dr") if blocked else 0,
        "energy_shield": 0 if skill == "melee" else target.left["energy"],
        "armor": 0 if has_blocked_with_armor else target.stat("dr"),
    }
    for layer, maximum in layers.items():
        layers[layer] = min(damage, max(0, maximum))
        damage -= layers[layer]
    return layers


def _landings(target: Fighter, defence: str, equal: bool) -> dict[bool, Fraction]:
    """Return the chance that a hit lands against this defence, by whether it was blocked."""
    if not defence:
        return {False: Fraction(1)}
    lands, number = {False: Fraction(0), True: Fraction(0)}, to_defend(target, defence).number
    for roll, chance in dice.chances(3, 6).items():
        if not rules.succeeds(roll, number.value, equal):
            lands[False] += chance
        elif defence == "block" and not is_critical(target, roll):
            lands[True] += chance
    return lands


def odds(
    attacker: Fighter, attack: Attack, target: Fighter, shot: Shot, defence: str, equal: bool
) -> Odds:
    """Return the exact odds of one attack. `equal` says whether an equal roll succeeds."""
    attempt = to_hit(attacker, attack, shot)
    hit = attempt.chance(equal) if attempt else Fraction(0)
    rolls = dice.chances(attack.dice, attack.sides) if attack.dice else {0: Fraction(1)}

    def loss(rolled: int, blocked: bool) -> int:
        damage = resisted(target, max(0, rolled + attack.bonus), attack.skill)
        through = damage - sum(stopped(target, damage, attack.skill, blocked).values())
        return min(through, target.left["health"])

    return Odds.of(
        (loss(rolled, blocked), hit * landing * chance)
        for blocked, landing in _landings(target, defence, equal).items()
        for rolled, chance in rolls.items()
    )

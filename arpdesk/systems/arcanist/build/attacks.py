"""A character's attacks, in the one form that the sheet, the fight and the odds all use."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from arpdesk.core.content import distinct
from arpdesk.core.sheet import Source, Value
from arpdesk.core.text import signed
from arpdesk.systems.arcanist import rules
from arpdesk.systems.arcanist.build.character import Arcanist
from arpdesk.systems.arcanist.content import BARE_HANDS, READY, Weapon

GRAPPLE = "a grapple"  # with a space, so that it is no weapon's id


class Attack(NamedTuple):
    """An attack with a weapon, a spell or bare hands, or a line of a stat block."""

    id: str
    name: str
    skill: str  # melee, ranged or cast
    number: Value  # to roll under, before anything of the fight counts
    dice: int = 0
    sides: int = 0
    bonus: int = 0  # to the damage, with any from Strength
    marks: tuple[str, ...] = ()  # such as "reach"
    origin: str = "published"
    # Only a stat block's line has these.
    limit: str = ""
    is_free: bool = False
    note: str = ""

    @property
    def damage(self) -> str:
        """Its damage in words, such as "2d6+1"."""
        if not self.dice:
            return "no damage"
        return f"{self.dice}d{self.sides}{signed(self.bonus) if self.bonus else ''}"

    @property
    def reach(self) -> int:
        """How many metres away a melee attack can strike."""
        return 2 if "reach" in self.marks else 1

    def described(self, number: str) -> str:
        """Return its line on a sheet or a card, given the number to roll under in words."""
        limit = [f"once a {self.limit}"] if self.limit else []
        return ", ".join([f"{self.skill.title()} {number}", self.damage, *self.marks, *limit])


def attacks_of(who: Arcanist, stats: Mapping[str, Value]) -> Iterator[Attack]:
    """Yield an attack for each ready weapon, and then bare hands."""
    strength = rules.modifier(stats["strength"].value)
    for weapon in (*distinct(who.things(Weapon, READY)), BARE_HANDS):
        bonus = weapon.bonus + (strength if weapon.skill == "melee" else 0)
        damage, number = (weapon.dice, weapon.sides, bonus), number_for(weapon.skill, stats)
        marks = tuple(weapon.marks)
        yield Attack(weapon.id, weapon.name, weapon.skill, number, *damage, marks, weapon.origin)


def grapple(stats: Mapping[str, Value]) -> Attack:
    """Return the melee attack that takes hold of someone. A block lessens only damage."""
    return Attack(GRAPPLE, "Grapple", "melee", number_for("melee", stats), marks=("unblockable",))


def number_for(skill: str, stats: Mapping[str, Value]) -> Value:
    return Value("", [Source(skill.title(), stats[skill].value), *stats["attacks"].sources])

"""The kinds of entry that an Arcanist pack holds."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from pydantic import Field

from arpdesk.core.content import Reference
from arpdesk.core.model import Amount, Count, Id
from arpdesk.core.text import signed
from arpdesk.systems.arcanist.rules import LABELS
from arpdesk.toolkit.ledger import ModifierEntry, Possession

READY, STOWED = "ready", "stowed"


class Trait(ModifierEntry):
    """An Arcanist entry, which may modify stats or grant the Repulse defence."""

    labels = LABELS
    grants_repulse: bool = False

    def details(self) -> Iterable[str]:
        yield "grants Repulse" if self.grants_repulse else ""


class Race(Trait):
    """A people or a kind of creature, whose modifiers come before any purchase."""

    kind: Literal["race"]
    creature: bool = False  # meant for foes, and offered to a player only on request


class Talent(Trait):
    """A benefit that is bought with XP, and may need stats or other talents first."""

    kind: Literal["talent"]
    xp: Count
    requires: dict[Id, Amount] = Field(default_factory=dict)  # the minimum of each stat
    after: tuple[Id, ...] = ()  # the talents that must be bought first
    medical: bool = False

    def references(self) -> Iterator[Reference]:
        return ((id, Talent) for id in self.after)

    def details(self) -> Iterable[str]:
        yield from super().details()
        yield "treats mortal injuries" if self.medical else ""


class Gear(Trait, Possession):
    """Something that can be owned. It counts, and has weight, only while it is ready."""

    allowed_places = (READY, STOWED)
    weight: Count = 0
    dr: Count = 0

    def details(self) -> Iterable[str]:
        yield from super().details()
        yield f"DR {self.dr}" if self.dr else ""
        yield f"weight {self.weight}" if self.weight else ""


class Weapon(Gear):
    """A weapon, or a spell, magic item or tattoo that uses Cast. Its DR is for blocking."""

    kind: Literal["weapon"]
    skill: Literal["melee", "ranged", "cast"] = "melee"
    dice: Annotated[int, Field(ge=1, le=20)] = 1
    sides: Annotated[int, Field(ge=2, le=100)] = 4
    bonus: Amount = 0
    reach: bool = False
    penetrating: bool = False  # or else it is impact
    area: bool = False
    ethi: bool = False
    unblockable: bool = False
    unrepulsable: bool = False
    natural: bool = False  # a part of its owner's body, as claws and tattoos are

    @property
    def is_loot(self) -> bool:
        return not self.natural

    def damage(self, added: int = 0) -> str:
        """Return its damage dice with `added` in the bonus, such as "2d6+1"."""
        bonus = self.bonus + added
        return f"{self.dice}d{self.sides}{signed(bonus) if bonus else ''}"

    @property
    def marks(self) -> list[str]:
        """The names of its special properties, such as "reach"."""
        names = "reach", "penetrating", "area", "ethi", "unblockable", "unrepulsable"
        return [name for name in names if getattr(self, name)]

    def details(self) -> Iterable[str]:
        return [f"{self.skill} {self.damage()}", *self.marks, *super().details()]


class Armor(Gear):
    """Armor, whose DR is taken from damage. Only one can be worn."""

    kind: Literal["armor"]


class EnergyShield(Gear):
    """A field that absorbs damage, and recharges each round of a fight."""

    kind: Literal["energy_shield"]
    maximum: Count
    recharge: Count

    def details(self) -> Iterable[str]:
        return [f"absorbs {self.maximum}, and {self.recharge} more each round", *super().details()]


class Item(Gear):
    """Any other gear. Several of the same item make one pile."""

    piles_up = True
    kind: Literal["item"]


AnyEntry = Annotated[
    Race | Talent | Weapon | Armor | EnergyShield | Item, Field(discriminator="kind")
]
BARE_HANDS = Weapon(kind="weapon", id="bare-hands", name="Bare hands", origin="starter")

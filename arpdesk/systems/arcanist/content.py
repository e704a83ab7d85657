"""The kinds of entry that an Arcanist pack holds."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from arpdesk.core.content import Reference
from arpdesk.core.model import Amount, Count, Id
from arpdesk.core.text import signed
from arpdesk.systems.arcanist.rules import LABELS
from arpdesk.toolkit.ledger import ModifierEntry, Possession

READY, STOWED = "ready", "stowed"


class Trait(ModifierEntry):
    labels: ClassVar[Mapping[str, str]] = LABELS
    grants_repulse: bool = False

    def details(self) -> Iterable[str]:
        yield "grants Repulse" * self.grants_repulse


class Race(Trait):
    kind: Literal["race"]


class Talent(Trait):
    kind: Literal["talent"]
    xp: Count
    requires: dict[Id, Amount] = Field(default_factory=dict)  # the least of each stat
    after: tuple[Id, ...] = ()  # other talents
    medical: bool = False

    def references(self) -> Iterator[Reference]:
        return ((id, Talent) for id in self.after)

    def details(self) -> Iterable[str]:
        yield from super().details()
        yield "treats mortal injuries" * self.medical


class Gear(Trait, Possession):
    weight: Count = 0
    dr: Count = 0

    @property
    def places(self) -> tuple[str, ...]:
        return READY, STOWED

    def details(self) -> Iterable[str]:
        yield from super().details()
        yield f"DR {self.dr}" * bool(self.dr)
        yield f"weight {self.weight}" * bool(self.weight)


class Weapon(Gear):
    """Also a spell, magic item or tattoo, used with `cast`. Its DR is for blocking."""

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

    def damage(self, added: int = 0) -> str:
        return f"{self.dice}d{self.sides}" + signed(self.bonus + added) * bool(self.bonus + added)

    @property
    def marks(self) -> list[str]:
        names = "reach", "penetrating", "area", "ethi", "unblockable", "unrepulsable"
        return [name for name in names if getattr(self, name)]

    def details(self) -> Iterable[str]:
        return [f"{self.skill} {self.damage()}", *self.marks, *super().details()]


class Armor(Gear):
    kind: Literal["armor"]


class EnergyShield(Gear):
    kind: Literal["energy_shield"]
    maximum: Count
    recharge: Count

    def details(self) -> Iterable[str]:
        return [f"absorbs {self.maximum}, and {self.recharge} more each round", *super().details()]


class Item(Gear):
    piles_up: ClassVar[bool] = True
    kind: Literal["item"]


AnyEntry = Annotated[
    Race | Talent | Weapon | Armor | EnergyShield | Item, Field(discriminator="kind")
]
BARE_HANDS = Weapon(kind="weapon", id="bare-hands", name="Bare hands", origin="starter")

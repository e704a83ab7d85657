"""The cards that an Illevar pack holds."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from arpdesk.core.content import Reference
from arpdesk.core.model import Amount, Count, FrozenModel, Id
from arpdesk.core.text import signed
from arpdesk.systems.illevar.rules import LABELS, StatusName
from arpdesk.toolkit.ledger import ModifierEntry, Possession

EQUIPPED, CARRIED, STASH = "equipped", "carried", "stash"
Level = Annotated[int, Field(ge=1, le=99)]
WeaponType = Literal["martial", "ranged", "magical"]
ArmorType = Literal["light", "heavy", "magical"]


class Status(FrozenModel):
    name: StatusName
    n: Annotated[int, Field(ge=0, le=20)] = 0
    amount: Count | None = None  # left out, the current N

    def __str__(self) -> str:
        return f"{self.name} {self.n or ''}".strip() + f" (for {self.amount})" * bool(self.amount)


class Playable(ModifierEntry):
    """A card that is played on someone. With `damage` it is an attack, and the rest needs a hit."""

    labels: ClassVar[Mapping[str, str]] = LABELS
    aim: Literal["self", "enemy", "enemies", "ally", "allies"] = "enemy"
    damage: Amount | None = None  # added to the d10
    hit: Amount = 0
    heals: Count = 0
    restores: Count = 0
    statuses: tuple[Status, ...] = ()
    cures: tuple[StatusName, ...] = ()

    @property
    def is_playable(self) -> bool:
        return self.damage is not None or bool(
            self.heals or self.restores or self.statuses or self.cures
        )

    def details(self) -> Iterable[str]:
        yield {"enemies": "all enemies", "allies": "all allies", "self": "on oneself"}.get(
            self.aim, ""
        )
        yield f"d10{signed(self.damage)} damage" if self.damage is not None else ""
        yield f"{signed(self.hit)} to hit" * bool(self.hit)
        yield f"heals {self.heals} HP" * bool(self.heals)
        yield f"restores {self.restores} ability points" * bool(self.restores)
        yield from map(str, self.statuses)
        yield f"ends {'/'.join(self.cures)}" * bool(self.cures)


class Ability(Playable):
    kind: Literal["ability"]
    cost: Count = 1
    school: Literal["Balance", "Elemental"] | None = None  # of a spell
    replaces: Id | None = None  # as its "+" form

    def details(self) -> Iterable[str]:
        return [
            f"{self.school} spell" * bool(self.school),
            f"costs {self.cost}",
            *super().details(),
        ]


class Class(ModifierEntry):
    labels: ClassVar[Mapping[str, str]] = LABELS
    kind: Literal["class"]
    weapons: tuple[WeaponType, ...] = ()
    armor: tuple[ArmorType, ...] = ()
    levels: dict[Level, tuple[Id, ...]] = Field(default_factory=dict)

    def references(self) -> Iterator[Reference]:
        return ((id, Ability) for ids in self.levels.values() for id in ids)

    def allows(self, card: "Equipment") -> bool:
        """Any class may wear an accessory."""
        if isinstance(card, Weapon):
            return card.type in self.weapons
        return not isinstance(card, Armor) or card.type in self.armor

    def details(self) -> Iterable[str]:
        yield f"{' or '.join(self.weapons) or 'no'} weapons"
        yield f"{' or '.join(self.armor) or 'no'} armor"


class Equipment(Playable, Possession):
    type: str

    @property
    def places(self) -> tuple[str, ...]:
        return EQUIPPED, CARRIED, STASH

    def details(self) -> Iterable[str]:
        return [f"{self.type} {self.kind}", *super().details()]


class Weapon(Equipment):
    kind: Literal["weapon"]
    type: WeaponType = "martial"
    damage: Amount = 0


class Armor(Equipment):
    kind: Literal["armor"]
    type: ArmorType


class Accessory(Equipment):
    kind: Literal["accessory"]
    type: Literal["headgear", "necklace", "bracelet", "ring"]


class Item(Playable, Possession):
    piles_up: ClassVar[bool] = True
    kind: Literal["item"]
    aim: Literal["self", "enemy", "enemies", "ally", "allies"] = "ally"
    quest: bool = False

    @property
    def places(self) -> tuple[str, ...]:
        return CARRIED, STASH


AnyEntry = Annotated[
    Class | Ability | Weapon | Armor | Accessory | Item, Field(discriminator="kind")
]
BARE_HANDS = Weapon(kind="weapon", id="bare-hands", name="Bare hands", origin="starter")

"""The kinds of entry that a Tainted Arena pack holds."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from arpdesk.core.content import Reference
from arpdesk.core.model import Amount, Count, Id, Line
from arpdesk.core.text import signed
from arpdesk.systems.tainted_arena.rules import LABELS, Edge, Element
from arpdesk.toolkit.ledger import ModifierEntry, Possession

RIGHT, LEFT, BODY, WORN, NECK, PACK = "right_arm", "left_arm", "body", "worn", "neck", "pack"
Level = Annotated[int, Field(ge=0, le=99)]


class Trait(ModifierEntry):
    labels: ClassVar[Mapping[str, str]] = LABELS


class Race(Trait):
    """Its modifiers are from the standard Human."""

    kind: Literal["race"]


class Stat(Trait):
    """A further stat, which modifiers can then name."""

    is_declaration: ClassVar[bool] = True
    kind: Literal["stat"]
    baseline: Amount = 0


class Status(Trait):
    """Gives modifiers to an element's status of the same name, which otherwise has none."""

    is_declaration: ClassVar[bool] = True
    kind: Literal["status"]


class Ability(Trait):
    """A Constant's modifiers are always on, a Boosting one's while it runs."""

    kind: Literal["ability"]
    use: Literal["boosting", "offensive", "reaction", "constant"]
    spell: bool = False
    sp: Count = 0
    upkeep: Count = 0
    charges: bool = False  # it is released on the next turn
    aim: Literal["self", "enemy", "enemies", "ally"] = "enemy"
    damage: Amount | None = None  # added to an attack's; a Reaction deals just this, when hit
    hit: Amount = 0
    element: Element = "none"
    ranged: bool = False
    heals: Count = 0
    counters: bool = False  # a Reaction to a spell
    summons: Id | None = None

    def references(self) -> Iterator[Reference]:
        return ((id, Summon) for id in [self.summons] if id)

    def details(self) -> Iterable[str]:
        yield self.use + " spell" * self.spell
        yield f"{self.sp} SP" * bool(self.sp)
        yield f"{self.upkeep} SP upkeep" * bool(self.upkeep)
        yield "charges for a turn" * self.charges
        yield "on all" * (self.aim == "enemies")
        if self.damage is not None:
            yield (
                f"deals {self.damage} when hit"
                if self.use == "reaction"
                else f"an attack at {signed(self.damage)} damage"
            )
        yield f"{signed(self.hit)} to hit" * bool(self.hit)
        yield self.element.title() * (self.element != "none")
        yield "ranged" * self.ranged
        yield f"heals {self.heals}" * bool(self.heals)
        yield "counters a spell" * self.counters
        yield f"summons the {self.summons.replace('-', ' ').title()}" if self.summons else ""


class Summon(Trait):
    kind: Literal["summon"]
    greater: bool = False
    element: Element = "none"
    abilities: tuple[Id, ...] = ()

    def references(self) -> Iterator[Reference]:
        return ((id, Ability) for id in self.abilities)


class Class(Trait):
    kind: Literal["class"]
    starting_sp: Count = 0  # as the primary class
    xp: Count = 100  # level n costs n times this
    levels: dict[Level, tuple[Id, ...]] = Field(default_factory=dict)

    def references(self) -> Iterator[Reference]:
        return ((id, Ability) for ids in self.levels.values() for id in ids)

    def details(self) -> Iterable[str]:
        yield f"{self.starting_sp} SP as primary" * bool(self.starting_sp)


class Gear(Trait, Possession):
    def details(self) -> Iterable[str]:
        yield f"{self.price} silver"


class Arm(Gear):
    """Its Atk and Acc count when it is swung, or bashed with."""

    atk: Amount = 0
    acc: Amount = 0
    hit: Amount = 0
    edge: Edge = "blunt"
    element: Element = "none"

    @property
    def places(self) -> tuple[str, ...]:
        return RIGHT, LEFT, PACK

    def details(self) -> Iterable[str]:
        yield from super().details()
        yield self.edge.title()
        yield from (
            f"{LABELS[s]} {signed(n)}" for s in ("atk", "acc", "hit") if (n := getattr(self, s))
        )
        yield self.element.title() * (self.element != "none")


class Weapon(Arm):
    kind: Literal["weapon"]


class Shield(Arm):
    kind: Literal["shield"]


class Armor(Gear):
    kind: Literal["armor"]

    @property
    def places(self) -> tuple[str, ...]:
        return BODY, PACK


class Accessory(Gear):
    kind: Literal["accessory"]
    slot: Line  # such as "amulet", "ring", "chain" or "cloak"

    @property
    def places(self) -> tuple[str, ...]:
        return (WORN, NECK, PACK) if self.slot == "ring" else (WORN, PACK)

    def details(self) -> Iterable[str]:
        return [*super().details(), self.slot]


AnyEntry = Annotated[
    Race | Stat | Status | Class | Ability | Summon | Weapon | Shield | Armor | Accessory,
    Field(discriminator="kind"),
]
BARE_HANDS = Weapon(kind="weapon", id="bare-hands", name="Bare hands", origin="published")

"""The kinds of entry that a Tainted Arena pack holds."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from arpdesk.core.content import Reference
from arpdesk.core.model import Amount, Count, Id, Line
from arpdesk.core.text import signed
from arpdesk.systems.tainted_arena.rules import LABELS, Edge, Element
from arpdesk.toolkit.ledger import LevelledEntry, ModifierEntry, Possession

RIGHT, LEFT, BODY, WORN, NECK, PACK = "right_arm", "left_arm", "body", "worn", "neck", "pack"
IN_USE = {RIGHT: "Right arm", LEFT: "Left arm", BODY: "Body", WORN: "Worn", NECK: "On the chain"}
PLACES = IN_USE | {PACK: "In the pack"}
Level = Annotated[int, Field(ge=0, le=99)]


class Trait(ModifierEntry):
    """A Tainted Arena entry, which may modify stats."""

    labels = LABELS


class Race(Trait):
    """A people, whose modifiers are its differences from the standard Human."""

    kind: Literal["race"]
    creature: bool = False  # meant for foes, and offered to a player only on request


class Stat(Trait):
    """Declares a further stat, which modifiers can then name."""

    is_declaration: ClassVar[bool] = True
    kind: Literal["stat"]
    baseline: Amount = 0


class Status(Trait):
    """Gives modifiers to an element's status of the same name, which otherwise has none."""

    is_declaration: ClassVar[bool] = True
    kind: Literal["status"]


class Ability(Trait):
    """A technique or spell. Its modifiers count always if Constant, or while Boosting runs."""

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
    counters: bool = False  # whether this Reaction counters a spell
    summons: Id | None = None

    @property
    def boost_id(self) -> str:
        """The id of the status that a combatant has while this Boosting ability runs."""
        return f"boost:{self.id}"

    def references(self) -> Iterator[Reference]:
        return ((id, Summon) for id in [self.summons] if id)

    def details(self) -> Iterable[str]:
        yield f"{self.use} spell" if self.spell else self.use
        yield f"{self.sp} SP" if self.sp else ""
        yield f"{self.upkeep} SP upkeep" if self.upkeep else ""
        yield "charges for a turn" if self.charges else ""
        yield "on all" if self.aim == "enemies" else ""
        if self.damage is not None:
            attack = f"an attack at {signed(self.damage)} damage"
            yield f"deals {self.damage} when hit" if self.use == "reaction" else attack
        yield f"{signed(self.hit)} to hit" if self.hit else ""
        yield self.element.title() if self.element != "none" else ""
        yield "ranged" if self.ranged else ""
        yield f"heals {self.heals}" if self.heals else ""
        yield "counters a spell" if self.counters else ""
        yield f"summons the {self.summons.replace('-', ' ').title()}" if self.summons else ""


class Summon(Trait):
    """A creature that an ability calls into a fight. Its modifiers are from a Human's stats."""

    kind: Literal["summon"]
    greater: bool = False
    element: Element = "none"
    abilities: tuple[Id, ...] = ()

    def references(self) -> Iterator[Reference]:
        return ((id, Ability) for id in self.abilities)


class Class(Trait, LevelledEntry):
    """A class, which gives stats and abilities by level. A character has two."""

    kind: Literal["class"]
    starting_sp: Count = 0  # given only by the primary class
    xp: Count = 100  # level n costs n times this
    levels: dict[Level, tuple[Id, ...]] = Field(default_factory=dict)

    def references(self) -> Iterator[Reference]:
        return ((id, Ability) for ids in self.levels.values() for id in ids)

    def details(self) -> Iterable[str]:
        yield f"{self.starting_sp} SP as primary" if self.starting_sp else ""


class Gear(Trait, Possession):
    """Something that is bought with silver. It counts anywhere but in the pack."""

    def details(self) -> Iterable[str]:
        yield f"{self.price} silver"


class Arm(Gear):
    """Gear for an arm. Its Atk and Acc count when it is swung, or bashed with."""

    allowed_places = (RIGHT, LEFT, PACK)
    atk: Amount = 0
    acc: Amount = 0
    hit: Amount = 0
    edge: Edge = "blunt"
    element: Element = "none"

    def details(self) -> Iterable[str]:
        yield from super().details()
        yield self.edge.title()
        for stat, amount in (("atk", self.atk), ("acc", self.acc), ("hit", self.hit)):
            yield f"{LABELS[stat]} {signed(amount)}" if amount else ""
        yield self.element.title() if self.element != "none" else ""


class Weapon(Arm):
    """A weapon for either arm."""

    kind: Literal["weapon"]


class Shield(Arm):
    """A shield for either arm, which can also bash."""

    kind: Literal["shield"]


class Armor(Gear):
    """Armor for the body, which replaces Clothing."""

    allowed_places = (BODY, PACK)
    kind: Literal["armor"]


class Accessory(Gear):
    """Something worn. A character wears two rings, and one of every other kind."""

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

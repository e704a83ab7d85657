"""The kinds of entry that an Arpijia pack holds."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from arpdesk.core.content import Entry, Reference, Thing, kinds_of
from arpdesk.core.model import Amount, Count, FrozenModel, Id, Line, Prose
from arpdesk.systems.arpijia.content.effects import (
    Apply,
    Damage,
    Duel,
    Effect,
    Modifier,
    Takes,
    Trigger,
)
from arpdesk.systems.arpijia.rules import BARE_HANDS, Slot, Weight

HIGHEST_LEVEL = 100
Level = Annotated[int, Field(ge=1, le=HIGHEST_LEVEL)]
Cost = Annotated[int, Field(ge=0, le=99)]


class Attribute(Entry):
    """Declares a further attribute that every character has, such as Strength."""

    is_declaration: ClassVar[bool] = True
    kind: Literal["attribute"]
    baseline: Amount = 0


class DamageType(Entry):
    """Declares a type of damage. Ordinary armor does not stop a magical one."""

    is_declaration: ClassVar[bool] = True
    kind: Literal["damage_type"]
    magical: bool = False


class Progression(Entry):
    """Declares the top level, and the levels at which Specialties are gained."""

    is_declaration: ClassVar[bool] = True
    kind: Literal["progression"]
    top_level: Level
    specialties: tuple[Level, ...]  # the level at which each Specialty is gained


class Trait(Entry):
    """An entry that does something for as long as a creature has it."""

    modifiers: tuple[Modifier, ...] = ()
    takes: tuple[Takes, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    grants: tuple[Id, ...] = ()
    alert: bool = False  # may make Evasion Rolls when surprised
    gm: Prose = ""  # what the vocabulary cannot say, for the GM to apply
    gm_with: tuple[Id, ...] = ()  # the abilities whose use calls for that text

    def references(self) -> Iterator[Reference]:
        yield from ((id, Ability) for id in self.grants)
        for trigger in self.triggers:
            yield from _needed_by(trigger.effects)


class Lineage(Trait):
    """A people or a kind of creature. A character has one."""

    kind: Literal["lineage"]
    creature: bool = False  # grows by itself, with no Class or Specialties to choose


class Specialty(Trait):
    """A talent that any character can choose, at the levels that the Progression gives."""

    kind: Literal["specialty"]


class ClassLevel(FrozenModel):
    """What a Class gives at one level."""

    modifiers: tuple[Modifier, ...] = ()
    grants: tuple[Id, ...] = ()
    choose: tuple[Id, ...] = ()  # one of these


class Class(Trait):
    """A profession, which gives modifiers and abilities level by level."""

    kind: Literal["class"]
    levels: dict[Level, ClassLevel] = Field(default_factory=dict)

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        for level in self.levels.values():
            yield from ((id, Ability) for id in (*level.grants, *level.choose))


class Ability(Trait):
    """An attack, whose effects follow a hit; another action or Instant; or an always-on feature."""

    kind: Literal["ability"]
    use: Literal["attack", "ability", "instant", "feature"] = "ability"
    ap: Cost = 0
    willpower: Cost = 0
    limit: Literal["turn", "round", "fight"] | None = None
    target: Literal["self", "enemy", "enemies", "ally", "allies"] = "enemy"
    hit: Amount = 0
    weapon: bool = True  # whether an attack is made with the weapon in hand
    gear: Id | None = None  # as a modifier's. Without it in use, the ability does nothing
    effects: tuple[Effect, ...] = ()

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        yield from _needed_by(self.effects)


class Condition(Trait):
    """A state that a creature is in for a while, such as Knocked Down."""

    kind: Literal["condition"]
    harmful: bool = True
    # As its giver's turn starts, as its bearer's turn ends, or with its bearer's next attack.
    ends: Literal["giver_turn", "bearer_turn", "next_attack"] | None = None
    turns: Annotated[int, Field(ge=1, le=99)] = 1
    incapacitates: bool = False
    taunts: bool = False  # when the program plays its bearer, it attacks the giver
    escape: Line = ""  # the action that ends it, such as "Stand up"
    escape_ap: Cost = 1
    giver_ap_dice: Cost = 0  # more AP dice for its giver, while an enemy bears it

    @property
    def is_a_taunt(self) -> bool:
        """A character's copy of Taunted from release 1 lacks the field, so its id counts too."""
        return self.taunts or self.id == "taunted"


class Equipment(Trait, Thing):
    """Something that can be owned. Its traits count while it is worn or held."""

    @property
    def can_be_readied(self) -> bool:
        """Whether wearing or holding it makes any difference."""
        return True


class Weapon(Equipment):
    """A weapon, whose numbers apply to the attacks that are made with it."""

    kind: Literal["weapon"]
    type: Id = BARE_HANDS
    reach: Count = 5
    hands: Literal[1, 2] = 1
    hit: Amount = 0
    damage: Amount = 0
    ap: Cost = 0  # added to the cost of attacks with it

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        yield self.type, DamageType


class Armor(Equipment):
    """A piece of armor for one slot, or a shield."""

    unstated: ClassVar = {"slot": "torso", "points": 0}
    kind: Literal["armor"]
    slot: Slot
    weight: Weight | None = None
    points: Count
    stops_magic: bool = False
    ordinary: bool = False  # the piece meant by "light", "medium", "heavy", "shield", "buckler"


class Item(Equipment):
    """Any other equipment. One that has effects is used up when it is used."""

    piles_up = True
    kind: Literal["item"]
    effects: tuple[Effect, ...] = ()  # of using one up

    @property
    def can_be_readied(self) -> bool:
        """Whether it has a trait to wear. A rope or a potion is simply carried."""
        return bool(self.modifiers or self.takes or self.triggers or self.grants or self.gm_with)

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        yield from _needed_by(self.effects)


def _needed_by(effects: Iterable[Effect]) -> Iterator[Reference]:
    """Yield the conditions and damage types that these effects name."""
    for effect in effects:
        if isinstance(effect, Apply):
            yield effect.condition, Condition
        elif isinstance(effect, Damage) and effect.type:
            yield effect.type, DamageType
        elif isinstance(effect, Duel):
            yield from _needed_by(effect.win)


AnyEntry = Annotated[
    Attribute
    | DamageType
    | Progression
    | Lineage
    | Specialty
    | Class
    | Ability
    | Condition
    | Weapon
    | Armor
    | Item,
    Field(discriminator="kind"),
]

KINDS = kinds_of(AnyEntry)

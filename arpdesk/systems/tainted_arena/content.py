"""The kinds of entry that a Tainted Arena pack holds."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from arpdesk.core.content import Reference
from arpdesk.core.model import Amount, Count, Id, Line
from arpdesk.core.text import counted, signed
from arpdesk.systems.tainted_arena.rules import HUMAN, LABELS, Edge, Element
from arpdesk.toolkit.ledger import LevelledEntry, ModifierEntry, Possession

RIGHT, LEFT, BODY, WORN, NECK, PACK = "right_arm", "left_arm", "body", "worn", "neck", "pack"
IN_USE = {RIGHT: "Right arm", LEFT: "Left arm", BODY: "Body", WORN: "Worn", NECK: "On the chain"}
PLACES = IN_USE | {PACK: "In the pack"}
Level = Annotated[int, Field(ge=0, le=99)]
Turns = Annotated[int, Field(ge=0, le=99)]
Trigger = Literal["hit", "missed", "hits", "ally_hit", "critical", "turn"]
TRIGGERS: dict[Trigger, str] = {
    "hit": "when hit",
    "missed": "when missed",
    "hits": "after hitting",
    "ally_hit": "when an ally is hit",
    "critical": "on falling into Critical Condition",
    "turn": "as a turn starts",
}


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
    """A technique or spell. A Constant's modifiers always count, and any other's while it runs."""

    kind: Literal["ability"]
    use: Literal["boosting", "offensive", "reaction", "constant"]
    spell: bool = False
    sp: Count = 0
    upkeep: Count = 0
    charges: bool = False  # it is released on the next turn
    aim: Literal["self", "enemy", "enemies", "ally"] = "enemy"
    damage: Amount | None = None  # added to an attack's; a Reaction deals just this
    hit: Amount = 0
    element: Element = "none"
    ranged: bool = False
    heals: Count = 0
    counters: bool = False  # whether this Reaction counters a spell
    summons: Id | None = None
    trigger: Trigger = "hit"  # of a Reaction
    turns: Turns = 0  # for which it runs. With 0, a Boosting ability runs until the fight ends
    affects: Literal["self", "target"] = "self"  # who has its modifiers
    once: bool = False  # in a fight

    @property
    def boost_id(self) -> str:
        """The id of the status that a combatant has while this ability runs on it."""
        return f"boost:{self.id}"

    @property
    def runs(self) -> bool:
        """Whether using it leaves a status behind."""
        is_boost = self.use == "boosting" and bool(self.modifiers)
        return is_boost or (bool(self.turns) and self.use != "constant")

    @property
    def runs_on_target(self) -> bool:
        return self.runs and self.affects == "target"

    @property
    def is_attack(self) -> bool:
        """Whether it is rolled to hit."""
        is_hex = self.runs_on_target and self.aim in ("enemy", "enemies")
        return self.use in ("boosting", "offensive") and (self.damage is not None or is_hex)

    def references(self) -> Iterator[Reference]:
        return ((id, Summon) for id in [self.summons] if id)

    def details(self) -> Iterable[str]:
        yield f"{self.use} spell" if self.spell else self.use
        yield TRIGGERS[self.trigger] if self.use == "reaction" and not self.counters else ""
        yield from self.price()
        if self.damage is not None:
            attack = f"an attack at {signed(self.damage)} damage"
            yield f"deals {self.damage}" if self.use == "reaction" else attack
        yield f"{signed(self.hit)} to hit" if self.hit else ""
        yield self.element.title() if self.element != "none" else ""
        yield from self._manner()

    def price(self) -> Iterator[str]:
        """Yield phrases for what it costs. Empty ones are to be left out."""
        yield f"{self.sp} SP" if self.sp else ""
        yield f"{self.upkeep} SP upkeep" if self.upkeep else ""
        yield "once a fight" if self.once else ""

    def outcome(self) -> Iterator[str]:
        """Yield phrases for all that it does besides its attack, as its card shows them."""
        yield from (f"{LABELS.get(m.stat, m.stat)} {signed(m.amount)}" for m in self.modifiers)
        yield from self._manner()

    def _manner(self) -> Iterator[str]:
        yield "charges for a turn" if self.charges else ""
        yield "on all" if self.aim == "enemies" else ""
        yield "ranged" if self.ranged else ""
        yield f"heals {self.heals}" if self.heals else ""
        yield "counters a spell" if self.counters else ""
        yield f"summons the {self.summons.replace('-', ' ').title()}" if self.summons else ""
        yield "on the target" if self.runs_on_target else ""
        yield f"for {counted(self.turns, 'turn')}" if self.runs and self.turns else ""


class Summon(Trait):
    """The stat block of a creature that an ability calls into a fight."""

    kind: Literal["summon"]
    greater: bool = False
    ep: Count = HUMAN["ep"]
    lp: Annotated[Count, Field(ge=1)] = HUMAN["lp"]
    sp: Count = HUMAN["sp"]
    atk: Count = HUMAN["atk"]
    acc: Amount = HUMAN["acc"]
    eva: Amount = HUMAN["eva"]
    dr: Count = 0
    edge: Edge = "blunt"  # of its plain attack
    element: Element = "none"
    abilities: tuple[Id, ...] = ()

    @property
    def numbers(self) -> dict[str, int]:
        """Its stats before any modifiers."""
        return {id: getattr(self, id) for id in (*HUMAN, "dr")}

    @property
    def plain_attack(self) -> "Weapon":
        return BARE_HANDS.model_copy(update={"name": "Plain attack", "edge": self.edge})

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


class Arm(Gear):
    """Gear for an arm. Its Atk and Acc count when it is swung, or bashed with."""

    allowed_places = (RIGHT, LEFT, PACK)
    atk: Amount = 0
    acc: Amount = 0
    hit: Amount = 0
    edge: Edge = "blunt"
    element: Element = "none"

    def details(self) -> Iterable[str]:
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

    unstated: ClassVar = {"slot": "trinket"}
    kind: Literal["accessory"]
    slot: Line  # such as "amulet", "ring", "chain" or "cloak"

    @property
    def places(self) -> tuple[str, ...]:
        return (WORN, NECK, PACK) if self.slot == "ring" else (WORN, PACK)

    def details(self) -> Iterable[str]:
        return [self.slot]


class Item(Gear):
    """Something that is only carried, such as a trophy, or that is used up, such as a potion."""

    allowed_places = (PACK,)
    piles_up = True
    kind: Literal["item"]
    heals: Count = 0
    restores: Count = 0  # SP

    @property
    def is_usable(self) -> bool:
        return bool(self.heals or self.restores)

    def details(self) -> Iterable[str]:
        yield f"heals {self.heals}" if self.heals else ""
        yield f"restores {self.restores} SP" if self.restores else ""


AnyEntry = Annotated[
    Race | Stat | Status | Class | Ability | Summon | Weapon | Shield | Armor | Accessory | Item,
    Field(discriminator="kind"),
]
BARE_HANDS = Weapon(kind="weapon", id="bare-hands", name="Bare hands", origin="published")

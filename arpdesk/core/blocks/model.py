"""What a stat block stores. Its notes, loot and abilities from packs are its character's."""

from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from arpdesk.core.dice import MAX_SIDES
from arpdesk.core.model import Amount, Count, FrozenModel, Id, Line

MAX_LINES = 50  # of attacks, of powers and of phases
MAX_PARTS = 10  # of one attack's damage
MAX_DICE = 20  # in one part

Title = Annotated[str, Field(min_length=1, max_length=80)]
Cost = Annotated[int, Field(ge=0, le=99)]
Words = Annotated[str, Field(max_length=2000)]
Limit = Literal["turn", "round", "fight"]
Degree = Literal["resists", "vulnerable", "immune"]
DEGREES: dict[Degree, int] = {"resists": 50, "vulnerable": 200, "immune": 0}  # percent taken
Resistances = dict[Degree, Annotated[list[Id], Field(max_length=200)]]  # the ids of damage types


class Vocabulary(NamedTuple):
    """The words of one game that a stat block's lines can use."""

    cost: str  # what an action is paid in, such as "AP"
    types: Mapping[str, str]  # the name of each type of damage, by its id
    nicknames: Mapping[str, str]  # the id for each other word that people use for a type
    stats: Mapping[str, tuple[str, str]]  # the label and pattern of what a phase can change, by id
    usual_cost: int = 1  # of an attack that names none
    rolls_damage: bool = False  # whether damage is a die and a bonus, in place of one number
    life: str = "Health"  # the name of the pool that phases follow
    rolls_to_hit: bool = True  # whether an attack has a bonus to hit
    usual_type: str = ""  # the id for damage that names no type, in a game that allows it
    rolls_under: bool = False  # whether an attack has a number to roll under, in place of a bonus
    max_dice: int = 1  # of an attack's damage, if that is rolled
    marks: tuple[str, ...] = ()  # further words that an attack can have, such as "reach"

    def to_hit(self, hit: int) -> str:
        """Return an attack's bonus to hit, or its number to roll under, as a line has it."""
        return str(hit) if self.rolls_under else f"{hit:+}"

    def costing(self, cost: int) -> str:
        """Return a cost in words, such as "2 AP" or "2 actions"."""
        return f"{cost} {self.cost}{'s' if cost != 1 and self.cost.islower() else ''}"


class DamagePart(FrozenModel):
    """An amount of one type of damage, which is added to a die in a game that rolls damage."""

    amount: Amount
    type: Id
    die: Annotated[int, Field(ge=0, le=MAX_SIDES)] = 0  # its sides
    dice: Annotated[int, Field(ge=1, le=MAX_DICE)] = 1

    @model_validator(mode="after")
    def _check_amount(self) -> Self:
        if self.amount < 0 and not self.die:
            raise ValueError("damage cannot be negative")
        return self


class BlockAttack(FrozenModel):
    """An attack whose numbers are final."""

    name: Title
    hit: Amount
    damage: tuple[DamagePart, ...] = Field(max_length=MAX_PARTS)
    cost: Cost = 1
    area: bool = False
    limit: Limit | None = None
    marks: tuple[Id, ...] = Field(default=(), max_length=20)
    note: Line = ""  # for the GM to apply


class Power(FrozenModel):
    """An ability in the GM's own words. With a cost or a limit, it is an action in a fight."""

    name: Title
    text: Words = ""
    cost: Cost | None = None
    limit: Limit | None = None

    @property
    def is_action(self) -> bool:
        return self.cost is not None or self.limit is not None


class Phase(FrozenModel):
    """What happens when a creature first falls to some Health. `phases.py` reads its text."""

    at: Annotated[Count, Field(ge=1)]
    of: Annotated[int, Field(ge=0, le=100)] = 0  # it is `at`/`of` of the maximum, or with 0, points
    text: Words

    def threshold(self, maximum: int) -> int:
        """Return the Health at or below which it begins."""
        return maximum * self.at // self.of if self.of else self.at


class StatBlock(FrozenModel):
    """The final numbers of an NPC, which take the place of a build."""

    numbers: dict[Id, Amount] = Field(max_length=1000)  # each total, by its stat's id
    attacks: tuple[BlockAttack, ...] = Field(min_length=1, max_length=MAX_LINES)
    powers: tuple[Power, ...] = Field(default=(), max_length=MAX_LINES)
    phases: tuple[Phase, ...] = Field(default=(), max_length=MAX_LINES)

    def changed(self, **fields: object) -> Self:
        """Return a validated copy with these fields replaced."""
        return self.model_validate(dict(self) | fields)

    def with_number(self, stat: str, total: int) -> Self:
        return self.changed(numbers=self.numbers | {stat: total})

    def phases_in_order(self, maximum: int) -> list[Phase]:
        """Return the phases in the order in which falling Health reaches them."""
        return sorted(self.phases, key=lambda phase: -phase.threshold(maximum))

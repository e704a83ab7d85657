"""What an Arpijia character stores: its choices and its present state, never totals."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import Field

from arpdesk.core.character import Character, Options, OwnedPile
from arpdesk.core.content import Reference
from arpdesk.core.errors import Refusal
from arpdesk.core.model import Amount, FrozenModel, Id, Line, Lost, Model
from arpdesk.systems.arpijia.content.entries import (
    Ability,
    AnyEntry,
    Class,
    Condition,
    Equipment,
    Item,
    Level,
    Lineage,
    Specialty,
    Trait,
    Weapon,
)
from arpdesk.systems.arpijia.rules import DEATH_AT, Guard

Life = Literal["up", "dying", "out", "dead"]  # "out" is an NPC at 0 that makes no Dying rolls
Repeats = Annotated[int, Field(ge=0, le=1000)]  # each doubles the cost of the next
MAX_WEAPONS, MAX_IN_HAND, MAX_CONDITIONS = 100, 10, 100


class ArpijiaOptions(Options):
    """The rules that an Arpijia campaign can choose between."""

    armor_rules: Literal["basic", "advanced"] = Field(
        default="basic",
        title="Armor rules",
        description="Basic: all armor is one pool, and Health is lost only when it is empty. "
        "Advanced: a d20 picks the piece that is hit, and a shield can block.",
    )
    block_roll: bool = Field(
        default=False,
        title="Shield blocks are rolled",
        description="Under advanced armor rules, a block must be rolled like an Evasion Roll, "
        "with the shield's +5.",
    )
    margin_doubles: bool = Field(
        default=False,
        title="Beating the number by 10 doubles",
        description="Such a hit is always a critical success. With this on, it also doubles the "
        "damage, as a natural 20 does.",
    )
    hits_add_dying: bool = Field(
        default=False,
        title="Hits add Dying points",
        description="A hit on a Dying creature adds a point. Three are death.",
    )
    npcs_roll_dying: bool = Field(
        default=False,
        title="NPCs roll for Dying",
        description="With this off, an NPC at 0 Health is simply out of the fight.",
    )


class TakenSpecialty(Model):
    """A Specialty that a character has, with the level at which it was taken."""

    entry: Id
    level: Level  # it counts only from this level, so that levelling down loses nothing


class Gear(OwnedPile):
    """One thing that is owned, or a pile of them. Damage stays with the thing, not its slot."""

    in_use: bool = False
    wear: Lost = 0
    broken: bool = False  # a broken piece stays broken when its rating rises


class HeldCondition(FrozenModel):
    """A condition as a sheet stores it. `ActiveCondition` is the same thing in play."""

    entry: Id
    giver_name: Line = ""
    turns: Annotated[int, Field(ge=1, le=99)] = 1
    damage: Amount = 1
    spirit: Amount = 1
    fresh: bool = False
    is_timed: bool = False
    is_secret: bool = False


class Spent(FrozenModel):
    """What a character has used of its turn, its round and its fight."""

    attacks: Repeats = 0
    moves: Repeats = 0
    used: dict[Id, Literal["turn", "round", "fight"]] = Field(default_factory=dict, max_length=1000)
    idle: bool = False
    surprised: bool = False


class Hero(Character):
    """An Arpijia character, whether a player's or an NPC. `derive` works out its sheet."""

    chosen_fields = (("lineage", Lineage), ("class_", Class))
    wear_fields = (
        "health_lost", "life", "dying_points", "ap", "willpower_spent", "shielding", "conditions",
        "inflicted", "spent", "hide_lost", "phase",
    )  # fmt: skip
    merged_as_one = (("health_lost", "life", "dying_points"),)

    options: ArpijiaOptions = Field(default_factory=ArpijiaOptions)
    content: dict[str, AnyEntry] = Field(default_factory=dict, max_length=5000)

    level: Level = 1
    lineage: Id | None = None
    class_: Id | None = Field(default=None, alias="class")
    specialties: list[TakenSpecialty] = Field(default_factory=list, max_length=1000)
    # The ability picked at each level of each Class, so that changing either forgets no pick.
    picks: dict[Id, dict[Level, Id]] = Field(default_factory=dict)
    abilities: list[Id] = Field(default_factory=list, max_length=1000)  # beyond those granted
    gear: list[Gear] = Field(default_factory=list, max_length=1000)

    health_lost: Lost = 0
    hide_lost: dict[Guard, Lost] = Field(default_factory=dict)  # from armor that is not worn
    phase: Repeats = 0  # how many of a stat block's phases have begun
    life: Life = "up"
    dying_points: Annotated[int, Field(ge=0, le=DEATH_AT)] = 0
    ap: Lost = 0
    willpower_spent: Lost = 0
    shielding: Lost = 0
    conditions: list[HeldCondition] = Field(default_factory=list, max_length=MAX_CONDITIONS)
    # Conditions that it has put on foes at the table, and that give it AP dice while they last.
    inflicted: list[HeldCondition] = Field(default_factory=list, max_length=MAX_CONDITIONS)
    spent: Spent = Field(default_factory=Spent)

    @property
    def journal_level(self) -> int:
        return self.level

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        yield from ((taken.entry, Specialty) for taken in self.specialties)
        # A stat block has no choices, so it keeps what a Lineage or a Specialty does as an ability.
        yield from ((id, Trait if self.block else Ability) for id in self.abilities)
        yield from ((gear.entry, Equipment) for gear in self.gear)
        yield from ((held.entry, Condition) for held in (*self.conditions, *self.inflicted))

    def for_players(self) -> Self:
        """Leave out the secret conditions too, and the entries that only they use."""
        copy = super().for_players()
        if any(held.is_secret for held in self.conditions):
            copy.conditions = [held for held in self.conditions if not held.is_secret]
            copy.embed({})
            if stamps := copy.stamps:  # these are stored under the entries' ids
                stamps = stamps.only("conditions", [f"/{held.entry}" for held in copy.conditions])
                copy.stamps = stamps.only("content", [f"/{id}" for id in copy.content])
        return copy

    def keep_secrets_of(self, ours: Self) -> None:
        held = {each.entry for each in self.conditions}
        if lost := [each for each in ours.conditions if each.is_secret and each.entry not in held]:
            self.conditions = [*self.conditions, *lost][:MAX_CONDITIONS]
            self.content = ours.content | self.content  # `embed` drops those that are not in use

    def piles(self) -> list[Gear]:
        return self.gear

    def check_limits(self) -> None:
        """Refuse too many weapons, because the sheet lists every attack with each of them."""
        weapons = [gear for gear in self.gear if isinstance(self.content[gear.entry], Weapon)]
        if len({gear.entry for gear in weapons}) > MAX_WEAPONS:
            raise Refusal(f"it has more than the limit of {MAX_WEAPONS} different weapons.")
        if sum(gear.in_use for gear in weapons) > MAX_IN_HAND:
            raise Refusal(f"it has more than the limit of {MAX_IN_HAND} weapons in hand.")

    @property
    def its_lineage(self) -> Lineage | None:
        return self.entry(self.lineage, Lineage) if self.lineage else None

    @property
    def its_class(self) -> Class | None:
        return self.entry(self.class_, Class) if self.class_ else None

    @property
    def its_specialties(self) -> list[Specialty]:
        """The Specialties that count at its present level."""
        return [self.entry(t.entry, Specialty) for t in self.specialties if t.level <= self.level]

    @property
    def rolls_dying(self) -> bool:
        """Whether it makes Dying rolls at 0 Health, and is not simply out of the fight."""
        return self.kind == "pc" or self.options.npcs_roll_dying

    @property
    def is_creature(self) -> bool:
        """Whether it is a stat block or a creature without a Class, with nothing to choose."""
        if self.block:
            return True
        return bool(self.its_lineage and self.its_lineage.creature and not self.class_)

    def take_wear(self, other: Self) -> None:
        """Copy another version's state, with the damage to its armor and its supplies."""
        super().take_wear(other)
        self.embed(other.content)  # for its conditions
        # A piece that was taken off and put on again may have a new id.
        by_id = {gear.id: gear for gear in other.gear}
        in_use = {gear.entry: gear for gear in other.gear if gear.in_use}
        for gear in self.gear:
            if same := by_id.get(gear.id) or (gear.in_use and in_use.get(gear.entry)):
                gear.wear, gear.broken = same.wear, same.broken
        ours, theirs = self._supplies(), other._supplies()
        kept = {g.id: g for g in self.gear if g.id in theirs or g.id not in ours}
        self.gear = list((kept | theirs).values())

    def _supplies(self) -> dict[str, Gear]:
        """Return copies of the piles that play uses up, by id."""
        return {
            gear.id: gear.checked_copy()
            for gear in self.gear
            if isinstance(item := self.content[gear.entry], Item) and item.effects
        }

"""What a Tainted Arena character stores. Levels and purchases are lines of its ledger."""

from collections.abc import Iterator
from typing import Literal, Self

from pydantic import Field

from arpdesk.core.character import Options
from arpdesk.core.content import Reference
from arpdesk.core.model import Id
from arpdesk.systems.tainted_arena import rules
from arpdesk.systems.tainted_arena.content import (
    BODY,
    LEFT,
    PACK,
    RIGHT,
    Ability,
    AnyEntry,
    Arm,
    Class,
    Race,
    Shield,
    Summon,
)
from arpdesk.toolkit.ledger import LedgerCharacter, Possession

XP, SILVER = "xp", "silver"
Role = Literal["primary", "secondary"]
ROLES: tuple[Role, ...] = ("primary", "secondary")


class ArenaOptions(Options):
    dual_wield: Literal["both", "swung"] = Field(
        default="both",
        title="With two weapons, whose bonuses count",
        description="Both: the two add up on every attack. Swung: only the weapon that strikes.",
    )


class Gladiator(LedgerCharacter):
    options: ArenaOptions = Field(default_factory=ArenaOptions)
    content: dict[str, AnyEntry] = Field(default_factory=dict, max_length=5000)

    race: Id | None = None
    primary: Id | None = None
    secondary: Id | None = None
    element: rules.Element = "none"
    critical: list[Literal["Wounded", "Critical Stunned"]] = Field(default_factory=list)
    summon: Id | None = None  # only of the stand-in for a summon in a fight

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        named = (
            (self.race, Race),
            (self.primary, Class),
            (self.secondary, Class),
            (self.summon, Summon),
        )
        yield from ((id, kind) for id, kind in named if id)

    def class_of(self, role: Role) -> Class | None:
        return self.entry(chosen, Class) if (chosen := getattr(self, role)) else None

    def level(self, role: Role) -> int:
        """A primary class starts at level 1, and a secondary class at 0."""
        return (role == "primary") + self.bought(role)

    def balance(self, currency: str) -> int:
        return (
            int(self.earned(currency))
            - self.spent(currency)
            + rules.STARTING_SILVER * (currency == SILVER)
        )

    @property
    def abilities(self) -> list[Ability]:
        ids = list(self.entry(self.summon, Summon).abilities) if self.summon else []
        for role in ROLES:
            levels = class_.levels if (class_ := self.class_of(role)) else {}
            ids += [
                id for level in sorted(levels) if level <= self.level(role) for id in levels[level]
            ]
        return [self.entry(id, Ability) for id in ids]

    @property
    def arms(self) -> list[Arm]:
        """Weapons first, and the right arm's before the left's."""
        return sorted(
            [*self.things(Arm, RIGHT), *self.things(Arm, LEFT)], key=lambda a: isinstance(a, Shield)
        )

    def next_price(self, role: Role) -> int:
        return (class_.xp if (class_ := self.class_of(role)) else 0) * (self.level(role) + 1)

    def set_level(self, role: Role, level: int) -> None:
        while self.level(role) < level:
            self.pay(
                XP,
                self.next_price(role),
                f"{role.title()} class to level {self.level(role) + 1}",
                role,
            )
        while self.level(role) > level and self.bought(role):
            self.take_back(role)

    def buy(self, thing: Possession) -> None:
        """It goes to the first free place that suits it."""
        taken = {owned.place for owned in self.gear} & {RIGHT, LEFT, BODY}
        self.acquire(thing, next((place for place in thing.places if place not in taken), PACK))
        self.pay(SILVER, thing.price, thing.name, self.gear[-1].id)

    def refill(self) -> None:
        self.lost, self.critical = {}, []

    def take_wear(self, other: Self) -> None:
        super().take_wear(other)
        self.critical = list(other.critical)

    def stand_in(self, summon: Summon) -> "Gladiator":
        return Gladiator(
            system=self.system,
            id=self.id,
            name=summon.name.strip() or "Summon",
            options=self.options,
            content=self.content,
            element=summon.element,
            summon=summon.id,
        )

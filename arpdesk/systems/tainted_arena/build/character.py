"""What a Tainted Arena character stores. Levels and purchases are lines of its ledger."""

from typing import Literal

from pydantic import Field

from arpdesk.core.character import Options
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
    """The rules that a Tainted Arena campaign can choose between."""

    dual_wield: Literal["both", "swung"] = Field(
        default="both",
        title="With two weapons, whose bonuses count",
        description="Both: the two add up on every attack. Swung: only the weapon that strikes.",
    )


class Gladiator(LedgerCharacter):
    """A Tainted Arena character: a race, two classes, and gear that is bought with silver."""

    chosen_fields = (("race", Race), ("primary", Class), ("secondary", Class), ("summon", Summon))
    wear_fields = (*LedgerCharacter.wear_fields, "critical")
    currency, starting_money = SILVER, rules.STARTING_SILVER

    options: ArenaOptions = Field(default_factory=ArenaOptions)
    content: dict[str, AnyEntry] = Field(default_factory=dict, max_length=5000)

    race: Id | None = None
    primary: Id | None = None
    secondary: Id | None = None
    element: rules.Element = "none"
    critical: list[Literal["Wounded", "Critical Stunned"]] = Field(default_factory=list)
    summon: Id | None = None  # set only on the stand-in that a summon has in a fight

    def class_of(self, role: Role) -> Class | None:
        return self.entry(chosen, Class) if (chosen := getattr(self, role)) else None

    def level(self, role: Role) -> int:
        """Return a class's level. The primary class starts at 1, and the secondary at 0."""
        return (1 if role == "primary" else 0) + self.bought(role)

    @property
    def abilities(self) -> list[Ability]:
        ids = list(self.entry(self.summon, Summon).abilities) if self.summon else []
        for role in ROLES:
            levels = class_.levels if (class_ := self.class_of(role)) else {}
            for level in sorted(level for level in levels if level <= self.level(role)):
                ids += levels[level]
        return [self.entry(id, Ability) for id in ids]

    @property
    def arms(self) -> list[Arm]:
        """What it holds: weapons before shields, and the right arm's before the left's."""
        held = [*self.things(Arm, RIGHT), *self.things(Arm, LEFT)]
        return sorted(held, key=lambda arm: isinstance(arm, Shield))

    def next_price(self, role: Role) -> int:
        """Return the XP that the next level of a class costs."""
        return (class_.xp if (class_ := self.class_of(role)) else 0) * (self.level(role) + 1)

    def set_level(self, role: Role, level: int) -> None:
        """Buy levels of a class, or take them back with a refund, until it has this level."""
        while self.level(role) < level:
            text = f"{role.title()} class to level {self.level(role) + 1}"
            self.pay(XP, self.next_price(role), text, role)
        while self.level(role) > level and self.bought(role):
            self.take_back(role)

    def buy(self, thing: Possession) -> None:
        """Pay for a thing, and put it in the first free place that suits it."""
        taken = {owned.place for owned in self.gear} & {RIGHT, LEFT, BODY}
        self.acquire(thing, next((place for place in thing.places if place not in taken), PACK))
        self.pay(SILVER, thing.price, thing.name, self.gear[-1].id)

    def refill(self) -> None:
        super().refill()
        self.critical = []

    def stand_in(self, summon: Summon) -> "Gladiator":
        """Return a character that stands for one of its summons in a fight."""
        return Gladiator(
            system=self.system,
            id=self.id,
            name=summon.name.strip() or "Summon",
            options=self.options,
            content=self.content,
            element=summon.element,
            summon=summon.id,
        )

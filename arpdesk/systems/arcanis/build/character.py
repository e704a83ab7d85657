"""What an Arcanis character stores. With a hull it is an airship."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from arpdesk.core.character import Name, Options
from arpdesk.core.content import Reference
from arpdesk.core.model import Id, Line, Model
from arpdesk.systems.arcanis import rules
from arpdesk.systems.arcanis.content import AnyEntry, Armor, Hull
from arpdesk.toolkit.ledger import LedgerCharacter

POINTS, APPOINTED = "points", "Appointed "
Office = Literal["none", "elite", "aristocracy", "royalty"]


class ArcanisOptions(Options):
    lethal: bool = Field(
        default=False,
        title="Lethal fights",
        description="Below −10 HP a character is past healing. It must be agreed beforehand, and "
        "never applies to sparring. With this off, HP stops at −10.",
    )


class Hand(Model):
    """One of an airship's crew."""

    name: Name = "Deckhand"
    seat: Literal["crew", "pilot", "captain"] = "crew"
    actions: Annotated[int, Field(ge=1, le=9)] = 1


class Citizen(LedgerCharacter):
    max_steps: ClassVar[int] = 10_000
    options: ArcanisOptions = Field(default_factory=ArcanisOptions)
    content: dict[str, AnyEntry] = Field(default_factory=dict, max_length=5000)

    fights: bool = True  # has a fighting background
    office: Office = "none"
    armor: Id | None = None
    shield: bool = False
    caster: bool = False
    healer: bool = False
    resists: list[Line] = Field(default_factory=list, max_length=50)
    vulnerable: list[Line] = Field(default_factory=list, max_length=50)
    hull: Id | None = None
    crew: list[Hand] = Field(default_factory=list, max_length=50)

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        yield from ((id, kind) for id, kind in ((self.armor, Armor), (self.hull, Hull)) if id)

    @property
    def its_armor(self) -> Armor | None:
        return self.entry(self.armor, Armor) if self.armor and not self.hull else None

    @property
    def its_hull(self) -> Hull | None:
        return self.entry(self.hull, Hull) if self.hull else None

    @property
    def points(self) -> float:
        """An appointment raises earned points to its figure."""
        figure = rules.OFFICERS[self.office].points if self.office != "none" else 0
        return max(self.earned(POINTS), figure) if figure else self.earned(POINTS)

    @property
    def can_cast(self) -> bool:
        return self.caster and (not self.its_armor or self.its_armor.magic)

    @property
    def can_block(self) -> bool:
        return not self.shield and not self.can_cast

    def score(self, stat: str) -> int:
        return rules.STARTS[stat] + self.bought(stat)

    def set_score(self, stat: str, score: int) -> None:
        """A change straight after another of the same stat shares its line."""
        if self.ledger and self.ledger[-1].buys == stat:
            self.ledger.pop()
        old = self.score(stat)
        steps = range(min(old, score) + 1, max(old, score) + 1)
        price = sum(rules.price(stat, step) for step in steps) * (1 if score > old else -1)
        if steps:
            self.pay(POINTS, price, f"{rules.LABELS[stat]} {old} → {score}", stat, score - old)

    def appoint(self, office: Office) -> None:
        """The raise is a line of the ledger, so that what is earned later comes on top of it."""
        self.office = office
        self.ledger = [p for p in self.ledger if p.buys or not p.text.startswith(APPOINTED)]
        if office != "none":
            self.award(
                POINTS,
                self.points - self.earned(POINTS),
                f"{APPOINTED}{rules.OFFICERS[office].title}",
            )

    def attend(self, event: float, kills: int, airship_battle: bool) -> None:
        """Up to 1 for the event, and either ½ for each NPC killed or 1 for a ship battle."""
        extra, why = (1, "an airship battle") if airship_battle else (kills / 2, f"{kills} killed")
        self.award(POINTS, event + extra, f"An event, with {why}" if extra else "An event")

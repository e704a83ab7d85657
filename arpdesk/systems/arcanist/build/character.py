"""What an Arcanist character stores. Everything bought is a line of its XP ledger."""

from collections.abc import Iterator
from typing import Annotated, Literal, cast

from pydantic import Field

from arpdesk.core.character import Options
from arpdesk.core.content import Entry, Reference
from arpdesk.core.errors import Refusal
from arpdesk.core.model import Count, Id
from arpdesk.core.text import counted
from arpdesk.systems.arcanist import rules
from arpdesk.systems.arcanist.build.state import FightState
from arpdesk.systems.arcanist.content import READY, STOWED, AnyEntry, Armor, Race, Talent
from arpdesk.toolkit.ledger import LedgerCharacter, Owned

XP, TALENT, SKILL, LATE_SALE = "xp", "talent ", "skill ", "after creation"
MAX_WOUNDS = 200


class ArcanistOptions(Options):
    """The rules and prices that an Arcanist campaign can choose."""

    equal_succeeds: bool = Field(
        default=True,
        title="An equal roll succeeds",
        description="3d6 must be at or under the number. With this off, it must be under.",
    )
    price_from: Literal["current", "new"] = Field(
        default="current",
        title="A raise is priced from the score that is",
        description="Current: going from 10 to 11 costs 25 XP. New: it costs 30.",
    )
    protagonist_points: bool = Field(
        default=False,
        title="Protagonist points",
        description="The GM gives them in place of XP. Each converts to 10 XP.",
    )
    starting_xp: Count = Field(
        default=200, title="Starting XP", description="The game gives no figure; 200 is arpdesk's."
    )
    trained_price: Count = Field(
        default=15,
        title="A trained skill costs",
        description="The game gives no price; 15 is arpdesk's.",
    )
    mastered_price: Count = Field(
        default=30,
        title="Mastering it costs a further",
        description="The game gives no price; 30 is arpdesk's.",
    )


class Arcanist(LedgerCharacter):
    """An Arcanist character. Its scores, talents and skills are lines of its XP ledger."""

    chosen_fields = (("race", Race),)
    wear_fields = (*LedgerCharacter.wear_fields, "wounds", "sick", "dead", "protagonist_points")

    options: ArcanistOptions = Field(default_factory=ArcanistOptions)
    content: dict[str, AnyEntry] = Field(default_factory=dict, max_length=5000)

    race: Id | None = None
    in_creation: bool = True
    play: FightState = Field(default_factory=FightState)
    wounds: list[Annotated[int, Field(ge=1, le=10)]] = Field(
        default_factory=list, max_length=MAX_WOUNDS
    )
    sick: bool = False
    dead: bool = False
    protagonist_points: Annotated[int, Field(ge=0, le=99)] = 0

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        yield from ((id, Talent) for id in self._bought_with(TALENT))

    @property
    def its_race(self) -> Race | None:
        return self.entry(self.race, Race) if self.race else None

    @property
    def talents(self) -> list[Talent]:
        return [self.entry(id, Talent) for id in self._bought_with(TALENT)]

    @property
    def skills(self) -> dict[str, str]:
        """The grade of each skill that it has bought, by name."""
        grades = {name: self.bought(SKILL + name) for name in self._bought_with(SKILL)}
        return {name: "mastered" if steps > 1 else "trained" for name, steps in grades.items()}

    @property
    def xp_earned(self) -> int:
        return self.options.starting_xp + int(self.earned(XP))

    @property
    def xp_left(self) -> int:
        return self.xp_earned - self.spent(XP)

    def score(self, attribute: str) -> int:
        """Return an attribute as bought: after race, and before talents, gear and wounds."""
        if self.block:
            return self.block.numbers.get(attribute, 10)
        modifiers = race.modifiers if (race := self.its_race) else ()
        return 10 + sum(m.amount for m in modifiers if m.stat == attribute) + self.bought(attribute)

    def raise_price(self, attribute: str, below: int = 0) -> int:
        """Return the XP to raise an attribute by one, from `below` under its present score."""
        return rules.raise_price(self.score(attribute) - below, self.options.price_from)

    def set_score(self, attribute: str, score: int) -> None:
        """Buy or sell an attribute, step by step, until it has this score."""
        if self.block:
            self.block = self.block.with_number(attribute, score)
            return
        self.check_steps(attribute, score - self.score(attribute) + self.bought(attribute))
        while self.score(attribute) != score:
            self._step(attribute, 1 if score > self.score(attribute) else -1)

    def choose(self, field: str, entry: Entry | None) -> None:
        """Choose a race. During creation this prices every raise again, from the new scores."""
        steps = {id: self.bought(id) for id in rules.SIX if self.in_creation and not self.block}
        self.ledger = [line for line in self.ledger if line.buys not in steps]
        super().choose(field, entry)
        for attribute, bought in steps.items():
            self.set_score(attribute, self.score(attribute) + bought)

    def toggle_talent(self, talent: Talent) -> None:
        """Buy a talent, or take it back with a refund if it is already bought."""
        if self.bought(TALENT + talent.id):
            self.take_back(TALENT + talent.id)
        else:
            self.keep_copy(talent)
            self.pay(XP, talent.xp, talent.name, TALENT + talent.id)

    def train(self, skill: str) -> None:
        """Train a skill, or master one that is trained."""
        name = next((known for known in self.skills if known.lower() == skill.lower()), skill)
        if name not in self.skills:
            self.pay(XP, self.options.trained_price, f"{name}, trained", SKILL + name)
        elif self.skills[name] == "trained":
            self.pay(XP, self.options.mastered_price, f"{name}, mastered", SKILL + name)

    def put(self, pile_id: str, place: str) -> None:
        """Ready or stow one of its piles. Armor that is put on replaces any other."""
        armors = [pile for pile, _ in self.owned(Armor)]
        moved = cast(Owned, self.pile(pile_id))
        for other in armors if moved in armors and place == READY else ():
            other.place = STOWED
        moved.place = place

    def convert_points(self, count: int) -> None:
        """Turn protagonist points into XP."""
        if count > self.protagonist_points:
            raise Refusal(
                f"{self.name} has {counted(self.protagonist_points, 'protagonist point')}."
            )
        self.protagonist_points -= count
        self.award(XP, count * rules.XP_FOR_A_POINT, counted(count, "protagonist point"))

    def gain_points(self, count: int) -> None:
        """Add protagonist points. Any beyond those that can be held become XP at once."""
        self.protagonist_points += count
        self.convert_points(max(0, self.protagonist_points - rules.MAX_POINTS))

    def _step(self, attribute: str, by: int) -> None:
        """Buy or sell one point. During creation, a step back removes the last step's line."""
        if self.in_creation and self.bought(attribute) * by < 0:
            self.take_back(attribute)
            return
        score = self.score(attribute)
        late = f", {LATE_SALE}" if by < 0 and not self.in_creation else ""
        price = self.raise_price(attribute) if by > 0 else -self.raise_price(attribute, below=1)
        self.pay(XP, price, f"{attribute.title()} {score} → {score + by}{late}", attribute, by)

    def _bought_with(self, prefix: str) -> list[str]:
        """Return the names of the talents or the skills in the ledger, by their prefix."""
        bought = (p.buys.removeprefix(prefix) for p in self.ledger if p.buys.startswith(prefix))
        return list(dict.fromkeys(bought))

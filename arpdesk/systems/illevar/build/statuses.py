"""The statuses that hold on a character: those that count down, and those that it wears."""

from collections.abc import Iterable, Mapping
from typing import Annotated, NamedTuple

from pydantic import Field

from arpdesk.core.model import Count, Line
from arpdesk.core.sheet import ConditionLine
from arpdesk.core.text import counted
from arpdesk.systems.illevar import rules
from arpdesk.systems.illevar.content import Status, Worn
from arpdesk.toolkit.ledger import MAX_STATUSES, PlayState

Names = Annotated[tuple[Line, ...], Field(max_length=MAX_STATUSES)]


class AdventurerPlay(PlayState):
    """What a sheet keeps of a fight in progress. `Creature` explains each field."""

    amounts: dict[Line, Count] = Field(default_factory=dict, max_length=MAX_STATUSES)
    fresh: Names = ()
    shrugged: Names = ()
    turn: Count = 0
    spent: Names = ()
    phase: Count = 0


class WornStatus(NamedTuple):
    """A status that holds for as long as a card is equipped."""

    status: Status
    card: str  # its name

    @property
    def amount(self) -> int:
        return rules.amount_of(self.status.name, self.status.n, self.status.amount)


class HeldStatus(NamedTuple):
    """A status as it stands just now, whether it was gained, is worn, or both."""

    name: str
    n: int
    amount: int
    card: str = ""  # the name of the worn card that gives it, if any
    is_gained: bool = True

    @property
    def title(self) -> str:
        return f"{self.name} {self.n}" if self.n else self.name

    @property
    def effect(self) -> str:
        """What it does with its present numbers, in a few words."""
        pattern = rules.STATUS_EFFECTS.get(self.name, "")
        chance = round(100 * (max(0, 10 - self.n) / 10) ** self.n, 1)
        return pattern.format(amount=self.amount, n=self.n, needed=self.n + 1, chance=chance)

    @property
    def line(self) -> ConditionLine:
        if not self.is_gained:
            return ConditionLine(self.name, self.title, "while worn", self.card, f"{self.effect}.")
        lasts = f"{counted(self.n, 'turn')} left" if self.n else ""
        return ConditionLine(self.name, self.title, lasts, text=self.effect and f"{self.effect}.")


def worn_statuses(cards: Iterable[Worn]) -> dict[str, WornStatus]:
    """Return the statuses that these cards give, by name. Of two alike, the stronger counts."""
    found = [WornStatus(status, card.name) for card in cards for status in card.statuses]
    found.sort(key=lambda worn: worn.amount)
    return {worn.status.name: worn for worn in found}


def held_status(
    name: str,
    statuses: Mapping[str, int],
    amounts: Mapping[str, int],
    worn: Mapping[str, WornStatus],
) -> HeldStatus:
    """Return a status that is among the gained or the worn. If it is both, the stronger counts."""
    n = statuses.get(name, 0)
    amount = rules.amount_of(name, n, amounts.get(name))
    if name not in worn:
        return HeldStatus(name, n, amount)
    (status, card), steady = worn[name], worn[name].amount
    if name in statuses and amount > steady:
        return HeldStatus(name, n, amount, card)
    return HeldStatus(name, status.n, steady, card, is_gained=False)


def held_statuses(
    statuses: Mapping[str, int], amounts: Mapping[str, int], worn: Mapping[str, WornStatus]
) -> list[HeldStatus]:
    return [held_status(name, statuses, amounts, worn) for name in {**statuses, **worn}]

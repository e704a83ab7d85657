"""The lines that record what a character has earned and paid, in any game.

A balance is the sum of its currency's lines. A line never changes and has an id of its own, so two
copies of a character can be compared line by line.
"""

from datetime import datetime
from typing import Annotated

from pydantic import AwareDatetime, Field

from arpdesk.core.model import Amount, FrozenModel, Id, Line, new_id

MONEY = "money"
MAX_MONEY = 999_999_999
MAX_LINES = 10_000
MAX_MONEY_LINES = 2000  # past this, the older half is folded into one line
OPENING = "opening"  # the id of the line for the money that a character started with


def _now() -> datetime:
    return datetime.now().astimezone()


class LedgerLine(FrozenModel):
    """An award or a purchase. It keeps the price that was paid, even if prices change later."""

    id: Id = Field(default_factory=new_id)
    date: AwareDatetime | None = Field(default_factory=_now)  # None counts as the earliest
    text: Line
    currency: Id
    amount: Annotated[float, Field(ge=-1e9, le=1e9, multiple_of=0.5)]  # negative for a payment
    buys: Line = ""  # a stat or an entry that is held only while this line stands
    steps: Amount = 0
    folds: Annotated[int, Field(ge=0)] = 0  # how many lines it stands for, if it is their sum

    def stands_for(self, other: "LedgerLine") -> bool:
        """Return whether this is a folded line whose sum includes the other line.

        It stands for all lines of its currency up to its date, except those that buy something.
        """
        is_alike = other.currency == self.currency and not other.buys and other.id != self.id
        return bool(self.folds) and is_alike and _age(other) <= _age(self)


def _age(line: LedgerLine) -> tuple[datetime, ...]:
    """Return a key that sorts lines from the earliest to the latest."""
    return (line.date,) if line.date else ()


def currency_name(currency: str) -> str:
    """Return what a currency is called within a sentence."""
    return "XP" if currency == "xp" else currency


def opening_line(currency: str, amount: int) -> LedgerLine:
    """Return the line for a starting sum. Its id is fixed, so that two copies count it once."""
    return LedgerLine(
        id=OPENING, date=None, text="Opening balance", currency=currency, amount=amount
    )


def folded(ledger: list[LedgerLine], currency: str) -> list[LedgerLine]:
    """Return the ledger with the older half of a currency's lines as one, if there are too many."""
    own = [line for line in ledger if line.currency == currency and not line.buys]
    if len(own) <= MAX_MONEY_LINES:
        return ledger
    last = sorted(own, key=_age)[len(own) // 2]
    # Two copies that fold up to the same line make the same id, and so count the sum once.
    id = f"through-{last.id}"[-100:]
    fold = LedgerLine(
        id=id, date=last.date, text="Carried forward", currency=currency, amount=0, folds=1
    )
    old = [line for line in own if fold.stands_for(line)]
    sums = {"amount": sum(each.amount for each in old), "folds": sum(e.folds or 1 for e in old)}
    kept = (line for line in ledger if not fold.stands_for(line))
    # It is the new opening line, so two copies that have both folded count the old lines once.
    return [LedgerLine.model_validate(dict(fold) | sums | {"id": OPENING}), *kept]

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
    old = {line.id: line for line in own if _age(line) <= _age(last)}
    fold = LedgerLine(
        id=OPENING,  # so that two copies that have both folded count the old lines once
        date=last.date,
        text="Carried forward",
        currency=currency,
        amount=sum(line.amount for line in old.values()),
        folds=sum(line.folds or 1 for line in old.values()),
    )
    return [fold, *(line for line in ledger if line.id not in old)]

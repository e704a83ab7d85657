"""A journal as it is read: written entries, levels, awards and purchases, in the order of time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, datetime
from itertools import groupby
from typing import NamedTuple

from arpdesk.core.character import Character
from arpdesk.core.journal import JournalEntry, Keeper, levels_in_words
from arpdesk.core.ledger import LedgerLine, currency_name
from arpdesk.core.text import fold


class Happening(NamedTuple):
    """One row of a journal."""

    id: str
    date: datetime
    text: str
    is_automatic: bool  # if so, it changes only with its cause

    @property
    def day(self) -> str:
        return self.date.date().isoformat()

    def printed(self) -> dict[str, object]:
        """Return the row as plain data, for a print template or for JSON."""
        return {"id": self.id, "date": self.day, "text": self.text, "automatic": self.is_automatic}


def timeline(keeper: Keeper) -> list[Happening]:
    """Return all that a character's or a campaign's journal shows, with the earliest first."""
    rows = [Happening(e.id, e.date, e.text, False) for e in keeper.journal if not e.level]
    rows += _levels(keeper.journal)
    if isinstance(keeper, Character):
        rows += _dealings(keeper)
    return sorted(rows, key=lambda row: (row.day, row.date))


def matching(rows: Iterable[Happening], search: str) -> list[Happening]:
    """Return the rows that hold every word of the search, whatever its case and accents."""
    words = [fold(word) for word in search.split()]
    return [
        row
        for row in rows
        if all(word in fold(row.text) or word in fold(row.day) for word in words)
    ]


def _levels(entries: Iterable[JournalEntry]) -> Iterator[Happening]:
    """Yield a row for each day's levels. One that two merged copies both entered counts once."""
    latest: dict[int, int] = {}
    news = []
    for entry in sorted((each for each in entries if each.level), key=lambda each: each.date):
        if latest.get(abs(entry.level)) != entry.level:
            latest[abs(entry.level)] = entry.level
            news.append(entry)
    for _, group in groupby(news, key=lambda each: (each.day, each.level > 0)):
        run = sorted(group, key=lambda each: each.level)
        yield Happening(run[-1].id, run[-1].date, levels_in_words([e.level for e in run]), True)


def _dealings(character: Character) -> Iterator[Happening]:
    """Yield the ledger's lines since the character was built, less what was refunded that day."""
    start = character.journal_start
    groups: dict[tuple[date, str], list[tuple[datetime, LedgerLine]]] = defaultdict(list)
    for line in character.ledger:
        if line.date and not line.folds and (not start or line.date > start):
            groups[line.date.date(), line.buys or line.id].append((line.date, line))
    for group in groups.values():
        if sum(line.amount for _, line in group) or sum(line.steps for _, line in group):
            yield from (Happening(line.id, at, _in_words(line), True) for at, line in group)


def _in_words(line: LedgerLine) -> str:
    amount = f"{line.amount:+,.1f}".removesuffix(".0").replace("-", "−")
    return f"{line.text} ({amount} {currency_name(line.currency)})" if line.amount else line.text

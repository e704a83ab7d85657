"""A journal's stored entries, and the ways to change them, for characters and campaigns alike.

`core/timeline.py` gives what a reader sees, which includes the ledger's awards and purchases.
"""

from collections.abc import Sequence
from datetime import date, datetime
from typing import Annotated, Protocol

from pydantic import AfterValidator, AwareDatetime, Field

from arpdesk.core.errors import Refusal
from arpdesk.core.model import Amount, FrozenModel, Id, new_id

MAX_ENTRIES = 5000
MAX_ENTRY_LETTERS = 20_000
MAX_LETTERS = 500_000  # in all entries together

Day = date


def now() -> datetime:
    return datetime.now().astimezone()


class JournalEntry(FrozenModel):
    """Some dated text. Its id outlasts an edit, so two copies of a journal merge entry by entry."""

    id: Id = Field(default_factory=new_id)
    date: AwareDatetime = Field(default_factory=now)
    text: Annotated[str, Field(min_length=1, max_length=MAX_ENTRY_LETTERS)]
    level: Amount = 0  # the level whose gain it records, or its negative for a loss

    @property
    def day(self) -> Day:
        """The day where it was written, which is the same for readers in every time zone."""
        return self.date.date()


def _fits(entries: Sequence[JournalEntry]) -> bool:
    return len(entries) <= MAX_ENTRIES and sum(len(each.text) for each in entries) <= MAX_LETTERS


_FULL = f"a journal holds at most {MAX_ENTRIES:,} entries and {MAX_LETTERS:,} characters"


def _checked(entries: list[JournalEntry]) -> list[JournalEntry]:
    if not _fits(entries):
        raise ValueError(_FULL)
    return entries


Journal = Annotated[list[JournalEntry], AfterValidator(_checked)]


class Keeper(Protocol):
    """Whatever keeps a journal: a draft of a character, or of the campaign's settings."""

    journal: list[JournalEntry]


def write(keeper: Keeper, text: str, day: Day | None = None) -> JournalEntry:
    """Add an entry for this day, or else for today, and return it."""
    entry = JournalEntry(date=_moved(now(), day), text=_cleaned(text))
    _store(keeper, [*keeper.journal, entry])
    return entry


def rewrite(keeper: Keeper, id: str, text: str | None = None, day: Day | None = None) -> None:
    """Change an entry's text, its day, or both."""
    old = _own_entry(keeper, id)
    text = old.text if text is None else _cleaned(text)
    new = JournalEntry(id=id, date=_moved(old.date, day), text=text)
    _store(keeper, [new if each is old else each for each in keeper.journal])


def remove(keeper: Keeper, id: str) -> None:
    old = _own_entry(keeper, id)
    keeper.journal = [each for each in keeper.journal if each is not old]


def enter_levels(keeper: Keeper, before: int, after: int) -> None:
    """Enter each level that was gained or lost. One that is taken back that day leaves no trace."""
    entries, moment = keeper.journal, now()
    for level in range(before + 1, after + 1) if after > before else range(-before, -after):
        kept = [each for each in entries if (each.level, each.day) != (-level, moment.date())]
        if len(kept) == len(entries):
            kept.append(JournalEntry(date=moment, text=levels_in_words([level]), level=level))
        entries = kept
    if _fits(entries):  # a full journal must not keep anyone from a level
        keeper.journal = entries


def drop_overruled_levels(keeper: Keeper, level: int) -> None:
    """Remove the latest gains or losses that a merge has decided against."""
    confirmed: set[int] = set()
    overruled = set()
    for entry in sorted(keeper.journal, key=lambda each: each.date, reverse=True):
        if (entry.level > 0) == (abs(entry.level) <= level):
            confirmed.add(abs(entry.level))
        elif entry.level and abs(entry.level) not in confirmed:
            overruled.add(entry.id)
    keeper.journal = [each for each in keeper.journal if each.id not in overruled]


def levels_in_words(levels: Sequence[int]) -> str:
    """Word a run of gains, or a run of losses, as in "Reached levels 4 to 6"."""
    first, last = levels[0], levels[-1]
    if last < 0:
        return f"Went down to level {-last - 1}"
    return f"Reached level {last}" if first == last else f"Reached levels {first} to {last}"


def tidied(text: str) -> str:
    """Return text as it is stored: with plain line ends, and "?" for a byte that was no text."""
    return "\n".join(text.encode(errors="replace").decode().strip().splitlines())


def _own_entry(keeper: Keeper, id: str) -> JournalEntry:
    if entry := next((e for e in keeper.journal if e.id == id and not e.level), None):
        return entry
    raise Refusal(f"The journal has no written entry with the id “{id[:100]}”.")


def _moved(moment: datetime, day: Day | None) -> datetime:
    return datetime.combine(day, moment.timetz()) if day else moment


def _cleaned(text: str) -> str:
    if not 0 < len(text := tidied(text)) <= MAX_ENTRY_LETTERS:
        raise Refusal(f"A journal entry has from 1 to {MAX_ENTRY_LETTERS:,} characters.")
    return text


def _store(keeper: Keeper, entries: list[JournalEntry]) -> None:
    if not _fits(entries):
        raise Refusal(f"There is no room, as {_FULL}. Print it, and delete some entries.")
    keeper.journal = entries

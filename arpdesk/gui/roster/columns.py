"""The columns that the roster's table can show."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from arpdesk import systems
from arpdesk.storage.listing import Listing

NAME, LIFE, TAGS = "Name", "Life", "Tags"


class Column(NamedTuple):
    title: str
    width: int
    text: Callable[[Listing], str]
    number: Callable[[Listing], float] | None = None

    def key(self, listing: Listing) -> Any:
        return self.number(listing) if self.number else self.text(listing).casefold()


_FIXED = (
    Column(NAME, 150, lambda row: row.name),
    Column("Kind", 62, lambda row: "Template" if row.template else row.kind.upper()),
    Column("Game", 100, lambda row: systems.installed()[row.system].name),
    Column("Build", 170, lambda row: row.summary),
    Column("Player", 100, lambda row: row.player),
    Column(LIFE, 120, lambda row: row.life, lambda row: row.life_left),
    Column("Status", 60, lambda row: row.status.capitalize()),
    Column(TAGS, 110, lambda row: ", ".join(row.tags)),
)


def _number(label: str) -> Column:
    def text(row: Listing) -> str:
        return f"{row.numbers[label]:.10g}".replace("-", "−") if label in row.numbers else ""

    return Column(label, 0, text, lambda row: row.numbers.get(label, float("-inf")))


def on_offer(listings: Iterable[Listing]) -> dict[str, Column]:
    labels: dict[str, float] = {}
    for listing in listings:
        labels |= listing.numbers
    *before, status, tags = _FIXED
    return {column.title: column for column in (*before, *map(_number, labels), status, tags)}


def usual(listings: Iterable[Listing]) -> list[str]:
    """Until the GM chooses: the numbers that matter in the game that is played most."""
    games = Counter(listing.system for listing in listings).most_common()
    numbers = systems.installed()[games[0][0]].columns if games else ()
    return [NAME, "Kind", *["Game"] * (len(games) > 1), "Build", LIFE, *numbers, TAGS]

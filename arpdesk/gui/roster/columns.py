"""The columns that the roster's table can show."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from arpdesk import systems
from arpdesk.storage.listing import Listing

NAME, LIFE, TAGS = "Name", "Life", "Tags"


class Column(NamedTuple):
    """Describes one column of the roster's table. If it has `number`, it is sorted by that."""

    title: str
    width: int
    text: Callable[[Listing], str]
    number: Callable[[Listing], float] | None = None
    label: str = ""  # shown in place of the title, which is the key in the preferences

    @property
    def heading(self) -> str:
        return self.label or self.title

    def key(self, listing: Listing) -> float | str:
        """Return the value by which this column sorts a row."""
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


def available(listings: Sequence[Listing]) -> dict[str, Column]:
    """Return every column that these characters can fill, by title."""
    labels: dict[str, float] = {}
    for listing in listings:
        labels |= listing.numbers
    *before, life, status, tags = _FIXED
    names = {systems.installed()[game].life for game in {listing.system for listing in listings}}
    life = life._replace(label=names.pop() if len(names) == 1 else "")
    return {column.title: column for column in (*before, life, *map(_number, labels), status, tags)}


def usual(listings: Iterable[Listing]) -> list[str]:
    """Return the titles shown until the GM chooses, with the numbers of the most played game."""
    games = Counter(listing.system for listing in listings).most_common()
    numbers = systems.installed()[games[0][0]].columns if games else ()
    return [NAME, "Kind", *(["Game"] if len(games) > 1 else []), "Build", LIFE, *numbers, TAGS]

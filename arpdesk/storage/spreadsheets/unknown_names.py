"""What an import does with the names of entries that no pack has."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from arpdesk.core.character import Character
from arpdesk.core.content import E, Entry, Library, T, Thing
from arpdesk.core.errors import Refusal
from arpdesk.core.one_offs import one_off
from arpdesk.core.roster.loot import MAX_THINGS
from arpdesk.core.roster.thing_names import same_names, split_count
from arpdesk.core.system import System
from arpdesk.core.text import fold, look_up, nearest, split_list

# An entry's name for each unknown one, by `Unknown.key`. An empty `what` stands for any kind.
Matches = Mapping[tuple[str, str], str]
MIN_SIMILARITY = 0.75  # for an unknown name to be called a likely slip
_MEASURE = re.compile(r"(?i)(?:ft|feet|foot|m|lbs?|kg|[cgps]p|gold|silver|copper|days?|of)\b")
_BRACKETS = re.compile(r"\([^()]{0,200}\)")


class Unknown(NamedTuple):
    """A name in a list that no entry has."""

    what: str  # such as "Lineage"
    name: str
    choices: tuple[str, ...]  # the names that it can be matched to
    can_be_kept: bool  # as a one-off

    @property
    def key(self) -> tuple[str, str]:
        return self.what, fold(self.name)

    @property
    def likely(self) -> str | None:
        """The entry whose name may have been misspelt."""
        return nearest(self.name, self.choices, MIN_SIMILARITY)


class ListLibrary(Library):
    """The entries that the rows of a list can name.

    It reads names and counts as people write them, follows the user's matches, and may make
    one-offs.
    """

    def __init__(self, game: System[Any], start: Character, matches: Matches, keeps: bool) -> None:
        super().__init__(start.available_entries(game.library))
        self._game, self._matches, self._keeps = game, matches, keeps
        self._entries = Library(self)  # without the one-offs, so that no row depends on another
        self._by_name: dict[type[Entry], Mapping[str, Any]] = {}
        self._met: list[Unknown] = []

    def start_row(self) -> list[Unknown]:
        """Forget the last row's one-offs, and return the list that this row's names will fill."""
        while len(self) > len(self._entries):
            self.popitem()
        self._met = []
        return self._met

    def by_name(self, kind: type[E]) -> Mapping[str, E]:
        if kind not in self._by_name:
            self._by_name[kind] = self._entries.by_name(kind)
        return self._by_name[kind]

    def pick(
        self, text: str, choices: Mapping[str, T], what: str, kind: type[E], **fields: object
    ) -> T | E:
        if text in choices:
            return choices[text]
        if (wanted := fold(text)) in (folded := _by_fold(choices)):
            return choices[folded[wanted]]
        if issubclass(kind, Thing) and (same := same_names(text, choices)):
            return choices[same[0]]
        entry = self._one_off(text, kind, fields)
        self._met.append(Unknown(what, text, tuple(folded.values()), bool(entry)))
        if match := self._matches.get((what, wanted)) or self._matches.get(("", wanted)):
            return look_up(match, choices, what)
        if not (entry and self._keeps):
            return look_up(text, choices, what)
        self[entry.id] = entry
        return entry

    def _one_off(self, name: str, kind: type[E], fields: Mapping[str, object]) -> E | None:
        """Return a one-off of gear or of a main choice. An ability is nothing without its rules."""
        chosen = (each for _, each in self._game.character.chosen_fields)
        if not issubclass(kind, (Thing, *chosen)):
            return None
        return one_off(self._game.entry_kinds.values(), kind, name, **fields)

    def counted(self, text: str, kind: type[Entry]) -> list[tuple[str, int]]:
        names = self.by_name(kind)
        if text in names:
            return [(text, 1)]
        items = [
            part for item in _items(text) for part in ([item] if item in names else _cut(item))
        ]
        if len(items) > 5 * MAX_THINGS:
            raise Refusal(f"it has more than the limit of {5 * MAX_THINGS:,} things.")
        return [_counted(item, names) for item in items if item in names or fold(item) != "none"]


def _by_fold(names: Iterable[str]) -> dict[str, str]:
    """Return the first name of each spelling, so that "battle-axe" gives way to "Battle Axe"."""
    found: dict[str, str] = {}
    for name in names:
        found.setdefault(fold(name), name)
    return found


def _items(text: str) -> list[str]:
    """Split a list at its commas, other than those in brackets, as in "Rope (hemp, 50 ft)"."""
    hidden = _BRACKETS.sub(lambda part: part[0].replace(",", "\x1f"), text)
    return [item.replace("\x1f", ",") for item in split_list(hidden.replace("\n", ","))]


def _cut(item: str) -> list[str]:
    return [part.strip() for part in re.split(r";(?![^(]{0,200}\))", item) if part.strip()]


def _counted(item: str, names: Mapping[str, Entry]) -> tuple[str, int]:
    """Return the name and the count in "3 torches", though "50 ft rope" is one thing."""
    name, count = (item, 1) if item in names else split_count(item, names)
    return (item, 1) if not count or _MEASURE.match(name) else (name, count)

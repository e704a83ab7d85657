"""How an encounter's file holds its log and its steps.

A fight repeats itself, so each different line is written once in `lines`, and `log` lists their
places. Likewise `steps` refers to labels, answers, acts and changes by their places in `parts`.
A step is `[label, answers]`. One that begins an act adds `act, logged, changes`: the act, the
length of the log before it, and how each combatant and the fight differ from the act before.
"""

from collections import UserList
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any, NamedTuple

from pydantic_core import to_json

from arpdesk.core.errors import Refusal
from arpdesk.engine.encounter import MISFITS, HistoryStep
from arpdesk.storage.disk.formats import Data
from arpdesk.storage.fights.differences import applied, difference

# A snapshot is a fight as plain data. It has each combatant under its id, and the rest under this
# key, which no id can be.
THE_FIGHT = "the fight"


class Start(NamedTuple):
    """The first step of an act holds what all of its steps share."""

    act: Any
    logged: int
    changes: Data


class Step(NamedTuple):
    """A `HistoryStep` as plain data."""

    label: str
    answers: Sequence[Any]
    start: Start | None


def changes_between(old: Data, new: Data) -> Data:
    """Compare two snapshots."""
    changed = (key for key in new if new[key] is not old.get(key) and new[key] != old.get(key))
    return {key: difference(old.get(key), new[key]) for key in changed}


def snapshot_after(starts: Iterable[Start]) -> Data:
    snapshot: Data = {}
    for start in starts:
        for key, change in start.changes.items():
            snapshot[key] = applied(snapshot.get(key), change)
    return snapshot


class SavedTimeline(UserList[Any]):
    """A timeline read from a file. A step is rebuilt only when Undo or Redo reaches it.

    `data` keeps the plain steps, so that they are saved again as they were read.
    """

    def __init__(self, steps: list[Step], rebuild: Callable[[int], HistoryStep]) -> None:
        super().__init__(steps)
        self._rebuild = rebuild

    def __getitem__(self, place: Any) -> Any:
        if not isinstance(held := self.data[place], Step):
            return held
        try:
            return self._rebuild(place % len(self))
        except (*MISFITS, RecursionError) as error:
            raise Refusal(f"That step of the fight is damaged ({error!r}).") from error


class _JsonList:
    """A JSON list that grows and shrinks at its end without being encoded again."""

    def __init__(self) -> None:
        self._text = bytearray()
        self._ends = [0]

    def append(self, item: bytes) -> None:
        self._text += b"," + item if self._text else item
        self._ends.append(len(self._text))

    def keep(self, count: int) -> None:
        del self._text[self._ends[count] :], self._ends[count + 1 :]

    def encode(self) -> bytes:
        return b"".join((b"[", self._text, b"]"))


class SharingList:
    """Encodes a list whose rows share parts. Only the rows that are new are converted.

    Parts are numbered in the order of first use, so the same list always gives the same bytes.
    """

    def __init__(self) -> None:
        self.rows, self.parts = _JsonList(), _JsonList()
        self._items: list[object] = []
        self._places: dict[bytes, int] = {}
        self._part_counts = [0]  # before each row, and after the last

    def update(self, items: Sequence[object], row_at: Callable[[int], object]) -> None:
        """Take in the list as it is now. It must have changed only from some place to its end."""
        same = min(len(items), len(self._items))
        while same and items[same - 1] is not self._items[same - 1]:
            same -= 1
        del self._items[same:], self._part_counts[same + 1 :]
        while len(self._places) > self._part_counts[same]:
            self._places.popitem()
        self.rows.keep(same)
        self.parts.keep(len(self._places))
        for place, item in enumerate(islice(items, same, None), same):
            self.rows.append(to_json(row_at(place)))
            self._items.append(item)
            self._part_counts.append(len(self._places))

    def place_of(self, part: object) -> int:
        if (encoded := to_json(part)) not in self._places:
            self._places[encoded] = len(self._places)
            self.parts.append(encoded)
        return self._places[encoded]


def row_of(step: Step, place_of: Callable[[object], int]) -> list[object]:
    row: list[object] = [place_of(step.label), [place_of(answer) for answer in step.answers]]
    if start := step.start:
        changes = {key: place_of(change) for key, change in start.changes.items()}
        row += [place_of(start.act), start.logged, changes]
    return row


def step_of(row: Sequence[Any], parts: Sequence[Any]) -> Step:
    label, answers, *rest = row
    start = None
    if rest:
        act, logged, changes = rest
        start = Start(parts[act], logged, {key: parts[place] for key, place in changes.items()})
    return Step(parts[label], [parts[place] for place in answers], start)

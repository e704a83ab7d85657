"""How an encounter's file holds its steps.

A fight repeats itself, so each different label, command, answer, change and line of the log is
written once in `parts`. A row of `steps` refers to them by their places. It is
`[label, command, answers, outcome]`, and a command's first step adds the `options` that it ran
with. The outcome of a finished command is `[changes, lines]`: how each combatant and the fight
differ from before it, and what it logged. An unfinished one has the key of its open prompt there.
"""

from collections import UserList
from collections.abc import Callable, Iterable, Sequence
from itertools import compress, count, islice, pairwise
from operator import is_not
from typing import Any, NamedTuple

from pydantic_core import to_json

from arpdesk.core.errors import Refusal
from arpdesk.engine.encounter import MISFITS, HistoryStep
from arpdesk.storage.disk.formats import Data
from arpdesk.storage.fights.differences import applied, difference

# A snapshot is a fight as plain data. It has each combatant under its id, and the rest under this
# key, which no id can be.
THE_FIGHT = "the fight"

StoredOutcome = tuple[Data, Sequence[object]]


class StoredStep(NamedTuple):
    """A `HistoryStep` as plain data."""

    label: str
    command: Data | None
    answers: Sequence[Any]
    outcome: StoredOutcome | str | None  # None, from version 1, is not yet known
    options: Data | None


def changes_between(old: Data, new: Data) -> Data:
    """Compare two snapshots."""
    changed = (key for key in new if new[key] is not old.get(key) and new[key] != old.get(key))
    return {key: difference(old.get(key), new[key]) for key in changed}


def snapshot_after(outcomes: Iterable[StoredOutcome], start: Data | None = None) -> Data:
    snapshot = dict(start or {})
    for changes, _ in outcomes:
        for key, change in changes.items():
            snapshot[key] = applied(snapshot.get(key), change)
    return snapshot


def final_outcomes(steps: Iterable[StoredStep]) -> list[StoredOutcome]:
    """Return the outcomes on which a further command was built."""
    finals = [step.outcome for step, after in pairwise(steps) if after.options is not None]
    if len(outcomes := [each for each in finals if isinstance(each, tuple)]) < len(finals):
        raise ValueError("a command follows one that did not finish")
    return outcomes


class SavedHistory(UserList[Any]):
    """A history read from a file. A step is rebuilt only when Undo or Redo reaches it.

    `data` keeps the stored steps, so that they are saved again as they were read.
    """

    def __init__(self, steps: list[StoredStep], rebuild: Callable[[int], HistoryStep]) -> None:
        super().__init__(steps)
        self._rebuild = rebuild

    def __getitem__(self, place: Any) -> Any:
        if not isinstance(held := self.data[place], StoredStep):
            return held
        try:
            return self._rebuild(place % len(self))
        except (*MISFITS, RecursionError) as error:
            raise Refusal(f"That step of the fight is damaged ({error!r}).") from error


class _JsonList:
    """A JSON list that grows and shrinks at its end without being encoded again."""

    def __init__(self) -> None:
        self.text = bytearray()  # without the brackets
        self._ends = [0]

    def append(self, item: bytes) -> None:
        self.text += b"," + item if self.text else item
        self._ends.append(len(self.text))

    def keep(self, count: int) -> None:
        del self.text[self._ends[count] :], self._ends[count + 1 :]


class StepList:
    """Encodes `steps` and `parts` again and again, converting only the steps that are new.

    Parts are numbered in the order of first use, so the same history always gives the same bytes.
    """

    def __init__(self) -> None:
        self._rows, self._parts = _JsonList(), _JsonList()
        self._items: list[object] = []
        self._places: dict[bytes, int] = {}
        self._part_counts = [0]  # before each row, and after the last

    def update(self, items: Sequence[object], step_at: Callable[[int], StoredStep]) -> None:
        """Take in the history as it is now, from the first item that is not the same as before."""
        same = self._unchanged(items)
        del self._items[same:], self._part_counts[same + 1 :]
        while len(self._places) > self._part_counts[same]:
            self._places.popitem()
        self._rows.keep(same)
        self._parts.keep(len(self._places))
        for place, item in enumerate(islice(items, same, None), same):
            self._rows.append(to_json(self._row(step_at(place))))
            self._items.append(item)
            self._part_counts.append(len(self._places))

    def _unchanged(self, items: Sequence[object]) -> int:
        known = len(self._items)
        self._items += items[known:]
        only_grew = self._items == items  # it is the usual case, and far quicker to tell
        del self._items[known:]
        if only_grew:
            return known
        return next(compress(count(), map(is_not, items, self._items)), min(len(items), known))

    def pieces(self) -> list[bytes | bytearray]:
        """Return the JSON text, not yet joined, since it can run to megabytes."""
        return [b'"steps":[', self._rows.text, b'],"parts":[', self._parts.text, b"]"]

    def _row(self, step: StoredStep) -> list[object]:
        place = self._place_of
        row: list[object] = [place(step.label), place(step.command), [*map(place, step.answers)]]
        if isinstance(step.outcome, tuple):
            changes, lines = step.outcome
            row.append([{key: place(each) for key, each in changes.items()}, [*map(place, lines)]])
        else:
            row.append(place(step.outcome))
        return row if step.options is None else [*row, place(step.options)]

    def _place_of(self, part: object) -> int:
        if (encoded := to_json(part)) not in self._places:
            self._places[encoded] = len(self._places)
            self._parts.append(encoded)
        return self._places[encoded]


def step_of(row: Sequence[Any], parts: Sequence[Any]) -> StoredStep:
    label, command, answers, outcome, *options = row
    if isinstance(outcome, list):
        changes, lines = outcome
        outcome = {key: parts[n] for key, n in changes.items()}, [parts[n] for n in lines]
    else:
        outcome = parts[outcome]
    answers = [parts[place] for place in answers]
    return StoredStep(
        parts[label], parts[command], answers, outcome, parts[options[0]] if options else None
    )

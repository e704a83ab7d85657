"""Version 1 of the encounter file, which held every state of every combatant whole."""

import json
from collections.abc import Callable, Iterator
from typing import Any

from pydantic import TypeAdapter

from arpdesk.core.model import Count, FrozenModel
from arpdesk.core.system import System
from arpdesk.engine.commands import Act
from arpdesk.engine.log import Line
from arpdesk.engine.replay import Answer
from arpdesk.engine.rules import rules_of
from arpdesk.storage.disk.formats import Data
from arpdesk.storage.fights import history
from arpdesk.storage.fights.history import THE_FIGHT, SharingList, Start, Step


class _Fight(FrozenModel, extra="ignore"):
    combatants: list[Count]  # their places in `states`
    options: Data
    status: str


def record_checks(game: System[Any]) -> dict[str, Callable[[bytes], object]]:
    """Return a check for one record of each of the file's long lists."""
    kinds: dict[str, Any] = {
        "lines": Line,
        "timeline": tuple[str, Count, int, Act | None, tuple[Answer, ...]],
        "fights": _Fight,
        "states": rules_of(game).combatant,
    }
    return {key: TypeAdapter(kind).validate_json for key, kind in kinds.items()}


def migrate(data: Data) -> Data:
    lines = data.pop("lines")
    steps = list(_steps(data.pop("timeline"), data.pop("fights"), data.pop("states")))
    log, rows = SharingList(), SharingList()
    log.update(lines, lambda place: log.place_of(Line(*lines[place])))
    rows.update(steps, lambda place: history.row_of(steps[place], rows.place_of))
    lists = {"log": log.rows, "lines": log.parts, "steps": rows.rows, "parts": rows.parts}
    return data | {key: json.loads(each.encode()) for key, each in lists.items()}


def _steps(timeline: list[Any], fights: list[Data], states: list[Data]) -> Iterator[Step]:
    snapshot: Data = {}
    shared = None
    for label, place, logged, act, answers in timeline:
        start = None
        if shared != (shared := (place, logged, act)):
            combatants = [states[each] for each in fights[place]["fighters"]]
            before, snapshot = snapshot, {combatant["id"]: combatant for combatant in combatants}
            snapshot[THE_FIGHT] = fights[place] | {
                "combatants": [each["id"] for each in combatants]
            }
            del snapshot[THE_FIGHT]["fighters"]
            start = Start(act, logged, history.changes_between(before, snapshot))
        yield Step(label, answers, start)

"""Version 1 of the encounter file, which held every state of every combatant whole.

It saved no outcomes, but a command's outcome is the state that the next command began with. Only
the last steps have none, and get theirs when they are first shown.
"""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from arpdesk import systems
from arpdesk.core.model import Count, FrozenModel
from arpdesk.engine.log import Line
from arpdesk.engine.rules import rules_of
from arpdesk.storage import character_file
from arpdesk.storage.disk.formats import Data
from arpdesk.storage.fights import history
from arpdesk.storage.fights.history import THE_FIGHT, StepList, StoredStep

_FILE_KEYS = {"links": "character_ids", "cast": "sources", "at": "position"}
_COMBATANT_KEYS = {"cast": "source_key", "link": "character_id", "habits": "standing_answers"}
_KINDS = {"recast": "refresh", "habit": "standing_answer", "overrule": "edit"}
_ARGUMENTS = {
    "recast": "new_sources",
    "move": "action",
    "how": "circumstances",
    "overruled": "allowed_by_gm",
    "cast": "source_keys",
    "habits": "standing_answers",
    "question": "prompt",
}
_FREE_TEXT = ("name", "former_names", "text", "conditions")  # which hold no ids
# An id may stand after a combatant's id, and before some dice or a count: "c1 attack roll 1d20".
_AROUND_AN_ID = re.compile(r"(c\d+ )?(.*?)( \d+(?:d\d+)?)?", re.DOTALL)


class _Fight(FrozenModel, extra="ignore"):
    """Enough of a snapshot to tell it from junk."""

    fighters: list[Count]  # their places in `states`
    options: Data
    status: str


class _Combatant(FrozenModel, extra="ignore"):
    """Enough of a combatant's state to tell it from junk."""

    id: str
    name: str
    cast: str
    link: str
    side: str
    is_pc: bool
    joined: int
    hidden: bool
    habits: Data
    rolled: Data


@cache
def record_checks() -> dict[str, Callable[[bytes], object]]:
    """Return a check for one record of each of the file's long lists."""
    step = tuple[str, Count, int, tuple[str, Data] | None, list[tuple[str, object, str]]]
    kinds: Data = {"lines": Line, "timeline": step, "fights": _Fight, "states": _Combatant}
    return {key: TypeAdapter(kind).validate_json for key, kind in kinds.items()}


def migrate_summary(data: Data) -> Data:
    """Version 1 wrote wounds to the sheets only as a fight ended, so a running one is unsettled."""
    unsettled = data.get("links") if data.get("status") == "running" else []
    return _with_keys(data, _FILE_KEYS) | {"unsettled": unsettled}


def migrate(data: Data) -> Data:
    characters = (character_file.from_stored(dict(each)) for each in data["cast"].values())
    rules = rules_of(systems.require(data["system"]))
    ids = dict(rules.old_ids(characters))
    states = [_with_keys(_with_ids(state, ids), _COMBATANT_KEYS) for state in data.pop("states")]
    steps = [
        step._replace(answers=[new for old in step.answers for new in rules.from_old_answer(old)])
        for step in _steps(data.pop("timeline"), data.pop("fights"), states, data.pop("lines"), ids)
    ]
    (rows := StepList()).update(steps, steps.__getitem__)
    lists: Data = json.loads(b"{%b}" % b"".join(rows.pieces()))
    return migrate_summary(data) | lists


def _steps(
    timeline: list[Any], fights: list[Data], states: list[Data], log: list[Any], ids: Data
) -> Iterator[StoredStep]:
    snapshot: Data = {}
    for n, (label, place, logged, act, answers) in enumerate(timeline):
        is_first = not n or timeline[n - 1][1:4] != [place, logged, act]
        following, outcome = timeline[n + 1 if act else n :][:1], None
        if following and (not act or following[0][1:4] != [place, logged, act]):
            _, next_place, next_logged, *_ = following[0]
            before, snapshot = snapshot, _snapshot(fights[next_place], states)
            lines = [Line(*line) for line in log[logged if act else 0 : next_logged]]
            outcome = history.changes_between(before, snapshot), lines
        yield StoredStep(
            label,
            act and _command(act, ids),
            [_answer(answer, ids) for answer in answers],
            outcome,
            fights[place]["options"] if is_first else None,
        )


def _snapshot(fight: Data, states: list[Data]) -> Data:
    combatants = {states[place]["id"]: states[place] for place in fight["fighters"]}
    rest = {key: value for key, value in fight.items() if key not in ("fighters", "options")}
    return combatants | {THE_FIGHT: rest | {"combatants": list(combatants)}}


def _command(act: list[Any], ids: Data) -> Data:
    name, arguments = act
    command = {"kind": _KINDS.get(name, name)} | _with_keys(_with_ids(arguments, ids), _ARGUMENTS)
    if name == "use":  # version 1 let anyone be a target, so what it allowed stays allowed
        command["allowed_by_gm"] = True
    return {key: value for key, value in command.items() if value is not None}


def _answer(answer: list[Any], ids: Data) -> list[Any]:
    key, value, by = answer
    value = _command(value, ids) if by == "interruption" else _with_ids(value, ids)
    return [_with_ids(key, ids), value, "program" if by == "habit" else by]


def _with_keys(data: Data, new_keys: Mapping[str, str]) -> Data:
    return {new_keys.get(key, key): value for key, value in data.items()}


def _with_ids(value: Any, ids: Mapping[str, str]) -> Any:
    """Put today's ids in the place of the English texts that served as ids."""
    if isinstance(value, dict):
        return {
            _with_ids(key, ids): each if key in _FREE_TEXT else _with_ids(each, ids)
            for key, each in value.items()
        }
    if isinstance(value, list):
        return [_with_ids(each, ids) for each in value]
    if isinstance(value, str) and (parts := _AROUND_AN_ID.fullmatch(value)):
        who, text, count = parts.groups("")
        return ids.get(value, who + ids.get(text, text) + count)
    return value

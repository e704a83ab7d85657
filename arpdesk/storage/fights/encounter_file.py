"""An encounter as a JSON file, with its whole history. `history.py` describes the long lists."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from pydantic import Field, NonNegativeInt, TypeAdapter, ValidationError
from pydantic_core import to_json

from arpdesk import systems
from arpdesk.core.character import Character
from arpdesk.core.errors import Refusal, about
from arpdesk.core.model import HUGE, Count, FrozenModel, Id, Prose
from arpdesk.core.system import System
from arpdesk.engine.commands import MAX_COMBATANTS, Act
from arpdesk.engine.encounter import MISFITS, Encounter, HistoryStep
from arpdesk.engine.fight import Combatant, Fight, Status
from arpdesk.engine.log import Line
from arpdesk.engine.replay import Answer
from arpdesk.engine.rules import rules_of
from arpdesk.storage import character_file
from arpdesk.storage.disk.formats import Data, Format
from arpdesk.storage.fights import history, large_json, version_1
from arpdesk.storage.fights.history import THE_FIGHT, SavedTimeline, SharingList, Start, Step

FORMAT = Format("encounter", [version_1.migrate], indent=None)
MAX_MEGABYTES = 100
MAX_KEYS = 100  # each unknown key makes an error, and a million errors take gigabytes


class EncounterSummary(FrozenModel):
    """A list of encounters shows this of each, without opening any."""

    id: Id
    system: Id
    name: Prose
    status: Status
    links: tuple[Id, ...] = Field(fail_fast=True)  # the characters who are in it as themselves

    @classmethod
    def of(cls, encounter: Encounter) -> "EncounterSummary":
        fight = encounter.fight
        return cls(
            id=encounter.id,
            system=encounter.game.id,
            name=encounter.name,
            status=fight.status,
            links=tuple(combatant.link for combatant in fight.combatants if combatant.link),
        )


class _Stored(EncounterSummary):
    seed: str
    at: Count
    log: list[NonNegativeInt] = Field(fail_fast=True)
    lines: list[Line] = Field(fail_fast=True)
    steps: list[Any]
    parts: list[Any]
    cast: Data


class _StoredFight(FrozenModel):
    combatants: list[str] = Field(max_length=5 * MAX_COMBATANTS)  # with those that they summon
    options: Data
    status: Status
    opening: str
    round: int
    active_id: str
    acted: tuple[str, ...]
    joined: NonNegativeInt
    reordered: bool
    keeps_order: bool


class _StoredMoment(FrozenModel):
    label: str
    logged: NonNegativeInt
    act: Act | None
    answers: tuple[Answer, ...]


class Writer:
    """Encodes one encounter again and again, converting only what is new."""

    def __init__(self, encounter: Encounter) -> None:
        self.encounter = encounter
        self._log, self._steps = SharingList(), SharingList()
        self._sheets: dict[str, tuple[Character, bytes]] = {}

    def encode(self) -> bytes:
        encounter, log, steps = self.encounter, self._log, self._steps
        timeline = encounter.timeline
        held = timeline.data if isinstance(timeline, SavedTimeline) else timeline
        log.update(encounter.lines, lambda place: log.place_of(encounter.lines[place]))
        steps.update(held, lambda n: history.row_of(self._step(held[n], n), steps.place_of))
        header = EncounterSummary.of(encounter).model_dump()
        header |= {"seed": encounter.seed, "at": encounter.at}
        lists = (each.encode() for each in (log.rows, log.parts, steps.rows, steps.parts))
        fight = b'%b,"log":%b,"lines":%b,"steps":%b,"parts":%b' % (
            to_json(FORMAT.wrap(header))[:-1],
            *lists,
        )
        if not large_json.is_light(fight):  # it could not be opened again
            raise Refusal(f"“{encounter.name}” has grown too long to save. End the fight.")
        return b'%b,"cast":{%b}}\n' % (fight, b",".join(map(self._sheet, encounter.cast)))

    def _sheet(self, key: str) -> bytes:
        character = self.encounter.cast[key]
        if key not in self._sheets or self._sheets[key][0] is not character:
            self._sheets[key] = character, to_json({key: character_file.as_stored(character)})[1:-1]
        return self._sheets[key][1]

    def _step(self, moment: HistoryStep | Step, place: int) -> Step:
        if isinstance(moment, Step):
            return moment
        before = self.encounter.timeline[place - 1].fight if place else None
        if before is moment.fight:
            return Step(moment.label, moment.answers, None)
        old, new = before.combatants if before else [], moment.fight.combatants
        unchanged = {*map(id, old)} & {*map(id, new)}  # snapshots share those that did not change
        changes = history.changes_between(
            _snapshot(before, unchanged) if before else {}, _snapshot(moment.fight, unchanged)
        )
        return Step(moment.label, moment.answers, Start(moment.act, moment.logged, changes))


def _snapshot(fight: Fight[Any], skipped: set[int]) -> Data:
    rest = {name: getattr(fight, name) for name in _StoredFight.model_fields} | {
        "combatants": [combatant.id for combatant in fight.combatants],
        "options": fight.options.model_dump(mode="json"),
        "acted": list(fight.acted),
    }
    wanted = (combatant for combatant in fight.combatants if id(combatant) not in skipped)
    return {f.id: _adapter(type(f)).dump_python(f, mode="json") for f in wanted} | {THE_FIGHT: rest}


_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def read_summary(raw: bytes) -> EncounterSummary:
    # Version 1 has the same summary, so its history need not be converted.
    data = _parse(raw, FORMAT._replace(migrations=[dict, *FORMAT.migrations[1:]]))
    fields = {name: data.get(name) for name in EncounterSummary.model_fields}
    summary = EncounterSummary.model_validate(fields)
    systems.require(summary.system)
    return summary


def decode(raw: bytes, game_of: Callable[[str], System[Any]] = systems.require) -> Encounter:
    with _refusing_misfits():
        stored = _Stored.model_validate(data := _parse(raw, FORMAT))
        to_json(data)  # what could not be saved again is not opened
        reader = _Reader(stored, game_of(systems.require(stored.system).id))
        lines = [stored.lines[place] for place in stored.log]
        timeline = SavedTimeline(reader.steps, reader.moment)
        options = timeline[stored.at].fight.options
        return Encounter(
            reader.game,
            stored.name,
            options,
            stored.id,
            stored.seed,
            reader.cast,
            lines,
            timeline,
            stored.at,
        )


def _parse(raw: bytes, format: Format) -> Data:
    if not large_json.is_light(raw):
        _check_large(raw)
    if len(data := format.decode(raw)) > MAX_KEYS:
        raise Refusal("it is damaged: it holds far more than a fight can.")
    return data


def _check_large(raw: bytes) -> None:
    """Refuse junk before it is parsed. Only sheets, and version 1's lists, can rightly be large."""
    header = raw[:99] if b'"format"' in raw[:30] else raw[-99:]  # sorted keys end in the version
    version = re.search(rb'"version"\s*:\s*(\d{1,9})', header)
    game = re.search(rb'"system"\s*:\s*"([\w-]{1,100})"', raw)
    if not (version and game and FORMAT.name.encode() in raw):
        raise Refusal("it is not an arpdesk encounter file.")
    if int(version[1]) > FORMAT.version:
        FORMAT.unwrap({"format": FORMAT.name, "version": int(version[1])})  # which refuses it
    lists = {}
    if version[1] == b"1":
        if re.search(rb'"(timeline|fights)":\s*\[\s*\]', raw):
            raise Refusal("it is damaged: it has no steps.")
        lists = version_1.record_checks(systems.require(game[1].decode()))
    large_json.check(raw, lists, {"cast": character_file.decode})


@contextmanager
def _refusing_misfits() -> Iterator[None]:
    try:
        yield
    except ValidationError:
        raise
    except (*MISFITS, RecursionError) as error:
        raise Refusal(f"it is damaged: its parts do not fit together ({error!r}).") from error


class _Reader:
    """Rebuilds the moments of a stored encounter, each when it is first wanted."""

    def __init__(self, stored: _Stored, game: System[Any]) -> None:
        self.game, self._rules = game, rules_of(game)
        self.steps = [history.step_of(row, stored.parts) for row in stored.steps]
        with about("a combatant's sheet"):
            self.cast = {key: character_file.from_stored(data) for key, data in stored.cast.items()}
        self._fresh = cache(lambda key: self._rules.make_combatant(self.cast[key]))
        self._fights: dict[int, Fight[Any]] = {}  # by the number of acts so far
        self.moment = cache(self._moment)

    def _moment(self, place: int) -> HistoryStep:
        label, answers, _ = self.steps[place]
        starts = [step.start for step in self.steps[: place + 1] if step.start]
        act, logged, _ = starts[-1]
        stored = _StoredMoment(label=label, logged=logged, act=act, answers=tuple(answers))
        if len(starts) not in self._fights:
            self._fights[len(starts)] = self._fight(history.snapshot_after(starts))
        act, answers = stored.act and stored.act.checked(), tuple(map(_checked, stored.answers))
        return HistoryStep(stored.label, self._fights[len(starts)], stored.logged, act, answers)

    def _fight(self, snapshot: Data) -> Fight[Any]:
        _check_numbers(parts := dict(_StoredFight.model_validate(snapshot[THE_FIGHT])))
        parts["combatants"] = [self._combatant(snapshot[id]) for id in parts["combatants"]]
        parts["options"] = self.game.options.model_validate(parts["options"])
        ids = {each.id for each in parts["combatants"] if each.id.split() == [each.id]}
        if len(ids) < len(parts["combatants"]):
            raise ValueError("each combatant needs an id of its own, of one word")
        return Fight(cast=self.cast, **parts)

    def _combatant(self, state: Data) -> Combatant:
        combatant: Combatant = _adapter(self._rules.combatant).validate_python(state)
        _check_numbers(state)
        combatant.stats = self._rules.stats(combatant, self._fresh(combatant.cast))
        self._rules.check(combatant)
        return combatant


def _checked(answer: Answer) -> Answer:
    if answer.by == "interruption":
        return answer._replace(value=Act(*answer.value).checked())
    return answer


def _check_numbers(state: Data | list[Any]) -> None:
    for value in state.values() if isinstance(state, dict) else state:
        if isinstance(value, dict | list):
            _check_numbers(value)
        elif isinstance(value, int | float) and abs(value) > HUGE:
            raise ValueError("a number is too large")

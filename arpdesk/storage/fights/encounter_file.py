"""An encounter as a JSON file, with its whole history. `history.py` describes the long lists."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Field, NonNegativeInt, TypeAdapter, ValidationError
from pydantic_core import to_json, to_jsonable_python

from arpdesk import systems
from arpdesk.core.character import Character, Options
from arpdesk.core.errors import Refusal, about
from arpdesk.core.model import HUGE, Count, FrozenModel
from arpdesk.core.roster.treasure import Treasure
from arpdesk.core.system import System
from arpdesk.engine import positions, waves  # noqa: F401 (they add their commands to KINDS)
from arpdesk.engine.commands import KINDS, Command, Together
from arpdesk.engine.encounter import MISFITS, Encounter, HistoryStep, Outcome
from arpdesk.engine.fight import AnyCombatant, AnyFight, Fight, Status, Wave
from arpdesk.engine.joining import MAX_COMBATANTS
from arpdesk.engine.log import Line
from arpdesk.engine.replay import Answer
from arpdesk.engine.rules import rules_of
from arpdesk.forecast import whole_turn  # noqa: F401  (it adds its commands to KINDS)
from arpdesk.storage import character_file
from arpdesk.storage.disk.formats import Data, Format
from arpdesk.storage.fights import history, large_json, version_1
from arpdesk.storage.fights.history import THE_FIGHT, SavedHistory, StepList, StoredStep
from arpdesk.storage.fights.summary import EncounterSummary

FORMAT = Format("encounter", [version_1.migrate], indent=None)
MAX_KEYS = 100  # each unknown key makes an error, and a million errors take gigabytes


class _Stored(EncounterSummary):
    """The whole file, with its long lists still unchecked."""

    seed: str
    position: Count
    steps: list[Any]
    parts: list[Any]
    sources: Data
    aftermath: Data = Field(default_factory=dict)


class _StoredFight(FrozenModel):
    """The part of a snapshot that belongs to no combatant."""

    combatants: list[str] = Field(max_length=5 * MAX_COMBATANTS)  # with those that they summon
    status: Status
    opening: str
    round: int
    active_id: str
    acted: tuple[str, ...]
    joined: NonNegativeInt
    reordered: bool
    keeps_order: bool
    waves: tuple[Wave, ...] = Field(default=(), max_length=MAX_COMBATANTS, fail_fast=True)
    treasure: Treasure = Field(default_factory=Treasure)


_Lines = Annotated[list[Line], Field(fail_fast=True)]
_StoredAnswer = tuple[str, int | str | list[int], Literal["user", "program"]]
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


class Writer:
    """Encodes one encounter again and again, converting only what is new."""

    def __init__(self, encounter: Encounter) -> None:
        self.encounter, self._steps = encounter, StepList()
        self._sources: dict[str, tuple[Character, bytes]] = {}

    def encode(self) -> bytes:
        encounter, steps = self.encounter, self.encounter.history
        held = steps.data if isinstance(steps, SavedHistory) else steps
        self._steps.update(held, lambda place: _as_stored(held[place]))
        header = EncounterSummary.of(encounter).model_dump()
        header |= {"seed": encounter.seed, "position": encounter.position}
        header |= {"aftermath": encounter.aftermath} if encounter.aftermath else {}
        fight = b"".join([to_json(FORMAT.wrap(header))[:-1], b",", *self._steps.pieces()])
        if not large_json.is_light(fight):  # it could not be opened again
            raise Refusal(f"“{encounter.name}” has grown too long to save. End the fight.")
        return fight + b',"sources":{%b}}\n' % b",".join(map(self._source, encounter.sources))

    def _source(self, key: str) -> bytes:
        character = self.encounter.sources[key]
        if key not in self._sources or self._sources[key][0] is not character:
            bare = character.model_copy(update={"journal": [], "stamps": None})  # of no use here
            encoded = to_json({key: character_file.as_stored(bare)})
            self._sources[key] = character, encoded[1:-1]
        return self._sources[key][1]


def _as_stored(step: HistoryStep | StoredStep) -> StoredStep:
    if isinstance(step, StoredStep):
        return step
    outcome = None
    if step.outcome:
        old, new = step.before if step.command else None, step.outcome.fight
        # Snapshots share the combatants that did not change.
        same = {*map(id, old.combatants)} & {*map(id, new.combatants)} if old else set()
        changes = history.changes_between(_snapshot(old, same) if old else {}, _snapshot(new, same))
        outcome = changes, step.outcome.lines
    return StoredStep(
        step.label,
        _command_data(step.command) if step.command else None,
        [(k, _command_data(v) if isinstance(v, Command) else v, by) for k, v, by in step.answers],
        outcome or step.waiting_for or None,
        step.before.options.model_dump(mode="json") if step.is_first else None,
    )


def _command_data(command: Command) -> Data:
    if isinstance(command, Together):
        return {"kind": command.kind, "commands": [*map(_command_data, command.commands)]}
    return {"kind": command.kind, **to_jsonable_python(command)}


def _command(data: Data) -> Command:
    if data["kind"] == Together.kind:
        return Together([*map(_command, data["commands"])])
    command: Command = _adapter(KINDS[data["kind"]]).validate_python(data)
    return command


def _snapshot(fight: AnyFight, skipped: set[int]) -> Data:
    rest = {name: getattr(fight, name) for name in _StoredFight.model_fields}
    rest |= {"combatants": [each.id for each in fight.combatants], "acted": list(fight.acted)}
    rest |= to_jsonable_python({"waves": fight.waves, "treasure": fight.treasure})
    wanted = (combatant for combatant in fight.combatants if id(combatant) not in skipped)
    return {c.id: _adapter(type(c)).dump_python(c, mode="json") for c in wanted} | {THE_FIGHT: rest}


def read_summary(raw: bytes) -> EncounterSummary:
    # Version 1 has the same summary, so its history need not be converted.
    data = _parse(
        raw, FORMAT._replace(migrations=[version_1.migrate_summary, *FORMAT.migrations[1:]])
    )
    fields = {name: data[name] for name in EncounterSummary.model_fields if name in data}
    summary = EncounterSummary.model_validate(fields)
    systems.require(summary.system)
    return summary


def decode(raw: bytes, game_of: Callable[[str], System[Any]] = systems.require) -> Encounter:
    with _refusing_misfits():
        stored = _Stored.model_validate(data := _parse(raw, FORMAT))
        to_json(data)  # what could not be saved again is not opened
        reader = _Reader(stored, game_of(systems.require(stored.system).id))
        steps = SavedHistory(reader.steps, reader.step)
        return Encounter(
            reader.game,
            stored.name,
            steps[stored.position].before.options,
            stored.id,
            stored.seed,
            reader.sources,
            _lines(history.final_outcomes(reader.steps)),
            steps,
            stored.position,
            set(stored.unsettled),
            stored.notes,
            stored.aftermath,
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
    if not (version and FORMAT.name.encode() in raw):
        raise Refusal("it is not an arpdesk encounter file.")
    if int(version[1]) > FORMAT.version:
        FORMAT.unwrap({"format": FORMAT.name, "version": int(version[1])})  # which refuses it
    lists, sheets = {}, "sources"
    if version[1] == b"1":
        if re.search(rb'"(timeline|fights)":\s*\[\s*\]', raw):
            raise Refusal("it is damaged: it has no steps.")
        lists, sheets = version_1.record_checks(), "cast"
    large_json.check(raw, lists, {sheets: character_file.decode})


@contextmanager
def _refusing_misfits() -> Iterator[None]:
    try:
        yield
    except ValidationError:
        raise
    except (*MISFITS, RecursionError) as error:
        raise Refusal(f"it is damaged: its parts do not fit together ({error!r}).") from error


class _Reader:
    """Rebuilds the steps of a stored encounter, each when it is first wanted."""

    def __init__(self, stored: _Stored, game: System[Any]) -> None:
        self.game, self._rules = game, rules_of(game)
        self.steps = [history.step_of(row, stored.parts) for row in stored.steps]
        with about("a combatant's sheet"):
            self.sources = {k: character_file.from_stored(v) for k, v in stored.sources.items()}
        self._fresh = cache(lambda key: self._rules.make_combatant(self.sources[key]))
        self.step = cache(self._step)

    def _step(self, place: int) -> HistoryStep:
        label, command, answers, outcome, own_options = (so_far := self.steps[: place + 1])[-1]
        options = self.game.options.model_validate(
            [step.options for step in so_far if step.options is not None][-1]
        )
        earlier, after = history.final_outcomes(so_far), None
        snapshot, known = history.snapshot_after(earlier), dict[int, AnyCombatant]()
        if isinstance(outcome, tuple):
            changed = history.snapshot_after([outcome], snapshot)
            after = Outcome(self._fight(changed, options, known), _lines([outcome]))
        if after and not command:
            return HistoryStep.starting_with(*after)
        return HistoryStep(
            _adapter(str).validate_python(label),
            self._fight(snapshot, options, known),
            sum(len(lines) for _, lines in earlier),
            _command(command or {}),
            tuple(map(_answer, answers)),
            own_options is not None,
            after,
            outcome if isinstance(outcome, str) else "",
        )

    def _fight(self, snapshot: Data, options: Options, known: dict[int, AnyCombatant]) -> AnyFight:
        """Build a fight. It shares with the last one each combatant whose state is in `known`."""
        _check_numbers(parts := dict(_StoredFight.model_validate(snapshot[THE_FIGHT])))
        states = [snapshot[key] for key in parts.pop("combatants")]
        known |= {id(state): self._combatant(state) for state in states if id(state) not in known}
        combatants = [known[id(state)] for state in states]
        if len({each.id for each in combatants if each.id.split() == [each.id]}) < len(combatants):
            raise ValueError("each combatant needs an id of its own, of one word")
        fight = Fight(options=options, combatants=combatants, sources=self.sources, **parts)
        if not self.sources.keys() >= {*fight.source_keys}:
            raise ValueError("a wave names a sheet that the file lacks")
        if sum(len(wave.members) for wave in fight.waves_to_come) > MAX_COMBATANTS:
            raise ValueError("its waves hold more than a fight can")
        return fight

    def _combatant(self, state: Data) -> AnyCombatant:
        _check_numbers(state)
        adapter = _adapter(self._rules.combatant)
        combatant: AnyCombatant = adapter.validate_python(state | {"stats": None})
        self._rules.restore_stats(combatant, self._fresh(combatant.source_key))
        return combatant


def _lines(outcomes: Sequence[history.StoredOutcome]) -> list[Line]:
    lines: list[Line] = _adapter(_Lines).validate_python([x for _, own in outcomes for x in own])
    return lines


def _answer(data: Sequence[Any]) -> Answer:
    key, value, by = data
    if by == "interruption":
        return Answer(str(key), _command(value), by)
    return Answer(*_adapter(_StoredAnswer).validate_python(data))


def _check_numbers(state: Data | list[Any]) -> None:
    for value in state.values() if isinstance(state, dict) else state:
        if isinstance(value, dict | list):
            _check_numbers(value)
        elif isinstance(value, int | float) and abs(value) > HUGE:
            raise ValueError("a number is too large")

"""An encounter as a JSON file, with its whole history.

Snapshots share the combatants that did not change, so each state is written once and referred to by
its place in `states`. Likewise the moments of one act share their snapshot in `fights`.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, Generic, TypeVar

from pydantic import Field, NonNegativeInt, TypeAdapter, ValidationError
from pydantic_core import to_json

from arpdesk import systems
from arpdesk.core.combat.acts import MOST_FIGHTERS, Act
from arpdesk.core.combat.encounter import MISFITS, Encounter, Moment
from arpdesk.core.combat.fight import Fight, Fighter, Status
from arpdesk.core.combat.log import Line
from arpdesk.core.combat.replay import Answer
from arpdesk.core.errors import Refusal, about
from arpdesk.core.model import HUGE, Count, Fixed, Id, Prose
from arpdesk.core.system import System
from arpdesk.storage import character_file
from arpdesk.storage.disk.formats import Data, Format

T = TypeVar("T")

FORMAT = Format("encounter", indent=None)
MAX_MEGABYTES = 100


class EncounterSummary(Fixed):
    """A list of encounters shows this of each, without opening any."""

    id: Id
    system: Id
    name: Prose
    status: Status
    links: tuple[Id, ...]  # the characters who are in it as themselves

    @classmethod
    def of(cls, encounter: Encounter) -> "EncounterSummary":
        fight = encounter.fight
        return cls(
            id=encounter.id,
            system=encounter.game.id,
            name=encounter.name,
            status=fight.status,
            links=tuple(fighter.link for fighter in fight.fighters if fighter.link),
        )


def read_summary(raw: bytes) -> EncounterSummary:
    data = FORMAT.decode(raw)
    fields = {name: data.get(name) for name in EncounterSummary.model_fields}
    summary = EncounterSummary.model_validate(fields)
    systems.require(summary.system)
    return summary


class _StoredFight(Fixed):
    fighters: list[Count] = Field(max_length=5 * MOST_FIGHTERS)  # with those that they summon
    options: dict[str, Any]
    status: Status
    opening: str
    round: int
    active_id: str
    acted: tuple[str, ...]
    joined: NonNegativeInt
    reordered: bool
    keeps_order: bool


class _Stored(EncounterSummary):
    seed: str
    at: Count
    lines: list[Line]
    timeline: list[tuple[str, Count, NonNegativeInt, Act | None, tuple[Answer, ...]]]
    fights: list[_StoredFight]
    states: list[dict[str, Any]]
    cast: dict[str, dict[str, Any]]


class _Pool(Generic[T]):
    """Things written once each, however often they are referred to or saved."""

    def __init__(self, write: Callable[[T], Any]) -> None:
        self._write = write
        self._places: dict[int, tuple[T, int]] = {}  # holding a thing keeps its id its own
        self.written: list[Any] = []

    def place(self, thing: T) -> int:
        if id(thing) not in self._places:
            self.written.append(self._write(thing))
            self._places[id(thing)] = thing, len(self.written) - 1
        return self._places[id(thing)][1]


class Writer:
    """Encodes one encounter again and again, converting only what is new."""

    def __init__(self, encounter: Encounter) -> None:
        self.encounter = encounter
        adapter = TypeAdapter(encounter.rules.fighter)
        self._states = _Pool[Fighter](lambda f: adapter.dump_python(f, mode="json"))
        self._fights = _Pool[Fight[Any]](self._fight)
        self._cast: dict[str, Data] = {}

    def encode(self) -> bytes:
        encounter = self.encounter
        for key in encounter.cast.keys() - self._cast.keys():
            self._cast[key] = character_file.as_stored(encounter.cast[key])
        timeline = [(label, self._fights.place(f), *rest) for label, f, *rest in encounter.timeline]
        return FORMAT.encode(
            EncounterSummary.of(encounter).model_dump()
            | {"seed": encounter.seed, "at": encounter.at, "lines": encounter.lines}
            | {"timeline": timeline, "fights": self._fights.written}
            | {"states": self._states.written, "cast": self._cast}
        )

    def _fight(self, fight: Fight[Any]) -> Data:
        return {name: getattr(fight, name) for name in _StoredFight.model_fields} | {
            "fighters": [self._states.place(fighter) for fighter in fight.fighters],
            "options": fight.options.model_dump(mode="json"),
        }


def decode(raw: bytes, game_of: Callable[[str], System[Any]] = systems.require) -> Encounter:
    data = FORMAT.decode(raw)
    stored = _Stored.model_validate(data)
    try:
        to_json(data)  # what could not be saved again is not opened
        return _encounter(stored, game_of(systems.require(stored.system).id))
    except ValidationError:
        raise
    except MISFITS as error:
        raise Refusal(f"it is damaged: its parts do not fit together ({error!r}).") from error


def _encounter(stored: _Stored, game: System[Any]) -> Encounter:
    rules = game.combat()
    with about("a combatant's sheet"):
        cast = {key: character_file.from_stored(data) for key, data in stored.cast.items()}
    adapter: TypeAdapter[Fighter] = TypeAdapter(rules.fighter)
    fresh = cache(lambda key: rules.enlist(cast[key]))

    @cache
    def fighter(place: int) -> Fighter:
        state = adapter.validate_python(stored.states[place])
        _check_numbers(stored.states[place])
        state.kit = rules.kit(state, fresh(state.cast))
        rules.check(state)
        return state

    @cache
    def fight(place: int) -> Fight[Any]:
        _check_numbers(parts := dict(stored.fights[place]))
        parts["fighters"] = [fighter(place) for place in parts["fighters"]]
        parts["options"] = game.options.model_validate(parts["options"])
        ids = {each.id for each in parts["fighters"] if each.id.split() == [each.id]}
        if len(ids) < len(parts["fighters"]):
            raise ValueError("each combatant needs an id of its own, of one word")
        return Fight(cast=cast, **parts)

    timeline = [
        Moment(label, fight(place), logged, act and act.checked(), tuple(map(_checked, answers)))
        for label, place, logged, act, answers in stored.timeline
    ]
    options = timeline[stored.at].fight.options
    return Encounter(
        game, stored.name, options, stored.id, stored.seed, cast, stored.lines, timeline, stored.at
    )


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

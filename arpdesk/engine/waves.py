"""The commands that prepare waves and bring them in. `turns.py` brings in those that are due."""

from collections.abc import Sequence
from dataclasses import replace

from arpdesk.core.errors import Refusal
from arpdesk.core.model import Count
from arpdesk.core.records import record
from arpdesk.engine import joining
from arpdesk.engine.commands import Command
from arpdesk.engine.fight import AnyFight, Side, Wave, WaveMember
from arpdesk.engine.rules import AnyRules
from arpdesk.engine.table import Table


@record
class AddToWave(Command, kind="add_to_wave"):
    """Add a copy of each source to a wave. With no `number`, they make a new wave."""

    source_keys: Sequence[str]
    round: Count = 0
    number: Count = 0
    side: Side = "foes"
    hidden: bool = False
    group: str = ""

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        joining.check_room(fight, len(self.source_keys))
        last = max((wave.number for wave in fight.waves), default=1)
        wave = _to_come(fight, self.number) if self.number else Wave(last + 1)
        added = (WaveMember(key, self.side, self.hidden, self.group) for key in self.source_keys)
        fight.put_wave(replace(wave, round=self.round, members=(*wave.members, *added)))


@record
class TimeWave(Command, kind="time_wave"):
    """Set the round in which a wave arrives. With 0, it waits for the GM."""

    number: Count
    round: Count

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        fight.put_wave(replace(_to_come(fight, self.number), round=self.round))


@record
class RemoveFromWave(Command, kind="remove_from_wave"):
    """Take the members at these places out of a wave. An empty wave is dropped."""

    number: Count
    places: Sequence[int]

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        wave = _to_come(fight, self.number)
        kept = (member for place, member in enumerate(wave.members) if place not in self.places)
        fight.put_wave(replace(wave, members=tuple(kept)))


@record
class BringIn(Command, kind="bring_in"):
    """Have a wave arrive now, whenever it was due."""

    number: Count

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        if fight.status != "running":
            raise Refusal("Start the fight before you bring in a wave.")
        joining.bring_in(rules, fight, table, _to_come(fight, self.number))


def _to_come(fight: AnyFight, number: int) -> Wave:
    for wave in fight.waves_to_come:
        if wave.number == number:
            return wave
    raise Refusal(f"Wave {number} has arrived already, or was removed.")

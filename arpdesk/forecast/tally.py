"""The tables of a forecast, which count who does what, and can keep a log of one fight."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from random import Random

from arpdesk.engine.fight import AnyCombatant, AnyFight, Side
from arpdesk.engine.log import Line, LogWriter
from arpdesk.engine.naming import stem
from arpdesk.engine.table import Event, Fields
from arpdesk.forecast.result import ForecastResult, Namesakes
from arpdesk.forecast.tactic import AnyTactic, TacticTable


def namesakes_of(who: AnyCombatant) -> Namesakes:
    return who.side, stem(who.name)


@dataclass(slots=True)
class Tally:
    """What one combatant has done and suffered in one fight."""

    namesakes: Namesakes  # one who changes sides, as a summon may, goes on counting for its first
    dealt: int = 0
    taken: int = 0
    uses: defaultdict[str, int] = field(default_factory=partial(defaultdict, int))


class CountingTable(TacticTable):
    """Counts each combatant's damage and actions."""

    def __init__(self, fight: AnyFight, sides: Mapping[Side, AnyTactic], chance: Random) -> None:
        super().__init__(fight, sides, chance)
        self._tallies: dict[str, Tally] = {}

    def count_damage(self, dealer: AnyCombatant | None, target: AnyCombatant, amount: int) -> None:
        (self._tallies.get(target.id) or self._meet(target)).taken += amount
        if dealer:
            (self._tallies.get(dealer.id) or self._meet(dealer)).dealt += amount

    def count_use(self, who: AnyCombatant, name: str) -> None:
        (self._tallies.get(who.id) or self._meet(who)).uses[name] += 1

    def add_to(self, result: ForecastResult) -> None:
        """Add each combatant's counts to its namesakes'."""
        for tally in self._tallies.values():
            result.dealt[tally.namesakes] += tally.dealt
            result.taken[tally.namesakes] += tally.taken
            for name, times in tally.uses.items():
                result.uses[tally.namesakes, name] += times

    def _meet(self, who: AnyCombatant) -> Tally:
        self._tallies[who.id] = tally = Tally(namesakes_of(who))
        return tally


class LoggingTable(LogWriter, TacticTable):
    """Keeps the GM's log of a fight that tactics play."""

    def __init__(self, fight: AnyFight, sides: Mapping[Side, AnyTactic], chance: Random) -> None:
        self.lines: list[Line] = []
        LogWriter.__init__(self, fight, self.lines)
        TacticTable.__init__(self, fight, sides, chance)

    def emit(self, event: Callable[[*Fields], Event], *fields: *Fields) -> None:
        event(*fields).write(self)

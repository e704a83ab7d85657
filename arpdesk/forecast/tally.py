"""The tables of a forecast, which count who does what, and can keep a log of one fight."""

from collections.abc import Mapping
from random import Random

from arpdesk.engine.fight import AnyCombatant, AnyFight, Side
from arpdesk.engine.log import Line, LogWriter
from arpdesk.engine.naming import stem
from arpdesk.engine.table import Event
from arpdesk.forecast.result import ForecastResult, Namesakes
from arpdesk.forecast.tactic import AnyTactic, TacticTable


def namesakes_of(who: AnyCombatant) -> Namesakes:
    return who.side, stem(who.name)


class CountingTable(TacticTable):
    """Adds each combatant's damage and actions to a result, together with its namesakes'."""

    def __init__(
        self,
        fight: AnyFight,
        sides: Mapping[Side, AnyTactic],
        chance: Random,
        result: ForecastResult,
    ) -> None:
        super().__init__(fight, sides, chance)
        self._result, self._known = result, dict[str, Namesakes]()

    def count_damage(self, dealer: AnyCombatant | None, target: AnyCombatant, amount: int) -> None:
        self._result.taken[self._known.get(target.id) or self._meet(target)] += amount
        if dealer:
            self._result.dealt[self._known.get(dealer.id) or self._meet(dealer)] += amount

    def count_use(self, who: AnyCombatant, name: str) -> None:
        self._result.uses[self._known.get(who.id) or self._meet(who), name] += 1

    def _meet(self, who: AnyCombatant) -> Namesakes:
        """One who changes sides, as a summon may, goes on counting for its first."""
        self._known[who.id] = namesakes = namesakes_of(who)
        return namesakes


class LoggingTable(LogWriter, TacticTable):
    """Keeps the GM's log of a fight that tactics play."""

    def __init__(self, fight: AnyFight, sides: Mapping[Side, AnyTactic], chance: Random) -> None:
        self.lines: list[Line] = []
        LogWriter.__init__(self, fight, self.lines)
        TacticTable.__init__(self, fight, sides, chance)

    def emit(self, event: Event) -> None:
        event.write(self)

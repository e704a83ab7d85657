"""The state of an Illevar character in play."""

from dataclasses import dataclass, field
from typing import TypeAlias

from arpdesk.engine.fight import Fight
from arpdesk.systems.illevar.build.character import Adventurer, IllevarOptions
from arpdesk.systems.illevar.rules import FREEZE, StatId, StatusId
from arpdesk.toolkit.ledger import ListedSheet
from arpdesk.toolkit.pool_combat import PoolCombatant


@dataclass(slots=True, kw_only=True)
class Creature(PoolCombatant[Adventurer, ListedSheet, StatId]):
    """An Illevar combatant. Its `statuses` hold the N of each, which counts down."""

    initiative: int | None = None
    amounts: dict[str, int] = field(default_factory=dict)  # of statuses whose card gives one
    fresh: tuple[str, ...] = ()  # statuses gained in this turn of its own, which do not fall yet
    shrugged: tuple[str, ...] = ()  # statuses that it has shaken off for this turn

    def has(self, status: StatusId) -> bool:
        return status in self.statuses and status not in self.shrugged

    def amount(self, status: StatusId) -> int:
        """Return how much a status adds or takes: the card's amount, or else its present N."""
        usual = FREEZE if status == "Freeze" else self.statuses.get(status, 0)
        return self.amounts.get(status, usual) if self.has(status) else 0

    def end(self, status: str) -> None:
        self.statuses.pop(status, None)
        self.amounts.pop(status, None)


IllevarFight: TypeAlias = Fight[Creature, IllevarOptions]

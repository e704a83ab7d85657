"""The state of an Illevar character in play."""

from dataclasses import dataclass, field
from typing import TypeAlias

from arpdesk.engine.fight import Fight
from arpdesk.systems.illevar.build.character import Adventurer, IllevarOptions
from arpdesk.systems.illevar.build.derive import AdventurerSheet, derive
from arpdesk.systems.illevar.build.statuses import HeldStatus, held_status, held_statuses
from arpdesk.systems.illevar.rules import StatId, StatusId
from arpdesk.toolkit.pool_combat import PoolCombatant, SheetStats


@dataclass(slots=True, kw_only=True)
class Creature(PoolCombatant[Adventurer, AdventurerSheet, StatId]):
    """An Illevar combatant. Its `statuses` hold the N of each that it has gained."""

    initiative: int | None = None
    amounts: dict[str, int] = field(default_factory=dict)  # of statuses whose card gives one
    fresh: tuple[str, ...] = ()  # statuses gained in this turn of its own, which do not fall yet
    shrugged: tuple[str, ...] = ()  # statuses that it has shaken off for this turn
    turn: int = 0  # how many turns it has started in this fight
    spent: tuple[str, ...] = ()  # the ids of its once-a-fight cards that it has played
    phase: int = 0  # how many of its stat block's phases have begun

    def has(self, status: StatusId) -> bool:
        """Return whether a status, gained or worn, has its effect just now."""
        is_there = status in self.statuses or status in self.stats.sheet.worn
        return is_there and status not in self.shrugged and self.left["hp"] > 0

    def status(self, status: StatusId) -> HeldStatus:
        return held_status(status, self.statuses, self.amounts, self.stats.sheet.worn)

    def amount(self, status: StatusId) -> int:
        """Return how much a status adds or takes, which is 0 if it does not have it."""
        return self.status(status).amount if self.has(status) else 0

    @property
    def held(self) -> list[HeldStatus]:
        """Every status that it has. What it wears does nothing while it is out."""
        worn = self.stats.sheet.worn if self.left["hp"] else {}
        return held_statuses(self.statuses, self.amounts, worn)

    def end(self, status: str) -> None:
        self.statuses.pop(status, None)
        self.amounts.pop(status, None)

    def follow_phase(self) -> None:
        """Take the numbers and the attacks that its stat block has in its present phase."""
        if (who := self.stats.character).play.phase != self.phase:
            who = who.model_copy(update={"play": who.play.model_copy(update={"phase": self.phase})})
            self.stats = SheetStats(who, derive(who))


IllevarFight: TypeAlias = Fight[Creature, IllevarOptions]

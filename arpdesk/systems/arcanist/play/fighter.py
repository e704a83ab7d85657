"""An Arcanist combatant, and where it stands."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from arpdesk.engine.actions import Circumstance
from arpdesk.engine.circumstances import YES_OR_NO
from arpdesk.engine.fight import Fight
from arpdesk.systems.arcanist import rules
from arpdesk.systems.arcanist.build.attacks import Attack
from arpdesk.systems.arcanist.build.character import Arcanist, ArcanistOptions
from arpdesk.systems.arcanist.build.derive import ArcanistSheet, derive
from arpdesk.systems.arcanist.build.state import FULL_COVER, FightState, Penalty
from arpdesk.toolkit.pool_combat import PoolCombatant, SheetStats

MAX_METRES = 999
GRADES = {grade: grade.title() for grade in rules.COVER}
POSITION = {
    "cover": Circumstance("Cover", GRADES),
    "flimsy": Circumstance("Flimsy cover", YES_OR_NO),
    "concealment": Circumstance("Concealment", GRADES),
    # Everyone stands on one line, on which the party usually starts at 0.
    "distance": Circumstance("Distance (m)", range(-MAX_METRES, MAX_METRES + 1)),
}
PoolId = Literal["health", "energy", "protagonist"]
StatId = Literal[
    PoolId, "dexterity", "constitution", "speed", "range", "critical_range",
    "repulse", "dr", "block_dr", "recharge",
]  # fmt: skip


@dataclass(slots=True, kw_only=True)
class Fighter(PoolCombatant[Arcanist, ArcanistSheet, StatId]):
    """A character in a fight. `FightState` describes the fields that it shares with that."""

    wounds: list[int] = field(default_factory=list)  # each by its face of the d10
    sick: bool | None = None  # a fight of version 1 left this to the sheet
    dead: bool = False
    penalties: list[Penalty] = field(default_factory=list)
    moved: int = 0  # in metres, since its last turn began
    straight_at: str = ""  # the id of whom that move went straight at
    reacted: tuple[str, ...] = ()  # how it has answered moves since its last turn
    held_by: str = ""  # the id of who grapples it
    givers: dict[str, str] = field(default_factory=dict)
    modifiers: dict[str, dict[str, int]] = field(default_factory=dict)
    phase: int = 0
    spent: dict[str, str] = field(default_factory=dict)

    @property
    def is_up(self) -> bool:
        return not self.dead and rules.UNCONSCIOUS not in self.wounds

    @property
    def attacks(self) -> list[Attack]:
        return self.stats.sheet.attacks

    @property
    def cover(self) -> str:
        return "full" if FULL_COVER in self.statuses else self.position.get("cover", "none")

    @property
    def distance(self) -> int:
        return int(self.position.get("distance", 0))

    @property
    def state(self) -> FightState:
        """A view of what its sheet keeps, which must not be changed."""
        return FightState.model_construct(**{n: getattr(self, n) for n in FightState.model_fields})

    def metres_to(self, other: "Fighter") -> int:
        return abs(self.distance - other.distance)

    def end_status(self, id: str) -> None:
        for held in (self.statuses, self.givers, self.modifiers):
            held.pop(id, None)

    def derive_again(self) -> None:
        """Bring its numbers up to its wounds, its sickness and its phase."""
        old = self.stats.character
        if (old.wounds, old.sick, old.play.phase) != (self.wounds, self.sick, self.phase):
            play = FightState(phase=self.phase)
            now = {"wounds": list(self.wounds), "sick": self.sick, "play": play}
            self.stats = SheetStats(new := old.model_copy(update=now), derive(new))


ArcanistFight: TypeAlias = Fight[Fighter, ArcanistOptions]

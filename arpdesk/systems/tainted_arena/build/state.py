"""What a sheet remembers of a fight in progress."""

from typing import Annotated

from pydantic import Field

from arpdesk.core.content import Modifier
from arpdesk.core.model import Count, FrozenModel, Id, Line, Model
from arpdesk.core.sheet import ConditionLine
from arpdesk.core.text import counted, signed
from arpdesk.systems.tainted_arena.rules import LABELS
from arpdesk.toolkit.ledger import MAX_STATUSES, PlayState

MAX_SUMMONS = 20  # that one summoner controls at once
Ids = Annotated[tuple[Id, ...], Field(max_length=500)]


class Condition(FrozenModel):
    """The particulars of one status. It carries its modifiers, since another may have given it."""

    name: Line
    modifiers: tuple[Modifier, ...] = Field(default=(), max_length=100)
    turns: Count = 0  # of its bearer's that are left. With 0, it lasts until it is ended
    giver: Line = ""
    text: Line = ""

    def amount(self, stat: str) -> int:
        return sum(modifier.amount for modifier in self.modifiers if modifier.stat == stat)

    def line(self, id: str, roll: int = 0) -> ConditionLine:
        """Return it as a sheet lists it, with the roll that its status may have."""
        changes = ", ".join(
            f"{LABELS.get(m.stat, m.stat)} {signed(m.amount)}" for m in self.modifiers
        )
        lasts = f"{counted(self.turns, 'turn')} left" if self.turns else ""
        name = f"{self.name} {roll}" if roll else self.name
        return ConditionLine(id, name, lasts, self.giver, f"{changes}." if changes else self.text)


class ArenaPlay(PlayState):
    """The state that ends with a fight. `Duelist` has the same fields."""

    particulars: dict[Line, Condition] = Field(default_factory=dict, max_length=MAX_STATUSES)
    summoned: Ids = ()
    spent: Ids = ()
    charging: Line = ""
    phase: Count = 0


class KeptSummon(Model):
    """A summon as its summoner's lone sheet keeps it between commands."""

    id: Line  # its name without its summoner's, such as "Wolf 2"
    entry: Id
    lost: dict[Id, Count] = Field(default_factory=dict, max_length=3)
    play: ArenaPlay = Field(default_factory=ArenaPlay)

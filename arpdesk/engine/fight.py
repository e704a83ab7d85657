"""The state of a fight."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Generic, Literal, Self, TypeVar

from pydantic import Field

from arpdesk.core.character import Character
from arpdesk.core.content import Entry
from arpdesk.core.errors import Refusal

Side = Literal["party", "foes"]
Status = Literal["prepared", "running", "ended"]


@dataclass(slots=True, kw_only=True)
class Combatant:
    """One combatant. Each game adds its pools and conditions."""

    id: str = ""
    name: str = ""
    cast: str = ""  # which of the fight's characters it was made from
    link: str = ""  # the sheet that its wounds go back to; a copy has none
    side: Side = "foes"
    is_pc: bool = False
    joined: int = 0
    hidden: bool = False  # from the players
    was_seen: bool = False  # by the players, before it was hidden
    former_names: tuple[str, ...] = ()  # which the players' log replaces with its name
    fled: bool = False
    habits: dict[str, str] = field(default_factory=dict)  # standing answers, by question
    rolled: dict[str, int] = field(default_factory=dict)  # how many rolls of each kind so far
    # What its sheet says it can do. It never changes in place, so copies share it.
    stats: Annotated[Any, Field(exclude=True)] = field(default=None, compare=False, repr=False)

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        for name in self.__dataclass_fields__:
            value = getattr(self, name)
            setattr(twin, name, value.copy() if hasattr(value, "copy") else value)
        return twin


F = TypeVar("F", bound=Combatant)


@dataclass(slots=True, kw_only=True)
class Fight(Generic[F]):
    options: Any
    combatants: list[F] = field(default_factory=list)  # in the order of turns
    status: Status = "prepared"
    opening: str = ""  # how it started, if in no usual way
    round: int = 0  # 0 is a surprise round
    active_id: str = ""
    acted: tuple[str, ...] = ()  # in this round
    joined: int = 0
    reordered: bool = False
    keeps_order: bool = False
    cast: Mapping[str, Character] = field(default_factory=dict, compare=False, repr=False)
    # The campaign's content, for what the GM applies by hand.
    library: Mapping[str, Entry] = field(default_factory=dict, compare=False, repr=False)

    @property
    def active(self) -> F | None:
        return self.get(self.active_id)

    @property
    def stage(self) -> str:
        if self.status != "running":
            return {"prepared": "Not started", "ended": "Ended"}[self.status]
        return f"Round {self.round}" if self.round else "Surprise round"

    def get(self, id: str) -> F | None:
        for combatant in self.combatants:
            if combatant.id == id:
                return combatant
        return None

    def combatant(self, id: str) -> F:
        if combatant := self.get(id):
            return combatant
        raise Refusal("That combatant is no longer in the fight.")

    def copy(self) -> Self:
        return replace(self, combatants=[combatant.copy() for combatant in self.combatants])

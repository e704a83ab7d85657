"""What a combatant can do on its turn, and the user's plan for doing it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Generic, Literal, NamedTuple, TypeAlias

from arpdesk.engine.fight import AnyCombatant, C
from arpdesk.engine.table import Table

Aim = Literal["self", "enemy", "enemies", "ally", "allies"]
AT_ENEMIES, AT_SEVERAL = ("enemy", "enemies"), ("enemies", "allies")


class Circumstance(NamedTuple):
    """Something that the user sets before an action, such as the target's cover."""

    label: str
    choices: Mapping[str, str] | range  # labels by id, or the numbers that are allowed
    usual: int = 0  # the number to start from, if it is allowed


class Plan(NamedTuple, Generic[C]):
    """An action as it is about to be taken."""

    actor: C
    action: str  # its id
    targets: Sequence[C] = ()  # from a sheet, an action at enemies has none
    boost: int = 0  # what extra is put in, such as stacked AP
    circumstances: Mapping[str, str] = {}
    allowed_by_gm: bool = False
    from_sheet: bool = False  # its targets are at the table, and not in the program


@dataclass(slots=True)
class Action(Generic[C]):
    """Something that a combatant can do: what its card shows, and the function that does it."""

    id: str
    name: str
    cost: str
    note: str = ""
    aim: Aim = "self"
    text: str = ""
    _: KW_ONLY
    perform: Callable[[Table, Plan[C]], object] = field(compare=False)
    max_boost: int | None = None  # how much extra the actor can afford, if it takes any
    barred: str = ""  # why it cannot be done now
    usually_self: bool = False
    is_routine: bool = True  # the actor is likely to do it again in its next turn
    is_free_on_a_sheet: bool = False  # a sheet may use it even when barred, as it may a potion
    picks_targets: bool = False  # with no targets given, it asks for them itself
    group: str = ""  # the heading over its card; the actions of a group are listed together
    circumstances: Mapping[str, Circumstance] = field(default_factory=dict)


AnyAction: TypeAlias = Action[AnyCombatant]

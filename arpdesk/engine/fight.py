"""The state of a fight and of each combatant in it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Generic, Literal, Self, TypeAlias, TypeVar

from pydantic import Field, GetPydanticSchema

from arpdesk.core.character import Character, Options
from arpdesk.core.content import Entry
from arpdesk.core.errors import Refusal
from arpdesk.core.model import Count
from arpdesk.core.records import record
from arpdesk.core.roster.treasure import Treasure

Side = Literal["party", "foes"]
SIDES: tuple[Side, ...] = ("party", "foes")
Status = Literal["prepared", "running", "ended"]
Stats = TypeVar("Stats", covariant=True)
_UNCHECKED = GetPydanticSchema(lambda _type, schema_of: schema_of(object))
Unsaved: TypeAlias = Annotated[Stats, _UNCHECKED, Field(exclude=True)]


@dataclass(slots=True, kw_only=True)
class Combatant(Generic[Stats]):
    """One participant in a fight. Each game's subclass adds its pools and conditions.

    Every field that is not `Unsaved` is saved with the fight, so a new field needs a default.
    """

    # What its sheet says that it can do. This never changes in place, so copies share it.
    stats: Unsaved[Stats] = field(compare=False, repr=False)
    id: str = ""
    name: str = ""
    source_key: str = ""  # which of the fight's `sources` it was made from
    original_key: str = ""  # a copy's first source, once the GM has edited it for this fight
    character_id: str = ""  # the sheet that its wounds go back to; a copy has none
    side: Side = "foes"
    is_pc: bool = False
    in_duel: bool = False  # its fight has no GM, and one of the players runs it
    joined: int = 0  # 1 for the first to join
    wave: int = 0  # the number of the wave that it came with, if any
    hidden: bool = False  # from the players
    was_seen: bool = False  # by the players, before it was hidden
    former_names: tuple[str, ...] = ()  # the players' log replaces these with its name
    fled: bool = False
    group: str = ""  # those whom the GM has tied together share this; see `groups.py`
    position: dict[str, str] = field(default_factory=dict)  # see `positions.py`
    first_position: dict[str, str] = field(default_factory=dict)  # as the GM prepared it
    standing_answers: dict[str, str] = field(default_factory=dict)  # by the prompt's id
    rolled: dict[str, int] = field(default_factory=dict)  # how often it has made each roll
    consumed: dict[str, int] = field(default_factory=dict)  # how many it has used of each pile
    counters: dict[str, int] = field(default_factory=dict)  # the user's own, by name

    @property
    def is_stand_in(self) -> bool:
        """Whether it only stands for someone at the table, whose numbers the program lacks."""
        return not self.id

    @property
    def is_summoned(self) -> bool:
        """Whether another combatant called it into this fight, so that it lasts no longer."""
        return False

    def is_played_by(self, id: str) -> bool:
        """Return whether it is that combatant, or a summon under that combatant's control."""
        return self.id == id

    @property
    def has_secret_numbers(self) -> bool:
        """Whether the players are not told its numbers. In a duel, they know each other's."""
        return self.side == "foes" and not self.in_duel

    def secrets_about(self, ids: Collection[str]) -> Sequence[str]:
        """Return the names of its secret conditions that a line about these combatants may hold."""
        return ()

    def for_players(self, names: Mapping[str, str]) -> Self:
        """Return a copy without the GM's secrets. `names` holds, by id, those who are in view."""
        twin = self.copy()
        twin.former_names, twin.original_key, twin.wave = (), "", 0
        twin.first_position = dict(twin.position)
        twin.counters = twin.counters if self.is_pc else {}
        return twin

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        for name in self.__dataclass_fields__:
            value = getattr(self, name)
            setattr(twin, name, value.copy() if hasattr(value, "copy") else value)
        return twin


AnyCombatant: TypeAlias = Combatant[object]
C = TypeVar("C", bound=AnyCombatant)
Opts = TypeVar("Opts", bound=Options)


@record
class WaveMember:
    """A copy of one of the fight's sources, which becomes a combatant when its wave arrives."""

    source_key: str
    side: Side = "foes"
    hidden: bool = False
    group: str = ""


@record
class Wave:
    """Those who join later. No rule sees them until then, and so neither do the players."""

    number: Count  # from 2, since those who start the fight are the first
    round: Count = 0  # it arrives as this round starts or, with 0, when the GM brings it in
    members: tuple[WaveMember, ...] = ()
    has_arrived: bool = False  # it is kept, so that the encounter can be run again
    position: Mapping[str, str] = field(default_factory=dict)  # in which its members arrive

    @property
    def place_in_line(self) -> tuple[bool, int, int]:
        """A key that sorts waves by their rounds, and puts those without one last."""
        return not self.round, self.round, self.number


@dataclass(slots=True, kw_only=True)
class Fight(Generic[C, Opts]):
    """Everything about a fight that a command can change. Undo returns to an earlier copy."""

    options: Opts
    combatants: list[C] = field(default_factory=list)  # in the order of turns
    status: Status = "prepared"
    opening: str = ""  # how it started, if not in the usual way
    round: int = 0  # 0 is a surprise round
    active_id: str = ""
    acted: tuple[str, ...] = ()  # who has had a turn in this round
    joined: int = 0  # how many have ever joined
    reordered: bool = False  # the GM has changed the order, so starting the fight does not sort it
    keeps_order: bool = False  # a new round does not sort the order again
    waves: tuple[Wave, ...] = ()
    treasure: Treasure = field(default_factory=Treasure)
    is_solo: bool = False  # it is a lone sheet in play, whose opponents are not in the program
    tactic_plays: bool = False  # only in the middle of a command, so it is not saved
    # The characters that the combatants were made from, as they were when they joined.
    sources: Mapping[str, Character] = field(default_factory=dict, compare=False, repr=False)
    # Gives the campaign's content, for what is applied by hand. The packs are slow to read.
    library: Callable[[], Mapping[str, Entry]] = field(default=dict, compare=False, repr=False)

    @property
    def active(self) -> C | None:
        return self.get(self.active_id)

    @property
    def is_duel(self) -> bool:
        return any(combatant.in_duel for combatant in self.combatants)

    @property
    def stage(self) -> str:
        """Say how far the fight has got, as in "Round 2"."""
        if self.status != "running":
            return {"prepared": "Not started", "ended": "Ended"}[self.status]
        return f"Round {self.round}" if self.round else "Surprise round"

    @property
    def waves_to_come(self) -> list[Wave]:
        return [wave for wave in self.waves if not wave.has_arrived]

    @property
    def source_keys(self) -> list[str]:
        """The keys of the sources that the combatants and the waves are made from."""
        members = (member.source_key for wave in self.waves for member in wave.members)
        return list(dict.fromkeys([*(each.source_key for each in self.combatants), *members]))

    def put_wave(self, wave: Wave) -> None:
        """Add a wave, or replace the one of its number. One without members is dropped."""
        waves = {each.number: each for each in (*self.waves, wave)}
        self.waves = tuple(each for each in waves.values() if each.members)

    def get(self, id: str) -> C | None:
        for combatant in self.combatants:
            if combatant.id == id:
                return combatant
        return None

    def combatant(self, id: str) -> C:
        if combatant := self.get(id):
            return combatant
        raise Refusal("That combatant is no longer in the fight.")

    def copy(self) -> Self:
        return replace(self, combatants=[combatant.copy() for combatant in self.combatants])


AnyFight: TypeAlias = Fight[AnyCombatant, Options]

"""The kinds of entry that an Arcanis pack holds."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from arpdesk.core.content import Entry
from arpdesk.core.model import Count, Line
from arpdesk.systems.arcanis.rules import MAXIMUMS
from arpdesk.toolkit.ledger import ModifierEntry


class Armor(ModifierEntry):
    """A suit of armor, which adds AC but limits actions and may bar magic."""

    unstated: ClassVar = {"most_actions": MAXIMUMS["actions"], "ac": 0, "magic": True}
    kind: Literal["armor"]
    most_actions: Count
    ac: Count
    magic: bool
    resists: dict[Line, Count] = Field(default_factory=dict)

    def details(self) -> Iterable[str]:
        yield f"AC +{self.ac}, at most {self.most_actions} actions"
        yield "allows magic" if self.magic else "bars magic"
        yield from (f"resists {type} by {n}" for type, n in self.resists.items())


class Hull(ModifierEntry):
    """A class of airship."""

    kind: Literal["hull"]
    most_crew: Count
    ac: Count
    hp: Count
    evasive: Count

    def details(self) -> Iterable[str]:
        yield f"{self.hp} HP, AC {self.ac}, up to {self.most_crew} crew"
        yield f"evasive action +{self.evasive}"


class DamageType(Entry):
    """A type of damage that a spell can name. A character may resist others too."""

    is_declaration: ClassVar[bool] = True
    kind: Literal["damage_type"]


AnyEntry = Annotated[Armor | Hull | DamageType, Field(discriminator="kind")]

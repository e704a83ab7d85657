"""What the party finds after a fight: money, and things that `inventory.add` can hand out."""

import re

from pydantic import Field

from arpdesk.core.content import Thing
from arpdesk.core.errors import Refusal
from arpdesk.core.model import Count, FrozenModel, Line
from arpdesk.core.roster.thing_names import with_count
from arpdesk.core.system import C, System

MAX_PILES = 200


class TreasurePile(FrozenModel):
    """So many of one thing. It is kept by name, so it needs no pack to be opened elsewhere."""

    name: Line
    count: Count = 1

    def __str__(self) -> str:
        return with_count(self.name, self.count)

    def thing(self, game: System[C], taker: C) -> Thing:
        """Return the entry of this name, or a new plain item if there is none."""
        from arpdesk.core.roster.inventory import thing_named  # the start does not need it

        return thing_named(game, taker, f'"{self.name}"', or_new=True)[0]


class Treasure(FrozenModel):
    """The money and things of an encounter, apart from what its combatants carry."""

    money: Count = 0
    things: tuple[TreasurePile, ...] = Field(default=(), max_length=MAX_PILES, fail_fast=True)

    def __bool__(self) -> bool:
        return bool(self.money or self.things)

    def with_typed(self, game: System[C], text: str) -> "Treasure":
        """Return the treasure with the things of a text such as "2 daggers, 3 wolf pelts"."""
        from arpdesk.core.roster.inventory import thing_named  # the start does not need it

        counts, finder = {pile.name: pile.count for pile in self.things}, game.new("Finder")
        # A comma parts two things, unless it is in quotes or in a number.
        for part in re.findall(r'(?:["“][^"”]*["”]|\d,(?=\d{3})|[^,\n])+', text):
            if part.strip():
                thing, count = thing_named(game, finder, part, or_new=True)
                counts[thing.name] = counts.get(thing.name, 0) + count
        if len(counts) > MAX_PILES:
            raise Refusal(f"A treasure holds at most {MAX_PILES} different things.")
        things = tuple(TreasurePile(name=name, count=count) for name, count in counts.items())
        return Treasure(money=self.money, things=things)

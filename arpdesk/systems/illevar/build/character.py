"""What an Illevar character stores."""

from collections.abc import Iterator
from typing import Self

from pydantic import Field

from arpdesk.core.character import Options
from arpdesk.core.content import Reference, distinct
from arpdesk.core.errors import Refusal
from arpdesk.core.model import Id
from arpdesk.systems.illevar.build.statuses import AdventurerPlay
from arpdesk.systems.illevar.content import (
    BARE_HANDS,
    CARRIED,
    EQUIPPED,
    Ability,
    AnyEntry,
    Class,
    Equipment,
    Item,
    Level,
    Weapon,
)
from arpdesk.toolkit.ledger import LedgerCharacter


class IllevarOptions(Options):
    """The rules that an Illevar campaign can choose between."""

    item_limit: int = Field(
        default=10,
        ge=5,
        le=10,
        title="Item limit",
        description="How many items a character may carry.",
    )
    quest_items_count: bool = Field(
        default=False,
        title="Quest items count",
        description="With this off, story and quest items take no slot.",
    )
    roll_against_all: bool = Field(
        default=False,
        title="Roll against more statuses",
        description="Poison, Silence and Weak may be shrugged off for a turn, as Stun is.",
    )


class Adventurer(LedgerCharacter):
    """An Illevar character: a class card, a level, and the cards that it owns."""

    chosen_fields = (("class_", Class),)

    options: IllevarOptions = Field(default_factory=IllevarOptions)
    content: dict[str, AnyEntry] = Field(default_factory=dict, max_length=5000)

    class_: Id | None = Field(default=None, alias="class")
    level: Level = 1
    granted: list[Id] = Field(default_factory=list, max_length=200)  # abilities beyond its class's
    entering_dungeon: bool = False
    play: AdventurerPlay = Field(default_factory=AdventurerPlay)

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        yield from ((id, Ability) for id in self.granted)

    @property
    def journal_level(self) -> int:
        return self.level

    @property
    def its_class(self) -> Class | None:
        return self.entry(self.class_, Class) if self.class_ else None

    @property
    def equipped(self) -> list[Equipment]:
        """Each card that it has equipped, as often as it has it."""
        owned = self.owned(Equipment, EQUIPPED)
        return [card for pile, card in owned for _ in range(min(pile.count, 9))]

    @property
    def weapons(self) -> list[Weapon]:
        """The weapons that are equipped, and then bare hands."""
        return [*distinct(self.things(Weapon, EQUIPPED)), BARE_HANDS]

    @property
    def abilities(self) -> list[Ability]:
        """The abilities gained or granted. A "+" form takes the place of the card it improves."""
        gained = (card for level in range(1, self.level + 1) for card in self.gained_at(level))
        known: dict[str, Ability] = {}
        for ability in (*gained, *(self.entry(id, Ability) for id in self.granted)):
            if ability.replaces or ability.id not in known:
                known[ability.replaces or ability.id] = ability
        return list(known.values())

    def grant(self, ability: Ability) -> None:
        """Add an ability from the Storyteller, of any class and any level."""
        for held in self.abilities:
            if ability.id in (held.id, held.replaces):
                raise Refusal(f"{self.name} has {held.name} already.")
        self.keep_copy(ability)
        self.granted.append(ability.id)

    def take_wear(self, other: Self) -> None:
        """Copy another version's state, with its carried items, as play uses those up."""
        super().take_wear(other)
        theirs = {owned.id: owned.checked_copy() for owned, _ in other.owned(Item, CARRIED)}
        ours = {owned.id for owned, _ in self.owned(Item, CARRIED)}
        kept = {o.id: o for o in self.gear if o.id in theirs or o.id not in ours}
        self.gear = list((kept | theirs).values())

    def gained_at(self, level: int) -> list[Ability]:
        """Return the abilities that its class gives at one level."""
        ids = self.its_class.levels.get(level, ()) if self.its_class else ()
        return [self.entry(id, Ability) for id in ids]

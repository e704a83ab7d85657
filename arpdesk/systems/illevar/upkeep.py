"""A Storyteller's upkeep in Illevar: levels, rewards, and the lines that move or grant cards."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import ClassVar

from arpdesk.core.content import Library
from arpdesk.core.errors import Refusal
from arpdesk.core.field_types import pile_sizes
from arpdesk.core.roster import inventory
from arpdesk.core.roster.upkeep_rules import AdvancementUnit, Reward, pick_any
from arpdesk.core.system import System
from arpdesk.core.text import counted, look_up
from arpdesk.systems.illevar.build import equipping
from arpdesk.systems.illevar.build.character import Adventurer
from arpdesk.systems.illevar.content import (
    CARRIED,
    EQUIPPED,
    STASH,
    Ability,
    Class,
    Equipment,
    Playable,
)
from arpdesk.toolkit.ledger import Owned, Possession
from arpdesk.toolkit.upkeep import LedgerUpkeep

Illevar = System[Adventurer]
BOUNTY = 5  # money for each level of a beaten foe
_PLACES = {"equip": EQUIPPED, "carry": CARRIED, "unequip": CARRIED, "stash": STASH}


class IllevarUpkeep(LedgerUpkeep[Adventurer]):
    """Levels and rewards Illevar's characters. Nothing wears out."""

    unit = AdvancementUnit("Level", (2, 4))
    creature_field = ("class", Class)
    spare_place = CARRIED
    line_examples: ClassVar = {
        "equip": "equip mace",
        "unequip": "unequip mace",
        "stash": "stash mace",
        "carry": "carry tonic",
        "grant": "grant Mend",
        "revoke": "revoke Mend",
    }

    def advancement(self, who: Adventurer) -> int:
        return who.level

    def limits(self, who: Adventurer) -> tuple[int, int] | None:
        return None if who.block else (1, 99)

    def advance(self, who: Adventurer, to: float) -> None:
        who.level = int(to)

    def fill(self, who: Adventurer, library: Library, chance: Random) -> None:
        if not who.class_ and not who.block:
            worn = who.things(Equipment, EQUIPPED)
            fitting = (class_ for class_ in library.of(Class) if all(map(class_.allows, worn)))
            who.choose("class_", pick_any(chance, fitting))

    def rewards(self, party: Sequence[Adventurer], beaten: Sequence[Adventurer]) -> list[Reward]:
        """Suggest a bounty for the beaten, which the party shares and can spend in the store."""
        levels = sum(foe.level for foe in beaten)
        why = (
            f"arpdesk's ruling: {BOUNTY} × {counted(levels, 'level')} of beaten foes, "
            f"shared by {len(party)}"
        )

        def pay(who: Adventurer, amount: int) -> None:
            self.change_money(who, amount, "bounty")

        return [Reward("Bounty", pay, BOUNTY * levels // len(party), why)] if party else []

    def acquire(self, who: Adventurer, thing: Possession, count: int) -> None:
        """Equip a new card at once, if it has a free slot that the class may put it in."""
        if not isinstance(thing, Equipment):
            self.give(who, thing, count)
            return
        for _ in pile_sizes(count, piles_up=False):
            is_spare = who.block or equipping.objection_to(who, thing)
            who.acquire(thing, CARRIED if is_spare else EQUIPPED)

    def is_in_use(self, pile: Owned) -> bool:
        return pile.place == EQUIPPED

    def run_line(self, game: Illevar, who: Adventurer, word: str, text: str) -> list[str]:
        if word == "grant":
            return self.grant(who, look_up(text, _cards(game, who), "card"))
        if word == "revoke":
            granted = {who.content[id].name: id for id in who.granted}
            return self.revoke(who, look_up(text, granted, "granted card"))
        entry = inventory.portions_named(game, who, text)[0].entry
        if not (piles := _movable(who, word, entry)):
            raise Refusal(f"{who.name} has no {who.content[entry].name} to {word}.")
        return [equipping.move(who, piles[0].id, _PLACES[word])]

    def names_after(self, game: Illevar, who: Adventurer, word: str) -> Iterator[str]:
        if word == "grant":
            return iter(_cards(game, who))
        ids = who.granted if word == "revoke" else [pile.entry for pile in _movable(who, word)]
        return (who.content[id].name for id in ids)

    def grant(self, who: Adventurer, card: Playable) -> list[str]:
        """Give any card for free: an ability joins the hand, and a thing joins the gear."""
        if isinstance(card, Ability):
            who.grant(card)
        elif isinstance(card, Possession):
            self.acquire(who, card, 1)
        return [f"{who.name} is granted {card.name}"]

    def revoke(self, who: Adventurer, id: str) -> list[str]:
        """Take back an ability that was granted."""
        who.granted = [each for each in who.granted if each != id]
        return [f"{who.name} gives {who.content[id].name} back"]


def _cards(game: Illevar, who: Adventurer) -> dict[str, Playable]:
    return {card.name: card for card in who.available_entries(game.library).of(Playable)}


def _movable(who: Adventurer, word: str, entry: str = "") -> list[Owned]:
    """Return the piles that a line's first word could move, with those that it carries first."""
    piles = [pile for pile in who.gear if entry in ("", pile.entry) and pile.place != _PLACES[word]]
    if word == "unequip":
        return [pile for pile in piles if pile.place == EQUIPPED]
    return sorted(piles, key=lambda pile: (CARRIED, STASH, EQUIPPED).index(pile.place))


UPKEEP = IllevarUpkeep()

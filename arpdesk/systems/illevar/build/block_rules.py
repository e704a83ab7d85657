"""Illevar's rules for stat blocks: their form, their loot, and turning an NPC into one."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import ClassVar

from arpdesk.core.block_fields import BlockRules, block_of
from arpdesk.core.blocks.model import BlockAttack, DamagePart, StatBlock, Vocabulary
from arpdesk.core.content import CUSTOM_PREFIX, Entry, Library
from arpdesk.core.field_types import Field, Pile, money, pile_sizes
from arpdesk.core.model import new_id
from arpdesk.core.roster.loot import read_loot
from arpdesk.core.sheet import Value
from arpdesk.core.text import fold
from arpdesk.systems.illevar import rules
from arpdesk.systems.illevar.build.character import Adventurer
from arpdesk.systems.illevar.build.derive import stats_of, to_hit
from arpdesk.systems.illevar.build.stat_block import UNTYPED, VOCABULARY
from arpdesk.systems.illevar.content import CARRIED, Ability, Item
from arpdesk.toolkit.ledger import Possession


class IllevarBlocks(BlockRules[Adventurer]):
    """Connects the shared fields and form of a stat block to Illevar."""

    life = "hp"
    examples: ClassVar = {
        "attacks": "Bite +3 d10+2 (Poison 3)",
        "attacks_hint": "Name, bonus to hit and damage. You can add 2 AP, area, or (Stun 2).",
        "phases": "At half HP: attacks deal +3, and hit score +1",
        "powers": "Harden (2 AP): Defense 3",
        "loot": "2 tonics, Ring of might, 35 coins",
    }

    def numbers(self, who: Adventurer) -> dict[str, str]:
        return rules.LABELS | {"level": "Level"}

    def vocabulary(self, who: Adventurer) -> Vocabulary:
        return VOCABULARY

    def abilities(self, library: Library) -> list[Entry]:
        return [*library.of(Ability)]

    def flatten(self, who: Adventurer) -> None:
        """Its weapons become attack lines, and its class's abilities become granted ones."""
        stats = stats_of(who)
        attacks = {fold(line.name): line for line in _attack_lines(who, stats)}
        who.granted = [ability.id for ability in who.abilities]
        who.class_, who.adjustments = None, []
        numbers = {id: stat.value for id, stat in stats.items()}
        who.block = StatBlock(numbers=numbers, attacks=tuple(attacks.values()))

    def fields(self) -> dict[str, Field]:
        return super().fields() | {"loot": Field(_loot, _set_loot, clears=True)}


BLOCKS = IllevarBlocks()


def _attack_lines(who: Adventurer, stats: Mapping[str, Value]) -> Iterator[BlockAttack]:
    for weapon in who.weapons:
        yield BlockAttack(
            name=weapon.name.replace("|", "/")[:80],
            hit=to_hit(weapon, stats).value,
            damage=(DamagePart(die=weapon.die, amount=weapon.damage, type=UNTYPED),),
            cost=0,
            area=weapon.aim == "enemies",
            note=", ".join(status.typed for status in weapon.statuses),
        )


def _loot(who: Adventurer) -> list[Pile]:
    counts: Counter[str] = Counter()
    for pile, _ in who.owned(Possession, CARRIED) if who.block else ():
        counts[pile.entry] += pile.count
    return [(who.content[id], count) for id, count in counts.items()]


def _set_loot(who: Adventurer, text: str, library: Library) -> None:
    """Make what a stat block carries match a list. An amount of money in it fills the purse."""

    def new_item(name: str) -> Item:
        return Item(kind="item", id=CUSTOM_PREFIX + new_id(), name=name, origin="homebrew")

    loot = read_loot(text, [*who.entries(Possession), *library.of(Possession)], new_item)
    block_of(who)
    wanted = Counter({thing.id: count for thing, count in loot.things})
    for pile, _ in who.owned(Possession, CARRIED):
        pile.count = min(pile.count, wanted[pile.entry])
        wanted[pile.entry] -= pile.count
    who.gear = [pile for pile in who.gear if pile.count]
    for thing, _ in loot.things:
        assert isinstance(thing, Possession)
        for size in filter(None, pile_sizes(wanted[thing.id], thing.piles_up)):
            who.acquire(thing, CARRIED, size)
    if loot.money is not None:
        money().set(who, str(loot.money), library)

"""Illevar's rules for stat blocks: their form, their loot, and turning an NPC into one."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from arpdesk.core.block_fields import BlockRules
from arpdesk.core.blocks.model import DEGREES, BlockAttack, DamagePart, StatBlock, Vocabulary
from arpdesk.core.content import Entry, Library
from arpdesk.core.field_types import Field
from arpdesk.core.sheet import Value
from arpdesk.core.text import fold
from arpdesk.systems.illevar import rules
from arpdesk.systems.illevar.build.character import Adventurer
from arpdesk.systems.illevar.build.derive import stats_of, to_hit
from arpdesk.systems.illevar.build.stat_block import UNTYPED, VOCABULARY
from arpdesk.systems.illevar.content import CARRIED, Ability, Item
from arpdesk.toolkit.ledger import loot_field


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
        """Damage has no types here, so nothing resists one."""
        shared = {name: field for name, field in super().fields().items() if name not in DEGREES}
        return shared | {"loot": loot_field(CARRIED, Item)}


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

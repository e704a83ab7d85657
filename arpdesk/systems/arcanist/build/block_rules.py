"""Arcanist's rules for stat blocks: their form, and turning an NPC into one."""

from collections.abc import Iterator
from typing import ClassVar

from arpdesk.core.block_fields import BlockRules
from arpdesk.core.blocks.model import MAX_LINES, BlockAttack, DamagePart, StatBlock, Vocabulary
from arpdesk.core.content import Entry, Library
from arpdesk.core.sheet import Value
from arpdesk.core.text import fold
from arpdesk.systems.arcanist import rules
from arpdesk.systems.arcanist.build.attacks import attacks_of
from arpdesk.systems.arcanist.build.character import SKILL, TALENT, XP, Arcanist
from arpdesk.systems.arcanist.build.derive import healthy_stats
from arpdesk.systems.arcanist.build.stat_block import NUMBERS, VOCABULARY
from arpdesk.systems.arcanist.content import Gear, Talent


class ArcanistBlocks(BlockRules[Arcanist]):
    """Connects the shared fields and form of a stat block to Arcanist."""

    life = "health"
    examples: ClassVar = {
        "attacks": "Rail rifle 11 2d6 ranged penetrating",
        "attacks_hint": "Name, number to roll under, dice, and melee, ranged or cast. "
        "You can add area, reach, penetrating or ethi.",
        "resists": "cast",
        "vulnerable": "melee",
        "immune": "ranged",
        "abilities": "Field Medicine",
        "phases": "At half Health: attacks deal +2, and Dodge becomes 10",
        "powers": "Self-repair (1 action, once a fight): Heal 8",
        "loot": "Slug pistol, 2 medkits, 35 coins",
    }

    def numbers(self, who: Arcanist) -> dict[str, str]:
        return {id: rules.LABELS[id] for id in NUMBERS}

    def vocabulary(self, who: Arcanist) -> Vocabulary:
        return VOCABULARY

    def abilities(self, library: Library) -> list[Entry]:
        """Every other talent only adds to numbers, which a stat block gives as they are."""
        return [talent for talent in library.of(Talent) if talent.medical]

    def flatten(self, who: Arcanist) -> None:
        """Its weapons become attack lines. It keeps its loot, its skills and any medical talent."""
        stats = healthy_stats(who)
        attacks = {fold(line.name): line for line in _attack_lines(who, stats)}
        numbers = {id: stats[id].value for id in (*NUMBERS, "physical_checks")}
        kept = [TALENT + talent.id for talent in who.talents if talent.medical]
        who.ledger = [
            line
            for line in who.ledger
            if line.currency != XP or line.buys in kept or line.buys.startswith(SKILL)
        ]
        who.adjustments = []
        who.gear = [pile for pile, gear in who.owned(Gear) if gear.is_loot]
        who.block = StatBlock(numbers=numbers, attacks=tuple(attacks.values())[:MAX_LINES])


BLOCKS = ArcanistBlocks()


def _attack_lines(who: Arcanist, stats: dict[str, Value]) -> Iterator[BlockAttack]:
    for attack in attacks_of(who, stats):
        part = DamagePart(
            dice=attack.dice, die=attack.sides, amount=attack.bonus, type=attack.skill
        )
        yield BlockAttack(
            name=attack.name.replace("|", "/")[:80],
            hit=attack.number.value,
            damage=(part,),
            area="area" in attack.marks,
            marks=tuple(mark for mark in attack.marks if mark != "area"),
        )

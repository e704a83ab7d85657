"""Arcanis's stat blocks: NPCs whose HP, actions, AC and attacks the GM types as they are."""

from collections.abc import Iterator
from typing import ClassVar

from arpdesk.core.block_fields import BlockRules
from arpdesk.core.blocks import lines
from arpdesk.core.blocks.model import BlockAttack, DamagePart, Power, StatBlock, Vocabulary
from arpdesk.core.blocks.phases import Phased, phase_title
from arpdesk.core.content import Entry, Library
from arpdesk.core.errors import Refusal
from arpdesk.core.sheet import Fact
from arpdesk.systems.arcanis import rules
from arpdesk.systems.arcanis.build.character import POINTS, Citizen
from arpdesk.systems.arcanis.content import DamageType

PLAIN_ATTACK = BlockAttack(
    name="Attack", hit=0, damage=(DamagePart(amount=rules.DAMAGE, type=rules.WEAPON),)
)


class ArcanisBlocks(BlockRules[Citizen]):
    """Connects the shared fields and form of a stat block to Arcanis."""

    life = "hp"
    flags: ClassVar = {"shield": "Shield", "caster": "Casts spells", "healer": "Healer"}
    examples: ClassVar = {
        "attacks": "Claw 5\nFire breath 15 fire 3 actions area",
        "attacks_hint": "One a line: name, damage, any type. Then any of: 2 actions, area, "
        "once a fight, (a note)",
        "resists_hint": f"{rules.RESISTANCE} less",
        "vulnerable_hint": f"{rules.RESISTANCE} more",
        "phases": "At half HP: actions become 4, and Claw deals +5",
        "powers": "Lick wounds (2 actions, once a fight): Heal 15",
    }

    def numbers(self, who: Citizen) -> dict[str, str]:
        return {id: rules.LABELS[id] for id in rules.STARTS}

    def vocabulary(self, who: Citizen) -> Vocabulary:
        types = {kind.id: kind.name for kind in who.entries(DamageType)} | {rules.WEAPON: "Weapon"}
        stats = {id: (rules.LABELS[id], "{}") for id in ("actions", "ac")}
        words = Vocabulary("action", types, {"arcane energy": "arcane"}, stats, life="HP")
        return words._replace(rolls_to_hit=False, usual_type=rules.WEAPON)

    def abilities(self, library: Library) -> list[Entry]:
        return []

    def flatten(self, who: Citizen) -> None:
        """It keeps its armor, which may still resist a type or bar magic."""
        if who.hull:
            raise Refusal("an airship takes its numbers from its class and its crew.")
        who.fights = True
        totals = who.combat_stats()
        numbers = {id: totals[id].value for id in rules.STARTS}
        who.block = StatBlock(numbers=numbers, attacks=(PLAIN_ATTACK,))
        who.office, who.adjustments = "none", []
        who.ledger = [line for line in who.ledger if line.currency != POINTS]


BLOCKS = ArcanisBlocks()


def stages_of(who: Citizen) -> list[Phased]:
    """Return how a stat block stands at first, and then after each of its phases."""
    if not who.block:
        return []
    first = Phased(who.block, who.resistances, BLOCKS.vocabulary(who))
    return [first, *(stage for _, stage in BLOCKS.phased(who))]


def block_facts(who: Citizen, stage: Phased) -> Iterator[Fact]:
    """Yield the lines for a stat block's attacks, phases and abilities."""
    for attack in stage.block.attacks:
        damage = lines.damage_text(attack.damage, stage.words).removesuffix(" damage")
        terms = [f"{damage} damage", *_terms(attack, stage.words)]
        terms += ["area"] if attack.area else []
        yield Fact("Attacks", attack.name, ". ".join(filter(None, [", ".join(terms), attack.note])))
    for phase, after in BLOCKS.phased(who):
        yield Fact("Phases", phase_title(phase, "HP"), phase.text, ", ".join(after.changes))
    for power in stage.block.powers:
        terms = [", ".join(_terms(power, stage.words)), power.text]
        yield Fact("Abilities", power.name, ". ".join(filter(None, terms)))


def _terms(line: BlockAttack | Power, words: Vocabulary) -> list[str]:
    cost = [] if line.cost is None else [words.costing(line.cost)]
    return cost + ([f"once a {line.limit}"] if line.limit else [])

"""Tainted Arena's stat blocks: their words, their lines as abilities, and making one of an NPC."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import ClassVar, get_args

from arpdesk.core.block_fields import BlockRules
from arpdesk.core.blocks.lines import healing_in
from arpdesk.core.blocks.model import BlockAttack, DamagePart, Power, StatBlock, Vocabulary
from arpdesk.core.content import Entry, Library
from arpdesk.core.text import fold
from arpdesk.systems.tainted_arena import rules
from arpdesk.systems.tainted_arena.build import attacks
from arpdesk.systems.tainted_arena.build.character import XP, Gladiator
from arpdesk.systems.tainted_arena.build.totals import labels_of, stats_of
from arpdesk.systems.tainted_arena.content import PACK, Ability

_ELEMENTS = get_args(rules.Element)[1:]
TYPES = {
    id: id.replace("-", " ").title()
    for id in ("sharp", "blunt", *_ELEMENTS, *(f"sharp-{each}" for each in _ELEMENTS))
}
NICKNAMES = {name: id for name, id in rules.ELEMENT_NAMES.items() if id not in (name, "none")}
NICKNAMES |= {f"blunt {id}": id for id in _ELEMENTS}


class ArenaBlocks(BlockRules[Gladiator]):
    """Connects the shared fields and form of a stat block to Tainted Arena."""

    life = "ep"
    examples: ClassVar = {
        "attacks": "Claws +5 1d12+4 sharp\nFire breath +0 1d16+2 fire 4 SP area (ranged)",
        "attacks_hint": "Name, to hit, damage and type. Add “4 SP”, “area” or “once a fight”.",
        "phases": "At half EP: Eva +10, and Claws deals +4",
        "powers": "Lick wounds (3 SP, once a fight): Heal 15",
        "abilities": "Battle Cry, Riposte",
        "resists": "blunt",
        "vulnerable": "sharp",
        "immune": "fire",
        "loot": "Dirk, 2 troll teeth",
    }

    def numbers(self, who: Gladiator) -> dict[str, str]:
        return labels_of(who) | {"level": "Level", "element": "Element"}

    def vocabulary(self, who: Gladiator) -> Vocabulary:
        # The maximum of a pool is steady, and each attack has its own bonus to hit.
        changing = (each for each in labels_of(who).items() if each[0] not in (*rules.POOLS, "hit"))
        stats = {id: (label, "{}") for id, label in changing}
        return Vocabulary("SP", TYPES, NICKNAMES, stats, 0, rolls_damage=True, life="EP")

    def abilities(self, library: Library) -> list[Entry]:
        return [*library.of(Ability)]

    def flatten(self, who: Gladiator) -> None:
        """Its weapons become attack lines, and all its gear becomes loot."""
        stats = stats_of(who)
        made = (attacks.with_arm(who, stats, arm) for arm in attacks.arms_of(who))
        lines = {fold(attack.name): _line(attack) for attack in made}
        numbers = {id: value.value for id, value in stats.items()} | {"level": who.total_level}
        if not any(who.references()):  # the starting silver is a new fighter's, not a monster's
            who.ledger = [line for line in who.ledger if line.date]
        kept = (each for each in who.abilities if each.use != "constant" or each.text)
        who.learned = list(dict.fromkeys(each.id for each in kept))
        who.block = StatBlock(numbers=numbers, attacks=tuple(lines.values()))
        who.race = who.primary = who.secondary = None
        who.adjustments, who.ledger = [], [line for line in who.ledger if line.currency != XP]
        for pile in who.gear:
            pile.place = PACK


BLOCKS = ArenaBlocks()


def _line(attack: attacks.Attack) -> BlockAttack:
    is_blunt_element = attack.edge == "blunt" and attack.element != "none"
    type_ = attack.element if is_blunt_element else attack.kind.lower().replace(" ", "-")
    damage = DamagePart(die=attack.die, amount=attack.bonus, type=type_)
    name = attack.name.replace("|", "/")[:70]
    return BlockAttack(name=name, hit=attack.hit.value, damage=(damage,), cost=0)


def in_its_phase(who: Gladiator) -> Gladiator:
    """Return a view of the character with the changes of the phases that have begun."""
    for _, state in list(islice(BLOCKS.phased(who), who.play.phase))[-1:]:
        return who.model_copy(update={"block": state.block, "resistances": state.resistances})
    return who


def typed_attacks(block: StatBlock) -> Iterator[tuple[Ability, attacks.Attack]]:
    """Yield each attack line as an ability, which says what it costs and at whom it is aimed."""
    for line in block.attacks:
        ability = _ability("attack", line, line.note, use="offensive", damage=0)
        is_ranged = bool(re.search(r"(?i)\branged\b", line.note))
        aimed = {"aim": "enemies" if line.area else "enemy", "ranged": is_ranged}
        yield ability.model_copy(update=aimed), attacks.from_line(line)


def typed_powers(block: StatBlock) -> Iterator[Ability]:
    """Yield each power. An action that starts with words like "Heal 15" does that by itself."""
    for power in block.powers:
        first = re.split(r"[.;,](?: |$)| and ", power.text, maxsplit=1)[0]
        use, heals = ("offensive", healing_in(first)) if power.is_action else ("constant", 0)
        yield _ability("power", power, power.text, use=use, heals=heals, aim="self")


def _ability(kind: str, line: BlockAttack | Power, text: str, **fields: object) -> Ability:
    id = f"{kind}-{fold(line.name).replace(' ', '-')}"[:80]
    named = {"kind": "ability", "id": id, "name": line.name, "origin": "homebrew", "text": text}
    return Ability.model_validate(
        named | fields | {"sp": line.cost or 0, "once": line.limit == "fight"}
    )

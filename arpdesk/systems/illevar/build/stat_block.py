"""A stat block's attack lines and powers, as cards that are played like any other."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice

from arpdesk.core.blocks import lines
from arpdesk.core.blocks.model import BlockAttack, Limit, Power, StatBlock, Vocabulary
from arpdesk.core.blocks.phases import Phased
from arpdesk.core.errors import Refusal
from arpdesk.core.text import fold
from arpdesk.systems.illevar import rules
from arpdesk.systems.illevar.content import Ability, Status, read_statuses

# A phase can change any number but the two maxima.
_CHANGING = {id: (label, "{}") for id, label in rules.LABELS.items() if id not in rules.POOLS}
UNTYPED = "damage"  # the game has no types of damage
VOCABULARY = Vocabulary(
    "AP",
    {UNTYPED: UNTYPED},
    {},
    _CHANGING,
    usual_cost=0,
    rolls_damage=True,
    life="HP",
    usual_type=UNTYPED,
)


class BlockCard(Ability):
    """The card that stands for one line of a stat block. It is never stored."""

    is_attack_line: bool = False
    limit: Limit | None = None

    @property
    def can_be_silenced(self) -> bool:
        """An attack line that costs nothing is a weapon, which Silence does not stop."""
        return bool(self.cost) or not self.is_attack_line

    def details(self) -> Iterator[str]:
        yield from (each for each in super().details() if each != "costs 0")
        yield f"once a {self.limit}" if self.limit else ""


def in_phase(block: StatBlock, phase: int) -> StatBlock:
    """Return a stat block with the changes of its first so many phases."""
    state = Phased(block, {}, VOCABULARY)
    for each in islice(block.phases_in_order(block.numbers.get("hp", 0)), phase):
        state = state.then(each)
    return state.block


def cards_of_block(block: StatBlock) -> list[BlockCard]:
    """Return a card for each attack, and for each power that is an action."""
    powers = (power for power in block.powers if power.is_action)
    return [*map(_attack_card, block.attacks), *map(_power_card, powers)]


@lru_cache(maxsize=1024)
def _attack_card(attack: BlockAttack) -> BlockCard:
    statuses, text = _statuses_in(attack.note)
    part = attack.damage[0] if attack.damage else None
    return BlockCard(
        kind="ability",
        id=f"attack {fold(attack.name)}"[:100],
        name=attack.name,
        origin="homebrew",
        text=text,
        aim="enemies" if attack.area else "enemy",
        hit=attack.hit,
        damage=part.amount if part else None,
        die=part.die or 1 if part else 10,
        statuses=statuses,
        cost=attack.cost,
        limit=attack.limit,
        is_attack_line=True,
        picture="paw",
    )


@lru_cache(maxsize=1024)
def _power_card(power: Power) -> BlockCard:
    first, *rest = re.split(r"[.;] ", power.text.removesuffix("."), maxsplit=1)
    heals, (statuses, _) = lines.healing_in(first), _statuses_in(first)
    return BlockCard(
        kind="ability",
        id=f"power {fold(power.name)}"[:100],
        name=power.name,
        origin="homebrew",
        text="".join(rest) if heals or statuses else power.text,
        aim="self",
        heals=heals,
        statuses=statuses,
        cost=power.cost or 0,
        limit=power.limit,
    )


def _statuses_in(note: str) -> tuple[tuple[Status, ...], str]:
    """Return the statuses that a note such as "Poison 3; drips" starts with, and the rest of it."""
    first, _, rest = note.partition(";")
    with suppress(Refusal):
        return read_statuses(first), rest.strip()
    return (), note

"""Makes a stat block stronger or weaker, by scaling its life, its damage and its healing."""

import re
from contextlib import suppress

from arpdesk.core.blocks import lines
from arpdesk.core.blocks.model import BlockAttack, DamagePart, Phase, StatBlock, Vocabulary
from arpdesk.core.blocks.phases import BETWEEN_CLAUSES
from arpdesk.core.errors import Refusal, about
from arpdesk.core.model import LARGEST
from arpdesk.core.text import whole_number

USUAL_DICE = (20, 12, 10, 8, 6, 4, 3, 2, 1)
_KEPT = "kept"  # stands for the type of damage that an attack has already
_CHANGE = re.compile(r"(?i)(.*\b(?:deals?|damage) [-−+]|(?:.* )?[-−+](?=\d+ damage))(\d+)(\D*)")


def scaled(block: StatBlock, life: str, words: Vocabulary, percent: int) -> StatBlock:
    """Return the stat block at this share of its strength. `life` is the id of its life."""
    scale = _Scale(words, percent)
    return block.changed(
        numbers=block.numbers | {life: scale.number(block.numbers.get(life, 0))},
        attacks=[*map(scale.attack, block.attacks)],
        powers=[dict(power) | {"text": scale.text(power.text)} for power in block.powers],
        phases=[*map(scale.phase, block.phases)],
    )


class _Scale:
    """Scales each part of a stat block by one percentage."""

    def __init__(self, words: Vocabulary, percent: int) -> None:
        self._words, self._percent = words, percent

    def number(self, amount: int) -> int:
        """What was something stays something."""
        return min(LARGEST, max(1, (amount * self._percent + 50) // 100)) if amount > 0 else amount

    def attack(self, attack: BlockAttack) -> BlockAttack:
        return attack.model_copy(update={"damage": tuple(map(self._part, attack.damage))})

    def phase(self, phase: Phase) -> dict[str, object]:
        at = phase.at if phase.of else self.number(phase.at)
        return dict(phase) | {"at": at, "text": self.text(phase.text)}

    def text(self, text: str) -> str:
        """Scale the healing and the damage in those clauses that the program applies."""
        body = text.rstrip(".!")
        pieces = re.split(f"(?i)({BETWEEN_CLAUSES})", body)
        pieces[::2] = map(self._clause, pieces[::2])
        return "".join(pieces) + text[len(body) :]

    def _clause(self, clause: str) -> str:
        words = self._words
        if amount := lines.healing_in(clause):
            return re.sub(lines.NUMBER, str(self.number(amount)), clause, count=1)
        with suppress(Refusal), about(clause):
            if match := re.fullmatch(r"(?i)((?:\w+ )?gains (?:the attack )?)(.+)", clause):
                attack = self.attack(lines.read_attack(match[2], words))
                return match[1] + lines.attack_line(attack, words)
            if match := _CHANGE.fullmatch(clause):
                return f"{match[1]}{self.number(whole_number(match[2]))}{match[3]}"
            if match := re.fullmatch(r"(?i)(.*\bdeals? )(\d.*?)( damage|)", clause):
                # Damage that names no type keeps the attack's, so none may be written.
                untyped = words._replace(usual_type=_KEPT, types={**words.types, _KEPT: _KEPT})
                parts = map(self._part, lines.read_damage(match[2], untyped, _KEPT))
                return match[1] + lines.damage_text(parts, untyped) + match[3]
        return clause

    def _part(self, part: DamagePart) -> DamagePart:
        """Rolled damage keeps its dice if a bonus can make up the mean, or else they shrink."""
        if not part.die:
            return part.model_copy(update={"amount": self.number(part.amount)})
        mean = (part.dice * (part.die + 1) / 2 + part.amount) * self._percent / 100
        smaller = [(dice, part.die) for dice in range(part.dice, 0, -1)]
        for dice, die in smaller + [(1, die) for die in USUAL_DICE if die < part.die]:
            if (amount := round(mean - dice * (die + 1) / 2)) >= min(0, part.amount):
                break
        amount = max(min(0, part.amount), min(LARGEST, amount))
        return part.model_copy(update={"dice": dice, "die": die, "amount": amount})

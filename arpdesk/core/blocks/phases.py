"""A stat block's phases, such as "At half Health: AP dice become 3d4, and Gore costs 2 AP".

A phase is stored as the GM typed it. Each clause that is understood changes the numbers, and the
rest is for the GM to apply, so no phase is refused for what it says.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from arpdesk.core.blocks import lines
from arpdesk.core.blocks.lines import NUMBER
from arpdesk.core.blocks.model import BlockAttack, Degree, Phase, Resistances, StatBlock, Vocabulary
from arpdesk.core.errors import Refusal, about
from arpdesk.core.text import fold, look_up, signed, whole_number

MAX_CLAUSES = 20  # that are read in one phase
SHARES = {
    "half": (1, 2),
    "a third": (1, 3),
    "two thirds": (2, 3),
    "a quarter": (1, 4),
    "three quarters": (3, 4),
}
_WHEN = re.compile(
    rf"(?:(?:at|below|under) )?(?:(?P<share>[a-z ]+?)|(?P<at>{NUMBER}) ?(?P<of>%|/[1-9]\d?)?)"
    r"(?: of (?:its )?)? ?(?:health|hp|ep)?(?: or less)?"
)
BETWEEN_CLAUSES = r"(?:[.;,] (?:and )?| and )(?!\d)(?![^(]*\))"
_BETWEEN = re.compile(BETWEEN_CLAUSES, re.IGNORECASE)
_DEGREES: dict[str, Degree] = {
    "resists": "resists",
    "resistant to": "resists",
    "vulnerable to": "vulnerable",
    "immune to": "immune",
}


def read_phases(text: str) -> tuple[Phase, ...]:
    return lines.read_each(lines.split_lines(text), read_phase)


def read_phase(line: str) -> Phase:
    when, _, text = line.partition(":")
    match = _WHEN.fullmatch(when.strip().lower())
    shares = SHARES | {name.removeprefix("a "): share for name, share in SHARES.items()}
    if not match or not text.strip() or (match["share"] and match["share"] not in shares):
        raise Refusal("write it like “At half Health: …”, “At 25%: …” or “At 200 Health: …”.")
    if match["share"]:
        at, of = shares[match["share"]]
    else:
        at = whole_number(match["at"])
        of = 100 if match["of"] == "%" else int((match["of"] or "/0")[1:])
    if not at or 0 < of < at:
        raise Refusal("a phase begins above 0 Health, and at no more than full Health.")
    return Phase(at=at, of=of, text=text.strip())


def phase_title(phase: Phase, life: str = "Health") -> str:
    """Return when a phase begins, as in "At half Health"."""
    named = {share: name for name, share in SHARES.items()}
    of = {0: "", 100: "%"}.get(phase.of, f"/{phase.of}")
    return f"At {named.get((phase.at, phase.of), f'{phase.at}{of}')} {life}"


def phase_line(phase: Phase, life: str = "Health") -> str:
    return f"{phase_title(phase, life)}: {phase.text}"


@dataclass
class Phased:
    """A stat block and its resistances after some phases, with what the last of them did."""

    block: StatBlock
    resistances: Resistances
    words: Vocabulary
    changes: list[str] = field(default_factory=list)  # in words, such as "Evasion 8 → 10"
    healing: int = 0

    def then(self, phase: Phase) -> "Phased":
        """Return how things stand once one more phase has begun."""
        after, lead = Phased(self.block, self.resistances, self.words), ""
        for clause in filter(None, _BETWEEN.split(phase.text.rstrip(".!"))[:MAX_CLAUSES]):
            # In "immune to blade and blunt", the second clause borrows the first one's verb.
            if not after._follows(clause) and lead:
                after._follows(f"{lead} {clause}")
            lead = next((verb for verb in _DEGREES if verb in clause.lower()), lead)
        return after

    def _follows(self, clause: str) -> bool:
        """Make the change that a clause describes, and return whether it describes one."""
        clause = re.sub(r"(?i)^(?:its?|he|his|she|her|all) ", "", clause.replace("−", "-"))
        for read in (self._heal, self._resist, self._gain_attack, self._stat, self._attacks):
            with suppress(Refusal), about(clause):
                if read(clause):
                    return True
        return False

    def _heal(self, clause: str) -> bool:
        if amount := lines.healing_in(clause):
            self.healing += amount
            self.changes.append(f"regains {amount}")
        return bool(amount)

    def _resist(self, clause: str) -> bool:
        pattern = rf"(?i)(?:is |becomes )?({'|'.join(_DEGREES)}) (.+?)(?: damage)?"
        if match := re.fullmatch(pattern, clause):
            degree, type_ = _DEGREES[match[1].lower()], lines.type_named(match[2], self.words)
            others = {d: [t for t in types if t != type_] for d, types in self.resistances.items()}
            self.resistances = others | {degree: [*others.get(degree, ()), type_]}
            self.changes.append(f"{match[1].lower()} {self.words.types[type_]}")
        return bool(match)

    def _gain_attack(self, clause: str) -> bool:
        if match := re.fullmatch(r"(?i)gains (?:the attack )?(.+)", clause):
            new = lines.read_attack(match[1], self.words)
            others = (each for each in self.block.attacks if fold(each.name) != fold(new.name))
            self.block = self.block.changed(attacks=(*others, new))
            self.changes.append(f"gains {lines.attack_line(new, self.words)}")
        return bool(match)

    def _stat(self, clause: str) -> bool:
        verb = "becomes?|is|are|=|(?:rises?|falls?|drops?) to"
        pattern = rf"(?i)(.+?) (?:(?:{verb}) ?(-?\d.*)|([-+]\d.*)|(\d.*))"
        if not (match := re.fullmatch(pattern, re.sub(r"^([-+]\S+) (.+)", r"\2 \1", clause))):
            return False
        ids = {key: id for id, (label, _) in self.words.stats.items() for key in (label, id)}
        stat = look_up(match[1], ids, "number")
        (label, shown), before = self.words.stats[stat], self.block.numbers.get(stat, 0)
        typed = (match[2] or match[3] or match[4]).lower()
        amount = whole_number(typed.removesuffix(shown.replace("{}", "").strip()))
        self.block = self.block.with_number(stat, after := amount + (before if match[3] else 0))
        self.changes.append(f"{label} {shown.format(before)} → {shown.format(after)}")
        return True

    def _attacks(self, clause: str) -> bool:
        """Change the attack whose name starts the clause, or else all of them."""
        attacks = self.block.attacks
        named = [each for each in attacks if clause.lower().startswith(f"{each.name.lower()} ")]
        one = max(named, key=lambda attack: len(attack.name), default=None)
        rest = clause[len(one.name) + 1 :] if one else re.sub("(?i)^attacks ", "", clause)
        after = [self._attack(a, rest) if one in (None, a) else a for a in attacks]
        self.block = self.block.changed(attacks=after)
        for old, new in zip(attacks, after, strict=True):
            self.changes += [self._difference(old, new)] if old != new else []
        return True

    def _attack(self, attack: BlockAttack, change: str) -> BlockAttack:
        """Return the attack as words such as "deals +10" change it, or refuse."""
        fields, damage, change = dict(attack), attack.damage, change.lower()
        if match := re.fullmatch(rf"costs? (\d+) ?{re.escape(self.words.cost.lower())}s?", change):
            fields["cost"] = whole_number(match[1])
        elif match := re.fullmatch(r"(?:(?:gains?|gets?|ha(?:s|ve)) )?([-+]\d+) to hit", change):
            if not self.words.rolls_to_hit:
                raise Refusal
            fields["hit"] += whole_number(match[1])
        elif re.fullmatch("deals? double(?: damage)?", change):
            doubled = "amount", "dice" if self.words.max_dice > 1 else "die"
            fields["damage"] = [dict(p) | {k: getattr(p, k) * 2 for k in doubled} for p in damage]
        elif match := re.fullmatch(r"(?:deals? |damage )?([-+]\d+)(?: damage)?", change):
            by = whole_number(match[1])
            first = [dict(p) | {"amount": max(-p.dice * p.die, p.amount + by)} for p in damage[:1]]
            fields["damage"] = [*first, *damage[1:]]
        elif match := re.fullmatch(r"deals? (\d.*?)(?: damage)?", change):
            usual = damage[0].type if damage else ""
            fields["damage"] = lines.read_damage(match[1], self.words, usual)
        else:
            raise Refusal
        return BlockAttack.model_validate(fields)

    def _difference(self, old: BlockAttack, new: BlockAttack) -> str:
        if old.cost != new.cost:
            return f"{old.name} {old.cost} → {self.words.costing(new.cost)}"
        if old.hit != new.hit:
            written = str if self.words.rolls_under else signed
            return f"{old.name} {written(old.hit)} → {written(new.hit)} to hit"
        before, after = (lines.damage_text(each.damage, self.words) for each in (old, new))
        return f"{old.name} {before} → {after}"

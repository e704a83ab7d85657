"""Typed changes that every game shares: rolled amounts, pools by name, and counters."""

import re
from collections.abc import Sequence

from arpdesk.core import dice
from arpdesk.core.errors import Refusal
from arpdesk.core.model import LARGEST
from arpdesk.core.text import fold, number, signed
from arpdesk.engine.fight import AnyCombatant, AnyFight
from arpdesk.engine.prompts import PlainRoll
from arpdesk.engine.rules import AnyRules
from arpdesk.engine.table import Table

MAX_LETTERS = 200
_TERM = r"(?:\d*d(?:\d+|%)|\d+)"
# A sum such as "2d6+1". The sign in front says damage or healing, and is no part of the sum.
_SUM = re.compile(rf"(?<![\w.,]){_TERM}(?:\s*[-+−]\s*{_TERM})*(?![\d.])", re.IGNORECASE)
_CHANGE = re.compile(r"\s*([-−–+])\s*(\d{1,9})\s*(\S.*)")


def apply(
    rules: AnyRules, fight: AnyFight, table: Table, targets: Sequence[AnyCombatant], text: str
) -> None:
    """Apply a typed line to each target. Its dice are rolled once for them all."""
    text, sums = with_dice_rolled(table, targets[0], text)
    for target in targets:
        if not _change_by_name(rules, fight, table, target, text):
            rules.apply_typed(fight, table, target, text)
        table.note(sums)


def with_dice_rolled(table: Table, who: AnyCombatant, text: str) -> tuple[str, str]:
    """Return the text with each sum replaced by its total, and those sums in words."""
    if len(text) > MAX_LETTERS:
        raise Refusal(f"A typed line is at most {MAX_LETTERS} characters long.")
    sums = []

    def faces(count: int, sides: int) -> Sequence[int]:
        return table.dice(PlainRoll(who, "typed", "amount", sides, count, is_automatic=True))

    def total(match: re.Match[str]) -> str:
        if match[0].isdecimal():
            return match[0]
        amount, written = dice.total_of(dice.parse(match[0]), faces)
        sums.append(written)
        return str(max(0, amount))

    return _SUM.sub(total, text), " · ".join(sums)


def _change_by_name(
    rules: AnyRules, fight: AnyFight, table: Table, who: AnyCombatant, text: str
) -> bool:
    """Change the pool or the counter that the line names, and return whether it names one."""
    if not (match := _CHANGE.fullmatch(text)):
        return False
    by, wanted = int(match[2]) * (1 if match[1] == "+" else -1), fold(match[3])
    nicknamed = "" if wanted in map(fold, who.counters) else rules.pool_nicknames.get(wanted)
    for id, pool in rules.pools(who).items():
        is_named = wanted in (fold(id), fold(pool.label)) or id == nicknamed
        if is_named and (by > 0 or id not in rules.hit_locations):
            if rules.is_dead(who):
                raise Refusal(f"{who.name} is dead. Use Revive first.")
            rules.set_pool(fight, who, id, max(rules.min_pool_value, pool.current + by))
            _report(table, who, pool.label, by, pool.current, rules.pools(who)[id].current)
            rules.react_to_edit(table, who)
            return True
    for name, before in who.counters.items():
        if wanted in (fold(name), fold(name).removesuffix("s")):
            if before + by < 0:
                raise Refusal(f"{who.name} has only {before} {name}.")
            who.counters[name] = min(before + by, LARGEST)
            if who.has_secret_numbers:  # even the name of the GM's counter may give a plan away
                table.secret(f"{who.name}: {name} {before} → {who.counters[name]}", who)
            else:
                _report(table, who, name, by, before, who.counters[name])
            return True
    return False


def _report(table: Table, who: AnyCombatant, what: str, by: int, before: int, after: int) -> None:
    table.heading(f"{who.name}: {signed(by)} {what}", who)
    table.note(f"{what} {number(before)} → {number(after)}", private=who.has_secret_numbers)

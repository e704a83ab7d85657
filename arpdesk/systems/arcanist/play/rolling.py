"""The roll of 3d6 under a number, with situational modifiers and protagonist points."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from arpdesk.core.sheet import Source, Value
from arpdesk.core.text import percent
from arpdesk.engine.actions import Circumstance
from arpdesk.engine.odds import whole_choice
from arpdesk.engine.prompts import Offer, PlainOffers, Question, Roll
from arpdesk.engine.table import Table
from arpdesk.systems.arcanist import rules
from arpdesk.systems.arcanist.build.state import EVERY_ROLL, NEXT_ROLL
from arpdesk.systems.arcanist.play.fighter import ArcanistFight, Fighter

MODIFIERS = range(-20, 21)
MODIFIER = {"modifier": Circumstance("Modifier", MODIFIERS)}
POINT_USES = {"reroll": (1, "reroll at +4"), "cancel": (1, "cancel it"), "succeed": (5, "succeed")}
BOUGHT = 18  # the total that a bought success counts as, so that it is no critical
# Where rolls go in the table of an attack on several, if not under their own names.
COLUMNS = dict.fromkeys(rules.DEFENCE_PENALTIES, "Defence") | {"wound_check": "Wound"}


class Attempt(NamedTuple):
    """A roll that someone is about to make."""

    who: Fighter
    base: Value
    kinds: tuple[str, ...] = ()  # which of the `ROLLS` it is
    is_a_surprise: bool = False  # as a `Roll` can be

    @property
    def number(self) -> Value:
        """The number to roll under, with the situational modifiers that the roller has now."""
        if not self.who.modifiers or not self.kinds:
            return self.base
        number = Value("", list(self.base.sources))
        for name, amounts in self.who.modifiers.items():
            amount = sum(amounts.get(id, 0) for id in (NEXT_ROLL, EVERY_ROLL, *self.kinds))
            number.add("modifier" if name[0] in "-−+" else name, amount)
        return number

    def plus(self, modifier: int) -> "Attempt":
        base = Value("", list(self.base.sources))
        base.add("modifier", modifier)
        return self._replace(base=base)

    def chance(self, equal_succeeds: bool) -> Fraction:
        return rules.chance(self.number.value, equal_succeeds)

    def in_words(self, equal_succeeds: bool) -> str:
        return rules.with_chance(self.number.value, equal_succeeds)


def modifier_in(circumstances: Mapping[str, str]) -> int:
    return whole_choice(circumstances, "modifier", MODIFIERS)


@dataclass
class RollUnder(Roll[Fighter]):
    """Asks for the 3d6 of an attack, a defence or a check."""

    count, sides = 3, 6
    who: Fighter
    id: str
    name: str
    attempt: Attempt
    equal_succeeds: bool

    def question(self) -> Question[int]:
        number, chance = self.attempt.number, percent(self.attempt.chance(self.equal_succeeds))
        why = f" That is {number.explanation}." if number.sources[1:] else ""
        return Question(super().question().title, f"Against {number.value}: {chance}.{why}")


def roll_under(
    fight: ArcanistFight, table: Table, id: str, attempt: Attempt, may_buy: bool = False
) -> int | None:
    """Return the total of 3d6 if it succeeds. With `may_buy`, protagonist points can buy that."""
    who = attempt.who
    total, number = _roll(fight, table, id, attempt)
    for name in [name for name, amounts in who.modifiers.items() if NEXT_ROLL in amounts]:
        who.end_status(name)
    if total is None and spends_points(fight, table, who, "reroll"):
        again = Attempt(who, Value("", [Source("as before", number), Source("reroll", 4)]))
        total, _ = _roll(fight, table, f"{id}_again", again)
    if total is None and may_buy and spends_points(fight, table, who, "succeed"):
        return BOUGHT
    return total


def _roll(fight: ArcanistFight, table: Table, id: str, attempt: Attempt) -> tuple[int | None, int]:
    """Return the total if it succeeds, and the number that it was rolled against."""
    who, equal = attempt.who, fight.options.equal_succeeds
    roll = RollUnder(who, id, id.replace("_", " "), attempt, equal)
    roll.column, roll.is_a_surprise = COLUMNS.get(id, ""), attempt.is_a_surprise
    total = table.roll(roll)
    number = attempt.number  # only now, since the GM may add a modifier while the dice wait
    succeeds = rules.succeeds(total, number.value, equal)
    dice = f"{who.name}, {roll.name}: 3d6 ({total})"
    why = f" ({number.explanation})" if number.sources[1:] else ""
    end = ", succeeds" if succeeds else ", fails"
    table.note(f"{dice} against {number.value}{why}{end}", who, public=dice + end)
    table.remark(f"vs {number.value}", "Succeeds" if succeeds else "Fails")
    return total if succeeds else None, number.value


def is_critical(who: Fighter, total: int) -> bool:
    """Return whether a roll that succeeded is also a critical."""
    return total <= who.stat("critical_range") and total != BOUGHT


def spends_points(fight: ArcanistFight, table: Table, who: Fighter, use: str) -> bool:
    """Offer one of the `POINT_USES` of protagonist points, and return whether it is taken."""
    points, what = POINT_USES[use]
    if not fight.options.protagonist_points or who.left["protagonist"] < points:
        return False
    label = f"{who.name}: {what} · {points} pt"
    offer = Offer(f"{who.id} {use}", label, is_reroll=use == "reroll", owner=who.id, word=use)
    if taken := bool(table.offer(PlainOffers("points", [offer]))):
        table.note(f"{who.name} spends {points} to {what}", who)
        who.change(table, "protagonist", -points)
    return taken

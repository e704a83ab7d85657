"""A creature's own dice, which Willpower can reroll, and duels."""

from collections.abc import Sequence

from arpdesk.core.records import record
from arpdesk.core.sheet import Source
from arpdesk.core.text import signed
from arpdesk.engine.prompts import (
    Choice,
    Offer,
    Opportunity,
    PlainPrompt,
    Question,
    Roll,
)
from arpdesk.engine.table import Table
from arpdesk.systems.arpijia.play.creature import Creature
from arpdesk.systems.arpijia.play.events import DuelRolled
from arpdesk.systems.arpijia.rules import wins_duel


@record
class Reroll(Opportunity):
    """A creature with Willpower may reroll a die that it has just rolled."""

    id = "willpower"
    roll: Roll[Creature]
    faces: Sequence[int]
    reactor: Creature | None = None  # the one who rolled

    def offers(self) -> list[Offer]:
        who, roll = self.roll.who, self.roll
        value = f"{who.id} {roll.id} {who.rolled.get(roll.id)}"
        detail = f"Spend 1 of {who.willpower} Willpower to reroll this {roll.name}."
        return [Offer(value, f"Reroll {who.name}'s {min(self.faces)}", "", detail, True, who.id)]


@record
class SecondRoll(Roll[Creature]):
    """The die that is rolled again for 1 Willpower."""

    name = "reroll"
    who: Creature
    id: str
    sides: int
    first: Roll[Creature]

    def question(self) -> Question[int]:
        return Question(f"{self.who.name} rerolls", self.first.question().detail)


@record
class DuelRoll(Roll[Creature]):
    """One side's d20 in a duel."""

    id, name, sides = "duel", "duel", 20
    who: Creature
    bonus: Source

    def question(self) -> Question[int]:
        detail = f"d20 {signed(self.bonus.amount)} {self.bonus.name}"
        return Question(f"{self.who.name} rolls for the duel", detail)


def own_dice(table: Table, roll: Roll[Creature]) -> Sequence[int]:
    """Roll. 1 Willpower rerolls one die, the lowest, and the new roll stands."""
    faces, who = table.dice(roll), roll.who
    if not who.willpower or not table.offer(Reroll(roll, faces, who)):
        return faces
    who.willpower -= 1
    lowest = min(faces) if len(faces) == roll.count else _lowest_die(table, roll, sum(faces))
    table.note(f"{who.name} spends 1 Willpower to reroll the {lowest}", who)
    again = table.roll(SecondRoll(who, f"{roll.id}_reroll", roll.sides, roll))
    return [sum(faces) - lowest, again] if roll.count > 1 else [again]


def _lowest_die(table: Table, roll: Roll[Creature], total: int) -> int:
    """Ask for the lowest face of dice of which only the total was typed."""
    possible = range(max(1, total - (roll.count - 1) * roll.sides), total // roll.count + 1)
    choices = [Choice(face, f"A {face}") for face in possible]
    question = Question("What did the lowest die show?", "", choices)
    return table.ask(PlainPrompt(roll.who, "lowest_die", "lowest die", question))


def d20(table: Table, roll: Roll[Creature]) -> int:
    return own_dice(table, roll)[0]


def needs(face: int) -> str:
    return f"needs {max(1, face)} or more" if face <= 20 else "no roll is enough"


def duel(
    table: Table, challenger: Creature, attribute: str, defender: Creature, against: str
) -> bool:
    """Return whether the challenger wins. Each side adds the named attribute."""

    def roll(who: Creature, id: str) -> int:
        bonus = Source(who.stats.words.name(id), who.attribute(id))
        natural = d20(table, DuelRoll(who, bonus))
        table.emit(DuelRolled, who, natural, bonus, id == "evasion")
        return natural + bonus.amount

    if challenger.is_stand_in or defender.is_stand_in:
        who, id = (defender, against) if challenger.is_stand_in else (challenger, attribute)
        total = roll(who, id)
        table.announce(f"{total} in the duel, with {who.stats.words.name(id)}")
        choices = [Choice("won", "I won"), Choice("lost", "I lost")]
        question = Question(f"Did {total} win the duel?", "The defender wins a tie.", choices)
        has_won = table.ask(PlainPrompt(who, "duel_result", "duel", question)) == "won"
        won = has_won == (who is challenger)
    else:
        won = wins_duel(roll(challenger, attribute), roll(defender, against))
    winner = (challenger if won else defender).name
    table.note(f"{winner} wins the duel", challenger, defender)
    table.remark("", f"{winner} wins")
    return won

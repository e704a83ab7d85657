"""A creature's own dice, which Willpower can reroll, and duels."""

from collections.abc import Callable, Iterable, Sequence

from arpdesk.core.sheet import Source, Value
from arpdesk.core.text import number, signed
from arpdesk.engine.table import Choice, Offer, Question, Table
from arpdesk.systems.arpijia.play.creature import Creature
from arpdesk.systems.arpijia.rules import wins_duel

Ask = Callable[[], Question]


def own_dice(
    table: Table, who: Creature, what: str, count: int, sides: int, ask: Ask
) -> Sequence[int]:
    """1 Willpower rerolls one die, the lowest. The new roll stands."""
    faces = table.dice(who, what, count, sides, ask)
    if not who.willpower:
        return faces
    if not table.offer("willpower", lambda: [_reroll(who, what, faces)], who, (what, faces)):
        return faces
    who.willpower -= 1
    lowest = min(faces)
    if len(faces) < count:  # only their total was called out
        possible = range(max(1, lowest - (count - 1) * sides), lowest // count + 1)
        choices = [Choice(face, f"A {face}") for face in possible]
        lowest = table.choose(
            who, "lowest die", lambda: Question("What did the lowest die show?", "", choices)
        )
    table.note(lambda: f"{who.name} spends 1 Willpower to reroll the {lowest}", who)
    again = table.die(
        who, f"{what} reroll", sides, lambda: ask()._replace(title=f"{who.name} rerolls")
    )
    return [sum(faces) - lowest, again] if count > 1 else [again]


def _reroll(who: Creature, what: str, faces: Sequence[int]) -> Offer:
    value = f"{who.id} {what} {who.rolled.get(what)}"
    detail = f"Spend 1 of {who.willpower} Willpower to reroll this {what}."
    return Offer(value, f"Reroll {who.name}'s {min(faces)}", detail=detail, is_reroll=True)


def d20(table: Table, who: Creature, what: str, ask: Ask) -> int:
    return own_dice(table, who, what, 1, 20, ask)[0]


def needs(face: int) -> str:
    return f"needs {max(1, face)} or more" if face <= 20 else "no roll is enough"


def summed(natural: int, bonuses: Iterable[Source]) -> str:
    """A roll written out: "d20 (11) + 4 Hungering Blade + 8 stack = 23"."""
    roll = Value("", [Source("", natural), *(source for source in bonuses if source.amount)])
    return " ".join([f"d20 ({natural})", *roll.terms()[1:], "=", number(roll.value)])


def duel(
    table: Table, challenger: Creature, attribute: str, defender: Creature, against: str
) -> bool:
    def roll(who: Creature, stat: str) -> int:
        name, bonus = who.stats.words.name(stat), who.stat(stat)
        title = f"{who.name} rolls for the duel"
        natural = d20(table, who, "duel", lambda: Question(title, f"d20 {signed(bonus)} {name}"))
        table.note(
            lambda: f"Duel, {who.name}: {summed(natural, [Source(name, bonus)])}",
            who,
            public=(lambda: f"Duel, {who.name}: d20 ({natural}) + {name}")
            if stat == "evasion"
            else None,
        )
        return natural + bonus

    won = wins_duel(roll(challenger, attribute), roll(defender, against))
    table.note(
        lambda: f"{(challenger if won else defender).name} wins the duel", challenger, defender
    )
    return won

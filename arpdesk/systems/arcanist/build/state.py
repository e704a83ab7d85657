"""What a sheet remembers of a fight in progress, and how that is listed as conditions."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pydantic import Field

from arpdesk.core.model import Amount, Count, Id, Line
from arpdesk.core.sheet import ConditionLine
from arpdesk.core.text import counted, signed
from arpdesk.systems.arcanist import rules
from arpdesk.toolkit.ledger import MAX_STATUSES, PlayState

UNAWARE, STAGGERED, STUNNED, KNOCKED_DOWN = "unaware", "staggered", "stunned", "knocked_down"
FULL_COVER, GRAPPLED, UNHARMED, DYING = "full_cover", "grappled", "unharmed", "dying"
ATTACK_SPENT, BLOCKING = "attack_spent", "blocking"
WATCHING = "watching"  # the name of who is watched may follow
# These are listed as conditions, but each is kept in a field of its own.
SICK, PENALTIES, MOVED = "sick", "penalties", "moved"

SET_BY_HAND = {
    UNAWARE: ("Unaware", "Declares no defence."),
    STAGGERED: ("Staggered", "A block costs −3."),
    FULL_COVER: ("Full cover", "Cannot be shot directly, or attack."),
    GRAPPLED: ("Grappled", "Cannot move or dodge until it breaks free."),
    STUNNED: ("Stunned", "Loses the next turn."),
    KNOCKED_DOWN: ("Knocked down", "Loses the next move."),
}
STATUSES = SET_BY_HAND | {
    UNHARMED: ("Unharmed", "Takes no damage until its next turn."),
    DYING: ("Dying", "Dies unless its mortal injury is treated."),
    ATTACK_SPENT: ("Next attack spent", "Has made an opportunity attack."),
    WATCHING: ("Watching", "Has focused on someone who moved."),
    BLOCKING: ("Blocking", "The next damage that is typed meets the block."),
}
SICKNESS = ConditionLine(SICK, "Sick", text="−2 to physical attributes and skills.")
_PASSING = {rules.STUNNED: STUNNED, rules.KNOCKED_DOWN: KNOCKED_DOWN}
WOUND_IDS = {face: _PASSING.get(face, f"wound_{face}") for face in rules.WOUNDS}  # as conditions
LASTING_WOUNDS = {id: face for face, id in WOUND_IDS.items() if face not in rules.PASSING}

# The rolls that a situational modifier can be for, each in words.
NEXT_ROLL, EVERY_ROLL = "next_roll", "rolls"
ROLLS = {
    NEXT_ROLL: "the next roll",
    EVERY_ROLL: "all rolls",
    **{id: id for id in ("attacks", "defences", "checks", "melee", "ranged", "cast")},
    **{id: id for id in rules.DEFENCE_PENALTIES},
    **{id: f"{id.title()} checks" for id in rules.SIX},
    "wound_check": "wound checks",
}


class Penalty(NamedTuple):
    """What a declared defence takes from the defender's own attacks."""

    defence: Id
    amount: Amount
    parried: Line = ""  # against whom it does not count
    fresh: bool = False  # taken in its bearer's own turn, so it outlasts that turn


class FightState(PlayState):
    """The part of a `Fighter` that its sheet keeps. A status's number is its turns left."""

    penalties: list[Penalty] = Field(default_factory=list, max_length=MAX_STATUSES)
    moved: Count = 0
    reacted: tuple[Id, ...] = Field(default=(), max_length=MAX_STATUSES)
    # By status: the name of who gave it, and what it adds to each of the `ROLLS`.
    givers: dict[Line, Line] = Field(default_factory=dict, max_length=MAX_STATUSES)
    modifiers: dict[Line, dict[Id, Amount]] = Field(default_factory=dict, max_length=MAX_STATUSES)
    # A stat block's: how many of its phases have begun, and the limit of each action that is used.
    phase: Count = 0
    spent: dict[Line, Id] = Field(default_factory=dict, max_length=2 * MAX_STATUSES)

    def lines(self, wounds: Sequence[int], sick: bool, dead: bool) -> list[ConditionLine]:
        """Return all that ails or helps a character, from the most passing to the most lasting."""
        statuses = dict(self.statuses)
        if rules.MORTAL in wounds and not dead:
            statuses.setdefault(DYING, rules.TURNS_TO_LIVE)
        return [
            *self._of_the_round(),
            *(self._status(id, turns) for id, turns in statuses.items()),
            *([SICKNESS] if sick else []),
            *_wound_lines(wounds),
        ]

    def _of_the_round(self) -> Iterator[ConditionLine]:
        if self.penalties:
            total = signed(sum(each.amount for each in self.penalties))
            parts = ", ".join(f"{each.defence} {signed(each.amount)}" for each in self.penalties)
            text = f"From its defences, until its next turn ends: {parts}."
            yield ConditionLine(PENALTIES, f"Attacks {total}", text=text)
        if self.moved:
            text = f"Attacks on it are at −{self.moved}, unless it came straight at the attacker."
            yield ConditionLine(MOVED, f"Moved {self.moved} m", text=text)

    def _status(self, id: str, turns: int) -> ConditionLine:
        lasts = f"{counted(turns, 'turn')} left" if turns else ""
        text = STATUSES[id][1] if id in STATUSES else in_words(self.modifiers.get(id, {}))
        return ConditionLine(id, status_name(id), lasts, self.givers.get(id, ""), text)


def status_name(id: str) -> str:
    """Return a status's name. One that was made on the spot is its own id."""
    kind, _, name = id.partition(" ")
    if name and kind == WATCHING:
        return f"Watching {name}"
    return STATUSES[id][0] if id in STATUSES else id


def in_words(modifiers: Mapping[str, int]) -> str:
    parts = (f"{signed(amount)} to {ROLLS.get(id, id)}" for id, amount in modifiers.items())
    return ", ".join(parts) + "." if modifiers else ""


def _wound_lines(wounds: Sequence[int]) -> Iterator[ConditionLine]:
    for face in dict.fromkeys(wounds):
        wound, count = rules.WOUNDS[face], wounds.count(face)
        name = f"{wound.name} ×{count}" if count > 1 else wound.name
        yield ConditionLine(f"wound_{face}", name, text=wound.text)

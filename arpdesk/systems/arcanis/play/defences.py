"""Shields, blocks, shield spells and shrouds: giving them, naming them, and ending them."""

from arpdesk.core.sheet import ConditionLine
from arpdesk.systems.arcanis import rules
from arpdesk.systems.arcanis.play.hitting import (
    BLOCK,
    EVASIVE,
    SHIELD,
    SHIELD_SPELL,
    SHROUD,
    ArcanisFight,
    Fighter,
)

AMOUNTS = {
    SHIELD: rules.SHIELD,
    BLOCK: rules.BLOCK,
    SHIELD_SPELL: rules.SHIELD_SPELL,
    SHROUD: rules.SHROUD,
}
SHARED = (SHIELD, SHIELD_SPELL)  # those that can be given to a teammate
# A teammate's next turn may come before or after one's own, but always before the one after that.
OWN, A_TEAMMATES = 1, 2


def give(guarded: Fighter, defence: str, giver: Fighter | None, amount: int = 0) -> None:
    """Give a defence in the place of any other of its kind. A giver of None is not in the fight."""
    guarded.statuses[defence] = amount or AMOUNTS[defence]
    guarded.ends_in[defence] = OWN if giver is guarded or defence not in SHARED else A_TEAMMATES
    guarded.givers.pop(defence, None)
    if giver:
        guarded.givers[defence] = giver.id


def end(guarded: Fighter, defence: str) -> None:
    for held in (guarded.statuses, guarded.ends_in, guarded.givers):
        held.pop(defence, None)


def end_those_from(fight: ArcanisFight, givers: set[str]) -> None:
    for guarded in fight.combatants:
        for defence in [id for id, giver in guarded.givers.items() if giver in givers]:
            end(guarded, defence)


def count_down(guarded: Fighter) -> None:
    """As a combatant's turn starts, wear down the defences whose givers are not in the fight."""
    for defence in guarded.ends_in.keys() - guarded.givers.keys():
        guarded.ends_in[defence] -= 1
        if guarded.ends_in[defence] <= 0:
            end(guarded, defence)


def described(fight: ArcanisFight, guarded: Fighter, line: ConditionLine) -> ConditionLine:
    """Return a condition's line with its giver and its end, if it is a defence."""
    if line.id == EVASIVE:
        return line._replace(lasts="this round")
    if line.id not in AMOUNTS:
        return line
    giver = fight.get(guarded.givers.get(line.id, ""))
    if giver and giver is not guarded:
        return line._replace(giver="" if giver.hidden else giver.name, lasts="until their turn")
    is_last = guarded.ends_in.get(line.id, OWN) == OWN
    return line._replace(lasts="until next turn" if is_last else "until its giver's turn")


def effect_of(defence: str) -> str:
    amount = AMOUNTS[defence]
    return f"AC +{amount}" if defence in (SHIELD, BLOCK) else f"stops {amount} damage"

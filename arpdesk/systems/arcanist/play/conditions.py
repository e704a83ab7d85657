"""Conditions that are set by hand: statuses, wounds, sickness and situational modifiers."""

import re

from arpdesk.core.errors import Refusal
from arpdesk.core.sheet import ConditionLine
from arpdesk.core.text import fold, look_up, whole_number
from arpdesk.engine.rules import Toggle
from arpdesk.engine.sheet_commands import Gain
from arpdesk.engine.table import Table
from arpdesk.systems.arcanist import rules
from arpdesk.systems.arcanist.build import state
from arpdesk.systems.arcanist.build.state import LASTING_WOUNDS
from arpdesk.systems.arcanist.play import wounding
from arpdesk.systems.arcanist.play.fighter import ArcanistFight, Fighter
from arpdesk.toolkit.ledger import MAX_STATUSES

_MODIFIER = re.compile(r"([-−+]\d{1,2})(?!\d)(?: (?:to |on )?(?:my |the |its )?(.+))?")
_ROLLS = {
    **{name: id for id, words in state.ROLLS.items() for name in (words.removeprefix("the "), id)},
    **{"hit": "attacks", "attack": "attacks", "defenses": "defences", "all": state.EVERY_ROLL},
}
_OFFERED = [
    *(Toggle(id, name, text, False) for id, (name, text) in state.SET_BY_HAND.items()),
    Toggle(state.SICK, state.SICKNESS.name, state.SICKNESS.text, False),
    *(Toggle(id, *rules.WOUNDS[face][:2], False) for id, face in LASTING_WOUNDS.items()),
]
_IDS = {fold(name): each.id for each in _OFFERED for name in (each.name, each.id)}


def held_by(who: Fighter) -> list[ConditionLine]:
    return who.state.lines(who.wounds, bool(who.sick), who.dead)


def toggles(who: Fighter) -> list[Toggle]:
    """Return what someone has that only the rules or a typed line give, and then all the rest."""
    held = {line.id: line for line in held_by(who)}
    offered = [each._replace(on=bool(held.pop(each.id, None))) for each in _OFFERED]
    return [*(Toggle(line.id, line.name, line.text, True) for line in held.values()), *offered]


def toggle(fight: ArcanistFight, who: Fighter, name: str, on: bool) -> None:
    """Set or end a condition by its id or its name. Any other name is a status with no effect."""
    id = name if name in who.statuses else _IDS.get(fold(name), name[:100])
    if face := LASTING_WOUNDS.get(id):
        if not on:
            wounding.heal(fight, who, face)
        elif face not in who.wounds:
            wounding.suffer(fight, who, face)
    elif id == state.SICK:
        who.sick = on
        who.derive_again()
    elif on:
        if id not in who.statuses and len(who.statuses) >= MAX_STATUSES - len(state.STATUSES):
            raise Refusal(f"{who.name} has too many conditions. End some first.")
        who.statuses.setdefault(id, 0)
    elif id == state.PENALTIES:
        who.penalties = []
    elif id == state.MOVED:
        who.moved = 0
    elif id == state.DYING:
        wounding.heal(fight, who, rules.MORTAL, every_one=True)
    elif id == state.GRAPPLED:
        wounding.set_free(who)
    else:
        who.end_status(id)


def gain(fight: ArcanistFight, table: Table, who: Fighter, typed: Gain, known_id: str) -> None:
    """Give the condition of this id or, if there is none, the one that was typed."""
    id = known_id or _made_up(who, typed)
    if id in (state.PENALTIES, state.MOVED):
        raise Refusal("That comes from a defence or a move, as in “dodge” or “move 3”.")
    face = LASTING_WOUNDS.get(id)
    if typed.number and (face or id == state.SICK) and face != rules.MORTAL:
        raise Refusal("A wound or a sickness lasts until it is treated, so it takes no number.")
    if face and not (face == rules.UNCONSCIOUS and face in who.wounds):
        wounding.suffer(fight, who, face)  # unlike a toggle, this adds to one of the same kind
    else:
        toggle(fight, who, id, True)
    if (counted := state.DYING if face == rules.MORTAL else id) in who.statuses and typed.number:
        who.statuses[counted] = typed.number
    if id in who.statuses:
        _note_giver(fight, who, id, typed)
    line = next(line for line in held_by(who) if line.id == id)
    table.heading(f"{who.name} gains {line.title}", who)
    table.note("" if fold(line.text) == fold(f"{line.name}.") else line.text)


def _note_giver(fight: ArcanistFight, who: Fighter, id: str, typed: Gain) -> None:
    giver = fight.combatant(typed.giver_id) if typed.giver_id else None
    if name := giver.name if giver and not giver.hidden else typed.giver:
        who.givers[id] = name
    if giver and id == state.GRAPPLED:
        who.held_by = giver.id


def _made_up(who: Fighter, typed: Gain) -> str:
    """Store the modifiers in words such as "+2 to dodge, -1 to checks", and return their id."""
    amounts: dict[str, int] = {}
    for part in filter(None, re.split(r" *(?:,| and ) *", typed.effect or "")):
        if not (match := _MODIFIER.fullmatch(part)):
            raise Refusal(f"“{part}” is not a modifier such as “+2 to dodge” or “-1 to all rolls”.")
        id = look_up(match[2] or state.NEXT_ROLL, _ROLLS, "roll called")
        amounts[id] = amounts.get(id, 0) + whole_number(match[1])
    if not (name := typed.name[:100]):
        raise Refusal("Give the condition a name before the colon.")
    if amounts and (fold(name) in _IDS or name in state.STATUSES):
        raise Refusal(f"“{name}” is one of the game's conditions. Give this one another name.")
    name = _IDS.get(fold(name), name)
    if amounts:
        who.modifiers[name] = amounts
    return name

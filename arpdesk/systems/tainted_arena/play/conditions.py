"""Boosts and statuses: giving them, by an ability or by hand, and counting them down."""

import re

from arpdesk.core.content import Modifier
from arpdesk.core.errors import Refusal
from arpdesk.core.sheet import ConditionLine
from arpdesk.core.text import fold, look_up
from arpdesk.engine.sheet_commands import Gain
from arpdesk.engine.table import Table
from arpdesk.systems.tainted_arena.build.derive import CHARGING, charging
from arpdesk.systems.tainted_arena.build.state import Condition
from arpdesk.systems.tainted_arena.build.totals import known_conditions, labels_of
from arpdesk.systems.tainted_arena.content import Ability
from arpdesk.systems.tainted_arena.play import harm
from arpdesk.systems.tainted_arena.play.combatant import ArenaFight, Duelist
from arpdesk.systems.tainted_arena.rules import FREE, POOLS, STUNNED, WOUNDED

_MODIFIER = re.compile(r"([-−+]) ?(\d{1,6})(?!d?\d) ?(.+)")
_OTHER_NAMES = {
    "to hit": "hit",
    "attack": "atk",
    "accuracy": "acc",
    "damage": "acc",
    "evade": "eva",
}


def lines_of(who: Duelist) -> list[ConditionLine]:
    lines = [each.line(id, who.statuses[id]) for id, each in who.conditions.items()]
    spell = who.abilities.get(who.charging)
    return [*lines, *([charging(spell).line(CHARGING)] if spell else [])]


def from_ability(ability: Ability) -> Condition:
    return Condition(name=ability.name, modifiers=ability.modifiers, turns=ability.turns)


def start(table: Table, ability: Ability, user: Duelist, bearer: Duelist | None) -> None:
    """Have an ability run on its bearer. One who is not in the program is only told of it."""
    condition = from_ability(ability).model_copy(update={"giver": _giver_name(user, bearer)})
    line = condition.line(ability.boost_id)
    if not bearer:
        table.announce(f"The target gains {line.title}. {line.text}".strip())
    elif not bearer.is_dead:
        bearer.gain(ability.boost_id, condition)
        text = f"{bearer.name} gains {line.title}"
        table.note(f"{text}. {line.text}".removesuffix(". "), bearer, public=text)


def _giver_name(giver: Duelist | None, bearer: Duelist | None) -> str:
    """A condition is stored on its bearer's sheet, so it never names someone who is hidden."""
    return giver.name[:500] if giver and giver is not bearer and not giver.hidden else ""


def end(table: Table, who: Duelist, id: str) -> None:
    table.note(f"{who.conditions[id].name} ends", who)
    who.lose(id)


def count_down(table: Table, who: Duelist) -> None:
    """Take one turn from each of its conditions that has a duration."""
    for id, condition in who.conditions.items() if who.statuses else ():
        if condition.turns == 1:
            end(table, who, id)
        elif condition.turns:
            who.particulars[id] = condition.model_copy(update={"turns": condition.turns - 1})


def gain_typed(fight: ArenaFight, table: Table, who: Duelist, typed: Gain) -> None:
    """Give the condition that a line or the GM's dialog describes."""
    if typed.is_secret:
        raise Refusal("This game has no secret conditions.")
    id, condition = _named(who, typed.name) if typed.effect is None else _made_up(who, typed)
    if typed.number and id in (WOUNDED, STUNNED, FREE):
        raise Refusal(f"{condition.name} has no duration.")
    giver = _giver_name(fight.get(typed.giver_id), who) or typed.giver
    condition = condition.model_copy(
        update={"turns": typed.number or condition.turns, "giver": giver}
    )
    table.heading(f"{who.name} gains {condition.line(id).title}", who)
    table.note(
        condition.line(id).text if condition.modifiers else "", private=who.has_secret_numbers
    )
    who.gain(id, condition, harm.roll_effect(table, who, id))


def _named(who: Duelist, name: str) -> tuple[str, Condition]:
    known = who.conditions | known_conditions(who.stats.character)
    ids = {key: id for id, condition in known.items() for key in (condition.name, id)}
    id = name if name in known else look_up(name, ids, "condition")
    return id, known[id]


def _made_up(who: Duelist, typed: Gain) -> tuple[str, Condition]:
    """Make a condition from words such as "+4 atk, -10 eva"."""
    labels = (each for each in labels_of(who.stats.character).items() if each[0] not in POOLS)
    names = {key: id for id, label in labels for key in (label, id)} | _OTHER_NAMES
    modifiers = []
    for part in filter(None, re.split(r" *(?:,| and ) *", (typed.effect or "")[:200])):
        if not (match := _MODIFIER.fullmatch(part)):
            raise Refusal(f"“{part}” is not a change such as “+4 atk” or “-10 eva”.")
        stat = look_up(re.sub(r"^to (?!hit)", "", fold(match[3])), names, "stat")
        modifiers.append(Modifier(stat=stat, amount=int(match[2]) * (1 if match[1] == "+" else -1)))
    if not (name := typed.name[:100]):
        raise Refusal("Give the condition a name before the colon.")
    known = {fold(c.name): id for id, c in known_conditions(who.stats.character).items()}
    return known.get(fold(name), name), Condition(name=name, modifiers=tuple(modifiers))

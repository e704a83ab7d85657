"""Conditions: gaining them, and their running out.

`turns.py` and `attack.py` count conditions down. One that is counted in its bearer's
turns is `fresh` during the turn in which it was gained, and that turn does not count. If a giver
takes no turns, because it is down, gone or absent, its conditions count down as each round starts.
"""

from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import replace

from arpdesk.core.content import Entry
from arpdesk.engine.table import Table
from arpdesk.systems.arpijia.content.entries import Condition
from arpdesk.systems.arpijia.play.creature import ArpijiaFight, Creature
from arpdesk.systems.arpijia.play.current import ActiveCondition
from arpdesk.systems.arpijia.play.events import ConditionsEnded
from arpdesk.systems.arpijia.play.stand_ins import stand_in


def known_entries(fight: ArpijiaFight, owner: Creature) -> Mapping[str, Entry]:
    """Return the entries on the owner's sheet and, behind them, on others' and in the packs."""
    active = (each.condition for each in (*owner.conditions, *owner.inflicted))
    known = {**fight.library(), **{condition.id: condition for condition in active}}
    for creature in (*reversed(fight.combatants), owner):
        known |= creature.stats.hero.content
    return known


def named(fight: ArpijiaFight, owner: Creature, id: str) -> Condition:
    """Find a condition among the known entries, or make up one that is only a name."""
    found = owner.stats.hero.content.get(id) or known_entries(fight, owner).get(id)
    if isinstance(found, Condition):
        return found
    return Condition(kind="condition", id=id, name=id, origin="homebrew")


def give(fight: ArpijiaFight, giver: Creature, bearer: Creature, condition: Condition) -> None:
    add(bearer, from_giver(fight, giver, bearer, condition))


def unnamed_giver(bearer: Creature, condition: Condition) -> Creature:
    """A helpful condition is its bearer's own doing, and a harmful one is some stranger's."""
    return stand_in(bearer, "") if condition.harmful else bearer


def from_giver(
    fight: ArpijiaFight, giver: Creature, bearer: Creature, condition: Condition
) -> ActiveCondition:
    name = "" if giver is bearer or giver.hidden or giver.is_stand_in else giver.name
    power, is_fresh = giver.power(), bearer.id == fight.active_id
    return ActiveCondition(condition, giver.id, condition.turns, *power, is_fresh, name)


def add(bearer: Creature, active: ActiveCondition) -> None:
    """A condition gained again starts afresh, and does not add up."""
    bearer.set_conditions([*without(bearer.conditions, active.condition.id), active])


def without(conditions: Iterable[ActiveCondition], id: str) -> list[ActiveCondition]:
    return [active for active in conditions if active.condition.id != id]


def end(table: Table, bearer: Creature, which: Callable[[ActiveCondition], bool]) -> None:
    if ended := [active for active in bearer.conditions if which(active)]:
        bearer.set_conditions([active for active in bearer.conditions if not which(active)])
        table.emit(ConditionsEnded, bearer, ended)


def count_down(
    table: Table, bearer: Creature, ends: str, givers: Container[str] | None = None
) -> None:
    """Count a turn off the conditions that end in this way and, if named, are from these givers."""
    kept, ended, has_changed = [], [], False
    for active in bearer.conditions:
        if active.ends != ends or (givers is not None and active.giver not in givers):
            kept.append(active)
            continue
        has_changed = True
        if active.fresh and ends == "bearer_turn":
            kept.append(replace(active, fresh=False))
        elif active.turns > 1:
            kept.append(replace(active, turns=active.turns - 1))
        else:
            ended.append(active)
    if ended:
        bearer.set_conditions(kept)
        table.emit(ConditionsEnded, bearer, ended)
    elif has_changed:  # only in the turns that are left, so its stats stay as they are
        bearer.conditions = tuple(kept)


def count_down_inflicted(table: Table, giver: Creature) -> None:
    """Count a round off the conditions that a creature has put on foes at the table."""
    counted = [replace(h, turns=h.turns - bool(h.ends)) for h in giver.inflicted]
    giver.inflicted = [active for active in counted if active.turns]
    for active in (active for active in counted if not active.turns):
        table.note(f"{active.condition.name} ends on {giver.name}'s foe", giver)


def on_givers_turn(fight: ArpijiaFight, table: Table, givers: Container[str]) -> None:
    """Count down the conditions that end as the turn of one of these givers starts."""
    for bearer in fight.combatants:
        if bearer.current.ends_on_a_givers_turn:
            for active in bearer.conditions:
                if active.giver in givers:
                    count_down(table, bearer, "giver_turn", givers)
                    break

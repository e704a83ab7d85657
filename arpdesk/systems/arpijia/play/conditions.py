"""Conditions: gaining them, and their running out."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from arpdesk.core.content import Entry
from arpdesk.engine.table import Table
from arpdesk.systems.arpijia.content.entries import Condition
from arpdesk.systems.arpijia.play.creature import ActiveCondition, ArpijiaFight, Creature


def known_entries(fight: ArpijiaFight, owner: Creature) -> Mapping[str, Entry]:
    """Return the entries on the owner's sheet and, behind them, on others' and in the packs."""
    known = {**fight.library, **{each.condition.id: each.condition for each in owner.conditions}}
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
    """A condition gained again starts afresh, and does not add up."""
    power = giver.stat("damage"), giver.stat("spirit")
    active = ActiveCondition(
        condition, giver.id, condition.turns, *power, fresh=bearer.id == fight.active_id
    )
    bearer.conditions = [h for h in bearer.conditions if h.condition.id != condition.id] + [active]
    bearer.set_ap(bearer.ap)


def end(table: Table, bearer: Creature, which: Callable[[ActiveCondition], bool]) -> None:
    if ended := [active for active in bearer.conditions if which(active)]:
        bearer.conditions = [active for active in bearer.conditions if active not in ended]
        bearer.set_ap(bearer.ap)
        names = ", ".join(active.condition.name for active in ended)
        table.note(f"Ends for {bearer.name}: {names}", bearer)


def count_down(table: Table, bearer: Creature, which: Callable[[ActiveCondition], bool]) -> None:
    if bearer.conditions:
        bearer.conditions = [
            replace(h, turns=h.turns - 1) if which(h) else h for h in bearer.conditions
        ]
        end(table, bearer, lambda active: active.turns <= 0)


def on_givers_turn(fight: ArpijiaFight, table: Table, is_giver: Callable[[str], bool]) -> None:
    """Count down the conditions that end as their giver's turn starts."""
    for bearer in fight.combatants:
        if bearer.conditions:
            count_down(
                table, bearer, lambda h: h.condition.ends == "giver_turn" and is_giver(h.giver)
            )


def after_turn(table: Table, bearer: Creature) -> None:
    count_down(
        table, bearer, lambda active: active.condition.ends == "bearer_turn" and not active.fresh
    )
    bearer.conditions = [replace(h, fresh=False) if h.fresh else h for h in bearer.conditions]


def after_attack(table: Table, attacker: Creature) -> None:
    if attacker.conditions:
        count_down(table, attacker, lambda active: active.condition.ends == "next_attack")

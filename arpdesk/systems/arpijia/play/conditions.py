"""Conditions: gaining them, and their running out."""

from collections.abc import Callable
from dataclasses import replace

from arpdesk.engine.table import Table
from arpdesk.systems.arpijia.content.entries import Condition
from arpdesk.systems.arpijia.play.creature import Battle, Creature, Held


def give(fight: Battle, giver: Creature, bearer: Creature, condition: Condition) -> None:
    """A condition gained again starts afresh, and does not add up."""
    power = giver.stat("damage"), giver.stat("spirit")
    held = Held(condition, giver.id, condition.turns, *power, fresh=bearer.id == fight.active_id)
    bearer.conditions = [h for h in bearer.conditions if h.condition.id != condition.id] + [held]
    bearer.set_ap(bearer.ap)


def end(table: Table, bearer: Creature, which: Callable[[Held], bool]) -> None:
    if ended := [held for held in bearer.conditions if which(held)]:
        bearer.conditions = [held for held in bearer.conditions if held not in ended]
        bearer.set_ap(bearer.ap)
        names = ", ".join(held.condition.name for held in ended)
        table.note(lambda: f"Ends for {bearer.name}: {names}", bearer)


def count_down(table: Table, bearer: Creature, which: Callable[[Held], bool]) -> None:
    if bearer.conditions:
        bearer.conditions = [
            replace(h, turns=h.turns - 1) if which(h) else h for h in bearer.conditions
        ]
        end(table, bearer, lambda held: held.turns <= 0)


def on_givers_turn(fight: Battle, table: Table, is_giver: Callable[[str], bool]) -> None:
    for bearer in fight.combatants:
        if bearer.conditions:
            count_down(
                table, bearer, lambda h: h.condition.ends == "giver_turn" and is_giver(h.giver)
            )


def after_turn(table: Table, bearer: Creature) -> None:
    count_down(table, bearer, lambda held: held.condition.ends == "bearer_turn" and not held.fresh)
    bearer.conditions = [replace(h, fresh=False) if h.fresh else h for h in bearer.conditions]


def after_attack(table: Table, attacker: Creature) -> None:
    if attacker.conditions:
        count_down(table, attacker, lambda held: held.condition.ends == "next_attack")

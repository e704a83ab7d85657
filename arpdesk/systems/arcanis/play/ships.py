"""What an airship does with its crew's actions."""

from collections.abc import Iterator, Sequence
from functools import partial

from arpdesk.engine.rules import Move, Plan
from arpdesk.engine.table import Table
from arpdesk.systems.arcanis import rules
from arpdesk.systems.arcanis.build.character import Hand
from arpdesk.systems.arcanis.play.actions import Do, attacking, damage_types, defend, spend
from arpdesk.systems.arcanis.play.hitting import SHROUD, Battle, Unit
from arpdesk.toolkit.pool_combat import Deed


def deeds(fight: Battle, ship: Unit) -> Iterator[Deed]:
    crew = _crew_of(ship)

    def whole_turn(name: str, note: str, seats: Sequence[str], do: Do, barred: str = "") -> Deed:
        """It takes all of one crew member's actions."""
        idle = [id for id, hand in crew.items() if hand.seat in seats and id not in ship.done]

        def take(table: Table, plan: Plan[Unit]) -> None:
            id = plan.how.get("by") or next(iter(idle), "")
            table.note(lambda: f"By {id}: {note}")
            spend(id, crew[id].actions if id in crew else 1, do, table, plan)

        nobody = "Nobody who could do it has a whole turn left." * (not idle)
        asks = {"by": idle} if idle else {}
        return Deed(Move(name, name, "a turn", note, barred=barred or nobody, asks=asks), take)

    for id, hand in crew.items():
        if (left := hand.actions - ship.done.get(id, 0)) > 0:
            move = Move(f"attack {id}", f"{hand.name} attacks", "1 action", f"{left} left", "enemy")
            asks = {"with": damage_types(fight, ship)}
            yield attacking(fight, id, move._replace(max_boost=left - 1, asks=asks))

    yield whole_turn("Repair", f"{rules.REPAIR} HP", ("crew", "pilot", "captain"), _repair)

    note = f"AC +{ship.stats.character.its_hull.evasive} next round"
    again = "One evasive action counts each round." * (ship.evades_in > fight.round)
    yield whole_turn("Evasive action", note, ("pilot", "captain"), partial(_evade, fight), again)

    note = f"stops {rules.SHROUD} in all"
    waiting = f"It is ready in round {ship.shroud_ready}." * (ship.shroud_ready > fight.round)
    yield whole_turn("Shroud", note, ("captain",), partial(_shroud, fight), waiting)


def _crew_of(ship: Unit) -> dict[str, Hand]:
    """By name. Namesakes are numbered."""
    hands = ship.stats.character.crew
    names = [hand.name for hand in hands]
    return {h.name + f" {n}" * (names.count(h.name) > 1): h for n, h in enumerate(hands, 1)}


def _repair(table: Table, plan: Plan[Unit]) -> None:
    plan.actor.change(table, "hp", rules.REPAIR)


def _evade(fight: Battle, _table: Table, plan: Plan[Unit]) -> None:
    plan.actor.evades_in = fight.round + 1


def _shroud(fight: Battle, table: Table, plan: Plan[Unit]) -> None:
    plan.actor.shroud_ready = fight.round + rules.SHROUD_ROUNDS
    defend(SHROUD, rules.SHROUD, table, plan)

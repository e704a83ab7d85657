"""What an airship does with its crew's actions."""

from collections.abc import Iterator, Sequence
from functools import partial

from arpdesk.core.text import fold
from arpdesk.engine.actions import Action, Circumstance, Plan
from arpdesk.engine.table import Table
from arpdesk.systems.arcanis import rules
from arpdesk.systems.arcanis.build.character import Citizen, CrewMember
from arpdesk.systems.arcanis.content import Hull
from arpdesk.systems.arcanis.play.actions import ATTACK, Perform, attack, damage_types, defend
from arpdesk.systems.arcanis.play.hitting import SHROUD, ArcanisFight, Fighter


def crew_of(ship: Citizen) -> Iterator[tuple[str, str, CrewMember]]:
    """Yield each crew member after its id and its label. Namesakes are numbered in both.

    A ship's file knows its crew only by name. An id is made from that and not from a place, so
    that the names in a version 1 fight mean the same on every ship.
    """
    names, ids = [h.name for h in ship.crew], [fold(h.name).replace(" ", "_") for h in ship.crew]
    for n, (id, hand) in enumerate(zip(ids, ship.crew, strict=True), 1):
        label = f"{hand.name} {n}" if names.count(hand.name) > 1 else hand.name
        yield f"{id}-{n}" if ids.count(id) > 1 else id, label, hand


def ship_actions(fight: ArcanisFight, ship: Fighter, hull: Hull) -> Iterator[Action[Fighter]]:
    """Yield an attack for each crew member who has actions left, and the three manoeuvres."""
    crew = list(crew_of(ship.stats.character))

    def whole_turn(
        id: str, name: str, note: str, seats: Sequence[str], do: Perform, barred: str = ""
    ) -> Action[Fighter]:
        """Return an action that takes all of one crew member's actions."""
        idle = {by: label for by, label, hand in crew if hand.seat in seats and by not in ship.done}

        def perform(table: Table, plan: Plan[Fighter]) -> None:
            by = plan.circumstances.get("by", next(iter(idle), ""))
            table.note(f"By {idle[by]}: {note}" if by in idle else note)
            cost = next((hand.actions for each, _, hand in crew if each == by), 1)
            plan.actor.done[by] = plan.actor.done.get(by, 0) + cost
            do(table, plan)

        barred = barred or ("" if idle else "Nobody who could do it has a whole turn left.")
        asked = {"by": Circumstance("By", idle)} if idle else {}
        return Action(id, name, "a turn", note, perform=perform, barred=barred, circumstances=asked)

    types = damage_types(fight, ship)
    for id, _, hand in crew:
        if (left := hand.actions - ship.done.get(id, 0)) > 0:
            card = f"{ATTACK} {id}", f"{hand.name} attacks", "1 action", f"{left} left"
            do = partial(attack, fight, id)
            yield Action(*card, "enemy", perform=do, max_boost=left - 1, circumstances=types)

    anyone = "crew", "pilot", "captain"
    yield whole_turn("repair", "Repair", f"{rules.REPAIR} HP", anyone, _repair)

    note, evade = f"AC +{hull.evasive} next round", partial(_evade, fight)
    again = "One evasive action counts each round." if ship.evades_in > fight.round else ""
    yield whole_turn("evasive_action", "Evasive action", note, ("pilot", "captain"), evade, again)

    note, ready = f"stops {rules.SHROUD} in all", ship.shroud_ready
    waiting = f"It is ready in round {ready}." if ready > fight.round else ""
    yield whole_turn(SHROUD, "Shroud", note, ("captain",), partial(_shroud, fight), waiting)


def _repair(table: Table, plan: Plan[Fighter]) -> None:
    plan.actor.change(table, "hp", rules.REPAIR)


def _evade(fight: ArcanisFight, _table: Table, plan: Plan[Fighter]) -> None:
    plan.actor.evades_in = fight.round + 1


def _shroud(fight: ArcanisFight, table: Table, plan: Plan[Fighter]) -> None:
    plan.actor.shroud_ready = fight.round + rules.SHROUD_ROUNDS
    defend(SHROUD, rules.SHROUD, table, plan)

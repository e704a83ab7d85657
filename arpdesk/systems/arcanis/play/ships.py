"""What an airship's crew do with their whole turns."""

from collections.abc import Iterator, Sequence
from functools import partial

from arpdesk.core.text import counted
from arpdesk.engine.actions import Action, Circumstance, Plan
from arpdesk.engine.table import Table
from arpdesk.systems.arcanis import rules
from arpdesk.systems.arcanis.content import Hull
from arpdesk.systems.arcanis.play.actions import Perform, defend
from arpdesk.systems.arcanis.play.attacks import crew_of, pay
from arpdesk.systems.arcanis.play.hitting import SHROUD, ArcanisFight, Fighter


def ship_actions(fight: ArcanisFight, ship: Fighter, hull: Hull) -> Iterator[Action[Fighter]]:
    """Yield the three manoeuvres."""
    crew = list(crew_of(ship.stats.character))

    def whole_turn(
        id: str, name: str, note: str, seats: Sequence[str], do: Perform, barred: str = ""
    ) -> Action[Fighter]:
        """Return an action that takes all of one crew member's actions."""
        able = [(by, label) for seat in seats for by, label, hand in crew if hand.seat == seat]
        idle = {by: label for by, label in able if by not in ship.done}  # the captain comes last

        def perform(table: Table, plan: Plan[Fighter]) -> None:
            by = plan.circumstances.get("by", next(iter(idle), ""))
            table.note(f"It takes the whole turn of {idle[by]}" if by in idle else "")
            cost = next((hand.actions for each, _, hand in crew if each == by), 1)
            pay(plan.actor, id, cost, by=by)
            do(table, plan)

        barred = barred or ("" if idle else "Nobody who could do it has a whole turn left.")
        asked = {"by": Circumstance("By", idle)} if idle else {}
        return Action(id, name, "a turn", note, perform=perform, barred=barred, circumstances=asked)

    anyone = "crew", "pilot", "captain"
    yield whole_turn("repair", "Repair", f"{rules.REPAIR} HP", anyone, _repair)

    note = f"AC +{hull.evasive} next round"
    evade = partial(_evade, fight, note)
    again = "One evasive action counts each round." if ship.evades_in > fight.round else ""
    yield whole_turn("evasive_action", "Evasive action", note, ("pilot", "captain"), evade, again)

    note, ready = f"stops {rules.SHROUD} in all", ship.shroud_ready
    when = counted(ready - fight.round, "turn") if fight.is_solo else f"round {ready}"
    waiting = f"It is ready in {when}." if ready > fight.round else ""
    yield whole_turn(SHROUD, "Shroud", note, ("captain",), partial(_shroud, fight), waiting)


def _repair(table: Table, plan: Plan[Fighter]) -> None:
    plan.actor.change(table, "hp", rules.REPAIR)


def _evade(fight: ArcanisFight, note: str, table: Table, plan: Plan[Fighter]) -> None:
    plan.actor.evades_in = fight.round + 1
    table.note(note)


def _shroud(fight: ArcanisFight, table: Table, plan: Plan[Fighter]) -> None:
    plan.actor.shroud_ready = fight.round + rules.SHROUD_ROUNDS
    defend(SHROUD, table, plan)

"""Stand-ins for those who are at the table, but not in the program.

A stand-in is a blank creature with no id. So the usual rules can work out an attack on it or from
it, while whatever would happen to it is only announced.
"""

from collections.abc import Mapping, Sequence

from arpdesk.engine.actions import AT_ENEMIES, Action, Plan
from arpdesk.engine.prompts import Choice, PlainPrompt, Question
from arpdesk.engine.table import Table
from arpdesk.systems.arpijia.play.body import Body
from arpdesk.systems.arpijia.play.creature import Creature

MAX_TARGETS = 20
# The Health, out of 100, that stands for each state on which an effect can depend.
HEALTH = {"unhurt": 100, "injured": 75, "half_health": 50}


def stand_in(beside: Creature, name: str, state: str = "unhurt", is_ally: bool = False) -> Creature:
    is_foe = beside.is_foe == is_ally
    body = Body(health=HEALTH.get(state, 100), max_health=100, armor={})
    return Creature(
        name=name, stats=beside.stats.blank, body=body, side="foes" if is_foe else "party"
    )


def targets_of(table: Table, plan: Plan[Creature], action: Action[Creature]) -> Sequence[Creature]:
    """Return the targets of an action that a sheet takes without naming any combatant."""
    actor, how = plan.actor, plan.circumstances
    state = how.get("target", "")
    if action.aim in AT_ENEMIES:
        count = _count(how) if action.aim == "enemies" else 1
        several = "each target" if action.aim == "enemies" and action.max_boost is None else ""
        names = (
            [f"target {n + 1}" for n in range(count)] if count > 1 else [several or "the target"]
        )
        return [stand_in(actor, name, state) for name in names]
    if action.aim == "allies":
        return [actor, stand_in(actor, "each ally", state, is_ally=True)]
    if action.aim == "ally" and (how.get("on") or _on_whom(table, actor, action)) == "ally":
        return [stand_in(actor, "the ally", state, is_ally=True)]
    return [actor]


def _count(how: Mapping[str, str]) -> int:
    typed = how.get("targets", "")
    return max(1, min(int(typed), MAX_TARGETS)) if typed.isdecimal() else 1


def _on_whom(table: Table, actor: Creature, action: Action[Creature]) -> str:
    if action.usually_self:
        return "self"
    choices = [Choice("self", "Myself"), Choice("ally", "An ally")]
    question = Question(f"On whom do you use {action.name}?", choices=choices)
    return table.ask(PlainPrompt(actor, "on_whom", "target", question))

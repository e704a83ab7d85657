"""Who can be the target of an action. The buttons, the rules and the tactics all ask here."""

from arpdesk.core.errors import Refusal
from arpdesk.engine.actions import AT_ENEMIES, AT_SEVERAL, Action, Aim, Plan
from arpdesk.engine.fight import C, Fight, Opts
from arpdesk.engine.rules import Char, CombatRules


def objection(
    rules: CombatRules[C, Opts, Char],
    fight: Fight[C, Opts],
    actor: C,
    action: str,
    aim: Aim,
    target: C,
) -> str:
    """Return why the actor cannot aim the action at this target, or "" if it can."""
    if aim == "self" and target is not actor:
        return f"That works only on {actor.name}."
    if aim != "self" and target.fled:
        return f"{target.name} has fled."
    if (aim in AT_ENEMIES) == (target.side == actor.side):
        return f"{target.name} is no {'foe' if aim in AT_ENEMIES else 'ally'} of {actor.name}."
    return rules.target_objection(fight, actor, action, aim, target)


def legal_targets(
    rules: CombatRules[C, Opts, Char], fight: Fight[C, Opts], actor: C, action: str, aim: Aim
) -> list[C]:
    candidates = [actor] if aim == "self" else fight.combatants
    return [c for c in candidates if not objection(rules, fight, actor, action, aim, c)]


def with_targets(plan: Plan[C], action: Action[C]) -> Plan[C]:
    """Fill in a target that goes without saying, and refuse the wrong number of targets."""
    aim, count = action.aim, len(plan.targets)
    if aim == "self" or (not count and plan.from_sheet and aim not in AT_ENEMIES):
        return plan._replace(targets=[plan.actor])
    if (not count and not (plan.from_sheet or action.picks_targets)) or (
        count > 1 and aim not in AT_SEVERAL
    ):
        raise Refusal("Choose the targets." if aim in AT_SEVERAL else "Choose one target.")
    return plan

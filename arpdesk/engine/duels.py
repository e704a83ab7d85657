"""What a sheet does differently in a duel, in which the opponent is in the program too."""

from arpdesk.core.errors import Refusal
from arpdesk.engine import targeting
from arpdesk.engine.actions import AT_ENEMIES
from arpdesk.engine.commands import Command, Use
from arpdesk.engine.fight import AnyFight
from arpdesk.engine.rules import AnyRules


def aimed(rules: AnyRules, fight: AnyFight, use: Command) -> Command:
    """Aim a sheet's action at the opponent or at oneself, unless it names its target."""
    if not (isinstance(use, Use) and use.from_sheet and fight.is_duel):
        return use
    actor, targets = fight.combatant(use.actor), list(use.targets)
    for action in (each for each in rules.actions(fight, actor) if each.id == use.action):
        if action.aim not in AT_ENEMIES:
            targets = targets or [actor.id]
        elif not targets:
            legal = targeting.legal_targets(rules, fight, actor, action.id, action.aim)
            legal = [each for each in legal if not each.hidden]
            if not (foes := [each for each in legal if rules.is_up(each)] or legal):
                raise Refusal(f"{action.name} can reach no opponent.")
            if foes[1:] and action.aim == "enemy":
                example = f"use {action.name} at {foes[0].name}"
                raise Refusal(f"Say which opponent is meant, as in “{example}”.")
            targets = [each.id for each in foes]
    return Use(use.actor, use.action, targets, use.boost, use.circumstances, use.allowed_by_gm)

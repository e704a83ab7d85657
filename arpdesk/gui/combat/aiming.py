"""Guessing whom an action is meant for, so that a routine one needs no aiming."""

from collections.abc import Sequence

from arpdesk.engine.actions import AT_ENEMIES, AnyAction
from arpdesk.engine.encounter import Encounter
from arpdesk.engine.fight import AnyCombatant
from arpdesk.engine.targeting import legal_targets


def candidates(encounter: Encounter, actor: AnyCombatant, action: AnyAction) -> list[AnyCombatant]:
    """Return the legal targets that are worth suggesting."""
    rules = encounter.rules
    legal = legal_targets(rules, encounter.fight, actor, action.id, action.aim)
    if action.aim in AT_ENEMIES:
        return [each for each in legal if rules.is_up(each) and not each.hidden]
    return [each for each in legal if rules.takes_turns(each)] or [actor]


def likely_targets(
    encounter: Encounter, actor: AnyCombatant, action: AnyAction, *earlier: Sequence[str]
) -> list[str]:
    """Return the first of the earlier selections that still suits the action, or else a guess."""
    possible = candidates(encounter, actor, action)
    ids = [combatant.id for combatant in possible]
    if action.usually_self:
        return [actor.id]
    if action.aim == "allies":
        return ids
    for selection in earlier:
        if kept := [id for id in selection if id in ids]:
            return kept if action.aim == "enemies" else kept[:1]
    if action.aim == "ally":
        return [min(possible, key=lambda ally: encounter.rules.summarize(ally).life.share).id]
    return ids[:1]

"""Whom a move is most likely meant for, so that a routine one needs no aiming."""

from collections.abc import Sequence
from typing import Any

from arpdesk.engine.fight import Combatant, Fight
from arpdesk.engine.rules import CombatRules, Move, Plan


def candidates(
    rules: CombatRules[Any], fight: Fight[Any], actor: Combatant, move: Move
) -> list[Combatant]:
    present = [
        combatant
        for combatant in fight.combatants
        if not combatant.fled
        and not rules.objection(fight, Plan(actor, move.id, [combatant]), move)
    ]
    if move.aim in ("ally", "allies"):
        return [f for f in present if f.side == actor.side and rules.takes_turns(f)] or [actor]
    return [f for f in present if f.side != actor.side and rules.is_up(f) and not f.hidden]


def likely_targets(
    rules: CombatRules[Any],
    fight: Fight[Any],
    actor: Combatant,
    move: Move,
    *earlier: Sequence[str],
) -> list[str]:
    """The first of the earlier selections that still suits the move, or else a guess."""
    possible = candidates(rules, fight, actor, move)
    ids = [combatant.id for combatant in possible]
    if move.usually_self:
        return [actor.id]
    if move.aim == "allies":
        return ids
    for selection in earlier:
        if kept := [id for id in selection if id in ids]:
            return kept if move.aim == "enemies" else kept[:1]
    if move.aim == "ally":
        return [min(possible, key=lambda ally: rules.glance(ally).life.share).id]
    return ids[:1]

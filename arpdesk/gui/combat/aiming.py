"""Whom a move is most likely meant for, so that a routine one needs no aiming."""

from collections.abc import Sequence
from typing import Any

from arpdesk.core.combat.fight import Fight, Fighter
from arpdesk.core.combat.rules import Combat, Move, Plan


def candidates(rules: Combat[Any], fight: Fight[Any], actor: Fighter, move: Move) -> list[Fighter]:
    present = [
        fighter
        for fighter in fight.fighters
        if not fighter.fled and not rules.objection(fight, Plan(actor, move.id, [fighter]), move)
    ]
    if move.aim in ("ally", "allies"):
        return [f for f in present if f.side == actor.side and rules.takes_turns(f)] or [actor]
    return [f for f in present if f.side != actor.side and rules.is_up(f) and not f.hidden]


def likely_targets(
    rules: Combat[Any], fight: Fight[Any], actor: Fighter, move: Move, *earlier: Sequence[str]
) -> list[str]:
    """The first of the earlier selections that still suits the move, or else a guess."""
    possible = candidates(rules, fight, actor, move)
    ids = [fighter.id for fighter in possible]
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

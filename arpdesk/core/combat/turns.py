"""The order of turns. Who has acted is remembered, so no change of order skips or repeats one."""

from arpdesk.core.combat.fight import F, Fight
from arpdesk.core.combat.rules import Combat
from arpdesk.core.combat.table import Table
from arpdesk.core.errors import Refusal


def start(rules: Combat[F], fight: Fight[F], table: Table, opening: str = "") -> None:
    fight.status, fight.opening = "running", opening
    fight.round = -1 if rules.open(fight, opening) else 0
    _next_round(rules, fight, table)
    next_turn(rules, fight, table)


def next_turn(rules: Combat[F], fight: Fight[F], table: Table) -> None:
    if active := fight.active:
        rules.end_turn(fight, table, active)
    if not (fighter := _next_to_act(rules, fight)):
        _next_round(rules, fight, table)
        if not (fighter := _next_to_act(rules, fight)):
            raise Refusal("Nobody can take a turn. Add or revive someone, or end the fight.")
    fight.active_id = fighter.id
    fight.acted += (fighter.id,)
    if table.is_watched:
        table.section(lambda: fighter.name, fighter)
    rules.start_turn(fight, table, fighter)


def take_place(rules: Combat[F], fight: Fight[F], newcomer: F) -> None:
    """A newcomer whose place has passed acts next."""
    later = (
        place
        for place, other in enumerate(fight.fighters)
        if rules.initiative(other) > rules.initiative(newcomer)
    )
    fight.fighters.insert(next(later, len(fight.fighters)), newcomer)


def _next_to_act(rules: Combat[F], fight: Fight[F]) -> F | None:
    for fighter in fight.fighters:
        if fighter.id not in fight.acted and not fighter.fled and rules.takes_turns(fighter):
            return fighter
    return None


def _next_round(rules: Combat[F], fight: Fight[F], table: Table) -> None:
    arranged_beforehand = fight.reordered and not fight.acted
    fight.round, fight.acted, fight.reordered = fight.round + 1, (), False
    table.section(lambda: fight.stage)
    rules.start_round(fight, table)
    if not fight.keeps_order and not arranged_beforehand:
        fight.fighters.sort(key=rules.initiative)

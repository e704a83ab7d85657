"""The order of turns. Who has acted is remembered, so no change of order skips or repeats one."""

from arpdesk.core.errors import Refusal
from arpdesk.engine.fight import F, Fight
from arpdesk.engine.rules import CombatRules
from arpdesk.engine.table import Table


def start(rules: CombatRules[F], fight: Fight[F], table: Table, opening: str = "") -> None:
    fight.status, fight.opening = "running", opening
    fight.round = -1 if rules.open(fight, opening) else 0
    _next_round(rules, fight, table)
    next_turn(rules, fight, table)


def next_turn(rules: CombatRules[F], fight: Fight[F], table: Table) -> None:
    if active := fight.active:
        rules.end_turn(fight, table, active)
    if not (combatant := _next_to_act(rules, fight)):
        _next_round(rules, fight, table)
        if not (combatant := _next_to_act(rules, fight)):
            raise Refusal("Nobody can take a turn. Add or revive someone, or end the fight.")
    fight.active_id = combatant.id
    fight.acted += (combatant.id,)
    if table.is_watched:
        table.section(lambda: combatant.name, combatant)
    rules.start_turn(fight, table, combatant)


def take_place(rules: CombatRules[F], fight: Fight[F], newcomer: F) -> None:
    """A newcomer whose place has passed acts next."""
    later = (
        place
        for place, other in enumerate(fight.combatants)
        if rules.initiative(other) > rules.initiative(newcomer)
    )
    fight.combatants.insert(next(later, len(fight.combatants)), newcomer)


def _next_to_act(rules: CombatRules[F], fight: Fight[F]) -> F | None:
    for combatant in fight.combatants:
        if combatant.id not in fight.acted and not combatant.fled and rules.takes_turns(combatant):
            return combatant
    return None


def _next_round(rules: CombatRules[F], fight: Fight[F], table: Table) -> None:
    arranged_beforehand = fight.reordered and not fight.acted
    fight.round, fight.acted, fight.reordered = fight.round + 1, (), False
    table.section(lambda: fight.stage)
    rules.start_round(fight, table)
    if not fight.keeps_order and not arranged_beforehand:
        fight.combatants.sort(key=rules.initiative)

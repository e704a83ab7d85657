"""The order of turns. Who has acted is remembered, so no change of order skips or repeats one."""

from collections.abc import Iterable

from arpdesk.core.errors import Refusal
from arpdesk.engine import groups, joining
from arpdesk.engine.fight import AnyCombatant, AnyFight
from arpdesk.engine.rules import AnyRules
from arpdesk.engine.table import Table

MAX_DYING_TURNS = 30


def start(rules: AnyRules, fight: AnyFight, table: Table, opening: str = "") -> None:
    fight.status, fight.opening = "running", opening
    for combatant in fight.combatants:
        rules.renew_limits(combatant)
    fight.round = -1 if rules.start_fight(fight) else 0
    _next_round(rules, fight, table)
    next_turn(rules, fight, table)


def next_turn(rules: AnyRules, fight: AnyFight, table: Table) -> AnyCombatant:
    """End any open turn, start the next, and return whose that is."""
    if active := fight.active:
        rules.end_turn(fight, table, active)
    if not (combatant := next_to_act(rules, fight)):
        _next_round(rules, fight, table)
        if not (combatant := next_to_act(rules, fight)):
            raise Refusal("Nobody can take a turn. Add or revive someone, or end the fight.")
    _start_turn(rules, fight, table, combatant)
    return combatant


def turn_of(rules: AnyRules, fight: AnyFight, table: Table, combatant: AnyCombatant) -> None:
    """End any open turn, and start this combatant's. A new round may not skip anyone."""
    if active := fight.active:
        rules.end_turn(fight, table, active)
    elif fight.is_solo:
        rules.renew_turn(combatant)
    if combatant.id in fight.acted:
        if next_to_act(rules, fight):
            raise Refusal(f"{combatant.name} has had a turn in this round, and others have not.")
        _next_round(rules, fight, table)
    if combatant.fled or not rules.takes_turns(combatant):
        state = "fled" if combatant.fled else rules.summarize(combatant).state or "surprised"
        raise Refusal(f"{combatant.name} cannot take a turn: {state}.")
    _start_turn(rules, fight, table, combatant)


def play_out_dying(rules: AnyRules, fight: AnyFight, table: Table, combatant: AnyCombatant) -> None:
    """Give a dying combatant turn after turn, until it has pulled through or died."""
    for _ in range(MAX_DYING_TURNS):
        rules.tend_dying(fight, table, combatant)
        if not rules.is_dying(combatant):
            return
        rules.start_turn(fight, table, combatant)
        rules.end_turn(fight, table, combatant)


def _start_turn(rules: AnyRules, fight: AnyFight, table: Table, combatant: AnyCombatant) -> None:
    fight.active_id = combatant.id
    fight.acted += (combatant.id,)
    table.section(f"{combatant.name}'s turn" if fight.is_solo else combatant.name, combatant)
    rules.start_turn(fight, table, combatant)


def next_to_act(
    rules: AnyRules, fight: AnyFight, among: Iterable[AnyCombatant] = ()
) -> AnyCombatant | None:
    """Return the first, of all or of some combatants, who has yet to take a turn in this round."""
    acted = fight.acted
    for combatant in among or fight.combatants:
        if combatant.id not in acted and not combatant.fled and rules.takes_turns(combatant):
            return combatant
    return None


def _next_round(rules: AnyRules, fight: AnyFight, table: Table) -> None:
    arranged_beforehand = fight.reordered and not fight.acted
    fight.round, fight.acted, fight.reordered = fight.round + 1, (), False
    table.section("" if fight.is_solo else fight.stage)
    for wave in fight.waves_to_come:
        if 0 < wave.round <= fight.round:
            joining.bring_in(rules, fight, table, wave)
    rules.start_round(fight, table)
    if not fight.keeps_order and not arranged_beforehand:
        fight.combatants.sort(key=rules.initiative)
    groups.gather(fight)

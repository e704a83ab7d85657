"""The start and end of rounds and turns."""

from typing import Literal

from arpdesk.core.dice import MAX_DICE
from arpdesk.core.records import record
from arpdesk.engine.prompts import Question, Roll
from arpdesk.engine.table import Table
from arpdesk.systems.arpijia.build.sheet import life_text
from arpdesk.systems.arpijia.play import conditions, phases, resolving, rolls
from arpdesk.systems.arpijia.play.creature import ArpijiaFight, Creature
from arpdesk.systems.arpijia.play.events import ApGained, DyingRolled

STABILISES_ON = 10


@record
class ApRoll(Roll[Creature]):
    """The d4s that give a creature AP at the start of its turn."""

    id, name, sides = "ap_roll", "AP roll", 4
    who: Creature
    count: int

    def question(self) -> Question[int]:
        who = self.who
        return Question(f"{who.name} rolls for AP", f"Holds {who.ap} of {who.ap_limit}.")


@record
class DyingRoll(Roll[Creature]):
    """The d20 that a Dying creature rolls at the start of its turn."""

    id, name, sides = "dying_roll", "Dying roll", 20
    who: Creature

    @property
    def needs(self) -> int:
        return STABILISES_ON - self.who.stat("dying")

    def question(self) -> Question[int]:
        state = life_text("dying", self.who.body.dying_points)
        return Question(f"{self.who.name} is {state}", f"Needs {self.needs} or more.")


def takes_turns(combatant: Creature) -> bool:
    return combatant.body.life in ("up", "dying") and not combatant.surprised


def start_round(fight: ArpijiaFight, table: Table) -> None:
    for creature in fight.combatants:
        creature.surprised &= not fight.round
        if creature.inflicted:
            conditions.count_down_inflicted(table, creature)
    _renew(fight, "round")
    if givers := {active.giver for bearer in fight.combatants for active in bearer.conditions}:
        with_turns = {each.id for each in fight.combatants if not each.fled and takes_turns(each)}
        conditions.on_givers_turn(fight, table, givers - with_turns)


def start_turn(fight: ArpijiaFight, table: Table, combatant: Creature) -> None:
    _renew(fight, "turn")
    conditions.on_givers_turn(fight, table, (combatant.id,))
    if combatant.body.life == "dying":
        _roll_for_life(table, combatant)
        return
    if combatant.stats.phases:  # it may have come to the fight wounded
        phases.begin_due(table, combatant)
    resolving.fire(fight, table, combatant, "turn_start", combatant)
    if combatant.can_act:
        _roll_ap(fight, table, combatant)
    elif combatant.is_up:
        table.note("Is incapacitated, and rolls no AP")


def end_turn(fight: ArpijiaFight, table: Table, combatant: Creature) -> None:
    combatant.attacks = combatant.moves = 0
    combatant.idle = False
    if combatant.conditions:
        conditions.count_down(table, combatant, "bearer_turn")
    if fight.is_solo:  # someone at the table takes a turn next
        _renew(fight, "turn")


def renew_limits(creature: Creature) -> None:
    creature.attacks, creature.moves, creature.idle, creature.used = 0, 0, False, {}


def end_fight(table: Table, creature: Creature) -> None:
    """End shielding, limits, phases, and each condition that would run out or could be escaped."""
    phases.set_phase(creature, 0)
    renew_limits(creature)
    creature.body.shielding, creature.inflicted, creature.surprised = 0, [], False
    conditions.end(table, creature, lambda active: bool(active.ends or active.condition.escape))


def _renew(fight: ArpijiaFight, span: Literal["turn", "round"]) -> None:
    """Make the abilities that are limited to once in this span usable again."""
    for creature in fight.combatants:
        if creature.used and span in creature.used.values():
            creature.used = {id: limit for id, limit in creature.used.items() if limit != span}


def ap_dice(fight: ArpijiaFight, creature: Creature) -> int:
    """Return how many d4 the creature would roll for AP just now."""
    return _count_dice(creature, _extra_dice(fight, creature))


def _count_dice(creature: Creature, extra_dice: dict[str, int]) -> int:
    count = creature.stat("ap_dice") + (sum(extra_dice.values()) if extra_dice else 0)
    return count if 0 <= count <= MAX_DICE else 0 if count < 0 else MAX_DICE


def _roll_ap(fight: ArpijiaFight, table: Table, creature: Creature) -> None:
    extra_dice = _extra_dice(fight, creature)
    count, before = _count_dice(creature, extra_dice), creature.ap
    if not count:
        table.note("Has no AP dice to roll")
        return
    faces = rolls.own_dice(table, ApRoll(creature, count))
    if creature.can_act:  # the GM may have stopped it while the question stood
        creature.set_ap(creature.ap + sum(faces))
        table.emit(ApGained, creature, before, count, faces, extra_dice)


def _extra_dice(fight: ArpijiaFight, giver: Creature) -> dict[str, int]:
    """Return the AP dice from conditions such as Unholy Decay, once however many bear each."""
    extra_dice = {}
    for active in giver.inflicted:
        extra_dice[active.condition.name] = active.condition.giver_ap_dice
    for bearer in fight.combatants:
        if bearer.conditions and bearer.side != giver.side and not bearer.fled:
            for active in bearer.conditions:
                if active.giver == giver.id:
                    extra_dice[active.condition.name] = active.condition.giver_ap_dice
    return extra_dice


def _roll_for_life(table: Table, creature: Creature) -> None:
    body, bonuses, roll = creature.body, creature.sources("dying"), DyingRoll(creature)
    natural = rolls.d20(table, roll)
    if creature.is_up:  # healed by the GM while the question stood
        return
    if natural >= roll.needs:
        body.set_health(1)
        creature.ap, creature.idle = 0, True
    else:
        body.set_dying_points(body.dying_points + 1)
    table.emit(DyingRolled, body, natural, bonuses)

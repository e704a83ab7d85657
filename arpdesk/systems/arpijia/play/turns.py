"""The start and end of rounds and turns."""

from collections.abc import Mapping, Sequence
from functools import partial

from arpdesk.core.dice import MAX_DICE
from arpdesk.engine.table import Question, Table
from arpdesk.systems.arpijia.build.sheet import life_text
from arpdesk.systems.arpijia.play import conditions, resolving, rolls
from arpdesk.systems.arpijia.play.creature import Battle, Creature

STABILISES_ON = 10


def takes_turns(combatant: Creature) -> bool:
    return combatant.body.life in ("up", "dying") and not combatant.surprised


def start_round(fight: Battle, table: Table) -> None:
    for creature in fight.combatants:
        creature.surprised &= not fight.round
    _renew(fight, "round")

    def has_no_turns(id: str) -> bool:
        return not (giver := fight.get(id)) or giver.fled or not takes_turns(giver)

    conditions.on_givers_turn(fight, table, has_no_turns)


def start_turn(fight: Battle, table: Table, combatant: Creature) -> None:
    _renew(fight, "turn")
    conditions.on_givers_turn(fight, table, combatant.id.__eq__)
    if combatant.body.life == "dying":
        _roll_for_life(table, combatant)
        return
    resolving.fire(fight, table, combatant, "turn_start", combatant)
    if combatant.can_act:
        _roll_ap(fight, table, combatant)
    elif combatant.is_up:
        table.note(lambda: "Is incapacitated, and rolls no AP")


def end_turn(fight: Battle, table: Table, combatant: Creature) -> None:
    combatant.attacks = combatant.moves = 0
    combatant.idle = False
    if combatant.conditions:
        conditions.after_turn(table, combatant)


def _renew(fight: Battle, span: str) -> None:
    for creature in fight.combatants:
        if creature.used:
            creature.used = {id: limit for id, limit in creature.used.items() if limit != span}


def _roll_ap(fight: Battle, table: Table, creature: Creature) -> None:
    gifts = _gifts(fight, creature)
    count, before = min(creature.stat("ap_dice") + sum(gifts.values()), MAX_DICE), creature.ap
    if count <= 0:
        table.note(lambda: "Has no AP dice to roll")
        return
    faces = rolls.own_dice(table, creature, "AP roll", count, 4, partial(_ask_for_ap, creature))
    if creature.can_act:  # the GM may have stopped it while the question stood
        creature.set_ap(creature.ap + sum(faces))
        if table.is_watched:
            text = partial(_ap_text, creature, before, count, faces, gifts)
            table.note(text, private=creature.side == "foes")


def _gifts(fight: Battle, giver: Creature) -> dict[str, int]:
    """More AP dice. A condition such as Unholy Decay counts once, however many enemies bear it."""
    gifts = {}
    for bearer in fight.combatants:
        if bearer.conditions and bearer.side != giver.side and not bearer.fled:
            for held in bearer.conditions:
                if held.giver == giver.id:
                    gifts[held.condition.name] = held.condition.giver_ap_dice
    return gifts


def _ask_for_ap(creature: Creature) -> Question:
    return Question(f"{creature.name} rolls for AP", f"Holds {creature.ap} of {creature.ap_limit}.")


def _ap_text(
    creature: Creature, before: int, count: int, faces: Sequence[int], gifts: Mapping[str, int]
) -> str:
    changes = [*gifts.items(), *creature.passing("ap_dice")]
    why = "".join(f" ({name} {dice:+}d4)" for name, dice in changes if dice)
    capped = f", held to {creature.ap}" if creature.ap < before + sum(faces) else ""
    rolled = f"{count}d4 ({' + '.join(map(str, faces))})"
    return f"AP: {before} held + {rolled} = {before + sum(faces)}{capped}{why}"


def _roll_for_life(table: Table, creature: Creature) -> None:
    body, bonuses = creature.body, creature.sources("dying")
    needs = STABILISES_ON - creature.stat("dying")

    def question() -> Question:
        return Question(
            f"{creature.name} is {life_text('dying', body.dying_points)}", f"Needs {needs} or more."
        )

    natural = rolls.d20(table, creature, "Dying roll", question)
    if creature.is_up:  # healed by the GM while the question stood
        return
    if natural >= needs:
        body.set_health(1)
        creature.ap, creature.idle = 0, True
    else:
        body.set_dying_points(body.dying_points + 1)
    outcome = life_text(body.life, body.dying_points) or "stable, with Health 1 and AP 0"
    table.note(lambda: f"Dying roll: {rolls.summed(natural, bonuses)}: {outcome}")

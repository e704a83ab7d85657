"""The rules for damage and healing: EP and LP, Critical Condition, statuses and phases."""

from arpdesk.core.blocks.phases import phase_line
from arpdesk.engine.prompts import PlainRoll
from arpdesk.engine.table import Table
from arpdesk.systems.tainted_arena import rules
from arpdesk.systems.tainted_arena.build.stat_block import BLOCKS
from arpdesk.systems.tainted_arena.content import Summon
from arpdesk.systems.tainted_arena.play import summons
from arpdesk.systems.tainted_arena.play.combatant import ArenaFight, Duelist
from arpdesk.systems.tainted_arena.rules import STUNNED, WOUNDED, Edge, Element


def damage_to(target: Duelist, rolled: int, element: Element, edge: Edge) -> tuple[int, str]:
    """Return the damage that gets through, and why. A greater summon ignores the multipliers."""
    who, dr = target.stats.character, target.value("dr").value
    if target.summon and who.entry(target.summon, Summon).greater:
        return rules.damage_dealt(rolled, element, dr, "none")
    taken = target.stats.sheet.resistances
    percent = taken.get(edge if element == "none" else element, 100)
    percent = taken.get(f"{edge}-{element}", percent)
    return rules.damage_dealt(rolled, element, dr, who.element, percent)


def deal_damage(
    fight: ArenaFight,
    table: Table,
    target: Duelist,
    rolled: int,
    element: Element,
    edge: Edge,
    dealer: Duelist | None = None,
) -> bool:
    """Apply rolled damage and roll for its status. Return whether Critical Condition has begun."""
    damage, why = damage_to(target, rolled, element, edge)
    text = f"{target.name} takes {rolled}" + ("" if element == "none" else f" {element.title()}")
    is_secret = element == "none" or target.stats.sheet.resistances  # a foe's DR, for one
    table.note(
        text + (f"{why} = {damage}" if why else ""), target, public=text if is_secret else ""
    )
    table.remark(str(damage), column="Damage", of=target)
    if not damage:
        return False
    was_critical = _is_critical(target)
    if target.bound and (summoner := fight.get(target.summoner)):
        lost = summoner.change(table, "sp", -damage)
    else:
        lost = _wound(table, target, damage, edge)
    table.count_damage(dealer, target, lost)
    summons.check_hold(fight, table)
    if element in rules.ELEMENTS and not (target.is_dead or target.fled):
        _roll_for_status(table, target, rules.ELEMENTS[element], damage)
    return _is_critical(target) and not was_critical


def _is_critical(who: Duelist) -> bool:
    return WOUNDED in who.statuses or STUNNED in who.statuses


def _wound(table: Table, target: Duelist, damage: int, edge: Edge) -> int:
    """Take EP and then LP, and return the loss. A hit that leaves no EP is Critical Condition."""
    lost = target.change(table, "ep", -damage)
    lost += target.change(table, "lp", lost - damage)
    begin_phases(table, target)
    condition = WOUNDED if edge == "sharp" else STUNNED
    if target.is_dead:
        die(table, target)
    elif not target.left["ep"] and condition not in target.statuses:
        target.statuses[condition] = 0
        target.charging = target.charging if target.can_act else ""
        table.note(f"{target.name} is in Critical Condition: {condition}", target)
    return lost


def die(table: Table, who: Duelist) -> None:
    who.statuses, who.particulars, who.charging = {}, {}, ""
    table.note(f"{who.name} is dead", who)


def heal(table: Table, target: Duelist, amount: int) -> None:
    """Fill LP and then EP."""
    if amount and not target.is_dead:
        target.change(table, "ep", amount - target.change(table, "lp", amount))
        if recover(target):
            table.note(f"{target.name} is out of Critical Condition", target)


def recover(who: Duelist) -> bool:
    """End Critical Condition after healing that has left LP full, and return whether it ended."""
    if ends := _is_critical(who) and who.left["lp"] == who.maximum("lp"):
        who.lose(WOUNDED)
        who.lose(STUNNED)
    return ends


def _roll_for_status(table: Table, target: Duelist, affinity: rules.Affinity, damage: int) -> None:
    """Give the target an element's status if a d100 is under the damage dealt."""
    status = affinity.status
    title, detail = f"Is {target.name} {status}?", f"On {damage - 1} or less."
    face = table.roll(PlainRoll(target, "status", "status", 100, title=title, detail=detail))
    table.note(f"d100 ({face}) against {damage}: {'' if face < damage else 'not '}{status}", target)
    if face < damage:
        target.gain(status, roll=roll_effect(table, target, status))


def roll_effect(table: Table, target: Duelist, status: str) -> int:
    """Roll the die that goes with a status, or return 0 if it has none."""
    if not (sides := next((a.die for a in rules.ELEMENTS.values() if a.status == status), 0)):
        return 0
    effect = table.roll(
        PlainRoll(target, "effect", "effect", sides, title=f"The effect of {status}")
    )
    table.note(f"Its effect: 1d{sides} ({effect})", target)
    return effect


def begin_phases(table: Table, who: Duelist) -> None:
    """Begin each phase of a stat block that its EP has reached, if it lives."""
    for phase, state in list(BLOCKS.phased(who.stats.character))[who.phase :]:
        if who.is_dead or who.left["ep"] > phase.threshold(who.maximum("ep")):
            return
        who.phase += 1
        who.take_stats(who.stats.character)
        table.note(f"{who.name} enters phase {who.phase + 1}", who)
        table.note(phase_line(phase, "EP"), private=True)
        table.note(" · ".join(state.changes), private=True)
        heal(table, who, state.healing)

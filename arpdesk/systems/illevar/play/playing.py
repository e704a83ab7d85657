"""The rules for checks, damage, playing a card, and the statuses that follow."""

from collections.abc import Sequence
from fractions import Fraction

from arpdesk.core.model import LARGEST
from arpdesk.core.sheet import Source, Value
from arpdesk.core.text import signed
from arpdesk.engine.odds import Odds
from arpdesk.engine.prompts import PlainRoll
from arpdesk.engine.table import Table
from arpdesk.systems.illevar import rules
from arpdesk.systems.illevar.build.block_rules import BLOCKS
from arpdesk.systems.illevar.build.derive import to_hit
from arpdesk.systems.illevar.content import Playable, Status
from arpdesk.systems.illevar.play.combatant import Creature, IllevarFight


def damage_of(die: int, card: Playable, attacker: Creature, target: Creature) -> int:
    """Return the damage that a hit does to the target if the die shows this number."""
    return damage_taken(damage_dealt(die, card, attacker), target).value


def damage_dealt(die: int, card: Playable, attacker: Creature) -> Value:
    """Return the damage before the target's armor and statuses change it."""
    damage = Value("", [Source(f"on the d{card.die}", die)])
    damage.add(card.name, card.damage or 0)
    damage.add("Brawn", attacker.amount("Brawn"))
    damage.add("its own Weak", -attacker.amount("Weak"))
    return damage


def damage_taken(dealt: Value, target: Creature) -> Value:
    """Return the damage after the target's armor and statuses have changed it."""
    damage = Value("", list(dealt.sources))
    damage.add("Weak", target.amount("Weak"))
    damage.add("Freeze", target.amount("Freeze"))
    damage.add("armor", -target.stat("reduction"))
    damage.add("Defense", -target.amount("Defense"))
    damage.add("as damage stops at 0", max(0, -damage.value))
    return damage


def chance_to_hit(attacker: Creature, card: Playable, target: Creature) -> Fraction:
    bonus = to_hit(card, attacker.stats.sheet.attributes)
    return rules.chance(bonus.value, target.stat("hit_score"))


def odds(attacker: Creature, card: Playable, target: Creature) -> Odds:
    each_face, hp = chance_to_hit(attacker, card, target) / card.die, target.left["hp"]
    damages = (damage_of(die, card, attacker, target) for die in range(1, card.die + 1))
    return Odds.of((min(damage, hp), each_face) for damage in damages)


def check(
    table: Table, who: Creature, id: str, bonus: Value, number: int, *against: Creature
) -> bool:
    """Roll a check. `against` is the combatant whose number it must reach, if there is one."""
    detail = f"d10{signed(bonus.value)} against {number}. A 1 fails."
    die = table.roll(PlainRoll(who, id, id, 10, detail=detail))
    total = Value("", [Source("on the d10", die), *bonus.sources])
    passed = rules.passes(die, bonus.value, number)
    rolled, outcome = f"{total.explanation} = {total.text}", "passes" if passed else "fails"
    table.note(f"{rolled} against {number}: {outcome}", *against, public=f"{rolled}: {outcome}")
    table.remark(f"= {total.text}", f"Against {number}: {outcome}")
    return passed


def wound(table: Table, target: Creature, damage: int, dealer: Creature | None = None) -> None:
    """Take HP from the target. Any loss ends Freeze, and at 0 HP every status ends."""
    if lost := target.change(table, "hp", -damage):
        table.count_damage(dealer, target, lost)
        target.end("Freeze")
        if not target.left["hp"]:
            target.statuses, target.amounts = {}, {}
            table.note(f"{target.name} is out of the fight", target)
        begin_phases(table, target)


def begin_phases(table: Table, who: Creature) -> None:
    """Begin each phase of a stat block that its HP has reached, if it is still up."""
    character = who.stats.character
    if not character.block or who.phase >= len(character.block.phases):
        return
    for phase, state in list(BLOCKS.phased(character))[who.phase :]:
        if not 0 < who.left["hp"] <= phase.threshold(who.maximum("hp")):
            return
        who.phase += 1
        who.follow_phase()
        table.note(f"{who.name} enters phase {who.phase + 1}", who)
        table.note(phase.text, private=True)
        table.note(" · ".join(state.changes), private=True)
        who.change(table, "hp", state.healing)


def _attack(table: Table, actor: Creature, card: Playable, target: Creature) -> bool:
    """Roll to hit and for damage, and return whether the attack hit."""
    bonus = to_hit(card, actor.stats.sheet.attributes)
    if not check(table, actor, "attack", bonus, target.stat("hit_score"), target):
        return False
    title = f"{actor.name} rolls damage on {target.name}"
    die = table.roll(PlainRoll(actor, "damage", "damage", card.die, title=title))
    taken = damage_taken(dealt := damage_dealt(die, card, actor), target)
    text, public = (f"Damage to {target.name}: {n.explanation} = {n.text}" for n in (taken, dealt))
    table.note(text, target, public=public)
    table.remark(f"= {taken.text}")
    table.hit(actor, target)
    wound(table, target, taken.value, actor)
    return True


def play(
    fight: IllevarFight, table: Table, actor: Creature, card: Playable, target: Creature
) -> None:
    """Apply a card to one target. If the card is an attack, its other effects need a hit."""
    if card.damage is not None and not _attack(table, actor, card, target):
        return
    target.change(table, "hp", card.heals)
    target.change(table, "ability_points", card.restores)
    if cured := [status for status in card.cures if status in target.statuses]:
        for id in cured:
            target.end(id)
        table.note(f"Ends for {target.name}: {', '.join(cured)}", target)
    give(fight, table, target, card.statuses)


def give(fight: IllevarFight, table: Table, target: Creature, statuses: Sequence[Status]) -> None:
    """Give a card's statuses to a target that is still up."""
    if statuses and target.left["hp"]:
        for status in statuses:
            gain(fight, target, status)
        table.note(f"{target.name} gains {', '.join(map(str, statuses))}", target)


def gain(fight: IllevarFight, target: Creature, status: Status) -> None:
    """Give the target a status. If it has that status already, the higher N is kept."""
    if status.n >= target.statuses.get(status.name, 0):
        target.end(status.name)
        target.statuses[status.name] = status.n
        target.amounts |= {} if status.amount is None else {status.name: status.amount}
        if target.id == fight.active_id and status.name not in target.fresh:
            target.fresh += (status.name,)


def _shakes_off(table: Table, who: Creature, status: rules.StatusId) -> bool:
    """Roll N d10 against a status, and return whether every die is at least N + 1."""
    n = min(who.status(status).n, rules.MAX_N)
    title, detail = f"{who.name} rolls against {status} {n}: die", f"Each needs {n + 1} or more."
    faces = [
        table.roll(PlainRoll(who, status, status, 10, title=f"{title} {nth} of {n}", detail=detail))
        for nth in range(1, n + 1)
    ]
    shaken = all(rules.shakes_off(face, n) for face in faces)
    outcome = "shaken off" if shaken else "it holds"
    table.note(f"{status} {n}: {', '.join(map(str, faces))}: {outcome}")
    return shaken


def start_turn(fight: IllevarFight, table: Table, combatant: Creature) -> None:
    """Resolve the statuses that affect the turn. Freeze and Stun can cost it the action."""
    combatant.turn = min(combatant.turn + 1, LARGEST)
    table.note(f"Turn {combatant.turn}" if fight.is_solo else "")
    if combatant.has("Freeze") or (
        combatant.has("Stun") and not _shakes_off(table, combatant, "Stun")
    ):
        combatant.done["action"] = 1
        table.note(f"{combatant.name} loses the action")
    if fight.options.roll_against_all:
        held = filter(combatant.has, rules.CAN_BE_SHRUGGED)
        combatant.shrugged = tuple(
            status for status in held if _shakes_off(table, combatant, status)
        )


def end_turn(table: Table, who: Creature) -> None:
    """Apply Poison, then Regen, and then count every status down."""
    if poison := who.amount("Poison"):
        table.note(f"Poison: {poison} damage", who)
        wound(table, who, poison)
    if regen := who.amount("Regen"):
        table.note(f"Regen: {regen} HP", who)
        who.change(table, "hp", regen)
    falling = {status: n for status, n in who.statuses.items() if n and status not in who.fresh}
    for status, n in falling.items():
        who.statuses[status] -= 1
        if n == 1:
            who.end(status)
    falls = (f"{name} {n} → {n - 1}" if n > 1 else f"{name} ends" for name, n in falling.items())
    table.note(" · ".join(falls), who)
    who.fresh = who.shrugged = ()

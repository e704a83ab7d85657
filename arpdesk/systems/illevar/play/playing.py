"""Playing a card, and the statuses that follow."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import TypeAlias

from arpdesk.core.sheet import Source, Value
from arpdesk.core.text import signed
from arpdesk.engine.fight import Fight
from arpdesk.engine.rules import Odds
from arpdesk.engine.table import Question, Table
from arpdesk.systems.illevar import rules
from arpdesk.systems.illevar.build.derive import to_hit
from arpdesk.systems.illevar.content import Playable, Status
from arpdesk.toolkit.pool_combat import PoolCombatant


@dataclass(slots=True, kw_only=True)
class Player(PoolCombatant):
    initiative: int | None = None
    amounts: dict[str, int] = field(default_factory=dict)  # of statuses whose card gives one
    fresh: tuple[str, ...] = ()  # gained in its own turn, so they do not fall in it
    shrugged: tuple[str, ...] = ()  # for this turn

    def has(self, status: str) -> bool:
        return status in self.statuses and status not in self.shrugged

    def amount(self, status: str) -> int:
        usual = rules.FREEZE if status == "Freeze" else self.statuses.get(status, 0)
        return self.amounts.get(status, usual) if self.has(status) else 0

    def end(self, status: str) -> None:
        self.statuses.pop(status, None)
        self.amounts.pop(status, None)


Battle: TypeAlias = Fight[Player]


def damage_of(die: int, card: Playable, attacker: Player, target: Player) -> Value:
    return softened(_dealt(die, card, attacker), target)


def _dealt(die: int, card: Playable, attacker: Player) -> Value:
    """Return the damage before the target's armor and statuses change it."""
    damage = Value("", [Source("on the d10", die)])
    damage.add(card.name, card.damage or 0)
    damage.add("Brawn", attacker.amount("Brawn"))
    damage.add("its own Weak", -attacker.amount("Weak"))
    return damage


def softened(dealt: Value, target: Player) -> Value:
    damage = Value("", list(dealt.sources))
    for status in ("Weak", "Freeze"):
        damage.add(status, target.amount(status))
    damage.add("armor", -target.stat("reduction"))
    damage.add("Defense", -target.amount("Defense"))
    damage.add("as damage stops at 0", max(0, -damage.value))
    return damage


def odds(attacker: Player, card: Playable, target: Player) -> Odds:
    hit = rules.chance(
        to_hit(card, attacker.stats.sheet.attributes).value, target.stat("hit_score")
    )
    losses = (
        min(damage_of(die, card, attacker, target).value, target.left["hp"]) for die in range(1, 11)
    )
    return Odds.of((loss, hit * Fraction(1, 10)) for loss in losses)


def check(
    table: Table, who: Player, what: str, bonus: Value, number: int, *against: Player
) -> bool:
    """Roll a check. `against` is the combatant whose number it must reach, if there is one."""
    question = Question(
        f"{who.name} rolls: {what}", f"d10{signed(bonus.value)} against {number}. A 1 fails."
    )
    die = table.die(who, what, 10, lambda: question)
    total = Value("", [Source("on the d10", die), *bonus.sources])
    passed = rules.passes(die, bonus.value, number)
    outcome = "passes" if passed else "fails"
    table.note(
        lambda: f"{total.explanation} = {total.text} against {number}: {outcome}",
        *against,
        public=lambda: f"{total.explanation} = {total.text}: {outcome}",
    )
    return passed


def wound(table: Table, target: Player, damage: int) -> None:
    if target.change(table, "hp", -damage):
        target.end("Freeze")
        if not target.left["hp"]:
            target.statuses, target.amounts = {}, {}
            table.note(lambda: f"{target.name} is out of the fight", target)


def _attack(table: Table, actor: Player, card: Playable, target: Player) -> bool:
    """Whether it hit."""
    bonus = to_hit(card, actor.stats.sheet.attributes)
    if not check(table, actor, "attack", bonus, target.stat("hit_score"), target):
        return False
    question = Question(f"{actor.name} rolls damage on {target.name}")
    dealt = _dealt(table.die(actor, "damage", 10, lambda: question), card, actor)
    damage = softened(dealt, target)
    table.note(
        lambda: f"Damage to {target.name}: {damage.explanation} = {damage.text}",
        target,
        public=lambda: f"Damage to {target.name}: {dealt.explanation} = {dealt.text}",
    )
    table.hit(actor, target)
    wound(table, target, damage.value)
    return True


def play(fight: Battle, table: Table, actor: Player, card: Playable, target: Player) -> None:
    if card.damage is not None and not _attack(table, actor, card, target):
        return
    target.change(table, "hp", card.heals)
    target.change(table, "ability_points", card.restores)
    cured = [name for name in card.cures if name in target.statuses]
    for name in cured:
        target.end(name)
    table.note(lambda: f"Ends for {target.name}: {', '.join(cured)}" * bool(cured), target)
    if card.statuses and target.left["hp"]:
        for status in card.statuses:
            gain(fight, target, status)
        table.note(lambda: f"{target.name} gains {', '.join(map(str, card.statuses))}", target)


def gain(fight: Battle, target: Player, status: Status) -> None:
    """Applied again, a status keeps the higher N."""
    if status.n >= target.statuses.get(status.name, 0):
        target.end(status.name)
        target.statuses[status.name] = status.n
        target.amounts |= {} if status.amount is None else {status.name: status.amount}
        target.fresh += (status.name,) * (target.id == fight.active_id)


def shakes_off(table: Table, who: Player, status: str) -> bool:
    """Every one of N d10 must be at least N + 1."""
    n = who.statuses[status]

    def roll(nth: int) -> int:
        title = f"{who.name} rolls against {status} {n}: die {nth} of {n}"
        return table.die(who, status, 10, lambda: Question(title, f"Each needs {n + 1} or more."))

    faces = [roll(nth) for nth in range(1, n + 1)]
    shaken = all(rules.shakes_off(face, n) for face in faces)
    table.note(
        lambda: (
            f"{status} {n}: {', '.join(map(str, faces))}: {'shaken off' if shaken else 'it holds'}"
        )
    )
    return shaken


def start_turn(fight: Battle, table: Table, who: Player) -> None:
    if who.has("Freeze") or (who.has("Stun") and not shakes_off(table, who, "Stun")):
        who.done["action"] = 1
        table.note(lambda: f"{who.name} loses the action")
    if fight.options.roll_against_all:
        held = [status for status in ("Poison", "Silence", "Weak") if who.has(status)]
        who.shrugged = tuple(status for status in held if shakes_off(table, who, status))


def end_turn(table: Table, who: Player) -> None:
    """Poison, Regen, then the countdown."""
    if poison := who.amount("Poison"):
        table.note(lambda: f"Poison: {poison} damage", who)
        wound(table, who, poison)
    if regen := who.amount("Regen"):
        table.note(lambda: f"Regen: {regen} HP", who)
        who.change(table, "hp", regen)
    for status, n in list(who.statuses.items()):
        if n and status not in who.fresh:
            who.statuses[status] -= 1
            if n == 1:
                who.end(status)
    who.fresh = who.shrugged = ()

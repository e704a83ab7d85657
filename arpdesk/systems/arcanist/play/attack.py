"""An attack: the defence is declared, both roll, and damage follows."""

from dataclasses import dataclass
from typing import Literal

from arpdesk.core.errors import Refusal
from arpdesk.core.text import percent, signed
from arpdesk.engine.prompts import Choice, PlainRoll, Prompt, Question
from arpdesk.engine.table import Table
from arpdesk.systems.arcanist.build.attacks import GRAPPLE, Attack
from arpdesk.systems.arcanist.build.state import GRAPPLED, UNAWARE, Penalty
from arpdesk.systems.arcanist.play import numbers, wounding
from arpdesk.systems.arcanist.play.fighter import ArcanistFight, Fighter
from arpdesk.systems.arcanist.play.numbers import Shot
from arpdesk.systems.arcanist.play.rolling import Attempt, is_critical, roll_under
from arpdesk.toolkit.ledger import MAX_STATUSES

Outcome = Literal["lands", "blocked", "avoided", "countered"]


@dataclass
class Defend(Prompt[Fighter, str]):
    """Asks which defence the target of an attack declares. The empty answer declares none."""

    id = name = "defence"
    who: Fighter
    attack: Attack
    equal_succeeds: bool

    def question(self) -> Question[str]:
        who, is_area = self.who, "area" in self.attack.marks
        chances = {
            id: numbers.to_defend(who, id).chance(self.equal_succeeds)
            for id in numbers.defences(who, self.attack)
        }
        choices = [
            Choice(id, f"{id.title()} {percent(chance)}, {signed(numbers.penalty_of(who, id))}")
            for id, chance in chances.items()
        ]
        sure = (id for id in chances if not (id == "dodge" and is_area))
        best = max(sure, key=lambda id: (chances[id], id != "block"), default="")
        title = f"How does {who.name} defend against {self.attack.name}?"
        detail = "Each is shown with its chance, and its penalty to attacks."
        detail += " A dodge helps only if a step leaves the area." if is_area else ""
        standing = {"never": "", "always": best}
        return Question(title, detail, choices, Choice("", "Not at all"), standing)


def strike(
    fight: ArcanistFight, table: Table, actor: Fighter, attack: Attack, target: Fighter, shot: Shot
) -> None:
    """Play one attack on one target, from the declared defence to the wounds."""
    if not (attempt := numbers.to_hit(actor, attack, shot)):
        table.note(f"{target.name} is in full cover, and cannot be hit", target)
        table.remark("", "In full cover", "Attack")
        return
    defence = ""
    if target.is_up and UNAWARE not in target.statuses:
        defence = table.ask(Defend(target, attack, fight.options.equal_succeeds))
        declare(fight, table, target, defence, actor.id)
    with wounding.straining(fight, table, target, acts=bool(defence)):
        if _hits(fight, table, attack, attempt):
            _follow_hit(fight, table, actor, attack, target, defence)


def call_out(
    fight: ArcanistFight, table: Table, actor: Fighter, attack: Attack, shot: Shot, stopped: bool
) -> None:
    """Play an attack on someone at the table. With `stopped`, their defence has worked."""
    if not (attempt := numbers.to_hit(actor, attack, shot)):
        raise Refusal(f"{attack.name} cannot hit a target in full cover.")
    if not _hits(fight, table, attack, attempt) or stopped:
        table.announce(f"{attack.name} does not land")
    elif attack.id == GRAPPLE:
        table.announce("A hold, unless they dodge or parry")
    else:
        damage = f"{_roll_damage(table, actor, attack)} damage" if attack.dice else "no damage"
        table.announce(f"A hit for {', '.join([damage, attack.skill, *attack.marks])}")
        table.note(attack.note, private=True)


def _hits(fight: ArcanistFight, table: Table, attack: Attack, attempt: Attempt) -> bool:
    total = roll_under(fight, table, "attack", attempt, may_buy=True)
    if total and attack.skill != "cast" and is_critical(attempt.who, total):
        table.note("A critical! The GM says what it does")
    return bool(total)


def _follow_hit(
    fight: ArcanistFight,
    table: Table,
    actor: Fighter,
    attack: Attack,
    target: Fighter,
    defence: str,
) -> None:
    outcome = defend(fight, table, target, defence)
    if outcome == "countered" and (counter := counter_attack(target)):
        table.heading(f"A critical parry: {target.name} strikes back", target, actor)
        strike(fight, table, target, counter, actor, Shot.between(target, actor))
    elif outcome == "lands" and attack.id == GRAPPLE:
        target.statuses[GRAPPLED], target.held_by = 0, actor.id
        target.givers[GRAPPLED] = "" if actor.hidden else actor.name
        table.hit(actor, target)
        table.note(f"{target.name} is grappled", target)
    elif outcome in ("lands", "blocked"):
        damage = _roll_damage(table, actor, attack) if attack.dice else 0
        table.note(attack.note, private=True)
        table.hit(actor, target)
        blocked = outcome == "blocked"
        wounding.take_damage(fight, table, target, damage, attack.skill, blocked, actor)


def declare(fight: ArcanistFight, table: Table, who: Fighter, defence: str, attacker: str) -> None:
    """Pay the penalty of a defence, if there is one. It is paid even if the attack then misses."""
    if defence:
        amount, parried = numbers.penalty_of(who, defence), attacker if defence == "parry" else ""
        if len(who.penalties) < MAX_STATUSES:  # by then, no attack can succeed
            who.penalties.append(Penalty(defence, amount, parried, who is fight.active))
        total = signed(sum(each.amount for each in who.penalties))
        table.note(f"{who.name} will {defence}, and so attacks at {total}", who)


def defend(
    fight: ArcanistFight, table: Table, who: Fighter, defence: str, modifier: int = 0
) -> Outcome:
    """Roll the declared defence against a hit, if there is one, and return what comes of it."""
    if not defence:
        return "lands"
    attempt = numbers.to_defend(who, defence).plus(modifier)
    if (total := roll_under(fight, table, defence, attempt)) is None:
        return "lands"
    if defence == "block" and not is_critical(who, total):
        return "blocked"
    how = {"block": "A critical block stops it all", "dodge": f"{who.name} steps 1 m aside"}
    table.note(how.get(defence, "It does not land"), who)
    return "countered" if defence == "parry" and is_critical(who, total) else "avoided"


def counter_attack(who: Fighter) -> Attack | None:
    """Return what someone strikes back with after a critical parry."""
    return next((each for each in who.attacks if each.skill == "melee" and not each.limit), None)


def _roll_damage(table: Table, attacker: Fighter, attack: Attack) -> int:
    words = f"{attacker.name} rolls damage", attack.damage
    rolled = table.roll(PlainRoll(attacker, "damage", "damage", attack.sides, attack.dice, *words))
    damage = max(0, rolled + attack.bonus)
    bonus = f" {signed(attack.bonus)} = {damage}" if attack.bonus else ""
    table.note(f"Damage: {attack.dice}d{attack.sides} ({rolled}){bonus}")
    table.remark(f"= {damage}" if bonus else "")
    return damage

"""An attack, from the roll to the wound."""

from collections.abc import Mapping, Sequence

from arpdesk.core.records import record
from arpdesk.core.text import number, signed
from arpdesk.engine.prompts import Offer, Opportunity, Question, Roll
from arpdesk.engine.table import Table
from arpdesk.systems.arpijia.build.sheet import life_text
from arpdesk.systems.arpijia.content.effects import is_attack_damage
from arpdesk.systems.arpijia.play import (
    abilities,
    calling_out,
    conditions,
    defence,
    hitting,
    resolving,
    rolls,
)
from arpdesk.systems.arpijia.play.creature import ArpijiaFight, Creature
from arpdesk.systems.arpijia.play.events import ATTACK_ROLL, AttackRolled, CriticalHit, HitLanded
from arpdesk.systems.arpijia.play.hitting import Cause, Verdict
from arpdesk.systems.arpijia.play.stats import Technique
from arpdesk.systems.arpijia.play.strike import Blow, Strike


@record
class AttackRoll(Roll[Creature]):
    """The attacker's d20 against one target."""

    id, name, sides = "attack_roll", "attack roll", 20
    column = ATTACK_ROLL
    who: Creature
    strike: Strike

    def question(self) -> Question[int]:
        strike = self.strike
        bonus, evasion = hitting.total_of(strike.to_hit()), strike.target.stat("evasion")
        title = f"{self.who.name} rolls {strike.technique.ability.name} at {strike.target.name}"
        if strike.target.is_stand_in:
            return Question(title, f"d20 {signed(bonus)}")
        needs = rolls.needs(evasion + 1 - bonus)
        return Question(title, f"d20 {signed(bonus)} against Evasion {number(evasion)}: {needs}.")


@record
class Doubling(Opportunity):
    """The GM may reverse whether a critical hit is doubled."""

    id = "doubling"
    target: Creature
    is_doubled: bool

    def offers(self) -> list[Offer]:
        label = f"{'Do not double' if self.is_doubled else 'Double'} on {self.target.name}"
        return [Offer(f"double {self.target.id}", label)]


def attack(
    fight: ArpijiaFight,
    table: Table,
    attacker: Creature,
    technique: Technique,
    targets: Sequence[Creature],
    extra_ap: int,
    how: Mapping[str, str] | None = None,
) -> None:
    abilities.pay(table, attacker, technique, targets, extra_ap)
    for target in table.each(targets):
        strike = Strike(attacker, technique, target, extra_ap)
        if target.is_stand_in:
            _call_out(fight, table, strike, how or {})
        elif attacker.body.life == "up":
            _roll_to_hit(fight, table, strike)
    if attacker.conditions:
        conditions.count_down(table, attacker, "next_attack")


def _roll_to_hit(fight: ArpijiaFight, table: Table, strike: Strike) -> None:
    attacker, target = strike.attacker, strike.target
    [natural] = rolls.own_dice(table, AttackRoll(attacker, strike))
    abilities.respond(fight, table, (attacker, target))
    if _is_still_on(table, strike):
        strike.total = natural + strike.blow().bonus + target.stat("exposed")
        defend(fight, table, strike, natural)


def defend(fight: ArpijiaFight, table: Table, strike: Strike, natural: int) -> None:
    """The total must beat passive Evasion and any Evasion Roll. Then Instants may cut in again."""
    total, target = strike.total, strike.target
    to_beat = target.stat("evasion")
    table.emit(AttackRolled, strike, natural, total > to_beat)
    if total <= to_beat:
        return
    if (evasion_roll := defence.evade(fight, table, strike, natural)) is not None:
        if total <= evasion_roll:
            return
        to_beat = max(to_beat, evasion_roll)
    abilities.respond(fight, table, (strike.attacker, target), strike)
    if not _is_still_on(table, strike):
        return
    if (evasion := target.stat("evasion")) > to_beat:
        to_beat = evasion
    if total <= to_beat:
        missed = f"{total} now misses {target.name}'s Evasion"
        table.note(f"{missed} {to_beat}", target, public=missed)
        table.remark("", "Now a miss", ATTACK_ROLL)
        return
    blow = strike.blow()
    verdict = hitting.judge(natural, total - to_beat, blow.critical_range, fight.options)
    if verdict.critical:
        is_natural = natural >= 20 - blow.critical_range
        verdict = _critical(table, strike, verdict, natural if is_natural else 0, total - to_beat)
    _hit(fight, table, strike, blow, verdict)


def _call_out(fight: ArpijiaFight, table: Table, strike: Strike, how: Mapping[str, str]) -> None:
    """Attack someone at the table. The GM says whether it hits, if that matters to the sheet."""
    natural = rolls.d20(table, AttackRoll(strike.attacker, strike))
    outcome, verdict = calling_out.announce(fight, table, strike, natural, how)
    if outcome != "miss":
        _follow_up(fight, table, strike, verdict)
    if outcome == "dropped":
        resolving.fire(fight, table, strike.attacker, "dropped", strike.target)


def _is_still_on(table: Table, strike: Strike) -> bool:
    """An Instant, or the GM while a question stood open, may have ended the attack."""
    target = strike.target
    if strike.attacker.body.life == "up" and not target.fled:
        return True
    table.note(f"The attack on {target.name} comes to nothing")
    return False


def _critical(table: Table, strike: Strike, verdict: Verdict, face: int, margin: int) -> Verdict:
    """Let the GM reverse the doubling. `face` is 0 if only the margin made the hit critical."""
    is_reversed = bool(table.offer(Doubling(strike.target, verdict.doubled)))
    if is_reversed:
        verdict = Verdict(True, not verdict.doubled)
    table.emit(CriticalHit, strike, face, margin, verdict.doubled, is_reversed)
    return verdict


def _hit(fight: ArpijiaFight, table: Table, strike: Strike, blow: Blow, verdict: Verdict) -> None:
    attacker, target, life = strike.attacker, strike.target, strike.target.body.life
    table.emit(HitLanded, strike, verdict)
    if dealt := strike.harms(blow, verdict):
        harms = resolving.multiply(table, target, dealt)
        pieces = defence.pieces_hit(fight, table, strike, harms)
        resolving.land(fight, table, target, harms, pieces, attacker)
    if life == "dying" and fight.options.hits_add_dying:
        target.body.set_dying_points(target.body.dying_points + 1)
        table.note(f"{target.name}: {life_text(target.body.life, target.body.dying_points)}")
    _follow_up(fight, table, strike, verdict)
    if target.body.life != life:
        abilities.credit_drop(fight, table, attacker, target, life == "up")


def _follow_up(fight: ArpijiaFight, table: Table, strike: Strike, verdict: Verdict) -> None:
    """Resolve the attack's other effects, then the attacker's triggers, and then the target's."""
    attacker, target = strike.attacker, strike.target
    if effects := strike.technique.other_effects:
        cause = Cause.of(strike.technique.ability.name, attacker)
        resolving.resolve(fight, table, cause, effects, target, verdict.doubled)
    if not (attacker.current.events or target.current.events):  # neither has a trigger
        return
    for event in verdict.events:
        for cause, triggered in hitting.triggered(attacker, event):
            rest = [effect for effect in triggered if not is_attack_damage(effect)]
            resolving.resolve(fight, table, cause, rest, target)
    if target.body.life == "up" and target.side != attacker.side:
        resolving.fire(fight, table, target, "was_hit", attacker)

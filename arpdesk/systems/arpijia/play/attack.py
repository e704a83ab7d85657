"""An attack, from the roll to the wound."""

from collections.abc import Mapping, Sequence

from arpdesk.core.records import record
from arpdesk.core.text import number, signed
from arpdesk.engine.prompts import Offer, PlainOffers, Question, Roll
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
from arpdesk.systems.arpijia.play.events import ATTACK_ROLL, AttackRolled, HitLanded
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
    conditions.after_attack(table, attacker)


def _roll_to_hit(fight: ArpijiaFight, table: Table, strike: Strike) -> None:
    natural = rolls.d20(table, AttackRoll(strike.attacker, strike))
    abilities.respond(fight, table, (strike.attacker, strike.target))
    if blow := _blow_if_still_on(fight, table, strike):
        strike.total = natural + blow.bonus
        defend(fight, table, strike, blow, natural)


def defend(fight: ArpijiaFight, table: Table, strike: Strike, blow: Blow, natural: int) -> None:
    """The total must beat passive Evasion and any Evasion Roll. Then Instants may cut in again."""
    total, target, involved = strike.total, strike.target, (strike.attacker, strike.target)
    table.emit(AttackRolled(strike, natural, total > blow.evasion))
    if total <= (to_beat := blow.evasion):
        return
    if (evasion_roll := defence.evade(fight, table, strike, natural)) is not None:
        if total <= evasion_roll:
            return
        to_beat = max(to_beat, evasion_roll)
    abilities.respond(fight, table, involved, strike)
    if not (still_on := _blow_if_still_on(fight, table, strike)):
        return
    if total <= (to_beat := max(to_beat, (blow := still_on).evasion)):
        missed = f"{total} now misses {target.name}'s Evasion"
        table.note(f"{missed} {to_beat}", target, public=missed)
        table.remark("", "Now a miss", ATTACK_ROLL)
        return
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


def _blow_if_still_on(fight: ArpijiaFight, table: Table, strike: Strike) -> Blow | None:
    """An Instant, or the GM while a question stood open, may have ended the attack."""
    target = strike.target
    if strike.attacker.body.life == "up" and not target.fled and fight.get(target.id):
        return strike.blow()
    table.note(f"The attack on {target.name} comes to nothing")
    return None


def _critical(table: Table, strike: Strike, verdict: Verdict, face: int, margin: int) -> Verdict:
    """Let the GM reverse the doubling. `face` is 0 if only the margin made the hit critical."""
    target = strike.target
    label = f"{'Do not double' if verdict.doubled else 'Double'} on {target.name}"
    is_reversed = bool(table.offer(PlainOffers("doubling", [Offer(f"double {target.id}", label)])))
    doubled = verdict.doubled != is_reversed
    result = ", doubled" if doubled else ", not doubled" if is_reversed else ""
    result += " by the GM" if is_reversed else ""
    why = f"natural {face}" if face else f"{margin} above the number to beat"
    if result or not strike.attacker.is_stand_in:  # what else a stand-in's does is the GM's
        table.note(f"Critical: {why}{result}", target, public="" if face else f"Critical{result}")
    return Verdict(True, doubled)


def _hit(fight: ArpijiaFight, table: Table, strike: Strike, blow: Blow, verdict: Verdict) -> None:
    attacker, target, life = strike.attacker, strike.target, strike.target.body.life
    table.emit(HitLanded(strike, verdict))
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
    for event in verdict.events:
        for cause, triggered in hitting.triggered(attacker, event):
            rest = [effect for effect in triggered if not is_attack_damage(effect)]
            resolving.resolve(fight, table, cause, rest, target)
    if target.body.life == "up" and target.side != attacker.side:
        resolving.fire(fight, table, target, "was_hit", attacker)

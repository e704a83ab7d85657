"""The words for an attack on someone at the table, such as "17 to hit, 50 Blade"."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from arpdesk.core.text import number
from arpdesk.engine.prompts import Choice, PlainPrompt, Question
from arpdesk.engine.table import Table
from arpdesk.systems.arpijia.content.effects import Event, is_attack_damage
from arpdesk.systems.arpijia.play import hitting
from arpdesk.systems.arpijia.play.creature import ArpijiaFight
from arpdesk.systems.arpijia.play.events import HitLanded, d20_text, damage_words
from arpdesk.systems.arpijia.play.hitting import CRITICAL_MARGIN, Verdict
from arpdesk.systems.arpijia.play.stand_ins import stand_in
from arpdesk.systems.arpijia.play.strike import Strike

STATES = {"injured": "injured", "half_health": "at half Health or less"}


def announce(
    fight: ArpijiaFight, table: Table, strike: Strike, natural: int, how: Mapping[str, str]
) -> tuple[str, Verdict]:
    """Say the attack aloud, and return what the GM made of it, with the kind of hit."""
    verdict, wide = (_verdict(fight, strike, natural, margin) for margin in (0, CRITICAL_MARGIN))
    table.note(d20_text(natural, strike.to_hit()))
    table.emit(HitLanded, strike, verdict)
    said = _words(strike, natural, verdict)
    table.announce(said + (f", critical on a natural {natural}" if verdict.critical else ""))
    if _words(strike, natural, wide) != said:
        widely = damage_words(strike.attacker, strike.harms(strike.blow(), wide))
        table.note(f"If it beats the number by {CRITICAL_MARGIN}: {widely}")
    for state, other in [] if "target" in how else variants(strike):
        now = _verdict(fight, other, natural, 0)
        table.note(f"If the target is {STATES[state]}: {_words(other, natural, now, in_all=True)}")
    outcome = how.get("outcome") or _ask(table, strike, verdict)
    table.note("It misses" if outcome == "miss" else "")
    return outcome, wide if outcome == "critical" else verdict


def variants(strike: Strike) -> Iterator[tuple[str, Strike]]:
    """Yield the attack against a target in each state that makes a further difference to it."""

    def numbers(each: Strike) -> object:
        blow = each.blow()
        return blow.bonus, blow.critical_range, each.harms(blow, hitting.ORDINARY)

    last = strike
    for state in STATES if strike.attacker.current.attacks_vary else ():
        other = replace(strike, target=stand_in(strike.attacker, strike.target.name, state))
        if numbers(other) != numbers(last):
            yield state, (last := other)


def _verdict(fight: ArpijiaFight, strike: Strike, natural: int, margin: int) -> Verdict:
    return hitting.judge(natural, margin, strike.blow().critical_range, fight.options)


def _words(strike: Strike, natural: int, verdict: Verdict, in_all: bool = False) -> str:
    harms = strike.harms(blow := strike.blow(), verdict)
    parts = [f"{number(natural + blow.bonus)} to hit", damage_words(strike.attacker, harms)]
    total = f" ({sum(harm.amount for harm in harms)} in all)" if in_all and harms[1:] else ""
    return ", ".join(filter(None, parts)) + total


def _ask(table: Table, strike: Strike, verdict: Verdict) -> str:
    """Ask for as much of the outcome as has an effect. An attack with none asks nothing."""
    attacker = strike.attacker

    def follows(event: Event) -> bool:
        effects = (each for _, own in hitting.triggered(attacker, event) for each in own)
        return any(event == "dropped" or not is_attack_damage(effect) for effect in effects)

    choices = [Choice("hit", "It hit")]
    if follows("critical") and not verdict.critical:
        choices.append(Choice("critical", f"It hit by {CRITICAL_MARGIN} or more"))
    if follows("dropped"):
        choices.append(Choice("dropped", "It hit, and the target dropped"))
    if not (choices[1:] or strike.technique.other_effects or any(map(follows, verdict.events))):
        return "hit"
    question = Question("Did it hit?", "", [*choices, Choice("miss", "It missed")])
    return table.ask(PlainPrompt(attacker, "did_it_hit", "attack", question))

"""The exact odds of an attack."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction

from arpdesk.core.text import look_up, percent, signed
from arpdesk.engine.odds import Odds, choices_of, whole_choice
from arpdesk.systems.arpijia import rules
from arpdesk.systems.arpijia.build.attacks import PLAIN_ATTACK
from arpdesk.systems.arpijia.build.character import ArpijiaOptions, Hero
from arpdesk.systems.arpijia.play import hitting
from arpdesk.systems.arpijia.play.creature import Creature
from arpdesk.systems.arpijia.play.hitting import Verdict, total_of
from arpdesk.systems.arpijia.play.stats import Technique

D20 = range(1, 21)
EXTRA_AP = range(100)


def verdicts(
    options: ArpijiaOptions,
    attacker: Creature,
    attack: Technique,
    target: Creature,
    extra_ap: int,
    evade: int | None,
) -> dict[Verdict, Fraction]:
    """Return the chance of each kind of hit. `evade` is the extra AP on an Evasion Roll, if any."""
    bonus = total_of(hitting.to_hit(attacker, attack, target, extra_ap))
    critical_range, passive = attacker.stat("critical", target), target.stat("evasion")
    to_beat = [passive]
    if evade is not None and target.can_evade and target.notices(attacker):
        evasion_bonus = total_of(hitting.to_evade(target, evade))
        to_beat = [max(passive, natural + evasion_bonus) for natural in D20]
    ways = Counter(
        hitting.judge(natural, natural + bonus - number, critical_range, options)
        for natural in D20
        for number in to_beat
        if natural + bonus > number
    )
    return {verdict: Fraction(count, 20 * len(to_beat)) for verdict, count in ways.items()}


def odds(
    options: ArpijiaOptions,
    attacker: Creature,
    attack: Technique,
    target: Creature,
    extra_ap: int = 0,
    evade: int | None = None,
) -> Odds:
    hits = []
    for verdict, chance in verdicts(options, attacker, attack, target, extra_ap, evade).items():
        dealt = hitting.hit_harms(attacker, attack, target, extra_ap, verdict)
        harms = hitting.after_multipliers(target, dealt)
        places = [(hitting.without_a_location(options), 20)]
        if hitting.needs_a_location(options, target, harms):
            places = [((slot,), len(faces)) for slot, faces in rules.HIT_LOCATIONS.items()]
        for slots, faces in places:
            (body := target.body.copy()).suffer(harms, slots)
            hits.append((target.body.health - body.health, chance * faces / 20))
    return Odds.of(hits)


def preview(
    options: ArpijiaOptions, attacker: Creature, attack: Technique, target: Creature, extra_ap: int
) -> dict[str, str]:
    unopposed = odds(options, attacker, attack, target, extra_ap)
    evaded = verdicts(options, attacker, attack, target, extra_ap, evade=0)
    harms = hitting.after_multipliers(
        target, hitting.stacked_harms(attacker, attack, target, extra_ap)
    )
    drop = unopposed.loss.get(target.body.health, Fraction(0))
    could_evade = target.ap and target.can_evade and target.notices(attacker)
    return {
        "Extra AP": str(extra_ap),
        "Roll a d20 at": signed(total_of(hitting.to_hit(attacker, attack, target, extra_ap))),
        "Chance to hit": percent(unopposed.hit),
        "… if it evades for 1 AP": percent(sum(evaded.values(), Fraction(0)))
        if could_evade
        else "–",
        "Damage": str(sum(harm.amount for harm in harms)),
        "Chance to drop it": percent(drop) if target.is_up else "–",
    }


def between(
    attacker: Hero, target: Hero, choices: Mapping[str, str], options: ArpijiaOptions
) -> Odds:
    """Return the odds of the attack that the choices of `arpdesk odds` describe."""
    chosen = choices_of(choices, "stack", "evade")
    usual = attacker.block.attacks[0].name if attacker.block else PLAIN_ATTACK.name
    creature, technique = _armed(Creature.of(attacker), chosen.get("attack", usual))
    evade = whole_choice(chosen, "evade", EXTRA_AP) if "evade" in chosen else None
    return odds(
        options,
        creature,
        technique,
        Creature.of(target),
        whole_choice(chosen, "stack", EXTRA_AP),
        evade,
    )


def _armed(creature: Creature, name: str) -> tuple[Creature, Technique]:
    """Find an attack, made with the first weapon. A weapon's name means its plain attack."""
    stats = creature.stats
    if stats.hero.block:
        attacks = [each for each in stats.techniques.values() if each.is_attack]
        lines = {
            key: each for each in attacks[::-1] for key in (each.ability.name, each.ability.id)
        }
        return creature, look_up(name, lines, "attack")
    first = stats.in_hand or tuple(stats.weapons)[:1]
    named: dict[str, tuple[tuple[str, ...], str]] = {"Bare hands": ((), PLAIN_ATTACK.id)}
    for id, weapon in stats.weapons.items():
        named[weapon.name] = named[weapon.id] = ((id,), PLAIN_ATTACK.id)
    for technique in (t for t in stats.holding(first).techniques.values() if t.is_attack):
        ability = technique.ability
        named[ability.name] = named[ability.id] = (first, ability.id)
    in_hand, attack = look_up(name, named, "attack")
    creature.set_stats(stats.holding(in_hand))
    return creature, next(t for t in creature.stats.techniques.values() if t.ability.id == attack)

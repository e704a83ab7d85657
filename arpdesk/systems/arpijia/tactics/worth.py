"""What effects are worth to a tactic, in points of damage. These are rules of thumb, not rules.

Each list of effects is turned once into an appraisal, a function that is then cheap to call. Only
the effects are read, so a homebrew ability is valued like any other.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from arpdesk.forecast.tactic import MAX_TARGETS
from arpdesk.systems.arpijia import rules
from arpdesk.systems.arpijia.content.effects import Aid, Damage, Duel, Effect, Grant, Trigger
from arpdesk.systems.arpijia.content.entries import Condition
from arpdesk.systems.arpijia.play import hitting
from arpdesk.systems.arpijia.play.creature import Creature
from arpdesk.systems.arpijia.play.stats import CombatStats
from arpdesk.systems.arpijia.tactics.situation import (
    AP_IN_A_DIE,
    Situation,
    ap_worth,
    durability,
    harm_to,
)

# It is given the situation, the effects' owner and their target. It returns our side's gain.
Appraisal: TypeAlias = Callable[[Situation, Creature, Creature], float]

# What a point of each stat adds to the damage that its bearer deals, or saves of what it takes.
OFFENCE = {"critical": 0.06, "ap_dice": 0.4, "damage": 0.15, "attack_damage": 0.01, "spirit": 0.03}
DEFENCE = {"evade": 0.01, "block": 0.005}
SHARES = {"all": 1.0, "physical": 0.75, "magical": 0.25}  # of all damage. A single type has 0.1
TIMES_A_TURN = {"turn_start": 1.0, "hit": 0.8, "was_hit": 0.8, "critical": 0.25, "dropped": 0.2}
USUAL_TURNS = 1.5  # of a condition that does not run out
SHIELDING_USED = 0.5
MAX_REMEMBERED = 1000


class Parties(NamedTuple):
    """Whose effects these are, and on which sides their owner and their target stand."""

    giver: CombatStats  # whose DM and SM they use
    owner_is_ours: bool
    target_is_ours: bool
    is_triggered: bool = False  # a condition that they give is valued without its triggers


_reliefs: dict[tuple[int, Parties], tuple[Condition, Appraisal]] = {}


def appraisal_of(effects: Iterable[Effect], parties: Parties) -> Appraisal:
    parts = [_aimed(effect, parties) for effect in effects]

    def total(now: Situation, owner: Creature, target: Creature) -> float:
        worth = 0.0
        for part in parts:
            worth += part(now, owner, target)
        return worth

    return parts[0] if len(parts) == 1 else total


def amount_of(aid: Aid, giver: CombatStats) -> int:
    return rules.multiplied(aid.sm, giver.totals["spirit"]) + aid.flat


def _aimed(effect: Effect, parties: Parties) -> Appraisal:
    """Appraise an effect, with its `to` and its `when`."""
    is_own, when = effect.to == "self", effect.when
    if is_own:
        parties = parties._replace(target_is_ours=parties.owner_is_ours)
    plain = _plain(effect, parties)

    def aimed(now: Situation, owner: Creature, target: Creature) -> float:
        return plain(now, owner, owner if is_own else target) if owner.meets(when, target) else 0

    return aimed if is_own or when else plain


def _plain(effect: Effect, parties: Parties) -> Appraisal:
    match effect.do:
        case "damage":
            return _damage(effect, parties)
        case "heal":
            return _healing(amount_of(effect, parties.giver), parties.target_is_ours)
        case "shield":
            return _shielding(amount_of(effect, parties.giver), parties.target_is_ours)
        case "grant":
            return _grant(effect, parties.target_is_ours)
        case "cure":
            return _cure(parties)
        case "duel":
            return _duel(effect, parties)
        case "apply":
            condition = parties.giver.hero.content.get(effect.condition)
            if isinstance(condition, Condition):
                return _new_condition(condition, parties)
            return appraisal_of((), parties)


def _damage(effect: Damage, parties: Parties) -> Appraisal:
    giver, is_ours = parties.giver, parties.target_is_ours
    amount = rules.multiplied(effect.dm, giver.totals["damage"]) + effect.flat
    harms = [giver.harm(amount, effect.type or rules.BARE_HANDS)]

    def worth(now: Situation, _: Creature, who: Creature) -> float:
        [(left, _type, is_magical)] = hitting.after_multipliers(who, harms)
        harm = harm_to(who, 0, left) if is_magical else harm_to(who, left, 0)
        if is_ours:  # no gain is worth dropping a friend
            return -harm * (now.care if harm < durability(who) else 100)
        return harm

    return worth


def _healing(amount: int, is_ours: bool) -> Appraisal:
    def worth(now: Situation, _: Creature, who: Creature) -> float:
        body = who.body
        missing = body.max_health - body.health
        if not (missing and amount):
            return 0
        healed = amount if amount < missing else missing
        if not is_ours:
            return -healed
        if body.life != "up":
            return healed + who.stats.damage_per_turn
        return healed * now.care * (1 if missing >= body.health else 0.5)

    return worth


def _shielding(amount: int, is_ours: bool) -> Appraisal:
    def worth(now: Situation, _: Creature, who: Creature) -> float:
        if (gained := amount - who.body.shielding) <= 0 or who.body.life != "up":
            return 0
        return gained * SHIELDING_USED * (now.care if is_ours else -1)

    return worth


def _grant(effect: Grant, is_ours: bool) -> Appraisal:
    """A point of Willpower is taken to be worth an AP."""

    def worth(now: Situation, _: Creature, who: Creature) -> float:
        if who.body.life != "up":
            return 0
        if effect.pool == "ap":
            held, limit = who.ap, who.ap_limit
        else:
            held, limit = who.willpower, who.stat("willpower")
        gained = max(-held, min(effect.amount, limit - held))
        return gained * (ap_worth(who) if is_ours else -ap_worth(who))

    return worth


def _cure(parties: Parties) -> Appraisal:
    def worth(now: Situation, _: Creature, who: Creature) -> float:
        harmful = (active.condition for active in who.conditions if active.condition.harmful)
        return sum(relief(now, condition, who) for condition in harmful)

    return appraisal_of((), parties) if parties.is_triggered else worth


def relief(now: Situation, condition: Condition, bearer: Creature) -> float:
    """Return the gain if a condition ends. Its giver is taken to be like the foe at hand."""
    parties = Parties(now.foes[0].stats, False, bearer.side == now.actor.side)
    if (key := (id(condition), parties)) not in _reliefs:  # a condition is slow to hash
        if len(_reliefs) == MAX_REMEMBERED:
            _reliefs.clear()
        _reliefs[key] = condition, _bearing(condition, parties)
    return -_reliefs[key][1](now, now.foes[0], bearer)


def _duel(effect: Duel, parties: Parties) -> Appraisal:
    on_a_win = appraisal_of(effect.win, parties)

    def worth(now: Situation, owner: Creature, who: Creature) -> float:
        lead = owner.attribute(effect.attribute) - who.attribute(effect.against)
        return max(0, min(1, 0.475 + lead / 20)) * on_a_win(now, owner, who)

    return worth


def _new_condition(condition: Condition, parties: Parties) -> Appraisal:
    id, borne = condition.id, _bearing(condition, parties)
    escape_ap = condition.escape_ap if condition.escape and condition.harmful else None
    sign = 1 if parties.target_is_ours else -1

    def worth(now: Situation, giver: Creature, who: Creature) -> float:
        if who.body.life != "up" or id in who.current.ids:
            return 0
        gain = borne(now, giver, who)
        if escape_ap is None:
            return gain
        # It may tell only until its bearer pays to be rid of it.
        return sign * max(sign * gain, sign * gain / 3 - escape_ap * ap_worth(who))

    return worth


def _bearing(condition: Condition, parties: Parties) -> Appraisal:
    """Appraise a condition over the turns that it lasts."""
    is_ours, level = parties.target_is_ours, parties.giver.hero.level
    changes = [(modifier.stat, modifier.at_level(level)) for modifier in condition.modifiers]
    offence = sum(OFFENCE.get(stat, 0) * amount for stat, amount in changes)
    offence = -1.2 if condition.incapacitates else max(-1, offence)
    defence = sum(DEFENCE.get(stat, 0) * amount for stat, amount in changes)
    defence += sum(SHARES.get(t.type, 0.1) * (100 - t.percent) / 100 for t in condition.takes)
    to_hit = sum(amount for stat, amount in changes if stat == "hit")
    to_be_hit = sum({"exposed": n, "evasion": -n}.get(stat, 0) for stat, n in changes)
    turns = condition.turns if condition.ends else USUAL_TURNS
    is_for_this_turn = (condition.ends, turns) == ("giver_turn", 1)
    extras = [_trigger(each, parties) for each in condition.triggers if not parties.is_triggered]
    if parties.owner_is_ours and not is_ours:
        extras += [_taunt(parties.giver)] if condition.is_a_taunt else []
        extras += [_ap_dice(condition)] if condition.giver_ap_dice else []

    def worth(now: Situation, giver: Creature, who: Creature) -> float:
        own, other = who.stats, (now.foes[0] if is_ours else now.actor).stats
        dealt, saved = offence, defence
        if to_hit:
            dealt += _more_hits(other.totals["evasion"] - own.usual_bonus, to_hit)
        if to_be_hit:
            saved -= _more_hits(own.totals["evasion"] - other.usual_bonus, to_be_hit)
        dealt *= own.damage_per_turn
        if is_ours:
            is_too_late = is_for_this_turn and who.attacks and dealt > 0
            gain = (0 if is_too_late else dealt) + saved * now.on_a_friend * now.care
        else:
            coming = now.actor.stats.damage_per_turn if who is now.foes[0] else 0
            gain = -dealt - saved * (now.on_a_foe + coming) * 0.7
        for extra in extras:
            gain += extra(now, giver, who)
        if turns == 1:
            return gain
        lives = 1 + 1.5 * who.body.health / (who.body.max_health or 1)  # for so many turns
        return gain * (lives if lives < turns else turns)

    return worth


@lru_cache(maxsize=1024)
def _more_hits(to_beat: int, bonus: int) -> float:
    """Return the share of a turn's damage that a bonus to hit adds.

    Where it turns no miss into a hit, it still tells against Evasion Rolls and for criticals.
    """
    faces = hitting.faces_to_reach(to_beat + 1, bonus) - hitting.faces_to_reach(to_beat + 1, 0)
    return 0.055 * faces + 0.015 * bonus


def _trigger(trigger: Trigger, parties: Parties) -> Appraisal:
    """Appraise one turn of a trigger that the target has."""
    is_ours, is_alone = parties.target_is_ours, trigger.on == "turn_start"
    effects = Parties(parties.giver, is_ours, is_ours == is_alone, is_triggered=True)
    once, times = appraisal_of(trigger.effects, effects), TIMES_A_TURN[trigger.on]

    def worth(now: Situation, _: Creature, who: Creature) -> float:
        other = who if is_alone else now.foes[0] if is_ours else now.actor
        return times * once(now, who, other)

    return worth


def _ap_dice(condition: Condition) -> Appraisal:
    """Its giver's dice count once, however many bear it."""

    def worth(now: Situation, giver: Creature, _: Creature) -> float:
        for foe in now.foes:
            for active in foe.conditions:
                if active.giver == giver.id and active.condition.id == condition.id:
                    return 0
        return AP_IN_A_DIE * condition.giver_ap_dice * now.price

    return worth


def _taunt(taunter: CombatStats) -> Appraisal:
    """Drawing a foe's attacks pays if they fall on someone sturdier, or who gains by a hit."""
    triggers: Sequence[Trigger] = [each for _, each in taunter.triggers.get("was_hit", ())]
    when_hit = [_trigger(each, Parties(taunter, True, True)) for each in triggers]

    def worth(now: Situation, giver: Creature, foe: Creature) -> float:
        if (others := len(now.friends) - 1) < 1:
            return 0
        own, threat = durability(giver), foe.stats.damage_per_turn
        usual = (sum(map(durability, now.friends)) - own) / others
        left = own - threat * min(len(now.foes), MAX_TARGETS) / 2
        gain = threat * (left - usual) / max(1, own, usual)
        for trigger in when_hit:
            gain += trigger(now, giver, giver)
        return gain * others / (others + 1)

    return worth

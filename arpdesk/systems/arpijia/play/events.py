"""What happens in an Arpijia fight, and how the log words it. No rule depends on these words."""

from collections.abc import Iterable, Mapping, Sequence

from arpdesk.core.records import record
from arpdesk.core.sheet import Source, Value
from arpdesk.core.text import number, signed
from arpdesk.engine.table import Event, Log
from arpdesk.systems.arpijia.build.sheet import life_text
from arpdesk.systems.arpijia.content.entries import Condition
from arpdesk.systems.arpijia.play import hitting
from arpdesk.systems.arpijia.play.body import Before, Body, Harm
from arpdesk.systems.arpijia.play.creature import Creature
from arpdesk.systems.arpijia.play.current import ActiveCondition
from arpdesk.systems.arpijia.play.hitting import Cause, Verdict
from arpdesk.systems.arpijia.play.stats import Technique
from arpdesk.systems.arpijia.play.strike import Strike

ATTACK_ROLL = "Attack roll"  # a column in the table of an attack on several


def harms_text(who: Creature, harms: Iterable[Harm]) -> str:
    return " + ".join(f"{harm.amount} {who.stats.words.name(harm.type)}" for harm in harms)


def damage_words(who: Creature, harms: Sequence[Harm]) -> str:
    """Return damage as it is said aloud, as in "99 Blade and 98 Necrotic"."""
    name = who.stats.words.name
    return " and ".join(f"{h.amount} {name(h.type)}" for h in hitting.by_type(harms) if h.amount)


def d20_text(natural: int, bonuses: Iterable[Source]) -> str:
    """Write a roll out, as in "d20 (11) + 4 Hungering Blade + 8 stack = 23"."""
    roll = Value("", [Source("", natural), *(source for source in bonuses if source.amount)])
    return " ".join([f"d20 ({natural})", *roll.terms()[1:], "=", number(roll.value)])


@record
class AbilityUsed(Event):
    """A creature has paid for an attack, an ability or an Instant."""

    actor: Creature
    technique: Technique
    targets: Sequence[Creature]
    ap: int
    extra_ap: int

    def write(self, log: Log) -> None:
        actor, ability = self.actor, self.technique.ability
        others = ", ".join(target.name for target in self.targets if target is not actor)
        aimed = f" {'at' if self.technique.is_attack else 'on'} {others}" if others else ""
        stack = f" + {self.extra_ap} stacked" if self.extra_ap else ""
        willpower = f", {ability.willpower} Willpower" if ability.willpower else ""
        heading = f"{actor.name}: {ability.name}{aimed} · {self.ap} AP{stack}{willpower}"
        log.heading(heading, actor, *self.targets)
        reminders = [
            f"{t.name}: {t.gm}" for t in actor.stats.sheet.traits if ability.id in t.gm_with
        ]
        if text := " ".join(filter(None, [ability.gm, *reminders])):
            log.note(f"For the GM: {text}", private=actor.has_secret_numbers)


@record
class AttackRolled(Event):
    """An attack roll has been compared with the target's passive Evasion."""

    strike: Strike
    natural: int
    hits: bool

    def write(self, log: Log) -> None:
        target = self.strike.target
        own = Source("", target.stats.totals["evasion"])
        evasion = Value("", [own, *target.temporary_sources("evasion")])
        why = f" ({' '.join(evasion.explanation.split())})" if len(evasion.sources) > 1 else ""
        roll = d20_text(self.natural, self.strike.to_hit())
        if self.strike.attacker.is_stand_in:
            roll = number(self.strike.total)
        outcome = f"{roll} {'beats' if self.hits else 'misses'} {target.name}'s Evasion"
        log.note(f"{outcome} {evasion.text}{why}", target, public=outcome)
        total, result = self.strike.total, "Hits" if self.hits else "Misses"
        sum_text = f"{signed(total - self.natural)} = {number(total)}"
        log.remark(sum_text, f"{result} Evasion {evasion.text}", ATTACK_ROLL)


@record
class DefenceRolled(Event):
    """A defender has made an Evasion Roll or a rolled block."""

    defender: Creature
    name: str
    ap: int
    natural: int
    bonuses: Sequence[Source]
    succeeds: bool

    def write(self, log: Log) -> None:
        start = f"{self.defender.name}'s {self.name} · {self.ap} AP"
        outcome, roll = (
            "succeeds" if self.succeeds else "fails",
            d20_text(self.natural, self.bonuses),
        )
        log.note(f"{start}: {roll}, {outcome}", self.defender, public=f"{start}: {outcome}")
        log.remark("", f"{number(self.natural + hitting.total_of(self.bonuses))} in all: {outcome}")


@record
class CriticalHit(Event):
    """A hit is critical, by a natural roll or by its margin."""

    strike: Strike
    face: int  # or 0, if only the margin made it critical
    margin: int
    is_doubled: bool
    is_reversed: bool  # by the GM

    def write(self, log: Log) -> None:
        result = ", doubled" if self.is_doubled else ", not doubled" if self.is_reversed else ""
        result += " by the GM" if self.is_reversed else ""
        why = f"natural {self.face}" if self.face else f"{self.margin} above the number to beat"
        if result or not self.strike.attacker.is_stand_in:  # what else it does is the GM's
            public = "" if self.face else f"Critical{result}"
            log.note(f"Critical: {why}{result}", self.strike.target, public=public)


@record
class HitLanded(Event):
    """An attack has hit, and its damage is about to be taken."""

    strike: Strike
    verdict: Verdict

    def write(self, log: Log) -> None:
        attacker, extra_ap = self.strike.attacker, self.strike.extra_ap
        attack = attacker, self.strike.technique, self.strike.target
        own, stacked = hitting.own_harms(*attack), self.strike.stacked_harms()
        bonuses = [source for source in hitting.damage_bonuses(*attack) if own and source.amount]
        words = [harms_text(attacker, own), *(f"{signed(n)[0]} {abs(n)} {x}" for x, n in bonuses)]
        if stacked != own:
            how = f"with {extra_ap} AP stacked is" if extra_ap else "="
            words.append(f"{how} {harms_text(attacker, stacked)}")
        if stacked[1:] and not self.verdict.doubled:
            words.append(f"({sum(harm.amount for harm in stacked)} in all)")
        if self.verdict.doubled and own:
            words.append(f"and doubled is {2 * sum(harm.amount for harm in stacked)}")
        for name, harm in hitting.added_harms(*attack, self.verdict):
            words.append(f"and {harms_text(attacker, [harm])} from {name}")
        is_said_anyway = not words[1:] and (attacker.is_stand_in or self.strike.target.is_stand_in)
        if (text := " ".join(filter(None, words))) and not is_said_anyway:
            log.note(f"Damage: {text}")
        if self.verdict.critical:
            log.remark("", "Doubled" if self.verdict.doubled else "Critical", ATTACK_ROLL)
        log.hit(attacker, self.strike.target)


@record
class DamageMultiplied(Event):
    """Damage has met what its target resists or is vulnerable to."""

    target: Creature
    before: Sequence[Harm]
    after: Sequence[Harm]

    def write(self, log: Log) -> None:
        target = self.target
        why = [
            f"{trait.name} takes ×{takes.percent / 100:g}"
            for trait, takes in target.current.takes
            if any(harm.meets(takes) for harm in self.before)
        ]
        log.note(f"{', '.join(why)}: {harms_text(target, self.after)}", target)


@record
class DamageTaken(Event):
    """Damage has gone to a creature's shielding, armor and Health."""

    target: Creature
    before: Before
    dropped: bool
    harms: Sequence[Harm]

    def write(self, log: Log) -> None:
        target, body = self.target, self.target.body
        log.note(" · ".join(body.losses(self.before)), target, private=target.has_secret_numbers)
        types = ", ".join(target.stats.words.name(h.type) for h in hitting.by_type(self.harms))
        log.remark(str(sum(harm.amount for harm in self.harms)), types, "Damage", target)
        if self.dropped:
            log.note(f"{target.name} drops: {life_text(body.life, 0)}", target)


@record
class ApGained(Event):
    """A creature has rolled its AP dice at the start of its turn."""

    creature: Creature
    before: int
    count: int
    faces: Sequence[int]
    extra_dice: Mapping[str, int]  # from conditions that its enemies bear, by name

    def write(self, log: Log) -> None:
        creature, total = self.creature, self.before + sum(self.faces)
        changes = [*self.extra_dice.items(), *creature.temporary_sources("ap_dice")]
        why = "".join(f" ({name} {dice:+}d4)" for name, dice in changes if dice)
        capped = f", held to {creature.ap}" if creature.ap < total else ""
        rolled = f"{self.count}d4 ({' + '.join(map(str, self.faces))})"
        log.note(
            f"AP: {self.before} held + {rolled} = {total}{capped}{why}",
            private=creature.has_secret_numbers,
        )


def tell(log: Log, cause: Cause, who: Creature, what: str, private: bool = False) -> None:
    """Write what an effect does, as in "Mend: Wren heals 30"."""
    log.note(f"{cause.name}: {who.name} {what}", cause.owner, who, private=private)


@record
class DyingRolled(Event):
    """A Dying creature has made its roll, and is now stable, nearer to death or dead."""

    body: Body
    natural: int
    bonuses: Sequence[Source]

    def write(self, log: Log) -> None:
        body = self.body
        outcome = life_text(body.life, body.dying_points) or "stable, with Health 1 and AP 0"
        log.note(f"Dying roll: {d20_text(self.natural, self.bonuses)}: {outcome}")


@record
class DuelRolled(Event):
    """One side has made its roll in a duel."""

    who: Creature
    natural: int
    bonus: Source
    is_secret: bool  # the players are not told a foe's Evasion

    def write(self, log: Log) -> None:
        start = f"Duel, {self.who.name}"
        public = f"{start}: d20 ({self.natural}) + {self.bonus.name}" if self.is_secret else ""
        log.note(f"{start}: {d20_text(self.natural, [self.bonus])}", self.who, public=public)


@record
class EffectHurts(Event):
    """An effect is about to deal damage that comes with no attack roll."""

    cause: Cause
    target: Creature
    harm: Harm

    def write(self, log: Log) -> None:
        tell(log, self.cause, self.target, f"takes {harms_text(self.target, [self.harm])}")
        log.hit(self.cause.owner, self.target)


@record
class ConditionGained(Event):
    """An effect has put a condition on a creature."""

    cause: Cause
    bearer: Creature
    condition: Condition

    def write(self, log: Log) -> None:
        reminder = f". For the GM: {self.condition.gm}" if self.condition.gm else ""
        tell(log, self.cause, self.bearer, f"gains {self.condition.name}{reminder}")


@record
class ConditionsEnded(Event):
    """Some of a creature's conditions have run out, or were ended."""

    bearer: Creature
    ended: Sequence[ActiveCondition]

    def write(self, log: Log) -> None:
        for write, is_secret in ((log.note, False), (log.secret, True)):
            if names := ", ".join(a.condition.name for a in self.ended if a.is_secret == is_secret):
                write(f"Ends for {self.bearer.name}: {names}", self.bearer)

"""An attack, from the roll to the wound."""

from collections.abc import Sequence

from arpdesk.core.sheet import Source, Value
from arpdesk.core.text import number, signed
from arpdesk.engine.table import Offer, Question, Table
from arpdesk.systems.arpijia import rules
from arpdesk.systems.arpijia.build.sheet import life_text
from arpdesk.systems.arpijia.content.effects import is_attack_damage
from arpdesk.systems.arpijia.play import abilities, conditions, defence, hitting, resolving, rolls
from arpdesk.systems.arpijia.play.blow import Blow, blow_of
from arpdesk.systems.arpijia.play.body import Harm
from arpdesk.systems.arpijia.play.creature import Battle, Creature
from arpdesk.systems.arpijia.play.hitting import Cause, Verdict
from arpdesk.systems.arpijia.play.resolving import harms_text
from arpdesk.systems.arpijia.play.stats import Technique


def attack(
    fight: Battle,
    table: Table,
    attacker: Creature,
    technique: Technique,
    targets: Sequence[Creature],
    extra_ap: int,
) -> None:
    abilities.declare(table, attacker, technique, targets, extra_ap)
    for target in targets:
        if attacker.body.life == "up":
            Strike(fight, table, attacker, technique, target, extra_ap).run()
    conditions.after_attack(table, attacker)


class Strike:
    """An attack on one of its targets."""

    __slots__ = ("attacker", "extra_ap", "fight", "table", "target", "technique", "total")

    def __init__(
        self,
        fight: Battle,
        table: Table,
        attacker: Creature,
        technique: Technique,
        target: Creature,
        extra_ap: int,
    ) -> None:
        self.fight, self.table, self.extra_ap = fight, table, extra_ap
        self.attacker, self.technique, self.target = attacker, technique, target

    def blow(self) -> Blow:
        """As things stand just now."""
        return blow_of(self.attacker, self.technique, self.target, self.extra_ap)

    def run(self) -> None:
        fight, table, attacker, target = self.fight, self.table, self.attacker, self.target
        natural = rolls.own_dice(table, attacker, "attack roll", 1, 20, self._ask_for_the_roll)[0]
        if table.is_watched:
            abilities.respond(fight, table, (attacker, target))
            if not (blow := self._blow_if_still_on()):
                return
        else:  # a tactic answers only a hit
            blow = blow_of(attacker, self.technique, target, self.extra_ap)
        total, to_beat = natural + blow.bonus, blow.evasion
        self.total = total
        if table.is_watched:
            self._log_roll(natural, total > to_beat)
        if total <= to_beat:
            return
        evasion_roll = defence.evade(table, target, total, self._at_stake, self)
        if evasion_roll is not None:
            if total <= evasion_roll:
                return
            to_beat = max(to_beat, evasion_roll)
        answered = abilities.respond(fight, table, (attacker, target), self)
        if (answered or table.is_watched) and not (blow := self._blow_if_still_on()):
            return
        if total <= (to_beat := max(to_beat, blow.evasion)):
            missed = f"{total} now misses {target.name}'s Evasion"
            table.note(lambda: f"{missed} {to_beat}", target, public=lambda: missed)
            return
        life, verdict = target.body.life, self._judge(natural, total - to_beat, blow.critical_range)
        self._wound(verdict, total, blow)
        if life == "dying" and fight.options.hits_add_dying:
            target.body.set_dying_points(target.body.dying_points + 1)
            table.note(
                lambda: f"{target.name}: {life_text(target.body.life, target.body.dying_points)}"
            )
        self._follow_up(verdict)
        if target.body.life != life:
            abilities.credit_drop(fight, table, attacker, target, life == "up")

    def _blow_if_still_on(self) -> Blow | None:
        """An Instant, or the GM while a question stood open, may have changed things."""
        fight, attacker, target = self.fight, self.attacker, self.target
        if attacker.body.life == "up" and not target.fled and fight.get(target.id):
            return blow_of(attacker, self.technique, target, self.extra_ap)
        self.table.note(lambda: f"The attack on {self.target.name} comes to nothing")
        return None

    def _to_hit(self) -> list[Source]:
        return hitting.to_hit(self.attacker, self.technique, self.target, self.extra_ap)

    def _judge(self, natural: int, margin: int, critical_range: int) -> Verdict:
        verdict = hitting.judge(natural, margin, critical_range, self.fight.options)
        if verdict.critical and self.table.is_watched:  # the GM may overrule the doubling
            return self._critical(verdict, natural, margin, critical_range)
        return verdict

    def _critical(
        self, verdict: Verdict, natural: int, margin: int, critical_range: int
    ) -> Verdict:
        label = f"{'Do not double' if verdict.doubled else 'Double'} on {self.target.name}"
        overruled = self.table.offer("doubling", lambda: [Offer(f"double {self.target.id}", label)])
        doubled = verdict.doubled != bool(overruled)
        is_natural = natural >= 20 - critical_range
        why = f"natural {natural}" if is_natural else f"beaten by {margin}"
        result = (", doubled" if doubled else ", not doubled") + (" by the GM" if overruled else "")
        result = result if doubled or overruled else ""
        public = None if is_natural else lambda: f"Critical{result}"
        self.table.note(lambda: f"Critical: {why}{result}", self.target, public=public)
        return Verdict(True, doubled)

    def _wound(self, verdict: Verdict, total: int, blow: Blow) -> None:
        table, target = self.table, self.target
        if (dealt := blow.harms.get(verdict)) is None:
            dealt = hitting.hit_harms(self.attacker, self.technique, target, self.extra_ap, verdict)
            blow.harms[verdict] = dealt
        if table.is_watched:
            table.note(lambda: self._damage_text(verdict) if dealt else "")
            table.hit(self.attacker, target)
        if dealt:
            harms = resolving.multiply(table, target, dealt)
            resolving.land(self.fight, table, target, harms, self._where(harms, total))

    def _where(self, harms: Sequence[Harm], total: int) -> Sequence[rules.Slot]:
        if self.fight.options.armor_rules == "basic":
            return rules.DRAIN_ORDER
        if defence.block(self.fight, self.table, self.target, total, harms, self):
            return ("shield",)
        if not hitting.needs_a_location(self.fight.options, self.target, harms):
            return hitting.without_a_location(self.fight.options)
        face = rolls.d20(self.table, self.attacker, "location", self._ask_where)
        self.table.note(lambda: f"Location {face}: {rules.hit_location(face)}")
        return (rules.hit_location(face),)

    def _follow_up(self, verdict: Verdict) -> None:
        fight, table, attacker, target = self.fight, self.table, self.attacker, self.target
        if riders := self.technique.riders:
            cause = Cause.of(self.technique.ability.name, attacker)
            resolving.resolve(fight, table, cause, riders, target, verdict.doubled)
        for event in verdict.events if attacker.stats.triggers or attacker.conditions else ():
            for cause, effects in list(hitting.triggered(attacker, event)):
                rest = [effect for effect in effects if not is_attack_damage(effect)]
                resolving.resolve(fight, table, cause, rest, target)
        if target.body.life == "up" and target.side != attacker.side:
            resolving.fire(fight, table, target, "was_hit", attacker)

    # Words

    def _ask_for_the_roll(self) -> Question:
        bonus, evasion = hitting.total_of(self._to_hit()), self.target.stat("evasion")
        title = f"{self.attacker.name} rolls {self.technique.ability.name} at {self.target.name}"
        needs = rolls.needs(evasion + 1 - bonus)
        return Question(title, f"d20 {signed(bonus)} against Evasion {number(evasion)}: {needs}.")

    def _ask_where(self) -> Question:
        places = ", ".join(f"{rules.faces_of(slot)} {slot}" for slot in rules.HIT_LOCATIONS)
        return Question(f"Where does {self.attacker.name} hit {self.target.name}?", places)

    def _log_roll(self, natural: int, hits: bool) -> None:
        target = self.target
        evasion = Value(
            "", [Source("", target.stats.totals["evasion"]), *target.passing("evasion")]
        )
        why = f" ({' '.join(evasion.explanation.split())})" if len(evasion.sources) > 1 else ""
        roll = rolls.summed(natural, self._to_hit())
        outcome = f"{roll} {'beats' if hits else 'misses'} {target.name}'s Evasion"
        self.table.note(lambda: f"{outcome} {evasion.text}{why}", target, public=lambda: outcome)

    def _at_stake(self) -> str:
        harms = hitting.stacked_harms(self.attacker, self.technique, self.target, self.extra_ap)
        return harms_text(self.target, hitting.after_multipliers(self.target, harms)) or "the hit"

    def _damage_text(self, verdict: Verdict) -> str:
        strike = self.attacker, self.technique, self.target
        own, stacked = hitting.own_harms(*strike), hitting.stacked_harms(*strike, self.extra_ap)
        bonuses = [source for source in hitting.damage_bonuses(*strike) if own and source.amount]
        words = [
            harms_text(self.attacker, own),
            *(f"{signed(n)[0]} {abs(n)} {name}" for name, n in bonuses),
        ]
        if stacked != own:
            how = f"with {self.extra_ap} AP stacked is" if self.extra_ap else "="
            words.append(f"{how} {harms_text(self.attacker, stacked)}")
        if verdict.doubled and own:
            words.append(f"and doubled is {2 * sum(harm.amount for harm in stacked)}")
        for name, harm in hitting.added_harms(*strike, verdict):
            words.append(f"and {harms_text(self.attacker, [harm])} from {name}")
        return "Damage: " + " ".join(filter(None, words))

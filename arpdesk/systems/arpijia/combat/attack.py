"""An attack, from the roll to the wound."""

from collections.abc import Sequence

from arpdesk.core.combat.table import Offer, Question, Table
from arpdesk.core.sheet import Source, Value
from arpdesk.core.text import number, signed
from arpdesk.systems.arpijia import rules
from arpdesk.systems.arpijia.body import Harm
from arpdesk.systems.arpijia.combat import abilities, conditions, defence, hitting, resolving, rolls
from arpdesk.systems.arpijia.combat.creature import Battle, Creature
from arpdesk.systems.arpijia.combat.hitting import Cause, Verdict
from arpdesk.systems.arpijia.combat.kit import Technique
from arpdesk.systems.arpijia.combat.resolving import harms_text
from arpdesk.systems.arpijia.describe import is_attack_damage
from arpdesk.systems.arpijia.sheet import life_text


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
        if attacker.is_up:
            _Strike(fight, table, attacker, technique, target, extra_ap).run()
    conditions.after_attack(table, attacker)


class _Strike:
    """An attack on one of its targets."""

    __slots__ = ("attacker", "extra_ap", "fight", "table", "target", "technique")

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

    def run(self) -> None:
        fight, table, attacker, target = self.fight, self.table, self.attacker, self.target
        natural = rolls.d20(table, attacker, "attack roll", self._ask_for_the_roll)
        abilities.respond(fight, table, attacker, target)
        if self._is_called_off():
            return
        bonuses = self._to_hit()
        total, to_beat = natural + hitting.total_of(bonuses), target.stat("evasion")
        table.note(lambda: self._roll_text(natural, bonuses, total > to_beat))
        if total <= to_beat:
            return

        evasion_roll = defence.evade(table, target, total, self._at_stake)
        if evasion_roll is not None:
            if total <= evasion_roll:
                return
            to_beat = max(to_beat, evasion_roll)
        abilities.respond(fight, table, attacker, target)
        if self._is_called_off():
            return
        if total <= (to_beat := max(to_beat, target.stat("evasion"))):
            table.note(lambda: f"{total} now misses {target.name}'s Evasion {to_beat}")
            return

        verdict = self._judge(natural, total - to_beat)
        was_up, was_dying = target.is_up, target.body.life == "dying"
        self._wound(verdict, total)
        if was_dying and fight.options.hits_add_dying:
            target.body.set_dying_points(target.body.dying_points + 1)
            table.note(
                lambda: f"{target.name}: {life_text(target.body.life, target.body.dying_points)}"
            )
        self._follow_up(verdict)
        abilities.credit_drop(fight, table, attacker, target, was_up)

    def _is_called_off(self) -> bool:
        """The GM may have changed things while a question stood open."""
        attacker, target = self.attacker, self.target
        if off := not attacker.is_up or target.fled or not self.fight.get(target.id):
            self.table.note(lambda: f"The attack on {target.name} comes to nothing")
        return off

    def _to_hit(self) -> list[Source]:
        return hitting.to_hit(self.attacker, self.technique, self.target, self.extra_ap)

    def _judge(self, natural: int, margin: int) -> Verdict:
        critical_range = self.attacker.stat("critical", self.target)
        verdict = hitting.judge(natural, margin, critical_range, self.fight.options)
        if not verdict.critical:
            return verdict
        label = f"{'Do not double' if verdict.doubled else 'Double'} on {self.target.name}"
        overruled = self.table.offer("doubling", lambda: [Offer(f"double {self.target.id}", label)])
        doubled = verdict.doubled != bool(overruled)
        why = f"natural {natural}" if natural >= 20 - critical_range else f"beaten by {margin}"
        result = (", doubled" if doubled else ", not doubled") + (" by the GM" if overruled else "")
        self.table.note(lambda: f"Critical: {why}{result if doubled or overruled else ''}")
        return Verdict(True, doubled)

    def _wound(self, verdict: Verdict, total: int) -> None:
        table, target = self.table, self.target
        dealt = hitting.hit_harms(self.attacker, self.technique, target, self.extra_ap, verdict)
        if dealt:
            table.note(lambda: self._damage_text(verdict))
            harms = resolving.multiply(table, target, dealt)
            resolving.land(self.fight, table, target, harms, self._where(harms, total))

    def _where(self, harms: Sequence[Harm], total: int) -> Sequence[rules.Slot]:
        if defence.block(self.fight, self.table, self.target, total, harms):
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
        for event in verdict.events:
            for cause, effects in list(hitting.triggered(attacker, event)):
                rest = [effect for effect in effects if not is_attack_damage(effect)]
                resolving.resolve(fight, table, cause, rest, target)
        if target.is_up and target.side != attacker.side:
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

    def _roll_text(self, natural: int, bonuses: Sequence[Source], hits: bool) -> str:
        target = self.target
        evasion = Value("", [Source("", target.kit.totals["evasion"]), *target.passing("evasion")])
        why = f" ({' '.join(evasion.explanation.split())})" if len(evasion.sources) > 1 else ""
        against = f"{target.name}'s Evasion {evasion.text}{why}"
        return f"{rolls.summed(natural, bonuses)} {'beats' if hits else 'misses'} {against}"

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

"""An attack on one of its targets, and the sums that it needs before the dice."""

from dataclasses import dataclass
from typing import TypeAlias

from arpdesk.core.sheet import Source
from arpdesk.systems.arpijia.content.effects import health_states
from arpdesk.systems.arpijia.play import hitting
from arpdesk.systems.arpijia.play.body import Harm
from arpdesk.systems.arpijia.play.creature import Creature
from arpdesk.systems.arpijia.play.hitting import ORDINARY, Verdict
from arpdesk.systems.arpijia.play.stats import Technique

MAX_REMEMBERED = 100  # kinds of target, for each attacker


class Blow:
    """The sums of an attack, apart from how hard its target is to hit."""

    __slots__ = ("bonus", "critical_range", "dealt", "harms", "magical", "physical")

    def __init__(self, attacker: Creature, attack: Technique, target: Creature, stack: int) -> None:
        to_hit = hitting.total_of(hitting.to_hit(attacker, attack, target, stack))
        self.bonus = to_hit - target.stat("exposed")
        self.critical_range = attacker.stat("critical", target)
        dealt = hitting.hit_harms(attacker, attack, target, stack, ORDINARY)
        self.harms: dict[Verdict, list[Harm]] = {ORDINARY: dealt}
        self.dealt = sum([harm.amount for harm in dealt])
        # These two are what an ordinary hit comes to after the target's multipliers.
        landing = hitting.after_multipliers(target, dealt)
        self.magical = sum([harm.amount for harm in landing if harm.magical])
        self.physical = sum([harm.amount for harm in landing]) - self.magical


Blows: TypeAlias = dict[tuple[str, int, int], Blow]  # by the attack's id, phase and stack


def known_blows(attacker: Creature, target: Creature) -> Blows:
    """Return the sums that are known so far for such an attacker and such a target.

    A forecast needs them often. The key must hold all of the target that a `Blow` reads.
    """
    current = attacker.current
    key: object = target.current.takes_key
    if current.attacks_vary:
        own, other = attacker.body, target.body
        states = health_states(own.health, own.max_health)
        key = key, states, health_states(other.health, other.max_health)
    if (known := current.blows.get(key)) is None:
        if len(current.blows) > MAX_REMEMBERED:
            current.blows.clear()
        known = current.blows[key] = {}
    return known


def blow_of(
    known: Blows, attacker: Creature, attack: Technique, target: Creature, stack: int
) -> Blow:
    if (blow := known.get(key := (attack.id, attack.phase, stack))) is None:
        blow = known[key] = Blow(attacker, attack, target, stack)
    return blow


@dataclass(slots=True)
class Strike:
    """An attack on one target. Its methods give the numbers as things stand just now."""

    attacker: Creature
    technique: Technique
    target: Creature
    extra_ap: int
    total: int = 0  # of the attack roll, once it is made
    # The AP that the target has said it will spend on each defence. None means that it is asked.
    evade_ap: int | None = None
    block_ap: int | None = None

    def blow(self) -> Blow:
        known = known_blows(self.attacker, self.target)
        return blow_of(known, self.attacker, self.technique, self.target, self.extra_ap)

    def to_hit(self) -> list[Source]:
        return hitting.to_hit(self.attacker, self.technique, self.target, self.extra_ap)

    def stacked_harms(self) -> list[Harm]:
        return hitting.stacked_harms(self.attacker, self.technique, self.target, self.extra_ap)

    def harms(self, blow: Blow, verdict: Verdict) -> list[Harm]:
        """Return the damage of a hit, before the target's multipliers."""
        if (dealt := blow.harms.get(verdict)) is None:
            attack = self.attacker, self.technique, self.target, self.extra_ap
            dealt = blow.harms[verdict] = hitting.hit_harms(*attack, verdict)
        return dealt

"""An attack on one of its targets, and the sums that it needs before the dice."""

from dataclasses import dataclass

from arpdesk.core.sheet import Source
from arpdesk.systems.arpijia.play import hitting
from arpdesk.systems.arpijia.play.body import Harm
from arpdesk.systems.arpijia.play.creature import Creature
from arpdesk.systems.arpijia.play.hitting import ORDINARY, Verdict
from arpdesk.systems.arpijia.play.stats import Technique

MAX_REMEMBERED = 4000  # blows, for each attacker


class Blow:
    """The sums of one attack on one target. A forecast needs them often, so they are remembered."""

    __slots__ = ("bonus", "chance", "critical_range", "evasion", "harms", "magical", "physical")

    def __init__(self, attacker: Creature, attack: Technique, target: Creature, stack: int) -> None:
        self.bonus = hitting.total_of(hitting.to_hit(attacker, attack, target, stack))
        self.evasion = target.stat("evasion")
        self.critical_range = attacker.stat("critical", target)
        self.chance = hitting.faces_to_reach(self.evasion + 1, self.bonus) / 20
        dealt = hitting.hit_harms(attacker, attack, target, stack, ORDINARY)
        self.harms: dict[Verdict, list[Harm]] = {ORDINARY: dealt}
        landing = hitting.after_multipliers(target, dealt)
        self.magical = sum(harm.amount for harm in landing if harm.magical)
        self.physical = sum(harm.amount for harm in landing) - self.magical


def blow_of(attacker: Creature, attack: Technique, target: Creature, stack: int) -> Blow:
    remembered = attacker.stats.blows
    key: tuple[object, ...] = attack.id, attack.phase, stack, target.stats
    if attacker.conditions or target.conditions or attacker.stats.varies or target.stats.varies:
        key += attacker.cache_key(), target.cache_key()
    if (blow := remembered.get(key)) is None:
        if len(remembered) > MAX_REMEMBERED:
            remembered.clear()
        blow = remembered[key] = Blow(attacker, attack, target, stack)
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
        return blow_of(self.attacker, self.technique, self.target, self.extra_ap)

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

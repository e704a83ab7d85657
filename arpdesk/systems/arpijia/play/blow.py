"""One attack on one target, as far as it can be worked out before the dice."""

from arpdesk.systems.arpijia.play import hitting
from arpdesk.systems.arpijia.play.body import Harm
from arpdesk.systems.arpijia.play.creature import Creature
from arpdesk.systems.arpijia.play.hitting import ORDINARY, Verdict
from arpdesk.systems.arpijia.play.stats import Technique

MAX_REMEMBERED = 4000  # for each kit


class Blow:
    """A forecast makes the same attack a million times, so its sums are remembered."""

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
    key: tuple[object, ...] = attack.id, stack, target.stats
    if attacker.conditions or target.conditions or attacker.stats.varies or target.stats.varies:
        key += attacker.mood(), target.mood()
    if (blow := remembered.get(key)) is None:
        if len(remembered) > MAX_REMEMBERED:
            remembered.clear()
        blow = remembered[key] = Blow(attacker, attack, target, stack)
    return blow  # type: ignore[no-any-return]

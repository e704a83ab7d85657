"""A GM's upkeep in Arcanist. Nothing wears out."""

from random import Random

from arpdesk.core.content import Library
from arpdesk.core.roster.upkeep_rules import AdvancementUnit, pick_any
from arpdesk.systems.arcanist import rules
from arpdesk.systems.arcanist.build.character import XP, Arcanist
from arpdesk.systems.arcanist.build.derive import healthy_stats, unmet
from arpdesk.systems.arcanist.content import READY, STOWED, Race, Talent, Weapon
from arpdesk.toolkit.upkeep import LedgerUpkeep

HIGHEST_RAISED = 18
TALENTS_SHARE = 0.7  # of an NPC's purchases, while it can afford both kinds


def _useful_talents(who: Arcanist, library: Library, xp: int) -> list[Talent]:
    """Return the talents that it can buy, except training in weapons that it does not carry."""
    used = {weapon.skill for weapon in who.things(Weapon, READY)} or {"melee"}
    unused = {"melee", "ranged", "cast"} - used
    stats, known = healthy_stats(who), {talent.id for talent in who.talents}
    return [
        talent
        for talent in library.of(Talent)
        if talent.id not in known
        and talent.xp <= xp
        and not unused & {modifier.stat for modifier in talent.modifiers}
        and not unmet(talent, who, stats)
    ]


def _buy_something(who: Arcanist, library: Library, chance: Random) -> bool:
    """Buy a random talent or raise, and return whether there was one to afford."""
    xp = who.xp_left
    talent = pick_any(chance, _useful_talents(who, library, xp))
    raises = (a for a in rules.SIX if who.raise_price(a) <= xp and who.score(a) < HIGHEST_RAISED)
    attribute = pick_any(chance, raises)
    if talent and (not attribute or chance.random() < TALENTS_SHARE):
        who.toggle_talent(talent)
    elif attribute:
        who.set_score(attribute, who.score(attribute) + 1)
    return bool(talent or attribute)


class ArcanistUpkeep(LedgerUpkeep[Arcanist]):
    """Awards and spends XP for Arcanist's characters."""

    unit = AdvancementUnit("XP", (150, 250), step=25)
    creature_field = ("race", Race)
    spare_place = STOWED

    def advancement(self, who: Arcanist) -> int:
        return who.xp_earned

    def limits(self, who: Arcanist) -> tuple[int, int]:
        return max(0, who.spent(XP)), max(99_999, who.spent(XP))

    def advance(self, who: Arcanist, to: float) -> None:
        who.award(XP, int(to) - who.xp_earned, "From the GM")

    def fill(self, who: Arcanist, library: Library, chance: Random) -> None:
        if not who.race:
            who.choose("race", pick_any(chance, library.of(Race)))
        while _buy_something(who, library, chance):
            pass

    def renew(self, who: Arcanist) -> None:
        who.refill()
        who.wounds, who.sick, who.dead = [], False, False


UPKEEP = ArcanistUpkeep()

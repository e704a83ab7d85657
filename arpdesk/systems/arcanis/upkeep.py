"""A GM's upkeep in Arcanis. It has no inventory, and only airships are repaired."""

from collections.abc import Sequence
from functools import partial
from random import Random

from arpdesk.core.content import Library
from arpdesk.core.errors import Refusal
from arpdesk.core.roster.upkeep_rules import AdvancementUnit, Reward
from arpdesk.core.text import counted
from arpdesk.systems.arcanis import rules
from arpdesk.systems.arcanis.build.character import POINTS, Citizen, CrewMember
from arpdesk.systems.arcanis.build.derive import derive
from arpdesk.systems.arcanis.content import Hull
from arpdesk.toolkit.upkeep import LedgerUpkeep

HP_AT_A_TIME = 5  # HP is bought in fives, so that it takes as many points as AC or actions do


def _spend(who: Citizen, chance: Random) -> None:
    """Spend all its points at random, but not on actions that its armor bars or on AC 20."""
    scores = {stat: who.score(stat) for stat in rules.STARTS}
    worn_ac = derive(who).attributes["ac"].value - scores["ac"]
    caps = {
        "actions": min(rules.MAXIMUMS["actions"], who.action_limit),
        "ac": min(rules.MAXIMUMS["ac"], rules.UNHITTABLE - 1 - worn_ac),
    }
    left = int(who.points - who.spent(POINTS))
    while left > 0:
        prices = {stat: rules.price(stat, scores[stat] + 1) for stat in caps}
        affordable = [stat for stat in caps if scores[stat] < caps[stat] and prices[stat] <= left]
        stat = chance.choice(["hp", *affordable])
        price = prices.get(stat, min(left, HP_AT_A_TIME))
        scores[stat] += price if stat == "hp" else 1
        left -= price
    for stat, score in scores.items():
        if score != who.score(stat):
            who.set_score(stat, score)


def award_event(reason: str, who: Citizen, points: float) -> None:
    """Give a character the points of an event."""
    if who.hull:
        raise Refusal("a ship earns none, and no character is linked to its crew")
    if who.block:
        raise Refusal("a stat block earns none")
    who.award(POINTS, points, reason)


class ArcanisUpkeep(LedgerUpkeep[Citizen]):
    """Awards and spends points for Arcanis's characters, and repairs ships."""

    unit = AdvancementUnit("Points", (5, 20))
    creature_field = ("hull", Hull)

    def advancement(self, who: Citizen) -> float:
        return who.points

    def limits(self, who: Citizen) -> tuple[int, int] | None:
        minimum = max(who.officer.points if who.officer else 0, who.spent(POINTS))
        return None if who.hull or who.block else (minimum, max(minimum, 9999))

    def advance(self, who: Citizen, to: float) -> None:
        who.award(POINTS, to - who.earned(POINTS), "From the GM")

    def rewards(self, party: Sequence[Citizen], beaten: Sequence[Citizen]) -> list[Reward]:
        """Suggest the points of an event, unless only player characters were beaten."""
        kills = sum(foe.kind == "npc" and not foe.hull for foe in beaten)
        is_airship_battle = any(each.hull for each in (*party, *beaten))
        points, why = rules.event_points(1, kills, is_airship_battle)
        if not kills and not is_airship_battle:
            points, why = 0, "No NPC was killed. If this was an event, it gives up to 1."
        return [Reward(self.unit.name, partial(award_event, "An event"), points, why, True)]

    def fill(self, who: Citizen, library: Library, chance: Random) -> None:
        if not who.hull:
            if who.fights and not who.block:
                _spend(who, chance)
        elif not any(hand.seat == "captain" for hand in who.crew):
            who.crew.insert(
                0, CrewMember(name="Captain", seat="captain", actions=chance.randint(2, 3))
            )

    def describe_npc(self, who: Citizen, summary: str) -> str:
        totals = derive(who).attributes
        words = [f"AC {totals['ac'].value}", counted(totals["actions"].value, "action")]
        words += [super().describe_npc(who, summary), "shield" if who.shield else ""]
        return ", ".join(filter(None, words))

    def repair(self, who: Citizen) -> None:
        if not who.hull:
            raise Refusal("only ships are repaired in their game")
        who.refill()


UPKEEP = ArcanisUpkeep()

"""A Forum Master's upkeep in Tainted Arena. Nothing wears out."""

from collections.abc import Sequence
from random import Random
from typing import ClassVar

from arpdesk.core.content import Library
from arpdesk.core.field_types import pile_sizes
from arpdesk.core.roster.upkeep_rules import AdvancementUnit, Reward, pick_any
from arpdesk.core.text import counted
from arpdesk.systems.tainted_arena.build.character import ROLES, SILVER, XP, Gladiator, Role
from arpdesk.systems.tainted_arena.content import PACK, Class, Gear, Race
from arpdesk.toolkit.upkeep import LedgerUpkeep

# The game names no amounts, so these are arpdesk's own, for each level of those who were beaten.
XP_A_LEVEL, SILVER_A_LEVEL = 50, 10


def _give_level(who: Gladiator, role: Role, level: int) -> None:
    """Set a class's level and award its price, so that the XP saved up is untouched."""
    saved = who.balance(XP)
    who.set_level(role, level)
    who.award(XP, saved - who.balance(XP), f"{role.title()} level {level}, from the GM")


class ArenaUpkeep(LedgerUpkeep[Gladiator]):
    """Levels, rests and rewards Tainted Arena's characters."""

    unit = AdvancementUnit("Primary level", (1, 3))
    creature_field = ("race", Race)
    currencies: ClassVar = {SILVER: "Silver", XP: "XP"}
    spare_place = PACK

    def advancement(self, who: Gladiator) -> int:
        return who.total_level if who.block else who.level("primary")

    def limits(self, who: Gladiator) -> tuple[int, int] | None:
        return None if who.block else (1, 99)

    def advance(self, who: Gladiator, to: float) -> None:
        _give_level(who, "primary", int(to))

    def fill(self, who: Gladiator, library: Library, chance: Random) -> None:
        if who.block:
            return
        if not who.race:
            who.choose("race", pick_any(chance, library.of(Race)))
        for role in (role for role in ROLES if not who.class_of(role)):
            others = (c for c in library.of(Class) if c.id not in (who.primary, who.secondary))
            if class_ := pick_any(chance, others):
                who.choose(role, class_)
                if role == "secondary" and not who.level(role):
                    _give_level(who, role, chance.randint(0, who.level("primary") // 2))

    def rewards(self, party: Sequence[Gladiator], beaten: Sequence[Gladiator]) -> list[Reward]:
        levels, shares = sum(each.total_level for each in beaten), max(1, len(party))

        def prize(label: str, currency: str, rate: int) -> Reward:
            why = f"Our suggestion: {rate} for each of {counted(levels, 'level')} beaten"
            return Reward(
                label,
                lambda who, amount: who.transact(currency, amount, "Won in a fight"),
                levels * rate // shares,
                why + (f", split {shares} ways." if shares > 1 else "."),
            )

        rewards = [prize("XP", XP, XP_A_LEVEL), prize("Prize silver", SILVER, SILVER_A_LEVEL)]
        if paid := [f"{who.name} {who.house_pay}" for who in party if who.house and who.house_pay]:
            why = f"Each payment is in silver: {', '.join(paid)}."
            rewards.append(Reward("House payments", Gladiator.collect_pay, 1, why))
        return rewards

    def acquire(self, who: Gladiator, thing: Gear, count: int) -> None:
        """Wear or hold what there is room for. A stat block only carries its things."""
        if thing.piles_up or who.block:
            self.give(who, thing, count)
        else:
            for _ in pile_sizes(count, piles_up=False):
                who.acquire(thing, who.free_place(thing))


UPKEEP = ArenaUpkeep()

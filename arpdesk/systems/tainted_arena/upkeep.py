"""A Forum Master's upkeep in Tainted Arena. Nothing wears out."""

from random import Random
from typing import ClassVar

from arpdesk.core.content import Library
from arpdesk.core.roster.upkeep_rules import AdvancementUnit, pick_any
from arpdesk.systems.tainted_arena.build.character import ROLES, SILVER, XP, Gladiator, Role
from arpdesk.systems.tainted_arena.content import PACK, Class, Race
from arpdesk.toolkit.upkeep import LedgerUpkeep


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
        return who.level("primary")

    def limits(self, who: Gladiator) -> tuple[int, int]:
        return 1, 99

    def advance(self, who: Gladiator, to: float) -> None:
        _give_level(who, "primary", int(to))

    def fill(self, who: Gladiator, library: Library, chance: Random) -> None:
        if not who.race:
            who.choose("race", pick_any(chance, library.of(Race)))
        for role in (role for role in ROLES if not who.class_of(role)):
            others = (c for c in library.of(Class) if c.id not in (who.primary, who.secondary))
            if class_ := pick_any(chance, others):
                who.choose(role, class_)
                if role == "secondary" and not who.level(role):
                    _give_level(who, role, chance.randint(0, who.level("primary") // 2))


UPKEEP = ArenaUpkeep()

"""A GM's upkeep in Arcanist. Nothing wears out."""

from collections.abc import Sequence
from random import Random
from typing import ClassVar

from arpdesk.core.content import Library
from arpdesk.core.errors import Refusal
from arpdesk.core.field_types import number_between
from arpdesk.core.roster.upkeep_rules import AdvancementUnit, Reward, pick_any
from arpdesk.core.system import System
from arpdesk.core.text import counted, look_up
from arpdesk.systems.arcanist import rules
from arpdesk.systems.arcanist.build.character import XP, Arcanist
from arpdesk.systems.arcanist.build.derive import healthy_stats, unmet
from arpdesk.systems.arcanist.content import READY, STOWED, Armor, Gear, Race, Talent, Weapon
from arpdesk.toolkit.upkeep import LedgerUpkeep

HIGHEST_RAISED = 18
TALENTS_SHARE = 0.7  # of an NPC's purchases, while it can afford both kinds
_OPPOSITE = {"ready": STOWED, "stow": READY}  # where a thing is before each of these lines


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


def _give_points(who: Arcanist, count: int) -> None:
    if who.protagonist_points + count < 0:
        raise Refusal("too few protagonist points")
    who.gain_points(count)


class ArcanistUpkeep(LedgerUpkeep[Arcanist]):
    """Awards and spends XP for Arcanist's characters."""

    unit = AdvancementUnit("XP", (150, 250), step=25)
    creature_field = ("race", Race)
    spare_place = STOWED
    line_examples: ClassVar = {
        "convert": "convert 1",
        "ready": "ready Slug pistol",
        "stow": "stow Slug pistol",
    }

    def advancement(self, who: Arcanist) -> int:
        return who.xp_earned

    def limits(self, who: Arcanist) -> tuple[int, int] | None:
        return None if who.block else (max(0, who.spent(XP)), max(99_999, who.spent(XP)))

    def advance(self, who: Arcanist, to: float) -> None:
        who.award(XP, int(to) - who.xp_earned, "From the GM")

    def fill(self, who: Arcanist, library: Library, chance: Random) -> None:
        if who.block:
            return
        if not who.race:
            who.choose("race", pick_any(chance, library.of(Race)))
        while _buy_something(who, library, chance):
            pass

    def renew(self, who: Arcanist) -> None:
        who.refill()
        who.wounds, who.sick, who.dead = [], False, False

    def rewards(self, party: Sequence[Arcanist], beaten: Sequence[Arcanist]) -> list[Reward]:
        """The game leaves every amount to the GM."""
        if not any(who.options.protagonist_points for who in party):
            return []
        why = f"Any beyond {rules.MAX_POINTS} become {rules.XP_FOR_A_POINT} XP each."
        return [Reward("Protagonist points", _give_points, why=why)]

    def acquire(self, who: Arcanist, thing: Gear, count: int) -> None:
        """Ready what it has picked for itself, unless that is a second armor or a plain item."""
        is_second = isinstance(thing, Armor) and who.things(Armor, READY)
        if count == 1 and not (thing.piles_up or is_second or who.block):
            who.acquire(thing, READY)
        else:
            self.give(who, thing, count)

    def run_line(self, game: System[Arcanist], who: Arcanist, word: str, text: str) -> list[str]:
        if word != "convert":
            piles = {gear.name: pile for pile, gear in who.owned(Gear, _OPPOSITE[word])}
            name = look_up(text, {name: name for name in piles}, f"{_OPPOSITE[word]} thing called")
            who.put(piles[name].id, READY if word == "ready" else STOWED)
            return [f"{who.name} {'readies' if word == 'ready' else 'stows'} {name}"]
        if not who.options.protagonist_points:
            raise Refusal("This campaign has no protagonist points. They are one of its options.")
        who.convert_points(count := number_between(text, 1, 99))
        xp = count * rules.XP_FOR_A_POINT
        points = counted(count, "point")
        return [f"{who.name} turns {points} into {xp} XP, and has {who.xp_left} XP left"]

    def names_after(self, game: System[Arcanist], who: Arcanist, word: str) -> list[str]:
        return (
            [gear.name for gear in who.things(Gear, _OPPOSITE[word])] if word in _OPPOSITE else []
        )


UPKEEP = ArcanistUpkeep()

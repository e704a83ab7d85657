"""Finds open choices and broken rules. None is refused; each is listed with its remedy."""

from collections.abc import Iterator, Mapping

from arpdesk.core.one_offs import one_off_problems
from arpdesk.core.sheet import Problem, Value
from arpdesk.core.text import counted
from arpdesk.systems.arpijia.build import levels
from arpdesk.systems.arpijia.build.character import Hero
from arpdesk.systems.arpijia.build.gear import owned, worn
from arpdesk.systems.arpijia.content.entries import Armor, Weapon

MINIMUMS = {"health": 1, "damage": 0, "spirit": 0, "willpower": 0, "movement": 0, "ap_max": 0}


def problems_of(hero: Hero, stats: Mapping[str, Value]) -> list[Problem]:
    allowed = levels.specialties_allowed(hero)
    return [
        *_open_choices(hero, allowed),
        *_too_much(hero, allowed),
        *_odd_numbers(hero, stats),
        *one_off_problems(hero),
    ]


def _open_choices(hero: Hero, specialties_allowed: int) -> Iterator[Problem]:
    if hero.is_creature:
        return
    if not hero.lineage:
        yield Problem("Choose a Lineage.", "lineage")
    if not hero.class_:
        yield Problem("Choose a Class.", "class")
    missing = specialties_allowed - len(hero.its_specialties)
    if missing > 0:
        more = "more " if hero.its_specialties else ""
        wanted = counted(missing, f"{more}Specialty", f"{more}Specialties")
        yield Problem(f"Choose {wanted}.", "specialties")
    for level in levels.open_picks(hero):
        yield Problem(f"Choose an ability for level {level}.", f"picks.{level}")


def _too_much(hero: Hero, allowed: int) -> Iterator[Problem]:
    taken = len(hero.its_specialties)
    if taken > allowed:
        allows = counted(allowed, "Specialty", "Specialties")
        text = f"Level {hero.level} allows {allows}. Remove {taken - allowed}."
        yield Problem(text, "specialties")
    if hero.level > (top := levels.top_level(hero)) and not hero.block:
        yield Problem(f"Levels end at {top}. Lower the level.", "level")
    for gear, armor in owned(hero, Armor):  # a merge can bring this about
        if gear.in_use and (other := worn(hero)[armor.slot])[0] is not gear:
            text = f"{armor.name} and {other[1].name} are worn in one place. Take one off."
            yield Problem(text, "gear")
    hands: int = sum(weapon.hands for gear, weapon in owned(hero, Weapon) if gear.in_use)
    hands += "shield" in worn(hero)
    if hands > 2 and not hero.block:
        yield Problem(f"The weapons and shield in use need {hands} hands. Put one away.", "gear")


def _odd_numbers(hero: Hero, stats: Mapping[str, Value]) -> Iterator[Problem]:
    for id, minimum in MINIMUMS.items():
        if stats[id].value < minimum:
            yield Problem(f"{stats[id].label} is below {minimum}. Adjust it.", "adjustments")
    for adjustment in hero.adjustments:
        if adjustment.stat not in stats:
            text = f"There is no “{adjustment.stat}” to adjust. Remove that adjustment."
            yield Problem(text, "adjustments")

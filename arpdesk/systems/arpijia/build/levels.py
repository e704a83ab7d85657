"""What each level gives, and the choices made at it."""

from arpdesk.systems.arpijia.build.character import Hero, TakenSpecialty
from arpdesk.systems.arpijia.content.entries import Ability, ClassLevel, Progression

_NOTHING = ClassLevel.model_construct()


def top_level(hero: Hero) -> int:
    """Return the last level of the Progression, or the present level if there is none."""
    return max((table.top_level for table in hero.entries(Progression)), default=hero.level)


def specialty_levels(hero: Hero) -> list[int]:
    """Return the level at which each Specialty is gained, in order."""
    tables = hero.entries(Progression)
    return sorted(tables[-1].specialties) if tables else []


def specialties_allowed(hero: Hero) -> int:
    return sum(gained <= hero.level for gained in specialty_levels(hero))


def open_specialty_levels(hero: Hero) -> list[int]:
    """Return the levels, reached or not, whose Specialty is still to be chosen."""
    open_levels = specialty_levels(hero)
    for level in sorted(taken.level for taken in hero.specialties):
        # One taken ahead of its time uses up the next level that would have given one.
        if (used := next((other for other in open_levels if other >= level), None)) is not None:
            open_levels.remove(used)
    return open_levels


def take_specialty(hero: Hero, id: str, level: int | None = None) -> None:
    """Take a Specialty at the given level, or else at the earliest one that is open."""
    drop_specialty(hero, id)
    level = level or min([hero.level, *open_specialty_levels(hero)])
    hero.specialties.append(TakenSpecialty(entry=id, level=level))
    hero.specialties.sort(key=lambda taken: taken.level)


def drop_specialty(hero: Hero, id: str) -> None:
    hero.specialties = [taken for taken in hero.specialties if taken.entry != id]


def class_level(hero: Hero, level: int) -> ClassLevel:
    """Return what the character's Class gives at a level, which may be nothing."""
    return class_.levels.get(level, _NOTHING) if (class_ := hero.its_class) else _NOTHING


def levels_reached(hero: Hero) -> list[tuple[int, ClassLevel]]:
    """Return each level up to the character's at which its Class gives anything, in order."""
    if not (class_ := hero.its_class):
        return []
    levels = class_.levels
    return [(at, levels[at]) for at in range(1, hero.level + 1) if at in levels]


def gained_so_far(hero: Hero) -> list[tuple[int, str]]:
    """Return the id of each ability that its levels have given, after that level.

    In the middle of an edit, a character may not yet hold the entries of these ids.
    """
    picks = hero.picks.get(hero.class_ or "", {})
    return [
        (at, id)
        for at, level in levels_reached(hero)
        for id in ((*level.grants, picks[at]) if picks.get(at) in level.choose else level.grants)
    ]


def picked(hero: Hero, level: int) -> str | None:
    """Return the id of the ability picked at a level, if the Class still offers it there."""
    id = hero.picks.get(hero.class_ or "", {}).get(level)
    return id if id in class_level(hero, level).choose else None


def pick(hero: Hero, level: int, id: str) -> None:
    hero.picks.setdefault(hero.class_ or "", {})[level] = id


def open_picks(hero: Hero) -> list[int]:
    """Return the levels reached whose ability is still to be picked."""
    known = {id for _, id in gained_so_far(hero)}
    offering = (at for at, level in levels_reached(hero) if not known.issuperset(level.choose))
    return [at for at in offering if not picked(hero, at)]


def left_to_pick(hero: Hero, level: int) -> list[str]:
    """Return what a level offers that the character lacks, or nothing once it has picked there."""
    if not (offered := class_level(hero, level).choose) or picked(hero, level):
        return []
    known = {id for _, id in gained_so_far(hero)}
    return [id for id in offered if id not in known]


def has_choices(hero: Hero, level: int) -> bool:
    """Return whether a level brings a Specialty or an ability to choose."""
    specialties = [*specialty_levels(hero), *(taken.level for taken in hero.specialties)]
    return not hero.is_creature and (level in specialties or bool(class_level(hero, level).choose))


def gained_at(hero: Hero, level: int) -> list[Ability]:
    """Return the abilities that the Class gives at a level, with the one picked there."""
    ids = (*class_level(hero, level).grants, picked(hero, level))
    return [hero.entry(id, Ability) for id in ids if id]


def learn(hero: Hero, id: str) -> None:
    """Gain an ability: as the pick of a level that offers it, or else as an extra."""
    if any(gained == id for _, gained in gained_so_far(hero)):
        return
    if levels := [at for at in open_picks(hero) if id in class_level(hero, at).choose]:
        pick(hero, levels[0], id)
    elif id not in hero.abilities:
        hero.abilities.append(id)

"""Owning, wearing and holding things."""

from collections.abc import Iterable, Iterator, Sequence, Set
from typing import TypeVar, cast

from arpdesk.core.content import Library
from arpdesk.core.errors import Refusal
from arpdesk.systems.arpijia.build.character import Gear, Hero
from arpdesk.systems.arpijia.content.entries import Ability, Armor, Equipment, Item, Trait, Weapon
from arpdesk.systems.arpijia.rules import BODY, Slot, Weight

E = TypeVar("E", bound=Equipment)


def owned(hero: Hero, kind: type[E]) -> Iterator[tuple[Gear, E]]:
    """Yield the character's gear of one kind, each with its entry."""
    for gear in hero.gear:
        if isinstance(entry := hero.content[gear.entry], kind):
            yield gear, entry


def gear_by_id(hero: Hero, id: str) -> Gear:
    return cast(Gear, hero.pile(id))


def worn(hero: Hero) -> dict[Slot, tuple[Gear, Armor]]:
    """Return the armor that is worn, by slot."""
    return {armor.slot: (gear, armor) for gear, armor in owned(hero, Armor) if gear.in_use}


def gear_states(traits: Iterable[Trait]) -> Set[str | None]:
    """Return each `gear` requirement that the equipment among these traits meets, and None."""
    in_use = [trait for trait in traits if isinstance(trait, Equipment)]
    return _states_with(in_use) if in_use else _WITHOUT_GEAR


def _states_with(in_use: Sequence[Equipment]) -> Set[str | None]:
    hands = [each.hands for each in in_use if isinstance(each, Weapon)]
    armor = [each for each in in_use if isinstance(each, Armor)]
    weights = {piece.weight for piece in armor if piece.slot != "shield"}
    holds = {
        "shield": any(piece.slot == "shield" for piece in armor),
        "weapon": bool(hands),
        "one_handed": 1 in hands,
        "two_handed": 2 in hands,
        "two_weapons": len(hands) > 1,
        "no_weapon": not hands,
        "no_armor": not weights,
        "light_armor": weights == {"light"},
        "heavy_armor": "heavy" in weights,
    }
    return {None, *(each.id for each in in_use), *(state for state in holds if holds[state])}


_WITHOUT_GEAR = _states_with(())


def has_its_gear(trait: Trait, states: Set[str | None]) -> bool:
    """Return whether a trait works with the gear in use. Only an ability can require any."""
    return not isinstance(trait, Ability) or trait.gear in states


def points_left(gear: Gear, maximum: int) -> int:
    """Return the points that a piece has left. A new rating neither breaks nor mends it."""
    return 0 if gear.broken else min(maximum, max(1, maximum - gear.wear))


def acquire(hero: Hero, entry: Equipment, count: int = 1) -> Gear:
    """Add gear. Items pile up, a first weapon is taken in hand, and armor fills a bare slot."""
    hero.keep_copy(entry)
    piles = [gear for gear in hero.gear if gear.entry == entry.id and isinstance(entry, Item)]
    if piles:
        piles[0].count += count
        return piles[0]
    match entry:
        case Weapon():
            in_use = not any(gear.in_use for gear, _ in owned(hero, Weapon))
        case Armor():
            in_use = entry.slot not in worn(hero)
        case _:
            in_use = True
    hero.gear.append(Gear(entry=entry.id, count=count, in_use=in_use))
    return hero.gear[-1]


def use(hero: Hero, gear_id: str, in_use: bool) -> None:
    """Wear or hold a thing, or put it away. A slot holds one piece."""
    gear = gear_by_id(hero, gear_id)
    if in_use and isinstance(armor := hero.content[gear.entry], Armor):
        take_off(hero, armor.slot)
    gear.in_use = in_use


def take_off(hero: Hero, slot: Slot) -> None:
    for gear, armor in owned(hero, Armor):
        if armor.slot == slot:
            gear.in_use = False


def put_on(hero: Hero, armor: Armor) -> None:
    """Wear a piece of this kind: one already owned, as it is, or else a new one.

    The piece that comes off stays in the pack.
    """
    pieces = (gear for gear in hero.gear if gear.entry == armor.id)
    spare = max(pieces, key=lambda gear: (gear.in_use, not gear.broken, -gear.wear), default=None)
    use(hero, (spare or acquire(hero, armor)).id, True)


def ordinary(library: Library, slot: Slot, weight: Weight) -> Armor:
    """Return the piece that is meant by "light", "medium" or "heavy" for a slot."""
    for armor in library.of(Armor):
        if armor.ordinary and (armor.slot, armor.weight) == (slot, weight):
            return armor
    raise Refusal(f"No armor is the ordinary {weight} piece for the {slot}. Choose one by name.")


def put_on_set(hero: Hero, weight: Weight, library: Library) -> None:
    """Wear the ordinary piece of this weight on every part of the body."""
    for slot in BODY:
        put_on(hero, ordinary(library, slot, weight))


def set_count(hero: Hero, gear_id: str, count: int) -> None:
    """Set the size of a pile, and remove it at 0."""
    gear = gear_by_id(hero, gear_id)
    if count > 0:
        gear.count = count
    else:
        hero.gear.remove(gear)


def repair(hero: Hero, *slots: Slot) -> None:
    """Mend the armor that is worn in these slots."""
    for slot, (gear, _) in worn(hero).items():
        if slot in slots:
            gear.wear, gear.broken = 0, False

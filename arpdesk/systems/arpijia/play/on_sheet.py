"""Using a sheet in play, outside a fight: damage, healing, rest, AP and Willpower."""

import random
from collections.abc import Iterator
from contextlib import contextmanager

from arpdesk.core.errors import Refusal
from arpdesk.systems.arpijia.build import gear
from arpdesk.systems.arpijia.build.character import Hero
from arpdesk.systems.arpijia.build.derive import derive
from arpdesk.systems.arpijia.build.sheet import HeroSheet
from arpdesk.systems.arpijia.content.effects import Aid, Grant
from arpdesk.systems.arpijia.content.entries import Item
from arpdesk.systems.arpijia.play.body import Body
from arpdesk.systems.arpijia.play.quick import Healing, Hurt
from arpdesk.systems.arpijia.rules import DRAIN_ORDER, Slot, hit_location, multiplied

MIN_BANKED = 5  # of the d20 rolled for 30 seconds


def body_of(hero: Hero, sheet: HeroSheet) -> Body:
    return Body(
        health=sheet.life.current,
        max_health=sheet.life.max,
        armor={slot: sheet.pools[slot].current for slot in sheet.armor},
        stops_magic=tuple(slot for slot, piece in sheet.armor.items() if piece.stops_magic),
        life=hero.life,
        dying_points=hero.dying_points,
        rolls_dying=hero.rolls_dying,
    )


def keep_wounds(hero: Hero, body: Body) -> None:
    """Store a body's state as what was lost. What did not change is left exactly as it is."""
    sheet = derive(hero)
    if body.health != sheet.life.current:
        hero.health_lost = max(0, sheet.life.max - body.health)
    hero.life, hero.dying_points = body.life, body.dying_points
    for slot, (piece, _) in gear.worn(hero).items():
        pool = sheet.pools[slot]
        if (left := body.armor.get(slot, pool.current)) != pool.current:
            piece.wear, piece.broken = max(0, pool.max - left), not left


@contextmanager
def _body(hero: Hero) -> Iterator[Body]:
    yield (body := body_of(hero, derive(hero)))
    keep_wounds(hero, body)


def take(hero: Hero, typed: Hurt | Healing) -> str:
    return take_damage(hero, typed) if isinstance(typed, Hurt) else heal(hero, typed.amount)


def take_damage(hero: Hero, hurt: Hurt) -> str:
    """Land the damage, and say how."""
    harm, slot = hurt
    steps = []
    traits = [t for t in derive(hero).traits if any(map(harm.meets, t.takes))]
    landed = harm.after(takes for trait in traits for takes in trait.takes)
    if traits:
        steps.append(f"{harm.amount} becomes {landed.amount} ({', '.join(t.name for t in traits)})")
    with _body(hero) as body:
        is_advanced = hero.options.armor_rules == "advanced"
        if not slot and is_advanced and body.location_matters([landed]):
            slot = hit_location(d20 := random.randint(1, 20))
            steps.append(f"Location {d20}: {slot}")
        slots = (slot,) if slot else () if is_advanced else DRAIN_ORDER
        steps += body.losses(body.suffer([landed], slots))
    return " · ".join(steps) or "No effect"


def heal(hero: Hero, amount: int) -> str:
    if hero.life == "dead":
        raise Refusal(f"{hero.name} is dead, and healing does not undo that. Use Revive.")
    with _body(hero) as body:
        before = body.health
        body.heal(amount)
    return f"Health {before} → {body.health}"


def rest(hero: Hero, minutes: int) -> str:
    """Rest restores Spirit × 1 Health a minute."""
    return heal(hero, minutes * max(0, derive(hero).attributes["spirit"].value))


def stabilise(hero: Hero) -> None:
    with _body(hero) as body:
        body.set_health(1)
    hero.ap = 0


def set_dying_points(hero: Hero, points: int) -> None:
    with _body(hero) as body:
        body.set_dying_points(points)


def set_armor(hero: Hero, slot: Slot, points: int) -> None:
    with _body(hero) as body:
        body.armor[slot] = points


def set_ap(hero: Hero, ap: int) -> None:
    hero.ap = max(0, min(ap, derive(hero).pools["ap"].max))


def set_willpower(hero: Hero, points: int) -> None:
    hero.willpower_spent = max(0, derive(hero).pools["willpower"].max - max(0, points))


def bank_ap(hero: Hero, seconds: int) -> str:
    """Out of combat: 1d4 AP for 6 seconds, or for 30 a d20 that counts as at least 5."""
    die = 20 if seconds == 30 else 4
    roll = random.randint(1, die)
    before = derive(hero).pools["ap"].current
    set_ap(hero, before + (max(roll, MIN_BANKED) if die == 20 else roll))
    return f"d{die} ({roll}): AP {before} → {hero.ap}"


def use_up(hero: Hero, gear_id: str) -> str:
    """Use one of an item on oneself. Effects that need a fight are left to the table."""
    pile = gear.gear_by_id(hero, gear_id)
    item = hero.entry(pile.entry, Item)
    results = [f"Used {item.name}"]
    for effect in item.effects:
        sheet = derive(hero)
        match effect:
            case Aid(do="heal"):
                spirit = sheet.attributes["spirit"].value
                results.append(heal(hero, multiplied(effect.sm, spirit) + effect.flat))
            case Grant(pool=pool):
                set_points = set_ap if pool == "ap" else set_willpower
                set_points(hero, sheet.pools[pool].current + effect.amount)
    gear.set_count(hero, gear_id, pile.count - 1)
    return " · ".join(results)

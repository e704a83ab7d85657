"""Stores what lasts of a creature in its character. `Creature.of` reads it again."""

from arpdesk.core.errors import Refusal
from arpdesk.systems.arpijia.build import gear
from arpdesk.systems.arpijia.build.character import MAX_CONDITIONS, HeldCondition, Hero, Spent
from arpdesk.systems.arpijia.content.entries import Weapon
from arpdesk.systems.arpijia.play import conditions
from arpdesk.systems.arpijia.play.creature import ArpijiaFight, Creature
from arpdesk.systems.arpijia.play.current import ActiveCondition


def write_back(fight: ArpijiaFight, creature: Creature, hero: Hero) -> None:
    """Store losses and not totals, each on its own piece, since the sheet may have changed."""
    body, pools, entered = creature.body, creature.stats.sheet.pools, creature.stats.hero

    def lost(pool: str, left: int, at_first: int, maximum: int | None = None) -> int:
        """An untouched pool keeps its loss, part of which a lowered maximum may be hiding."""
        maximum = pools[pool].max if maximum is None else maximum
        is_untouched = (left, maximum) == (pools[pool].current, pools[pool].max)
        return at_first if is_untouched else max(0, maximum - left)

    hero.health_lost = lost("health", body.health, entered.health_lost)
    hero.life, hero.dying_points, hero.shielding = body.life, body.dying_points, body.shielding
    hero.ap, most = creature.ap, creature.stat("willpower")
    hero.willpower_spent = lost("willpower", creature.willpower, entered.willpower_spent, most)
    hero.spent = Spent(**{name: getattr(creature, name) for name in Spent.model_fields})
    owned = {each.id: each for each in hero.gear}
    for slot, (worn, _) in gear.worn(entered).items():
        if (piece := owned.get(worn.id)) and (left := body.armor.get(slot)) is not None:
            piece.wear = lost(slot, left, worn.wear)
            piece.broken = worn.broken if left == pools[slot].current else not left
    hides = (id for id in body.armor if id not in gear.worn(entered) and id in pools)
    losses = {id: lost(id, body.armor[id], entered.hide_lost.get(id, 0)) for id in hides}
    hero.hide_lost = {id: points for id, points in (hero.hide_lost | losses).items() if points}
    hero.phase = creature.phase
    for weapon, _ in gear.owned(hero, Weapon):
        if weapon.id in creature.stats.weapons:
            weapon.in_use = weapon.id in creature.in_hand
    _store_conditions(fight, creature, hero)


def _store_conditions(fight: ArpijiaFight, creature: Creature, hero: Hero) -> None:
    def held(active: ActiveCondition) -> HeldCondition:
        fields = {n: getattr(active, n) for n in HeldCondition.model_fields if n != "entry"}
        if active.giver_name and (giver := fight.get(active.giver)):
            fields["giver_name"] = giver.name  # the GM may have disguised it since
        return HeldCondition(entry=active.condition.id, **fields)

    if len(creature.conditions) > MAX_CONDITIONS:
        raise Refusal(f"A sheet holds at most {MAX_CONDITIONS} conditions.")
    hero.conditions, hero.inflicted = (
        [*map(held, creature.conditions)],
        [*map(held, creature.inflicted)],
    )
    if any(each.entry not in hero.content for each in (*hero.conditions, *hero.inflicted)):
        hero.embed(conditions.known_entries(fight, creature))

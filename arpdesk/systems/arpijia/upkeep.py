"""A GM's upkeep in Arpijia."""

from fractions import Fraction
from random import Random

from arpdesk.core.character import OwnedPile
from arpdesk.core.content import Entry, Library, Thing
from arpdesk.core.field_types import pile_sizes
from arpdesk.core.roster.upkeep_rules import AdvancementUnit, UpkeepRules, pick_any
from arpdesk.systems.arpijia.build import gear, levels
from arpdesk.systems.arpijia.build.character import Gear, Hero, Spent
from arpdesk.systems.arpijia.build.totals import stats_of
from arpdesk.systems.arpijia.content.describe import Describer
from arpdesk.systems.arpijia.content.entries import (
    HIGHEST_LEVEL,
    Armor,
    Class,
    Equipment,
    Item,
    Lineage,
    Progression,
    Specialty,
)

SHOP_ORDER = ("weapon", "item", "armor")


class ArpijiaUpkeep(UpkeepRules[Hero]):
    """Levels, rests, repairs and rewards Arpijia's characters."""

    unit = AdvancementUnit("Level", (2, 4))
    creature_field = ("lineage", Lineage)
    rests_by_the_minute = True

    def advancement(self, hero: Hero) -> int:
        return hero.level

    def limits(self, hero: Hero) -> tuple[int, int] | None:
        if hero.block:  # its numbers are final
            return None
        return 1, levels.top_level(hero) if hero.entries(Progression) else HIGHEST_LEVEL

    def advance(self, hero: Hero, to: float) -> None:
        hero.level = int(to)

    def fill(self, hero: Hero, library: Library, chance: Random) -> None:
        if hero.block:
            return
        peoples = (lineage for lineage in library.of(Lineage) if not lineage.creature)
        if not hero.lineage:
            hero.choose("lineage", pick_any(chance, peoples))
        if hero.is_creature:
            return
        if not hero.class_:
            hero.choose("class_", pick_any(chance, library.of(Class)))
        for level in levels.open_picks(hero):
            if left := levels.left_to_pick(hero, level):  # an earlier pick may take the last
                levels.pick(hero, level, chance.choice(left))
        taken = {taken.entry for taken in hero.specialties}
        free = [specialty.id for specialty in library.of(Specialty) if specialty.id not in taken]
        missing = levels.specialties_allowed(hero) - len(hero.its_specialties)
        for id in chance.sample(free, max(0, min(missing, len(free)))):
            levels.take_specialty(hero, id)

    def renew(self, hero: Hero) -> None:
        hero.life = "up"
        hero.health_lost = hero.dying_points = hero.willpower_spent = hero.ap = hero.phase = 0
        hero.shielding, hero.conditions, hero.inflicted, hero.spent = 0, [], [], Spent()
        self.repair(hero)

    def repair(self, hero: Hero) -> None:
        """Mend all its armor, including the pieces that it is not wearing."""
        hero.hide_lost = {}
        for piece in hero.gear:
            piece.wear, piece.broken = 0, False

    def creatures(self, library: Library) -> list[Entry]:
        return [lineage for lineage in library.of(Lineage) if lineage.creature]

    def gifts(self, library: Library) -> list[tuple[Thing, str]]:
        words = Describer(library, stats_of(Hero(system="arpijia", name="Anyone"), [], ()))
        things = sorted(library.of(Equipment), key=lambda thing: SHOP_ORDER.index(thing.kind))
        return [(thing, words(thing)) for thing in things]

    def give(self, hero: Hero, gift: Equipment, count: int) -> None:
        """Give gear. A weapon or armor is put away, as it may need a hand or cost Evasion."""
        if isinstance(gift, Item):
            gear.acquire(hero, gift, count)
        else:
            for _ in pile_sizes(count, piles_up=False):
                gear.acquire(hero, gift).in_use = False

    def acquire(self, hero: Hero, thing: Equipment, count: int) -> None:
        for size in pile_sizes(count, thing.piles_up):
            gear.acquire(hero, thing, size)

    def receive(self, hero: Hero, thing: Equipment, pile: Gear) -> None:
        self.give(hero, thing, pile.count)
        for piece in hero.gear[-pile.count :] if isinstance(thing, Armor) else ():
            piece.wear, piece.broken = pile.wear, pile.broken

    def is_in_use(self, pile: Gear) -> bool:
        return pile.in_use

    def resale_share(self, hero: Hero, pile: OwnedPile) -> Fraction:
        """Damaged armor fetches less, in proportion to the points that it has lost."""
        share, armor = super().resale_share(hero, pile), hero.content[pile.entry]
        if isinstance(armor, Armor) and armor.points:
            left = gear.points_left(gear.gear_by_id(hero, pile.id), armor.points)
            return share * left / armor.points
        return share


UPKEEP = ArpijiaUpkeep()

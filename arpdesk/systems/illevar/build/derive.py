"""Works out an Illevar character's sheet from its cards."""

from collections import Counter
from collections.abc import Iterator, Mapping

from arpdesk.core.sheet import Fact, Problem, Value
from arpdesk.core.text import counted, signed
from arpdesk.systems.illevar import rules
from arpdesk.systems.illevar.build.character import Adventurer
from arpdesk.systems.illevar.content import CARRIED, EQUIPPED, Equipment, Item, Playable, Weapon
from arpdesk.toolkit.ledger import ListedSheet, Possession, base_stats


def derive(who: Adventurer) -> ListedSheet:
    stats = base_stats(rules.LABELS, rules.BASELINES)
    if who.its_class:
        who.its_class.apply_to(stats, who.level)
    for card in who.things(Equipment, EQUIPPED):
        card.apply_to(stats)
    who.apply_adjustments(stats)
    pools = {id: who.pool(id, stats[id]) for id in ("hp", "ability_points")}
    return ListedSheet(
        name=who.name,
        system=who.system,
        summary=f"Level {who.level} {who.its_class.name if who.its_class else ''}".strip(),
        attributes=stats,
        pools=pools,
        conditions=who.play.conditions(),
        state="" if pools["hp"].current else "Out",
        used_up={item.name: str(n) for item, n in _piles(who).items()},
        lines=list(_lines(who, stats)),
        problems=list(_problems(who)),
    )


def to_hit(card: Playable, stats: Mapping[str, Value]) -> Value:
    """Return a card's bonus to hit, plus Strength if it is martial or Agility if ranged."""
    bonus, type = Value("To hit"), card.type if isinstance(card, Weapon) else ""
    if stat := {"martial": "strength", "ranged": "agility"}.get(type):
        bonus.add(stats[stat].label, stats[stat].value)
    bonus.add(card.name, card.hit)
    return bonus


def items_carried(who: Adventurer) -> int:
    """Return how many of its items count towards the item limit."""
    counts_all = who.options.quest_items_count
    return sum(count for item, count in _piles(who).items() if counts_all or not item.quest)


def _piles(who: Adventurer) -> Counter[Item]:
    piles: Counter[Item] = Counter()
    for owned, item in who.owned(Item, CARRIED):
        piles[item] += owned.count
    return piles


def _lines(who: Adventurer, stats: dict[str, Value]) -> Iterator[Fact]:
    for weapon in who.weapons:
        bonus = to_hit(weapon, stats)
        rolls = f"d10{signed(bonus.value)} to hit, d10{signed(weapon.damage)} damage"
        text = ", ".join([rolls, *map(str, weapon.statuses)])
        yield Fact("Attacks", weapon.name, text, bonus.explanation, weapon.origin)
    yield from (ability.fact("Abilities") for ability in who.abilities)
    for place in Equipment.allowed_places:
        for owned, thing in who.owned(Possession, place):
            yield thing.fact(place.title(), count=owned.count)
    if who.money:
        yield Fact("Stash", "Money", str(who.money))


def _problems(who: Adventurer) -> Iterator[Problem]:
    if not who.its_class:
        yield Problem("Choose a class.", "class")
    equipped = who.owned(Equipment, EQUIPPED)
    worn = [card for owned, card in equipped for _ in range(min(owned.count, 9))]
    for kind, slots in rules.SLOTS.items():
        if (over := sum(card.kind == kind for card in worn) - slots) > 0:
            text = f"There is room to equip {counted(slots, kind + ' card')}. Put {over} away."
            yield Problem(text, "gear")
    for type in rules.ONE_OF_EACH:
        if sum(card.type == type for card in worn) > 1:
            yield Problem(f"Only one {type} can be worn. Put the others away.", "gear")
    if class_ := who.its_class:
        for card in (card for card in worn if not class_.allows(card)):
            text = f"The {class_.name} cannot equip {card.name}, a {card.type} {card.kind}."
            yield Problem(text, "gear")
    if (over := items_carried(who) - who.options.item_limit) > 0:
        text = f"The item limit is {who.options.item_limit}. Use, discard or stash {over}."
        yield Problem(text, "gear")
    if who.entering_dungeon and who.things(Equipment, CARRIED):
        yield Problem("Spare equipment cannot be taken into a dungeon. Stash or sell it.", "gear")

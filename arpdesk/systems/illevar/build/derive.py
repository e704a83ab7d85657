"""From a character's cards to its sheet."""

from collections import Counter
from collections.abc import Iterator, Mapping

from arpdesk.core.sheet import Fact, Problem, Value
from arpdesk.core.text import counted, signed
from arpdesk.systems.illevar import rules
from arpdesk.systems.illevar.build.character import Adventurer
from arpdesk.systems.illevar.content import (
    CARRIED,
    EQUIPPED,
    STASH,
    Equipment,
    Item,
    Playable,
    Weapon,
)
from arpdesk.toolkit.ledger import ListedSheet, Possession, StatTotals


def derive(who: Adventurer) -> ListedSheet:
    stats = StatTotals.of(rules.LABELS, rules.BASELINES)
    if who.its_class:
        stats.add(who.its_class, who.level)
    for card in who.things(Equipment, EQUIPPED):
        stats.add(card)
    stats.adjust(who)
    pools = {id: who.pool(id, stats[id]) for id in ("hp", "ability_points")}
    return ListedSheet(
        name=who.name,
        system=who.system,
        summary=f"Level {who.level} {who.its_class.name if who.its_class else ''}".strip(),
        attributes=stats,
        pools=pools,
        state="" if pools["hp"].current else "Out",
        used_up={item.name: str(n) for item, n in _piles(who).items()},
        lines=list(_lines(who, stats)),
        problems=list(_problems(who)),
    )


def to_hit(card: Playable, stats: Mapping[str, Value]) -> Value:
    """Strength for a martial weapon, Agility for a ranged one, and else only the card's bonus."""
    bonus, type = Value("To hit"), card.type if isinstance(card, Weapon) else ""
    if stat := {"martial": "strength", "ranged": "agility"}.get(type):
        bonus.add(stats[stat].label, stats[stat].value)
    bonus.add(card.name, card.hit)
    return bonus


def items_carried(who: Adventurer) -> int:
    counts = (
        o.count for o, i in who.owned(Item, CARRIED) if who.options.quest_items_count or not i.quest
    )
    return sum(counts)


def _piles(who: Adventurer) -> Counter[Item]:
    piles: Counter[Item] = Counter()
    for owned, item in who.owned(Item, CARRIED):
        piles[item] += owned.count
    return piles


def _lines(who: Adventurer, stats: StatTotals) -> Iterator[Fact]:
    for weapon in who.weapons:
        bonus = to_hit(weapon, stats)
        text = [
            f"d10{signed(bonus.value)} to hit",
            f"d10{signed(weapon.damage)} damage",
            *map(str, weapon.statuses),
        ]
        yield Fact("Attacks", weapon.name, ", ".join(text), bonus.explanation, weapon.origin)
    yield from (ability.fact("Abilities") for ability in who.abilities)
    for section, place in (("Equipped", EQUIPPED), ("Carried", CARRIED), ("Stash", STASH)):
        yield from (
            thing.fact(section, count=owned.count) for owned, thing in who.owned(Possession, place)
        )
    if who.money:
        yield Fact("Stash", "Money", str(who.money))


def _problems(who: Adventurer) -> Iterator[Problem]:
    if not who.its_class:
        yield Problem("Choose a class.", "class")
    worn = [
        card for owned, card in who.owned(Equipment, EQUIPPED) for _ in range(min(owned.count, 9))
    ]
    for kind, most in rules.SLOTS.items():
        if (count := sum(card.kind == kind for card in worn)) > most:
            yield Problem(
                f"There is room to equip {counted(most, kind + ' card')}. Put {count - most} away.",
                "gear",
            )
    for type in rules.ONE_OF_EACH:
        if sum(card.type == type for card in worn) > 1:
            yield Problem(f"Only one {type} can be worn. Put the others away.", "gear")
    if class_ := who.its_class:
        for card in (card for card in worn if not class_.allows(card)):
            yield Problem(
                f"The {class_.name} cannot equip {card.name}, a {card.type} {card.kind}.", "gear"
            )
    if (over := items_carried(who) - who.options.item_limit) > 0:
        yield Problem(
            f"The item limit is {who.options.item_limit}. Use, discard or stash {over}.", "gear"
        )
    if who.entering_dungeon and who.things(Equipment, CARRIED):
        yield Problem("Spare equipment cannot be taken into a dungeon. Stash or sell it.", "gear")

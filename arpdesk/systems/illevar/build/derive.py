"""Works out an Illevar character's sheet from its cards."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from arpdesk.core.blocks.model import StatBlock
from arpdesk.core.blocks.phases import Phased, phase_title
from arpdesk.core.one_offs import one_off_problems
from arpdesk.core.sheet import UNPUBLISHED, Fact, Problem, Source, Value
from arpdesk.core.text import signed
from arpdesk.systems.illevar import rules
from arpdesk.systems.illevar.build import equipping, stat_block
from arpdesk.systems.illevar.build.character import Adventurer
from arpdesk.systems.illevar.build.faces import face_of
from arpdesk.systems.illevar.build.statuses import WornStatus, held_statuses, worn_statuses
from arpdesk.systems.illevar.content import (
    CARRIED,
    EQUIPPED,
    Equipment,
    Item,
    Playable,
    Weapon,
    Worn,
)
from arpdesk.toolkit.ledger import ListedSheet, Possession, base_stats


@dataclass(slots=True, kw_only=True)
class AdventurerSheet(ListedSheet):
    """An Illevar sheet, with what the rules of play look up in every turn."""

    # Each card that it can play and what that does in words, by the id of its action.
    cards: dict[str, tuple[Playable, str]] = field(metadata=UNPUBLISHED)
    worn: dict[str, WornStatus] = field(metadata=UNPUBLISHED)


def derive(who: Adventurer) -> AdventurerSheet:
    block = who.block and stat_block.in_phase(who.block, who.play.phase)
    stats = _final_stats(who, block) if block else stats_of(who)
    pools = {id: who.pool(id, stats[id]) for id in rules.POOLS}
    worn, is_up = worn_statuses(who.things(Worn, EQUIPPED)), pools["hp"].current > 0
    held = held_statuses(who.play.statuses, who.play.amounts, worn if is_up else {})
    attacks = stat_block.cards_of_block(block) if block else who.weapons
    cards: dict[str, Playable] = {card.id: card for card in (*attacks, *who.abilities)}
    cards |= {pile.id: item for pile, item in who.owned(Item, CARRIED) if item.is_playable}
    title = "stat block" if block else who.its_class.name if who.its_class else ""
    return AdventurerSheet(
        name=who.name,
        system=who.system,
        summary=f"Level {who.level} {title}".strip(),
        attributes=stats,
        pools=pools,
        conditions=[status.line for status in held],
        state="" if is_up else "Out",
        used_up={item.name: str(n) for item, n in _piles(who).items()},
        lines=[*(_block_lines(who, block) if block else _attacks(who, stats)), *_lines(who)],
        problems=[*_problems(who), *one_off_problems(who)],
        cards={id: (card, _in_words(card, stats)) for id, card in cards.items()},
        worn=worn,
    )


def _in_words(card: Playable, stats: Mapping[str, Value]) -> str:
    return face_of(card, to_hit(card, stats).value).words


def stats_of(who: Adventurer) -> dict[str, Value]:
    """Return the stats that follow from a character's class, equipment and adjustments."""
    stats = base_stats(rules.LABELS, rules.BASELINES)
    if who.its_class:
        who.its_class.apply_to(stats, who.level)
    for card in who.things(Equipment, EQUIPPED):
        card.apply_to(stats)
    who.apply_adjustments(stats)
    return stats


def _final_stats(who: Adventurer, block: StatBlock) -> dict[str, Value]:
    """Return a stat block's numbers, which its equipment does not change."""
    stats = {
        id: Value(label, [Source("stat block", block.numbers.get(id, 0))])
        for id, label in rules.LABELS.items()
    }
    who.apply_adjustments(stats)
    return stats


def to_hit(card: Playable, stats: Mapping[str, Value]) -> Value:
    """Return a card's bonus to hit, plus Strength if it is martial or Agility if ranged."""
    bonus, type = Value("To hit"), card.type if isinstance(card, Weapon) else ""
    if stat := rules.ATTACKS_WITH.get(type):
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


def _attacks(who: Adventurer, stats: dict[str, Value]) -> Iterator[Fact]:
    for weapon in who.weapons:
        bonus = to_hit(weapon, stats)
        text = ", ".join([_rolls(weapon, bonus.value), *map(str, weapon.statuses)])
        yield Fact("Attacks", weapon.name, text, bonus.explanation, weapon.origin)


def _rolls(card: Playable, hit: int) -> str:
    if card.damage is None:
        return "no damage"
    return f"d10{signed(hit)} to hit, d{card.die}{signed(card.damage)} damage"


def _block_lines(who: Adventurer, block: StatBlock) -> Iterator[Fact]:
    """Yield the attacks, the phases and the powers of a stat block in its present phase."""
    for card in (card for card in stat_block.cards_of_block(block) if card.is_attack_line):
        parts = [
            _rolls(card, card.hit),
            *map(str, card.statuses),
            "all enemies" if card.aim == "enemies" else "",
            f"costs {card.cost}" if card.cost else "",
            f"once a {card.limit}" if card.limit else "",
            card.text,
        ]
        yield Fact("Attacks", card.name, ", ".join(filter(None, parts)))
    state = Phased(who.block or block, {}, stat_block.VOCABULARY)
    for place, phase in enumerate(block.phases_in_order(block.numbers.get("hp", 0))):
        state, title = state.then(phase), phase_title(phase, "HP")
        title += " (begun)" if place < who.play.phase else ""
        yield Fact("Phases", title, phase.text, ", ".join(state.changes))
    for power in block.powers:
        cost = "" if power.cost is None else f"Costs {power.cost}."
        limit = f"Once a {power.limit}." if power.limit else ""
        yield Fact("Abilities", power.name, " ".join(filter(None, [cost, limit, power.text])))


def _lines(who: Adventurer) -> Iterator[Fact]:
    yield from (ability.fact("Abilities") for ability in who.abilities)
    for place in Equipment.allowed_places:
        for owned, thing in who.owned(Possession, place):
            yield thing.fact(place.title(), count=owned.count)
    if who.money:
        yield Fact("Stash", "Money", str(who.money))


def _problems(who: Adventurer) -> Iterator[Problem]:
    if who.block:  # it has nothing to choose, and its loot knows no limit
        return
    if not who.its_class:
        yield Problem("Choose a class.", "class")
    yield from (Problem(text, "gear") for text in equipping.objections(who, who.equipped))
    if (over := items_carried(who) - who.options.item_limit) > 0:
        text = f"The item limit is {who.options.item_limit}. Use, discard or stash {over}."
        yield Problem(text, "gear")
    if who.entering_dungeon and who.things(Equipment, CARRIED):
        yield Problem("Spare equipment cannot be taken into a dungeon. Stash or sell it.", "gear")

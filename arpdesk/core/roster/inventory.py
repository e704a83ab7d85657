"""Getting, buying, selling, dropping and giving things, in any game.

Each function changes drafts of characters, and returns what happened as lines for a log. What
leaves a character is given as *portions*: copies of its piles, each with the count that goes.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from arpdesk.core.character import OwnedPile
from arpdesk.core.content import CUSTOM_PREFIX, Thing
from arpdesk.core.errors import Refusal
from arpdesk.core.model import new_id
from arpdesk.core.roster.thing_names import names_with, same_names, split_count, with_count
from arpdesk.core.roster.upkeep_rules import upkeep_of
from arpdesk.core.system import C, System
from arpdesk.core.text import nearest, suggest

MAX_NAME = 100
MAX_GUESSES = 5
MISSPELT = 0.85  # a new name that is this like a known one is taken for a slip

Portions = Sequence[OwnedPile]

# Finding things by name


def known_things(game: System[C], who: C) -> dict[str, Thing]:
    """Return what a character could get, by name. What it already has comes first."""
    found: dict[str, Thing] = {}
    for thing in (*who.entries(Thing), *who.available_entries(game.library).of(Thing)):
        found.setdefault(thing.name, thing)
    return found


def thing_named(game: System[C], who: C, text: str, *, or_new: bool) -> tuple[Thing, int]:
    """Return the thing and the count in a text such as "3 wolf pelts".

    With `or_new`, an unknown name makes a plain item. If it looks like a slip for a known thing,
    it must be in quotes.
    """
    known = known_things(game, who)
    typed, count = split_count(text, known)
    name = typed.strip('"“” ')
    if count is None or not any(map(str.isalpha, name)):
        raise Refusal("Say how many and of what, as in “3 wolf pelts”.")
    if same := same_names(name, known):
        return known[same[0]], count
    if not or_new:
        return known[_the_one(name, known, f"There is no “{name}” for sale.")], count
    slips = names_with(name, known) or [*filter(None, [nearest(name, known, MISSPELT)])]
    if slips and name == typed:
        raise Refusal(f'{_did_you_mean(slips)} For a new thing, put its name in quotes: "{name}".')
    return _plain_item(game, name), count


def portions_named(game: System[C], who: C, text: str) -> list[OwnedPile]:
    """Return what a text such as "2 daggers" or "all arrows" means. Spare ones are taken first."""
    piles: dict[str, list[OwnedPile]] = {}
    for pile in sorted(who.piles(), key=upkeep_of(game).is_in_use):
        piles.setdefault(who.content[pile.entry].name, []).append(pile)
    typed, count = split_count(text, piles)
    name = _the_one(typed.strip('"“” '), piles, f"{who.name} has no “{typed}”.")
    owned = sum(pile.count for pile in piles[name])
    if (left := count or owned) > owned:
        raise Refusal(f"{who.name} has only {owned} of {name}.")
    portions = []
    for pile in piles[name]:
        if taken := min(left, pile.count):
            portions.append(portion(pile, taken))
            left -= taken
    return portions


def portion(pile: OwnedPile, count: int) -> OwnedPile:
    return pile.model_copy(update={"count": count})


def _the_one(text: str, names: Iterable[str], if_none: str) -> str:
    """Return the name that the text spells out, or else the only one that holds its words."""
    found = same_names(text, names)[:1] or names_with(text, names)
    if len(found) != 1:
        raise Refusal(
            _did_you_mean(found) if found else f"{if_none} {suggest(text, names)}".strip()
        )
    return found[0]


def _did_you_mean(names: Sequence[str]) -> str:
    return f"Did you mean {' or '.join(names[:MAX_GUESSES])}?"


def _plain_item(game: System[C], name: str) -> Thing:
    """Return a new item that has nothing but a name."""
    if not (kind := game.entry_kinds.get("item")) or not issubclass(kind, Thing):
        raise Refusal(f"There is no “{name}”, and {game.name} has no plain items to make one of.")
    if len(name) > MAX_NAME:
        raise Refusal(f"A thing's name has at most {MAX_NAME} characters.")
    name = name[0].upper() + name[1:]
    return kind(kind="item", id=CUSTOM_PREFIX + new_id(), name=name, origin="homebrew")


# Prices


def as_offered(game: System[C], thing: Thing) -> Thing:
    """Return a thing as the packs have it now, if they do. A character's copy may be older."""
    offered = game.library.get(thing.id)
    return offered if isinstance(offered, Thing) else thing


def price_of(game: System[C], thing: Thing) -> int:
    """Return what one costs, or 0 if it has no price."""
    return as_offered(game, thing).price


def resale_value(game: System[C], who: C, portions: Portions) -> int:
    """Return what a shop pays for these, rounded down."""
    share = upkeep_of(game).resale_share
    prices = ((each, price_of(game, who.entry(each.entry, Thing))) for each in portions)
    return int(sum(price * each.count * share(who, each) for each, price in prices))


# Changes


def add(game: System[C], who: C, thing: Thing, count: int = 1) -> list[str]:
    """Add things for free."""
    upkeep_of(game).acquire(who, thing, count)
    return [f"{who.name} gets {with_count(thing.name, count)}"]


def buy(
    game: System[C], who: C, thing: Thing, count: int = 1, total: int | None = None
) -> list[str]:
    """Pay for things and add them. `total` is a price that was agreed for them all."""
    what = with_count(thing.name, count)
    if total is None and not (total := price_of(game, thing) * count):
        raise Refusal(f"{thing.name} has no price. Name one, or take it for free.")
    paid = _pay(game, who, -total, f"bought {what}")
    add(game, who, thing, count)
    return [f"{who.name} buys {what} for {total:,}", *paid]


def remove(who: C, portions: Portions) -> list[str]:
    """Take things from a character. What is left of a pile keeps its id."""
    what = described(who, portions)
    for id, count in [(each.id, each.count) for each in portions]:
        if not any(pile.id == id and pile.count >= count > 0 for pile in who.piles()):
            raise Refusal(f"{who.name} no longer has {what}.")
        who.use_up(id, count, who)
    return [f"{who.name} leaves {what} behind"]


def sell(game: System[C], who: C, portions: Portions, total: int | None = None) -> list[str]:
    """Remove things and take their price. `total` is a price that was agreed for them all."""
    what = described(who, portions)
    if total is None and not (total := resale_value(game, who, portions)):
        raise Refusal(f"No shop pays for {what}. Name a price by adding “for 5”, or drop it.")
    remove(who, portions)
    return [f"{who.name} sells {what} for {total:,}", *_pay(game, who, total, f"sold {what}")]


def give(game: System[C], giver: C, taker: C, portions: Portions) -> list[str]:
    """Move things to another character, with their damage and their secrets."""
    what, portions = described(giver, portions), [each.model_copy() for each in portions]
    remove(giver, portions)
    for each in portions:
        thing = _as_held(game, taker, giver.entry(each.entry, Thing))
        upkeep_of(game).receive(taker, thing, each)
    taker.embed(giver.available_entries(game.library))  # for what those things refer to
    return [f"{giver.name} gives {what} to {taker.name}"]


def give_money(game: System[C], giver: C, taker: C, amount: int) -> list[str]:
    """Move money to another character."""
    if amount < 1:
        raise Refusal("The amount to give must be at least 1.")
    _pay(game, giver, -amount, f"to {taker.name}")
    _pay(game, taker, amount, f"from {giver.name}")
    return [f"{giver.name} gives {amount:,} to {taker.name}"]


def described(who: C, portions: Portions) -> str:
    """Return portions in words, such as "Dagger ×2, Rope"."""
    counts: Counter[str] = Counter()
    for each in portions:
        if each.entry not in who.content:
            raise Refusal(f"{who.name} no longer has that.")
        counts[who.content[each.entry].name] += each.count
    return ", ".join(with_count(name, count) for name, count in counts.items())


def _pay(game: System[C], who: C, amount: int, reason: str) -> list[str]:
    return [upkeep_of(game).change_money(who, amount, reason)] if amount else []


def _as_held(game: System[C], taker: C, thing: Thing) -> Thing:
    """Return the entry under which a gift joins the taker's things, and changes none of them."""
    for held in taker.entries(Thing):
        is_same = held == thing.model_copy(update={"id": held.id})
        if is_same or (held.id == thing.id and thing.id in game.library and not thing.secret):
            return held
    if thing.id in taker.content:  # the two copies have grown apart, and both must last
        return thing.model_copy(
            update={"id": CUSTOM_PREFIX + new_id(), "price": price_of(game, thing)}
        )
    return thing

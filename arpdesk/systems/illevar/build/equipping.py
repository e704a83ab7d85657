"""Moving cards between the slots, the pack and the stash."""

from collections.abc import Iterator

from arpdesk.core.errors import Refusal
from arpdesk.core.text import counted
from arpdesk.systems.illevar import rules
from arpdesk.systems.illevar.build.character import Adventurer
from arpdesk.systems.illevar.content import EQUIPPED, Equipment
from arpdesk.toolkit.ledger import Possession


def objections(who: Adventurer, worn: list[Equipment]) -> Iterator[str]:
    """Yield each rule that the character would break with these cards equipped."""
    for kind, slots in rules.SLOTS.items():
        if (over := sum(card.kind == kind for card in worn) - slots) > 0:
            yield f"There is room to equip {counted(slots, kind + ' card')}. Put {over} away."
    for type in rules.ONE_OF_EACH:
        if sum(card.type == type for card in worn) > 1:
            yield f"Only one {type} can be worn. Put the others away."
    if class_ := who.its_class:
        for card in (card for card in worn if not class_.allows(card)):
            yield f"The {class_.name} cannot equip {card.name}, a {card.type} {card.kind}."


def objection_to(who: Adventurer, card: Equipment) -> str:
    """Return why the character cannot equip one more card, or "" if it can."""
    alike = [each for each in who.equipped if each.kind == card.kind]
    known = set(objections(who, alike))
    return next((text for text in objections(who, [*alike, card]) if text not in known), "")


def move(who: Adventurer, id: str, place: str) -> str:
    """Move a pile, unless that breaks a rule, and return what happened in words."""
    pile = next(pile for pile in who.gear if pile is who.pile(id))
    card = who.entry(pile.entry, Possession)
    if place not in card.places:
        raise Refusal(f"{card.name} is an item, which cannot be equipped.")
    if place == EQUIPPED and isinstance(card, Equipment) and (why := objection_to(who, card)):
        raise Refusal(why)
    pile.place = place
    verb = {"equipped": "equips", "carried": "carries", "stash": "stashes"}[place]
    return f"{who.name} {verb} {card.name}"

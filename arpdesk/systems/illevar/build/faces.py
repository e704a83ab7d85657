"""What the face of a card shows, on the screen and on paper alike."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from arpdesk.core.text import counted, signed
from arpdesk.systems.illevar.build.stat_block import BlockCard
from arpdesk.systems.illevar.content import (
    Ability,
    Equipment,
    Item,
    Picture,
    Playable,
    Weapon,
    Worn,
)
from arpdesk.systems.illevar.rules import ATTACKS_WITH, LABELS, STATUS_PICTURES

AIMS = {
    "self": "Yourself",
    "enemy": "One enemy",
    "enemies": "All enemies",
    "ally": "One ally",
    "allies": "All allies",
}
_TYPE_PICTURES: dict[tuple[str, str], Picture] = {
    ("weapon", "martial"): "sword",
    ("weapon", "ranged"): "bow",
    ("weapon", "magical"): "wand",
    ("armor", "light"): "robe",
    ("armor", "heavy"): "plate",
    ("armor", "magical"): "robe",
    ("accessory", "headgear"): "hat",
    ("accessory", "necklace"): "necklace",
    ("accessory", "bracelet"): "bracelet",
    ("accessory", "ring"): "ring",
}


class Effect(NamedTuple):
    """One line of a card, whose middle part is bold."""

    before: str
    bold: str
    after: str = ""

    def __str__(self) -> str:
        return "".join(self)


class Face(NamedTuple):
    """The face of one card."""

    name: str
    origin: str
    kind: str
    type: str  # such as "Elemental spell" or "Ring"
    picture: str
    effects: tuple[Effect, ...]
    text: str = ""
    aim: str = ""
    cost: int | None = None  # in ability points
    is_plus: bool = False

    @property
    def words(self) -> str:
        """What the card does, in one line."""
        return ", ".join(map(str, self.effects)) or self.text


@lru_cache(maxsize=1024)
def face_of(card: Playable, hit: int | None = None, damage: int | None = None) -> Face:
    """Return a card's face, with its holder's present bonuses if they are given."""
    is_played = card.is_playable and not isinstance(card, Worn)
    effects = [*_played(card, hit, damage)] if is_played else []
    effects += _while_equipped(card) if isinstance(card, Equipment) else ()
    face = Face(card.name, card.origin, card.kind, _type(card), _picture(card), (*effects,))
    face = face._replace(text=card.text, aim=AIMS[card.aim] if is_played else "")
    if isinstance(card, Ability):
        return face._replace(cost=card.cost, is_plus=bool(card.replaces))
    return face


def with_bonus(die: str, bonus: int) -> str:
    """Return a roll such as "d10 + 4"."""
    return f"{die} {'−' if bonus < 0 else '+'} {abs(bonus)}" if bonus else die


def _played(card: Playable, hit: int | None, damage: int | None) -> Iterator[Effect]:
    if card.damage is not None:
        stat = ATTACKS_WITH.get(card.type) if isinstance(card, Weapon) and hit is None else None
        die = f"d10 + {LABELS[stat]}" if stat else "d10"
        yield Effect("", with_bonus(die, card.hit if hit is None else hit), " to hit")
        bonus = card.damage if damage is None else damage
        yield Effect("", with_bonus(f"d{card.die}", bonus), " damage")
    if card.heals:
        yield Effect("Heals ", f"{card.heals} HP")
    if card.restores:
        yield Effect("Restores ", counted(card.restores, "point"))
    verb = "Gain " if card.aim == "self" else "Gives "
    yield from (Effect(verb, str(status)) for status in card.statuses)
    if isinstance(card, BlockCard) and card.limit:
        yield Effect("Once a ", card.limit)
    if card.cures:
        yield Effect("Ends ", ", ".join(card.cures))


def _while_equipped(card: Equipment) -> Iterator[Effect]:
    for modifier in card.modifiers:
        if modifier.stat == "reduction" and not modifier.every:
            less = "less" if modifier.amount >= 0 else "more"
            yield Effect("", str(abs(modifier.amount)), f" {less} damage")
        else:
            amount, label = signed(modifier.amount), LABELS.get(modifier.stat, modifier.stat)
            label = label.lower() if " " in label else label
            yield Effect("", amount, f" {label}{modifier.amount_text.removeprefix(amount)}")
    if isinstance(card, Worn):
        yield from (Effect("", str(status), " while worn") for status in card.statuses)


def _type(card: Playable) -> str:
    if isinstance(card, Equipment):
        return card.type.title()
    if isinstance(card, BlockCard) and card.is_attack_line:
        return "Attack"
    if isinstance(card, Ability):
        return f"{card.school} spell" if card.school else "Ability"
    return "Quest item" if isinstance(card, Item) and card.quest else "Item"


def _picture(card: Playable) -> str:
    """Return the card's own picture, or else one that suits its type or its first effect."""
    if card.picture:
        return card.picture
    if isinstance(card, Equipment):
        return _TYPE_PICTURES[card.kind, card.type]
    if isinstance(card, Item):
        fitting = {"letter": card.quest, "bomb": card.damage is not None, "tonic": card.heals}
        fitting |= {"leaf": bool(card.cures), "flask": card.is_playable, "sack": True}
    else:
        is_spell = isinstance(card, Ability) and bool(card.school)
        fitting = {STATUS_PICTURES[status.name]: True for status in card.statuses}
        fitting |= {"healing": card.heals, "water": bool(card.cures)}
        fitting |= {"sword": card.damage is not None and not is_spell, "stars": True}
    return next(picture for picture, fits in fitting.items() if fits)

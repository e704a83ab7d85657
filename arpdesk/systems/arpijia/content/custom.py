"""A one-off item or ability, made on the spot from a few plain fields."""

from typing import Annotated, Any, Literal

from pydantic import Field

from arpdesk.core.content import CUSTOM_PREFIX
from arpdesk.core.model import Amount, Count, Line, Model, Prose, new_id
from arpdesk.systems.arpijia.content.effects import Aid, Damage, Times
from arpdesk.systems.arpijia.content.entries import KINDS, Ability, Cost, Item, Trait
from arpdesk.systems.arpijia.rules import BARE_HANDS, Slot, Weight

What = Literal["item", "weapon", "armor", "attack", "ability", "instant", "feature"]

_MODIFIER = ("stat", "amount")
_ACTION = ("ap", "limit", "target", "dm", "damage", "type")
# The fields that each kind of thing has, besides a name, a text and a secret.
FIELDS: dict[What, tuple[str, ...]] = {
    "item": ("heals", *_MODIFIER, "price"),
    "weapon": ("reach", "hands", "ap", "hit", "damage", "type", *_MODIFIER, "price"),
    "armor": ("slot", "weight", "points", "stops_magic", *_MODIFIER, "price"),
    "attack": (*_ACTION, "hit"),
    "ability": (*_ACTION, "sm"),
    "instant": (*_ACTION, "sm"),
    "feature": _MODIFIER,
}


class Custom(Model):
    """The fields of the form in which a player makes a one-off item or ability."""

    id: str = Field(default_factory=lambda: CUSTOM_PREFIX + new_id())
    what: What = "item"
    name: Line = ""
    gm: Prose = ""
    secret: Prose = ""
    stat: str = "health"
    amount: Amount = 0
    heals: Count = 0
    price: Count = 0
    slot: Slot = "torso"
    weight: Weight = "medium"
    points: Count = 40
    stops_magic: bool = False
    reach: Count = 5
    hands: Literal[1, 2] = 1
    ap: Cost = 0
    limit: Literal["none", "turn", "round", "fight"] = "none"
    target: Literal["self", "enemy", "enemies", "ally", "allies"] = "enemy"
    hit: Amount = 0
    dm: Times = 0
    sm: Times = 0
    damage: Annotated[int, Field(ge=0, le=9999)] = 0
    type: str = ""  # left empty, the weapon's

    def entry(self) -> Trait:
        """Return the homebrew entry that these fields describe."""
        common: dict[str, Any] = {"id": self.id, "name": self.name or "?", "origin": "homebrew"}
        common |= {"gm": self.gm, "secret": self.secret}
        if self.amount and "stat" in FIELDS[self.what]:
            common["modifiers"] = [{"stat": self.stat, "amount": self.amount}]
        if "price" in FIELDS[self.what]:
            common["price"] = self.price
        kind = self.what if self.what in ("item", "weapon", "armor") else "ability"
        entry = KINDS[kind].model_validate({"kind": kind, **common, **self._own()})
        assert isinstance(entry, Trait)
        return entry

    def _own(self) -> dict[str, Any]:
        """Return the entry's fields that belong to this kind of thing alone."""
        match self.what:
            case "item":
                return {"effects": [{"do": "heal", "flat": self.heals}] if self.heals else []}
            case "weapon":
                plain = self.model_dump(include={"reach", "hands", "ap", "hit", "damage"})
                return plain | {"type": self.type or BARE_HANDS}
            case "armor":
                plain = self.model_dump(include={"slot", "points", "stops_magic"})
                return plain | {"weight": None if self.slot == "shield" else self.weight}
            case "feature":
                return {"use": "feature"}
        harm = {"do": "damage", "dm": self.dm, "flat": self.damage, "type": self.type or None}
        effects = [harm] if self.dm or self.damage else []
        if self.sm and self.what != "attack":
            effects.append({"do": "heal", "sm": self.sm})
        return self.model_dump(include={"ap", "target", "hit"}) | {
            "use": self.what,
            "limit": None if self.limit == "none" else self.limit,
            "effects": effects,
        }

    @classmethod
    def of(cls, entry: Trait) -> "Custom":
        """Return the fields that made an entry, so that it can be edited again."""
        fields = entry.model_dump(include=set(cls.model_fields), exclude_none=True)
        fields["what"] = entry.use if isinstance(entry, Ability) else entry.kind
        for modifier in entry.modifiers:
            fields |= {"stat": modifier.stat, "amount": modifier.amount}
        for effect in entry.effects if isinstance(entry, Ability | Item) else ():
            if isinstance(effect, Damage):
                fields |= {"dm": effect.dm, "damage": effect.flat, "type": effect.type or ""}
            elif isinstance(effect, Aid):
                fields |= {"sm": effect.sm, "heals": effect.flat}
        return cls.model_construct(**fields)

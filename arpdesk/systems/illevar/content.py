"""The cards that an Illevar pack holds."""

import re
from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from arpdesk.core.content import Reference
from arpdesk.core.dice import MAX_SIDES
from arpdesk.core.errors import Refusal
from arpdesk.core.model import Amount, Count, FrozenModel, Id
from arpdesk.core.text import look_up, signed
from arpdesk.systems.illevar.rules import LABELS, MAX_N, STATUSES, StatusId
from arpdesk.toolkit.ledger import LevelledEntry, ModifierEntry, Possession

EQUIPPED, CARRIED, STASH = "equipped", "carried", "stash"
Level = Annotated[int, Field(ge=1, le=99)]
WeaponType = Literal["martial", "ranged", "magical"]
ArmorType = Literal["light", "heavy", "magical"]
# Each is a file in resources/icons/illevar.
Picture = Literal[
    "fire", "wildfire", "frost", "lightning", "water", "sun", "stars", "healing", "pulse", "eye",
    "silence", "skull", "weakness", "muscle", "target", "shield", "banner", "sword", "dagger",
    "axe", "mace", "club", "fist", "paw", "bow", "wand", "staff", "robe", "plate", "hat", "crown",
    "necklace", "bracelet", "ring", "tonic", "flask", "leaf", "bomb", "letter", "sack",
]  # fmt: skip
_STATUS = re.compile(r"(?i)(\D+?)(?: ?(\d{1,9}))?(?: \(?for (\d{1,6})\)?)?")
_AIMS = {"enemies": "all enemies", "allies": "all allies", "self": "on oneself"}


class Status(FrozenModel):
    """A status that a card gives, such as Poison 3."""

    name: StatusId
    n: Annotated[int, Field(ge=0, le=MAX_N)] = 0
    amount: Count | None = None  # if it is left out, the current N is the amount

    def __str__(self) -> str:
        named = f"{self.name} {self.n}" if self.n else self.name
        return f"{named} (for {self.amount})" if self.amount else named

    @property
    def typed(self) -> str:
        """The status as `read_statuses` reads it back."""
        n = f" {self.n}" if self.n or self.name != "Freeze" else ""
        return self.name + n + ("" if self.amount is None else f" for {self.amount}")


def read_statuses(text: str) -> tuple[Status, ...]:
    """Read statuses as cards name them: "Freeze", "Stun 3" or "Poison 3 for 5, Weak 1"."""
    statuses = []
    text = re.sub(r"(?i)^(?:gives|gains?) ", "", text.strip())
    for part in filter(None, re.split(r"(?i),? and |, ?", text)):
        if not (typed := _STATUS.fullmatch(part)):
            raise Refusal(f"“{part[:100]}” is not a status such as “Stun 3” or “Poison 3 for 5”.")
        name = look_up(typed[1], {name: name for name in STATUSES}, "status")
        if (n := int(typed[2] or name != "Freeze")) > MAX_N:
            raise Refusal(f"The number of a status is at most {MAX_N}.")
        statuses.append(Status.model_validate({"name": name, "n": n, "amount": typed[3]}))
    return tuple(statuses)


class Playable(ModifierEntry):
    """A card that is played on someone. With `damage` it is an attack, and the rest needs a hit."""

    labels = LABELS
    aim: Literal["self", "enemy", "enemies", "ally", "allies"] = "enemy"
    damage: Amount | None = None  # added to the die
    die: Annotated[int, Field(ge=1, le=MAX_SIDES)] = 10  # the sides of the damage die
    hit: Amount = 0
    heals: Count = 0
    restores: Count = 0
    statuses: tuple[Status, ...] = ()
    cures: tuple[StatusId, ...] = ()
    picture: Picture | None = None  # if it is left out, one is chosen by what the card does

    @property
    def is_playable(self) -> bool:
        """Whether playing it does anything."""
        effects = self.heals, self.restores, self.statuses, self.cures
        return self.damage is not None or any(effects)

    def details(self) -> Iterable[str]:
        yield _AIMS.get(self.aim, "")
        yield f"d{self.die}{signed(self.damage)} damage" if self.damage is not None else ""
        yield f"{signed(self.hit)} to hit" if self.hit else ""
        yield f"heals {self.heals} HP" if self.heals else ""
        yield f"restores {self.restores} ability points" if self.restores else ""
        yield from map(str, self.statuses)
        yield f"ends {'/'.join(self.cures)}" if self.cures else ""


class Ability(Playable):
    """An ability or a spell, which costs ability points."""

    kind: Literal["ability"]
    cost: Count = 1
    school: Literal["Balance", "Elemental"] | None = None  # only a spell has one
    replaces: Id | None = None  # the card of which this is the "+" form

    @property
    def can_be_silenced(self) -> bool:
        """Whether Silence stops it."""
        return True

    def details(self) -> Iterable[str]:
        spell = f"{self.school} spell" if self.school else ""
        return [spell, f"costs {self.cost}", *super().details()]


class Class(LevelledEntry):
    """A class card, which gives stats and abilities by level and limits the equipment."""

    labels = LABELS
    kind: Literal["class"]
    creature: bool = False  # meant for foes, and offered to a player only on request
    weapons: tuple[WeaponType, ...] = ()
    armor: tuple[ArmorType, ...] = ()
    levels: dict[Level, tuple[Id, ...]] = Field(default_factory=dict)

    def references(self) -> Iterator[Reference]:
        return ((id, Ability) for ids in self.levels.values() for id in ids)

    def allows(self, card: "Equipment") -> bool:
        """Return whether this class may equip a card. Any class may wear an accessory."""
        if isinstance(card, Weapon):
            return card.type in self.weapons
        return not isinstance(card, Armor) or card.type in self.armor

    def details(self) -> Iterable[str]:
        yield f"{' or '.join(self.weapons) or 'no'} weapons"
        yield f"{' or '.join(self.armor) or 'no'} armor"


class Equipment(Playable, Possession):
    """A card that can be equipped. Its modifiers count only then."""

    allowed_places = (EQUIPPED, CARRIED, STASH)
    type: str

    def details(self) -> Iterable[str]:
        return [f"{self.type} {self.kind}", *super().details()]


class Weapon(Equipment):
    """A weapon, whose type decides which stat it attacks with."""

    kind: Literal["weapon"]
    type: WeaponType = "martial"
    damage: Amount = 0


class Worn(Equipment):
    """Equipment that is never played. Its statuses hold on whoever has it equipped."""

    def details(self) -> Iterable[str]:
        return [f"{self.type} {self.kind}", *(f"{status} while worn" for status in self.statuses)]


class Armor(Worn):
    """Armor, which only the classes that allow its type can equip."""

    unstated: ClassVar = {"type": "light"}
    kind: Literal["armor"]
    type: ArmorType


class Accessory(Worn):
    """Headgear or jewellery, which any class can equip."""

    unstated: ClassVar = {"type": "ring"}
    kind: Literal["accessory"]
    type: Literal["headgear", "necklace", "bracelet", "ring"]


class Item(Playable, Possession):
    """A card that is carried, and is used up when it is played."""

    allowed_places = (CARRIED, STASH)
    piles_up = True
    kind: Literal["item"]
    aim: Literal["self", "enemy", "enemies", "ally", "allies"] = "ally"
    quest: bool = False


AnyEntry = Annotated[
    Class | Ability | Weapon | Armor | Accessory | Item, Field(discriminator="kind")
]
BARE_HANDS = Weapon(
    kind="weapon", id="bare-hands", name="Bare hands", origin="starter", picture="fist"
)

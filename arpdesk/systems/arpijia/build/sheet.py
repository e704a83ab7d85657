"""The shape of an Arpijia sheet."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from arpdesk.core.content import Origin
from arpdesk.core.sheet import UNPUBLISHED, Fact, Pool, Sheet, Value, explain_all, marked
from arpdesk.core.text import signed
from arpdesk.systems.arpijia.build.character import Life
from arpdesk.systems.arpijia.content.entries import Trait
from arpdesk.systems.arpijia.rules import DEATH_AT, NATURAL, SLOTS, Guard, Slot, Weight


@dataclass(slots=True)
class Piece:
    """The armor worn in a slot. Its points left are in the sheet's pool for that slot."""

    name: str
    origin: Origin
    weight: Weight | None
    points: Value
    stops_magic: bool
    text: str


@dataclass(slots=True)
class Attack:
    """One attack with one weapon, as a line of the sheet."""

    name: str
    origin: Origin
    weapon: str  # with any circumstance that this line assumes
    ap: Value
    hit: Value
    damage: Value
    types: str
    text: str
    stowed: bool  # its weapon is not in hand

    @property
    def title(self) -> str:
        return f"{self.name} ({self.weapon})" if self.weapon else self.name

    @property
    def line(self) -> str:
        damage = f", {self.damage.value} {self.types}" if self.damage.value else ""
        return f"{self.ap.value} AP, {signed(self.hit.value)} to hit{damage}. {self.text}".strip()

    @property
    def sources(self) -> str:
        return explain_all(self.ap, self.hit, self.damage)


@dataclass(slots=True)
class StackRow:
    """One row of the stacking table: an action with 0 to 5 extra AP."""

    name: str
    origin: Origin
    note: str
    costs: list[int]  # the first, second and third time in a turn
    rolls: list[str]
    results: list[str]


@dataclass(slots=True)
class Described:
    """An entry in words, with its amounts worked out for this character."""

    id: str
    name: str
    origin: Origin
    source: str
    text: str
    use: str
    cost: str


@dataclass(slots=True)
class Carried:
    """A line of the sheet for gear other than the armor that is worn."""

    id: str
    name: str
    origin: Origin
    kind: str
    count: int
    in_use: bool | None  # None for a thing that is simply carried
    text: str
    used_up: bool  # whether using it uses one up

    @property
    def title(self) -> str:
        return f"{self.name} ×{self.count}" if self.count > 1 else self.name


@dataclass(slots=True)
class PhaseLine:
    """One of a stat block's phases, with the changes that it makes by itself."""

    title: str
    text: str
    starts_at: int  # the Health at or below which it begins
    changes: list[str]
    has_begun: bool


@dataclass(slots=True, kw_only=True)
class HeroSheet(Sheet):
    """An Arpijia character's sheet, with its armor, attacks, abilities and gear."""

    level: int
    state: Life
    dying_points: int
    shielding: int
    bonuses: dict[str, Value]
    armor: dict[Slot, Piece]
    natural_armor: Value  # its pool is on the sheet only if it has any
    is_stat_block: bool
    phases: list[PhaseLine]
    attacks: list[Attack]
    stacking: list[StackRow]
    choices: list[Described]  # Lineage, Class and Specialties
    abilities: list[Described]
    carried: list[Carried]
    money: int
    traits: list[Trait] = field(metadata=UNPUBLISHED)

    @property
    def guards(self) -> list[Guard]:
        """The id of each pool of armor that it has."""
        return [*self.armor, NATURAL] if NATURAL in self.pools else [*self.armor]

    @property
    def armor_total(self) -> Pool:
        """All of its armor, as one pool."""
        pools = [self.pools[id] for id in self.guards]
        return Pool("Armor", sum(pool.current for pool in pools), sum(pool.max for pool in pools))

    @property
    def state_text(self) -> str:
        return life_text(self.state, self.dying_points)

    @property
    def at_half_health(self) -> str:
        """What starts at half Health, as in "Wounded Frenzy at 115 or less"."""
        names = [t.name for t in self.traits if any(m.when == "half_health" for m in t.modifiers)]
        return f"{', '.join(names)} at {self.life.max // 2} or less" if names else ""

    def is_broken(self, slot: Slot) -> bool:
        return slot in self.armor and not self.pools[slot].current

    def values(self) -> dict[str, Value]:
        points = [source for piece in self.armor.values() for source in piece.points.sources]
        points += self.natural_armor.sources
        return self.attributes | self.bonuses | {"armor_total": Value("Armor", points)}

    def listed(self) -> dict[str, int]:
        """The roster shows the armor that is left."""
        armor, natural = self.armor_total, self.natural_armor
        listed = ({natural.label: natural.value} if natural.value else {}) | Sheet.listed(self)
        return listed | ({armor.label: armor.current} if armor.max else {})

    def adjustable(self) -> dict[str, str]:
        stats = {id: value.label for id, value in (self.attributes | self.bonuses).items()}
        pieces: dict[str, str] = {slot: f"{slot.title()} armor" for slot in SLOTS}
        return stats | pieces | {NATURAL: self.natural_armor.label}

    def wear(self) -> dict[str, str]:
        piles = {thing.name: str(thing.count) for thing in self.carried if thing.used_up}
        conditions = ", ".join(condition.name for condition in self.conditions) or "none"
        state = {"State": self.state_text or "up", "Conditions": conditions}
        return Sheet.wear(self) | state | {"Shielding": str(self.shielding)} | piles

    def facts(self) -> Iterator[Fact]:
        yield from Sheet.facts(self)
        yield Fact("Attributes", "AP held", self.pools["ap"].text)
        for bonus in self.bonuses.values():
            if bonus.sources:
                yield Fact("Attributes", bonus.label, bonus.text, bonus.explanation)
        if self.state_text:
            yield Fact("Attributes", "State", self.state_text)
        if self.shielding:
            yield Fact("Attributes", "Shielding", str(self.shielding))
        yield from self.other_facts()

    def other_facts(self) -> Iterator[Fact]:
        for condition in self.conditions:
            yield Fact("Conditions", condition.title, condition.text)
        for slot, piece in self.armor.items():
            broken = ", broken" if self.is_broken(slot) else ""
            text = f"{piece.name} {self.pools[slot].text}{broken}"
            yield Fact("Armor", slot.title(), text, piece.points.explanation)
        if pool := self.pools.get(NATURAL):
            yield Fact("Armor", pool.label, pool.text, self.natural_armor.explanation)
        for attack in self.attacks:
            yield Fact("Attacks", marked(attack.title, attack.origin), attack.line, attack.sources)
        for phase in self.phases:
            title = f"{phase.title} ({phase.starts_at}){', begun' if phase.has_begun else ''}"
            yield Fact("Phases", title, phase.text, "; ".join(phase.changes))
        for choice in self.choices:
            section = "Traits" if self.is_stat_block else "Build"
            yield Fact(section, marked(choice.name, choice.origin), choice.text)
        for ability in self.abilities:
            if ability.use != "attack":
                text = f"{ability.cost}. {ability.text}" if ability.cost else ability.text
                yield Fact("Abilities", marked(ability.name, ability.origin), text)
        section = "Loot" if self.is_stat_block else "Gear"
        for thing in self.carried:
            put_away = "In the pack. " if thing.in_use is False and section == "Gear" else ""
            yield Fact(section, marked(thing.title, thing.origin), put_away + thing.text)
        if self.money:
            yield Fact(section, "Money", str(self.money))


def life_text(life: Life, dying_points: int) -> str:
    """Return a state such as "Dying, 1 of 3", or "" for a character that is up."""
    dying = f"Dying, {dying_points} of {DEATH_AT}"
    return {"up": "", "dying": dying, "out": "Out", "dead": "Dead"}[life]

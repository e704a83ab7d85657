"""What an Arcanis character stores. With a hull it is an airship."""

from typing import Annotated, Literal, Self

from pydantic import Field

from arpdesk.core.blocks.model import StatBlock
from arpdesk.core.character import Name, Options
from arpdesk.core.model import Count, Id, Line, Model
from arpdesk.core.sheet import Source, Value
from arpdesk.systems.arcanis import rules
from arpdesk.systems.arcanis.content import AnyEntry, Armor, Hull
from arpdesk.toolkit.ledger import LedgerCharacter, PlayState, base_stats

POINTS, APPOINTED = "points", "Appointed "
Office = Literal["none", "elite", "aristocracy", "royalty"]
Seat = Literal["crew", "pilot", "captain"]
MAX_CREW_ACTIONS = 9


def block_stats(block: StatBlock) -> dict[str, Value]:
    """Return a stat block's numbers, which nothing else changes."""
    typed = {id: Source("Stat block", block.numbers.get(id, n)) for id, n in rules.STARTS.items()}
    return {id: Value(rules.LABELS[id], [source]) for id, source in typed.items()}


class ArcanisOptions(Options):
    """The rules that an Arcanis campaign can choose between."""

    lethal: bool = Field(
        default=False,
        title="Lethal fights",
        description="Below −10 HP a character is past healing. It must be agreed beforehand, and "
        "never applies to sparring. With this off, HP stops at −10.",
    )


class CrewMember(Model):
    """One of an airship's crew. A linked one has the name and the actions of its character."""

    name: Name = "Deckhand"
    seat: Seat = "crew"
    actions: Annotated[int, Field(ge=1, le=MAX_CREW_ACTIONS)] = 1
    character_id: Id | None = None


Tally = Annotated[dict[Line, Count], Field(max_length=200)]


class InAFight(PlayState):
    """What a sheet remembers of a fight. `Fighter` explains the fields. It is always in round 1."""

    ends_in: Tally = Field(default_factory=dict)
    this_round: Tally = Field(default_factory=dict)
    this_fight: Tally = Field(default_factory=dict)
    evades_in: Count = 0
    shroud_ready: Count = 0
    phase: Count = 0


class Citizen(LedgerCharacter):
    """An Arcanis character, whose scores are bought with points. With a hull it is an airship."""

    chosen_fields = (("armor", Armor), ("hull", Hull))
    max_steps = 10_000

    options: ArcanisOptions = Field(default_factory=ArcanisOptions)
    content: dict[str, AnyEntry] = Field(default_factory=dict, max_length=5000)

    play: InAFight = Field(default_factory=InAFight)

    fights: bool = True  # has a fighting background
    office: Office = "none"
    armor: Id | None = None
    shield: bool = False
    caster: bool = False
    healer: bool = False
    resists: list[Line] = Field(default_factory=list, max_length=50)
    vulnerable: list[Line] = Field(default_factory=list, max_length=50)
    hull: Id | None = None
    crew: list[CrewMember] = Field(default_factory=list, max_length=50)

    @property
    def its_armor(self) -> Armor | None:
        return self.entry(self.armor, Armor) if self.armor and not self.hull else None

    @property
    def its_hull(self) -> Hull | None:
        return self.entry(self.hull, Hull) if self.hull else None

    @property
    def has_a_build(self) -> bool:
        """Whether it has earned or chosen anything that only a character can."""
        has_points = any(line.currency == POINTS for line in self.ledger)
        return bool(has_points or self.armor or self.shield or self.caster or self.healer)

    @property
    def points(self) -> float:
        """The points earned, spent or not. An officer has at least the office's figure."""
        earned = self.earned(POINTS)
        return max(earned, self.officer.points) if self.officer else earned

    @property
    def officer(self) -> rules.Officer | None:
        return rules.OFFICERS.get(self.office)

    @property
    def action_limit(self) -> int:
        """The most actions that its armor allows, or that anyone has without armor."""
        return self.its_armor.most_actions if self.its_armor else rules.MAXIMUMS["actions"]

    @property
    def can_cast(self) -> bool:
        return self.caster and (not self.its_armor or self.its_armor.magic)

    @property
    def can_block(self) -> bool:
        """Whether it can block, which is the defence of those with no shield and no spells."""
        return not self.shield and not self.can_cast

    def score(self, stat: str) -> int:
        """Return a stat as bought, before armor and adjustments."""
        return rules.STARTS[stat] + self.bought(stat)

    def combat_stats(self) -> dict[str, Value]:
        """Return a character's totals, with its armor and its adjustments, or a stat block's."""
        if self.block:
            return block_stats(self.block)
        stats = base_stats(rules.LABELS, rules.STARTS if self.fights else {})
        if self.fights:
            for stat in rules.STARTS:
                stats[stat].add("bought", self.bought(stat))
            why, ac = (armor.name, armor.ac) if (armor := self.its_armor) else ("the limit", 0)
            stats["actions"].add(why, min(0, self.action_limit - stats["actions"].value))
            stats["ac"].add(why, ac)
            self.apply_adjustments(stats)
        return stats

    def set_score(self, stat: str, score: int) -> None:
        """Buy or sell a stat up to this score. Changes of one stat in a row share a line."""
        if self.ledger and self.ledger[-1].buys == stat:
            self.ledger.pop()
        old = self.score(stat)
        steps = range(min(old, score) + 1, max(old, score) + 1)
        price = sum(rules.price(stat, step) for step in steps) * (1 if score > old else -1)
        if steps:
            self.pay(POINTS, price, f"{rules.LABELS[stat]} {old} → {score}", stat, score - old)

    def appoint(self, office: Office) -> None:
        """Give it an office. The raise is a ledger line, so later points come on top of it."""
        self.office = office
        self.ledger = [p for p in self.ledger if p.buys or not p.text.startswith(APPOINTED)]
        if self.officer:
            self.award(POINTS, self.points - self.earned(POINTS), APPOINTED + self.officer.title)

    def members(self) -> list[str]:
        return [hand.character_id for hand in self.crew if hand.character_id] if self.hull else []

    def follow(self, member: Self) -> None:
        actions = member.combat_stats()["actions"].value
        for hand in (hand for hand in self.crew if hand.character_id == member.id):
            hand.name, hand.actions = member.name, max(1, min(actions, MAX_CREW_ACTIONS))

    def take_aboard(self, hand: CrewMember) -> None:
        """Add one to the crew, as its captain if it has none."""
        has_captain = any(each.seat == "captain" for each in self.crew)
        self.crew.append(hand if has_captain else hand.model_copy(update={"seat": "captain"}))

    def link(self, sailor: Self) -> None:
        """Take a character aboard, or link the crew member who already has its name."""
        for hand in self.crew:
            if hand.name == sailor.name and not hand.character_id:
                hand.character_id = sailor.id
                break
        else:
            self.take_aboard(CrewMember(character_id=sailor.id))
        self.follow(sailor)

    def give_seat(self, place: int, seat: Seat) -> None:
        """Seat one of the crew. Whoever was the captain or the pilot takes its old seat."""
        for hand in self.crew:
            if hand.seat == seat != "crew":
                hand.seat = self.crew[place].seat
        self.crew[place].seat = seat

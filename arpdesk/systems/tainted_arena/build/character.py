"""What a Tainted Arena character stores. Levels and purchases are lines of its ledger."""

from collections.abc import Iterator
from typing import Literal, cast

from pydantic import Field

from arpdesk.core.character import Options
from arpdesk.core.content import Reference
from arpdesk.core.errors import Refusal
from arpdesk.core.model import Count, Id, Line
from arpdesk.systems.tainted_arena import rules
from arpdesk.systems.tainted_arena.build.state import MAX_SUMMONS, ArenaPlay, KeptSummon
from arpdesk.systems.tainted_arena.content import (
    IN_USE,
    LEFT,
    NECK,
    PACK,
    RIGHT,
    WORN,
    Ability,
    Accessory,
    AnyEntry,
    Arm,
    Class,
    Race,
    Shield,
    Summon,
)
from arpdesk.toolkit.ledger import LedgerCharacter, Owned, Possession

XP, SILVER = "xp", "silver"
Role = Literal["primary", "secondary"]
Standing = Literal["ask", "never", "always"]
ROLES: tuple[Role, ...] = ("primary", "secondary")


class ArenaOptions(Options):
    """The rules that a Tainted Arena campaign can choose between."""

    dual_wield: Literal["both", "swung"] = Field(
        default="both",
        title="With two weapons, whose bonuses count",
        description="Both: the two add up on every attack. Swung: only the weapon that strikes.",
    )


class Gladiator(LedgerCharacter):
    """A Tainted Arena character: a race, two classes, and gear that is bought with silver."""

    chosen_fields = (("race", Race), ("primary", Class), ("secondary", Class), ("summon", Summon))
    wear_fields = (*LedgerCharacter.wear_fields, "critical", "summons")
    currency, starting_money = SILVER, rules.STARTING_SILVER

    options: ArenaOptions = Field(default_factory=ArenaOptions)
    content: dict[str, AnyEntry] = Field(default_factory=dict, max_length=5000)

    race: Id | None = None
    primary: Id | None = None
    secondary: Id | None = None
    element: rules.Element = "none"
    house: Line = ""
    house_pay: Count = 0  # the silver of one payment
    learned: list[Id] = Field(default_factory=list, max_length=200)  # abilities from no class
    # Whether it uses a Reaction that costs SP, and one that counters a spell.
    reaction: Standing = "ask"
    counterspell: Standing = "ask"
    play: ArenaPlay = Field(default_factory=ArenaPlay)
    summons: list[KeptSummon] = Field(default_factory=list, max_length=MAX_SUMMONS)
    critical: list[Literal["Wounded", "Critical Stunned"]] = Field(default_factory=list)
    summon: Id | None = None  # set only on the stand-in that a summon has in a fight

    def references(self) -> Iterator[Reference]:
        yield from ((id, Ability) for id in self.learned)
        yield from super().references()

    def class_of(self, role: Role) -> Class | None:
        return self.entry(chosen, Class) if (chosen := getattr(self, role)) else None

    def level(self, role: Role) -> int:
        """Return a class's level. The primary class starts at 1, and the secondary at 0."""
        return (1 if role == "primary" else 0) + self.bought(role)

    @property
    def total_level(self) -> int:
        """The levels of both its classes, or the one that its stat block names."""
        return self.block.numbers.get("level", 0) if self.block else sum(map(self.level, ROLES))

    @property
    def abilities(self) -> list[Ability]:
        """Its abilities from packs. A stat block's own lines are on its sheet."""
        ids = list(self.entry(self.summon, Summon).abilities) if self.summon else []
        for role in ROLES:
            levels = class_.levels if (class_ := self.class_of(role)) else {}
            for level in sorted(level for level in levels if level <= self.level(role)):
                ids += levels[level]
        return [self.entry(id, Ability) for id in (*ids, *self.learned)]

    @property
    def arms(self) -> list[Arm]:
        """What it holds: weapons before shields, and the right arm's before the left's."""
        held = [*self.things(Arm, RIGHT), *self.things(Arm, LEFT)]
        return sorted(held, key=lambda arm: isinstance(arm, Shield))

    def next_price(self, role: Role) -> int:
        """Return the XP that the next level of a class costs."""
        return (class_.xp if (class_ := self.class_of(role)) else 0) * (self.level(role) + 1)

    def set_level(self, role: Role, level: int) -> None:
        """Buy levels of a class, or take them back with a refund, until it has this level."""
        while self.level(role) < level:
            text = f"{role.title()} class to level {self.level(role) + 1}"
            self.pay(XP, self.next_price(role), text, role)
        while self.level(role) > level and self.bought(role):
            self.take_back(role)

    def free_place(self, thing: Possession) -> str:
        """Return the first place in which there is room for a thing, or else the pack."""
        taken = {owned.place for owned in self.gear}
        if isinstance(thing, Accessory):
            worn = [each.slot for each in self.things(Accessory, WORN)]
            worn += ["amulet"] if NECK in taken else []
            if worn.count(thing.slot) < (2 if thing.slot == "ring" else 1):
                return WORN
            has_chain = "chain" in worn and "amulet" not in worn
            return NECK if thing.slot == "ring" and has_chain else PACK
        places = thing.places[1::-1] if isinstance(thing, Shield) else thing.places  # left first
        return next((place for place in places if place not in taken), PACK)

    def owned_pile(self, id: str) -> Owned:
        return cast(Owned, self.pile(id))

    def move(self, id: str, place: str) -> None:
        self.owned_pile(id).place = place

    def fill(self, place: str, id: str) -> None:
        """Put a pile, or nothing, into a slot. What was there takes that pile's place."""
        was = self.owned_pile(id).place if id else PACK
        for pile in (pile for pile in self.gear if pile.place == place):
            pile.place = was
        if id:
            self.move(id, place)

    def ready(self, id: str) -> None:
        """Wear or hold a pile. If there is no room, the last of its sort goes into the pack."""
        pile = self.owned_pile(id)
        thing = self.entry(pile.entry, Possession)
        if self.free_place(thing) == PACK:
            rivals = [e for e in self.owned(Possession, *IN_USE) if _slot(*e) == _slot(pile, thing)]
            for rival, _ in sorted(rivals, key=lambda each: each[1].kind == thing.kind)[-1:]:
                rival.place = PACK
        pile.place = self.free_place(thing)

    def collect_pay(self, payments: int = 1) -> None:
        """Take silver from its House, or refuse if it has none that pays."""
        if not (self.house and self.house_pay):
            raise Refusal("no House pays this character.")
        self.transact(SILVER, payments * self.house_pay, f"Pay from {self.house}")

    def refill(self) -> None:
        super().refill()
        self.critical, self.summons = [], []

    def stand_in(self, summon: Summon) -> "Gladiator":
        """Return a character that stands for one of its summons in a fight."""
        return Gladiator(
            system=self.system,
            id=self.id,
            name=summon.name.strip() or "Summon",
            kind="npc",
            options=self.options,
            content=self.content,
            element=summon.element,
            summon=summon.id,
        )

    @property
    def kept_summons(self) -> list[KeptSummon]:
        """The summons on its sheet, without any that it can no longer call."""
        return [kept for kept in self.summons if isinstance(self.content.get(kept.entry), Summon)]

    def kept_as_character(self, kept: KeptSummon) -> "Gladiator":
        stand_in = self.stand_in(self.entry(kept.entry, Summon))
        return stand_in.model_copy(update={"lost": kept.lost, "play": kept.play})


def _slot(pile: Owned, thing: Possession) -> object:
    """Return a value that is the same for things which compete for one slot."""
    if isinstance(thing, Accessory):
        return "amulet" if pile.place == NECK else thing.slot
    return thing.places

"""An Arpijia combatant, and its numbers as they stand in the fight."""

from dataclasses import dataclass, field
from typing import Annotated, TypeAlias

from pydantic import Field

from arpdesk.core.sheet import Source
from arpdesk.engine.fight import Combatant, Fight
from arpdesk.systems.arpijia import rules
from arpdesk.systems.arpijia.build.character import Hero
from arpdesk.systems.arpijia.content.effects import Takes, health_states
from arpdesk.systems.arpijia.content.entries import Condition, Trait
from arpdesk.systems.arpijia.play.body import Body
from arpdesk.systems.arpijia.play.on_sheet import body_of
from arpdesk.systems.arpijia.play.stats import CombatStats

Repeats = Annotated[int, Field(ge=0, le=1000)]  # each doubles the cost of the next


@dataclass(frozen=True, slots=True)
class Held:
    """A condition on a creature. Its DM and SM are its giver's, as they were when it was given."""

    condition: Condition
    giver: str
    turns: int
    damage: int
    spirit: int
    fresh: bool = False  # gained in its bearer's own turn, which does not count


@dataclass(slots=True, kw_only=True)
class Creature(Combatant):
    body: Body
    ap: int = 0
    willpower: int = 0
    conditions: list[Held] = field(default_factory=list)
    surprised: bool = False
    idle: bool = False  # in the turn that it stabilised
    attacks: Repeats = 0  # in this turn
    moves: Repeats = 0
    used: dict[str, str] = field(default_factory=dict)  # ability: the span of its limit
    in_hand: tuple[str, ...] = ()
    consumed: dict[str, int] = field(default_factory=dict)

    @classmethod
    def of(cls, hero: Hero) -> "Creature":
        stats = CombatStats(hero)
        return cls(
            name=hero.name,
            stats=stats,
            body=body_of(hero, stats.sheet),
            ap=stats.sheet.pools["ap"].current,
            willpower=stats.sheet.pools["willpower"].current,
            in_hand=stats.in_hand,
        )

    @property
    def is_up(self) -> bool:
        return self.body.life == "up"

    @property
    def can_act(self) -> bool:
        held_fast = self.conditions and any(h.condition.incapacitates for h in self.conditions)
        return self.body.life == "up" and not (self.idle or self.fled or held_fast)

    @property
    def can_react(self) -> bool:
        return self.can_act and not self.surprised

    @property
    def can_evade(self) -> bool:
        return self.can_act and (
            not self.surprised
            or self.stats.alert
            or any(h.condition.alert for h in self.conditions)
        )

    @property
    def ap_limit(self) -> int:
        if not self.conditions and not self.stats.situational:
            return self.stats.ap_limit  # type: ignore[no-any-return]
        return rules.ap_limit(self.stat("ap_max"), self.stat("ap_ceiling"))

    def mood(self) -> tuple[object, ...]:
        """All that its numbers depend on, besides its kit."""
        body = self.body
        mood = body.health < body.max_health, body.health * 2 <= body.max_health
        if not self.conditions:
            return mood
        return *mood, *[(h.condition.id, h.giver, h.damage, h.spirit) for h in self.conditions]

    def meets(self, when: str | None, target: "Creature | None" = None) -> bool:
        if not when:
            return True
        whose, who = ("target_", target) if when.startswith("target_") else ("", self)
        return bool(who and when in health_states(who.body.health, who.body.max_health, whose))

    def passing(self, stat: str, target: "Creature | None" = None) -> list[Source]:
        """What conditions and circumstances add to the sheet's number just now."""
        found = list(self.stats.situational.get(stat, ()))
        for held in self.conditions:
            for modifier in held.condition.modifiers:
                if modifier.stat == stat:
                    found.append((held.condition, modifier))
        if not found:
            return []
        return [
            Source(trait.name, modifier.at_level(self.stats.hero.level))
            for trait, modifier in found
            if self.meets(modifier.when, target)
        ]

    def sources(self, stat: str, target: "Creature | None" = None) -> list[Source]:
        return [*self.stats.sources.get(stat, ()), *self.passing(stat, target)]

    def stat(self, stat: str, target: "Creature | None" = None) -> int:
        total: int = self.stats.totals.get(stat, 0)
        if self.conditions or stat in self.stats.situational:
            for source in self.passing(stat, target):
                total += source.amount
        return total

    def takes(self) -> list[tuple[Trait, Takes]]:
        conditions = (held.condition for held in self.conditions)
        return [*self.stats.takes, *((c, takes) for c in conditions for takes in c.takes)]

    def set_ap(self, ap: int) -> None:
        self.ap = max(0, min(ap, self.ap_limit))

    def set_willpower(self, points: int) -> None:
        self.willpower = max(0, min(points, self.stat("willpower")))


Battle: TypeAlias = Fight[Creature]

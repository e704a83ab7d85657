"""An Arpijia combatant, and its numbers as they stand in the fight."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self, TypeAlias, cast

from arpdesk.core.sheet import Source
from arpdesk.engine.fight import Combatant, Fight
from arpdesk.systems.arpijia import rules
from arpdesk.systems.arpijia.build.character import ArpijiaOptions, HeldCondition, Hero, Repeats
from arpdesk.systems.arpijia.content.effects import Takes, When, health_states
from arpdesk.systems.arpijia.content.entries import Condition, Trait
from arpdesk.systems.arpijia.play.body import Body
from arpdesk.systems.arpijia.play.stats import CombatStats, StatId


@dataclass(frozen=True, slots=True)
class ActiveCondition:
    """A condition on a creature. Its DM and SM are its giver's, as they were when it was given."""

    condition: Condition
    giver: str  # the id of a combatant, or "" if the giver is not in the fight
    turns: int
    damage: int
    spirit: int
    fresh: bool = False  # gained in its bearer's own turn, which does not count
    giver_name: str = ""  # it is left out if the giver is the bearer, or was hidden
    is_timed: bool = False  # it was given a number of turns by hand, though it has no end itself
    is_secret: bool = False  # from the players

    @classmethod
    def of(cls, hero: Hero, held: HeldCondition) -> "ActiveCondition":
        fields = held.model_dump(exclude={"entry"})
        return cls(hero.entry(held.entry, Condition), "", **fields)

    @property
    def ends(self) -> str | None:
        return self.condition.ends or ("bearer_turn" if self.is_timed else None)


@dataclass(slots=True, kw_only=True)
class Creature(Combatant[CombatStats]):
    """An Arpijia combatant: its wounds, its points, its conditions and what it has used."""

    body: Body
    ap: int = 0
    willpower: int = 0
    conditions: list[ActiveCondition] = field(default_factory=list)
    surprised: bool = False
    idle: bool = False  # it does nothing in the turn that it stabilises
    attacks: Repeats = 0  # in this turn
    moves: Repeats = 0
    used: dict[str, str] = field(default_factory=dict)  # each spent ability's limit, by its id
    in_hand: tuple[str, ...] = ()
    phase: Repeats = 0  # how many of a stat block's phases have begun
    inflicted: list[ActiveCondition] = field(default_factory=list)  # see `Hero.inflicted`

    @classmethod
    def of(cls, hero: Hero) -> "Creature":
        stats = CombatStats(hero)
        sheet, pools = stats.sheet, stats.sheet.pools
        body = Body(
            health=sheet.life.current,
            max_health=sheet.life.max,
            armor={id: pools[id].current for id in sheet.guards},
            stops_magic=tuple(slot for slot, piece in sheet.armor.items() if piece.stops_magic),
            shielding=hero.shielding,
            life=hero.life,
            dying_points=hero.dying_points,
            rolls_dying=hero.rolls_dying,
        )
        creature = cls(
            name=hero.name,
            stats=stats,
            body=body,
            in_hand=stats.in_hand,
            phase=hero.phase,
            conditions=[ActiveCondition.of(hero, held) for held in hero.conditions],
            inflicted=[ActiveCondition.of(hero, held) for held in hero.inflicted],
            **hero.spent.model_dump(),
        )
        creature.set_ap(hero.ap)
        creature.set_willpower(creature.stat("willpower") - hero.willpower_spent)
        return creature

    @property
    def is_foe(self) -> bool:
        """The players are not told a foe's numbers."""
        return self.side == "foes"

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
        return self.can_act and (not self.surprised or self.is_alert)

    @property
    def is_alert(self) -> bool:
        """Whether it may evade even when it is taken by surprise."""
        return self.stats.alert or any(held.condition.alert for held in self.conditions)

    def notices(self, attacker: "Creature") -> bool:
        """Return whether it sees an attack coming. A hidden attacker is unnoticed."""
        return not attacker.hidden or self.is_alert

    @property
    def ap_limit(self) -> int:
        if not self.conditions and not self.stats.situational:
            return self.stats.ap_limit
        return rules.ap_limit(self.stat("ap_max"), self.stat("ap_ceiling"))

    def secrets_about(self, ids: Collection[str]) -> Sequence[str]:
        secret = self.conditions and [each for each in self.conditions if each.is_secret]
        return [each.condition.name for each in secret if self.id in ids or each.giver in ids]

    def for_players(self, names: Mapping[str, str]) -> Self:
        twin = Combatant.for_players(self, names)
        twin.conditions = [
            replace(each, giver_name=names.get(each.giver, ""))
            if each.giver and each.giver_name
            else each
            for each in self.conditions
            if not each.is_secret
        ]
        return twin

    def cache_key(self) -> tuple[object, ...]:
        """Return all that its attacks and defences depend on, besides its stats."""
        body = self.body
        key = body.health < body.max_health, body.health * 2 <= body.max_health
        if not self.conditions:
            return key
        return *key, *[(h.condition.id, h.giver, h.damage, h.spirit) for h in self.conditions]

    def meets(self, when: When | None, target: "Creature | None" = None) -> bool:
        """Return whether an effect's `when` holds for this creature and its target."""
        if not when:
            return True
        whose, who = ("target_", target) if when.startswith("target_") else ("", self)
        return bool(who and when in health_states(who.body.health, who.body.max_health, whose))

    def temporary_sources(self, stat: StatId, target: "Creature | None" = None) -> list[Source]:
        """Return what conditions and circumstances add to the sheet's number just now."""
        found = list(self.stats.situational.get(stat, ()))
        for active in self.conditions:
            for modifier in active.condition.modifiers:
                if modifier.stat == stat and modifier.gear in self.stats.gear_states:
                    found.append((active.condition, modifier))
        if not found:
            return []
        return [
            Source(trait.name, modifier.at_level(self.stats.hero.level))
            for trait, modifier in found
            if self.meets(modifier.when, target)
        ]

    def sources(self, stat: StatId, target: "Creature | None" = None) -> list[Source]:
        return [*self.stats.sources.get(stat, ()), *self.temporary_sources(stat, target)]

    def stat(self, stat: StatId, target: "Creature | None" = None) -> int:
        total = self.stats.totals.get(stat, 0)
        if self.conditions or stat in self.stats.situational:
            for source in self.temporary_sources(stat, target):
                total += source.amount
        return total

    def attribute(self, id: str) -> int:
        """Return an attribute that content names, which may be one that a pack declares."""
        return self.stat(cast(StatId, id))

    def takes(self) -> list[tuple[Trait, Takes]]:
        conditions = (active.condition for active in self.conditions)
        return [*self.stats.takes, *((c, takes) for c in conditions for takes in c.takes)]

    def set_ap(self, ap: int) -> None:
        self.ap = max(0, min(ap, self.ap_limit))

    def set_conditions(self, conditions: list[ActiveCondition]) -> None:
        """Change its conditions, and keep its points within the limits that they leave."""
        self.conditions = conditions
        self.set_ap(self.ap)
        self.set_willpower(self.willpower)

    def set_willpower(self, points: int) -> None:
        self.willpower = max(0, min(points, self.stat("willpower")))


ArpijiaFight: TypeAlias = Fight[Creature, ArpijiaOptions]

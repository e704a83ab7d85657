"""An Arpijia combatant, and its numbers as they stand in the fight."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self, TypeAlias, cast

from arpdesk.core.sheet import Source
from arpdesk.engine.fight import Combatant, Fight, Unsaved
from arpdesk.systems.arpijia import rules
from arpdesk.systems.arpijia.build.character import ArpijiaOptions, Hero, Repeats
from arpdesk.systems.arpijia.content.effects import When, health_states
from arpdesk.systems.arpijia.play.body import Body
from arpdesk.systems.arpijia.play.current import ActiveCondition, CurrentStats, current_stats
from arpdesk.systems.arpijia.play.stats import CombatStats, StatId


@dataclass(slots=True, kw_only=True)
class Creature(Combatant[CombatStats]):
    """An Arpijia combatant: its wounds, its points, its conditions and what it has used.

    Change its stats with `set_stats` and its conditions with `set_conditions`. They renew
    `current`, from which the rules read its numbers.
    """

    body: Body
    ap: int = 0
    willpower: int = 0
    conditions: tuple[ActiveCondition, ...] = ()
    surprised: bool = False
    idle: bool = False  # it does nothing in the turn that it stabilises
    attacks: Repeats = 0  # in this turn
    moves: Repeats = 0
    used: dict[str, str] = field(default_factory=dict)  # each spent ability's limit, by its id
    in_hand: tuple[str, ...] = ()
    phase: Repeats = 0  # how many of a stat block's phases have begun
    inflicted: list[ActiveCondition] = field(default_factory=list)  # see `Hero.inflicted`
    # Its stats with its conditions counted in.
    current: Unsaved[CurrentStats] = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        if self.stats:  # one from a file gets its stats afterwards
            self.set_stats(self.stats)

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
            conditions=tuple(ActiveCondition.of(hero, held) for held in hero.conditions),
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
        is_stopped = self.idle or self.fled or self.current.is_incapacitated
        return self.body.life == "up" and not is_stopped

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
        changed = self.current.modifiers
        if "ap_max" in changed or "ap_ceiling" in changed:
            return rules.ap_limit(self.stat("ap_max"), self.stat("ap_ceiling"))
        return self.stats.ap_limit

    def secrets_about(self, ids: Collection[str]) -> Sequence[str]:
        secret = self.conditions and [each for each in self.conditions if each.is_secret]
        return [each.condition.name for each in secret if self.id in ids or each.giver in ids]

    def for_players(self, names: Mapping[str, str]) -> Self:
        twin = Combatant.for_players(self, names)
        twin.conditions = tuple(
            replace(each, giver_name=names.get(each.giver, ""))
            if each.giver and each.giver_name
            else each
            for each in self.conditions
            if not each.is_secret
        )
        twin.set_stats(twin.stats)
        return twin

    def meets(self, when: When | None, target: "Creature | None" = None) -> bool:
        """Return whether an effect's `when` holds for this creature and its target."""
        if not when:
            return True
        who = self if (state := when.removeprefix("target_")) == when else target
        return who is not None and state in health_states(who.body.health, who.body.max_health)

    def temporary_sources(self, stat: StatId, target: "Creature | None" = None) -> list[Source]:
        """Return what conditions and circumstances add to the sheet's number just now."""
        return [
            Source(trait.name, modifier.at_level(self.stats.hero.level))
            for trait, modifier in self.current.modifiers.get(stat, ())
            if self.meets(modifier.when, target)
        ]

    def sources(self, stat: StatId, target: "Creature | None" = None) -> list[Source]:
        return [*self.stats.sources.get(stat, ()), *self.temporary_sources(stat, target)]

    def stat(self, stat: StatId, target: "Creature | None" = None) -> int:
        """Return the sum of a stat's `sources`."""
        current = self.current
        if stat in current.steady:
            return current.steady[stat]
        total = current.totals.get(stat, 0)
        for modifier in current.situational.get(stat, ()):
            if self.meets(modifier.when, target):
                total += modifier.at_level(self.stats.hero.level)
        return total

    def power(self) -> tuple[int, int]:
        """Return its Damage and its Spirit."""
        return self.stat("damage"), self.stat("spirit")

    def attribute(self, id: str) -> int:
        """Return an attribute that content names, which may be one that a pack declares."""
        return self.stat(cast(StatId, id))

    def set_ap(self, ap: int) -> None:
        limit = self.ap_limit
        self.ap = 0 if ap < 0 else ap if ap < limit else limit

    def set_stats(self, stats: CombatStats) -> None:
        self.stats, self.current = stats, current_stats(stats, self.conditions)

    def set_conditions(self, conditions: Iterable[ActiveCondition]) -> None:
        """Change its conditions, and keep its points within the limits that they leave."""
        self.conditions = tuple(conditions)
        self.set_stats(self.stats)
        self.keep_within_limits()

    def keep_within_limits(self) -> None:
        if self.ap > self.ap_limit:
            self.set_ap(self.ap)
        if self.willpower > self.stat("willpower"):
            self.set_willpower(self.willpower)

    def set_willpower(self, points: int) -> None:
        self.willpower = max(0, min(points, self.stat("willpower")))


ArpijiaFight: TypeAlias = Fight[Creature, ArpijiaOptions]

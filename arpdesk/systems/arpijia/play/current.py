"""A creature's stats with its conditions counted in."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, get_args

from arpdesk.core.records import record
from arpdesk.systems.arpijia.build.character import HeldCondition, Hero
from arpdesk.systems.arpijia.content.effects import Modifier, Takes, is_attack_damage
from arpdesk.systems.arpijia.content.entries import Condition, Trait
from arpdesk.systems.arpijia.play.stats import CombatStats, StatId

if TYPE_CHECKING:
    from arpdesk.systems.arpijia.play.strike import Blows

MAX_REMEMBERED = 500  # sets of conditions, for each creature
IN_AN_ATTACK = ("hit", "critical", "damage", "attack_damage")  # the attacker's stats that count


@record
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


class CurrentStats:
    """What a creature's stats come to under one set of conditions, whatever its Health.

    A forecast meets the same few sets again and again, so `current_stats` makes each only once.
    """

    def __init__(self, stats: CombatStats, borne: Sequence[ActiveCondition]) -> None:
        self.stats = stats
        self.conditions = conditions = [active.condition for active in borne]
        self.ids = {condition.id for condition in conditions}
        self.is_incapacitated = any(condition.incapacitates for condition in conditions)
        self.is_taunted = any(condition.is_a_taunt for condition in conditions)
        self.can_escape = any(condition.escape for condition in conditions)
        self.ends_on_a_givers_turn = any(condition.ends == "giver_turn" for condition in conditions)
        self.events = {*stats.triggers, *(t.on for each in conditions for t in each.triggers)}
        self.takes: list[tuple[Trait, Takes]] = [*stats.takes]
        self.takes += [(condition, takes) for condition in conditions for takes in condition.takes]
        # It is text because Python hashes a text only once.
        self.takes_key = str([(takes.type, takes.percent) for _, takes in self.takes])

        # Each modifier that is not in the sheet's number. `totals` has those without a `when`.
        self.modifiers: dict[str, list[tuple[Trait, Modifier]]] = {}
        self.situational: dict[str, list[Modifier]] = {}
        self.totals = dict(stats.totals)
        working = [(c, m) for c in conditions for m in c.modifiers if m.gear in stats.gear_states]
        for trait, modifier in (*stats.situational, *working):
            stat = modifier.stat
            self.modifiers.setdefault(stat, []).append((trait, modifier))
            if modifier.when:
                self.situational.setdefault(stat, []).append(modifier)
            else:
                self.totals[stat] = self.totals.get(stat, 0) + modifier.at_level(stats.hero.level)

        # These stats do not depend on anyone's Health.
        every = (*get_args(StatId), *self.totals)
        self.steady = {id: self.totals.get(id, 0) for id in every if id not in self.situational}

        # Sets that differ only in conditions that change no attack share their attacks' sums.
        bearing = [active for active in borne if _changes_attacks(active.condition)]
        self.blows: dict[object, Blows] = {}
        if len(bearing) < len(borne):
            self.blows = current_stats(stats, bearing).blows
        self.attacks_vary = (  # with anyone's Health
            stats.damage_varies
            or any(stat in self.situational for stat in IN_AN_ATTACK)
            or any(e.when for each in conditions for t in each.triggers for e in t.effects)
        )


def current_stats(stats: CombatStats, borne: Sequence[ActiveCondition]) -> CurrentStats:
    # Two sheets may hold different conditions of one id, and an entry is slow to hash.
    key: tuple[int, ...] = ()
    for active in borne:
        key += id(active.condition), active.damage
    if (current := stats.under_conditions.get(key)) is None:
        if len(stats.under_conditions) > MAX_REMEMBERED:
            stats.under_conditions.clear()
        current = stats.under_conditions[key] = CurrentStats(stats, borne)
    return current


def _changes_attacks(condition: Condition) -> bool:
    on_a_hit = (t for t in condition.triggers if t.on in ("hit", "critical"))
    return any(modifier.stat in IN_AN_ATTACK for modifier in condition.modifiers) or any(
        is_attack_damage(effect) for trigger in on_a_hit for effect in trigger.effects
    )

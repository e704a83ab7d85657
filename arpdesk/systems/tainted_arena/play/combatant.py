"""The state of a Tainted Arena character or summon in play."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final, TypeAlias

from arpdesk.core.sheet import Value
from arpdesk.engine.fight import Fight
from arpdesk.systems.tainted_arena.build.character import ArenaOptions, Gladiator
from arpdesk.systems.tainted_arena.build.derive import STRIKING, attacks_of, from_arms
from arpdesk.systems.tainted_arena.content import Ability, Arm, Status, Trait
from arpdesk.systems.tainted_arena.rules import StatId
from arpdesk.toolkit.ledger import ListedSheet
from arpdesk.toolkit.pool_combat import PoolCombatant

# These are ids of statuses. A character's file spells the first two so, and they must not change.
WOUNDED: Final = "Wounded"
STUNNED: Final = "Critical Stunned"
FREE = "broken_free"


@dataclass(slots=True, kw_only=True)
class Duelist(PoolCombatant[Gladiator, ListedSheet, StatId]):
    """A Tainted Arena combatant. Its `statuses` include the boosts that it has running."""

    summon: str = ""  # the id of its entry, if it is a summon
    summoner: str = ""  # the id of the combatant who called it
    bound: bool = False  # it is a greater summon that stands in its summoner's place
    summoned: tuple[str, ...] = ()  # the greater summons that it has called in this fight
    charging: str = ""  # the spell that it releases in its next turn
    charging_at: tuple[str, ...] = ()

    @property
    def is_dead(self) -> bool:
        return self.left["lp"] <= 0

    @property
    def can_act(self) -> bool:
        return not self.is_dead and STUNNED not in self.statuses

    @property
    def boosts(self) -> dict[str, Ability]:
        """Its Boosting abilities, by the ids of their statuses."""
        return {a.boost_id: a for a in self.stats.character.abilities if a.use == "boosting"}

    @property
    def kept_up(self) -> Iterator[Ability]:
        """Its running boosts that cost upkeep."""
        return (a for id, a in self.boosts.items() if a.upkeep and id in self.statuses)

    def value(self, stat: StatId, swung: Arm | None = None) -> Value:
        """Return a stat with its boosts and statuses, as it is when it swings this weapon."""
        who, value = self.stats.character, Value("", [*self.stats.sheet.attributes[stat].sources])
        if swung and stat in STRIKING:
            for source in from_arms(who, attacks_of(who)[0], stat):
                value.sources.remove(source)
            value.sources += from_arms(who, swung, stat)
        if self.statuses:
            traits: dict[str, Trait] = {**self.boosts, **{s.name: s for s in who.entries(Status)}}
            for trait in (trait for id, trait in traits.items() if id in self.statuses):
                value.add(trait.name, sum(m.amount for m in trait.modifiers if m.stat == stat))
        return value


ArenaFight: TypeAlias = Fight[Duelist, ArenaOptions]
